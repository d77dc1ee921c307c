"""Numbers that the teacher types: taken, queried, refused or taken back."""

import re
from dataclasses import dataclass, replace

from beetle_kiosk.engine.events import Event
from beetle_kiosk.game import words
from beetle_kiosk.game.odds import curve_of
from beetle_kiosk.game.setup import MOST_SEATS
from beetle_kiosk.modes.classroom import maths
from beetle_kiosk.modes.classroom.lesson import Lesson, PageName
from beetle_kiosk.modes.classroom.scenes import Result, Sheet, Tally

MOST_ENTRIES = 300
MOST_ROLLS = 9_999
UNHEARD_OF = 1e-5
"""A result or a tally is queried if its chance is less than this."""
RESULT_PAGES: tuple[PageName, ...] = ("results", "dots")
TYPING_PAGES: tuple[PageName, ...] = ("guess", "six", *RESULT_PAGES, "predict", "faces")
SENDING_PAGES = tuple(page for page in TYPING_PAGES if page != "six")

_NOTHING = "There is nothing to undo"
_THOUSANDS = re.compile(r"^-?\d{1,3}(,\d{3})+u?$|\b\d,\d{3}(?!\d)", re.IGNORECASE)


@dataclass(frozen=True)
class Reply:
    """What came of something typed."""

    lesson: Lesson
    message: str = ""
    refused: bool = False
    queried: Result | Tally | None = None
    added: Result | None = None


@dataclass(frozen=True)
class Sent(Event):
    """Numbers from a pupil's device."""

    token: str
    page: PageName
    numbers: tuple[int, ...]
    finished: bool = True


def receive(lesson: Lesson, sent: Sent) -> Reply:
    """Take a pupil's numbers. Any that are hard to believe go back, and hold nobody up."""
    result = Result(sent.numbers[0], sent.finished or sent.page not in RESULT_PAGES)
    entry = sent.numbers if sent.page == "faces" else result
    if sent.page in (*RESULT_PAGES, "faces") and (why := doubt(lesson, entry)):
        return Reply(lesson, f"{why}. If it is right, tell your teacher", refused=True)
    reply = add(replace(lesson, page=sent.page), entry)  # The slide may have turned.
    return replace(reply, lesson=replace(reply.lesson, page=lesson.page))


def split(line: str) -> list[str]:
    """The entries in a line. A comma parts two, unless it marks the thousands in 2,500."""
    found = []
    for word in re.findall(r"[^\s;]+", re.sub(r"-\s+", "-", line)):
        word = word.strip(",")
        if re.fullmatch(r"-?\d,\d{3}u?", word, re.IGNORECASE):
            found.append(word.replace(",", ""))
        else:
            found += [word] if _THOUSANDS.search(word) else filter(None, word.split(","))
    return found


def enter(lesson: Lesson, typed: str) -> Reply:
    """Take an entry: "42" adds a number, "42u" an unfinished game, and "-42" takes one out."""
    if _THOUSANDS.search(typed):
        return Reply(lesson, f"Is “{typed}” one number or more? Use spaces between", refused=True)
    found = re.fullmatch(r"(-?)(\d{1,12})(u?)", typed, re.IGNORECASE)
    if not found or (found[3] and lesson.page not in RESULT_PAGES):
        return Reply(
            lesson, f"“{typed[:20]}” is not a whole number, so it was left out", refused=True
        )
    if lesson.page == "faces":
        return _tally(lesson, int(found[2]), out=bool(found[1]))
    result, held = Result(int(found[2]), not found[3]), _entries(lesson)
    if found[1]:
        return _take_out(lesson, result)
    least = int(lesson.page != "six")
    if not least <= result.rolls <= MOST_ROLLS:
        return Reply(lesson, f"Type a number from {least} to {MOST_ROLLS:,}", refused=True)
    if lesson.page == "six" and len(held) == 2:
        return Reply(lesson, "Both are counted. Undo one to change it", refused=True)
    if lesson.page in RESULT_PAGES and doubt(lesson, result):
        return Reply(lesson, queried=result)
    return add(lesson, result)


def add(lesson: Lesson, entry: Result | Tally) -> Reply:
    if len(_entries(lesson) if isinstance(entry, Result) else lesson.counted) >= MOST_ENTRIES:
        return Reply(lesson, f"There is room for {MOST_ENTRIES}, and no more", refused=True)
    if isinstance(entry, Result):
        return Reply(_holding(lesson, (*_entries(lesson), entry)), added=entry)
    lesson = replace(lesson, tallies=(*lesson.tallies, entry))
    return Reply(lesson, f"Added {lesson.sheets[-1]}")


def undo(lesson: Lesson) -> Reply:
    """Take back the last entry: one total of a sheet that is being typed, or all of a whole one."""
    if lesson.page != "faces":
        held = _entries(lesson)
        return _take_out(lesson, held[-1]) if held else Reply(lesson, _NOTHING)
    if lesson.tallying:
        return Reply(replace(lesson, tallying=lesson.tallying[:-1]))
    return _toggle(lesson, lesson.counted[-1]) if lesson.counted else Reply(lesson, _NOTHING)


def pick(lesson: Lesson, typed: str) -> Reply:
    """Take out the sheet with that number, or put it back."""
    named = [each for each in lesson.sheets if str(each.number) == typed]
    fault = f"Type a sheet's number, from 1 to {len(lesson.tallies)}"
    return _toggle(lesson, named[0]) if named else Reply(lesson, fault, refused=True)


def put_back(lesson: Lesson) -> Reply:
    """Count again the sheet that was last taken out."""
    return pick(lesson, str(lesson.taken_out[-1])) if lesson.taken_out else Reply(lesson, _NOTHING)


def doubt(lesson: Lesson, entry: Result | Tally) -> str:
    """Why a result or a tally is hard to believe, if it is."""
    if not isinstance(entry, Result):
        return _doubt_tally(lesson, entry)
    fewest, curve = lesson.rules.fewest_rolls, curve_of(lesson.rules)
    if entry.finished and entry.rolls < fewest:
        return f"Only {words.counted(entry.rolls, 'roll')}? It takes at least {fewest} to finish"
    if curve and curve.beyond(entry.rolls - 1) < UNHEARD_OF:
        return f"{entry.rolls:,} rolls? Hardly any game ever takes so long"
    return ""


def _doubt_tally(lesson: Lesson, totals: Tally) -> str:
    """Why a tally is hard to believe, allowing that it may be the sum of a table's sheets."""
    rules, rolls, curve = lesson.rules, sum(totals), curve_of(lesson.rules)
    if not rolls:
        return "No rolls at all? A sheet has at least one"
    if curve.beyond(rolls // MOST_SEATS) < UNHEARD_OF if curve else rolls >= MOST_ROLLS:
        return f"{rolls:,} rolls? Hardly any table ever rolls so many"
    counts = dict(zip(rules.faces, totals, strict=True))
    chances = {face: maths.tally_chance(rules, face, counts[face], rolls) for face in counts}
    if chances[face := min(chances, key=chances.__getitem__)] < UNHEARD_OF:
        return f"{counts[face]:,} of {rolls:,} rolls were {face}s? Dice hardly ever do that"
    return ""


def _tally(lesson: Lesson, number: int, out: bool) -> Reply:
    """One face's total. To take a sheet out, the number is all its rolls."""
    if out:
        sheets = [each for each in lesson.counted if sum(each.totals) == number]
        if len({each.totals for each in sheets}) == 1:
            return _toggle(lesson, sheets[-1])
        some = f"{len(sheets)} sheets have" if sheets else "No sheet has"
        return Reply(
            lesson, f"{some} {number:,} rolls. List the sheets, and pick one", refused=True
        )
    if number > MOST_ROLLS:
        return Reply(lesson, f"Type a number from 0 to {MOST_ROLLS:,}", refused=True)
    totals = (*lesson.tallying, number)
    if len(totals) < len(lesson.rules.faces):
        return Reply(replace(lesson, tallying=totals))
    lesson = replace(lesson, tallying=())
    return Reply(lesson, queried=totals) if doubt(lesson, totals) else add(lesson, totals)


def _toggle(lesson: Lesson, sheet: Sheet) -> Reply:
    if sheet.counted:
        return Reply(
            replace(lesson, taken_out=(*lesson.taken_out, sheet.number)), f"Took out {sheet}"
        )
    others = tuple(number for number in lesson.taken_out if number != sheet.number)
    return Reply(replace(lesson, taken_out=others), f"Put back {sheet}")


def _take_out(lesson: Lesson, result: Result) -> Reply:
    held = _entries(lesson)
    if result not in held:
        return Reply(lesson, f"There is no {result} to take out", refused=True)
    place = len(held) - 1 - held[::-1].index(result)
    if lesson.page == "six" and held[place + 1 :]:  # The hands for no would move up into yes.
        return Reply(lesson, "Undo the count for no first", refused=True)
    return Reply(_holding(lesson, held[:place] + held[place + 1 :]), f"Took out {result}")


def _entries(lesson: Lesson) -> tuple[Result, ...]:
    if lesson.page in RESULT_PAGES:
        return lesson.results
    counts = {"guess": lesson.guesses, "six": lesson.hands, "predict": lesson.predicted}
    return tuple(map(Result, counts[lesson.page]))


def _holding(lesson: Lesson, entries: tuple[Result, ...]) -> Lesson:
    counts = tuple(entry.rolls for entry in entries)
    match lesson.page:
        case "guess":
            return replace(lesson, guesses=counts)
        case "six":
            return replace(lesson, hands=counts)
        case "predict":
            return lesson.predicting(counts)
    return replace(lesson, results=entries)
