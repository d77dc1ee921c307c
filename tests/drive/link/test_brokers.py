"""The link through the built-in broker and through Mosquitto, with the real `beetle host`."""

import json
import re
import time
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from threading import current_thread
from types import SimpleNamespace

import pytest

from beetle_kiosk.drive.link import connection, kiosk, wire
from beetle_kiosk.drive.rehearsal import kiosk as rehearsal
from beetle_kiosk.protocol.messages import Caller
from tests.drive.hosting import ForkedHost, Visitor, names
from tests.drive.link.hall import RACE
from tests.drive.link.network import Cable, link_of, network


@pytest.fixture(params=["built-in", "mosquitto"])
def hall(request, tmp_path):
    with network(tmp_path, request.param, ForkedHost) as hall:
        hall.phone.do("/do/replan", rounds=2)
        hall.phone.seat(names(8))
        yield hall


def version(hall):
    return hall.phone.get("/").find(r'data-version="(.+?)"')


def test_only_key_holders_get_in_and_bad_messages_change_nothing(hall):
    one, two = hall.add(1), hall.add(2)
    hall.see("Round 1 of 2")
    address, boot = ("127.0.0.1", hall.welcome.port), hall.welcome.boot
    page_key = hall.host.organiser.rpartition("/")[2]
    for login in ((), ("kiosk", ""), ("kiosk", page_key), ("host", hall.key)):
        assert connection.dial(address, *login) == "refused"
    assert Visitor(hall.host.port).get(f"/enter/{hall.key}").status == 403

    lights, heard = hall.client("kiosk", hall.key)
    as_host, _ = hall.client("host", hall.host_key)
    hall.start()
    hall.roll(one, 1)
    before, states = version(hall), [each.table.round for each in hall.tables]
    link = link_of(one)
    race = tuple((face,) for face in RACE)
    won = replace(one.table.report().progress, parts=(13, 0, 0, 0), throws=race, caller=1, times=())
    changes = {"round": 1}, {"drive": "old"}, {"table": 2}, {"parts": (12, 0, 0, 0)}
    changes += {"parts": (13, 14, 0, 0)}, {"caller": 5}, {"throws": ((7,),)}
    timed = partial(wire.TimedReport, 1, clock=time.monotonic())
    notes = [wire.Note(boot, "x", n, 0, timed(replace(won, **c))) for n, c in enumerate(changes, 1)]
    notes += [wire.Note(b, "x", n, 0, timed(won)) for b, n in (("old", 99), (boot, 1))]
    junk = [b"", b"\xff", b"[" * 30_000, b'{"boot": 1}']
    for payload in [*junk, *map(wire.encode, notes)]:
        lights.publish(wire.FROM_KIOSK + link.kiosk, payload)
    stop = replace(one.table.hall, stage="scoring", callers=(Caller("Eve", 2),))
    lights.publish(wire.HALL, wire.encode(wire.Bulletin(boot, 10**6, stop)))
    stale = wire.Bulletin("old", 10**6, stop), wire.Bulletin(boot, 1, stop)
    for payload in [*junk, *map(wire.encode, stale)]:
        as_host.publish(wire.HALL, payload)
    lights.publish(wire.FROM_KIOSK + "done", b"1")
    as_host.publish(wire.TO_KIOSK + "done", b"1")
    hall.until(lambda: sum(each.topic.endswith("done") for each in heard) == 2)
    padded = wire.encode(wire.Note(boot, "y", 1, 0, timed(won))) + b" " * wire.MOST_BYTES
    lights.publish(wire.FROM_KIOSK + link.kiosk, padded)
    hall.until(lambda: not lights.is_connected())
    assert (version(hall), [each.table.round for each in hall.tables]) == (before, states)

    old, heard = hall.client("kiosk", hall.key)
    report = {"asks": 3, "progress": None}  # As Beetle 1.0 sends it.
    first_release = {"boot": boot, "run": "z", "serial": 1, "seen": 0, "report": report}
    old.publish(wire.FROM_KIOSK + "b7" * 6, wire.encode(first_release))
    hall.until(lambda: any(b"Upgrade" in m.payload for m in heard if m.topic.endswith("b7" * 6)))
    assert "an upgrade" in (page := hall.phone.get("/kiosks").text) and "Table 3" not in page

    hall.roll(two, *RACE)
    hall.see("Edith MacDonald wins round 1 at table 2", one)
    hall.until(lambda: any(b"Edith" in each.payload for each in heard if each.topic == wire.HALL))
    told = json.loads([each for each in heard if each.topic == wire.HALL][-1].payload)["hall"]
    assert (told["stage"], told["callers"]) == (
        "scoring",
        [{"name": "Edith MacDonald", "table": 2}],
    )

    hall.phone.do("/do/erase", sure="on")
    hall.see("Player 5 wins round 1 at table 2 Parts: Player 1 1", one)
    _, heard = hall.client("kiosk", hall.key)
    hall.until(lambda: any(each.topic == wire.HALL for each in heard))
    left = b"".join(each.payload for each in heard)
    left += b"".join(path.read_bytes() for path in hall.folder.rglob("*") if path.is_file())
    assert not [name for name in names(8) if name.encode() in left]


def test_a_killed_host_or_broker_and_a_cut_link_lose_no_score(hall, monkeypatch):
    """A busy machine can drop a link or make a score late at any point. The totals are the same."""

    @contextmanager
    def quick_to_give_up():
        with monkeypatch.context() as patch:
            patch.setattr(connection, "SILENCE", 1.0)
            yield

    @contextmanager
    def killed(process):
        with quick_to_give_up():
            assert not process.kill()
            hall.until(lambda: one.table.trouble and two.table.trouble)
        yield
        process.start()
        hall.until(lambda: not (one.table.trouble or two.table.trouble))

    def roll_earlier(seconds, table, *faces):
        with monkeypatch.context() as patch:
            earlier = SimpleNamespace(monotonic=lambda: time.monotonic() - seconds)
            patch.setattr(rehearsal, "time", earlier)
            hall.roll(table, *faces)

    def confirmed():
        page, attempt = hall.phone.get("/"), one.table.round.attempt
        for table in page.find(r"Confirm table (\d)"):
            form = page.text.split(f'id="table-{attempt}-{table}"')[1].split("</form>")[0]
            boxes = re.findall(r'name="parts"(?: value="(\d*)")?', form)
            if "last heard" not in form:
                hall.phone.do(f"/do/score?attempt={attempt}&table={table}", parts=boxes)
        return "Every table is in" in page.text

    one, two, cable = hall.add(1), hall.add(2), Cable(hall.opened)
    hall.see("Round 1 of 2")
    hall.start()
    with killed(hall.mosquitto or hall.host):  # Both tables finish while nobody can hear them.
        roll_earlier(200, one, *RACE[:-1])
        roll_earlier(158, two, *RACE)
        roll_earlier(60, one, RACE[-1])
        hall.see("show the organiser these scores")
    hall.time += 5
    hall.see("Edith MacDonald wins round 1 at table 2")
    hall.until(lambda: "Confirm table 1" in hall.phone.get("/").text)

    routes = {link_of(two)._thread: cable.dial}
    monkeypatch.setattr(
        kiosk, "dial", lambda *to: routes.get(current_thread(), connection.dial)(*to)
    )
    with killed(hall.host):
        hall.see("wins round 1")
    hall.until(confirmed, every=0.1)
    hall.phone.press("finish")
    hall.see("Round 2 of 2")

    hall.start()
    with quick_to_give_up():
        cable.cut = True
        hall.see("No host", two)
    roll_earlier(10, two, 1)
    hall.roll(one, *RACE)
    hall.until(lambda: not one.table.playing)
    cable.cut = False
    hall.see("The organiser will check these scores", two)
    hall.until(confirmed, every=0.1)
    hall.phone.press("finish")
    rows = hall.phone.results()
    totals = [sum(int(row[key]) for row in rows) for key in ("Round 1", "Round 2", "Rounds won")]
    assert totals == [13 + 12, 13 + 1, 2]
