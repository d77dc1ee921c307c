"""What is erased is gone, and nothing is said to be until it is."""

import shutil
from contextlib import closing
from pathlib import Path

import pytest

from beetle_hardware.inputs import Chosen
from beetle_kiosk.engine.effects import Collect, DeleteExports
from beetle_kiosk.files.rules import load_rules
from beetle_kiosk.game.collected import MOST_FINISHED, WARN_FROM
from beetle_kiosk.game.recipe import Recipe
from beetle_kiosk.storage import archive, crayons
from beetle_kiosk.storage.folders import KEPT, write_whole
from beetle_kiosk.storage.store import Store
from tests.journey import PERFECT, TERMINAL, TOUCH, Journey
from tests.storage.disks import full_disk, killed
from tests.storage.releases import released

CLASSIC = load_rules("classic")
NAMES = ("Zebedee", "Yolanda", "Xerxes")
FIRST_SEAT_WINS = [face for each in PERFECT for face in (each, 6)][:-1]


def choose(table, label):
    rows = [row.label for row in table.send(Chosen("menu")).scene.rows]
    return table.send(Chosen(f"choose {rows.index(label) + 1}"))


def in_collection(table, *actions):
    return choose(table, "Our beetles").send(*map(Chosen, actions))


def traces(folder, names=NAMES):
    """Each file with a name in any of its bytes. A PDF is compressed, so every one counts."""
    files = {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}
    return [
        path.name
        for path, data in files.items()
        if path.suffix == ".pdf" or any(name.encode() in data for name in names)
    ]


def seats(match):
    return [each.name for each in match.setup.players]


def named_table(folder, how):
    if how == "option":
        return Journey(folder, TERMINAL, players="Zebedee,Yolanda")
    if how == "file":
        (config := folder.with_suffix(".toml")).write_text('players = ["Zebedee", "Yolanda"]')
        return Journey(folder, TERMINAL, config)
    table = choose(Journey(folder, TERMINAL), "Names").lines("Zebedee", "Yolanda", "", "back")
    return table if hasattr(table.scene, "match") else table.lines("").wait(6)


@pytest.mark.parametrize("how", ["option", "file", "menu"])
@pytest.mark.parametrize("more_rolls", [0, 2])
@pytest.mark.sweep(every=2)
def test_erase_all_takes_every_name_from_every_byte_and_the_match_goes_on(
    tmp_path, how, more_rolls
):
    folder = tmp_path / "state"
    Journey(folder, players="Xerxes").roll(1).store.close()
    shutil.copy(folder / archive.FILE, folder / f"{archive.FILE}.damaged-1")
    table = named_table(folder, how).roll(*FIRST_SEAT_WINS)
    if more_rolls:
        table.wait(4).press().roll(*[1] * more_rolls)
    before = table.match
    assert seats(before) == ["Zebedee", "Yolanda"]
    in_collection(table, "certificate", "erase all", "yes")
    assert ("still list the players" in table.scene.remark) == (how != "menu")
    assert traces(folder) == []
    assert seats(table.send(Chosen("back")).match) == ["Player 1", "Player 2"]
    assert table.match.rolls == before.rolls
    assert not any(name in str(table.scene.words()) for name in NAMES)
    if how == "menu":
        assert Journey(killed(folder, tmp_path / "cut"), TERMINAL).match.rolls == before.rolls
    table.wait(4).press().roll(1).send(Chosen("new")).wait(1).press().wait(6).roll(1)
    assert traces(folder) == []


@pytest.mark.parametrize("then", ["", "Una"])
def test_the_settings_files_names_stay_erased_until_it_names_others(tmp_path, then):
    folder, config = tmp_path / "state", tmp_path / "state.toml"
    in_collection(named_table(folder, "file"), "erase all", "yes").store.close()
    if then:
        config.write_text(f'players = ["{then}", "Yolanda"]')
    for _ in range(2):
        table = Journey(folder, TERMINAL, config)
        assert table.loop.kiosk.plan.settings.players == ((then, "Yolanda") if then else ())
        table.store.close()


@pytest.mark.parametrize("kept", [f"{KEPT}/a.beetle-backup", f"{archive.FILE}.damaged-1"])
def test_the_question_says_that_kept_copies_go_too_while_there_are_any(tmp_path, kept):
    write_whole(tmp_path / kept, b"Earlier games")
    table = Journey(tmp_path, TERMINAL, players=1, computer=False).roll(*PERFECT)
    assert "a restore or a repair" in in_collection(table, "erase all").scene.remark
    assert "a restore or a repair" in table.lines("no", "erase").scene.remark
    assert "a restore" not in table.lines("yes").wait(1).lines("erase all").scene.remark
    assert table.scene.asking and not (tmp_path / kept).exists()


def test_erase_all_is_there_with_no_beetle_for_the_names_that_are_left(tmp_path):
    table = Journey(tmp_path, TOUCH, players="Zebedee,Yolanda", rounds=1).roll(*FIRST_SEAT_WINS)
    assert in_collection(table, "erase", "yes").scene.name == "No beetles yet"
    assert traces(tmp_path, ["Yolanda"])
    assert table.tap("erase all").scene.name == "Every player’s name"
    table.wait(1).tap("yes")
    assert traces(tmp_path) == []


def test_erase_all_takes_the_names_of_those_who_are_joining(tmp_path):
    table = choose(Journey(tmp_path, TERMINAL), "Names").lines("Zebedee", "Yolanda", "", "back")
    in_collection(table.send(Chosen("new")), "erase all", "yes", "back")
    assert "Zebedee" not in str(table.scene)
    table.lines("").wait(6).roll(1)
    assert traces(tmp_path) == []


def test_erase_all_takes_the_names_that_an_earlier_release_stored(tmp_path):
    released(tmp_path)
    shutil.rmtree(tmp_path / "drive")  # The host erases its own.
    with archive.reading(tmp_path) as database:
        names = {name for name in archive.names(database) if "Player" not in name} - {"Computer"}
    assert traces(tmp_path, names)
    in_collection(Journey(tmp_path, TERMINAL), "erase all", "yes")
    assert traces(tmp_path, names) == []


def test_a_beetle_won_twice_takes_each_of_its_certificates_and_nobody_elses(tmp_path):
    table, exports = Journey(tmp_path, TOUCH), tmp_path / "exports"
    table.store.keep([Collect(CLASSIC, Recipe(), (name,)) for name in ("Yolanda", "Zebedee")])
    in_collection(table.wait(1), "certificate", "next", "certificate", "back")
    hers = f"{table.store.collection[1].id}.pdf"
    (his,) = (each for each in exports.iterdir() if not each.name.endswith(hers))
    shutil.copy(his, his.with_name(his.name.replace(table.store.collection[0].id, "0" * 12)))
    table.store.keep([Collect(CLASSIC, Recipe(), (name,)) for name in ("Yolanda", "Zebedee")])
    in_collection(table.wait(1), "erase", "yes")
    assert [each.name[-16:] for each in exports.iterdir()] == [hers]
    assert [each.makers for each in Store(killed(tmp_path, tmp_path / "cut")).collection] == [
        ("Yolanda",)
    ]


def with_crayon(folder):
    drawing = crayons.add(folder, CLASSIC, Recipe("stag"), b"Scribble")
    table = Journey(folder, TOUCH, players="Ann", computer=False).send(Chosen("crayon 1"))
    assert table.roll(PERFECT[0]).match.recipe(0) == drawing.recipe
    return table


@pytest.mark.parametrize("where", ["in play", "on the shelf", "being cheered"])
def test_an_erased_crayon_beetle_leaves_its_seat_and_never_comes_back(tmp_path, where):
    table = with_crayon(tmp_path)
    if where == "on the shelf":
        table.send(Chosen("new"))
    elif where == "being cheered":
        table.roll(*PERFECT[1:])
    in_collection(table, *["next"] * (where == "being cheered"), "erase", "yes", "back")
    if where == "on the shelf":
        choose(table, "Resume last game")
    assert table.match.appearance.pick(0) == Recipe("stag")
    if where == "being cheered":
        table.wait(8).press().roll(PERFECT[0])
    table.roll(*PERFECT[1:])
    assert [each.recipe.skin for each in table.store.collection] == [None]
    assert traces(tmp_path, ["Scribble"]) == []


def test_on_a_full_disk_nothing_is_called_erased_or_kept_until_there_is_room(tmp_path):
    table = Journey(tmp_path, TOUCH, players=1, computer=False).roll(*PERFECT)
    with full_disk():
        seen = len(table.glass.views)
        in_collection(table, "erase all", "yes").wait(2)
        assert table.scene.name == "Not erased yet"
        assert "Erasing is not finished" in table.send(Chosen("back")).notice
        rows = [row.label for row in table.send(Chosen("menu")).scene.rows]
        assert "will be lost" in table.send(Chosen(f"show {rows.index('Quit') + 1}")).scene.about
        assert in_collection(table.send(Chosen("back"))).scene.name == "Not erased yet"
        assert "been erased" not in str([v.scene.words() for v in list(table.glass.views)[seen:]])
    assert table.wait(2).scene.remark == "Erasing is finished."
    assert not table.notice
    assert not Store(killed(tmp_path, tmp_path / "cut")).collection


def test_a_pdf_that_cannot_be_deleted_is_not_called_erased(tmp_path):
    table = Journey(tmp_path, TOUCH, players=1, computer=False).roll(*PERFECT)
    Path(tmp_path, "exports", "beetle-poster.pdf").mkdir(parents=True)
    remark = in_collection(table, "erase", "yes").scene.remark
    assert remark.startswith("Not everything was erased") and "beetle-poster.pdf" in remark


def test_the_next_start_deletes_the_pdfs_that_a_power_cut_spared(tmp_path):
    table = Journey(tmp_path / "state", TOUCH, players=1, computer=False).roll(*PERFECT)
    table.adapters.handlers[DeleteExports] = lambda _: None
    assert in_collection(table, "certificate", "erase", "yes").scene.name == "Erasing…"
    after = killed(tmp_path / "state", tmp_path / "cut")
    assert traces(after)
    Journey(after)
    assert traces(after) == []


def test_a_filling_collection_says_so_and_drops_nothing_in_crayon(tmp_path):
    drawing = crayons.add(tmp_path, CLASSIC, Recipe(), b"Scribble")
    table = Journey(tmp_path, TOUCH, players="Ann", computer=False)
    wins = [Collect(CLASSIC, Recipe(), (str(n),)) for n in range(MOST_FINISHED + 1)]
    table.store.keep([Collect(CLASSIC, drawing.recipe, ("Zebedee",)), *wins[: WARN_FROM - 1]])
    assert not table.wait(1).notice
    assert "room for 10 more, then the oldest goes" in table.roll(*PERFECT).notice
    table.store.keep(wins[WARN_FROM - 1 :])
    assert "is full" in in_collection(table.wait(1)).scene.remark
    *_, oldest, his, first = (each.makers for each in table.store.collection)
    assert (oldest, his, first) == (("2",), ("Zebedee",), ())
    table.store.close()
    assert not Journey(tmp_path).wait(1).notice, "It would hold up the first game of every day."


def test_a_collection_that_filled_with_no_warning_gives_one_at_the_next_start(tmp_path):
    with closing(Store(tmp_path)) as store:
        store.keep([Collect(CLASSIC, Recipe(), (str(n),)) for n in range(MOST_FINISHED)])
    assert "is full" in Journey(tmp_path).notice
