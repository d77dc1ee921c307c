"""Browse the collection, print from it and erase it, with any kind of input."""

from dataclasses import dataclass, replace

from beetle_hardware.inputs import Chosen, Pressed, Released
from beetle_kiosk.engine.actions import BACK, BIG, DOWN, ORGANISER, UP, InputAction
from beetle_kiosk.engine.effects import Effect, Erase, Play, Say
from beetle_kiosk.engine.events import (
    AllErased,
    CollectionChanged,
    Event,
    ExportsDeleted,
    Named,
    Tick,
)
from beetle_kiosk.engine.overlay import HOLD, Game, Overlay, OverlayStep
from beetle_kiosk.engine.plan import Equipment, KioskPlan
from beetle_kiosk.engine.state import NEVER, Now
from beetle_kiosk.game.collected import Collected, crowding, makers_leaving
from beetle_kiosk.game.recipe import beetle_name
from beetle_kiosk.game.words import counted, listed
from beetle_kiosk.overlays.collection_page import (
    DELETING,
    ERASING,
    POSTER_FILE,
    BeetleCertificate,
    CollectionPage,
    CollectionPoster,
    certificate_file,
    deleting,
)

IDLE = 180.0  # Long enough to fetch a sheet and photograph it.

PREVIOUS = InputAction("previous", "Previous beetle", ("left", "pageup"), repeats=True)
NEXT = InputAction("next", "Next beetle", ("right",), repeats=True)
PHOTO = InputAction("photo", "Add a photo", photo=True)
CERTIFICATE = InputAction("certificate", "Certificate")
POSTER = InputAction("poster", "Poster")
ERASE = InputAction("erase", "Erase")
ERASE_ALL = InputAction("erase all", "Erase all")
YES = InputAction("yes", "Yes, erase")
NO = InputAction("no", "No, keep", BACK.keys)
_CHOOSE = InputAction("choose", keys=("enter",))
_UNSAVED = "The disk is full or cannot be written to. Make room before you switch off."
_NAMES_LEFT = "Erased, but your settings or your command still list the players: take them out."
_COPIES = "all earlier games that a restore or a repair kept"

_Step = tuple["Browsing | None", tuple[Effect, ...]]


@dataclass(frozen=True)
class Browsing(Overlay):
    """The open collection. The big button goes on to the next beetle, and never erases."""

    equipment: Equipment
    beetles: tuple[Collected, ...]
    touched_at: float
    place: int = 0
    cursor: int = 0
    asking: InputAction | None = None
    """The erasure that is waiting for a yes."""
    news: str = ""
    down_at: float = NEVER
    erases: bool = True
    """False when it is opened from the game's own screen, where any child can reach it."""
    names_left: bool = False
    """Whether the settings file or an option names the players. Neither is ours to erase."""
    outcome: str = ""
    """What to say of the last erasure, but not until it has reached every file."""
    unsaved: bool = False
    """Whether the disk is holding that erasure up."""
    keeps_copies: bool = False

    @classmethod
    def open(cls, plan: KioskPlan, now: Now) -> "Browsing":
        news, outcome = crowding(now.collection), "Erasing is finished." * _is_erasing(now)
        opened = cls(plan.equipment, now.collection, now.time, news=news, outcome=outcome)
        return replace(opened, names_left=bool(plan.names))._following(now)

    def step(self, event: Event, game: Game, now: Now) -> OverlayStep:
        browsing, effects = self._step(event, now)
        if Erase(None) not in effects:
            return browsing, game, effects
        # The game goes on with no name or drawing on a seat, and none for the menu to go back to.
        game, more = game.after(game.state.step(Named(("",) * len(game.state.names)), now))
        (plan, state), undrawn = game.after(game.state.step(AllErased(), now))
        return browsing, Game(replace(plan, names=()), state), (*more, *undrawn, *effects)

    def _step(self, event: Event, now: Now) -> _Step:
        touched = replace(self, touched_at=now.time)
        match event:
            case CollectionChanged():
                return self._showing(now.collection)._following(now), ()
            case ExportsDeleted(fault=fault) if fault:
                return replace(self, outcome=f"Not everything was erased. {fault}"), ()
            case Tick() if now.time >= self.down_at + HOLD:
                return replace(touched, down_at=NEVER)._act(_CHOOSE.name, now)
            case Tick():
                return None, ()
            case Pressed(button) if button == ORGANISER:
                return replace(touched, down_at=now.time), ()
            case Released(button) if button == ORGANISER and self.down_at != NEVER:
                return replace(touched, down_at=NEVER)._act(DOWN.name, now)
            case Pressed(action) | Chosen(action):
                return touched._act(action, now)
        return self, ()

    def deadline(self) -> float:
        return min(self.touched_at + IDLE, self.down_at + HOLD)

    def lamps(self) -> frozenset[str]:
        return frozenset([BIG])

    def scene(self) -> CollectionPage:
        count, asking = len(self.beetles), self.asking
        beetle, after, before = (  # None is shown twice.
            self.beetles[(self.place + way) % count] if shown < count else None
            for shown, way in enumerate((0, 1, -1))
        )
        title, name, remark = self._wording(beetle)
        if self.outcome and not asking:
            name, remark = ("Not erased yet", _UNSAVED) if self.unsaved else ("Erasing…", "")
        return CollectionPage(
            beetle,
            *((None, None) if asking is ERASE else (before, after)),
            title=title,
            name=name,
            remark=self.news or remark,
            prompt=self._prompt(),
            buttons=self._buttons(),
            cursor=self._stops()[self.cursor],
            steering=(*([PREVIOUS, NEXT] * (count > 1 and not asking)), UP, DOWN, _CHOOSE),
            asking=bool(asking),
            beyond=self.beetles[(self.place + 2) % count] if after else None,
        )

    def _buttons(self) -> tuple[InputAction, ...]:
        if self.asking:
            return YES, NO
        some = [CERTIFICATE, POSTER, *[ERASE] * self.erases] * bool(self.beetles)
        return BACK, *[PHOTO] * self.equipment.camera, *some, *[ERASE_ALL] * self.erases

    def _stops(self) -> list[InputAction]:
        """Where the cursor can be. It starts on something harmless."""
        if self.asking:
            return [NO, YES]
        return [NEXT] * bool(self.beetles) + [each for each in self._buttons() if not each.photo]

    def _act(self, name: str, now: Now) -> _Step:
        stops, quiet = self._stops(), replace(self, news="")
        if name in (UP.name, DOWN.name):
            return replace(quiet, cursor=(self.cursor + (name == "down") * 2 - 1) % len(stops)), ()
        if name == BIG:
            name = stops[0].name
        elif name == _CHOOSE.name:
            name = stops[self.cursor].name
        action = next((each for each in (*stops, PREVIOUS) if each.name == name), None)
        if action is BACK:
            return None, (Play("click"),)
        if action is YES:
            return quiet._erased(now)
        return quiet._do(action) if action and (action in stops or self.beetles) else (self, ())

    def _do(self, action: InputAction) -> _Step:
        click = Play("click")
        if action in (NEXT, PREVIOUS):
            place = (self.place + (1 if action is NEXT else -1)) % len(self.beetles)
            clips = beetle_name(self.beetles[place].rules, self.beetles[place].recipe).clips
            return replace(self, place=place), (click, Say(clips))
        if action is CERTIFICATE:
            return self, (click, BeetleCertificate(self.beetles[self.place]).export())
        if action is POSTER:
            return self, (click, CollectionPoster(self.beetles).export())
        return replace(self, asking=None if action is NO else action, cursor=0), (click,)

    def _doomed(self) -> list[Collected]:
        return [each for each in self.beetles if each.goes_with(self.beetles[self.place])]

    def _erased(self, now: Now) -> _Step:
        if self.asking is ERASE_ALL:
            erase, doomed, printed = Erase(None), list(self.beetles), [certificate_file()]
            outcome = _NAMES_LEFT if self.names_left else "They have all been erased."
        else:
            chosen, doomed = self.beetles[self.place], self._doomed()
            # By name, since one that was won twice may have been printed under an earlier id.
            erase, printed = Erase(chosen.id), [certificate_file(each.name) for each in doomed]
            outcome = f"{chosen.name} has been erased."
        left = self._showing(tuple(each for each in self.beetles if each not in doomed))
        effects = Play("click"), erase, *deleting((*printed, POSTER_FILE), left.beetles, now)
        return replace(left, asking=None, cursor=0, outcome=outcome), effects

    def _following(self, now: Now) -> "Browsing":
        if _is_erasing(now):
            return replace(self, unsaved=now.unsaved)
        ended = replace(self, outcome="", unsaved=False, keeps_copies=now.keeps_copies)
        return replace(ended, news=self.outcome or self.news)

    def _showing(self, beetles: tuple[Collected, ...]) -> "Browsing":
        """Show these beetles, any newcomer first. A question about the old ones is dropped."""
        if beetles == self.beetles:
            return self
        known = {each.id for each in self.beetles}
        new = (place for place, each in enumerate(beetles) if each.id not in known)
        place = next(new, max(0, min(self.place, len(beetles) - 1)))
        return replace(self, beetles=beetles, place=place, cursor=0, asking=None, news="")

    def _wording(self, beetle: Collected | None) -> tuple[str, str, str]:
        count, copies = len(self.beetles), [_COPIES] * self.keeps_copies
        if self.asking is ERASE_ALL:
            going = ["Crayon beetles", "saved PDFs", "the names on the seats", *copies]
            remark = f"{listed(going)} go too. There is no undo."
            what = f"{counted(count, 'beetle')} and every name" if count else "Every player’s name"
            return "Erase them all?", what, remark
        if not beetle:
            remark = "Finish one in a game, or colour one in and photograph it."
            return "Our beetles", "No beetles yet", remark
        if self.asking:
            others = len(self._doomed()) - 1
            going = [counted(others, "win")] * bool(others) + ["saved PDFs"]
            going += ["makers’ names in past games"] * bool(makers_leaving(self.beetles, [beetle]))
            remark = f"With it go {listed(going + copies)}. There is no undo."
            return "Erase this one?", beetle.name, remark
        makers = [each for each in beetle.makers if self.equipment.can_draw(each)]
        how, alone = ("Drawn", "by hand") if beetle.recipe.sketches else ("Made", "with the dice")
        made = f"{how} by {listed(makers)}" if makers else f"{how} {alone}"
        title = f"Our beetles: {self.place + 1} of {count}"
        return title, beetle.name, "Coloured in by hand" if beetle.coloured else made

    def _prompt(self) -> str:
        if self.equipment.by_line:
            browsing = [NEXT, PREVIOUS] * (len(self.beetles) > 1 and not self.asking)
            return f"Type {listed([each.name for each in (*browsing, *self._buttons())], 'or')}"
        if ORGANISER in self.equipment.buttons:
            return "Organiser's button: tap to move, hold to choose"
        return "" if self.equipment.touch else "Tap, or use the arrow keys and Enter. Esc goes back"


def _is_erasing(now: Now) -> bool:
    return now.memory.get(ERASING) is not None or bool(now.memory.get(DELETING))
