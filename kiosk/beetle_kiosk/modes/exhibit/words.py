"""One language's lines, and the recordings that say them."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from beetle_kiosk.engine import speech
from beetle_kiosk.engine.speech import Clips, Line

FORMS = ("zero", "one", "two", "few", "many", "other")
PLURALS_LISTED = 200
"""A larger number has the form of the one from 100 to 199 that ends like it."""
PLACEHOLDER = re.compile(r"\{(count|total)\}")
NUMBERS = range(101)
"""Those that a museum is asked to record."""
_ONLY_SHOWN = {"title", "roll-number", "axis", "sound-off", "for-staff"}
_ONLY_SHOWN |= {"roll-button", "next-button", "volume-button", "language-button"}

Forms = Mapping[str, str]
"""A line's text for each plural form. Most lines have only "other"."""


def key_of(typed: str) -> str:
    """One spelling for a line's name, which is also the name of its recording."""
    return re.sub(r"[\W_]+", "-", typed.lower()).strip("-")


def is_english(code: str) -> bool:
    return code.partition("-")[0] == "en"


def pieces(key: str, form: str, text: str) -> Iterator[tuple[str, str]]:
    """A line as it is spoken: each recording's name with its words, or a placeholder with none."""
    name, spoken = key if form == "other" else f"{key}-{form}", 0
    for place, piece in enumerate(PLACEHOLDER.split(text)):
        if place % 2:
            yield piece, ""
        elif re.search(r"\w", piece):
            spoken += 1
            yield name if spoken == 1 else f"{name}-{spoken}", piece.strip()


def recording_script(lines: Mapping[str, Forms]) -> dict[str, str]:
    """The name and the words of each recording that these lines need."""
    said = {
        name: words
        for key, forms in lines.items()
        for form, text in forms.items()
        for name, words in pieces(key, form, text)
        if words and key not in _ONLY_SHOWN
    }
    return said | {f"number-{number}": str(number) for number in NUMBERS}


@dataclass(frozen=True, eq=False)
class Words:
    """All that a visitor can be told in one language."""

    code: str
    lines: Mapping[str, Forms]
    plurals: str
    """For each number, a digit that gives its place in FORMS."""
    voice: Mapping[str, Clips]
    """The clips for each name in the recording script that has any."""

    def line(self, key: str, **numbers: int) -> Line:
        """The line of that name, or an empty one. It is spoken whole or not at all."""
        forms, count = self.lines.get(key := key_of(key), {}), numbers.get("count", 0)
        form = FORMS[int(self.plurals[count if count < PLURALS_LISTED else 100 + count % 100])]
        form = form if form in forms else "other"
        text = forms.get(form, "")
        clips = [
            self.voice.get(name, ()) if words else self.number(numbers[name])
            for name, words in pieces(key, form, text)
        ]
        caption = PLACEHOLDER.sub(lambda found: str(numbers[found[1]]), text)
        return Line(caption, sum(clips, ()) if all(clips) else ())

    def has(self, key: str) -> bool:
        return key_of(key) in self.lines

    def text(self, key: str, **numbers: int) -> str:
        return self.line(key, **numbers).caption

    def nearest(self, key: str, stand_in: str) -> Line:
        """The line for a part or a shout, or a general one if it has no words or recording."""
        own, other = self.line(key), self.line(stand_in)
        return Line(own.caption or other.caption, own.clips or other.clips)

    def number(self, count: int) -> Clips:
        built_in = speech.number(count) if is_english(self.code) else ()
        return self.voice.get(f"number-{count}", built_in)
