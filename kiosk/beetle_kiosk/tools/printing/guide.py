"""One page that lets a stand-in run the evening."""

from itertools import count

from beetle_kiosk.drawing.box import Box
from beetle_kiosk.game.words import counted
from beetle_kiosk.tools.printing.chart import chart
from beetle_kiosk.tools.printing.decorations import dated, divider, new_page, page_header
from beetle_kiosk.tools.printing.details import DriveDetails
from beetle_kiosk.tools.printing.document import LEADING, Document

Steps = list[tuple[str, str]]

_WINNING = (
    "highest total takes first prize",
    "two highest totals take prizes",
    "three highest totals take prizes",
)
_MOVES = {
    "both": "At each table, the player with the most parts moves to the next table, and the one"
    " with the fewest to the table before. Roll off to settle a tie.",
    "winners": "At each table, the player with the most parts moves to the next table. Roll off to"
    " settle a tie.",
    "none": "Everyone keeps their seat for the next round.",
}
_INDENT = 85


def guide(doc: Document, drive: DriveDetails) -> None:
    rules = drive.rules
    line = dated(drive, f"{drive.title}: {counted(drive.rounds, 'round')}")
    room = chart(doc, page_header(doc, new_page(doc), rules, "How to play", line), rules, 140)
    halves = [half.inset(25, 0) for half in room.inset(-15, 10).columns(1, 1)]
    columns = {"At the table": _playing(drive), "For the organiser": _organising(drive)}
    across, down = halves[0].w - _INDENT, room.h - 170
    sizes = (48 * 0.97**step for step in count())
    size = next(
        size
        for size in sizes
        if all(sum(_heights(doc, steps, size, across)) <= down for steps in columns.values())
    )
    for half, (title, steps) in zip(halves, columns.items(), strict=True):
        head, rest = half.cut_top(100)
        doc.text(head, title, "display", 62)
        rule, rest = rest.cut_top(40)
        divider(doc, rule)
        _steps(doc, rest.cut_top(15)[1], steps, size)


def _heights(doc: Document, steps: Steps, size: float, across: int) -> list[float]:
    return [size * (2.1 + LEADING * len(doc.wrap(w, "plain", size, across))) for _, w in steps]


def _steps(doc: Document, room: Box, steps: Steps, size: float) -> None:
    heights = _heights(doc, steps, size, room.w - _INDENT)
    for number, (box, (title, words)) in enumerate(zip(room.rows(*heights), steps, strict=True), 1):
        margin, box = box.cut_left(_INDENT)
        head, box = box.cut_top(size * 1.55)
        doc.text(margin.cut_top(size * 1.55)[0], f"{number}.", "display", size * 1.2, "left")
        doc.text(head, title, "heading", size * 1.2, "left")
        rows = len(doc.wrap(words, "plain", size, box.w))
        doc.text(box.cut_top(size * LEADING * rows)[0], words, "plain", size, "left", rows)


def _playing(drive: DriveDetails) -> Steps:
    rules = drive.rules
    again = " If you draw a part, roll again." if rules.roll_again else ""
    waits = any(part.needs for part in rules.parts)
    order = " Some parts must wait for others, as the chart says." if waits else ""
    return [
        ("Roll", f"On the word “go”, take turns to roll, clockwise, as fast as you like.{again}"),
        ("Draw", f"Draw the part for your number in this round’s square.{order}"),
        (
            "Shout",
            f"With all {counted(rules.size, 'part')} drawn, shout “{rules.shout}” The first shout"
            " in the hall stops every table.",
        ),
        ("Score", f"{drive.scoring}. Write your score in the corner of the square."),
        ("Stay" if drive.movement == "none" else "Move", _MOVES[drive.movement]),
        ("Win", f"The {_WINNING[drive.prizes - 1]}, and the lowest takes the booby prize."),
    ]


def _organising(drive: DriveDetails) -> Steps:
    dice = "a die" if drive.rules.dice == 1 else f"{drive.rules.dice} dice"
    return [
        (
            "Set out",
            f"A table of {drive.seats} needs its sign, {dice}, and a card and pencil for each"
            " player.",
        ),
        (
            "Fill seats with ghosts",
            "Someone rolls for each empty seat in its turn, so that small tables are no quicker."
            " A ghost never wins or moves.",
        ),
        ("Start together", "Play a practice round first. Count down, so all tables start at once."),
        (
            "Check the call",
            "Count the caller’s parts. If the call was false, everyone plays on, and the caller"
            " cannot win that round.",
        ),
        (
            "Latecomers",
            "They take a ghost’s seat. The booby prize is for those who play every round.",
        ),
        (
            "No adding up",
            "Choose “Run a drive” on Beetle’s home page, and scan its code. It seats everyone and"
            " keeps the scores. A phone that scans a table’s sign sends in that table’s.",
        ),
    ]
