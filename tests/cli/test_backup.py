"""`beetle backup` and `beetle restore`, between folders that stand for two computers."""

import json
import os
import random
import shutil
import stat
import threading
import wave
import zipfile
from contextlib import closing
from pathlib import Path

import pytest

from beetle_kiosk.backup import kept_copies, layout
from beetle_kiosk.backup.making import Snapshot
from beetle_kiosk.backup.restoring import unpacked
from beetle_kiosk.cli import run
from beetle_kiosk.drive.host.manager import DriveManager
from beetle_kiosk.drive.host.phones.links import TableLinks
from beetle_kiosk.drive.referee import actions as do
from beetle_kiosk.engine.effects import Choose, Count, Erase
from beetle_kiosk.files.rules import load_rules
from beetle_kiosk.game.recipe import Recipe
from beetle_kiosk.settings import file as settings_file
from beetle_kiosk.settings.sources import Sources
from beetle_kiosk.storage import archive, crayons
from beetle_kiosk.storage.folders import claim, state_folder
from beetle_kiosk.storage.store import Store
from beetle_kiosk.tools.settings_editor import Editor
from tests.drive.hall import CLASSIC
from tests.journey import Journey
from tests.storage.releases import released
from tests.storage.test_recovery import opened, same, three_rounds_and_a_half

GALLERY = Path(__file__).parents[2] / "docs" / "example-gallery" / "gallery"
RULES = 'name = "Ours"\nart = "{}"\n[parts.body]\nfaces = [1]\n[parts.head]\nfaces = [2]\n'
ART = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">'
    '<circle id="body" cx="50" cy="60" r="25"/><circle id="head" cx="50" cy="20" r="12"/></svg>'
)


def shout(path):
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, 8000, 0, "NONE", ""))
        file.writeframes(bytes([0, 60, 0, 200]) * 2000)
    return path.read_bytes()


def on(computer):
    return "--state-dir", computer / "state", "--config", computer / "beetle.toml"


def everything(folder):
    files = (each for each in folder.rglob("*") if each.is_file() and each.suffix != ".lock")
    return {str(each.relative_to(folder)): each.read_bytes() for each in files}


def counted(computer, count):
    with closing(Store(computer / "state")) as store:
        store.keep([Count("rolls", count)])
    (computer / "beetle.toml").write_text(f"volume = {count}\n")
    return computer


def count_in(state):
    with archive.reading(state) as database:
        return archive.counters(database)["rolls"]


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    computer = counted(tmp_path_factory.mktemp("small"), 1)
    TableLinks(computer / "state" / "drive")
    assert run([*map(str, ("backup", computer / "backup", *on(computer)))]) == 0
    return computer / "backup"


def test_everything_works_on_another_computer_in_another_folder(tmp_path, beetle, monkeypatch):
    a, b, file = tmp_path / "a", tmp_path / "Zoë’s laptop", tmp_path / "backup"
    shutil.copytree(GALLERY, a / "museum")
    (a / "museum" / "diary.doc").write_text("No part of the gallery")
    (a / "bug.svg").write_text(ART)
    (a / "game").mkdir()
    (a / "game" / "ours.toml").write_text('recording = "hi.wav"\n' + RULES.format("../bug.svg"))
    recording = shout(a / "game" / "hi.wav")
    (a / "beetle.toml").write_text(
        '# Siân’s\nrules = "game/ours.toml" # Ours\ngallery = "museum"\nplayers = ["Siân"]\n'
        'computer = false\nscreen = "fullscreen"\nstate_dir = "state"\n',
        "utf-8",
    )
    rules = load_rules(str(a / "game" / "ours.toml"))
    crayon = crayons.add(a / "state", rules, Recipe(), b"Scribble")
    table = Journey(a / "state", config=a / "beetle.toml").roll(1, 2).wait(4).press().roll(1)
    with closing(DriveManager(a / "state" / "drive", rules)):
        (links := TableLinks(a / "state" / "drive")).replace(2)
    (a / "state" / "exports").mkdir()
    (a / "state" / "exports" / "lesson.csv").write_text("1,2")
    beetle("backup", file, "--config", a / "beetle.toml")
    table.store.close()
    shutil.rmtree(a)
    assert not [name for name in zipfile.ZipFile(file).namelist() if "diary" in name]
    assert os.name == "nt" or stat.S_IMODE(file.stat().st_mode) == 0o600

    monkeypatch.setattr("socket.gethostname", lambda: "another")
    b.mkdir()
    (b / "beetle.toml").write_text('screen = "browser"\nvolume = 2\n')
    beetle("restore", file, *on(b))
    text, now = (b / "beetle.toml").read_text("utf-8"), settings_file.read(b / "beetle.toml")
    assert text.startswith("# Siân’s\n") and '.toml" # Ours\n' in text
    assert now["screen"] == "browser" and not now.keys() & {"state_dir", "volume"}
    rules = load_rules(now["rules"])
    assert (Path(rules.art).read_text(), Path(rules.recording).read_bytes()) == (ART, recording)
    assert Path(rules.art).name == "bug.svg"  # A colouring sheet goes by that.
    resumed = Journey(b / "state", config=b / "beetle.toml")
    assert resumed.match.rolls == table.match.rolls and resumed.match.setup.rules == rules
    assert {each.rules for each in resumed.store.collection} == {rules}
    assert resumed.notice == "" and crayon.id in [each.id for each in resumed.store.collection]
    drive = opened(b / "state" / "drive")
    assert (drive.drive.plan.rules, drive.recovery) == (rules, "")
    assert TableLinks(b / "state" / "drive").printed(3, 80) == links.printed(3, 80)
    assert (b / "state" / "exports" / "lesson.csv").read_text() == "1,2"
    museum = Sources({"mode": "exhibit", "gallery": now["gallery"], "languages": ("cy", "en")})
    assert [each.id for each in museum.plan().content.specimens] == ["stag", "glow-worm"]


MUSEUM = {"mode": "exhibit", "screen": "epd7in5_V2", "rotate": 180}
WIRED = {"clock_chip": True, "volume_pin": 16}
NEW_CARD = {"mode": "table", "screen": "fullscreen"}


@pytest.mark.parametrize(
    ("theirs", "serial", "here", "after"),
    [
        ({"volume": 3}, "2", MUSEUM | WIRED, MUSEUM | WIRED | {"volume": 3}),  # From a laptop.
        ({"language_pin": 2}, "2", MUSEUM | WIRED, MUSEUM | WIRED),
        (MUSEUM | WIRED, "2", NEW_CARD, MUSEUM | WIRED | {"screen": "fullscreen"}),
        (MUSEUM | WIRED, "1", NEW_CARD | {"volume_pin": 4}, MUSEUM | WIRED),  # The same Pi.
    ],
)
def test_a_kiosk_keeps_its_own_screen_and_wiring_though_every_pi_has_one_name(
    tmp_path, beetle, monkeypatch, theirs, serial, here, after
):
    monkeypatch.setattr(layout, "SERIAL", tmp_path / "serial", raising=False)
    for name, settings, number in (("a", theirs, "1"), ("b", here, serial)):
        ((folder := tmp_path / name) / "state").mkdir(parents=True)
        lines = (f"{key} = {json.dumps(value)}\n" for key, value in settings.items())
        (folder / "beetle.toml").write_text("".join(lines))
        layout.SERIAL.write_text(f"{number}\0")
        beetle("backup" if name == "a" else "restore", tmp_path / "backup", *on(folder))
    assert settings_file.read(folder / "beetle.toml") == after


@pytest.mark.parametrize(
    ("theirs", "here", "after"),
    [
        ((None, 90), (None, 180), 180),
        ((90, None), (None, 180), 180),
        ((180, 90), (180, None), 180),
        ((90, None), (270, 0), 0),
        ((None, 90), (None, None), 90),  # A spare kiosk, for the same case.
    ],
)
def test_a_kiosk_stays_the_right_way_up_whether_its_file_or_its_menu_turned_it(
    tmp_path, beetle, monkeypatch, theirs, here, after
):
    for name, (typed, chosen) in (("a", theirs), ("b", here)):
        (folder := tmp_path / name).mkdir()
        (config := folder / "beetle.toml").write_text(f"rotate = {typed}" if typed else "")
        with closing(Journey(folder / "state", config=config).store) as store:
            store.keep([] if chosen is None else [Choose({"rotate": chosen})])
        monkeypatch.setattr(layout, "this_computer", name.upper)
        beetle("backup" if name == "a" else "restore", tmp_path / "backup", *on(folder))
    assert Editor(folder / "state", config).sources().settings().rotate == after


@pytest.mark.parametrize("release", ["1.0.0", "2.0.0"])
def test_a_folder_of_an_earlier_release_is_backed_up_whole(tmp_path, beetle, release):
    a, b = released(tmp_path / "a", release), tmp_path / "b"
    beetle("backup", tmp_path / "backup", "--state-dir", a)
    beetle("restore", tmp_path / "backup", "--state-dir", b)
    assert same(opened(a / "drive"), opened(b / "drive"))
    assert len({beetle("history", "--json", "--state-dir", each) for each in (a, b)}) == 1
    assert all((b / key.relative_to(a)).read_text() == key.read_text() for key in a.rglob("*.key"))


def test_a_backup_opens_signs_that_are_printed_after_it_and_says_whose_it_does_not(
    tmp_path, beetle
):
    a, b, file = counted(tmp_path / "a", 1), tmp_path / "b", tmp_path / "backup"
    beetle("backup", file, *on(a))
    signs, others = (TableLinks(each / "state/drive").printed(2, 80) for each in (a, b))
    assert ["print again" in beetle("restore", file, *on(each)) for each in (a, b)] == [False, True]
    for each in (a, b):
        assert TableLinks(each / "state/drive").printed(2, 80) == signs != others


def test_a_backup_during_play_has_all_that_was_saved_before_it(tmp_path):
    state, saved, stop, ready = tmp_path / "state", [0], threading.Event(), threading.Event()

    def play():
        with (
            closing(Store(state)) as store,
            closing(three_rounds_and_a_half(state / "drive")) as host,
        ):
            while not stop.is_set():
                store.keep([Count("rolls")])
                host.apply(do.Rename(1), names=[str(saved[0] + 1)])
                saved[0] += 1
                ready.set()
                if saved[0] % 3 == 0:
                    store._database.checkpoint()
                    host._store._database.checkpoint()

    (playing := threading.Thread(target=play)).start()
    try:
        ready.wait(60)
        for number in range(int(os.environ.get("BEETLE_BACKUPS", "4"))):
            least, snapshot = saved[0], Snapshot(state, tmp_path / "none")
            with (file := tmp_path / f"{number}").open("wb") as packed:
                snapshot.write(packed)
            with unpacked(file, tmp_path / "b", tmp_path / "none") as backup:
                drive = opened(backup.files / "drive")
                assert (snapshot.notes, drive.recovery) == ([], "")
                assert min(count_in(backup.files), int(drive.names[1])) >= least
    finally:
        stop.set()
        playing.join()


class PowerCut(BaseException):
    pass


def test_a_restore_is_whole_or_not_at_all_wherever_the_power_goes(small, tmp_path, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda _: None)
    old, outcomes, left = counted(tmp_path / "old", 2), [], [0]
    crayons.add(old / "state", CLASSIC, Recipe(), b"Scribble")
    key = zipfile.ZipFile(small).read("drive/tables.key")

    def failing(real):
        def call(*given, **named):
            left[0] -= 1
            if left[0] < 0:
                raise PowerCut
            return real(*given, **named)

        return call

    here = tmp_path / "here"
    with unpacked(small, here / "state", here / "beetle.toml") as backup:
        while left[0] <= 0:
            shutil.copytree(old, here)
            with monkeypatch.context() as cut, pytest.raises(PowerCut):
                left[0] = len(outcomes)
                for name in ("replace", "unlink", "rmdir"):
                    cut.setattr(os, name, failing(getattr(os, name)))
                backup.restore()
                left[0] += 1
                raise PowerCut
            state = state_folder(here / "state")
            volume, found = settings_file.read(here / "beetle.toml")["volume"], everything(state)
            assert count_in(state) == volume == 1 + len(crayons.listed(state))
            assert found.get(str(Path("drive/tables.key"))) == (key if volume == 1 else None)
            assert not (state / ".restoring").exists() and (volume == 2 or kept_copies(state))
            outcomes.append(volume)
            shutil.rmtree(here)
    assert outcomes == sorted(outcomes, reverse=True) and min(map(outcomes.count, (1, 2))) > 10


def repacked(source, to, extra=(), without="", listed=True, **said):
    with zipfile.ZipFile(source) as old, zipfile.ZipFile(to, "w", zipfile.ZIP_DEFLATED) as new:
        manifest = json.loads(old.read(layout.MANIFEST)) | said
        names = [getattr(name, "filename", name) for name in dict(extra)]
        kept = [name for name in manifest["files"] if name not in (without, *names)]
        manifest["files"] += names * listed
        new.writestr(layout.MANIFEST, json.dumps(manifest))
        for name, data in ({name: old.read(name) for name in kept} | dict(extra)).items():
            new.writestr(name, data)


LINK = zipfile.ZipInfo("own-files/link")
LINK.external_attr = (stat.S_IFLNK | 0o777) << 16
UNSAFE = (
    "../out",
    "/out",
    "C:out",
    "own-files/../../out",
    "own-files/NUL.svg",
    "own-files/a:b",
    LINK,
)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        *(
            ({"extra": {name: b"/"}}, "not safe")
            for name in (*UNSAFE, "own-files/a.", "Beetle.toml")
        ),
        ({"extra": {"home/home.key": b"mine"}}, "not a Beetle backup"),
        ({"extra": {"own-files/a": b"", "own-files/a/b": b""}}, "damaged"),
        ({"extra": {"own-files/bomb": bytes(36_000_000)}}, "too large"),
        ({"extra": {"beetle.sqlite": b"Not a database" * 99}}, "damaged"),
        ({"extra": {"beetle.toml": b'"state\\u005fdir" = "/"'}}, "damaged"),
        ({"extra": {"guests.key": b""}, "listed": False}, "changed since"),
        ({"without": "drive/tables.key"}, "changed since"),
        ({"settings": {"rules": "../../out"}}, "changed since"),
        ({"settings": {"state_dir": "out"}}, "not a Beetle backup"),
        ({"version": 2, "made": 0}, "newer Beetle"),
    ],
)
def test_a_bad_backup_is_refused_and_changes_nothing(small, tmp_path, beetle, change, cause):
    repacked(small, file := tmp_path / "bad", **change)
    assert cause in beetle("restore", file, *on(tmp_path / "here"), fails=True)
    assert list(tmp_path.iterdir()) == [file]


def test_damage_is_refused_or_harmless(small, tmp_path, beetle):
    luck, data, file = random.Random(1), small.read_bytes(), tmp_path / "bad"
    for bad, cause in ((b"", "not a Beetle"), (b"Hello", "not a Beetle"), (data[:-30], "damaged")):
        file.write_bytes(bad)
        assert cause in beetle("restore", file, *on(tmp_path), fails=True)
    for number in range(int(os.environ.get("BEETLE_FLIPS", "40"))):
        bad, here = bytearray(data), tmp_path / str(number)
        bad[luck.randrange(len(bad))] ^= 1 << luck.randrange(8)
        file.write_bytes(bad)
        if run([*map(str, ("restore", file, *on(here)))]):
            assert not here.exists()
        else:
            assert count_in(here / "state") == 1


def test_what_was_there_is_kept_until_names_are_erased(small, tmp_path, beetle):
    state = counted(tmp_path, 2) / "state"
    (state / "talk.key").write_text("Somebody else's")
    with claim(state, "host"):
        before = everything(tmp_path)
        assert "host is running" in beetle("restore", small, *on(tmp_path), fails=True)
        assert everything(tmp_path) == before
    said = beetle("restore", small, *on(tmp_path))
    (kept,) = kept_copies(state)
    assert count_in(state) == 1 and str(kept) in said
    beetle("restore", kept, *on(tmp_path))
    assert (count_in(state), (tmp_path / "beetle.toml").read_text()) == (2, "volume = 2\n")
    assert (state / "talk.key").exists() and not (state / "drive").exists()
    with closing(Store(state)) as store:
        assert len(kept_copies(state)) == 2
        store.keep([Erase(None)])
    assert not kept_copies(state)

    for each in state.glob("*.sqlite"):  # Damage must not stand in the way of a restore.
        each.write_text("Spoilt")
    beetle("restore", small, *on(tmp_path))
    assert zipfile.ZipFile(*kept_copies(state)).read("set-aside/beetle.sqlite") == b"Spoilt"
    with closing(DriveManager(state / "drive", CLASSIC)) as host:
        host.erase_names()
    assert count_in(state) == 1 and not kept_copies(state)
