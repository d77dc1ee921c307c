"""Looking after a Pi from a phone. The game and the page are real, and the Pi's system is fake."""

import logging
import time

import pytest

from beetle_hardware.inputs import Key
from beetle_hardware.pi import Network
from beetle_kiosk.engine.effects import Quit
from beetle_kiosk.home import pairing
from beetle_kiosk.overlays.scenes import ScreenTest
from beetle_kiosk.runtime import calendar
from beetle_kiosk.runtime.faults import FaultNote
from beetle_kiosk.storage.wishes import Hosting
from tests.home.owning import another_phone, owned, shown
from tests.home.visiting import until
from tests.pi_kiosk import PiKiosk


@pytest.fixture
def owner(tmp_path, monkeypatch):
    with owned(tmp_path, monkeypatch) as owner:
        yield owner


def later(owner, seconds):
    pairings = owner.home.pairings
    before = pairings.clock
    pairings.clock = lambda: before() + seconds


def test_a_code_lets_one_phone_in_and_only_while_it_is_shown(owner):
    def enters(path):
        return "Set-Cookie" in owner.request("GET", path).headers

    assert not owner.kiosk.loop.kiosk.overlay
    assert not enters(used := "/" + owner.link.split("/", 3)[3])
    assert owner.request("GET", used).headers["Location"] == f"{owner.root}/"
    assert not enters(f"/enter/{owner.home.key}")
    glimpsed = shown(owner.kiosk)
    owner.kiosk.press().wait(1)
    assert not enters(glimpsed)
    fresh = shown(owner.kiosk)
    assert not any(map(enters, (glimpsed, fresh[:-1], f"/enter/{owner.home.key}")))
    assert [enters(fresh.upper().replace("ENTER", "enter")), enters(fresh)] == [True, False]


def test_a_kiosk_that_has_been_set_up_is_no_longer_new(owner):
    owner.kiosk.store.close()
    assert not PiKiosk(owner.home.state, owner.pi).loop.kiosk.overlay


def test_the_first_screen_has_only_what_a_pi_can_do(owner):
    first = owner.get("/").text
    assert "This kiosk" in first
    assert not [word for word in ("Build a kiosk", "Quit<", "Stop<") if word in first]
    assert [owner.get("/build").status, owner.post("/quit").status] == [404, 404]
    assert "this computer" not in owner.get("/exhibit").text


def test_a_laptop_has_none_of_these_pages(visitor):
    assert [visitor.get("/kiosk").status, visitor.post("/kiosk/off").status] == [404, 404]


def test_an_idle_page_goes_off(owner):
    later(owner, pairing.IDLE - 30)
    assert owner.get("/kiosk").status == 200
    later(owner, pairing.IDLE - 30)
    assert owner.home.pairings.tend(busy=False, playing=True)
    later(owner, 60)
    until(owner.quitting.is_set)
    assert "not paired" in owner.get("/kiosk").text


def test_the_page_goes_off_a_minute_after_its_last_phone_is_removed(owner):
    owner.do("/kiosk/phones/keep", keep="yes")
    (phone,) = owner.home.pairings.phones
    owner.do("/kiosk/phones/revoke", phone=phone)
    assert not owner.quitting.is_set() and owner.kiosk.wishes.has("asked")
    later(owner, pairing.LINGERS + 1)
    until(owner.quitting.is_set)
    assert not owner.kiosk.wishes.has("paired") and not owner.kiosk.wishes.has("asked")


def test_a_page_that_can_no_longer_tell_if_it_is_wanted_goes_off(owner):
    (owner.home.pairings.exchange.folder / "hosting").mkdir()
    until(owner.quitting.is_set)


def test_a_kept_phone_outlasts_a_power_cut_until_it_is_removed(tmp_path, monkeypatch):
    with owned(tmp_path, monkeypatch) as first:
        passing = another_phone(first)
        first.do("/kiosk/phones/keep", keep="yes")
        later(first, pairing.LONGEST + 1)
        until(lambda: not first.kiosk.wishes.has("asked"))
        assert [passing.get("/").status, first.get("/").status] == [403, 200]
        assert first.kiosk.wishes.has("paired")
        assert not first.quitting.is_set()
        (kept,) = first.home.pairings.phones
    with owned(tmp_path, monkeypatch) as second:
        first.port = second.port
        assert "This phone is kept paired" in first.get("/kiosk/phones").text
        second.do("/kiosk/phones/revoke", phone=kept)
        assert first.get("/").status == 403
        until(lambda: not second.kiosk.wishes.has("paired"))
    assert not pairing.Pairings(second.home.state).phones


def test_a_table_keeps_no_phone(tmp_path, monkeypatch):
    with owned(tmp_path, monkeypatch, drive_key="0123456789abcdef01234567") as owner:
        assert "stays with its host" in owner.refused("/kiosk/phones/keep", keep="yes")


def test_a_wrong_password_is_explained_and_the_right_one_moves_the_code(owner, caplog):
    caplog.set_level(logging.DEBUG)
    kiosk, own = owner.kiosk, owner.pi.hotspot
    listed = owner.get("/kiosk/wifi").text
    assert "Café &lt;b&gt;" in listed
    assert "this page stops answering" in listed and "this list is from just before" in listed
    owner.do("/kiosk/wifi", name="Village Hall", password="a-wrong-one")
    assert "did not take that password" in owner.finished("wifi").fault
    assert "did not take that password" in kiosk.wait(1).keep_wifi().scene.message
    assert len(kiosk.scene.codes) == 2
    pages = [owner.get(path).text for path in ("/", "/kiosk/wifi")]
    assert all("did not take that password" in each for each in pages)
    assert not kiosk.wait(1).loop.kiosk.overlay

    kiosk.wishes.set("asked-own")
    owner.do("/kiosk/wifi", name="Village Hall", password="ladybird-77")
    owner.finished("wifi")
    (code,) = kiosk.wait(1).keep_wifi().scene.codes
    assert code.text.startswith("http://192.168.1.23:8011/enter/")
    pages += [owner.get(path).text for path in ("/kiosk/wifi", "/kiosk/health")]
    files = [each.read_bytes() for each in owner.home.state.rglob("*") if each.is_file()]
    for secret in ("a-wrong-one", "ladybird-77"):
        assert not any(secret.encode() in each for each in files)
    for secret in ("a-wrong-one", "ladybird-77", own.password):
        assert secret not in "".join([*pages, caplog.text])

    owner.do("/kiosk/wifi/forget", name="Village Hall")
    owner.finished("wifi")
    assert len(kiosk.wait(1).keep_wifi().scene.codes) == 2
    owner.do("/kiosk/wifi/password")
    owner.finished("wifi")
    assert own.password not in kiosk.wait(1).keep_wifi().scene.codes[0].text


def test_what_could_not_work_is_refused_before_the_phone_is_cut_off(owner):
    assert "Choose a Wi-Fi" in owner.refused("/kiosk/wifi")
    assert "Type the password" in owner.refused("/kiosk/wifi", name="Village Hall")
    assert "8 to 63" in owner.refused("/kiosk/wifi", name="Village Hall", password="short")
    owner.kiosk.wishes.set("tablet")
    assert "no way to show" in owner.refused("/kiosk/wifi/password")
    assert "two-letter" in owner.refused("/kiosk/wifi/country", other="Japan")
    owner.kiosk.wishes.set_hosting(Hosting())
    assert "Stop the drive" in owner.refused("/kiosk/wifi", name="Café <b>")
    assert owner.pi.now.wifi == "own"


def test_a_hidden_network_and_the_country(owner):
    owner.do("/kiosk/wifi/country", country="GB", other="jp")
    owner.pi.routers["Back room"], owner.pi.nearby = "twelve-letters", list
    owner.do("/kiosk/wifi", name="", hidden="Back room ", password="twelve-letters")
    assert "has joined" in owner.finished("wifi").result
    assert (owner.pi.code, owner.pi.now) == ("JP", Network("joined", "Back room", "192.168.1.23"))


def test_the_date_and_zone_come_from_the_phone(owner, monkeypatch):
    monkeypatch.setattr(calendar, "clock_is_set", lambda: bool(owner.pi.set_to))
    assert "does not know the date" in owner.get("/").text
    for seconds in ("", "nan", "1e30", "86400"):
        assert "looks wrong" in owner.refused("/kiosk/date", seconds=seconds, zone="UTC")
    said = owner.do("/kiosk/date", seconds="1814443200", zone="Pacific/Auckland")
    assert said == "It is 00:00 on 2 July 2027."
    assert (owner.pi.set_to, owner.pi.time.zone) == (1814443200, "Pacific/Auckland")
    assert "does not know the date" not in owner.get("/").text
    for zone in ("", "../../etc/passwd", "Mars/Olympus", "Europe"):
        assert "kept its own" in owner.do("/kiosk/date", seconds=time.time(), zone=zone)


def test_the_mode_is_changed_for_good(owner):
    owner.do("/exhibit")
    assert 'mode = "exhibit"' in owner.home.config.read_text()
    assert owner.pi.units == {"beetle.service": True}


def test_health_has_the_doctors_findings_the_faults_and_the_log(owner):
    owner.home.config.write_text("volume = 99\n")
    FaultNote(owner.home.state, []).update(["Big button is stuck down."])
    record = logging.makeLogRecord({"msg": "Lost the host, key 0123456789abcdef01234567."})
    owner.kiosk.companion.tail.handle(record)
    owner.kiosk.press().wait(1)
    health = owner.get("/kiosk/health").text
    for words in (
        "stuck down",
        "volume",
        "MB free",
        "Presses:&nbsp;1.",
        "Lost the host, key (hidden)",
    ):
        assert words in health
    assert "stuck down" in owner.get("/").text


@pytest.mark.parametrize("press", [PiKiosk.press, lambda kiosk: kiosk.send(Key("space"))])
def test_the_page_follows_a_test_of_each_button_even_a_lone_usb_one(owner, press):
    owner.do("/kiosk/test")
    assert isinstance(owner.kiosk.wait(1).scene, ScreenTest)
    assert owner.kiosk.said == ["sound-test"]
    press(owner.kiosk).wait(1)
    ticks = owner.get("/kiosk/test").text
    assert "Big button</b> It works." in ticks
    assert "button</b> Not pressed yet." in ticks
    owner.do("/kiosk/test", end="yes")
    assert not owner.kiosk.wait(1).loop.kiosk.overlay


def test_restart_and_shut_down(owner):
    owner.do("/kiosk/restart")
    owner.finished("power")
    assert owner.pi.power == "restarting"
    owner.do("/kiosk/off")
    owner.finished("power")
    assert (owner.kiosk.wait(1).loop.quit, owner.pi.power) == (Quit(power_off=True), "off")


def test_a_restore_starts_the_game_again(owner):
    owner.kiosk.store.close()
    owner.home.config.write_text("volume = 3\n")
    backup = owner.get("/backup/download").body
    owner.do("/backup/restore", files=[("backup", "b.zip", backup)])
    assert owner.finished("restore").result.startswith("Restored")
    assert owner.pi.units == {"beetle.service": True}
