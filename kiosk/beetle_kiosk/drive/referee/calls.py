"""The referee during a round: the stop, the call, the scores and the moves."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from beetle_kiosk.drive.referee import actions as do
from beetle_kiosk.drive.referee.movement import Die, move_on
from beetle_kiosk.drive.referee.roaming import with_stand_ins
from beetle_kiosk.drive.referee.state import (
    MOVED_ON,
    SEATS,
    Drive,
    DriveRound,
    Refused,
    insist,
    people,
)


def start(drive: Drive, action: do.Start, serial: int) -> Drive:
    due = drive.stage == "ready" and action.number == drive.next_number
    insist(due, "That round has already started, or is not the next.")
    insist(len(drive.here) >= 2, "A round needs at least two players.")
    drive, number = with_stand_ins(drive), 0 if action.practice else action.number
    begun = DriveRound(serial, serial, number, drive.tables, roaming=drive.roaming)
    if number:
        drive = replace(drive, former_spots={}, faces={}, retracted=())
    return replace(drive, stage="playing", round=begun, tea=False)


def step(drive: Drive, action: do.Calling, serial: int, die: Die) -> Drive:
    now = drive.round
    if now is None or now.attempt != action.attempt:
        raise Refused(MOVED_ON)
    if isinstance(action, do.FromKiosk):
        return _from_kiosk(drive, now, action)
    match action:
        case do.Stop():
            return replace(drive, stage="stopped") if drive.stage == "playing" else drive
        case do.Shout():
            return _shout(drive, now, action.table)
        case do.Claim():
            return _claim(drive, now, action)
        case do.Decide():
            return _decide(drive, now, action)
        case do.FalseCall():
            return _false_call(drive, now, action, serial)
        case do.Score():
            return _score(drive, now, action)
        case do.Finish():
            return _finish(drive, now, die)


def _from_kiosk(drive: Drive, now: DriveRound, action: do.FromKiosk) -> Drive:
    match action:
        case do.Call():
            return _call(drive, now, action)
        case do.LateCall() | do.Challenge():
            return _late_call(drive, now, action)
        case do.Tally():
            return _tally(drive, now, action)


def _shout(drive: Drive, now: DriveRound, table: int) -> Drive:
    """Stop the hall for a table's button. One just after the stop may yet share the win."""
    insist(people(now.table(table)), f"Nobody is playing at table {table}.")
    now = replace(now, shouts=_with(now.shouts, table))
    if drive.stage != "playing":
        return replace(drive, round=now)
    return replace(drive, stage="stopped", round=replace(now, stopped_by=table))


def _claim(drive: Drive, now: DriveRound, action: do.Claim) -> Drive:
    player, wrong = action.player, action.instead_of
    if wrong not in (None, player):
        insist(wrong in now.winners, "The caller has just been changed: look again.")
        now = _not_won(now, [wrong])
    if player in now.winners:
        return replace(drive, round=now)
    insist(player in now.players, "That player is not in this round.")
    insist(player not in now.barred, "That player called falsely, and cannot win this round.")
    insist(action.joint or wrong or not now.winners, "This round already has a winner.")
    if now.parts.get(player, size := drive.plan.rules.size) < size:
        now = replace(now, before_call={**now.before_call, player: now.parts[player]})
    parts = {**now.parts, player: size}
    won = replace(now, winners=(*now.winners, player), parts=parts)
    return replace(drive, stage="scoring", round=won)


def _decide(drive: Drive, now: DriveRound, action: do.Decide) -> Drive:
    insist(action.seen == len(now.finishers), "Another table has finished too: look again.")
    insist(drive.stage != "playing", "The round is still being played.")
    now = replace(now, decided=action.seen)
    if action.player in now.winners:
        return replace(drive, round=now)
    return _claim(drive, _not_won(now, now.winners), do.Claim(action.attempt, action.player))


def _not_won(now: DriveRound, players: Collection[int | None]) -> DriveRound:
    """Take away these players' wins, leaving only the parts that were entered before."""
    winners = tuple(winner for winner in now.winners if winner not in players)
    still = _without(now.before_call, players)
    parts = _without(now.parts, players) | _without(now.before_call, still)
    return replace(now, winners=winners, parts=parts, before_call=still)


def _without(parts: Mapping[int, int], players: Collection[int | None]) -> dict[int, int]:
    return {player: count for player, count in parts.items() if player not in players}


def _false_call(drive: Drive, now: DriveRound, action: do.FalseCall, serial: int) -> Drive:
    """Answer one call as false. The hall stays stopped while another waits for its answer."""
    player = action.player
    insist(drive.stage != "playing", "The round is already going on.")
    insist(not action.table or action.table in now.shouts, MOVED_ON)
    table = action.table or now.table_of.get(player or 0) or now.stopped_by
    now = replace(now, shouts=tuple(each for each in now.shouts if each != table))
    if action.table and (now.winners or table != now.stopped_by):
        return replace(drive, round=now)
    insist(player is None or player in now.players, "That player is not in this round.")
    insist(not now.winners or player in now.winners, "Choose the player whose call was false.")
    if player is not None:
        now = _not_won(replace(now, barred=tuple(dict.fromkeys((*now.barred, player)))), [player])
        if now.winners:
            return replace(drive, round=now)
    finished = (player or table) and drive.seats_known and set(now.finishers) - set(now.barred)
    if finished or (now.shouts and now.number):
        asked = replace(now, decided=0, stopped_by=next(iter(now.shouts), 0))
        return replace(drive, stage="stopped", round=asked)
    # With everyone barred, the round could never end.
    barred = now.barred if drive.here & (now.players - set(now.barred)) else ()
    resumed = DriveRound(now.id, serial, now.number, now.tables, barred=barred, roaming=now.roaming)
    # With card totals, a kiosk's false caller has no name.
    resumed = replace(resumed, mistake=not player and bool(table or drive.seats_known))
    return replace(drive, stage="playing", round=resumed, tea=False, retracted=())


def _score(drive: Drive, now: DriveRound, action: do.Score) -> Drive:
    insist(drive.stage != "playing", "The round is still being played.")
    insist(drive.seats_known, "The scores are on the cards.")
    parts, blank = dict(now.parts), []
    for seat, (player, count) in enumerate(_seats(now, action)):
        if player is None or player in now.winners:
            continue
        if count is None:
            insist(player not in drive.here, f"Table {action.table} needs a score for everyone.")
            blank.append(player)
        else:
            check_parts(drive, count)
            parts[player] = count
        seen = action.replaces[seat] if seat < len(action.replaces) else None
        insist(
            now.parts.get(player, count) in (count, seen),
            f"Somebody has just entered other scores for table {action.table}. "
            "Check the cards, and save again to use yours.",
        )
    now = replace(now, parts=_without(parts, blank), offered=_without(now.offered, blank))
    return replace(drive, round=replace(now, checked=_with(now.checked, action.table)))


def _with(numbers: tuple[int, ...], number: int) -> tuple[int, ...]:
    return numbers if number in numbers else (*numbers, number)


def _seats(now: DriveRound, action: do.Score | do.Tally) -> list[tuple[int | None, int | None]]:
    insist(len(action.parts) == SEATS, f"A table has {SEATS} seats.")
    return list(zip(now.table(action.table), action.parts, strict=True))


def _caller(now: DriveRound, action: do.Call | do.LateCall | do.Challenge) -> int:
    insist(1 <= action.seat <= SEATS, f"A table has {SEATS} seats.")
    caller = now.table(action.table)[action.seat - 1] or 0
    insist(caller and caller not in now.barred, "That seat cannot win this round.")
    return caller


def _call(drive: Drive, now: DriveRound, action: do.Call) -> Drive:
    caller = _caller(now, action)
    insist(drive.stage == "playing" or caller in now.finishers, "The hall has already stopped.")
    insist(action.parts[action.seat - 1] == drive.plan.rules.size, "That one is not finished.")
    if not drive.seats_known:  # Somebody else may be in that seat by now.
        return replace(drive, stage="stopped")
    called = _claim(drive, replace(now, decided=len(now.finishers)), do.Claim(now.attempt, caller))
    assert called.round
    tally = do.Tally(now.attempt, action.table, action.parts, True, leavers=True)
    return _tally(called, called.round, tally)


def _late_call(drive: Drive, now: DriveRound, action: do.LateCall | do.Challenge) -> Drive:
    insist((drive.stage == "playing") == isinstance(action, do.LateCall), "The hall has moved on.")
    now = replace(now, finishers=_with(now.finishers, _caller(now, action)))
    return replace(drive, stage="scoring" if now.winners else "stopped", round=now)


def _tally(drive: Drive, now: DriveRound, action: do.Tally) -> Drive:
    """Count or offer a kiosk's scores. A second tally for a table replaces the first."""
    insist(drive.stage != "playing", "The round is still being played.")
    insist(drive.seats_known, "The scores are on the cards.")
    table, doubt = action.table, None if action.in_time else action.doubt
    sent = {p: count for p, count in _seats(now, action) if p and count is not None}
    for count in sent.values():
        check_parts(drive, count)
    sent = {p: count for p, count in sent.items() if action.leavers or p in drive.here}
    seated, parts = set(people(now.table(table))), now.parts
    if table in now.checked:  # A leaver whose box was left empty stays without a score.
        sent = {p: count for p, count in sent.items() if p in parts or p in drive.here}
    elif not doubt:
        parts, sent = {**sent, **parts}, {}
    elif table in now.heard:
        parts = _without(parts, seated - set(now.winners))
    doubts = {at: each for at, each in {**now.doubts, table: doubt}.items() if each}
    heard = now.heard if doubt == "silent" else _with(now.heard, table)
    offered = _without(now.offered, seated) | sent
    now = replace(now, parts=parts, offered=offered, doubts=doubts, heard=heard)
    return replace(drive, round=now)


def check_parts(drive: Drive, count: int) -> None:
    size = drive.plan.rules.size
    insist(0 <= count <= size, f"A score is a number of parts, from 0 to {size}, not {count}.")


def _finish(drive: Drive, now: DriveRound, die: Die) -> Drive:
    insist(drive.stage != "playing", "The round is still being played.")
    if not now.number:
        return replace(drive, stage="ready", round=None)
    insist(now.winners or drive.plan.cards, "Say who called first.")
    insist(not drive.challengers, "Another table may have finished sooner: say who was first.")
    insist(not drive.missing, "Some tables' scores are still missing.")
    ended = replace(
        now, counted=drive.plan.needs_parts, offered={}, doubts={}, checked=(), before_call={}
    )
    stale = drive.stale_cards | ((now.players | drive.all_evening) & drive.cards.keys())
    after = replace(drive, round=None, past=(*drive.past, ended), stale_cards=stale)
    if ended.number >= drive.plan.rounds:
        return replace(after, stage="tally")
    return move_on(replace(after, stage="ready"), die)
