"""What templates may ask about a drive. They get this and no modules, so mypy sees the calls."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from beetle_kiosk.drive.host.manager import Snapshot
from beetle_kiosk.drive.host.names import fold, in_order
from beetle_kiosk.drive.referee import explaining, movement, pending, seating
from beetle_kiosk.drive.referee.parties import Ties
from beetle_kiosk.drive.referee.standings import without_cards
from beetle_kiosk.drive.referee.state import Drive, Party, Table
from beetle_kiosk.drive.web import wording


@dataclass(frozen=True)
class DriveView:
    now: Snapshot
    alive: Collection[str]
    """The kiosks that have been heard from."""

    @property
    def drive(self) -> Drive:
        return self.now.drive

    @property
    def title(self) -> str:
        return wording.title(self.now)

    @property
    def last_action(self) -> str:
        return wording.describe(self.now, self.now.last.action) if self.now.last else ""

    @property
    def newcomer(self) -> str:
        return wording.newcomer(self.now)

    @property
    def scoring(self) -> str:
        return explaining.scoring(self.drive.plan)

    @property
    def moving(self) -> str:
        return explaining.moving(self.drive.plan)

    def destination(self, change: movement.Change) -> tuple[str, int | None]:
        """Where an announced player goes: the words, and any table's number that follows them."""
        if change.way in ("in", "seat"):
            return "joins" if change.way == "in" else "changes seat", None
        return "back to" if change.way == "back" else "to", change.to

    @property
    def revised(self) -> list[movement.Change]:
        """The moves that differ from those which were announced and then undone."""
        return [each for listed in self.now.changes.values() for each in listed if each.revised]

    def companions(self, player: int) -> list[int]:
        return [each for each in self.drive.party(player) if each != player]

    @property
    def parted(self) -> list[Party]:
        """The parties that fixed seats keep apart."""
        return Ties.of(self.drive).apart(self.drive.tables) if self.drive.seats_known else []

    @property
    def has_stayers(self) -> bool:
        ties = Ties.of(self.drive)
        return bool(ties.fixed or ties.parties)

    @property
    def without_cards(self) -> list[int]:
        return self.by_name(without_cards(self.drive))

    @property
    def uneven(self) -> bool:
        tables, ready = self.drive.tables, self.drive.stage == "ready"
        return (
            ready
            and self.drive.seats_known
            and seating.even_out(tables, Ties.of(self.drive)) != tables
        )

    @property
    def waiting(self) -> list[int]:
        return pending.waiting(self.drive)

    @property
    def unconfirmed(self) -> list[int]:
        return pending.unconfirmed(self.drive)

    @property
    def silent(self) -> list[int]:
        return pending.silent(self.drive, self.alive)

    def whole_without_a_call(self, table: Table) -> list[int]:
        return pending.whole_without_a_call(self.drive, table)

    def by_name(self, players: Iterable[int]) -> list[int]:
        return sorted(players, key=lambda each: in_order(self.now.name(each)))

    def folded(self, *players: int) -> str:
        """The words that a search finds these players by."""
        return " ".join(fold(self.now.name(player)) for player in players)
