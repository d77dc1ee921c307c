import pytest

from beetle_kiosk.errors import BeetleError
from beetle_kiosk.files.rules import load_rules
from beetle_kiosk.game import rulebook
from beetle_kiosk.game.rules import Part, Rules
from beetle_kiosk.media.checked_rules import load_checked

CLEAN = """name = "Käfer"
[parts.body]
faces = [1]
[parts.leg]
faces = [2, 3]
count = 4
needs = ["body"]
"""
AS_TYPED = """Name = "Käfer"

[Parts.Body]
Faces = 1
[Parts.LEG]
faces = "2, 3"
Count = "4"
needs = "Body"
"""
RULES = Rules("Käfer", (Part("body", (1,)), Part("leg", (2, 3), 4, needs=("body",))))


@pytest.fixture
def load(tmp_path):
    def load(text, encoding="utf-8"):
        (tmp_path / "own.toml").write_bytes(text.encode(encoding))
        return load_checked(str(tmp_path / "own.toml"))

    return load


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", [CLEAN, AS_TYPED, CLEAN.replace("\n", "\r\n")])
def test_a_file_reads_the_same_however_it_was_saved(load, text, encoding):
    assert load(text, encoding) == RULES


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("faces = [1]", 'faces = [1]\nneeds = ["leg"]', "cycle.*(body needs leg|leg needs body)"),
        ('["body"]', '["leg"]', "cycle.*leg needs leg"),
        ('["body"]', '["bdy"]', "leg needs an unknown part, bdy: did you mean body"),
        ("[1]", "[7]", "no roll draws body on 7: the faces are 1 to 6"),
        ("[1]", "[]", "no face draws body"),
        ('"Käfer"', '"K"\ndice = 2', "no roll draws body on 1: the faces are 2 to 12"),
        ("count = 4", "count = 0", r"\[parts.leg\], count must be a whole number from 1"),
        ("count = 4", "count = true", "count must be a whole number"),
        ("count = 4", "count = 40", "41 pieces in all, and the limit is 40"),
        ("count = 4", "cuont = 4", "cuont is not a known key: did you mean count"),
        ("[parts.leg]", "[parts.BODY]", "two parts are called body"),
        ('name = "Käfer"', "", "need a name"),
        ('"Käfer"', "“Käfer”", "line 1: .*curly quotes"),
        ('"Käfer"', '"K"\nart = "beatle"', "did you mean beetle"),
        ('"Käfer"', '"K"\nart = "gone.svg"', "gone.svg"),
        ('"Käfer"', '"K"\nrecording = "gone.wav"', "gone.wav"),
        ('"Käfer"', '"K"\nversion = 2', "version 1"),
        ("count = 4", "#" * 70_000, "limit of 64 KB"),
        ("count = 4", "a." * 31_000 + "a = 1", "line 6: this has far too many dots"),
        ("count = 4", "x = {" + '"a" . ' * 9000 + "a = 1}", "line 6: this has far too many dots"),
        ("count = 4", "count = " + "[" * 5000, "too long or deep"),
        ('["body"]', "[]" + "".join(f"\n[parts.p{n}]" for n in range(11)), "limit is 12"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_file_is_refused_with_its_cause(load, old, new, cause):
    with pytest.raises(BeetleError, match=cause):
        load(CLEAN.replace(old, new))


def test_a_built_in_name_is_found_in_any_case_and_a_misspelt_one_is_suggested():
    assert load_rules("Head First") == load_rules("head-first")
    with pytest.raises(BeetleError, match="did you mean british"):
        load_rules("brittish")


def test_rules_are_explained_in_plain_words():
    assert rulebook.explain(RULES) == [
        "Roll one die, and draw the part for that number:",
        "       1  the body",
        "  2 or 3  4 legs, after the body",
        "A roll of 4, 5 or 6 draws nothing.",
        'The first to draw all 5 pieces shouts "Beetle!"',
    ]
    assert rulebook.duration(load_rules("classic"), 4) == (
        "About 44 rolls to finish, and 4 minutes a round for 4 players."
    )
