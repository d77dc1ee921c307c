"""The right winner, and no lost score, when kiosks and the host lose each other."""

import pytest

from beetle_kiosk.drive.host.tables.rolls import IN_TIME
from beetle_kiosk.drive.link.kiosk import Link
from beetle_kiosk.drive.referee import actions as do
from beetle_kiosk.drive.referee import pending
from beetle_kiosk.drive.referee.state import Refused
from tests.drive.link.hall import SIX, Hall

RACE = [each for face in (1, 2, 3, 4, 5, 6) for each in (face, 6, 6, 6)][:-3]
"""The first seat finishes, and the others get nothing."""


@pytest.fixture
def hall(tmp_path):
    """Two kiosks and a paper table, in a round. Players 1, 5 and 9 have the first seats."""
    with Hall(tmp_path, 12, rules=SIX) as hall:
        yield hall.start()


@pytest.fixture
def all_kiosks(tmp_path):
    with Hall(tmp_path, 8, rules=SIX) as hall:
        yield hall.start()


def scores(hall, table):
    """What counts, and what waits to be confirmed."""
    now = hall.drive.round
    return [[each.get(p) for p in now.tables[table - 1]] for each in (now.parts, now.offered)]


def both_finish_unheard(hall):
    """Table 2 finishes, and table 1 finishes 98 s later, having had two parts by then."""
    one, two = hall.kill_host().tables
    hall.roll(one, *RACE[:8]).roll(two, *RACE)
    then = hall.time
    hall.wait(1).roll(one, *RACE[8:-1]).wait(then + 98 - hall.time).roll(one, RACE[-1]).wait(20)
    return hall.start_host()


@pytest.mark.parametrize("order", [1, -1])
def test_the_earliest_finish_wins_whichever_kiosk_finds_the_host_first(all_kiosks, order):
    hall = both_finish_unheard(all_kiosks)
    first, second = hall.tables[::order]
    assert (hall.link(first).drive.stage, hall.drive.round.winners) == ("stopped", ())
    assert hall.link(second).drive.round.winners == (5,)
    assert scores(hall, 2)[0] == [6, 0, 0, 0]
    assert scores(hall, 1) == [[None] * 4, [2, 0, 0, 0]]
    assert hall.drive.round.doubts[1] == "ended"


def test_with_a_paper_table_the_organiser_is_asked_and_given_the_times(hall):
    both_finish_unheard(hall).link(*hall.tables)
    assert hall.drive.stage == "stopped"
    first, second = hall.kiosks.judge.finishes()
    assert (first.player, second.player, round(second.time - first.time)) == (5, 1, 98)
    with pytest.raises(Refused, match="finished too"):
        hall.do(do.Decide(hall.attempt, 1, seen=1))
    assert scores(hall.do(do.Decide(hall.attempt, 5, seen=2)), 1)[1] == [2, 0, 0, 0]
    assert scores(hall.undo().do(do.Decide(hall.attempt, 1, seen=2)), 1)[1] == [6, 0, 0, 0]


def test_a_finish_that_a_restarted_kiosk_cannot_time_goes_to_the_organiser(all_kiosks):
    hall = both_finish_unheard(all_kiosks)
    hall.tables[1].switch_on(hall.time)
    assert hall.link(*hall.tables).drive.stage == "stopped"
    assert [(each.player, each.time is None) for each in hall.kiosks.judge.finishes()] == [
        (1, False),
        (5, True),
    ]


def test_an_earlier_finish_that_turns_up_after_the_winner_holds_up_the_round(all_kiosks):
    hall, (one, two) = all_kiosks, all_kiosks.tables
    hall.roll(two.cut(), *RACE).wait(1).roll(one, *RACE).talk()
    assert hall.drive.round.winners == (1,)
    hall.link(two).do(do.Score(hall.attempt, 2, (6, 0, 0, 0)))
    with pytest.raises(Refused, match="who was first"):
        hall.do(do.Finish(hall.attempt))
    hall.do(do.Decide(hall.attempt, 5, seen=1))
    assert (hall.drive.round.winners, scores(hall, 1)) == ((5,), [[None] * 4, [0, 0, 0, 0]])
    hall.undo().do(do.Decide(hall.attempt, 1, seen=1), do.Score(hall.attempt, 1, (6, 0, 0, 0)))
    assert hall.do(do.Finish(hall.attempt)).drive.past[0].winners == (1,)


def test_a_false_call_passes_to_the_next_finisher_without_restarting_the_hall(hall):
    both_finish_unheard(hall).link(*hall.tables).do(do.FalseCall(hall.attempt, 5))
    assert (hall.drive.stage, [each.player for each in hall.kiosks.judge.finishes()]) == (
        "stopped",
        [1],
    )
    assert hall.do(do.FalseCall(hall.attempt, 1)).drive.stage == "playing"


def test_a_report_that_was_held_up_on_the_way_does_not_make_a_finish_later(all_kiosks):
    hall, (one, two) = all_kiosks, all_kiosks.tables
    hall.roll(one, *RACE[:-1]).roll(two, *RACE[:-1]).wait(1)
    two.linked = False
    held, sent_at = hall.roll(two, RACE[-1]).tables[1].message(), two.inbox.time
    hall.wait(2).roll(one, RACE[-1]).wait(2)
    hall.kiosks.hear(two.kiosk, held, hall.manager.clock(), sent_at)
    assert (hall.drive.round.winners, hall.drive.challengers) == ((1,), (5,))


@pytest.mark.parametrize("resume", ["false call", "undo"])
@pytest.mark.parametrize("back", ["before", "after"])
def test_rolls_made_while_the_hall_was_stopped_are_taken_back(hall, resume, back):
    _, two = hall.tables
    hall.roll(two.cut(), *RACE[:5]).do(do.Stop(hall.attempt)).roll(two, *RACE[5:])
    assert "has finished" in two.words
    if back == "before":
        assert scores(hall.link(two), 2) == [[None] * 4, [2, 0, 0, 0]]
        assert "Rolls after the stop do not count" in two.words and "taken-back" in two.said
    hall.undo() if resume == "undo" else hall.do(do.FalseCall(hall.attempt))
    hall.wait(10 * (back == "after")).link(two)
    assert "Rolls after the stop do not count" in two.words and "taken-back" in two.said
    assert (hall.wait(4).drive.stage, len(two.match.rolls)) == ("playing", 5)
    assert hall.roll(two, *RACE[5:]).talk().drive.round.winners == (5,)


def test_a_table_that_played_right_through_a_stop_loses_only_that_many_rolls(hall):
    _, two = hall.tables
    hall.roll(two.cut(), 1).do(do.Stop(hall.attempt)).roll(two, 1, 1, 1)
    hall.do(do.FalseCall(hall.attempt)).wait(4).roll(two, 2, 2).link(two).wait(4)
    assert [roll.face for roll in two.match.rolls] == [1, 1, 1]


@pytest.mark.parametrize("restart", ["kiosk", "host"])
def test_rolls_that_may_have_been_made_in_a_stop_never_win_unasked(all_kiosks, restart):
    hall, (one, two) = all_kiosks, all_kiosks.tables
    hall.roll(two.cut(), *RACE[:5]).do(do.Stop(hall.attempt)).roll(two, *RACE[5:]).undo().wait(5)
    if restart == "kiosk":
        two.switch_on(hall.time)
    elif restart == "host":
        hall.kill_host().start_host()
    now = hall.link(one, two).drive.round
    assert (now.winners, now.finishers, now.doubts[2]) == ((), (5,), "untimed")


@pytest.mark.parametrize(("delay", "counts"), [(IN_TIME - 0.1, True), (IN_TIME + 0.1, False)])
def test_scores_count_unasked_only_if_they_come_soon_after_the_stop(hall, delay, counts):
    """The kiosk knows of no trouble: it heard the stop, and its answer was slow."""
    _, two = hall.tables
    hall.roll(two, 1).talk()
    two.linked = False
    hall.do(do.Stop(hall.attempt)).tell(two)
    assert not two.report.progress.doubtful
    counted, offered = scores(hall.wait(delay).link(two), 2)
    assert (counted if counts else offered, offered if counts else counted) == (
        [1, 0, 0, 0],
        [None] * 4,
    )


@pytest.mark.parametrize("paper", [True, False])
def test_a_dead_kiosks_last_parts_are_offered_even_by_a_restarted_host(hall, paper):
    one, two = hall.tables
    hall.roll(one, 1, 1, 1, 1, 2, 2, 2, 1, 3).talk().kill_host().start_host().link(two)
    if paper:
        hall.do(do.Place(one.kiosk, 0, asked=1))
    hall.do(do.Claim(hall.attempt, 9)).wait(0 if paper else 8)
    assert scores(hall, 1) == [[None] * 4, [3, 2, 2, 1]]
    assert (pending.unconfirmed(hall.drive), hall.drive.round.doubts[1]) == ([1], "silent")


def test_a_kiosk_that_comes_back_never_changes_what_the_organiser_saved(hall):
    one, _ = hall.tables
    hall.roll(one, 1).talk().roll(one.cut(), 1).wait(8).do(do.Claim(hall.attempt, 9))
    hall.do(do.Score(hall.attempt, 1, (1, 0, 0, 0))).link(one)
    assert scores(hall, 1) == [[1, 0, 0, 0], [1, 1, 0, 0]]


@pytest.mark.parametrize("damage", [None, b"", b"\xff{", b'{"version": 2}'])
def test_a_spare_has_every_roll_after_a_host_restart(hall, damage):
    one, two = hall.tables
    rolls = hall.roll(one, 1, 1, 3).talk().tables[0].match.rolls
    hall.kill_host()
    for path in (hall.folder / "host" / "rolls").iterdir() if damage is not None else ():
        path.write_bytes(damage)
    spare = hall.start_host().link(two).add()
    hall.do(do.Place(spare.kiosk, 1))
    assert spare.match.rolls == (rolls if damage is None else [])
    assert spare.report.progress.doubtful == (damage is not None)


def test_each_roll_is_sent_at_once_however_soon_after_another_message(hall):
    link, sent = Link("a" * 12, "key", None, print), []
    link.publish = lambda _, note: sent.append(len(note.report.progress.throws))
    for _ in range(3):
        link.send(hall.roll(hall.tables[0], 6).tables[0].report)
    assert sent == [1, 2, 3]


def test_a_table_changed_to_paper_is_not_handed_to_a_waiting_spare(hall):
    one, spare, before = hall.tables[0], hall.add(1), hall.drive.kiosks
    assert 1 not in hall.do(do.Place(one.kiosk, 0, asked=1)).wait(10).drive.kiosks
    assert "Table 1 plays on paper" in spare.words
    assert hall.undo().drive.kiosks == before
    assert hall.do(do.Place(one.kiosk, 3, asked=1)).drive.kiosks[1] == spare.kiosk
    assert hall.undo().drive.kiosks == before


@pytest.mark.parametrize("linked", [True, False])
def test_a_leaver_keeps_the_parts_that_they_had_drawn(hall, linked):
    one, _ = hall.tables
    hall.roll(one if linked else one.cut(), 1, 1, 6, 6, 6, 2, 6, 6).do(do.Leave(2), do.Leave(3))
    one.faces.extend([6, 3, 1, 6])  # The ghost in her seat gets a third part.
    while one.faces:
        hall.wait(2) and one.hold("big", 0)
    hall.link(one).do(do.Claim(hall.attempt, 9))
    assert (one.report.progress.parts, scores(hall, 1)[0]) == ((2, 3, 1, 0), [2, 2, None, 0])
    hall.do(do.Score(hall.attempt, 1, (2, None, None, 0), replaces=(2, 2, None, 0)))
    assert 2 not in hall.drive.round.parts


def test_tables_over_a_hundred_are_spoken(tmp_path):
    with Hall(tmp_path, 104 * 4, kiosks=(104,)) as hall:
        (kiosk,) = hall.tables
        assert kiosk.said == ["table", "number-1", "hundred", "and", "number-4"]
        hall.start().do(do.Claim(hall.attempt, 101 * 4))
        assert kiosk.said[2:] == ["table", "number-1", "hundred", "and", "number-1", "wins-round"]
