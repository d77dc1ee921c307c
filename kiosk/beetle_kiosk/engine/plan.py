"""The settings together with what is fitted: all that is needed to start a match."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from beetle_kiosk.engine.actions import SEAT_KEYS, seat_button
from beetle_kiosk.engine.settings import Settings
from beetle_kiosk.game.match import Match
from beetle_kiosk.game.rules import Rules
from beetle_kiosk.game.setup import Pace, Player, Setup

COMPUTER = Player("Computer", "computer")


@dataclass(frozen=True)
class Equipment:
    """What this kiosk has to play with."""

    buttons: tuple[str, ...] = ()
    """The real buttons, by name."""
    keyboard: bool = False
    seat_keys: bool = False
    key_caps: tuple[str, ...] = tuple(keys[0].upper() for keys in SEAT_KEYS)
    """What is printed on each seat's key."""
    pointer: bool = False
    """Whether the picture can be clicked or touched."""
    touch: bool = False
    """It is a web page, so it may have fingers and no keys."""
    camera: bool = False
    guest_link: Callable[[], str] = lambda: ""
    """Where other devices open the mode's guest page, if it is being served."""
    animates: bool = False
    power_off: bool = False
    desktop: bool = False
    """It is a window on somebody's computer, where a browser can be opened."""
    set_up: bool = False
    """It is an installed Pi, whose home page a phone can open."""
    hosting: bool = False
    """It is such a Pi, and the host of the drive that it is at."""
    can_draw: Callable[[str], bool] = lambda name: True
    """Whether there are fonts for a name."""
    code: str = ""
    """What the pages of a drive's host call this kiosk."""

    @property
    def by_line(self) -> bool:
        """Whether keys come from a terminal, where an Enter ends every line."""
        return self.keyboard and not self.seat_keys and not self.buttons

    def undrawable(self, names: Sequence[str]) -> str:
        """A sentence about the first name that no font has, if there is one."""
        lost = (seat for seat, name in enumerate(names, 1) if not self.can_draw(name))
        if seat := next(lost, None):
            return f"No font here has the letters of name {seat}, so it is shown as Player {seat}."
        return ""

    def has_seat(self, place: int) -> bool:
        return self.seat_keys or seat_button(place) in self.buttons


@dataclass(frozen=True, eq=False)
class Content:
    """What a mode has read from the user's own files."""

    faults: tuple[str, ...] = ()
    """A sentence for each thing that had to be left out."""
    recordings: tuple[str, ...] = ()
    """The full paths that it uses as clips. Nothing has decoded them yet."""
    notes: tuple[str, ...] = ()
    """What was done to each picture, for `beetle settings` to say."""


NO_CONTENT = Content()


@dataclass(frozen=True)
class KioskPlan:
    """The settings, the rule sets and the equipment."""

    settings: Settings
    rule_sets: Mapping[str, Rules]
    """Those that the menu offers, by the value of the `rules` setting."""
    equipment: Equipment = Equipment()
    names: tuple[str, ...] = ()
    """Those given in the file or an option, which the menu can always go back to."""
    content: Content = NO_CONTENT

    @property
    def rules(self) -> Rules:
        return self.rule_sets[self.settings.rules]

    def changed(self, **choices: Any) -> "KioskPlan":
        """The plan with these settings. Raises BeetleError for a pairing that makes no sense."""
        return replace(self, settings=replace(self.settings, **choices))

    def setup(self, people: tuple[Player, ...]) -> Setup:
        settings = self.settings
        opposed = len(people) == 1 and settings.computer and settings.teams == "none"
        players = told_apart((*people, COMPUTER) if opposed else people)
        setup = Setup(self.rules, players, settings.options(opposed))
        return _paced(setup, "together") if self._short_of_buttons(setup) else setup

    def playable(self, match: Match) -> Match:
        """The match as it can go on here: Speed with too few seat buttons goes on in turns."""
        if not self._short_of_buttons(match.setup):
            return match
        throws = ((roll.seat, roll.dice) for roll in match.rolls)
        return Match.replay(_paced(match.setup, "turns"), throws, match.appearance)

    def _short_of_buttons(self, setup: Setup) -> bool:
        equipped = all(self.equipment.has_seat(setup.place(seat)) for seat in setup.people)
        return setup.options.pace == "speed" and not equipped


def _paced(setup: Setup, pace: Pace) -> Setup:
    return replace(setup, options=replace(setup.options, pace=pace))


def told_apart(players: tuple[Player, ...]) -> tuple[Player, ...]:
    """The players, with the seat's number after any name that two of them share."""
    names = [player.name for player in players]
    return tuple(
        replace(player, name=f"{player.name} ({seat})") if names.count(player.name) > 1 else player
        for seat, player in enumerate(players, 1)
    )
