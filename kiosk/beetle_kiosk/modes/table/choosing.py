"""Before a match: players join, and choose their names, their beetles and their game."""

from dataclasses import dataclass, replace
from typing import Self

from beetle_hardware.inputs import Chosen
from beetle_kiosk.engine.actions import BACK, BIG, seat_button
from beetle_kiosk.engine.effects import Choose, Effect, Play, Say, Shelve
from beetle_kiosk.engine.events import CollectionChanged, Event, Named, Press, Tick
from beetle_kiosk.engine.overlay import IDLE
from beetle_kiosk.engine.plan import KioskPlan
from beetle_kiosk.engine.speech import say
from beetle_kiosk.engine.state import NEVER, ModeState, Now, Step
from beetle_kiosk.game.collected import Collected
from beetle_kiosk.modes.table import commentary, offers, scenes
from beetle_kiosk.modes.table.lobby import Lobby
from beetle_kiosk.modes.table.menu import REMOVE, ROWS
from beetle_kiosk.modes.table.styling import crayons, next_pick

COUNTDOWN = 5
CHOOSING = 9
"""The countdown after a tap that chooses something."""
FINISHED_IDLE = 120.0


def remembering(plan: KioskPlan, lobby: Lobby) -> tuple[KioskPlan, tuple[Effect, ...]]:
    """The plan with these players in its settings, if they are to be kept and can play."""
    players = lobby.setting(plan.settings.players)
    if players == plan.settings.players or (players and not lobby.fits(plan)):
        return plan, ()
    return plan.changed(players=players), (Choose({"players": players}),)


@dataclass(frozen=True)
class Seated(ModeState):
    """What every state of a table has."""

    menu = ROWS
    waits_for_menu = True

    plan: KioskPlan
    collection: tuple[Collected, ...]
    lobby: Lobby

    @property
    def names(self) -> tuple[str, ...]:
        return self.lobby.names


@dataclass(frozen=True)
class Choosing(Seated):
    """All that happens on the joining screen, short of starting."""

    news: str = ""
    tick_at: float = NEVER
    left: int = COUNTDOWN
    browsing: bool = False
    """Every game is on show, and the countdown waits."""

    @property
    def starts(self) -> bool:
        """Whether a press of the big button starts the game."""
        return self.lobby.ready and self.lobby.fits(self.plan)

    @property
    def on_hold(self) -> str:
        return "" if self.plan.equipment.pointer else offers.OTHER_GAME.name

    def invitation(self) -> Say:
        return say(commentary.START if self.starts else commentary.INVITE)

    def starts_on(self, event: Event) -> bool:
        if self.browsing or not self.lobby.fits(self.plan):
            return False
        return event == Press(BIG) if self.lobby.ready else event == Tick() and self.left == 1

    def step(self, event: Event, now: Now) -> Step:
        match event:
            case CollectionChanged():
                return replace(self, collection=now.collection), ()
            case Named(names):
                return self._seating(self.lobby.renamed(names), "", now, CHOOSING)
            case Press() | Tick() | Chosen(BACK.name) if self.browsing:
                return self.changed(self.lobby, self.news, now.time, CHOOSING), ()
            case Press(button):
                return self._join(button, now)
            case Chosen(action):
                return self._act(action, now)
            case Tick() if self.starts or not self.lobby.fits(self.plan):
                return self.changed(Lobby(), "", now.time), ()
            case Tick():
                counted = replace(self, left=self.left - 1, tick_at=self.tick_at + 1)
                return counted, (Play("tick"),) * (self.left <= 4)
        return self, ()

    def uncovered(self, time: float) -> ModeState:
        return self.changed(self.lobby, self.news, time, max(self.left, COUNTDOWN))

    def scene(self) -> scenes.Joining | scenes.Games:
        if self.browsing:
            return offers.games(self.plan)
        return offers.joining(self.lobby, self.plan, self.news, self.left, self.collection)

    def live(self) -> frozenset[str]:
        if self.browsing:
            return frozenset([BIG])
        free = self.lobby.free
        seats = [seat_button(place) for place in free if self.plan.equipment.has_seat(place)]
        return frozenset([BIG, *seats] if free or self.starts else [])

    def deadline(self) -> float:
        return self.tick_at

    def changed(self, lobby: Lobby, news: str, time: float, left: int = COUNTDOWN) -> Self:
        """The state after a change, with its countdown begun again. Idle strangers give way."""
        if lobby.fits(self.plan) and not lobby.ready:
            wait = 1.0
        else:
            wait = NEVER if lobby == Lobby() or lobby.stays(self.plan) else FINISHED_IDLE
        return replace(self, lobby=lobby, news=news, left=left, tick_at=time + wait, browsing=False)

    def _seating(self, lobby: Lobby, news: str, now: Now, left: int = COUNTDOWN) -> Step:
        plan, kept = remembering(self.plan, lobby)
        kept += lobby.store(plan, now)
        return replace(self, plan=plan).changed(lobby, news, now.time, left), kept

    def _join(self, button: str, now: Now) -> Step:
        lobby = self.lobby.joined(button)
        joiner, full = lobby.joiners[-1], () if lobby.free or lobby.ready else (commentary.FULL,)
        line = commentary.joined(joiner.called, joiner.place)
        state, kept = self._seating(lobby, line.caption, now)
        return state, (Play(f"tone-{joiner.place}"), *kept, say(line, *full))

    def _act(self, action: str, now: Now) -> Step:
        lobby, click = self.lobby, Play("click")
        for offer, changes in offers.choices(self.plan).items():
            if offer.action == action:
                state = replace(self, plan=self.plan.changed(**changes))
                kept = Choose(changes, self.plan.settings.mode)
                return state.changed(lobby, self.news, now.time, CHOOSING), (click, kept)
        if action == offers.MORE_GAMES.name:
            return replace(self, browsing=True, tick_at=now.time + IDLE), (click,)
        if action == offers.JOIN.name:
            return self._join(BIG, now)
        if action == offers.OTHER_GAME.name:
            return self._other_game(now)
        return self._act_for_seat(action, now)

    def _other_game(self, now: Now) -> Step:
        """Switch to the other game, and take back the press that began the hold."""
        lobby = replace(self.lobby, other_game=not self.lobby.other_game)
        news, players = f"Now it is {lobby.game(self.plan).rules.name}!", self.plan.settings.players
        kept = [Choose({"players": players})] * bool(players and not lobby.ready)
        state = self.changed(lobby, news, now.time, CHOOSING)
        return state, (Play("click"), Shelve(), *kept, self.invitation())

    def _act_for_seat(self, action: str, now: Now) -> Step:
        lobby, (verb, _, seat) = self.lobby, action.partition(" ")
        joiner = lobby.seated[int(seat) - 1] if seat else lobby.joiners[-1]
        if verb == REMOVE.name:
            line = commentary.left(joiner.called, joiner.place)
            state, kept = self._seating(lobby.without(joiner), line.caption, now)
            return state, (*kept, say(line))
        rules, place = lobby.game(self.plan).rules, lobby.seated.index(joiner)
        if verb == "pencil":
            draws = place not in lobby.artists(self.plan)
            news = f"{joiner.called} {commentary.DRAW_OWN.caption}" * draws
            state = self.changed(lobby.drawing([place], draws), news, now.time, CHOOSING)
            return state, (Play(f"tone-{joiner.place}"), *[say(commentary.DRAW_OWN)] * draws)
        pick = next_pick(verb, crayons(rules, now.collection), lobby.picks, place)
        news = commentary.picked(rules, joiner.called, pick)
        state = self.changed(lobby.picking(joiner, pick), news, now.time, CHOOSING)
        return state, (Play(f"tone-{joiner.place}"), *state.lobby.store(self.plan, now))
