"""What each page of the lesson shows."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from statistics import fmean, median
from typing import NamedTuple, get_args

from beetle_kiosk.engine.actions import InputAction
from beetle_kiosk.game import words
from beetle_kiosk.game.odds import Curve, curve_of, if_exact
from beetle_kiosk.game.odds.graph import Graph
from beetle_kiosk.game.rules import Rules
from beetle_kiosk.modes.classroom import faces, maths
from beetle_kiosk.modes.classroom.lesson import Lesson, PageName
from beetle_kiosk.modes.classroom.scenes import (
    SHEETS_SHOWN,
    Body,
    Faces,
    Fact,
    Question,
    ResultList,
    SharedCreature,
    SheetList,
    Slide,
    Vote,
)

Games = tuple[int, ...]

TOO_BIG = "Too big to work out"
_TITLES: dict[str, str] = {
    "guess": "How many rolls will it take?",
    "six": "Is six the hardest number to roll?",
    "highest": "Is the highest number the hardest to roll?",
    "build": "Let's build one together",
    "results": "How many rolls did you take?",
    "dots": "Here are our games",
    "exact": "Here is the exact curve",
    "predict": "What if we change a rule?",
    "compare": "Here is what happens",
    "faces": "Which number came up most?",
    "review": "How good were our guesses?",
}


class SlideParts(NamedTuple):
    """What differs from one slide to the next."""

    label: str
    body: Body
    facts: Sequence[Fact]
    prompt: str


def pages(rules: Rules) -> tuple[PageName, ...]:
    left_out = () if if_exact(rules) else ("exact", "predict", "compare")
    return tuple(page for page in get_args(PageName) if page not in left_out)


def games_wanted(lesson: Lesson) -> int:
    """How many of the computer's games this page shows."""
    most = maths.most_games(lesson.rules)
    last = 0 if if_exact(lesson.rules) else most
    return {"ten": 10, "hundred": 100, "many": most, "exact": most, "review": last}.get(
        lesson.page, 0
    )


def heading(lesson: Lesson) -> tuple[str, str]:
    """The page's title, in writing and as a clip."""
    if lesson.page in ("ten", "hundred", "many"):
        games = games_wanted(lesson)
        return f"The computer plays {games:,} games", f"lesson-{games}"
    name = "highest" if lesson.page == "six" and lesson.rules.faces[-1] != 6 else lesson.page
    return _TITLES[name], f"lesson-{name}"


def slide(lesson: Lesson, games: Games) -> Slide:
    order, wanted = pages(lesson.rules), games_wanted(lesson)
    label, body, facts, prompt = _CONTENTS[lesson.page](lesson, games[:wanted])
    place = order.index(lesson.page) + 1, len(order)
    title = heading(lesson)[0]
    return Slide(place, title, label, body, tuple(facts), prompt, busy=len(games) < wanted)


def listed(slide: Slide, lesson: Lesson, start: int) -> Slide:
    """The tallies' slide, with some of its sheets in place of the chart."""
    sheets = lesson.sheets[start : start + SHEETS_SHOWN]
    actions = (
        InputAction(each.action, f"{'Take out' if each.counted else 'Put back'} {each}")
        for each in sheets
    )
    return replace(
        slide,
        label=f"Sheets {start + 1} to {sheets[-1].number} of {len(lesson.tallies)}",
        body=SheetList(sheets),
        facts=(),
        prompt="Tap a sheet, or type its number, to take it out or put it back",
        actions=tuple(actions),
    )


def whose(lesson: Lesson) -> str:
    if lesson.table == 1:
        return f"{lesson.rules.name}: every player's count"
    return f"{lesson.rules.name}: only the winner's count, at tables of {lesson.table}"


def _solo(lesson: Lesson) -> str:
    return f"{lesson.rules.name}: one player, from start to finish"


def _mean(counts: Sequence[int]) -> str:
    return f"{fmean(counts):,.1f}" if counts else "–"


def _median(counts: Sequence[int]) -> str:
    """The median, as text. For guesses it is fairer than the mean, which one joker can move."""
    return f"{median(counts):,g}" if counts else "–"


def _span(counts: Sequence[int]) -> str:
    ends = sorted({min(counts), max(counts)}) if counts else ()
    return " to ".join(f"{each:,}" for each in ends) or "–"


def _guess(lesson: Lesson, _: Games) -> SlideParts:
    guesses = lesson.guesses  # Its axis follows the guesses alone, so it gives no hint.
    sober = [rolls for rolls in guesses if rolls <= 5 * median(guesses)]
    reach = max(sober, default=0) * 3 // 2  # Room to spare, so that the highest is no limit.
    graph = Graph(reach, ("Our guesses", guesses), empty="No guesses yet")
    label = f"Lesson {lesson.number}. {_solo(lesson)}"
    facts = [Fact("Guesses", str(len(guesses))), Fact("Median guess", _median(guesses))]
    facts += [Fact("Spread", _span(guesses))]
    return SlideParts(label, Question(lesson.rules, graph), facts, "Type each guess, then Enter")


def _six(lesson: Lesson, _: Games) -> SlideParts:
    asks = "Hands up for yes. Type how many", "Hands up for no. Type how many", "We shall see!"
    body = Vote(lesson.rules, lesson.hands)
    return SlideParts("Take a show of hands", body, [], asks[len(lesson.hands)])


def _build(lesson: Lesson, _: Games) -> SlideParts:
    rules, round_ = lesson.rules, lesson.match.round
    creature, roll = round_.creatures[0], round_.last_roll(0)
    tally = tuple(sum(each.face == face for each in round_.rolls) for face in rules.faces)
    news = "Ready to roll"
    if roll and roll.outcome:
        news = f"{roll.face}: {words.result(roll.outcome)}{'!' * bool(roll.pieces)}"
    facts = [Fact("Rolls so far", str(len(round_.rolls)))]
    wasted = Fact("Wasted rolls", str(sum(not each.pieces for each in round_.rolls)))
    if round_.winners:
        news, prompt = rules.shout, "Finished! Now play your own, on paper"
        facts = [Fact("Rolls in all", str(len(round_.rolls))), wasted]
    else:
        prompt = "Press the button to roll"
        facts += [Fact("Chance of a part", maths.useful_share(rules, creature)), wasted]
    body = SharedCreature(rules, creature, roll, news, rules.useful_faces(creature), tally)
    return SlideParts(f"{rules.name}: the whole class shares one", body, facts, prompt)


def _class_facts(lesson: Lesson) -> list[Fact]:
    finished = lesson.finished
    unfinished = len(lesson.results) - len(finished)
    return [Fact("Finished", str(len(finished))), Fact("Unfinished", str(unfinished))]


def _our_mean(lesson: Lesson) -> Fact:
    """The class's mean. Unfinished games are mostly long, so the mean of the rest is too low."""
    whole = len(lesson.finished) == len(lesson.results)
    return Fact("Our mean" if whole else "Our finished mean", _mean(lesson.finished))


def _results(lesson: Lesson, _: Games) -> SlideParts:
    prompt = "Type each count, then Enter. Add U if unfinished: 35u"
    return SlideParts(whose(lesson), ResultList(lesson.results), _class_facts(lesson), prompt)


def _chart(lesson: Lesson, games: Games = (), exact: bool = False) -> Graph:
    """The class's games and the computer's, on axes that stay put while it plays."""
    solo, curve = curve_of(lesson.rules), curve_of(lesson.rules, lesson.table)
    ends = [solo.percentile(99.7)] if solo else [2 * max(games[:10], default=10)]
    return Graph(
        max([*ends, *lesson.finished]),
        dots=("Our finished games", lesson.finished),
        bars=(f"{len(games):,} by computer", Curve.of(games)) if games else None,
        curves=(("Exact chance", curve),) if exact and curve else (),
        guide=(curve or Curve.of(games[:10])) if games else None,
        empty="No finished games yet",
        settled=lesson.page not in ("ten", "hundred"),
    )


def _dots(lesson: Lesson, _: Games) -> SlideParts:
    finished = lesson.finished
    facts = [*_class_facts(lesson), _our_mean(lesson), Fact("Median", _median(finished))]
    if len(finished) < len(lesson.results):
        prompt = "Unfinished games are left out, so our mean is likely too low"
    else:
        prompt = "Where do most of the dots fall? Late results can be typed here"
    return SlideParts(whose(lesson), _chart(lesson), facts, prompt)


def _simulated(lesson: Lesson, games: Games) -> SlideParts:
    facts = [Fact("Computer's mean", _mean(games)), Fact("Its spread", _span(games))]
    prompts = {
        "ten": "Will ten more games look the same?",
        "hundred": "Is a shape starting to show?",
        "many": "The more games it plays, the less the shape changes",
    }
    prompt = prompts[lesson.page]
    if lesson.page == "many" and not if_exact(lesson.rules):
        prompt = "These rules are too big for an exact curve, so this is our best picture"
    return SlideParts(whose(lesson), _chart(lesson, games), [*facts, _our_mean(lesson)], prompt)


def _exact(lesson: Lesson, games: Games) -> SlideParts:
    curve = curve_of(lesson.rules, lesson.table)
    assert curve
    facts = [
        Fact("Exact mean", f"{curve.mean:,.1f}"),
        Fact("Computer's mean", _mean(games)),
        _our_mean(lesson),
        Fact("Most likely count", f"{curve.mode:,}"),
    ]
    prompt = (
        f"Half of all games end by roll {curve.median}, and 9 in 10 by roll {curve.percentile(90)}"
    )
    return SlideParts(whose(lesson), _chart(lesson, games, exact=True), facts, prompt)


def _change(lesson: Lesson, _: Games) -> SlideParts:
    sentence, changed = maths.changes(lesson.rules)[lesson.change]
    old, predicted = curve_of(lesson.rules), lesson.predicted
    assert old
    new = curve_of(changed) if lesson.page == "compare" else None
    curves = (("Old rule, one player", old), *([("New rule", new)] if new else []))
    reach = max(curve.percentile(99.7) for _, curve in curves)
    facts = [Fact("Old mean", f"{old.mean:,.1f}")]
    facts += [Fact("Median prediction", _median(predicted))]
    prompt = "How many rolls now? Type each prediction, then Enter"
    if lesson.page == "compare":
        facts += [Fact("New mean", f"{new.mean:,.1f}" if new else TOO_BIG)]
        prompt = _difference(old, new) if new else "That is too big for exact odds. Try another"
    graph = Graph(reach, ("Predictions", predicted), curves=curves)
    return SlideParts(f"New rule: {sentence[0].lower()}{sentence[1:]}", graph, facts, prompt)


def _difference(old: Curve, new: Curve) -> str:
    more = round(new.mean, 1) - round(old.mean, 1)  # So that it is what the class would get.
    if abs(new.mean - old.mean) < 1e-6:
        return "No change at all! Why not?"
    return f"On average it takes {abs(more):,.1f} {'more' if more > 0 else 'fewer'} rolls. Why?"


def _faces(lesson: Lesson, _: Games) -> SlideParts:
    rules, pooled, typed = lesson.rules, lesson.pooled, len(lesson.tallying)
    enough = sum(pooled) >= faces.LEAST_EACH * len(pooled)
    body = Faces(
        rules, pooled, faces.luck(sum(pooled), len(pooled)) if enough else None, lesson.tallying
    )
    totals = [sum(each.totals) for each in lesson.counted]
    facts = [Fact("Sheets", str(len(totals))), Fact("Rolls in all", f"{sum(pooled):,}")]
    facts += [Fact("Rolls on a sheet", _span(totals))]
    prompt = f"From a sheet or a table's sum, type the total for {rules.faces[typed]}, then Enter"
    ours = "So far, these are the rolls of the one that we built together"
    return SlideParts(
        ours if sum(pooled) and not totals else faces.verdict(lesson), body, facts, prompt
    )


def _review(lesson: Lesson, games: Games) -> SlideParts:
    rules, curve = lesson.rules, curve_of(lesson.rules)
    facts = [Fact("Median guess", _median(lesson.guesses))]
    dots = "Our guesses", lesson.guesses
    if curve:
        facts += [Fact("Exact mean", f"{curve.mean:,.1f}")]
        marks = (("Exact mean", round(curve.mean)),)
        graph = Graph(curve.percentile(99.7), dots, curves=(("Exact chance", curve),), marks=marks)
    else:
        chart = _chart(lesson, games)
        facts += [Fact("Computer's mean", _mean(games))]
        graph = Graph(chart.reach, dots, chart.bars, guide=chart.guide)
    ours = _our_mean(lesson)
    facts += [ours if lesson.table == 1 else Fact("Our winners' mean", ours.value)]
    if len(lesson.hands) == 2:
        votes = f"{lesson.hands[0]} of {sum(lesson.hands)}"
        facts += [Fact(f"Said {rules.faces[-1]} is hardest", votes)]
    return SlideParts(
        _solo(lesson) if curve else whose(lesson), graph, facts, faces.verdict(lesson)
    )


_CONTENTS: dict[PageName, Callable[[Lesson, Games], SlideParts]] = {
    "guess": _guess,
    "six": _six,
    "build": _build,
    "results": _results,
    "dots": _dots,
    "ten": _simulated,
    "hundred": _simulated,
    "many": _simulated,
    "exact": _exact,
    "predict": _change,
    "compare": _change,
    "faces": _faces,
    "review": _review,
}
