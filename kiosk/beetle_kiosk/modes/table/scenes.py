"""The scenes of a match at the table."""

from dataclasses import dataclass

from beetle_kiosk.engine.actions import BACK, ROLL, InputAction
from beetle_kiosk.engine.scene import Scene
from beetle_kiosk.game import words
from beetle_kiosk.game.appearance import colours
from beetle_kiosk.game.collected import Collected
from beetle_kiosk.game.match import Match
from beetle_kiosk.game.par import against_par
from beetle_kiosk.game.recipe import SPECIES, Recipe, beetle_name
from beetle_kiosk.game.rules import Part, Rules


@dataclass(frozen=True)
class Offer:
    """What one tap on the joining screen chooses: a game, a length of match, or the collection."""

    action: str
    label: str
    chosen: bool = False
    rules: Rules | None = None
    looks: Recipe = Recipe.pure(0)  # noqa: RUF009 - it is frozen.
    """A game's picture, which no other game has."""
    first: bool = False
    """Whether a game is always on the joining screen."""
    own: bool = False
    """A family's own game has a star, since it may borrow another's creature."""


@dataclass(frozen=True)
class Games(Scene):
    """Every game, each with what it is about."""

    title = "Which game?"
    press_label = BACK.label

    offers: tuple[Offer, ...]
    actions: tuple[InputAction, ...] = ()

    def words(self) -> tuple[str, ...]:
        return self.title, *(f"{o.label}: {o.rules.about}" for o in self.offers if o.rules)


@dataclass(frozen=True)
class Joining(Scene):
    """The title page, with those who have joined."""

    resting = True

    rules: Rules
    names: tuple[str, ...]
    """Who has joined, in seat order."""
    headline: str
    prompt: str
    countdown: int | None = None
    """Seconds to the start. The words leave it out, or a terminal would repeat itself."""
    picks: tuple[Recipe, ...] = tuple(map(Recipe, SPECIES))
    """The creature at every seat, taken or not."""
    offers: tuple[Offer, ...] = ()
    actions: tuple[InputAction, ...] = ()
    collected: tuple[Collected, ...] = ()
    """Beetles from earlier games, the newest first."""
    ready: bool = False
    """A press starts the game, and adds nobody."""
    other_game: str = ""
    """How to change the game, where there is nothing to tap."""
    artists: tuple[int, ...] = ()
    """The seats that will draw their own parts."""

    @property
    def press_label(self) -> str:
        return "Start" if self.ready else "Join"

    @property
    def moment(self) -> object:
        """The same for every press, so that the beetles wander on."""
        return Joining

    def colour(self, seat: int) -> int:
        joined = colours(self.picks[: len(self.names)])
        return joined[seat] if seat < len(joined) else self.picks[seat].number

    @property
    def seat_caption(self) -> str:
        """The words under each creature, on a screen that lies flat."""
        return "Ready!" if self.names else "Press to join"

    @property
    def subtitle(self) -> str:
        """The rules' name, unless the title or the game's picture says it."""
        if self.offers or self.rules.name.casefold() == self.rules.shout.casefold().rstrip("!"):
            return self.rules.about or "The dice and drawing game"
        return self.rules.name

    def seat_numbers(self) -> dict[str, int]:
        return {name: seat for seat, name in enumerate(self.names, 1)}

    def words(self) -> tuple[str, ...]:
        seated = ", ".join(self.names) * self.ready
        return tuple(filter(None, (self.headline, seated, self.other_game, self.prompt)))


@dataclass(frozen=True)
class OpenPad:
    """A seat's pad, and what its pencil is on."""

    team: int
    area: str
    """What a stroke on it is sent to."""
    part: Part
    pieces: tuple[str, ...]
    before: tuple[str, ...]
    """The pieces that going back leads to."""
    invites: bool
    """Whether a woodcut there is pale, to be drawn over."""
    lit: bool
    """Whether the pieces are marked. Once they are being drawn, that would only be in the way."""
    touched: bool
    """Whether a finger is on it."""
    done: bool


@dataclass(frozen=True)
class Playing(Scene):
    """A round in play."""

    match: Match
    title: str
    """Which round this is."""
    headline: str
    prompt: str
    keys: tuple[str, ...] = ()
    """In Speed on a keyboard, each seat's key."""
    remark: str = ""
    """The end of the headline, such as a joke, which a screen with no room can leave out."""
    count: int = 0
    """The 3, 2, 1 before Speed."""
    showing: int | None = None
    """The team that has just picked a beetle, which is shown whole until the first roll."""
    pads: tuple[OpenPad, ...] = ()
    large: int | None = None
    """The team whose pad is open, where the seats are too small to draw in."""
    finishing: bool = False
    """The round has been won, and the drawings are being finished."""
    actions: tuple[InputAction, ...] = ()

    @property
    def press_rolls(self) -> bool:
        return not self.finishing

    @property
    def press_label(self) -> str:
        """Roll, or nothing in Speed, where the big button does nothing."""
        if self.finishing:
            return "Done"
        return "" if self.match.setup.options.pace == "speed" else ROLL.label

    @property
    def moment(self) -> object:
        return self.match.rounds

    @property
    def outlook(self) -> object:
        return super().outlook, self.match.appearance.artists

    @property
    def par(self) -> str:
        score = against_par([self.match.round])
        return f"{words.counted(score.rolls, 'roll')}, par {score.par}" if score else ""

    @property
    def brink(self) -> bool:
        return self.match.round.brink

    def seat_numbers(self) -> dict[str, int]:
        return _seat_numbers(self.match)

    def words(self) -> tuple[str, ...]:
        setup, round_ = self.match.setup, self.match.round
        counts = ", ".join(
            f"{setup.team_name(team)} {round_.parts(team)}" for team in range(len(setup.teams))
        )
        rolls = _last_press(self.match) if setup.options.pace == "together" else ()
        parts = f"{self.title}. Parts of {setup.rules.size}: {counts}"
        return (*rolls, self.headline, ". ".join(filter(None, (parts, self.par))), self.prompt)


@dataclass(frozen=True)
class Won(Scene):
    """The shout, the finished creature and the scores."""

    urgent = True
    resting = True

    match: Match
    headline: str
    """Who won the round."""
    verdict: str
    """Who won the match, once it is over."""
    prompt: str
    record: str = ""
    """Matches won and lost against the computer, or how the table did against par."""
    shouted: bool = False
    """Whether the winning die has been seen already, before the drawings were finished."""
    at_drive: bool = False
    """There, only the organiser can start the next round."""

    @property
    def press_label(self) -> str:
        return "Wait" if self.at_drive else "Play again" if self.match.winners else "Next round"

    @property
    def beetle_names(self) -> tuple[str, ...]:
        """The names of the creatures that have just been finished."""
        match = self.match
        recipes = map(match.recipe, match.round.winners)
        return tuple(beetle_name(match.setup.rules, recipe).caption for recipe in recipes)

    @property
    def introduction(self) -> str:
        return f"Say hello to {words.listed(self.beetle_names)}!"

    @property
    def last_part(self) -> str:
        """What the winning die was for."""
        roll = self.match.round.last_roll(self.match.round.winners[0])
        return f"for {words.result(roll.outcome)}" if roll and roll.outcome else ""

    def name(self, team: int) -> str:
        setup = self.match.setup
        name, ghost = setup.team_name(team), setup.players[team].kind == "ghost"
        return f"{name} (ghost)" if ghost and "ghost" not in name.lower() else name

    @property
    def moment(self) -> object:
        return Won, self.match.rounds

    def seat_numbers(self) -> dict[str, int]:
        return _seat_numbers(self.match)

    def words(self) -> tuple[str, ...]:
        match, setup = self.match, self.match.setup
        noun = "round" if setup.options.length == "best-of" else "point"
        scores = ", ".join(
            f"{setup.team_name(team)} {words.counted(standing, noun)}"
            for team, standing in enumerate(match.standings)
        )
        lines = (
            setup.rules.shout,
            self.headline,
            self.introduction,
            scores,
            self.verdict,
            self.record,
        )
        return (*_last_press(match), *filter(None, lines), self.prompt)


def _seat_numbers(match: Match) -> dict[str, int]:
    return {each.name: match.setup.place(seat) for seat, each in enumerate(match.setup.players)}


def _last_press(match: Match) -> list[str]:
    players = match.setup.players
    return [words.roll_caption(players[roll.seat].name, roll) for roll in match.round.last_press]
