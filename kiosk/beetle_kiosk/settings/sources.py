"""The settings in force. Options beat the menu, and the menu beats the file."""

from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, fields, replace
from functools import cache
from pathlib import Path
from typing import Any

import msgspec

from beetle_hardware.epaper.models import PANELS
from beetle_hardware.protocols import HardwareError
from beetle_kiosk.engine.plan import KioskPlan
from beetle_kiosk.engine.settings import GAME_KEYS, LENGTH_KEYS, Settings
from beetle_kiosk.errors import BeetleError
from beetle_kiosk.files.rules import BUILT_IN
from beetle_kiosk.files.text import MOST_TOML_BYTES, encoding_warning, read_bytes, read_toml_text
from beetle_kiosk.game.rules import Rules
from beetle_kiosk.media.checked_rules import load_checked
from beetle_kiosk.modes import MODES, mode_for
from beetle_kiosk.settings import file as settings_file
from beetle_kiosk.storage.folders import state_folder, write_whole
from beetle_kiosk.storage.store import ERASED_PLAYERS, LAST_GOOD, MENU, RULES_FOR, checksum

EDITED = "edited-settings"
"""A file in the state folder, until the next start. It lists keys that were edited back to the
value that they had, which `LAST_GOOD` cannot show."""
MOST_FAULTS = 40
KeyValues = Mapping[str, Any]

_ASKED = (
    "mode",
    "rules",
    "players",
    "computer",
    *LENGTH_KEYS,
    "scoring",
    "bonus",
    "starter",
    "teams",
    "pace",
)
"""What is stored with a match begins with these, in this order, whatever keys are added."""
_OWN_RULES = tuple(RULES_FOR + mode for mode in MODES)
_TOGETHER = (LENGTH_KEYS, ("scoring", "bonus"), ("rules", *_OWN_RULES))
"""Keys that are one choice, so that a layer which sets one hides them all in the layers below."""


@dataclass(frozen=True)
class Sources:
    """The options, the menu's choices and the settings file, each held apart."""

    options: KeyValues
    path: Path | None = None
    file: KeyValues = field(default_factory=dict)
    menu: KeyValues = field(default_factory=dict)
    remembered: KeyValues = field(default_factory=dict)
    """All the menu's choices, with any that this run leaves out because they clash."""
    fault: str = ""
    """Why the file could not be used."""
    forgiving: bool = False
    """Whether it must start, whatever is wrong with the user's files."""
    emptied: bool = False
    """A power cut can leave the file empty, which is no wish for the default screen."""
    load: Callable[[str], Rules] = field(default_factory=lambda: cache(load_checked), compare=False)
    """Copies share it, so that a rules file and its art are checked once however many are tried."""

    @classmethod
    def read(cls, options: KeyValues, config: Path | None, forgiving: bool = False) -> "Sources":
        """Read the settings file. A bad one is refused or, when `forgiving`, noted as the fault."""
        path = settings_file.find(config)
        if not path:
            return cls(options, forgiving=forgiving)
        try:
            sources = cls(options, path, settings_file.read(path), forgiving=forgiving)
            sources.folder  # noqa: B018 - it finishes a restore, which may bring the rules file.
            sources._check_file()
        except BeetleError as error:
            if not forgiving:
                raise
            return cls(options, path, settings_file.salvage(path), fault=str(error), forgiving=True)
        return replace(sources, emptied=forgiving and not read_toml_text(path).strip())

    @property
    def folder(self) -> Path:
        given = self.options.get("state_dir") or self.file.get("state_dir")
        return state_folder(Path(given) if given else None)

    def remembering(self, memory: KeyValues, editing: Collection[str] = ()) -> "Sources":
        """Add the menu's choices, less those whose key has since been edited in the file."""
        last_good, menu = restored(memory.get(LAST_GOOD)), restored(memory.get(MENU))
        sources = self
        if self.emptied and last_good:
            sources = replace(self, fault=f"{self.path} is empty.")
        if sources.fault:
            sources = sources._fall_back(last_good if LAST_GOOD in memory else None)
        keys = {*last_good, *sources.file}
        edited = {key for key in keys if last_good.get(key) != sources.file.get(key)}
        erased = checksum(sources.file.get("players")) == memory.get(ERASED_PLAYERS)
        if erased and last_good.get("players") == ():
            edited.discard("players")
        edited |= {*editing, *edited_keys(self.folder)}
        cleared = set() if sources.fault else {each for key in edited for each in _group(key)}
        menu = {key: value for key, value in menu.items() if key not in cleared}
        sources = replace(sources, remembered=menu)
        # The menu's game may not go with a new option, and nobody could reach it to change it.
        all_but_one = [_without(menu, _group(key)) for key in menu if key in GAME_KEYS]
        for choices in (menu, *all_but_one, _without(menu, (*GAME_KEYS, *_OWN_RULES))):
            if (chosen := replace(sources, menu=choices))._works():
                return chosen
        return sources

    def in_force(self) -> dict[str, tuple[Any, str]]:
        """Each key's value, and where it came from."""
        found: dict[str, tuple[Any, str]] = {}
        mode = {**self.file, **self.menu, **self.options}.get("mode", Settings.mode)
        menu = _for_mode(self.menu, mode)
        for source, layer in (("file", self.file), ("menu", menu), ("option", self.options)):
            hidden = {each for key in layer for each in _group(key)}
            found = _without(found, hidden) | {key: (layer[key], source) for key in layer}
        defaults = _defaults({key: value for key, (value, _) in found.items()})
        return {key: found.get(key, (value, "default")) for key, value in defaults.items()}

    def settings(self) -> Settings:
        settings = Settings(**{key: value for key, (value, _) in self.in_force().items()})
        self.load(settings.rules)
        return settings

    def plan(self, content: bool = True) -> KioskPlan:
        """The kiosk's plan under these settings. With `content`, the mode's own files are read."""
        settings = self.settings()
        # Whatever the menu has chosen, it can go back to the rules and names that it was given.
        given = {**self.file, **self.options}
        rule_sets = dict.fromkeys([*BUILT_IN, given.get("rules", settings.rules), settings.rules])
        names = given["players"] if isinstance(given.get("players"), tuple) else ()
        plan = KioskPlan(settings, {source: self.load(source) for source in rule_sets}, names=names)
        if content and (read := mode_for(settings).read_content):
            plan = replace(plan, content=read(plan))
        if not self.forgiving:
            refuse(plan.content.faults)
        return plan

    def checked_plan(self) -> KioskPlan:
        """The plan, with its recordings decoded too, which a start leaves until later."""
        if (plan := self.plan()).content.recordings:
            from beetle_kiosk.media.recording import decode_each

            decoded = decode_each(plan.content.recordings)
            refuse([str(each) for _, each in decoded if isinstance(each, BeetleError)])
        return plan

    def encoding_warnings(self) -> list[str]:
        """A warning for each settings, rules or gallery file whose encoding was guessed."""
        settings, warnings = self.settings(), []
        paths = [self.path, None if settings.rules in BUILT_IN else Path(settings.rules)]
        for pattern in ("*.toml*", "*/*.toml*") if settings.gallery else ():
            with suppress(OSError):
                paths += Path(settings.gallery or "").glob(pattern)
        for path in filter(None, paths):
            with suppress(BeetleError):  # A file that cannot be read is a fault of its own.
                warnings.append(
                    encoding_warning(Path(path.name), read_bytes(path, MOST_TOML_BYTES))
                )
        return list(filter(None, warnings))

    def asked(self) -> str:
        """Names the game that this command and file ask for, whatever the menu has since chosen.

        Its choice of mode does count, so that no mode takes up another's match.
        """
        values = replace(self, menu=_without(self.menu, self.menu.keys() - {"mode"})).in_force()
        keys = [*_ASKED, *(key for key in GAME_KEYS if values[key][1] != "default")]
        return msgspec.json.encode({key: values[key][0] for key in keys}).decode()

    def _check_file(self) -> None:
        try:
            self.settings()
        except (BeetleError, HardwareError) as error:
            if not replace(self, file={})._works():
                return  # The options are at fault, and will say so themselves.
            raise BeetleError(f"{self.path}: {error}") from error

    def _fall_back(self, last_good: KeyValues | None) -> "Sources":
        """The most that still works: a rules file may have gone bad too, or two pins may clash."""
        file = self.file if last_good is None else last_good
        tries = (file, _without(file, GAME_KEYS), {k: file[k] for k in file if k == "screen"})
        working = (each for each in tries if replace(self, file=each)._works())
        return replace(self, file=next(working, {}))

    def _works(self) -> bool:
        try:
            self.settings()
        except (BeetleError, HardwareError):
            return False
        return True


def edited_keys(state: Path) -> set[str]:
    with suppress(OSError):
        return set((state / EDITED).read_text("ascii", "replace").split())
    return set()


def overrule_menu(state: Path, keys: Collection[str]) -> None:
    """Have the next start take these keys from the file, whatever the menu has chosen."""
    if keys:
        write_whole(state / EDITED, " ".join(sorted({*edited_keys(state), *keys})).encode())


def refuse(faults: Sequence[str]) -> None:
    """Raise all the faults together, so that a file can be mended in one go."""
    if faults:
        more = [f"There are {len(faults) - MOST_FAULTS} more."] * (len(faults) > MOST_FAULTS)
        raise BeetleError("\n".join([*faults[:MOST_FAULTS], *more]))


def _defaults(given: KeyValues) -> dict[str, Any]:
    """Every key's default. A few follow from what was given."""
    defaults = {each.name: each.default for each in fields(Settings)}
    if given.get("emulate"):
        defaults["screen"] = next(iter(PANELS))
    elif given.get("screen") in PANELS:
        defaults["buttons"] = "gpio"
    return {**defaults, **MODES[given.get("mode", Settings.mode)].defaults(given)}


def _for_mode(menu: KeyValues, mode: str) -> KeyValues:
    """The menu's choices, less any rules that were chosen for another mode."""
    if menu.keys().isdisjoint(_OWN_RULES):
        return menu
    own = {"rules": menu[RULES_FOR + mode]} if RULES_FOR + mode in menu else {}
    return _without(menu, _group("rules")) | own


def _group(key: str) -> tuple[str, ...]:
    return next((keys for keys in _TOGETHER if key in keys), (key,))


def _without(values: KeyValues, keys: Collection[str]) -> dict[str, Any]:
    return {key: value for key, value in values.items() if key not in keys}


def restored(stored: KeyValues | None) -> dict[str, Any]:
    """A stored value with its tuples back, as JSON has none."""
    return {k: tuple(v) if isinstance(v, list) else v for k, v in (stored or {}).items()}
