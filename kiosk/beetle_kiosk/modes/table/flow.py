"""A match at the table: joining, rolling, and the win screen."""

from abc import abstractmethod
from dataclasses import dataclass, field, replace

from beetle_hardware.inputs import Chosen
from beetle_kiosk.engine.actions import BIG, NEW, seat_button
from beetle_kiosk.engine.effects import (
    BeginMatch,
    Collect,
    Count,
    Effect,
    Play,
    Rename,
    Resume,
    Save,
    Shelve,
)
from beetle_kiosk.engine.events import CollectionChanged, Event, Named, Press, Seen, Tick
from beetle_kiosk.engine.plan import KioskPlan, told_apart
from beetle_kiosk.engine.speech import say
from beetle_kiosk.engine.state import NEVER, SCREEN_PATIENCE, WIN_HOLD, ModeState, Now, Step
from beetle_kiosk.game.match import Match
from beetle_kiosk.game.setup import MOST_SEATS
from beetle_kiosk.modes.table import commentary, computer, offers, scenes
from beetle_kiosk.modes.table.choosing import FINISHED_IDLE, Choosing, Seated, remembering
from beetle_kiosk.modes.table.lobby import Lobby, filled
from beetle_kiosk.modes.table.menu import REMOVE, RESUME
from beetle_kiosk.modes.table.styling import Styling, appearance, crayons, without_erased

SPEED_COUNT = 3
LANDING = 0.4
"""How long nobody can roll after a roll, which is a little longer than the die tumbles."""
FINALE_HOLD = 3.5
"""How much longer the end of a match is held where it is animated, so that its finale is seen."""
UNFINISHED_IDLE = 3600.0


def start(plan: KioskPlan, stored: Match | None, now: Now) -> Step:
    players = plan.settings.players
    if stored and (stored.rolls or not players):
        return _welcome_back(plan, stored, now)
    if stored or (players and (isinstance(players, int) or players == plan.names)):
        return _new_match(plan, (Lobby.of(stored, plan) if stored else Lobby()).under(plan), now)
    return new_group(plan, now)  # Those who typed their names here have yet to choose a game.


def _welcome_back(plan: KioskPlan, match: Match, now: Now) -> Step:
    greeting, match = commentary.welcome(match), plan.playable(match).onward()
    lobby = Lobby.of(match, plan)
    state = Rolling(plan, now.collection, lobby, match, now.time, now.time, greeting.caption)
    welcomed, saved = state.recollected(now)
    return welcomed, (*saved, say(greeting, commentary.prompt(match)))


def new_group(plan: KioskPlan, now: Now) -> Step:
    return _gather(plan, Lobby().under(plan), now)


def _gather(plan: KioskPlan, lobby: Lobby, now: Now) -> Step:
    state = Gathering(plan, now.collection, lobby).changed(lobby, "", now.time)
    return state, (Shelve(), say(commentary.START if state.starts else commentary.INVITE))


def _new_match(plan: KioskPlan, lobby: Lobby, now: Now) -> Step:
    if not lobby.fits(plan):
        return _gather(plan, lobby, now)
    game = lobby.game(plan)
    setup = game.setup(lobby.players)
    match = Match.begin(setup, appearance(game, filled(lobby.picks)[: len(setup.teams)], now))
    state, effects = _new_round(plan, lobby, match, now)
    return state, (BeginMatch(match), *effects)


def _new_round(plan: KioskPlan, lobby: Lobby, match: Match, now: Now) -> Step:
    state = Rolling(plan, now.collection, lobby, match, now.time, now.time)
    if match.setup.options.pace == "speed":
        return state.counting(SPEED_COUNT, now.time)
    return state, (commentary.opening_said(match),)


@dataclass(frozen=True)
class AtTable(Seated):
    """How any of a table's states takes what was chosen in the menu."""

    def afresh(self, plan: KioskPlan, now: Now) -> Step:
        """Players who have names, or are set, stay in their seats with their beetles."""
        lobby = self.lobby.under(plan)
        return _gather(plan, lobby if lobby.stays(plan) else Lobby(), now)

    def chosen(self, action: str, plan: KioskPlan, now: Now) -> Step:
        if action == RESUME.name and now.shelved:
            state, effects = _welcome_back(plan, now.shelved, now)
            return state, (Resume(), *effects)
        lobby, kept = self._lobby_for(plan), tuple[Effect, ...]()
        if plan.settings.players != self.plan.settings.players:
            plan, kept = remembering(plan, lobby)
        if action == NEW.name:
            state, effects = replace(self, lobby=lobby).new_game(plan, now)
        elif action == REMOVE.name and lobby.joiners:
            state, effects = _remove_last(plan, lobby, now)
        else:
            state, effects = self.under(plan, lobby, now)
        return state, (*kept, *effects)

    def new_game(self, plan: KioskPlan, now: Now) -> Step:
        return self.afresh(plan, now)

    @abstractmethod
    def under(self, plan: KioskPlan, lobby: Lobby, now: Now) -> Step:
        """Go on, with these settings and these players."""

    def _lobby_for(self, plan: KioskPlan) -> Lobby:
        """Only the settings that have just been changed have any say."""
        lobby, old, new = self.lobby, self.plan.settings, plan.settings
        lobby = lobby if new.rules == old.rules else replace(lobby, other_game=False)
        return lobby if new.players == old.players else lobby.set_to(new.players)


def _remove_last(plan: KioskPlan, lobby: Lobby, now: Now) -> Step:
    state, effects = Gathering(plan, now.collection, lobby).step(Chosen(REMOVE.name), now)
    return state, (Shelve(resumable=False), *effects)


@dataclass(frozen=True)
class Gathering(Choosing, AtTable):
    """The state on the joining screen, which a press or the countdown ends."""

    def step(self, event: Event, now: Now) -> Step:
        if self.starts_on(event):
            return _new_match(self.plan, self.lobby, now)
        return super().step(event, now)

    def under(self, plan: KioskPlan, lobby: Lobby, now: Now) -> Step:
        news = self.news if lobby == self.lobby else ""
        return replace(self, plan=plan).changed(lobby, news, now.time), ()


@dataclass(frozen=True)
class InMatch(AtTable):
    """What the states of a match share."""

    match: Match

    @property
    def begun(self) -> bool:
        return bool(self.match.rounds[0].rolls)

    @property
    def most_names(self) -> int:
        return len(self.names) if self.begun else MOST_SEATS

    def under(self, plan: KioskPlan, lobby: Lobby, now: Now) -> Step:
        """Only another game, or another number of players, is another match."""
        before, people = self.lobby.game(self.plan), lobby.players
        if len(people) != len(self.names) or not (lobby.fits(plan) and lobby.fits(before)):
            same = (lobby, plan.settings.teams) == (self.lobby, self.plan.settings.teams)
            return (replace(self, plan=plan), ()) if same else _new_match(plan, lobby, now)
        after = lobby.game(plan)
        if (
            after.setup(people) != before.setup(people)
            or plan.settings.pure != before.settings.pure
        ):
            return _new_match(plan, lobby, now)
        return replace(self, plan=plan)._renamed(lobby)

    def new_game(self, plan: KioskPlan, now: Now) -> Step:
        """Those who have only picked their beetles stay too, for a while."""
        if self.lobby.picks == filled(())[: len(self.names)]:
            return self.afresh(plan, now)
        return _gather(plan, replace(self.lobby.under(plan), ready=True), now)

    def recollected(self, now: Now) -> Step:
        """With the collection as it is now. An erased crayon beetle leaves its seat."""
        match = without_erased(self.match, now.collection)
        state = replace(self, collection=now.collection, match=match)
        return state, (Save(match),) * (match is not self.match)

    def named(self, names: tuple[str, ...], now: Now) -> Step:
        lobby = self.lobby.renamed(names)
        plan, kept = remembering(self.plan, lobby)
        if len(names) == len(self.names):
            state, effects = replace(self, plan=plan)._renamed(lobby)
        else:
            state, effects = _new_match(plan, lobby, now)
        return state, (*kept, *effects)

    def _renamed(self, lobby: Lobby) -> Step:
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
class Rolling(InMatch):
    """The state during a round."""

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
            case Named(names):
                return replace(self, greeting="").named(names, now)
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
        timers = self._computer_rolls_at(), self._gives_way_at(), self.ready_at, self.styling.until
        return min(timers)

    def _gives_way_at(self) -> float:
        """Set players would be no nearer to their first roll on the joining screen."""
        if self.plan.settings.players and not self.begun:
            return NEVER
        return self.pressed_at + UNFINISHED_IDLE

    def _computer_rolls_at(self) -> float:
        if self.greeting and self.match.setup.options.pace == "speed":
            return NEVER
        cooling = self.plan.settings.cooling
        return computer.rolls_at(self.match, self.computer_from, self.pressed_at, cooling)

    def _act(self, action: str, now: Now) -> Step:
        if action == REMOVE.name:
            return _remove_last(self.plan, self.lobby, now)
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
        setup = self.match.setup
        match = self.match.roll(now.throw(setup.rules), seat)
        while match.round.mid_press:
            match = match.roll(now.throw(setup.rules))
        effects = (Play(f"tone-{setup.place(seat)}"), Save(match))
        if match.round.winners:
            won, more = _celebrate(self.plan, self.lobby, match, now)
            return won, (*effects, *more)
        state = replace(
            self,
            match=match,
            greeting="",
            ready_at=now.time + LANDING if self._waits_for_the_die() else NEVER,
            styling=self.styling.after_roll(setup.team_of(seat)),
        )
        return state, (*effects, commentary.roll_said(match))

    def _waits_for_the_die(self) -> bool:
        """A terminal has no die, and its lines may be piped. A cool-down that is set is obeyed."""
        plan, racing = self.plan, self.match.setup.options.pace == "speed"
        return not (racing or plan.equipment.by_line) and plan.settings.cooldown is None


def _celebrate(plan: KioskPlan, lobby: Lobby, match: Match, now: Now) -> Step:
    record, counts = computer.record(match, now.counters)
    games = (Count("games"),) if match.winners else ()
    state = Celebrating(plan, now.collection, lobby, match, record, now.time + SCREEN_PATIENCE)
    made = _made(match, len(match.rounds) - 1)
    return state, (commentary.win_said(match), *made, *counts, *games)


def _made(match: Match, round_: int) -> list[Collect]:
    """The beetles that people finished in that round."""
    setup, made = match.setup, []
    for team in match.rounds[round_].winners:
        if makers := tuple(setup.players[s].name for s in setup.teams[team] if s in setup.people):
            made.append(Collect(setup.rules, match.appearance.recipe(round_, team), makers))
    return made


@dataclass(frozen=True)
class Celebrating(InMatch):
    """The state while a win is shown."""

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
            case CollectionChanged():
                return self.recollected(now)
            case Named(names):
                return self.named(names, now)
            case Tick() if self.held:
                return replace(self, held=False), ()
            case Tick():
                return self.afresh(self.plan, now)
            case Press() if self.match.winners:
                return _new_match(self.plan, self.lobby.under(self.plan), now)
            case Press():
                return _new_round(self.plan, self.lobby, self.match.onward(), now)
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
