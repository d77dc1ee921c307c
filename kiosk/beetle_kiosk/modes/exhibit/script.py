"""Which lines a visitor is told, and when. The words themselves are in the words files."""

from beetle_kiosk.engine import speech
from beetle_kiosk.engine.events import TASK, Notice
from beetle_kiosk.engine.speech import Line
from beetle_kiosk.game.odds import Curve
from beetle_kiosk.game.recipe import SPECIES, beetle_part
from beetle_kiosk.game.round import Roll
from beetle_kiosk.game.rules import Outcome, Part, Rules
from beetle_kiosk.modes.exhibit.gallery import Showing, Specimen
from beetle_kiosk.modes.exhibit.scenes import Growth
from beetle_kiosk.modes.exhibit.words import Words, is_english

MOST_WANTED = 6
"""More faces than this are too many to show or to say."""
LETTERS_A_SECOND = 13
"""A little slower than the voice."""


def progress(
    words: Words, showing: Showing, rolls: tuple[Roll, ...], greeted: bool = False
) -> tuple[Growth, Line]:
    """The picture after these rolls, and the same aloud."""
    rules, roll = showing.rules, rolls[-1] if rolls else None
    outcome = roll.outcome if roll else None
    creature = outcome.creature if outcome else rules.blank
    news = Line()
    if greeted:
        news = words.line("welcome-back")
    elif roll and outcome:
        caption, clips = _result(words, outcome)
        news = Line(caption, (*words.number(roll.face), *clips))
    to_go = words.line("to-go", count=rules.size - sum(creature))
    need, wanted = _need(words, rules.useful_faces(creature))
    # A fact stays up through the wasted rolls that follow, so that there is time to read it.
    facts = (fact(words, showing.specimen, part) for part in reversed(_won(rolls)))
    name = words.text(showing.specimen.key("name")) if showing.specimen else ""
    shown = Growth(
        creature,
        len(rolls),
        roll,
        words.text("roll-number", count=len(rolls)) if rolls else "",
        news.caption,
        good := bool(greeted or (roll and roll.pieces)),
        next((each.caption for each in facts if each.caption), name),
        to_go.caption,
        need.caption,
        wanted,
        words.text("or"),
    )
    told = Line() if greeted else new_fact(words, showing.specimen, rolls)
    changed = good or len(rolls) == 1  # After a wasted roll, how many are left is no news.
    return shown, Line(clips=(*news.clips, *told.clips, *to_go.clips * changed, *need.clips))


def fact(words: Words, specimen: Specimen | None, part: Part) -> Line:
    if not specimen:
        return Line()
    own = words.line(key := specimen.key(name := beetle_part(part.name)))
    return own if words.has(key) or specimen.art not in SPECIES else words.line(f"fact-{name}")


def new_fact(words: Words, specimen: Specimen | None, rolls: tuple[Roll, ...]) -> Line:
    """The fact for the last roll, if that won the first piece of a part."""
    newest = [part for part in _won(rolls[-1:]) if part not in _won(rolls[:-1])]
    return fact(words, specimen, newest[0]) if newest else Line()


def shout(words: Words, rules: Rules) -> Line:
    """The shout. A rules file's own recording is taken to be in English, as its shout is."""
    line = words.nearest(f"shout-{rules.shout}", "shout-finished")
    own = rules.recording if is_english(words.code) else None
    return Line(line.caption, (own,) if own else line.clips)


def label(words: Words, specimen: Specimen) -> tuple[Line, ...]:
    return tuple(words.line(specimen.key(each)) for each in ("name", "label", "liberty"))


def reading_time(*lines: Line) -> float:
    return sum(len(line.caption) for line in lines) / LETTERS_A_SECOND


def is_quick(curve: Curve, count: int) -> bool:
    return curve.within(count) <= curve.beyond(count - 1)


def chance(words: Words, curve: Curve, count: int) -> Line:
    """How unusual a game was, either way, so that a slow one is something to be proud of too."""
    quick = is_quick(curve, count)
    share = round(100 * (curve.within(count) if quick else curve.beyond(count - 1)))
    way = "quick" if quick else "long"
    return words.line(f"hardly-any-{way}" if share < 2 else f"this-{way}", count=share)


def among(words: Words, earlier: tuple[int, ...], count: int) -> Line:
    if len(earlier) < 2:
        return words.line("second-visitor" if earlier else "first-visitor")
    return words.line("you-beat", count=sum(each > count for each in earlier), total=len(earlier))


def announcement(words: Words, notice: Notice) -> Line:
    """A notice as a line. Its details are in English, so other languages send staff to the menu."""
    if words.has(notice.clip):
        return words.line(notice.clip)
    answers_staff = notice.source in (TASK, "slip")
    return Line(notice.text if answers_staff or is_english(words.code) else words.text("for-staff"))


def _won(rolls: tuple[Roll, ...]) -> list[Part]:
    return [part for each in rolls if each.pieces and each.outcome and (part := each.outcome.part)]


def _result(words: Words, outcome: Outcome) -> Line:
    key = speech.result(outcome)
    if outcome.pieces or outcome.lacks:
        return words.nearest(key, "part-new" if outcome.pieces else "not-yet")
    return words.line(key)


def _need(words: Words, faces: tuple[int, ...]) -> tuple[Line, tuple[int, ...]]:
    """The line, and the faces that complete it."""
    if len(faces) > MOST_WANTED:
        return words.line("many-will-do"), ()
    need, (*most, last) = words.line("you-need"), map(words.number, faces)
    said = (need.clips, *most, *[words.line("or").clips] * bool(most), last)
    return Line(need.caption, sum(said, ()) if all(said) else ()), faces
