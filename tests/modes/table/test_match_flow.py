import pytest

from beetle_kiosk.engine.events import Seen
from beetle_kiosk.files.rules import BUILT_IN
from beetle_kiosk.game.recipe import beetle_name
from beetle_kiosk.modes.table.scenes import Joining, Playing, Won
from tests.journey import DESKTOP, PERFECT, SEAT_BUTTONS, Journey

FIRST_SEAT_WINS = [face for part in PERFECT for face in (part, 6)][:-1]


def two_join(folder, **options):
    return Journey(folder, **options).press().press().wait(5)


def test_a_roll_is_said_and_shown(tmp_path):
    table = two_join(tmp_path).roll(1, 4)
    assert table.said == [
        "rattle",
        "number-4",
        "no-body-yet",
        "joke-hurry",
        "seat-1",
        "your-turn",
    ]
    assert table.scene.headline == "Player 2 rolls 4: no body yet. What's the hurry?"
    table.roll(3)
    assert table.said[:3] == ["rattle", "number-3", "part-leg"]
    assert table.scene.headline == "Player 1 gets a leg!"


def test_the_shout_the_next_round_and_a_rematch_with_the_same_seats(tmp_path):
    table = two_join(tmp_path, rounds=2).roll(*FIRST_SEAT_WINS)
    name = beetle_name(table.match.setup.rules, table.match.recipe(0))
    news = ["shout-beetle", "fanfare", "seat-1", "wins-round"]
    assert table.said[1:] == [*news, "meet", *name.clips, "press-for-next"]
    assert f"Say hello to {name.caption}!" in table.scene.words()
    assert (table.scene.headline, table.scene.verdict) == ("Player 1 wins round 1", "")
    table.wait(3).press()
    assert (table.scene.title, table.scene.headline) == ("Round 2 of 2", "Player 2 starts")
    table.roll(*FIRST_SEAT_WINS)
    assert table.scene.verdict == "A tie! Player 1 and Player 2 share the match"
    assert table.said[-5:-1] == ["seat-1", "and", "seat-2", "share-match"]
    table.wait(3).press()
    assert (table.scene.title, table.match.totals) == ("Round 1 of 2", (0, 0))


def test_the_win_screen_stays_three_seconds_after_it_is_visible(tmp_path):
    table = two_join(tmp_path)
    table.glass.instant = False
    table.roll(*FIRST_SEAT_WINS)
    for _ in range(8):
        table.press()
    table.send(Seen(table.scene))
    for _ in range(22):
        assert table.lit == set()
        table.press(then=0.1)
    assert isinstance(table.scene, Won)
    assert isinstance(table.wait(0.2).press().scene, Playing)


def test_a_win_that_is_never_seen_does_not_stop_the_game(tmp_path):
    table = two_join(tmp_path)
    table.glass.instant = False
    assert table.roll(*FIRST_SEAT_WINS).wait(15).lit >= {"big"}


def test_a_finished_match_gives_way_after_two_minutes(tmp_path):
    table = two_join(tmp_path, rounds=1).roll(*FIRST_SEAT_WINS)
    assert isinstance(table.wait(118).scene, Won)
    assert isinstance(table.wait(6).scene, Joining)


def test_an_unfinished_match_gives_way_after_an_hour_and_can_be_resumed(tmp_path):
    table = two_join(tmp_path).roll(1, 1, 2)
    left = table.wait(3590).match
    assert isinstance(table.wait(11).scene, Joining)
    table = Journey(tmp_path)
    assert isinstance(table.scene, Joining)
    assert table.press("organiser").menu_to("Resume last game").hold("organiser", 1).match == left
    assert len(Journey(tmp_path).roll(3).match.rolls) == 4


def test_the_computer_takes_its_own_turns_and_the_record_stays(tmp_path):
    table = Journey(tmp_path, players="Ann").roll(1)
    assert (table.scene.prompt, table.lit) == ("Computer is rolling", set())
    assert [roll.seat for roll in table.press().wait(30).match.rolls] == [0, 1]
    match = table.finish_match().match
    assert max(match.wins) == 2
    assert all(
        b.starter not in a.winners for a, b in zip(match.rounds, match.rounds[1:], strict=False)
    )
    won = int(match.winners == (0,))
    assert table.scene.record == f"Against the computer: won {won}, lost {1 - won}"
    again = Journey(tmp_path, players="Ann").finish_round()
    assert again.scene.record == table.scene.record


def test_in_speed_six_hammering_players_each_get_the_same_number_of_rolls(tmp_path):
    table = Journey(tmp_path, SEAT_BUTTONS, players=6, pace="speed").wait(3)
    table.glass.instant = False
    table.faces.extend([6] * 1000)
    for _ in range(50):
        for seat in range(1, 7):
            table.hold(f"seat-{seat}", 0.01).wait(0.01)
    seats = [roll.seat for roll in table.match.rolls]
    assert seats == list(range(6)) * 10
    assert "big" not in table.wait(1).lit


def test_speed_on_a_desktop_has_a_key_for_each_seat(tmp_path):
    table = Journey(tmp_path, DESKTOP, players=3, pace="speed").wait(3)
    assert table.scene.keys == ("A", "L", "G")
    table.keys("l", "l", "3", "m", " ", "A")
    assert [roll.seat for roll in table.match.rolls] == [1, 2, 0]


def test_speed_with_one_button_rolls_for_all_and_shares_a_tie(tmp_path):
    table = Journey(tmp_path, players=2, pace="speed")
    table.faces.extend(face for part in PERFECT for face in (part, part))
    assert table.press().scene.headline == "Something new for Player 1 and Player 2!"
    assert table.finish_round().scene.headline == "A tie! Player 1 and Player 2 share round 1"


def test_in_speed_the_computer_races_only_someone_who_is_there(tmp_path):
    table = Journey(tmp_path, DESKTOP, players=1, pace="speed")
    assert not table.wait(60).match.rolls
    assert [roll.seat for roll in table.keys("a").wait(60).match.rolls] == [0, 1, 1, 1, 1, 1]


def test_a_roll_off_is_announced(tmp_path):
    table = Journey(tmp_path, players=2, starter="roll-off")
    assert table.scene.headline == "Roll to see who starts"
    assert table.roll(4, 4).scene.prompt == "A tie! Player 1, roll again"
    assert table.roll(1, 2).said[-2:] == ["seat-2", "starts"]


def test_a_part_with_no_recording_is_a_new_part(tmp_path):
    rules = tmp_path / "robot.toml"
    rules.write_text('name = "Robot"\nshout = "Beep!"\n[parts.cog]\nfaces = [1]\ncount = 2')
    table = Journey(tmp_path, players=1, computer=False, rules=str(rules))
    assert table.roll(1).said == ["rattle", "number-1", "part-new", "one-more"]
    assert table.roll(1).said[1] == "shout-finished"


OPTIONS = [
    *({"rules": name} for name in BUILT_IN),
    {"bonus": 5},
    {"scoring": "wins"},
    {"best_of": 3},
    {"first_to": 30},
    {"starter": "loser"},
    {"starter": "roll-off"},
    {"teams": "pairs", "players": 4},
    {"teams": "table", "players": 3},
    {"pace": "speed"},
    {"pace": "speed", "teams": "pairs", "players": 6, "bonus": 10},
    {"pace": "speed", "players": 1},
    {"pace": "together", "rules": "cootie", "players": 1},
    {"starter": "roll-off", "players": 1},
]


@pytest.mark.parametrize("options", OPTIONS, ids=str)
def test_a_whole_match_is_played_and_stored(tmp_path, options):
    length = {} if {"best_of", "first_to"} & options.keys() else {"rounds": 2}
    options = {"players": 2, "rules": "quick", **length, **options}
    table = Journey(tmp_path, SEAT_BUTTONS, **options).finish_match()
    rules = table.match.setup.rules
    assert table.said[1] == f"shout-{rules.shout[:-1].lower()}"
    assert table.said[-1] == "press-to-play-again"
    assert "the match" in table.scene.verdict
    assert "part-new" not in {clip.stem for clips in table.speaker.said for clip in clips}
    assert table.stored() == [table.match]
