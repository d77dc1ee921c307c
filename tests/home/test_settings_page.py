"""Settings and Backup, through the home page's forms."""

import html
import io
import os
import re
import tracemalloc
import zipfile
from contextlib import closing
from pathlib import Path

from PIL import Image
from playwright.sync_api import expect

from beetle_kiosk.engine.effects import Choose
from beetle_kiosk.engine.settings import SETTINGS
from beetle_kiosk.files.rules import load_rules
from beetle_kiosk.settings import file as settings_file
from beetle_kiosk.tools.card.preparing import SCREENS
from tests.cli.test_backup import ART, GALLERY, RULES, count_in, counted, everything, shout
from tests.drive.browsing import see, tap
from tests.home.owning import owned
from tests.journey import Journey


def form(visitor):
    """What a browser would post, with nothing changed."""
    text = visitor.get("/settings").text
    was = {k: html.unescape(v) for k, v in re.findall(r'name="(was-\w+)" value="([^"]*)"', text)}
    return was | {key.removeprefix("was-"): value for key, value in was.items()}


def saved(visitor):
    return settings_file.read(visitor.home.config)


def gallery(prefix=""):
    files = (each for each in GALLERY.rglob("*") if each.is_file())
    return {prefix + each.relative_to(GALLERY).as_posix(): each.read_bytes() for each in files}


def sending(files):
    return [("files", *each) for each in files.items()]


def test_every_setting_has_a_box_and_saving_nothing_writes_nothing(visitor):
    shown = form(visitor)
    assert SETTINGS.keys() - shown.keys() == {"state_dir", "link_key", "drive_key"}
    assert visitor.do("/settings", **shown) == "Nothing was changed."
    assert not visitor.home.config.exists()


def test_the_file_keeps_its_notes_and_its_letters(visitor):
    config = visitor.home.config
    config.write_bytes(
        b'# Si\xe2n et H\xe9l\xe8ne\r\nPlayers = [\r\n "A#",\r\n "B"] # Tuesdays\r\nbest-of = 3\r\n'
    )
    typed = {"players": "Zoë 🐞, Ben", "rounds": "5", "lamp_pin": "none"}
    assert "next starts" in visitor.do("/settings", **form(visitor) | typed)
    assert saved(visitor) == {"players": ("Zoë 🐞", "Ben"), "rounds": 5, "lamp_pin": None}
    assert b"# Si\xe2n et H\xe9l\xe8ne\n" in config.read_bytes()
    visitor.do("/settings", **form(visitor) | {"players": ""})
    assert config.read_bytes().endswith(b"ne\n# Tuesdays\n")


def test_a_mistake_never_replaces_what_worked_and_a_broken_file_can_be_mended(visitor):
    (config := visitor.home.config).write_text(good := 'volume = 3\nbuttons = "gpio"\n')
    for typed, cause in (
        ({"rounds": "lots"}, "“Rounds in a match” must be a whole number"),
        ({"rounds": "2", "best_of": "3"}, "keep only one"),
        ({"players": "3", "teams": "pairs"}, "airs"),
        ({"lamp_pin": "5"}, "5"),
        ({"languages": "en, xx"}, "built-in languages are only"),
    ):
        assert cause in visitor.refused("/settings", **form(visitor) | typed)
        assert config.read_text() == good
    config.write_text('title = Hi\nvolume = 3\nvolume = 4\nrules = "gone.toml"\n')
    assert "line 1" in visitor.get("/settings").text
    visitor.do("/settings/mend")
    assert saved(visitor) == {"volume": 3} and "# title = Hi" in config.read_text()


def test_a_list_can_be_typed_as_the_manual_prints_it(visitor):
    typed = {"languages": '["cy", "en"]', "seat_button_pins": "[4, 16]", "title": "[New] bugs"}
    visitor.do("/settings", **form(visitor) | typed)
    lists = {"languages": ("cy", "en"), "seat_button_pins": (4, 16)}
    assert saved(visitor) == typed | lists


def test_a_pi_is_offered_no_screen_that_needs_a_desktop(tmp_path, monkeypatch):
    (tmp_path / "beetle.toml").write_text('screen = "epd4in2_V2"\n')
    with owned(tmp_path, monkeypatch) as owner:
        page = owner.get("/settings").text
    offered = re.findall(r'value="(\w*)"', re.search(r'(?s)id="screen".*?</select>', page)[0])
    assert sorted(offered) == sorted(SCREENS) and 'name="emulate"' not in page


def test_two_devices_lose_nothing_and_no_secret_is_shown(visitor):
    mine, hers = form(visitor), form(visitor)
    visitor.do("/settings", **hers | {"volume": "2", "drive_key": "0123456789abcdef01234567"})
    visitor.do("/settings", **mine | {"rounds": "7", "drive_key": ""})
    assert "changed to “2”" in visitor.refused("/settings", **mine | {"volume": "9"})
    assert saved(visitor) == {"volume": 2, "rounds": 7, "drive_key": "0123456789abcdef01234567"}
    assert "0123456789" not in visitor.see("/settings", "Set, and kept secret").text
    visitor.do("/settings", **form(visitor) | {"forget-drive_key": "on"})
    assert "0123456789" not in visitor.home.config.read_text()


def test_the_menus_choice_is_shown_and_can_be_put_back_to_the_files(visitor):
    home = visitor.home
    home.config.write_text("volume = 5\n")

    def start(*choices):
        table = Journey(home.state, config=home.config, state_dir=str(home.state))
        with closing(table.store) as store:
            store.keep([Choose(each) for each in choices])
        return table.loop.kiosk.plan.settings

    start({"volume": 1, "layout": "table"})
    assert visitor.get("/settings").text.count("Chosen in the game’s menu") == 2
    shown = form(visitor)
    assert shown["volume"] == "1"
    visitor.do("/settings", **shown | {"volume": "5"})
    assert form(visitor)["volume"] == "5"
    now = start({"volume": 2})
    assert (now.volume, now.layout) == (5, "table")
    assert start().volume == 2


def test_the_picture_follows_the_form_and_saves_nothing(visitor):
    def picture(query):
        return Image.open(io.BytesIO(visitor.get(f"/settings/picture?{query}").body))

    queries = "", "&players=Ann", "&mode=classroom", "&as=exhibit"
    pictures = [picture(f"screen=epd4in2_V2{each}") for each in queries]
    assert {each.size for each in pictures} == {(400, 300)}
    assert len({each.tobytes() for each in pictures}) == len(queries)
    wired = [picture(f"as=exhibit&screen=epd4in2_V2{each}") for each in ("", "&volume_pin=3")]
    assert wired[0].tobytes() != wired[1].tobytes()  # A kiosk has its buttons, and no V key.
    assert visitor.get("/settings/picture?rounds=0").status == 409
    assert not visitor.home.config.exists()


def test_rules_art_and_a_shout_are_checked_then_used_then_removed(visitor, tmp_path):
    rules, art = RULES.format("pictures/Bug.svg").encode(), ART.encode()
    files = {"ours.toml.txt": rules, "bug.svg": art}
    assert "now Ours" in visitor.do("/settings/rules", sending(files))
    before, first = everything(tmp_path), load_rules(saved(visitor)["rules"])
    for bad, cause in (
        ({"ours.toml": rules.replace(b"[2]", b"[9]")}, "ours.toml: no roll draws head on 9"),
        ({"bug.svg": art.replace(b"head", b"hat")}, "head"),
        ({"ours.toml": rules, "other.svg": art}, "other.svg is not used"),
        ({"hi.wav": b"Not a sound"}, "The sound file hi.wav cannot be played"),
        ({"ours.toml": "art = “bug.svg”".encode(), "bug.svg": art}, "line 1: use straight quotes"),
        ({}, "Choose the files first"),
    ):
        assert cause in visitor.refused("/settings/rules", sending(bad))
        assert everything(tmp_path) == before
    visitor.do("/settings/rules", sending({"../CON.wav": (sound := shout(tmp_path / "hi.wav"))}))
    now = load_rules(path := saved(visitor)["rules"])
    assert (now.art, Path(now.recording).read_bytes()) == (first.art, sound)
    assert "already" in visitor.refused("/settings/remove", own=visitor.home.config)
    with closing(Journey(visitor.home.state, config=visitor.home.config).store) as store:
        store.keep([Choose({"rules": path}, "table")])
    visitor.do("/settings/remove", own=path)
    assert saved(visitor) == {} and list(everything(Path(path).parent).values()) == [art]


def test_a_gallery_comes_as_a_folder_a_zip_or_loose_files(visitor, tmp_path):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, data in (gallery("Museum/gallery/") | {"__MACOSX/._x": b""}).items():
            archive.writestr(name, data)
    loose = {Path(name).name: data for name, data in gallery().items()}
    for files in (loose, {"Museum.ZIP": packed.getvalue()}, gallery("gallery/")):
        if visitor.home.config.exists():
            visitor.do("/settings/remove", own=saved(visitor)["gallery"])
        assert "in en, cy" in visitor.do("/settings/gallery", sending(files))
        assert sorted(everything(Path(saved(visitor)["gallery"])).values()) == sorted(
            loose.values()
        )
    before = everything(tmp_path)
    bad = {"cy.toml": loose["cy.toml"].replace(b"version = 1", b'titel = "x"')}
    assert "cy.toml: titel is not a line" in visitor.refused("/settings/gallery", sending(bad))
    bad = {"gallery.toml": b"[specimen.stag]"}
    assert "has no [specimen.glow-worm]" in visitor.refused("/settings/gallery", sending(bad))
    assert everything(tmp_path) == before
    sound = shout(tmp_path / "hi.wav")
    visitor.do("/settings/gallery", sending({"Press-to-roll.wav": sound}), language="cy")
    folder = Path(saved(visitor)["gallery"])
    assert (folder / "words/cy/press-to-roll.wav").read_bytes() == sound
    assert visitor.get("/settings").text.count('name="own"') == 1
    files = {"ours.toml": RULES.format("").replace('art = ""', "").replace("head", "hat2").encode()}
    assert "The exhibit cannot start" in visitor.do("/settings/rules", sending(files))


def test_a_gallery_that_lacks_a_language_says_that_it_is_off(visitor):
    visitor.do("/settings", languages="en, fr")
    assert "fr is now off" in visitor.do("/settings/gallery", sending(gallery("gallery/")))


def test_a_gallery_is_saved_with_its_words_and_scripts_and_goes_back_in(visitor):
    def download():
        packed = zipfile.ZipFile(io.BytesIO(visitor.get("/settings/gallery").body))
        return {name: packed.read(name) for name in packed.namelist()}

    visitor.do("/settings", languages="en, cy", title="Our bugs")
    files = download()
    assert "press-to-roll,Pwyswch" in files["gallery/script-cy.csv"].decode()
    toml, words = "gallery/gallery.toml", "gallery/words/en.toml"
    files[toml] = re.sub(rb"# (band|heading) =", rb"\1 =", files[toml])
    files[words] = files[words].replace(b"Are you still there?", b"Hello?")
    assert "in en, cy." in visitor.do("/settings/gallery", sending(files))
    again = download()
    assert (again[toml], again[words]) == (files[toml], files[words])
    script = again["gallery/script-en.csv"].decode()
    assert "still-there,Hello?,\n" in script and "to roll,built in\n" in script
    assert b"Are you still there?" in again["gallery/built-in-words/en.toml"]
    exhibit = Journey(None, config=visitor.home.config, mode="exhibit").loop.kiosk.plan.content
    assert exhibit.languages["en"].text("title") == "Our bugs" and exhibit.style.band


def test_a_backup_is_saved_restored_and_gone_back_from(visitor, tmp_path):
    state = counted(tmp_path, 1) / "state"
    backup = visitor.get("/backup/download").body
    assert not [name for name in zipfile.ZipFile(io.BytesIO(backup)).namelist() if "home" in name]
    counted(tmp_path, 2)
    visitor.do("/backup/restore", sending({"holiday.jpg": b"A photo"}))
    assert visitor.finished("restore").fault == "holiday.jpg is not a Beetle backup."
    visitor.do("/backup/restore", sending({"backup": backup}))
    assert "Restored" in visitor.finished("restore").result
    assert (count_in(state), form(visitor)["volume"]) == (1, "1")
    kept = visitor.get("/backup").find(r'name="kept" value="(.*?)"')
    visitor.do("/backup/back", kept=kept)
    assert visitor.finished("restore").result and count_in(state) == 3
    visitor.do("/backup/delete", kept=kept)
    assert "no longer" in visitor.refused("/backup/back", kept=kept)
    assert visitor.get("/backup/download?kept=../../beetle.toml").status == 409


def test_a_large_backup_is_not_held_in_memory(visitor, tmp_path):
    (own := tmp_path / "state" / "own-files").mkdir(parents=True)
    for number in range(16):
        (own / f"{number}.png").write_bytes(os.urandom(500_000))
    whole = zipfile.ZipFile(io.BytesIO(visitor.get("/backup/download").body))
    assert whole.read("own-files/7.png") == (own / "7.png").read_bytes()
    tracemalloc.start()
    status = visitor.request("HEAD", f"{visitor.root}/backup/download").status
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert status == 200 and peak < 5_000_000


def test_the_pages_on_a_phone(page, screens, visitor, tmp_path):
    page.on("dialog", lambda question: question.accept())
    page.goto(visitor.url("/settings"))
    page.get_by_text("More about the game").click()
    page.get_by_label("Bonus").fill("lots")
    expect(page.locator("#why")).to_contain_text("whole number")
    with page.expect_response(re.compile("picture.*bonus=5")):
        page.get_by_label("Bonus").fill("5")
    expect(page.locator("#why")).to_be_empty()
    expect(page.locator("#picture")).to_have_attribute("src", re.compile("^data:image/png"))
    visitor.do("/settings", bonus="7", volume="2")  # Another device.
    expect(page.get_by_label("Volume", exact=True)).to_have_value("2")
    tap(page, "Save")
    expect(page.locator("#posted")).to_contain_text("changed to “7”")
    expect(page.locator("#was-bonus")).to_have_value("7")
    expect(page.locator("#settings")).not_to_have_attribute("aria-busy", "true")
    tap(page, "Save")
    expect(page.locator("#posted")).to_contain_text("Saved")
    expect(page.get_by_label("Bonus")).to_be_visible()
    assert saved(visitor) == {"bonus": 5, "volume": 2}
    screens.inspect(page, "settings-saved")

    page.goto(visitor.url("/backup"))
    with page.expect_download() as download:
        tap(page, "Save a backup")
    page.get_by_label("The backup").set_input_files(download.value.path())
    tap(page, "Restore")
    see(page, "Restored, as it was")
    screens.inspect(page, "backup-restored")
