"""An organiser's slips and second thoughts, as the referee and the store take them."""

import csv
import random
from contextlib import closing
from dataclasses import replace

import pytest

from beetle_kiosk.drive.host.manager import DriveManager, Snapshot
from beetle_kiosk.drive.host.results import to_csv
from beetle_kiosk.drive.referee import actions as do
from beetle_kiosk.drive.referee.standings import standings, without_cards
from beetle_kiosk.drive.referee.state import spots
from tests.drive.hall import CLASSIC, Hall
from tests.drive.test_announced_moves import announced
from tests.drive.test_referee import refused


def manager_of(folder, seed=1):
    luck = random.Random(seed)
    return closing(DriveManager(folder, CLASSIC, lambda: luck.randint(1, 6)))


def all_level(manager, players, *arrangements):
    """Round 1, with every score in and a tie at every table. Gives its attempt."""
    for action in (do.Add(players, here=True), *arrangements, do.Seat(), do.Start(1)):
        now = manager.apply(action).drive.round
    manager.apply(do.Claim(now.attempt, 1))
    for number, table in enumerate(now.tables, 1):
        manager.apply(do.Score(now.attempt, number, tuple(each and 5 for each in table)))
    return now.attempt


def undo(manager, times=1):
    for _ in range(times):
        manager.undo(manager.now.last.serial)


def revised(drive):
    return {player for player, change in announced(drive).items() if change.revised}


def column(hall, heading):
    rows = csv.DictReader(to_csv(Snapshot(hall.drive, {})).decode("utf-8-sig").splitlines())
    return [row[heading] for row in rows]


@pytest.mark.parametrize("seed", range(4))
def test_roll_offs_stand_and_exactly_those_whose_move_has_changed_are_named(tmp_path, seed):
    parties = [do.KeepTogether(player, player + 1) for player in (9, 10, 13, 17)] * (seed % 2)
    with manager_of(tmp_path, seed) as manager:
        attempt = all_level(manager, 31, *parties)
        first = manager.apply(do.Finish(attempt)).drive
        undo(manager, 2)
    with manager_of(tmp_path, seed + 10) as manager:
        last = first.past[0].tables[-1]
        manager.apply(do.Score(attempt, 8, tuple(each and 5 for each in last)))
        again = manager.apply(do.Finish(attempt)).drive
        assert (again.past[0].moves, revised(again)) == (first.past[0].moves, set())
        undo(manager)
        table = first.past[0].tables[6]
        stayer = next(player for player in table if first.table_of[player] == 7)
        manager.apply(do.Score(attempt, 7, tuple(5 + (p == stayer) for p in table), (5,) * 4))
        mended = manager.apply(do.Finish(attempt)).drive
    changed = {player for player, at in mended.table_of.items() if at != first.table_of[player]}
    assert revised(mended) == changed >= {stayer}
    assert parties or changed <= set(table)
    told = {player: (each.to, each.seat) for player, each in announced(mended).items()}
    assert spots(first.tables) | told == spots(mended.tables)


def test_undo_rolls_nothing_again_for_one_more_round_or_for_a_prize(tmp_path):
    with manager_of(tmp_path) as manager:
        plan = manager.now.drive.plan
        manager.apply(do.Finish(all_level(manager, 20, do.Replan(replace(plan, rounds=1)))))
        for actions in ([do.Replan(plan)], [do.Announce(), do.Settle("booby")]):
            outcomes = []
            for _ in range(2):
                drive = [manager.apply(action) for action in actions][-1].drive
                outcomes.append((drive.past[0].moves, drive.roll_offs))
                undo(manager, len(actions))
            assert outcomes[0] == outcomes[1] and any(outcomes[0])


def test_an_undone_swap_calls_people_back_and_the_next_round_has_new_dice(tmp_path):
    with manager_of(tmp_path) as manager:
        tables = manager.apply(do.Finish(all_level(manager, 8))).drive.tables
        manager.apply(do.Swap(tables[0][0], 2, 1, tables[1][0]))
        undo(manager)
        assert revised(manager.now.drive) == {tables[0][0], tables[1][0]}
        drive = manager.apply(do.Start(2)).drive
        assert (drive.faces, drive.retracted) == ({}, ())


@pytest.mark.parametrize("cards", [False, True])
@pytest.mark.parametrize("named", [False, True])
def test_a_second_tables_shout_is_asked_about_when_the_first_falls(cards, named):
    hall = Hall(12, cards=cards, movement="both" if cards else "none")
    hall.play(1, lambda _: 5)
    at = hall.start().round.attempt
    hall.do(do.Shout(at, 2), do.Shout(at, 3), do.Shout(at, 1))
    hall.do(*([do.Claim(at, 5), do.FalseCall(at, 5)] if named else [do.FalseCall(at, table=2)]))
    now = hall.drive.round
    assert (hall.drive.stage, now.shouts, now.stopped_by) == ("stopped", (3, 1), 3)
    refused(hall, do.FalseCall(at, table=2), "moved on")
    assert hall.do(do.FalseCall(at, table=1)).stage == "stopped"
    drive = hall.do(do.FalseCall(at, table=3))
    assert (drive.stage, drive.round.barred, drive.round.mistake) == ("playing", (5,) * named, True)


def test_a_table_that_pressed_just_after_a_false_paper_call_is_asked_about():
    hall = Hall(8)
    at = hall.start().round.attempt
    drive = hall.do(do.Stop(at), do.Shout(at, 2), do.Claim(at, 1), do.FalseCall(at, 1))
    assert (drive.stage, drive.round.stopped_by) == ("stopped", 2)
    drive = hall.do(do.Claim(at, 5), do.FalseCall(at, 5))
    assert (drive.stage, drive.round.mistake) == ("playing", False)


def test_changing_the_caller_bars_nobody_and_loses_no_score():
    hall = Hall(8)
    at = hall.start().round.attempt
    hall.do(do.Claim(at, 1), do.Score(at, 2, (5, 6, 7, 8)), do.Claim(at, 6, instead_of=1))
    refused(hall, do.Claim(at, 3, instead_of=1), "just been changed")
    now = hall.do(do.Claim(at, 2, instead_of=6)).round
    assert (now.winners, now.barred, now.parts) == ((2,), (), {2: 13, 5: 5, 6: 6, 7: 7, 8: 8})
    assert hall.do(do.Claim(at, 8, joint=True), do.Claim(at, 2, instead_of=8)).round == now


def carded(totals, **plan):
    hall = Hall(4, rounds=2, cards=True, **plan)
    for _ in range(2):
        hall.play(1, None)
    hall.do(*(do.Card(player, total) for player, total in enumerate(totals, 1)))
    return hall


def test_a_leaver_who_is_marked_only_at_the_end_does_not_take_the_booby_prize():
    hall = carded([26, 15, 12, 3])
    hall.do(do.Leave(4))
    assert (hall.prizes["booby"], column(hall, "Rounds played")) == ((3,), ["2", "2", "2", ""])
    hall.do(do.Card(4, 3, all_evening=True))
    assert hall.prizes["booby"] == (4,)
    hall.do(do.Card(4, 3), do.Arrive((4,)))
    assert hall.prizes["booby"] == (4,)


def test_one_more_round_keeps_the_cards_and_asks_again_only_for_those_who_played_it():
    hall = carded([26, 15, 12, 3])
    hall.do(do.Leave(4), do.Replan(replace(hall.drive.plan, rounds=3)))
    drive = hall.play(1, None)
    assert (drive.cards, drive.missing) == ({1: 26, 2: 15, 3: 12, 4: 3}, (1, 2, 3))
    refused(hall, do.Announce(), "still missing")
    hall.do(do.Card(1, 39, replaces=26), do.Card(2, 15), do.Announce(lost=1))
    assert (hall.totals[3], hall.prizes["booby"]) == (12, (2,))


def test_the_prizes_can_go_on_without_a_lost_card():
    hall = carded([26, 15])
    refused(hall, do.Announce(lost=1), "still missing")
    assert without_cards(hall.do(do.Announce(lost=2))) == [3, 4]


@pytest.mark.parametrize(("scoring", "won"), [("parts", ["", ""]), ("wins", ["1", "0"])])
def test_rounds_won_are_left_blank_where_a_callers_name_was_skipped(scoring, won):
    hall = Hall(2, rounds=1, cards=True, scoring=scoring)
    at = hall.start().round.attempt
    hall.do(do.Stop(at), do.Finish(at), do.Card(1, 1), do.Card(2, 0))
    assert column(hall, "Rounds won") == won


def test_a_change_from_wins_to_parts_is_refused_only_for_want_of_the_parts():
    hall = Hall(4, scoring="wins", movement="none")
    plan = replace(hall.play(1, None).plan, scoring="parts")
    refused(hall, do.Replan(plan), "Only the winners of earlier rounds were entered")
    assert hall.do(do.Replan(replace(plan, cards=True))).plan.scoring == "parts"
    hall = carded([2, 0, 0, 0], scoring="wins")
    assert hall.do(do.Replan(replace(hall.drive.plan, scoring="parts"))).missing == (1, 2, 3, 4)


def test_second_and_third_prizes_follow_the_places_as_ties_are_rolled_off():
    hall = Hall(6, rounds=1, cards=True)
    plan = hall.play(1, None).plan
    hall.do(*(do.Card(p, total) for p, total in enumerate([9, 9, 7, 7, 7, 2], 1)), do.Announce())
    hall.do(do.Replan(replace(plan, prizes=3)))
    assert hall.prizes == {"first": (1, 2), "third": (3, 4, 5), "booby": (6,)}
    hall.faces = [1, 6, 1, 2, 5]
    hall.do(do.Settle("third"), do.Settle("first"))
    assert hall.prizes == {"first": (2,), "second": (1,), "third": (4,), "booby": (6,)}
    places = [(row.player, row.place) for row in standings(hall.drive)]
    assert places == [(2, 1), (1, 2), (4, 3), (3, 4), (5, 4), (6, 6)]
    assert column(hall, "Prize")[:4] == ["First prize", "Second prize", "Third prize", ""]


def test_a_tie_of_three_is_rolled_off_place_by_place_and_nobody_gets_two_prizes():
    hall = Hall(3, rounds=1, cards=True, prizes=3)
    hall.play(1, None)
    hall.do(*(do.Card(player, 9) for player in (1, 2, 3)), do.Announce())
    hall.faces = [1, 1, 6, 2, 5]
    hall.do(do.Settle("first"), do.Settle("second"))
    assert hall.prizes == {"first": (3,), "second": (2,), "third": (1,)}
    assert [row.place for row in standings(hall.drive)] == [1, 2, 3]
