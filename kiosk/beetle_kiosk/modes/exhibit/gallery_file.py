"""Read a museum's gallery folder. Whatever is wrong is named, and the rest is used."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

from beetle_assets import GALLERY
from beetle_kiosk.drawing.palette import PAPER, contrast
from beetle_kiosk.engine.settings import Settings
from beetle_kiosk.errors import BeetleError
from beetle_kiosk.files import values
from beetle_kiosk.files.text import full_path, suggestion, tidy_keys
from beetle_kiosk.game.recipe import SPECIES
from beetle_kiosk.game.rules import Rules
from beetle_kiosk.media.art import check_art
from beetle_kiosk.modes.exhibit.gallery import Gallery, HouseStyle, Rgb, Specimen
from beetle_kiosk.modes.exhibit.language import Needs, entries, read_language
from beetle_kiosk.modes.exhibit.words import key_of
from beetle_kiosk.modes.exhibit.words_file import read_table

T = TypeVar("T")

MOST_SPECIMENS = 12
LEAST_CONTRAST = 3
"""For large text, by WCAG 1.4.3."""
_KEYS = ("logo", "band", "heading", "specimen")
_SPECIMEN_KEYS = {"art": 250, "latin": 50, "photo": 250, "credit": 80}
"""With the most characters in each."""
_ANY_SPECIMEN = "specimen-"


def read_gallery(settings: Settings, rule_sets: Mapping[str, Rules]) -> Gallery:
    rules, faults = rule_sets[settings.rules], list[str]()
    folder = Path(settings.gallery) if settings.gallery else None
    files = entries(folder)
    if folder and not files.keys() & {"gallery.toml", "words"}:
        faults.append(f"There is no gallery.toml and no words folder in {folder}.")
    path = files.get("gallery.toml")
    ours = _Reader(GALLERY / "gallery.toml", faults).specimens(rules)
    reader = _Reader(path, faults) if path else None
    own = reader.specimens(rules, ours) if reader else ()
    style = reader.style() if reader else HouseStyle()
    specimens, refused = own or ours, reader.refused if reader else ()
    shown = [each for each in specimens if rules.art == "beetle" or each.art not in SPECIES]
    if refused and not own:  # The built-in ones only stand in, so no line is asked for them.
        shown, refused = [], (_ANY_SPECIMEN,)
    title = None if settings.title == Settings.title else settings.title
    built_in = [each for each in specimens if each in ours]
    needs = Needs(rules, list(rule_sets.values()), shown, built_in, title, refused)
    languages = {
        code: read_language(code, files.get("words", folder and folder / "words"), needs, faults)
        for code in settings.languages
    }
    clips = (
        clip
        for words in languages.values()
        for name in ("press-to-roll", *words.voice)  # That one is said at switch-on.
        for clip in words.voice.get(name, ())
    )
    return Gallery(
        faults=tuple(faults),
        recordings=tuple(dict.fromkeys(clip for clip in clips if Path(clip).is_absolute())),
        notes=tuple(reader.notes) if reader else (),
        languages=languages,
        specimens=specimens,
        rules=rules,
        style=style,
    )


class _Reader:
    """A gallery.toml, and the list that its faults are added to."""

    def __init__(self, path: Path, faults: list[str]) -> None:
        self._path, self._faults = path, faults
        self._table: dict[str, Any] = {}
        self.notes: list[str] = []
        self.refused: tuple[str, ...] = ()
        """The beginnings of the names of lines whose specimens could not be read."""
        try:
            typed = read_table(path)
        except BeetleError as error:
            faults.append(str(error))
            self.refused = (_ANY_SPECIMEN,)
            return
        for key, value in typed.items():
            self._table |= (known := self._attempt(tidy_keys, {key: value}, _KEYS) or {})
            if isinstance(value, dict) and not known:  # Such as [specimens.stag].
                self.refused = (_ANY_SPECIMEN,)

    def style(self) -> HouseStyle:
        band, heading, logo = (
            self._attempt(read, key, self._table[key]) if key in self._table else None
            for key, read in _STYLE_READERS.items()
        )
        return HouseStyle(band, heading, self._picture("logo", logo))

    def specimens(self, rules: Rules, ours: tuple[Specimen, ...] = ()) -> tuple[Specimen, ...]:
        tables = self._attempt(_tables, self._table.get("specimen", {}))
        if tables is None:
            self.refused = (_ANY_SPECIMEN,)
            return ()
        read = {
            each[0]: self._attempt(self._specimen, *each, rules, ours) for each in tables.items()
        }
        self.refused += tuple(Specimen(name, None).key("") for name in read if not read[name])
        return tuple(filter(None, read.values()))

    def _specimen(
        self, name: str, typed: Mapping[str, Any], rules: Rules, ours: tuple[Specimen, ...]
    ) -> Specimen:
        try:
            table = tidy_keys(typed, _SPECIMEN_KEYS)
            keys = {key: values.text(_SPECIMEN_KEYS[key])(key, table[key]) for key in table}
            art = self._art(keys.get("art"), name, rules, "photo" in keys)
        except BeetleError as error:
            raise BeetleError(f"in [specimen.{name}], {error}") from error
        usual = next((each.latin for each in ours if (each.id, each.art) == (name, art)), "")
        photo = self._picture("photo", keys.get("photo"))
        return Specimen(name, art, keys.get("latin", usual), photo, keys.get("credit", ""))

    def _picture(self, key: str, typed: str | None) -> bytes:
        """A picture that the file names. Empty if there is none, or it cannot be shown."""
        if not typed:
            return b""
        from beetle_kiosk.media import own_pictures

        prepare = own_pictures.logo if key == "logo" else own_pictures.photo
        path = full_path(typed, self._path.parent)
        if not (picture := self._attempt(own_pictures.read_picture, path, prepare)):
            return b""
        self.notes.append(picture.note)
        return picture.data

    def _art(self, typed: str | None, name: str, rules: Rules, has_photo: bool) -> str | None:
        if typed and typed.lower().endswith(".svg"):
            check_art(replace(rules, art=(path := str(full_path(typed, self._path.parent)))))
            return path
        if (species := (typed or name).lower()) in SPECIES:
            return species
        if typed and Path(typed).suffix:
            raise BeetleError(f'art must be an .svg or a species: write photo = "{typed}".')
        if typed or (rules.art == "beetle" and not has_photo):
            raise BeetleError(f"art must be an .svg or a species{suggestion(species, SPECIES)}")
        return None

    def _attempt(self, read: Callable[..., T], *given: object) -> T | None:
        try:
            return read(*given)
        except BeetleError as error:
            self._faults.append(f"{self._path}: {error}")
            return None


def _tables(typed: object) -> dict[str, Mapping[str, Any]]:
    if not isinstance(typed, dict) or not all(isinstance(each, dict) for each in typed.values()):
        raise BeetleError("each specimen needs a heading of its own, such as [specimen.stag].")
    if len(typed) > MOST_SPECIMENS:
        raise BeetleError(f"there are {len(typed)} specimens, and the limit is {MOST_SPECIMENS}.")
    return {key_of(name): table for name, table in typed.items()}


def _colour(key: str, value: object) -> Rgb:
    if not (found := re.fullmatch(r"\s*#?([0-9a-f]{6}|[0-9a-f]{3})\s*", str(value).lower())):
        raise BeetleError(f'{key} must be a colour such as "#1c3d30".')
    red, green, blue = bytes.fromhex("".join(digit * (6 // len(found[1])) for digit in found[1]))
    if key == "heading" and contrast((red, green, blue), PAPER) < LEAST_CONTRAST:
        raise BeetleError(f"{key} is too pale to read on the page: choose a darker colour.")
    return red, green, blue


_STYLE_READERS: dict[str, values.Reader[Any]] = {
    "band": _colour,
    "heading": _colour,
    "logo": values.text(250),
}
