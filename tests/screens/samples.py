"""Scenes to draw, for the tests, the gallery and the benchmark."""

import random
from dataclasses import replace

from beetle_kiosk.creatures.creature import paint_creature
from beetle_kiosk.drawing.canvas import Canvas
from beetle_kiosk.files.rules import load_rules
from beetle_kiosk.game.match import Match
from beetle_kiosk.game.rules import Part, Rules
from beetle_kiosk.game.setup import Options, Player, Setup
from beetle_kiosk.modes.table import commentary
from beetle_kiosk.modes.table.scenes import Joining
from beetle_kiosk.overlays.naming import Naming
from beetle_kiosk.overlays.scenes import MenuPage, MessageCard, ScreenTest, TextRow
from tests.journey import DESKTOP

SIZES = ((400, 300), (800, 480), (1920, 1080))
ALL_BUT_THE_TAIL = (1, 2, 3, 3, 3, 3, 3, 3, 4, 4, 5, 5)
NAMES = ("Amara", "Grandad", "Zoë", "Łukasz", "Ελένη", "Дмитрий")
LONG_NAMES = (
    "Maximiliana Featherstonehaugh",
    "Nguyễn Thị Ánh Nguyệt",
    "Αικατερίνη Παπαδοπούλου",
    "Александра Константиновна",
    "Åsa Öberg-Þórðardóttir",
    "Jo",
)
FAULT = (
    "/boot/firmware/beetle.toml, line 12: use straight quotes in place of the curly quotes. "
    "Beetle has started on the last good settings, and will read the file again when it is next "
    "switched on at the wall."
)
ROBOT = Rules(
    "Robot",
    (
        Part("chassis", (1,)),
        Part("dome", (2,), needs=("chassis",)),
        Part("wheel", (3, 4), 4, needs=("chassis",)),
        Part("lamp", (5,), 2, needs=("dome",)),
        Part("aerial", (6,), needs=("dome",)),
    ),
    shout="Robot!",
)
_CASTLE = "keep tower wall gate moat flag window turret bridge well knight dragon"
CASTLE = Rules(
    "The largest rules",
    tuple(
        Part(name, (face, face + 8), count, needs=("keep",) * (face > 1))
        for face, name, count in zip(
            range(1, 13), _CASTLE.split(), (1, 4, 4, 1, 1, 6, 10, 4, 1, 1, 6, 1), strict=True
        )
    ),
    shout="The castle is built!",
    sides=20,
)


def marked(rules, creature, looks, size, medium, **marks):
    """A portrait with its `newest` pieces marked, as a seat paints it."""
    paint_creature(canvas := Canvas(size, medium, None), rules, creature, looks, **marks)
    return canvas.image


def begin(players=4, rules="classic", names=NAMES, **options):
    rules = load_rules(rules) if isinstance(rules, str) else rules
    seated = tuple(map(Player, names[:players])) if isinstance(players, int) else players
    return Match.begin(Setup(rules, seated, Options(**options)))


def roll_on(match, seed=1):
    """The match after each roll, to its end."""
    dice, rules = random.Random(seed), match.setup.rules
    while not match.winners:
        match = match.onward().roll(tuple(dice.randint(1, rules.sides) for _ in range(rules.dice)))
        yield match


def rolled(match, *faces):
    for face in faces:
        match = match.roll((face,))
    return match


def midway(match, round_=2):
    """Just after a useful roll, with one creature more than half drawn."""
    return next(
        commentary.playing(each)
        for each in roll_on(match)
        if len(each.rounds) == round_
        and each.round.rolls[-1].pieces
        and max(map(sum, each.round.creatures)) > each.setup.rules.size * 0.65
    )


def round_won(match):
    return commentary.won(next(each for each in roll_on(match) if each.round.winners))


def match_won(match, record=""):
    *_, last = roll_on(match)
    return commentary.won(last, record)


def tie(players=2):
    match = begin(players, pace="together", goal=1)
    for face in (1, 2, 3, 3, 3, 3, 3, 3, 4, 4, 5, 5, 6):
        match = rolled(match, *[face] * players)
    return commentary.won(match)


def joining(count, rules="classic", names=NAMES):
    rules = begin(1, rules).setup.rules
    if not count:
        return Joining(rules, (), "Who wants to play?", "Press the button to join")
    headline = f"{names[count - 1]} joins!"
    return Joining(rules, names[:count], headline, "Press to join, or wait to start", countdown=5)


def speed(players=4):
    scene = midway(begin(players, pace="speed"))
    return replace(scene, keys=tuple("azlmqp"[:players]))


def menu(cursor=2):
    rows = (
        "Back to the game|New game|Rules:British Beetle|Players:4|Names:Amara, Grandad, Zoë, Łukasz"
        "|Play:Taking turns|Teams:None|Scoring:A point a part|Bonus:5|Length:Rounds|Rounds:3"
        "|Starter:Moves one seat|Volume:80%|Layout:Wall|Turn the screen:0°|Resume an old match"
        "|Test the buttons|Shut down for storage"
    )
    return MenuPage(
        "Organiser's menu",
        tuple(
            TextRow(*row.split(":"), turns=":" in row and "Names" not in row)
            for row in rows.split("|")
        ),
        cursor,
        "Six for the body, five for the head, and one for an eye",
        "Click a row, or use the arrow keys and Enter. Esc goes back",
    )


def naming(names=NAMES[:3], typed="Łuk"):
    return Naming(DESKTOP, names, len(names), typed).scene()


COUNTERS = MessageCard(
    "Counters",
    rows=(TextRow("Presses", "48,210"), TextRow("Games", "1,093"), TextRow("Walk-aways", "212")),
    prompt="Press the button to go back",
)
MESSAGE = MessageCard("Goodbye", "It is safe to unplug when the screen is white.")
TEST_CARD = ScreenTest(
    (("Big button", True), ("Organiser", False), *((f"Seat {n}", n < 3) for n in range(1, 7))),
    "Press each button. Its lamp goes out, and a voice speaks",
)
AGAINST_COMPUTER = (Player("Amara"), Player("Computer", "computer"))
WITH_GHOST = (Player("Amara"), Player("Zoë"), Player("Łukasz"), Player("Seat 4", "ghost"))
