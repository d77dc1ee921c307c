"""A match at the table: joining, rolling, and the win screen."""

from dataclasses import dataclass, field, replace

from beetle_hardware.inputs import Chosen
from beetle_kiosk.engine.actions import BIG, seat_button
from beetle_kiosk.engine.effects import (
    BeginMatch,
    Choose,
    Collect,
    Count,
    Play,
    Resume,
    Save,
    Shelve,
)
from beetle_kiosk.engine.events import CollectionChanged, Event, Press, Seen, Tick
from beetle_kiosk.engine.plan import KioskPlan
from beetle_kiosk.engine.speech import say
from beetle_kiosk.engine.state import NEVER, SCREEN_PATIENCE, WIN_HOLD, ModeState, Now, Step
from beetle_kiosk.game.collected import Collected
from beetle_kiosk.game.match import Match
from beetle_kiosk.game.recipe import Recipe
from beetle_kiosk.game.setup import Setup
from beetle_kiosk.modes.table import commentary, computer, scenes
from beetle_kiosk.modes.table.lobby import REMOVE_LAST, Lobby, filled, offers
from beetle_kiosk.modes.table.menu import REMOVE, RESUME, ROWS
from beetle_kiosk.modes.table.styling import Styling, appearance, crayons, next_pick

COUNTDOWN = 5
CHOOSING = 9
"""The countdown after a tap that chooses something."""
SPEED_COUNT = 3
LANDING = 0.4
"""How long nobody can roll after a roll, which is a little longer than the die tumbles."""
FINALE_HOLD = 3.5
"""How much longer the end of a match is held where it is animated, so that its finale is seen."""
FINISHED_IDLE = 120.0
UNFINISHED_IDLE = 3600.0


def start(plan: KioskPlan, stored: Match | None, now: Now) -> Step:
    if stored and (stored.rolls or not plan.settings.players):
        return _welcome_back(plan, stored, now)
    return new_group(plan, now)


def _welcome_back(plan: KioskPlan, match: Match, now: Now) -> Step:
    greeting, match = commentary.welcome(match), plan.playable(match).onward()
    state = Rolling(plan, now.collection, match, now.time, now.time, greeting.caption)
    return state, (say(greeting, commentary.prompt(match)),)


def new_group(plan: KioskPlan, now: Now) -> Step:
    if plan.settings.players:
        return _new_match(plan, plan.setup(plan.settings.named), (), now)
    return Gathering(plan, now.collection), (Shelve(), say(commentary.INVITE))


def _new_match(
    plan: KioskPlan, setup: Setup, picks: tuple[Recipe, ...], now: Now, lobby: Lobby | None = None
) -> Step:
    match = Match.begin(setup, appearance(plan, filled(picks)[: len(setup.teams)], now))
    state, effects = _new_round(plan, match, now, lobby)
    return state, (BeginMatch(match), *effects)


def _new_round(plan: KioskPlan, match: Match, now: Now, lobby: Lobby | None = None) -> Step:
    state = Rolling(plan, now.collection, match, now.time, now.time, lobby=lobby)
    if match.setup.options.pace == "speed":
        return state.counting(SPEED_COUNT, now.time)
    return state, (commentary.opening_said(match),)


@dataclass(frozen=True)
class AtTable(ModeState):
    """What the table's states share."""

    menu = ROWS
    waits_for_menu = True

    plan: KioskPlan
    collection: tuple[Collected, ...]

    def afresh(self, plan: KioskPlan, now: Now) -> Step:
        return new_group(plan, now)

    def chosen(self, action: str, plan: KioskPlan, now: Now) -> Step | None:
        if action != RESUME.name or not now.shelved:
            return None
        state, effects = _welcome_back(plan, now.shelved, now)
        return state, (Resume(), *effects)


@dataclass(frozen=True)
class Gathering(AtTable):
    """The state while players press to join."""

    lobby: Lobby = field(default_factory=Lobby)
    news: str = ""
    tick_at: float = NEVER
    left: int = COUNTDOWN

    def step(self, event: Event, now: Now) -> Step:
        match event:
            case CollectionChanged():
                return replace(self, collection=now.collection), ()
            case Press(button):
                lobby = self.lobby.joined(button)
                place, full = lobby.joiners[-1].place, () if lobby.free else (commentary.FULL,)
                line = commentary.joined(place)
                joined = self._changed(lobby, line.caption, now.time)
                return joined, (Play(f"tone-{place}"), say(line, *full))
            case Chosen(action):
                return self._act(action, now)
            case Tick() if not self._enough():
                return self._changed(Lobby(), "", now.time), ()
            case Tick() if self.left == 1:
                setup = self.plan.setup(self.lobby.players)
                return _new_match(self.plan, setup, self.lobby.picks, now, self.lobby)
            case Tick():
                counted = replace(self, left=self.left - 1, tick_at=self.tick_at + 1)
                return counted, (Play("tick"),) * (self.left <= 4)
        return self, ()

    def chosen(self, action: str, plan: KioskPlan, now: Now) -> Step | None:
        if action == REMOVE.name and self.lobby.joiners and not plan.settings.players:
            return replace(self, plan=plan)._act(action, now)
        return super().chosen(action, plan, now)

    def uncovered(self, time: float) -> ModeState:
        return self._changed(self.lobby, self.news, time)

    def scene(self) -> scenes.Joining:
        countdown = self.left if self._enough() else None
        return self.lobby.scene(self.plan, self.news, countdown, self.collection)

    def live(self) -> frozenset[str]:
        free = self.lobby.free
        seats = [seat_button(place) for place in free if self.plan.equipment.has_seat(place)]
        return frozenset([BIG, *seats] if free else [])

    def deadline(self) -> float:
        return self.tick_at

    def _enough(self) -> bool:
        return self.plan.settings.options().seats(len(self.lobby.joiners))

    def _changed(self, lobby: Lobby, news: str, time: float, left: int = COUNTDOWN) -> "Gathering":
        """Every change starts the countdown again."""
        state = replace(self, lobby=lobby, news=news, left=left)
        wait = 1 if state._enough() else FINISHED_IDLE if lobby.joiners else NEVER
        return replace(state, tick_at=time + wait)

    def _act(self, action: str, now: Now) -> Step:
        lobby = self.lobby
        for offer, changes in offers(self.plan).items():
            if offer.action == action:
                state = replace(self, plan=self.plan.changed(**changes))
                state = state._changed(lobby, self.news, now.time, CHOOSING)
                return state, (Play("click"), Choose(changes))
        verb, _, seat = action.partition(" ")
        joiner = lobby.seated[int(seat) - 1] if seat else lobby.joiners[-1]
        if verb == REMOVE.name:
            line = commentary.left(joiner.place)
            return self._changed(lobby.without(joiner), line.caption, now.time), (say(line),)
        rules, place = self.plan.rules, lobby.seated.index(joiner)
        pick = next_pick(verb, crayons(rules, now.collection), lobby.picks, place)
        news = commentary.picked(rules, f"Player {joiner.place}", pick)
        state = self._changed(lobby.picking(joiner, pick), news, now.time, CHOOSING)
        return state, (Play(f"tone-{joiner.place}"),)


@dataclass(frozen=True)
class Rolling(AtTable):
    """The state during a round."""

    match: Match
    pressed_at: float
    computer_from: float
    """What the computer counts its pause from."""
    greeting: str = ""
    """Shown in place of the last roll until somebody rolls."""
    lobby: Lobby | None = None
    """Who joined. Until the first roll, the last of them can still be removed."""
    ready_at: float = NEVER
    """When the die has landed, or the count goes on. Nobody can roll until then."""
    count: int = 0
    styling: Styling = field(default_factory=Styling)

    def step(self, event: Event, now: Now) -> Step:
        match event:
            case CollectionChanged():
                return replace(self, collection=now.collection), ()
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
            case Tick() if now.time >= self._gives_way_at():
                return self.afresh(self.plan, now)
            case Tick():
                return replace(self, computer_from=now.time)._roll(computer.seat(self.match), now)
        return self, ()

    def uncovered(self, time: float) -> ModeState:
        if self.count:
            return replace(self, count=SPEED_COUNT, ready_at=time + 1)
        return replace(self, computer_from=time)

    def chosen(self, action: str, plan: KioskPlan, now: Now) -> Step | None:
        if action == REMOVE.name and self.lobby and not plan.settings.players:
            return replace(self, plan=plan)._act(action, now)
        return super().chosen(action, plan, now)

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
            actions=(*actions, *[REMOVE_LAST] * bool(self.lobby)),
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
        timers = self._computer_rolls_at(), self._gives_way_at(), self.ready_at, self.styling.until
        return min(timers)

    def _gives_way_at(self) -> float:
        """A blank sheet for set players would only be replaced by another, aloud, all night."""
        if self.plan.settings.players and not self.match.rounds[0].rolls:
            return NEVER
        return self.pressed_at + UNFINISHED_IDLE

    def _computer_rolls_at(self) -> float:
        if self.greeting and self.match.setup.options.pace == "speed":
            return NEVER
        cooling = self.plan.settings.cooling
        return computer.rolls_at(self.match, self.computer_from, self.pressed_at, cooling)

    def _act(self, action: str, now: Now) -> Step:
        if self.lobby and action == REMOVE.name:
            state, effects = Gathering(self.plan, now.collection, self.lobby)._act(action, now)
            return state, (Shelve(resumable=False), *effects)
        styling, match, news = self.styling.act(action, self.match, now)
        state = replace(self, styling=styling, match=match, greeting=news or self.greeting)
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
        setup = self.match.setup
        match = self.match.roll(now.throw(setup.rules), seat)
        while match.round.mid_press:
            match = match.roll(now.throw(setup.rules))
        effects = (Play(f"tone-{setup.place(seat)}"), Save(match))
        if match.round.winners:
            won, more = _celebrate(self.plan, match, now)
            return won, (*effects, *more)
        state = replace(
            self,
            match=match,
            greeting="",
            lobby=None,
            ready_at=now.time + LANDING if self._waits_for_the_die() else NEVER,
            styling=self.styling.after_roll(setup.team_of(seat)),
        )
        return state, (*effects, commentary.roll_said(match))

    def _waits_for_the_die(self) -> bool:
        """A terminal has no die, and its lines may be piped. A cool-down that is set is obeyed."""
        plan, racing = self.plan, self.match.setup.options.pace == "speed"
        return not (racing or plan.equipment.by_line) and plan.settings.cooldown is None


def _celebrate(plan: KioskPlan, match: Match, now: Now) -> Step:
    record, counts = computer.record(match, now.counters)
    games = (Count("games"),) if match.winners else ()
    state = Celebrating(plan, now.collection, match, record, now.time + SCREEN_PATIENCE)
    setup, collected = match.setup, []
    for team in match.round.winners:
        if makers := [setup.players[s].name for s in setup.teams[team] if s in setup.people]:
            collected.append(Collect(setup.rules, match.recipe(team), tuple(makers)))
    return state, (commentary.win_said(match), *collected, *counts, *games)


@dataclass(frozen=True)
class Celebrating(AtTable):
    """The state while a win is shown."""

    match: Match
    record: str
    held_until: float
    seen: bool = False
    held: bool = True

    def step(self, event: Event, now: Now) -> Step:
        match event:
            case Seen(scenes.Won(match=shown)) if shown is self.match and not self.seen:
                finale = FINALE_HOLD * bool(self.match.winners and self.plan.equipment.animates)
                until = now.time + WIN_HOLD + finale
                return replace(self, seen=True, held=True, held_until=until), ()
            case Tick() if self.held:
                return replace(self, held=False), ()
            case Tick():
                return self.afresh(self.plan, now)
            case Press() if self.match.winners:
                setup = self.plan.rematch(self.match.setup)
                return _new_match(self.plan, setup, self.match.appearance.picks, now)
            case Press():
                return _new_round(self.plan, self.match.onward(), now)
        return self, ()

    def uncovered(self, time: float) -> ModeState:
        return replace(self, held=True, held_until=time + WIN_HOLD)

    def scene(self) -> scenes.Won:
        return commentary.won(self.match, self.record)

    def live(self) -> frozenset[str]:
        setup = self.match.setup
        seats = (seat_button(setup.place(seat)) for seat in setup.people)
        return frozenset() if self.held else frozenset([BIG, *seats])

    def deadline(self) -> float:
        if self.held:
            return self.held_until
        return self.held_until + (FINISHED_IDLE if self.match.winners else UNFINISHED_IDLE)
