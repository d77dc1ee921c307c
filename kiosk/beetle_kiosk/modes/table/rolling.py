"""During a match: whose turn it is, the roll, and the changing of names and looks."""

from abc import abstractmethod
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from beetle_hardware.inputs import Chosen, Drew
from beetle_kiosk.engine.actions import BIG, seat_button
from beetle_kiosk.engine.effects import Collect, Play, Rename, Save
from beetle_kiosk.engine.events import AllErased, CollectionChanged, Event, Press, Tick
from beetle_kiosk.engine.plan import told_apart
from beetle_kiosk.engine.speech import say
from beetle_kiosk.engine.state import NEVER, ModeState, Now, Step
from beetle_kiosk.game.match import Match
from beetle_kiosk.game.setup import MOST_SEATS
from beetle_kiosk.modes.table import commentary, computer, offers, scenes, styling
from beetle_kiosk.modes.table.choosing import Seated
from beetle_kiosk.modes.table.lobby import Lobby
from beetle_kiosk.modes.table.pads import VERBS, Pads, Stepped, can_draw, invited

SPEED_COUNT = 3
LANDING = 0.4
"""How long nobody can roll after a roll, which is a little longer than the die tumbles."""
UNFINISHED_IDLE = 3600.0


class Turn(NamedTuple):
    """What one press has rolled, at any table."""

    match: Match
    tone: Play
    made: list[Collect]
    """The beetles that it finished."""


def take_turn(match: Match, seat: int, now: Now) -> Turn:
    """Roll for the seat, and on round the table if one press rolls for all."""
    setup = match.setup
    match = match.roll(now.throw(setup.rules), seat)
    while match.round.mid_press:
        match = match.roll(now.throw(setup.rules))
    return Turn(match, Play(f"tone-{setup.place(seat)}"), _made(match, len(match.rounds) - 1))


def _made(match: Match, round_: int) -> list[Collect]:
    """The beetles that people finished in that round."""
    setup, made = match.setup, []
    for team in match.rounds[round_].winners:
        if makers := tuple(setup.players[s].name for s in setup.teams[team] if s in setup.people):
            made.append(Collect(setup.rules, match.appearance.recipe(round_, team), makers))
    return made


def _remade(old: Match, new: Match) -> dict[Collect, Collect]:
    """Each of a match's finished beetles, before and after a change of names or looks."""
    rounds = range(len(new.rounds))
    return {a: b for n in rounds for a, b in zip(_made(old, n), _made(new, n), strict=True)}


@dataclass(frozen=True)
class InMatch(Seated):
    """What every state of a match has."""

    match: Match
    pads: Pads = field(default_factory=Pads, kw_only=True)

    def step(self, event: Event, now: Now) -> Step:
        match event:
            case CollectionChanged():
                return self.recollected(now)
            case AllErased() if self.match.appearance.drawn:
                match = replace(self.match, appearance=replace(self.match.appearance, drawn=()))
                return replace(self, match=match, pads=Pads()), (Save(match),)
            case Drew():
                return self.drawn_on(self.pads.drew(event, self.match, now.time))
            case Chosen(action) if action.startswith(VERBS):
                return self.drawn_on(self.pads.act(action, self.match, now.time))
        return self, ()

    def drawn_on(self, stepped: Stepped) -> Step:
        """Store a touch. A beetle is collected at the shout, and kept up to date from then on."""
        (pads, match, effects), old, lobby = stepped, self.match, self.lobby
        for team in {*old.appearance.artists} ^ {*match.appearance.artists}:
            lobby = lobby.drawing(match.setup.teams[team], team in match.appearance.artists)
        state = replace(self, pads=pads, match=match, lobby=lobby)
        if match is old:
            return state, effects
        changed = {a: b for a, b in _remade(old, match).items() if a != b}
        # One that is just as it was picked may be an earlier win's too, which must stay as it is.
        picks = set(map(old.appearance.pick, range(len(old.setup.teams))))
        new = [changed.pop(each) for each in list(changed) if each.recipe in picks]
        return state, (*effects, Rename(match, changed) if changed else Save(match), *new)

    @property
    def begun(self) -> bool:
        return bool(self.match.rounds[0].rolls)

    @property
    def draws(self) -> bool:
        return can_draw(self.plan) and self.match.setup.options.pace != "speed"

    @property
    def most_names(self) -> int:
        return len(self.names) if self.begun else MOST_SEATS

    def recollected(self, now: Now) -> Step:
        """Take in the collection as it is now. An erased beetle leaves its seat."""
        match = styling.without_erased(self.match, self.collection, now.collection)
        state = replace(self, collection=now.collection, match=match)
        return state, (Save(match),) * (match is not self.match)

    def renamed(self, lobby: Lobby) -> Step:
        old = self.match
        if lobby.names == self.names:
            return replace(self, lobby=lobby), ()
        match = old.renamed(told_apart((*lobby.players, *old.setup.players[len(lobby.names) :])))
        return replace(self, lobby=lobby, match=match), (Rename(match, _remade(old, match)),)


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
    showing: int | None = None
    """The team that has just picked another beetle, before the match's first roll."""

    def step(self, event: Event, now: Now) -> Step:
        match event:
            case Press(button):
                return self._pressed(button, now)
            case Chosen(action) if not action.startswith(VERBS):
                return self._pick(action, now)
            case Tick() if now.time >= self.ready_at and self.count:
                return self.counting(self.count - 1, now.time)
            case Tick() if now.time >= self.ready_at:
                return replace(self, ready_at=NEVER), ()
            case Tick() if now.time >= self.pads.deadline:
                return replace(self, pads=self.pads.ticked(now.time)), ()
            case Tick():
                return replace(self, computer_from=now.time)._roll(computer.seat(self.match), now)
        return super().step(event, now)

    @abstractmethod
    def won(self, now: Now) -> Step:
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
        scene = commentary.playing(match, self._invites())
        speed = match.setup.options.pace == "speed"
        scene = commentary.racing(scene, equipment) if speed else scene
        styles = equipment.pointer and (self.count or not speed)  # In a race, every tap is a roll.
        drawn = () if self.begun else styling.crayons(match.setup.rules, self.collection)
        removal = [offers.REMOVE_LAST] * (not self.begun and not self.lobby.ready)
        scene = replace(
            scene,
            headline=f"Get ready: {self.count}" if self.count else self.greeting or scene.headline,
            count=self.count,
            showing=self.showing,
            actions=(*(styling.offered(match, drawn) if styles else ()), *removal),
        )
        return self.pads.over(scene) if self.draws else scene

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
        timers = self._computer_rolls_at(), self.gives_way_at(), self.ready_at, self.pads.deadline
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

    def _invites(self) -> bool:
        return self.draws and bool(invited(self.match))

    def _pick(self, action: str, now: Now) -> Step:
        kind, number = action.split()
        match, news = styling.picking(kind, team := int(number) - 1, self.match, now)
        lobby = self.lobby.picking(self.lobby.seated[team], match.appearance.pick(team))
        state = replace(self, lobby=lobby, showing=team, match=match, greeting=news)
        return state, (Play("click"), Save(match))

    def _pressed(self, button: str, now: Now) -> Step:
        setup, seat = self.match.setup, self.match.round.turn
        computer_from = now.time
        if setup.options.pace == "speed":
            seat = next(s for s in setup.people if button == seat_button(setup.place(s)))
            if self._computer_rolls_at() < NEVER:
                computer_from = self.computer_from
        return replace(self, pressed_at=now.time, computer_from=computer_from)._roll(seat, now)

    def _roll(self, seat: int, now: Now) -> Step:
        match, tone, made = take_turn(self.match, seat, now)
        state = replace(self, match=match, pads=self.pads.rolled(match, now.time))
        if match.round.winners:
            won, effects = state.won(now)
            return won, (tone, Save(match), *made, *effects)
        ready_at = now.time + LANDING if self._waits_for_the_die() else NEVER
        state = replace(state, greeting="", ready_at=ready_at, showing=None)
        return state, (tone, Save(match), commentary.roll_said(match, state._invites()))

    def _waits_for_the_die(self) -> bool:
        """Whether a roll waits for the last to land: not in a terminal, or with a set cool-down."""
        plan, racing = self.plan, self.match.setup.options.pace == "speed"
        return not (racing or plan.equipment.by_line) and plan.settings.cooldown is None
