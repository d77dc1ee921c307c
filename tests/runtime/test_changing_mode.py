"""The menu's rows that change the mode and open the home page, in the real `beetle play`."""

from dataclasses import replace

from beetle_hardware.inputs import Chosen
from beetle_kiosk.cli import play
from beetle_kiosk.cli.options import given
from beetle_kiosk.engine.effects import Quit
from beetle_kiosk.settings.sources import Sources
from tests.journey import TOUCH, Journey


def choose(loop, *labels):
    def act(name):
        loop.handle(max(loop.adapters.inbox.clock(), loop.kiosk.last_click.time + 1), Chosen(name))

    act("menu")
    for label in labels:
        act(f"choose {[row.label for row in loop.kiosk.scene().rows].index(label) + 1}")
    return loop.quit


def test_the_menu_changes_the_mode_beating_the_option_and_opens_the_home_page(
    tmp_path, monkeypatch
):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    seen, spawned = [], []
    monkeypatch.setattr(play, "spawn", lambda *words: spawned.append(words))
    steps = [("More…", "Change mode", "Lesson"), ("Change mode", "Exhibit"), ("Home page",)]

    def run(loop):
        seen.append(type(loop.kiosk.state).__module__.split(".")[2])
        return choose(loop, *steps.pop(0)) or Quit()

    options = {"mode": "table", "screen": "window", "state_dir": str(tmp_path)}
    play.play(Sources(given(options)), run)
    assert seen == ["table", "classroom", "exhibit"]
    assert spawned == [("home", {"state-dir": tmp_path, "config": None})]
    assert Journey(tmp_path).loop.kiosk.plan.settings.mode == "exhibit"


def test_each_mode_keeps_its_own_match_through_a_power_cut(tmp_path):
    table = Journey(tmp_path, players=2).roll(1, 2)
    assert choose(table.loop, "More…", "Change mode", "Exhibit") == Quit(mode="exhibit")
    exhibit = Journey(tmp_path, players=2).roll(1)
    assert choose(exhibit.loop, "Change mode", "Game") == Quit(mode="table")
    assert Journey(tmp_path, players=2).match == table.stored()[0]
    assert len(table.stored()[0].rolls) == 2


def test_a_tablet_is_warned_that_an_exhibit_has_no_menu(tmp_path):
    tablet = Journey(tmp_path, replace(TOUCH, touch=True), mode="classroom")
    assert not choose(tablet.loop, "Change mode")
    assert tablet.scene.rows[-1].label == "Exhibit, with no menu"
