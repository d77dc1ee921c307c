"""Kiosks and the host's manager together, on a fake clock."""

import pytest

from beetle_hardware.inputs import Pressed, Released
from beetle_kiosk.drawing.look import Look
from beetle_kiosk.drawing.medium import E_PAPER
from beetle_kiosk.drive.referee import actions as do
from beetle_kiosk.drive.referee import pending
from beetle_kiosk.files.rules import load_rules
from beetle_kiosk.game.match import Match
from beetle_kiosk.modes.drive_table.round import SavedRound
from beetle_kiosk.modes.drive_table.scenes import Countdown, Poster, SeatingPlan, Stopped
from beetle_kiosk.modes.table.scenes import Joining, Playing, Won
from beetle_kiosk.runtime import voice
from beetle_kiosk.screens.picture import render
from beetle_kiosk.storage import archive
from tests.drive.hall import CLASSIC
from tests.drive.hosting import names
from tests.drive.link.hall import RACE, Hall


@pytest.fixture
def hall(tmp_path):
    """Two kiosks and a paper table. Players 1, 5 and 9 have the first seats."""
    with Hall(tmp_path, 12, on_disk=True, rounds=2) as hall:
        yield hall


def parts(hall):
    return dict(hall.drive.round.parts)


def choose(kiosk, label):
    return kiosk.press("organiser").menu_to(label).hold("organiser", 1).wait(0.6)


def test_one_shout_stops_scores_and_moves_every_table(hall):
    one, two = hall.tables
    assert "Table 2. Round 1 of 2 | Seat 1: Edith MacDonald" in two.words
    hall.do(do.Start(1))
    for count in (3, 2, 1):
        assert [(each.scene.count, each.lit) for each in hall.tables] == [(count, set())] * 2
        hall.wait(1)
    hall.roll(two, 1, 1, 6, 6, 3).race(one)
    assert isinstance(one.scene, Won) and one.scene.press_label == "Wait"
    assert one.said[:4] == ["rattle", "shout-beetle", "fanfare", "meet"]
    hall.talk()
    assert "Amara Okafor wins round 1 at table 1 | Parts: Edith MacDonald 2, Farid" in two.words
    assert two.said == ["shout-beetle", "stop-rolling", "table", "number-1", "wins-round"]
    assert two.lit == set()
    assert parts(hall) == {1: 13, 2: 0, 3: 0, 4: 0, 5: 2, 6: 1, 7: 0, 8: 0}
    assert pending.waiting(hall.drive) == [3]
    hall.do(do.Score(hall.attempt, 3, (1, 2, 3, 4)), do.Finish(hall.attempt))
    assert "Edith MacDonald goes to table 3." in two.words
    assert "Seat 1: Amara Okafor. From table 1. 13 points" in two.words
    assert two.said[:4] == ["seat-1", "moves-on", "table", "number-3"]
    assert hall.start() and "Farid Singh, press the button" in two.words
    hall.do(do.Claim(hall.attempt, 9), do.Score(hall.attempt, 3, (0, 0, 0, 0)))
    hall.do(do.Finish(hall.attempt), do.Announce())
    assert "First prize: 14 points: Isla Hill" in one.words

    shown = {type(view.scene): view.scene for each in hall.tables for view in each.glass.views}
    for kind in (Poster, SeatingPlan, Countdown, Stopped):
        for layout in ("wall", "table"):
            picture = render(shown[kind], Look((400, 300), E_PAPER, layout))
            assert picture.crop((30, 30, 370, 270)).getextrema() == (0, 255)


def test_every_line_of_a_drive_is_recorded():
    lines = "get-ready false-call practice-round stay-seated tea-break last-round-over host-lost"
    lines += " taken-back"
    assert [clip.stem for clip in voice.clips(*lines.split())] == lines.split()


def test_the_pace_holds_for_people_and_ghosts(tmp_path):
    with Hall(tmp_path, 7, kiosks=(2,)) as hall:
        (kiosk,), times = hall.start().tables, []
        while len(times) < 9:
            kiosk.send(Pressed("big"), Released("big"))
            times += [hall.time] * (len(kiosk.match.rolls) - len(times))
            hall.wait(0.25)
        assert times == [3 + 2 * roll for roll in range(9)]
        assert kiosk.match.setup.players[3].kind == "ghost"
        assert hall.add(1) and hall.drive.pace == 1


def test_simultaneous_shouts_give_one_result_at_every_table(hall):
    one, two = hall.start().tables
    hall.race(one, stop_short=1).race(two, stop_short=1).wait(2).roll(two, 6).roll(one, 6)
    assert isinstance(one.scene, Won) and isinstance(two.scene, Won)
    hall.talk().wait(5)
    assert one.scene.headline == two.scene.headline == "Amara Okafor wins round 1 at table 1"
    assert (hall.drive.round.winners, parts(hall)[5]) == ((1,), 13)
    assert pending.also_finished(hall.drive) == [5]


def test_a_stop_by_mistake_is_not_announced_as_a_false_call(hall):
    one, _ = hall.start().do(do.Stop(hall.attempt)).do(do.FalseCall(hall.attempt)).tables
    assert one.words == "Play on 3… | The round goes on"


def test_after_a_false_call_the_round_goes_on_and_that_caller_cannot_win(hall):
    one, two = hall.start().tables
    hall.roll(two, 1).race(one).talk().do(do.FalseCall(hall.attempt, 1))
    assert one.words == "False call! 3… | Amara Okafor cannot win this round"
    hall.wait(3).roll(one, 1, 6, 6, 6, 2).talk()
    assert (hall.drive.stage, one.match.round.parts(0)) == ("playing", 13)
    assert two.match.round.parts(0) == 1
    hall.do(do.Stop(hall.attempt))
    assert [parts(hall)[player] for player in (1, 2, 5)] == [13, 2, 1]


def test_the_scores_of_a_kiosk_that_missed_the_stop_wait_for_the_organiser(hall):
    _, two = hall.start().tables
    hall.roll(two.cut(), 1, 1).do(do.Claim(hall.attempt, 9)).link(two)
    assert "The organiser will check these scores" in two.words
    assert (pending.unconfirmed(hall.drive), 5 in parts(hall)) == ([2], False)
    assert hall.drive.round.offered == {5: 1, 6: 1, 7: 0, 8: 0}
    hall.do(do.Score(hall.attempt, 2, (1, 0, 0, 0)))
    assert "Edith MacDonald 1, Farid Singh 0" in two.words


def test_a_kiosk_that_missed_the_start_is_not_trusted_either(hall):
    _, two = hall.tables
    two.cut()
    hall.start().wait(30)
    two.linked = True
    hall.talk().do(do.Stop(hall.attempt))
    assert pending.unconfirmed(hall.drive) == [2]


def test_the_same_roll_and_turn_come_back_with_no_host_and_no_names(hall):
    one, _ = hall.start().tables
    before = hall.roll(one, 1, 2, 1).tables[0].match.round
    assert "Chloé" in one.words
    stored = b"".join(path.read_bytes() for path in one.folder.iterdir())
    assert not [name for name in names(12) if name.split()[0].encode() in stored]
    one.cut().switch_on(hall.time)
    assert (one.match.round.rolls, one.match.round.turn) == (before.rolls, 3)
    assert one.words.startswith("Player 3 gets the body! | No host, round 1")
    one.linked = True
    assert hall.talk().wait(2) and one.lit and "Dmitri Ng, press the button" in one.words


def history(kiosk):
    with archive.reading(kiosk.folder) as database:
        return [each.match for each in archive.entries(database, "ORDER BY id")]


def test_each_round_goes_into_the_kiosks_history_once_and_with_no_names(hall):
    one, two = hall.start().tables
    hall.roll(two, 1).race(one).talk().do(do.FalseCall(hall.attempt, 1)).wait(3).roll(one, 1, 2)
    rolls = [[each.match.rolls] for each in hall.tables]
    two.cut()
    hall.do(do.Claim(hall.attempt, 9), *(do.Score(hall.attempt, at, (1,) * 4) for at in (2, 3)))
    hall.do(do.Finish(hall.attempt)).undo().do(do.Finish(hall.attempt), do.Start(2))
    two.linked = True
    hall.talk().wait(3)
    assert [[match.rolls for match in history(each)] for each in hall.tables] == rolls
    players = history(one)[0].setup.players
    assert [each.name for each in players] == [f"Player {seat}" for seat in (1, 2, 3, 4)]
    choose(hall.roll(two, 4).tables[1], "Ordinary game")
    assert ([roll.face for roll in history(two)[1].rolls], two.store.shelved) == ([4], None)


def test_history_opens_after_everyone_has_been_let_win_again():
    throws = tuple((face,) for face in (*RACE, 1, 2))
    _, (begin, _) = SavedRound("drive", 1, 1, 1, 12, CLASSIC, throws=throws).record()
    stored = [(roll.seat, roll.dice) for roll in begin.match.rolls]
    assert len(Match.replay(begin.match.setup, stored).rolls) == len(throws)


def test_a_spare_takes_over_a_round_where_it_left_off(hall):
    one, _ = hall.start().tables
    rolls = hall.roll(one, 1, 1, 3).talk().tables[0].match.rolls
    spare = hall.add(1)
    one.cut()
    assert hall.wait(10) and "Table 1 already has a kiosk" in spare.words
    hall.do(do.Place(spare.kiosk, 1, asked=1))
    assert spare.match.rolls == rolls
    hall.roll(one, 1, 2, 2)
    one.linked = True
    hall.do(do.Stop(hall.attempt))
    assert [parts(hall)[player] for player in (1, 2, 3, 4)] == [1, 1, 0, 0]
    assert "Ready for a table" in one.words


def test_a_kiosk_put_on_the_wrong_table_by_a_slip_loses_no_roll(hall):
    one, two = hall.start().tables
    hall.roll(one, 1, 2).roll(two, 6, 1, 1).talk()
    rolls = [each.match.rolls for each in hall.tables]
    hall.do(do.Place(one.kiosk, 2, asked=1)).undo()
    assert [each.match.rolls for each in hall.tables] == rolls


def test_between_rounds_a_spare_with_the_same_number_needs_no_organiser(hall):
    spare = hall.add(2)
    assert hall.wait(10).drive.kiosks[2] == hall.tables[1].kiosk
    hall.tables[1].cut()
    assert hall.wait(10).drive.kiosks[2] == spare.kiosk
    assert hall.do(do.Place(spare.kiosk, 0, asked=2)).wait(10).drive.kiosks.keys() == {1}


def test_a_kiosk_is_numbered_from_its_own_menu(hall):
    kiosk = hall.add().press("organiser").menu_to("Table number").hold("organiser", 3.5)
    kiosk.wait(0.6).menu_to("Back to the game").hold("organiser", 1)
    assert hall.talk() and kiosk.words.startswith("Table 3. Round 1")


def test_with_no_host_the_menu_gives_an_ordinary_game_until_the_drive_starts(hall):
    kiosk = hall.tables[0].cut().switch_on(0)
    assert "Looking for the host" in kiosk.words
    assert isinstance(choose(kiosk, "Ordinary game").scene, Joining)
    kiosk.press().press().wait(6).roll(1).switch_on(0)
    kiosk.linked = True
    assert hall.talk() and isinstance(kiosk.scene, Playing) and len(kiosk.match.rolls) == 1
    assert hall.do(do.Start(1)) and isinstance(kiosk.scene, Countdown)
    assert kiosk.keys("new").scene.count == 3
    assert len(kiosk.store.shelved.rolls) == 1


def test_undo_is_the_organisers_and_never_throws_away_a_kiosks_shout(hall):
    one, _ = hall.start().tables
    hall.roll(one, 1).do(do.Stop(hall.attempt))
    assert (parts(hall)[1], hall.manager.now.last.action) == (1, do.Stop(hall.attempt))
    hall.undo().wait(3).roll(one, 1)
    assert (parts(hall), one.match.round.parts(0)) == ({}, 1)
    hall.do(do.Stop(hall.attempt), do.Claim(hall.attempt, 9)).undo()
    assert (hall.drive.stage, parts(hall)[2]) == ("stopped", 1)
    hall.undo().undo().start().race(one).talk()
    assert (hall.drive.round.winners, hall.manager.now.last) == ((1,), None)


def test_with_card_totals_kiosks_go_by_seats_once_people_have_moved(tmp_path):
    with Hall(tmp_path, cards=True) as hall:
        one, two = hall.tables
        hall.start().do(do.Stop(hall.attempt), do.Finish(hall.attempt)).start().race(one).talk()
        assert (hall.drive.stage, hall.drive.round.winners) == ("stopped", ())
        assert "Player 1 0" in two.words and "Write your score on your card" in two.words
        assert hall.do(do.FalseCall(hall.attempt)).wait(3).drive.stage == "playing"
        assert one.lit


def test_kiosks_take_the_drives_rules(tmp_path):
    with Hall(tmp_path, rules=load_rules("snowman")) as hall:
        kiosk = hall.start().tables[0].press()
        assert (kiosk.match.setup.rules.name, len(kiosk.match.rolls[0].dice)) == ("Snowman", 2)
