import random
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from beetle_kiosk.engine.effects import BeginMatch, Collect, Erase
from beetle_kiosk.errors import BeetleError
from beetle_kiosk.files.rules import load_rules
from beetle_kiosk.game.appearance import Appearance
from beetle_kiosk.game.collected import MOST_FINISHED, crowding
from beetle_kiosk.game.match import Match
from beetle_kiosk.game.recipe import Recipe
from beetle_kiosk.game.setup import Player, Setup
from beetle_kiosk.game.sketch import Sketch
from beetle_kiosk.storage import archive, crayons
from beetle_kiosk.storage.store import Store
from tests.hands import drawn
from tests.journey import PERFECT, Journey
from tests.storage.disks import spoil
from tests.storage.releases import released

CLASSIC = load_rules("classic")


def won(maker, recipe=None):
    return Collect(CLASSIC, recipe or Recipe(), (maker,))


def makers(store):
    return [" ".join(each.makers) for each in store.collection]


def anywhere(folder, word):
    return [path.name for path in folder.rglob("*") if path.is_file() and word in path.read_bytes()]


def test_version_one_gains_a_collection_and_appearances(tmp_path):
    released(tmp_path)
    store, mixed = Store(tmp_path), Match.begin(Setup(CLASSIC, (Player("Ann"),)), Appearance(7))
    assert not store.collection
    store.keep([BeginMatch(mixed), won("Ann")])
    assert makers(Store(tmp_path)) == ["Ann"]
    with archive.reading(tmp_path) as database:
        found = [each.match.appearance for each in archive.entries(database, "ORDER BY id")]
    assert found == [Appearance()] * 3 + [Appearance(7)]


def test_the_oldest_goes_at_the_bound_and_a_repeat_takes_no_room(tmp_path):
    store = Store(tmp_path)
    store.keep([won(str(n)) for n in range(MOST_FINISHED)])
    store.keep([won("new"), won("50")])
    expected = ["50", "new", *(str(n) for n in range(MOST_FINISHED - 1, 0, -1) if n != 50)]
    assert makers(store) == makers(Store(tmp_path)) == expected


def test_no_undrawn_beetle_pushes_out_a_drawn_one_which_is_erased_with_its_wins(tmp_path):
    own, other = (drawn("hurried", CLASSIC, seed) for seed in (0, 6))
    with closing(Store(tmp_path)) as store:
        store.keep([won("Mia", own), won("Sam", own), won("Gran", other)])
        store.keep([won(str(n)) for n in range(MOST_FINISHED + 1)])
    store = Store(tmp_path)
    first = store.collection[-1]
    assert makers(store)[-4:] == ["1", "Gran", "Sam", "Mia"] and first.recipe == own
    assert first.fits(load_rules("wings")) and not first.fits(load_rules("spider"))
    store.keep([Erase(first.id)])
    store.close()
    assert makers(Store(tmp_path))[-2:] == ["1", "Gran"]
    assert not anywhere(tmp_path, own.sketches[0].code.encode())


def test_no_drawn_beetle_is_dropped_however_many_follow_it(tmp_path):
    def own(n):
        return won(str(n), Recipe().sketched(Sketch.of(("body",), [((n, 500),)])))

    with closing(Store(tmp_path)) as store:
        store.keep([won("plain"), *map(own, range(2 * MOST_FINISHED))])
        assert not crowding(store.collection)
    assert makers(Store(tmp_path))[::-1] == ["plain", *map(str, range(2 * MOST_FINISHED))]


def test_a_full_collection_refuses_a_drawing_and_loses_none(tmp_path, monkeypatch):
    monkeypatch.setattr(crayons, "MOST_COLOURED", 2)
    for svg in (b"one", b"two", b"one"):
        crayons.add(tmp_path, CLASSIC, Recipe(), svg)
    with pytest.raises(BeetleError, match="full"):
        crayons.add(tmp_path, CLASSIC, Recipe(), b"three")
    assert len(Store(tmp_path).collection) == 2


@pytest.mark.parametrize("power_cut", [False, True])
def test_erasing_a_drawing_reaches_its_wins_and_every_file(tmp_path, power_cut):
    folder = tmp_path / "state"
    drawing = crayons.add(folder, CLASSIC, Recipe(), b"Scribble")
    with closing(Store(folder)) as store:
        store.keep([won("Zebedee", drawing.recipe), won("Yolanda")])
    shutil.copy(folder / archive.FILE, folder / f"{archive.FILE}.damaged-1")
    store = Store(folder)
    store.keep([Erase(drawing.id)])
    if power_cut:
        store = Store(folder := shutil.copytree(folder, tmp_path / "after"))
    assert makers(store) == ["Yolanda"]
    store.tend()
    assert not anywhere(folder, b"Zebedee") + anywhere(folder, b"Scribble")
    assert makers(Store(folder)) == ["Yolanda"]


def test_erasing_all_takes_damaged_and_half_made_drawings_too(tmp_path):
    skin = Path(crayons.add(tmp_path, CLASSIC, Recipe(), b"Scribble").recipe.skin)
    for label in tmp_path.rglob("*.json"):
        label.write_bytes(b"\xff{")
    skin.with_name(".0123.svg.draft").write_bytes(b"Scribble")
    with closing(Store(tmp_path)) as store:
        assert not store.collection
        store.keep([Erase(None)])
    assert not list(tmp_path.glob("*crayon/*"))


def test_any_file_of_a_drawing_can_be_spoilt_or_lost(tmp_path):
    drawing, luck = crayons.add(tmp_path, CLASSIC, Recipe(), b"Scribble"), random.Random(1)
    files = {path: path.read_bytes() for path in sorted(tmp_path.glob("*crayon/*"))}
    assert len(files) == 4
    for path in files:
        for mishap in (Path.unlink, *[lambda path: spoil(path, luck)] * 3):
            mishap(path)
            with closing(Store(tmp_path)) as store:
                assert store.collection == (drawing,)
                store.tend()
            assert {path: path.read_bytes() for path in files} == files
    shutil.rmtree(tmp_path / crayons.FOLDER)
    assert Path(Store(tmp_path).collection[0].recipe.skin).read_bytes() == b"Scribble"


def played(folder, names):
    table = Journey(folder, players=names, rounds=1)
    return table.roll(*(face for each in PERFECT for face in (each, 6)))


def test_a_makers_name_leaves_past_games_with_their_last_beetle(tmp_path):
    table = played(tmp_path, "Zebedee,Yolanda")
    table.store.keep([won("Zebedee", Recipe("weevil"))])
    for first in ("Zebedee", "Player 1"):
        table.store.keep([Erase(table.store.collection[0].id)])
        assert [each.name for each in table.stored()[0].setup.players] == [first, "Yolanda"]
    table.store.tend()
    assert not anywhere(tmp_path, b"Zebedee")


def test_erasing_all_leaves_every_score_and_no_name_in_past_games(tmp_path):
    played(tmp_path, "Zebedee,Yolanda").store.close()
    Journey(tmp_path, players="Xerxes").roll(1).store.close()
    table = Journey(tmp_path, players="Ann,Ben").roll(1)
    before = table.stored()
    table.store.keep([Erase(None)])
    table.wait(1)
    assert not [name for name in (b"Zebedee", b"Yolanda", b"Xerxes") if anywhere(tmp_path, name)]
    assert [each.totals for each in table.stored()] == [each.totals for each in before]
    assert [each.name for each in table.store.shelved.setup.players] == ["Player 1", "Computer"]
    assert Journey(tmp_path, players="Ann,Ben").match == table.match


def test_a_drawing_can_arrive_during_a_game_and_move_with_its_folder(tmp_path):
    with closing(Store(tmp_path / "here")) as store:
        drawing = crayons.add(store.folder, CLASSIC, Recipe(), b"Scribble")
        store.tend()
        assert store.collection == (drawing,)
        store.keep([won("Ann", drawing.recipe)])
    moved = Store((tmp_path / "here").rename(tmp_path / "there")).collection
    assert [Path(each.recipe.skin).read_bytes() for each in moved] == [b"Scribble"] * 2
    assert {each.name for each in moved} == {drawing.name}


@pytest.mark.parametrize("gone", crayons.FOLDERS)
def test_a_folder_of_drawings_that_is_removed_during_a_game_is_made_again(tmp_path, gone):
    for svg in (b"one", b"two"):
        crayons.add(tmp_path, CLASSIC, Recipe(), svg)
    files = {path: path.read_bytes() for path in tmp_path.glob("*crayon/*")}
    table = Journey(tmp_path).wait(3)
    shutil.rmtree(tmp_path / gone)
    table.wait(3)
    assert {path: path.read_bytes() for path in tmp_path.glob("*crayon/*")} == files
