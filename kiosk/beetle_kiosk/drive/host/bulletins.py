"""The host's news for the hall and for each kiosk. A kiosk gets only the names that it shows."""

from dataclasses import replace
from functools import cached_property
from textwrap import shorten

from beetle_kiosk.drive.host.kiosks import Kiosks
from beetle_kiosk.drive.host.manager import Snapshot
from beetle_kiosk.drive.host.offered_files import offered
from beetle_kiosk.drive.link.wire import portable
from beetle_kiosk.drive.referee.movement import Change
from beetle_kiosk.drive.referee.state import Prize, Table, is_phone, is_player
from beetle_kiosk.game.recipe import SPECIES
from beetle_kiosk.game.words import counted, listed
from beetle_kiosk.protocol.messages import SEATS, Assignment, Caller, Hall, Leaver, Sitter
from beetle_kiosk.tools.printing import PRIZES

MOST_CALLERS = 8


def hall(now: Snapshot) -> Hall:
    drive, round_ = now.drive, now.drive.round
    number = min(drive.next_number, drive.plan.rounds)
    told = Hall(drive.id, drive.stage, number, drive.plan.rounds, tea=drive.tea)
    if not round_:
        return told
    callers = tuple(
        Caller(now.name(player), round_.table_of[player] if drive.seats_known else 0)
        for player in round_.winners[:MOST_CALLERS]
    )
    told = replace(told, number=round_.number, round=round_.id, attempt=round_.attempt)
    return replace(told, callers=callers, mistake=round_.mistake)


def counting_down(told: Hall, now: Snapshot, time: float) -> Hall:
    """The same news, with the countdown as it stands when it is sent."""
    left = max(0.0, now.go_at - time) if told.stage == "playing" else 0.0
    return replace(told, countdown=round(left, 3))


def _species(table: Table) -> tuple[int, ...]:
    """Each seat's species, by its player's number. Of two alike, the first listed keeps it."""
    given: dict[int, int] = {}
    for player, seat in sorted((player, seat) for seat, player in enumerate(table) if player):
        if (own := (player - 1) % len(SPECIES)) not in given.values():
            given[seat] = own
    spare = (each for each in range(len(SPECIES)) if each not in given.values())
    return tuple(given[seat] if seat in given else next(spare) for seat in range(len(table)))


class Assignments:
    """Each kiosk's own news, with the work that they share done once."""

    def __init__(self, now: Snapshot, kiosks: Kiosks) -> None:
        self._now, self._drive, self._kiosks = now, now.drive, kiosks
        drive = now.drive
        self._rules = portable(drive.plan.rules)
        self._moving = drive.stage == "ready" and bool(drive.past) and drive.seats_known
        self._changes = now.changes if self._moving else {}

    def of(self, kiosk: str) -> Assignment:
        drive, wifi = self._drive, None if is_phone(kiosk) else self._kiosks.wifi.shown
        if not (table := drive.kiosk_tables.get(kiosk)):
            wanted = self._kiosks.wants(kiosk)
            paper = wanted in drive.paper
            return Assignment(self._rules, drive.pace, taken=wanted, paper=paper, wifi=wifi)
        throws, void = self._kiosks.handover(kiosk, table)
        art, recording = self._own_files
        place = replace(self.at(table), throws=throws, void=void, art=art, recording=recording)
        if drive.stage == "doors":
            return replace(place, wifi=wifi)
        if throws and (judge := self._kiosks.judge):
            return replace(place, styles=judge.tables[table].counted.styles)
        return place

    def at(self, table: int) -> Assignment:
        """The seats and the moves, however the table plays."""
        drive = self._drive
        tables = drive.round.tables if drive.round else drive.tables
        seated = tables[table - 1] if table <= len(tables) else ()
        sitters = tuple(self._sitter(table, seat, player) for seat, player in enumerate(seated))
        return Assignment(
            self._rules,
            drive.pace,
            table,
            sitters if any(sitters) else (),
            self._leavers(table),
            drive.plan.cards,
            drive.seats_known,
            prizes=self._prizes("first", "booby"),
            runners_up=self._prizes("second", "third"),
            species=_species(seated) if drive.seats_known else (),
            redirected=self._redirected(table),
        )

    def _sitter(self, table: int, seat: int, player: int | None) -> Sitter | None:
        drive, round_ = self._drive, self._drive.round
        if player is None or (is_player(player) and player not in drive.here):
            return None
        if not drive.seats_known:
            return Sitter(f"Player {seat + 1}")
        name = self._now.name(player)
        if round_:
            won, barred = player in round_.winners, player in round_.barred
            return Sitter(name, round_.parts.get(player), won=won, barred=barred)
        origin = drive.past[-1].table_of.get(player, 0) if self._moving else 0
        new = player in self._changing
        origin = origin if new and origin != table and self._changing[player].way != "in" else 0
        return Sitter(name, total=self._totals.get(player), origin=origin, new=new)

    def _leavers(self, table: int) -> tuple[Leaver, ...]:
        return tuple(
            Leaver(
                self._now.name(each.player),
                self._drive.past[-1].tables[table - 1].index(each.player) + 1,
                each.way,
                each.to,
                tuple(each.roll_off.faces(each.player)) if each.roll_off else (),
                each.revised,
            )
            for each in self._changes.get(table, ())
            if each.way in ("up", "down", "across")
        )

    def _redirected(self, table: int) -> tuple[Leaver, ...]:
        sent = sorted(self._sent.get(table, ()), key=lambda each: each.sent_to.index(table))
        return tuple(
            Leaver(self._now.name(each.player), each.seat, "across", each.to, revised=True)
            for each in sent[:SEATS]
        )

    @cached_property
    def _own_files(self) -> list[str]:
        return [each.name for each in offered(self._drive.plan.rules)]

    @cached_property
    def _sent(self) -> dict[int, list[Change]]:
        sent: dict[int, list[Change]] = {}
        for each in self._changing.values():
            for table in each.sent_to:
                sent.setdefault(table, []).append(each)
        return sent

    @cached_property
    def _changing(self) -> dict[int, Change]:
        return {each.player: each for listed in self._changes.values() for each in listed}

    @cached_property
    def _totals(self) -> dict[int, int]:
        known = self._moving and not self._drive.plan.cards
        return {row.player: row.total for row in self._now.standings} if known else {}

    @cached_property
    def _awards(self) -> dict[Prize, tuple[str, str]]:
        return {
            award.prize: (
                f"{PRIZES[award.prize]}: {counted(award.total, 'point')}",
                shorten(listed([*map(self._now.name, award.winners)]), 200, placeholder="…"),
            )
            for award in self._now.awards
        }

    def _prizes(self, *wanted: Prize) -> tuple[tuple[str, str], ...]:
        return tuple(self._awards[prize] for prize in wanted if prize in self._awards)
