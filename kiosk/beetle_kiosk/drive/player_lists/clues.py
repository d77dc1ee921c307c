"""What a cell looks like. These are only clues: whatever they decide is shown to the user."""

import re
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

_FIRST = r"(?:first|given|christian|fore) ?names?|^first$|prenom|vorname|voornaam|enw cyntaf"
_LAST = (
    r"(?:last|family|second|sur) ?names?|^last$|nom de famille|nachname|familienname|achternaam"
    r"|tussenvoegsel|apellidos?|cognome|cyfenw|фамилия|επωνυμο"
)
_WHOLE = (
    r"(?:full ?)?names?(?: s)?(?= of\b| in\b| on\b| as\b| please|$)|^(?:player|full)name$"
    r"|^(?:nom|nombre|nome|naam|navn|namn|enw|имя|фио|ονομα|姓名)$"
)
PLAYER = r"(?:player|attendee|guest|participant|entrant|member|pupil|student)s?|child(?:ren)?"
_ROLE = rf"^(?:{PLAYER}|(?:person|adult|parent)s?|people|who\b.*)$"
_THING = r"(?:team|table|user|file|school|class|event|group|company|organi[sz]ation|nick|middle"
_THING += r"|street|account|card|product|item|no)"
NOT_PEOPLE = (
    rf"(?:.* )?(?:{_THING}|ticket)(?: s)?(?: names?| type)|name o[fn] (?:your |the )?{_THING}.*"
    rf"|{_THING}|paid|e ?mail(?: address)?|(?:tele)?phone(?: number)?|mobile|timestamp|date|age"
    r"|tickets|amount|notes?|comments?|(?:any )?allergies|diet.*|address|status|title"
)
FAREWELL = r"(?:many )?thank(?:s| you)|cheers|(?:\w+ )?regards|best wishes|see you|sent from"
_GREETING = r"hi|hiya|hello|hey|dear|good (?:morning|afternoon|evening)"
_TITLE = (
    r"(?i)beetle (?:drive|night)|\b(?:(?-i:list|LIST)|(?:guest|player|class) list|bookings?|players"
    r"|attendees|register|report|export(?:ed)?|generated|printed|updated)\b"
    r"|\w \w+ (?:19|20)\d\d\b|:$|^#\s"
)
_ANSWER = r"yes|no|[ynxmf]|true|false|(?:not |un)?paid|cash|card|none|n a|tbc|adult|child|table \d+"


class Heading(NamedTuple):
    holds: str
    """First, last or whole names; or a role such as "Player", which is weaker evidence."""
    whose: str
    """The rest of the heading, which pairs "Child's first name" with "Child's surname"."""


def plain(cell: str) -> str:
    """Small letters and digits, with no accents or punctuation."""
    parted = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", cell[:200])
    letters = unicodedata.normalize("NFKD", parted.lower())
    bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return " ".join(re.findall(r"[^\W_]+", bare))


def heading(cell: str) -> Heading | None:
    """What a column holds, if this is the heading of a column of people's names."""
    words = re.sub(r" \d+$", "", plain(re.sub(r"\([^()]*\)", "", cell)))
    if "@" in cell or cell.endswith("#") or re.fullmatch(NOT_PEOPLE, words):
        return None
    if re.search(r"\b(?:first|name).* (?:last |sur)name", words):
        return Heading("whole", "")
    for holds, pattern in (("first", _FIRST), ("last", _LAST), ("whole", _WHOLE)):
        if re.search(rf"\b(?:{pattern})\b", words):
            return Heading(holds, re.sub(pattern, "", words).strip())
    return Heading("role", words) if re.match(_ROLE, words) else None


def is_title(line: str) -> bool:
    return bool(re.search(_TITLE, line[:500]))


def is_prose(line: str) -> bool:
    """Whether it reads like part of a message. "Ana de la cruz" is too short to be taken so."""
    opening = re.split(r" [-–] |[(,;\t|]", line[:500])[0]
    least = 3 if line.endswith((".", "!", "?", ":")) else 7 if line.islower() else 5
    is_sentence = len(opening.split()) >= least and mostly_small(opening)
    return is_sentence or bool(re.match(rf"(?i)(?:{_GREETING}|{FAREWELL})\b(?!-)", line))


def mostly_small(line: str) -> bool:
    small = [word.islower() for word in line.split() if word[0].isalpha()]
    return sum(small) > 1 and most(small)


def is_words(cell: str) -> bool:
    """Whether it is not a number, a date, an address or an answer such as "yes"."""
    letters, digits = sum(map(str.isalpha, cell[:200])), sum(map(str.isdigit, cell[:200]))
    is_address = " " not in cell and ("@" in cell or "://" in cell)
    return letters > digits and not is_address and not re.fullmatch(_ANSWER, plain(cell))


def is_name(cell: str) -> bool:
    """Whether it could be a name, as "Fish pie" and "Year 3" could not."""
    cased = (cell.islower() and " " in cell) or not cell.rpartition(" ")[2].islower()
    return cased and is_words(cell) and not re.search(r"\d", cell)


def most(answers: Iterable[object]) -> bool:
    return sum(1 if answer else -1 for answer in answers) > 0
