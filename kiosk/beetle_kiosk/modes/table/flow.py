"""The states of a table, and what leads from each to the next: joining, rolling and the win."""

from abc import abstractmethod
from dataclasses import dataclass, replace

from beetle_hardware.inputs import Chosen, Drew
from beetle_kiosk.engine.actions import BIG, NEW, seat_button
from beetle_kiosk.engine.effects import BeginMatch, Count, Effect, Resume, Shelve
from beetle_kiosk.engine.events import Event, Named, Press, Seen, Tick
from beetle_kiosk.engine.plan import KioskPlan
from beetle_kiosk.engine.speech import say
from beetle_kiosk.engine.state import NEVER, SCREEN_PATIENCE, WIN_HOLD, ModeState, Now, Step
from beetle_kiosk.game.match import Match
from beetle_kiosk.modes.table import commentary, computer, scenes
from beetle_kiosk.modes.table.choosing import FINISHED_IDLE, Choosing, Seated, remembering
from beetle_kiosk.modes.table.lobby import Lobby, filled
from beetle_kiosk.modes.table.menu import REMOVE, RESUME
from beetle_kiosk.modes.table.rolling import SPEED_COUNT, UNFINISHED_IDLE, InMatch, InRound
from beetle_kiosk.modes.table.styling import appearance

FINALE_HOLD = 3.5
"""How much longer the end of a match is held where it is animated, so that its finale is seen."""
FINISHING_IDLE = 60.0
"""With no touch for this long after the shout, the drawings are taken as finished."""


def start(plan: KioskPlan, stored: Match | None, now: Now) -> Step:
    players = plan.settings.players
    if stored and (stored.rolls or not players):
        return _welcome_back(plan, stored, now)
    if stored or (players and (isinstance(players, int) or players == plan.names)):
        lobby = Lobby.of(stored, plan).under(plan) if stored else Lobby.recall(plan, now)
        return _new_match(plan, lobby, now)
    return new_group(plan, now)  # Those who typed their names here have yet to choose a game.


def _welcome_back(plan: KioskPlan, match: Match, now: Now) -> Step:
    greeting, match = commentary.welcome(match), plan.playable(match)
    lobby = Lobby.of(match, plan)
    state = Rolling(plan, now.collection, lobby, match, now.time, now.time, greeting.caption)
    if match.round.winners and (finishing := state.finishing("", now)):
        welcomed, saved = finishing.recollected(now)
        return welcomed, (*saved, say(greeting, commentary.FINISH))
    state = replace(state, match=(match := match.onward()))
    welcomed, saved = state.recollected(now)
    return welcomed, (*saved, say(greeting, commentary.prompt(match)))


def new_group(plan: KioskPlan, now: Now) -> Step:
    return _gather(plan, Lobby.recall(plan, now), now)


def _gather(plan: KioskPlan, lobby: Lobby, now: Now) -> Step:
    state = Gathering(plan, now.collection, lobby).changed(lobby, "", now.time)
    return state, (Shelve(), *lobby.store(plan, now), state.invitation())


def _new_match(plan: KioskPlan, lobby: Lobby, now: Now) -> Step:
    if not lobby.fits(plan):
        return _gather(plan, lobby, now)
    game = lobby.game(plan)
    setup = game.setup(lobby.players)
    looks = appearance(game, filled(lobby.picks)[: len(setup.teams)], now)
    artists = tuple(sorted(set(map(setup.team_of, lobby.artists(game)))))
    match = Match.begin(setup, replace(looks, artists=artists))
    state, effects = _new_round(plan, lobby, match, now)
    return state, (BeginMatch(match), *effects)


def _new_round(plan: KioskPlan, lobby: Lobby, match: Match, now: Now) -> Step:
    state = Rolling(plan, now.collection, lobby, match, now.time, now.time)
    if match.setup.options.pace == "speed":
        return state.counting(SPEED_COUNT, now.time)
    return state, (commentary.opening_said(match),)


@dataclass(frozen=True)
class TableState(Seated):
    """Any state of the table mode, with what each command of the menu does to it."""

    def afresh(self, plan: KioskPlan, now: Now) -> Step:
        """Go back to joining. Players who have names, or are set, stay with their beetles."""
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
        """The players under a new plan, in which only the settings just changed have any say."""
        lobby, old, new = self.lobby, self.plan.settings, plan.settings
        lobby = lobby if new.rules == old.rules else replace(lobby, other_game=False)
        lobby = lobby if new.draw == old.draw else lobby.drawing(range(len(self.names)), None)
        return lobby if new.players == old.players else lobby.set_to(new.players)


def _remove_last(plan: KioskPlan, lobby: Lobby, now: Now) -> Step:
    state, effects = Gathering(plan, now.collection, lobby).step(Chosen(REMOVE.name), now)
    return state, (Shelve(resumable=False), *effects)


@dataclass(frozen=True)
class Gathering(Choosing, TableState):
    """The state on the joining screen, which a press or the countdown ends."""

    def step(self, event: Event, now: Now) -> Step:
        if self.starts_on(event):
            return _new_match(self.plan, self.lobby, now)
        return super().step(event, now)

    def under(self, plan: KioskPlan, lobby: Lobby, now: Now) -> Step:
        news = self.news if lobby == self.lobby else ""
        return replace(self, plan=plan).changed(lobby, news, now.time), ()


@dataclass(frozen=True)
class MatchState(InMatch, TableState):
    """Any state of a match. Another game, or other players, make another match."""

    def under(self, plan: KioskPlan, lobby: Lobby, now: Now) -> Step:
        before, people = self.lobby.game(self.plan), lobby.players
        if len(people) != len(self.names) or not (lobby.fits(plan) and lobby.fits(before)):
            same = (lobby, plan.settings.teams) == (self.lobby, self.plan.settings.teams)
            return (replace(self, plan=plan), ()) if same else _new_match(plan, lobby, now)
        after = lobby.game(plan)
        if (
            after.setup(people) != before.setup(people)
            or plan.settings.pure != before.settings.pure
            or plan.settings.draw != before.settings.draw
        ):
            return _new_match(plan, lobby, now)
        return replace(self, plan=plan).renamed(lobby)

    def new_game(self, plan: KioskPlan, now: Now) -> Step:
        """Go back to joining. Those who have only picked their beetles stay too, for a while."""
        if self.lobby.picks == filled(())[: len(self.names)]:
            return self.afresh(plan, now)
        return _gather(plan, replace(self.lobby.under(plan), ready=True), now)

    def named(self, names: tuple[str, ...], now: Now) -> Step:
        lobby = self.lobby.renamed(names)
        plan, kept = remembering(self.plan, lobby)
        if len(names) == len(self.names):
            state, effects = replace(self, plan=plan).renamed(lobby)
        else:
            state, effects = _new_match(plan, lobby, now)
        return state, (*kept, *effects)


@dataclass(frozen=True)
class Rolling(InRound, MatchState):
    """The state during a round, which a win or an hour's idleness ends."""

    def step(self, event: Event, now: Now) -> Step:
        match event:
            case Named(names):
                return replace(self, greeting="").named(names, now)
            case Chosen(REMOVE.name):
                return _remove_last(self.plan, self.lobby, now)
            case Tick() if now.time >= self.gives_way_at():
                return self.afresh(self.plan, now)
        return super().step(event, now)

    def won(self, now: Now) -> Step:
        match = self.match
        record, counts = computer.record(match, now.counters)
        counts += (Count("games"),) * bool(match.winners)
        if finishing := self.finishing(record, now):
            return finishing, (say(*commentary.shout_said(match).clips, commentary.FINISH), *counts)
        state, said = _celebrate(self, record, False, now)
        return state, (*said, *counts)

    def finishing(self, record: str, now: Now) -> "Finishing | None":
        """What follows the shout, if anybody has a drawing to finish."""
        if not (self.draws and (pads := self.pads.finishing(self.match)).queue):
            return None
        seated = self.plan, now.collection, self.lobby, self.match
        return Finishing(*seated, record, now.time, now.time + WIN_HOLD, pads=pads)


def _celebrate(state: MatchState, record: str, shouted: bool, now: Now) -> Step:
    seated = state.plan, now.collection, state.lobby, state.match
    celebrating = Celebrating(*seated, record, now.time + SCREEN_PATIENCE, shouted)
    return celebrating, (commentary.win_said(state.match, shouted),)


@dataclass(frozen=True)
class Finishing(MatchState):
    """The state from the shout until every tick is tapped, or the button is pressed."""

    record: str
    touched_at: float
    held_until: float
    """A button that is still being hit may not cost the winner the last part."""

    def step(self, event: Event, now: Now) -> Step:
        match event:
            case Named(names):
                return self.named(names, now)
            case Tick() if now.time >= self.held_until:
                return replace(self, held_until=NEVER), ()
            case Tick() if now.time >= self.pads.deadline:
                return replace(self, pads=self.pads.ticked(now.time)), ()
            case Tick() | Press():
                return _celebrate(self, self.record, True, now)
            case Chosen(action) if action.startswith("done") and not self.pads.queue[1:]:
                return _celebrate(self, self.record, True, now)
        touched = replace(self, touched_at=now.time) if isinstance(event, Chosen | Drew) else self
        return MatchState.step(touched, event, now)

    def uncovered(self, time: float) -> ModeState:
        return replace(self, touched_at=time)

    def scene(self) -> scenes.Playing:
        return self.pads.over(commentary.finishing(self.match))

    def live(self) -> frozenset[str]:
        return frozenset() if self.held_until < NEVER or self.pads.mid_stroke else frozenset([BIG])

    def deadline(self) -> float:
        return min(self.held_until, self.pads.deadline, self.touched_at + FINISHING_IDLE)


@dataclass(frozen=True)
class Celebrating(MatchState):
    """The state while a win is shown."""

    record: str
    held_until: float
    shouted: bool = False
    seen: bool = False
    held: bool = True

    def step(self, event: Event, now: Now) -> Step:
        match event:
            case Seen(scenes.Won(match=shown)) if (
                shown.rounds is self.match.rounds and not self.seen
            ):
                finale = FINALE_HOLD * bool(self.match.winners and self.plan.equipment.animates)
                until = now.time + WIN_HOLD + finale
                return replace(self, seen=True, held=True, held_until=until), ()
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
        return super().step(event, now)

    def uncovered(self, time: float) -> ModeState:
        return replace(self, held=True, held_until=time + WIN_HOLD)

    def scene(self) -> scenes.Won:
        return replace(commentary.won(self.match, self.record), shouted=self.shouted)

    def live(self) -> frozenset[str]:
        setup = self.match.setup
        seats = (seat_button(setup.place(seat)) for seat in setup.people)
        return frozenset() if self.held else frozenset([BIG, *seats])

    def deadline(self) -> float:
        if self.held:
            return self.held_until
        return self.held_until + (FINISHED_IDLE if self.match.winners else UNFINISHED_IDLE)
