"""What every stage of a visit shares: its language, its volume, and the wait for a press."""

from abc import abstractmethod
from dataclasses import KW_ONLY, dataclass, replace
from functools import cached_property
from typing import Any

from beetle_hardware.inputs import Chosen
from beetle_kiosk.engine.actions import BIG, LANGUAGE, NEW, VOLUME
from beetle_kiosk.engine.events import Event, Notice, Press, Tick
from beetle_kiosk.engine.plan import KioskPlan
from beetle_kiosk.engine.speech import Line, say
from beetle_kiosk.engine.state import NEVER, ModeState, Now, Step
from beetle_kiosk.game.match import Match
from beetle_kiosk.game.rules import Rules
from beetle_kiosk.modes.exhibit import days, scenes, script
from beetle_kiosk.modes.exhibit.gallery import Gallery, HouseStyle, Showing
from beetle_kiosk.modes.exhibit.words import Words
from beetle_kiosk.overlays.rows import COLLECTION, rules_row, settings_rows

VOLUME_SHOWN = 3.0
LEVELS = (2, 4, 6, 8, 10)
"""Never silence, which would leave a blind visitor with no way to find the sound again."""

Page = tuple[Rules, int, str, str, scenes.Volume | None, scenes.Languages | None, HouseStyle, str]


@dataclass(frozen=True)
class Exhibit(ModeState):
    """A state of the exhibit."""

    menu = (rules_row(), *settings_rows("volume", "rotate"), days.REPORT, COLLECTION)
    public = True

    plan: KioskPlan
    touched_at: float
    turn: int
    """How many visits came before, which says whose turn it is among the specimens."""
    _: KW_ONLY
    language: str
    level: int | None = None
    """The volume that this visitor chose."""
    level_goes_at: float = NEVER
    """When it leaves the screen. NEVER while it is not shown."""
    hushed: bool = False
    """The volume button was last pressed in the quiet hours."""

    def step(self, event: Event, now: Now) -> Step:
        match event:
            case Press(button) if button == BIG:
                return replace(self, touched_at=now.time, level_goes_at=NEVER).pressed(now)
            case Press(name) | Chosen(name) if name in (VOLUME, scenes.LOUDER):
                return self._louder(now)
            case Press(name) | Chosen(name) if name in (LANGUAGE, scenes.NEXT_LANGUAGE):
                codes = self.plan.settings.languages
                return self.speaking(codes[(codes.index(self.language) + 1) % len(codes)], now)
            case Chosen(name) if name in self.gallery.languages:
                return self.speaking(name, now)
            case Tick() if self.level_goes_at <= now.time:
                return replace(self, level_goes_at=NEVER), ()
            case Tick():
                return self.waited(now)
        return self, ()

    def chosen(self, action: str, plan: KioskPlan, now: Now) -> Step | None:
        """Take a command. The visit goes on, unless it is New game or the rules have changed."""
        goes_on = action != NEW.name and plan.rules == self.plan.rules
        state, effects = (replace(self, plan=plan), ()) if goes_on else self.afresh(plan, now)
        if action == days.REPORT.name:
            report = days.exports(self.gallery, plan.rules, now)
            return state, (*effects, *report)
        return state, effects

    def live(self) -> frozenset[str]:
        """The big button, and the small ones that are fitted. Their keys are a scene's actions."""
        small = {VOLUME, LANGUAGE} if self.gallery.names.keys() - {self.language} else {VOLUME}
        return frozenset([BIG, *small.intersection(self.plan.equipment.buttons)])

    def deadline(self) -> float:
        return min(self.level_goes_at, self.waits_until())

    def volume(self, setting: int) -> int:
        return self.level or setting

    def announce(self, notice: Notice) -> Line:
        return script.announcement(self.words, notice)

    @abstractmethod
    def pressed(self, now: Now) -> Step: ...

    @abstractmethod
    def waited(self, now: Now) -> Step: ...

    @abstractmethod
    def waits_until(self) -> float: ...

    @property
    def gallery(self) -> Gallery:
        assert isinstance(self.plan.content, Gallery)
        return self.plan.content

    @property
    def words(self) -> Words:
        return self.gallery.languages[self.language]

    @property
    def rules(self) -> Rules:
        return self.plan.rules

    @cached_property
    def showing(self) -> Showing:
        return self.gallery.showing(self.rules, self.turn)

    @property
    def choices(self) -> dict[str, Any]:
        """What the visitor has chosen, for the visit's next stage."""
        return {"language": self.language, "level": self.level}

    def prompt(self) -> Line:
        return self.words.line("press-to-roll")

    def lines(self) -> tuple[Line, ...]:
        """What the page says, besides its prompt."""
        return ()

    def noticed(self, now: Now) -> "Exhibit":
        """The state when someone is there, though they have not pressed the big button."""
        return replace(self, touched_at=now.time)

    def speaking(self, code: str, now: Now) -> Step:
        state = replace(self.noticed(now), language=code, level_goes_at=NEVER)
        return state, (say(state.words.line("language"), *state.lines(), state.prompt()),)

    def would_roll(self) -> bool:
        """Whether the big button rolls, and does not turn a page."""
        return True

    def page(self, prompt: Line | None = None) -> Page:
        """The fields that every scene begins with."""
        showing, caption = self.showing, (prompt or self.prompt()).caption
        controls = self._volume_control(), self._language_control()
        button = self.words.text("roll-button" if self.would_roll() else "next-button") or "→"
        style = self.gallery.style
        return showing.rules, showing.kind, caption, button, *controls, style, self.language

    def _key(self, button: str, cap: str) -> str | None:
        """What to show by a control: its key, "" for its sign alone, or None for no sign."""
        equipment = self.plan.equipment
        no_keyboard = equipment.touch or self.plan.settings.screen == "fullscreen"
        if button in equipment.buttons or no_keyboard:
            return ""
        return cap if equipment.seat_keys else "" if equipment.pointer else None

    def _volume_control(self) -> scenes.Volume | None:
        key, label = self._key(VOLUME, "V"), self.words.text("volume-button")
        if self.level_goes_at == NEVER:
            return None if key is None else scenes.Volume(label, key)
        level = 0 if self.hushed else self.level or 0
        caption = self.words.text("volume" if level else "sound-off", count=level)
        return scenes.Volume(label, key or "", level, caption)

    def _language_control(self) -> scenes.Languages | None:
        names, key = self.gallery.names, self._key(LANGUAGE, "L")
        if len(names) < 2:
            return None
        label = self.words.text("language-button")
        return scenes.Languages(label, key, tuple(names.items()), self.language)

    def _louder(self, now: Now) -> Step:
        state = replace(self.noticed(now), hushed=now.quiet, level_goes_at=now.time + VOLUME_SHOWN)
        if now.quiet:
            return state, ()
        was = self.volume(self.plan.settings.volume)
        level = next((each for each in LEVELS if each > was), LEVELS[0])
        # With no speech, something must still show how loud it is.
        heard = self.words.line("volume", count=level).clips or ("rattle",)
        return replace(state, level=level), (say(*heard, state.prompt()),)


@dataclass(frozen=True)
class Visit(Exhibit):
    """A stage that has a visitor's match, which after a restart may have older rules."""

    match: Match

    @property
    def rules(self) -> Rules:
        return self.match.setup.rules

    def before(self) -> scenes.Growth:
        """The creature while the last die is in the air."""
        return script.progress(self.words, self.showing, self.match.round.rolls[:-1])[0]
