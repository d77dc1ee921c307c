"""During a match: whose turn it is, the roll, and the changing of names and looks."""

from abc import abstractmethod
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from beetle_hardware.inputs import Chosen
from beetle_kiosk.engine.actions import BIG, seat_button
from beetle_kiosk.engine.effects import (
    Collect,
    Play,
    Rename,
    Save,
)
from beetle_kiosk.engine.events import CollectionChanged, Event, Press, Tick
from beetle_kiosk.engine.plan import told_apart
from beetle_kiosk.engine.speech import say
from beetle_kiosk.engine.state import NEVER, ModeState, Now, Step
from beetle_kiosk.game.match import Match
from beetle_kiosk.game.setup import MOST_SEATS
from beetle_kiosk.modes.table import commentary, computer, offers, scenes
from beetle_kiosk.modes.table.choosing import Seated
from beetle_kiosk.modes.table.lobby import Lobby
from beetle_kiosk.modes.table.styling import Styling, crayons, without_erased

SPEED_COUNT = 3
LANDING = 0.4
"""How long nobody can roll after a roll, which is a little longer than the die tumbles."""
UNFINISHED_IDLE = 3600.0


class Turn(NamedTuple):
    """What one press has rolled, at any table."""

    match: Match
    styling: Styling
    tone: Play
    made: list[Collect]
    """The beetles that it finished."""


def take_turn(match: Match, seat: int, styling: Styling, now: Now) -> Turn:
    """Roll for the seat, and on round the table if one press rolls for all."""
    setup = match.setup
    match = match.roll(now.throw(setup.rules), seat)
    while match.round.mid_press:
        match = match.roll(now.throw(setup.rules))
    styling, tone = styling.after_roll(setup.team_of(seat)), Play(f"tone-{setup.place(seat)}")
    return Turn(match, styling, tone, _made(match, len(match.rounds) - 1))


def _made(match: Match, round_: int) -> list[Collect]:
    """The beetles that people finished in that round."""
    setup, made = match.setup, []
    for team in match.rounds[round_].winners:
        if makers := tuple(setup.players[s].name for s in setup.teams[team] if s in setup.people):
            made.append(Collect(setup.rules, match.appearance.recipe(round_, team), makers))
    return made


@dataclass(frozen=True)
class InMatch(Seated):
    """What every state of a match has."""

    match: Match

    @property
    def begun(self) -> bool:
        return bool(self.match.rounds[0].rolls)

    @property
    def most_names(self) -> int:
        return len(self.names) if self.begun else MOST_SEATS

    def recollected(self, now: Now) -> Step:
        """Take in the collection as it is now. An erased crayon beetle leaves its seat."""
        match = without_erased(self.match, now.collection)
        state = replace(self, collection=now.collection, match=match)
        return state, (Save(match),) * (match is not self.match)

    def renamed(self, lobby: Lobby) -> Step:
        old = self.match
        if lobby.names == self.names:
            return replace(self, lobby=lobby), ()
        match = old.renamed(told_apart((*lobby.players, *old.setup.players[len(lobby.names) :])))
        rounds = range(len(match.rounds))
        beetles = {
            a: b for n in rounds for a, b in zip(_made(old, n), _made(match, n), strict=True)
        }
        return replace(self, lobby=lobby, match=match), (Rename(match, beetles),)


@dataclass(frozen=True)
class InRound(InMatch):
    """All that happens during a round, short of leaving it."""

    pressed_at: float
    computer_from: float
    """What the computer counts its pause from."""
    greeting: str = ""
    """Shown in place of the last roll until somebody rolls."""
    ready_at: float = NEVER
    """When the die has landed, or the count goes on. Nobody can roll until then."""
    count: int = 0
    styling: Styling = field(default_factory=Styling)

    def step(self, event: Event, now: Now) -> Step:
        match event:
            case CollectionChanged():
                return self.recollected(now)
            case Press(button):
                return self._pressed(button, now)
            case Chosen(action):
                return self._act(action, now)
            case Tick() if now.time >= self.ready_at and self.count:
                return self.counting(self.count - 1, now.time)
            case Tick() if now.time >= self.ready_at:
                return replace(self, ready_at=NEVER), ()
            case Tick() if now.time >= self.styling.until:
                return replace(self, styling=Styling()), ()
            case Tick():
                return replace(self, computer_from=now.time)._roll(computer.seat(self.match), now)
        return self, ()

    @abstractmethod
    def won(self, match: Match, now: Now) -> Step:
        """Leave the round, which has just been won."""

    def uncovered(self, time: float) -> ModeState:
        if self.count:
            return replace(self, count=SPEED_COUNT, ready_at=time + 1)
        return replace(self, computer_from=time)

    def counting(self, count: int, time: float) -> Step:
        """Speed's 3, 2, 1, and at 0 its start."""
        if not count:
            return replace(self, count=0, ready_at=NEVER), (commentary.opening_said(self.match),)
        return replace(self, count=count, ready_at=time + 1), (say(f"number-{count}"),)

    def scene(self) -> scenes.Playing:
        match, equipment = self.match, self.plan.equipment
        scene, speed = commentary.playing(match), match.setup.options.pace == "speed"
        scene = commentary.racing(scene, equipment) if speed else scene
        styles = equipment.pointer and (self.count or not speed)  # In a race, every tap is a roll.
        drawn = crayons(match.setup.rules, self.collection)
        actions = self.styling.actions(match, drawn) if styles else ()
        return replace(
            scene,
            headline=f"Get ready: {self.count}" if self.count else self.greeting or scene.headline,
            count=self.count,
            showing=self.styling.showing,
            brush=self.styling.brush,
            actions=(*actions, *[offers.REMOVE_LAST] * (not self.begun and not self.lobby.ready)),
        )

    def live(self) -> frozenset[str]:
        setup, turn = self.match.setup, self.match.round.turn
        if self.ready_at < NEVER:
            return frozenset()
        if setup.options.pace == "speed":
            return frozenset(seat_button(setup.place(seat)) for seat in setup.people)
        if setup.options.pace == "together":
            return frozenset([BIG])
        if turn not in setup.people:
            return frozenset()
        return frozenset([BIG, seat_button(setup.place(turn))])

    def deadline(self) -> float:
        timers = self._computer_rolls_at(), self.gives_way_at(), self.ready_at, self.styling.until
        return min(timers)

    def gives_way_at(self) -> float:
        """When an idle match gives way to joining. Never for set players who have yet to roll."""
        if self.plan.settings.players and not self.begun:
            return NEVER
        return self.pressed_at + UNFINISHED_IDLE

    def _computer_rolls_at(self) -> float:
        if self.greeting and self.match.setup.options.pace == "speed":
            return NEVER
        cooling = self.plan.settings.cooling
        return computer.rolls_at(self.match, self.computer_from, self.pressed_at, cooling)

    def _act(self, action: str, now: Now) -> Step:
        styling, match, news = self.styling.act(action, self.match, now)
        lobby, team = self.lobby, styling.showing
        if news and team is not None:
            lobby = lobby.picking(lobby.seated[team], match.appearance.pick(team))
        state = replace(
            self, lobby=lobby, styling=styling, match=match, greeting=news or self.greeting
        )
        return state, (Play("click"), *[Save(match)] * (match is not self.match))

    def _pressed(self, button: str, now: Now) -> Step:
        setup, seat = self.match.setup, self.match.round.turn
        computer_from = now.time
        if setup.options.pace == "speed":
            seat = next(s for s in setup.people if button == seat_button(setup.place(s)))
            if self._computer_rolls_at() < NEVER:
                computer_from = self.computer_from
        return replace(self, pressed_at=now.time, computer_from=computer_from)._roll(seat, now)

    def _roll(self, seat: int, now: Now) -> Step:
        match, styling, tone, made = take_turn(self.match, seat, self.styling, now)
        if match.round.winners:
            won, effects = self.won(match, now)
            return won, (tone, Save(match), *made, *effects)
        ready_at = now.time + LANDING if self._waits_for_the_die() else NEVER
        state = replace(self, match=match, greeting="", ready_at=ready_at, styling=styling)
        return state, (tone, Save(match), commentary.roll_said(match))

    def _waits_for_the_die(self) -> bool:
        """Whether a roll waits for the last to land: not in a terminal, or with a set cool-down."""
        plan, racing = self.plan, self.match.setup.options.pace == "speed"
        return not (racing or plan.equipment.by_line) and plan.settings.cooldown is None
