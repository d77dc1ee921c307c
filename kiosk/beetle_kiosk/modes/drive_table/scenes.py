"""What a kiosk at a drive shows while nobody is rolling."""

from dataclasses import dataclass, field

from beetle_kiosk.engine.scene import Scene
from beetle_kiosk.game.match import Match
from beetle_kiosk.game.recipe import Recipe
from beetle_kiosk.game.rules import Rules
from beetle_kiosk.protocol.wifi import Wifi


@dataclass(frozen=True)
class BeforeARound(Scene):
    """A scene that may know the round that comes next, so that it can be drawn ahead."""

    match: Match | None = field(default=None, compare=False, kw_only=True)

    @property
    def outlook(self) -> object:
        return self.match


@dataclass(frozen=True)
class Poster(BeforeARound):
    """A creature beside a few words."""

    resting = True

    rules: Rules
    title: str
    headline: str
    message: str
    prompt: str = ""
    prizes: tuple[tuple[str, str], ...] = ()
    wifi: Wifi | None = None
    """It takes the creature's place."""

    @property
    def joining(self) -> tuple[str, ...]:
        if not (wifi := self.wifi):
            return ()
        return f"Wi-Fi: {wifi.name}", f"Password: {wifi.password or '(none)'}"

    def words(self) -> tuple[str, ...]:
        prizes = (f"{prize}: {winners}" for prize, winners in self.prizes)
        said = self.title, self.headline, self.message, *self.joining, *prizes, self.prompt
        return tuple(filter(None, said))


@dataclass(frozen=True)
class PlaceCard:
    """One seat of the seating plan."""

    name: str
    note: str = ""
    origin: str = ""
    ghost: bool = False
    species: int | None = None
    """By number, if it is not the seat's own."""


@dataclass(frozen=True)
class Going:
    """A player who leaves this table."""

    name: str
    way: str
    to: str
    why: str = ""
    seat: int = 0
    """The one that they leave, from 1."""


@dataclass(frozen=True)
class SeatingPlan(BeforeARound):
    """Who leaves this table, and who sits at it for the next round."""

    resting = True

    rules: Rules
    table: int
    title: str
    seats: tuple[PlaceCard, ...]
    going: tuple[Going, ...]
    prompt: str

    def seat_numbers(self) -> dict[str, int]:
        leaving = {each.name: each.seat for each in self.going}
        return leaving | {each.name: seat for seat, each in enumerate(self.seats, 1)}

    def words(self) -> tuple[str, ...]:
        going = (f"{each.name} goes {each.to}. {each.why}".strip() for each in self.going)
        seats = (
            ". ".join(filter(None, (f"Seat {number}: {each.name}", each.origin, each.note)))
            for number, each in enumerate(self.seats, 1)
        )
        return (f"Table {self.table}. {self.title}", *going, *seats, self.prompt)


@dataclass(frozen=True)
class Countdown(BeforeARound):
    """The seconds before a round starts or goes on."""

    press_label = "Wait"

    rules: Rules
    title: str
    count: int
    prompt: str

    def words(self) -> tuple[str, ...]:
        return (f"{self.title} {self.count}…", self.prompt)


@dataclass(frozen=True)
class SeatScore:
    """One player's parts at the stop."""

    name: str
    seat: int
    parts: int
    won: bool = False
    recipe: Recipe | None = None
    """How their creature looks, if it is not the seat's own species."""


@dataclass(frozen=True)
class Stopped(BeforeARound):
    """The shout that stopped the hall, and this table's parts."""

    urgent = True
    resting = True

    rules: Rules
    headline: str
    scores: tuple[SeatScore, ...]
    prompt: str

    def seat_numbers(self) -> dict[str, int]:
        return {each.name: each.seat + 1 for each in self.scores}

    def words(self) -> tuple[str, ...]:
        scores = ", ".join(f"{each.name} {each.parts}" for each in self.scores)
        return (self.rules.shout, self.headline, f"Parts: {scores}", self.prompt)
