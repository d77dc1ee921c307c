"""Whatever the organiser does, those who follow the announcements end up in the right seats."""

import random
from contextlib import suppress
from dataclasses import replace
from types import SimpleNamespace

import msgspec
import pytest

from beetle_kiosk.drive.host.bulletins import Assignments
from beetle_kiosk.drive.host.manager import Snapshot
from beetle_kiosk.drive.referee import actions as do
from beetle_kiosk.drive.referee import seating
from beetle_kiosk.drive.referee.movement import changes
from beetle_kiosk.drive.referee.parties import Ties
from beetle_kiosk.drive.referee.state import Refused, is_player, spots
from beetle_kiosk.protocol.messages import Assignment
from tests.drive.hall import Hall, whim

EVENINGS, STEPS = 40, 70


def announced(drive):
    return {each.player: each for listed in changes(drive).values() for each in listed}


def kiosk_news(drive):
    """What a kiosk on every table would be sent. Player 7 is called "7"."""
    tables = range(1, len(drive.tables) + 4)
    now = Snapshot(
        replace(drive, kiosks={at: str(at) for at in tables}),
        {player: str(player) for player in drive.players},
    )
    kiosks = SimpleNamespace(handover=lambda *_: ((), 0), wifi=SimpleNamespace(shown=None))
    news = Assignments(now, kiosks)
    return {at: news.of(str(at)) for at in tables}


def evening(seed, **plan):
    """Each action that was accepted, with the drive before it and after."""
    rng = random.Random(seed)
    hall = Hall(rng.randint(2, 22), seed=seed, rounds=3, **plan)
    hall.do(*(do.Place(str(at), at) for at in range(1, 6) if rng.random() < 0.5))
    for _ in range(STEPS):
        before = hall.drive
        action = next_step(before, rng) if rng.random() < 0.45 else whim(before, rng)
        with suppress(Refused):
            yield before, action, hall.do(action)


def next_step(drive, rng):
    if not (now := drive.round):
        more = do.Replan(replace(drive.plan, rounds=drive.plan.rounds + 1))
        return more if drive.stage == "tally" else do.Start(drive.next_number)
    if not now.winners:
        return do.Claim(now.attempt, rng.choice(sorted(now.players)))
    if drive.missing:
        table = now.table_of[drive.missing[0]]
        parts = tuple(now.parts.get(p, rng.randint(0, 3)) for p in now.tables[table - 1])
        return do.Score(now.attempt, table, parts)
    return do.Finish(now.attempt)


@pytest.mark.parametrize("plan", [{}, {"cards": True}])
def test_following_the_announced_moves_gives_exactly_the_new_seats(plan):
    checked = 0
    for seed in range(EVENINGS):
        earlier = []
        for _, action, drive in evening(seed, **plan):
            if isinstance(action, do.Start) and not action.practice:
                earlier = []
            earlier.append(spots(drive.tables))
            if not (drive.stage == "ready" and drive.past and drive.seats_known):
                continue
            moves, wanted = announced(drive), spots(drive.tables)
            assert wanted.keys() == drive.here
            for old in (spots(drive.past[-1].tables), *earlier):
                # Whoever was out of the hall just then has last round's seat in mind.
                new = spots(drive.past[-1].tables) | old
                new |= {player: (each.to, each.seat) for player, each in moves.items()}
                assert {player: new[player] for player in drive.here} == wanted, (seed, action)
            checked += bool(moves)
    assert checked > 20


def test_the_kiosks_announce_the_same_moves():
    for seed in range(EVENINGS // 4):
        for _, _, drive in evening(seed):
            if not (drive.stage == "ready" and drive.past):
                continue
            news, at = kiosk_news(drive), dict(drive.past[-1].table_of)
            for table, told in news.items():
                msgspec.convert(msgspec.to_builtins(told), Assignment)
                for each in told.leavers:
                    assert drive.past[-1].tables[table - 1][each.seat - 1] == int(each.name)
                    at[int(each.name)] = each.to
                for each in told.redirected:
                    assert drive.table_of[int(each.name)] == each.to != table
                for each in filter(None, told.seats):
                    assert each.new == (int(each.name) in announced(drive))
                    at.setdefault(int(each.name), table)
            assert {player: at[player] for player in drive.here} == drive.table_of


def test_fixed_players_stay_and_parties_share_a_table():
    for seed in range(EVENINGS):
        for before, action, drive in evening(seed):
            was, now = spots(before.tables), spots(drive.tables)
            chosen = {action.player} if isinstance(action, do.Swap) else set()
            for player in (before.fixed & drive.fixed & before.here & drive.here) - chosen:
                assert was[player] == now[player], (seed, action)
            if drive.stage == "ready":
                ties = Ties.of(drive)
                assert all(ties.fixed & set(party) for party in ties.apart(drive.tables))
                even = seating.even_out(drive.tables, ties)
                assert seating.even_out(even, ties) == even, (seed, action)


def test_with_card_totals_only_seats_that_cannot_have_changed_are_named():
    lost = 0
    for seed in range(EVENINGS):
        for before, action, drive in evening(seed, cards=True):
            named = set(filter(is_player, spots(drive.tables)))
            assert named | drive.roaming == drive.here and not named & drive.roaming
            if drive.seats_known:
                assert before.seats_known or isinstance(action, do.Seat | do.MarkSeat)
            elif isinstance(action, do.Finish) and drive.stage == "ready" and before.round.number:
                assert drive.plan.movement == "none" or named <= drive.fixed
                sitters = [each for told in kiosk_news(drive).values() for each in told.seats]
                assert all(each.name.startswith("Player") for each in sitters if each)
                lost += 1
    assert lost > 20
