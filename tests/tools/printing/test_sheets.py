import io
import random
import re
from xml.etree.ElementTree import fromstring

import pytest
from PIL import ImageOps, ImageStat
from pypdf import PdfReader

from beetle_assets import ART
from beetle_kiosk.cli import run
from beetle_kiosk.drawing.fonts import COMMON, can_draw
from beetle_kiosk.drive.host.manager import Snapshot
from beetle_kiosk.drive.host.printouts import card_holders, prizewinners, sheets
from beetle_kiosk.drive.host.results import file_name
from beetle_kiosk.drive.referee import actions as do
from beetle_kiosk.drive.referee.state import Plan
from beetle_kiosk.errors import BeetleError
from beetle_kiosk.files.rules import load_rules
from beetle_kiosk.game.rules import Part, Rules
from beetle_kiosk.tools.printing import KINDS, USUAL_KINDS
from beetle_kiosk.tools.printing.details import CardHolder, Prizewinner
from beetle_kiosk.tools.printing.fonts import spans
from tests.drive.hall import Hall
from tests.poppler import rasterise
from tests.storage.disks import full_disk

SHEETS = list(USUAL_KINDS)
PAINT = {"d", "fill", "class", "stroke-width"}
NO_FONT = "\U00010570\U00010571"
CLASSIC = load_rules("classic")
DRAGON = Rules(
    "The long and winding Δράκος of the marsh",
    (
        Part("body", tuple(range(4, 60, 3))),
        *(Part(f"knobbly spike no. {n}", (n, n + 20), 3, 2, ("body",)) for n in range(10, 21)),
    ),
    shout="Дракон!",
    dice=3,
    sides=20,
    roll_again=True,
)


def sheets_pdf(*given, **named):
    return sheets(*given, **named).pdf()


def make_pdf(rules, kinds, paper="a4", tables=10, names=(), **plan):
    return sheets_pdf(Plan(rules, **plan), kinds, paper, tables, [*map(CardHolder, names)])


def pages(pdf):
    return [" ".join(page.extract_text().split()) for page in PdfReader(io.BytesIO(pdf)).pages]


@pytest.fixture(scope="module")
def classic():
    return make_pdf(CLASSIC, SHEETS, tables=2)


@pytest.fixture(scope="module")
def dragon():
    return make_pdf(DRAGON, SHEETS, "letter", rounds=30, tables=1, names=["W" * 60])


def test_every_sheet_carries_the_chart(classic, dragon):
    assert [page.count("6 legs after the body") for page in pages(classic)] == [1] * 6
    assert len(pages(dragon)) == 5
    for page in pages(dragon):
        assert page.count("2 a roll, after the body") == 11
        assert "Roll 3 dice with 20 sides, and add them up." in page
        assert "roll again" in page


def test_paper_sizes(classic, dragon):
    boxes = [PdfReader(io.BytesIO(pdf)).pages[0].mediabox for pdf in (classic, dragon)]
    assert [(round(box.width), round(box.height)) for box in boxes] == [(595, 842), (612, 792)]


@pytest.mark.parametrize("made", ["classic", "dragon"])
def test_pages_are_sparing_with_ink_and_keep_inside_the_margins(made, request):
    printed = rasterise(request.getfixturevalue(made), 51, "-gray")
    assert len(printed) >= len(SHEETS)
    for ink in map(ImageOps.invert, printed):
        assert 0.02 < ImageStat.Stat(ink).mean[0] / 255 < 0.17
        left, top, right, bottom = ink.getbbox()
        assert min(left, top, ink.width - right, ink.height - bottom) >= 12  # 6 mm.


@pytest.mark.parametrize("rounds", [1, 7, 30])
def test_a_square_for_each_round(rounds):
    (card,) = pages(make_pdf(CLASSIC, ["card"], rounds=rounds))
    assert card.count("Score") == rounds


def between(page, start, end=None):
    text = page.partition(start)[2]
    return (text.partition(end)[0] if end else text).strip()


def name_line(pdf, page):
    whole = rasterise(pdf, 127, "-gray", "-f", page, "-l", page)[0]
    return whole.crop((150, 215, 750, 285)).tobytes()


def test_names_stay_text():
    names = ["Renée D’Arcy", "Ζωή Παππά", "Юлия Орлова", "Nguyễn Đức", "{nb} **(a\\b)** <i>"]
    names += ["Kɔfi", "Ɗanjuma"]
    cards = pages(make_pdf(CLASSIC, ["card"], names=[*names, "Jo \ue000", f"Jo {NO_FONT}"]))
    assert [between(card, "Name", "First table") for card in cards] == [*names, "Jo", ""]


@pytest.mark.skipif(not can_draw("王م"), reason="install fonts-noto-core and fonts-noto-cjk")
def test_other_scripts_print_in_the_systems_fonts():
    names = ["王伟", "李娜", "محمد", "أحمد", NO_FONT]
    pdf = make_pdf(CLASSIC, ["card"], names=names)
    found = [between(card, "Name", "First") for card in pages(pdf)]
    assert found == [*names[:4], ""]
    assert len({name_line(pdf, page) for page in range(1, 6)}) == 5

    (joined,), (marked,) = spans("محمد", "heading"), spans("مُحَمَّد", "heading")
    apart = sum(spans(letter, "heading")[0].width for letter in "محمد")
    assert joined.width != pytest.approx(apart), "the letters take their joined forms"
    assert marked.width == pytest.approx(joined.width), "vowel marks must not break the joins"
    left_to_right = " ".join(span.text for span in spans("Sara عبد الله 2", "heading")).split()
    assert left_to_right == ["Sara", "الله"[::-1], "عبد"[::-1], "2"], "as on a screen"
    makers = [each.text for each in spans("by محمد, علي and Mia", "italic") if each.text.isalpha()]
    assert makers == ["by", "محمد"[::-1], "علي"[::-1], "and", "Mia"], "a list keeps its order"


def test_any_jumble_of_letters_prints_without_a_box():
    odd = "aÉɔ王م(א)2 क्ि\u064e\u0301\u200d\u200f\u202e\u2066\u00ad\ufe0f🐞☺ﷲßǆ" + NO_FONT
    rng = random.Random(1)
    names = ["".join(rng.choices(odd, k=rng.randint(1, 8))) for _ in range(60)]
    reader = PdfReader(io.BytesIO(make_pdf(CLASSIC, ["card"], names=names, rounds=1)), strict=True)
    assert len(reader.pages) == 60
    for span in (span for name in names for span in spans(name, "heading")):
        assert span.outline is not None or COMMON.issuperset(span.text)


@pytest.mark.parametrize("movement", ["both", "winners"])
def test_signs_agree_with_the_referee_whatever_the_turnout(movement):
    signs = pages(make_pdf(CLASSIC, ["signs"], tables=5, movement=movement))
    assert signs[:1] == pages(make_pdf(CLASSIC, ["signs"], tables=1, movement=movement))

    def follow(table, way, tables):
        said = between(signs[table - 1], {"up": "Most", "down": "Fewest"}[way] + " parts? Move to")
        if said.startswith("the last table"):
            return tables
        to = int(re.match(r"Table (\d+)", said)[1])
        return (
            to if to <= tables else int(re.search(rf"No Table {to}\? Go to Table (\d+)", said)[1])
        )

    for tables in range(2, 6):
        hall = Hall(4 * tables, movement=movement)
        moves = hall.play(1, lambda player: 13 if player == 1 else player % 4).past[0].moves
        assert len(moves) == tables * (2 if movement == "both" else 1)
        assert [move.to for move in moves] == [follow(m.origin, m.way, tables) for m in moves]
    assert "No Table 2? Stay here" in signs[0]


def test_signs_say_when_nobody_moves():
    assert "keeps their seat" in pages(make_pdf(CLASSIC, ["signs"], tables=1, movement="none"))[0]


def named(hall):
    return Snapshot(hall.drive, {player: f"Guest {player:02}" for player in hall.drive.players})


@pytest.mark.parametrize("cards", [False, True])
def test_named_cards_give_the_first_table(cards):
    hall = Hall(11, cards=cards)
    hall.do(do.Add(1, here=False))
    first = [hall.drive.table_of.get(player) for player in hall.drive.players]
    printed = pages(sheets_pdf(hall.drive.plan, ["card"], holders=card_holders(named(hall))))
    found = [between(card, "First table", "Body") for card in printed]
    assert found == [*map(str, first[:11]), ""]

    hall.play(1, lambda player: 13 if player == 1 else player % 4)
    hall.do(do.Arrive((12,)))
    late = None if cards else hall.drive.table_of[12]  # With cards, the host cannot know.
    assert [holder.first_table for holder in card_holders(named(hall))] == [*first[:11], late]


def test_the_title_and_date_are_on_a_drives_sheets():
    kinds = [kind for kind in KINDS if kind not in ("tally", "colouring")]
    made = pages(make_pdf(CLASSIC, kinds, tables=1, title="St Mary’s Gala", date="2027-03-06"))
    assert ["St Mary’s Gala" in p and "Saturday 6 March 2027" in p for p in made] == [True] * 6


def test_a_title_of_two_lines_leaves_no_word_on_its_own():
    made = make_pdf(CLASSIC, ["certificate"], title="St Anne’s PTA Spring Beetle Drive & Supper")
    lines = PdfReader(io.BytesIO(made)).pages[0].extract_text().splitlines()
    assert lines[:2] == ["St Anne’s PTA Spring", "Beetle Drive & Supper"]


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ("", "beetle-drive"),
        ("St Mary’s: Spring/Summer", "st-marys-spring-summer"),
        ('../"Gŵyl"; प्रिया', "gŵyl-प्रिया"),
        ("𠀀" * 60, "𠀀" * 50),
    ],
)
def test_files_are_named_after_the_drive(title, name):
    plan = Plan(CLASSIC, title=title, date="2027-03-06")
    assert file_name(plan, "Child’s sheet", ".pdf") == f"{name}-2027-03-06-childs-sheet.pdf"


def test_each_prizewinner_gets_a_certificate():
    hall = Hall(4, rounds=1)
    hall.play(1, lambda player: {1: 13, 2: 9}.get(player, 1))
    assert prizewinners(named(hall)) == []
    hall.do(do.Announce())
    winners = prizewinners(named(hall))
    made = pages(sheets_pdf(hall.drive.plan, ["certificate"], winners=winners))
    assert [between(page, "Drive", "Signed") for page in made] == [
        "First prize goes to Guest 01 for 13 points in 1 round",
        "Booby prize is shared by Guest 03 for 1 point in 1 round, and never giving up",
        "Booby prize is shared by Guest 04 for 1 point in 1 round, and never giving up",
    ]


def test_blank_certificates_and_the_guide_follow_the_number_of_prizes():
    guide, *made = pages(sheets_pdf(Plan(DRAGON, prizes=3), ["guide", "certificate"]))
    assert "three highest totals take prizes" in guide
    assert [between(page, "Drive", "Signed") for page in made[1:3]] == [
        "Second prize goes to for the second highest score",
        "Third prize goes to for the third highest score",
    ]


def test_a_certificate_needs_no_art():
    winners = [Prizewinner("first", "W" * 60, 9)]
    (page,) = pages(sheets_pdf(Plan(DRAGON), ["certificate"], "letter", winners=winners))
    assert "W" * 60 in page


@pytest.mark.parametrize(
    ("wrong", "cause"),
    [
        ({"kinds": []}, "Choose"),
        ({"kinds": ["poster"]}, "Choose"),
        ({"paper": "a3"}, "a4 or letter"),
        ({"rounds": 31}, "1 to 30"),
        ({"tables": 0}, "1 to 250"),
        ({"names": ["Jo"] * 1001}, "1,000"),
    ],
)
def test_what_cannot_be_made_is_refused(wrong, cause):
    with pytest.raises(BeetleError, match=cause):
        make_pdf(CLASSIC, **{"kinds": ["card"], **wrong})


def test_the_command_makes_enough_for_a_list(tmp_path, capsys):
    out, players = tmp_path / "drive.pdf", tmp_path / "players.txt"
    players.write_text(f"Jo\nAl\nDi\nEd\n{NO_FONT}", encoding="utf-8")
    only = ["--only", "card", "--only", "Signs", "--bonus", "5"]
    assert run(["sheets", "--out", str(out), "--players", str(players), *only]) == 0
    assert f"No font on this computer has “{NO_FONT}”" in capsys.readouterr().err
    made = pages(out.read_bytes())
    assert ["5 more for the call" in page for page in made] == [True] * 5 + [False] * 2
    assert run(["sheets", "--out", str(players)]) == 1
    assert players.read_text(encoding="utf-8").startswith("Jo")


def test_the_command_names_its_file_after_the_drive(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert run(["sheets", "--only", "guide", "--title", "Gala", "--date", "2027-03-06"]) == 0
    assert run(["sheets", "--only", "guide", "--date", "6/3/27"]) == 1
    assert "year-month-day" in capsys.readouterr().err
    assert [path.name for path in tmp_path.iterdir()] == ["gala-2027-03-06-sheets.pdf"]


def test_a_full_disk_spares_the_last_pdf(tmp_path, monkeypatch):
    monkeypatch.setattr(
        "beetle_kiosk.tools.printing.printout.Printout.pdf", lambda *_, **__: b"this week's"
    )
    (out := tmp_path / "drive.pdf").write_bytes(b"last week's")
    with full_disk():
        status = run(["sheets", "--only", "card", "--out", str(out)])
    assert (status, out.read_bytes()) == (1, b"last week's")


def test_the_built_in_art_is_printed_as_paths_and_a_blank_card_is_drawn_once(classic):
    assert b"/Image" not in classic
    one, many = (make_pdf(CLASSIC, ["card"], rounds=30, names=["Jo"] * n) for n in (1, 101))
    assert len(many) - len(one) < 100 * 1000


def test_every_built_in_piece_uses_only_what_a_sheet_can_print():
    for path in sorted(ART.rglob("*.svg")):
        for piece in fromstring(path.read_text("utf-8")).iterfind("{*}g"):
            for child in piece:
                paths = list(child) if set(child.attrib) == {"clip-path"} else [child]
                assert all(set(each.attrib) <= PAINT and "d" in each.attrib for each in paths), path
