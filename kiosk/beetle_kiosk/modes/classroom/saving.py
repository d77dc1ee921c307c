"""The files that a teacher takes away: a chart, and the lesson's numbers."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

from beetle_kiosk.engine.effects import Export, Rows
from beetle_kiosk.game.odds import curve_of
from beetle_kiosk.game.odds.graph import Graph
from beetle_kiosk.modes.classroom import maths, slides
from beetle_kiosk.modes.classroom.lesson import Lesson
from beetle_kiosk.modes.classroom.scenes import Faces, Question


def exports(lesson: Lesson, games: slides.Games) -> tuple[Export, ...]:
    """The lesson's files. The chart is the one on the screen or, failing that, the dot plot."""
    if not isinstance(slides.slide(lesson, games).body, Graph | Question | Faces):
        lesson = replace(lesson, page="dots")
    # The seed keeps the names apart when several kiosks save to one folder.
    name = f"lesson-{lesson.number}-{lesson.seed % 10_000:04}"
    picture = replace(slides.slide(lesson, games), prompt="")
    return (
        Export(f"{name}-{lesson.page}.png", picture),
        Export(f"{name}-entries.csv", _entries(lesson)),
        Export(f"{name}-counts.csv", _Counts(lesson, games)),
    )


def _entries(lesson: Lesson) -> Rows:
    """The rows of all that was entered. A rules file's words, which might run, start no cell."""
    rules, changes = lesson.rules, maths.changes(lesson.rules)
    about, whose = f"Rules: {rules.name}", f"Rules: {slides.whose(lesson)}"
    votes = zip(("yes", "no"), lesson.hands, strict=False)
    return (
        ("what", "number", "about"),
        *(("guess", rolls, about) for rolls in lesson.guesses),
        *((f"hands for {say}", count, f"Is {rules.faces[-1]} hardest?") for say, count in votes),
        *(("class roll", sum(dice), about) for dice in lesson.throws),
        *(
            ("finished game" if result.finished else "unfinished game", result.rolls, whose)
            for result in lesson.results
        ),
        *(
            ("tally", total, f"Sheet {sheet.number}, face {face}")
            for sheet in lesson.counted
            for face, total in zip(rules.faces, sheet.totals, strict=True)
        ),
        *(("prediction", rolls, changes[change][0]) for change, rolls in lesson.predictions),
    )


@dataclass(frozen=True)
class _Counts:
    """The rows of counts, always with all the computer's games, so that no save has fewer.

    Any that are lacking, as after a restart, are played on the thread that writes the file.
    """

    lesson: Lesson
    games: slides.Games

    def __iter__(self) -> Iterator[tuple[str | int, ...]]:
        games = self.games
        while len(games) < maths.most_games(self.lesson.rules):
            games = maths.played_on(self.lesson, games)
        return iter(_counts(self.lesson, games))


def _counts(lesson: Lesson, games: slides.Games) -> Rows:
    """A row for each number of rolls, ready to chart."""
    curve = curve_of(lesson.rules, lesson.table)
    unfinished = (result.rolls for result in lesson.results if not result.finished)
    columns = [Counter(each) for each in (lesson.guesses, lesson.finished, unfinished, games)]
    every = sorted(set(range(1, curve.percentile(99.99) + 1) if curve else ()).union(*columns))
    whose = "every player" if lesson.table == 1 else f"winner of {lesson.table}"
    counted = "finished games", "unfinished games", "computer games", "exact chance"

    def row(rolls: int) -> tuple[str | int, ...]:
        chance = f"{curve.chance(rolls):.9f}" if curve else ""
        return rolls, *(column[rolls] for column in columns), chance

    return (
        ("rolls", "guesses", *(f"{name} ({whose})" for name in counted)),
        *map(row, every),
    )
