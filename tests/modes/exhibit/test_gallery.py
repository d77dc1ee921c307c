"""A museum's own folder: the manual's example as it would lie on a Pi's card, and slips in it."""

import shutil
import threading
import wave
from pathlib import Path

import pytest
from pypdf import PdfReader

from beetle_kiosk import cli
from beetle_kiosk.drawing.look import Look
from beetle_kiosk.drawing.medium import COLOUR_DISPLAY
from beetle_kiosk.errors import BeetleError
from beetle_kiosk.modes.exhibit import words_file
from beetle_kiosk.modes.exhibit.flow import WARNING_AFTER
from beetle_kiosk.modes.exhibit.scenes import Placing, SpecimenLabel
from beetle_kiosk.screens import picture
from beetle_kiosk.settings.sources import Sources
from tests.modes.exhibit.samples import PERFECT, museum

EXAMPLE = Path(__file__).parents[3] / "docs/example-gallery"
OWL = """name = "Owl"
shout = "Hoot!"
[parts.elytron]
faces = [1]
count = 3
per_roll = 2
plural = "elytra"
"""


@pytest.fixture
def card(tmp_path):
    """With what a Mac and Windows leave on a card."""
    card = shutil.copytree(EXAMPLE, tmp_path / "boot/firmware")
    (card / "gallery/words/cy").mkdir()
    for litter in ("._gallery.toml", "words/._cy.toml", "words/cy/.DS_Store", "words/cy/Thumbs.db"):
        (card / "gallery" / litter).write_bytes(b"\0\5\26\7")
    return card


def small(folder, words, code="cy", more="", gallery=None):
    """The settings file of a gallery that has only these words."""
    (folder / "words").mkdir()
    (folder / "words" / f"{code}.toml").write_text(words, "utf-8")
    (folder / "owl.toml").write_text(OWL)
    if gallery:
        (folder / "gallery.toml").write_text(gallery)
    config = folder / "beetle.toml"
    config.write_text(f'mode = "exhibit"\nlanguages = "{code}"\ngallery = "."\n{more}')
    return config


def record(folder, *names):
    folder.mkdir(exist_ok=True)
    for name in names:
        with wave.open(str(folder / f"{name}.wav"), "wb") as wav:
            wav.setparams((1, 2, 8000, 0, "NONE", ""))
            wav.writeframes(name.encode() * 200)


def started(folder, config):
    kiosk = museum(folder / "state", config=config)
    for thread in threading.enumerate():
        if thread.name == "recordings":
            thread.join()
    return kiosk.wait(0)


def run(capsys, *words):
    return cli.run(list(map(str, words))), *capsys.readouterr()


def test_the_example_plays_from_a_card_and_writes_nothing_to_it(card, tmp_path):
    words = card / "gallery/words"
    text = (words / "cy.toml").read_text("utf-8")
    (words / "cy.toml").unlink()
    (words / "CY.toml.txt").write_bytes(text.replace("\n", "\r\n").encode("utf-16"))
    record(
        words / "cy", "press-to-roll", "Part Body", "number-1", "specimen-glow-worm-body", "to-go"
    )
    before = sorted(card.rglob("*"))
    kiosk = started(tmp_path, card / "beetle.toml")
    assert (kiosk.notice, kiosk.scene.titles) == ("", ("Chwilod y cwm", "Beetles of the valley"))
    page = picture.render(kiosk.scene, Look((400, 300), COLOUR_DISPLAY))
    assert page.getpixel((3, 297)) == (0x22, 0x38, 0x4F)
    assert kiosk.roll(*PERFECT).until(SpecimenLabel).scene.name == "Chwilen gorniog"
    kiosk.until(Placing).wait(3).roll(1)
    # The count to go is left out whole, as its number has no recording.
    assert kiosk.said == [
        "rattle",
        "number-1",
        "Part Body",
        "specimen-glow-worm-body",
        "press-to-roll",
    ]
    assert kiosk.scene.rules.art == str(card / "gallery/glow-worm.svg")
    assert "gwryw" in kiosk.roll(2, 4, 5).scene.now.fact  # The feelers have no fact.
    assert kiosk.roll(3, 3, 6).until(SpecimenLabel).scene.latin == "Lampyris noctiluca"
    assert sorted(card.rglob("*")) == before


@pytest.mark.parametrize(
    ("line", "fault"),
    [
        (
            'you-took = "Cymeroch chi {nifer}"',
            "you-took has {nifer}, and its placeholders are: {count}",
        ),
        ('you-beat = "Curoch chi {count}"', "you-beat must have {total} where the number goes"),
        ('still-there = "Helo {"', "still-there has {, and its placeholders are: none"),
        ('to-go.one = "Un"\nto-go.other = "{count}"', "to-go.two is missing: the forms of cy are"),
        ('still-their = "Helo?"', "still-their is not a line: did you mean still-there?"),
        ('[specimen.stag]\nstill-there = "Helo?"', "move it above the first [heading]"),
        ('still-there = ""', "still-there must have 1 to 80 characters, not 0"),
        ('ends-soon = "A"\nEnds_Soon = "B"', "ends-soon is given twice"),
        ("still-there = “Helo?”", "line 1: use straight quotes"),
        ("version = 2", "reads version 1"),
    ],
)
def test_a_broken_line_is_named_and_the_service_still_starts(tmp_path, capsys, line, fault):
    config = small(tmp_path, line)
    status, _, error = run(capsys, "settings", "--config", config, "--state-dir", tmp_path)
    assert (status, error.count("\n")) == (1, 1) and fault in error and "cy.toml" in error
    kiosk = started(tmp_path, config)
    assert kiosk.notice == "Staff: mae neges yn y ddewislen"
    assert kiosk.roll(1).wait(41).scene.question == "Ydych chi yno o hyd?"


@pytest.mark.parametrize(
    ("gallery", "fault"),
    [
        ('heading = "#ffee88"', "heading is too pale"),
        ('band = "navy"', "band must be a colour such as"),
        ('logo = "lost.png"', "lost.png cannot be read"),
        ('logos = "a.png"', "did you mean logo?"),
        ("[specimen.stagg]", "did you mean stag?"),
        ('[specimen.stag]\nphoto = "lost.jpg"', "lost.jpg cannot be read"),
        ('[specimen.dor]\nart = "dor.jpg"', 'write photo = "dor.jpg"'),
        ('[specimen.dor]\nart = "scarab"', "cy.toml: specimen-dor-leg is missing"),
        ('[specimen.stag]\nlatin = "Dorcus parallelipipedus"', "specimen-stag-name is missing"),
    ],
)
def test_a_fault_in_the_gallery_is_named_and_a_visit_still_ends(tmp_path, gallery, fault):
    config = small(tmp_path, "", gallery=gallery)
    with pytest.raises(BeetleError) as raised:
        Sources.read({}, config).plan()
    assert fault in str(raised.value)
    assert started(tmp_path, config).finish().scene.count == 7


def test_a_new_language_is_told_each_line_that_it_lacks(tmp_path):
    forms = 'one = "1 część", few = "{count} części", many = "{ Count } części!"'
    config = small(tmp_path, f"to-go = {{ {forms} }}", "pl")
    with pytest.raises(BeetleError, match=r"pl\.toml: press-to-roll is missing"):
        Sources.read({}, config).plan()
    kiosk = started(tmp_path, config)
    assert (kiosk.roll(1).scene.now.to_go, kiosk.said) == ("12 części!", ["rattle"])


def test_own_parts_need_lines_in_any_language_but_english(tmp_path):
    config = small(tmp_path, 'parts-elytron = "Cloriau!"', more='rules = "owl.toml"')
    with pytest.raises(BeetleError, match=r"shout-hoot is missing.\n.*part-elytron is missing.$"):
        Sources.read({}, config).plan()
    kiosk = museum(tmp_path / "cy", config=config)
    assert (kiosk.roll(1).scene.now.result, kiosk.roll(1).scene.cry) == (
        "Cloriau!",
        "Wedi gorffen!",
    )
    kiosk = museum(tmp_path / "en", config=config, languages="en").roll(1)
    assert (kiosk.scene.now.result, kiosk.said[2], kiosk.notice) == ("Elytra!", "part-new", "")


def test_the_voice_never_says_an_english_line_that_was_changed(tmp_path):
    kiosk = started(tmp_path, small(tmp_path, 'press-to-roll = "Hit it!"', "en")).roll(1)
    assert (kiosk.scene.prompt, kiosk.said[-1]) == ("Hit it!", "number-6")


def test_the_script_lists_what_to_record_and_bad_recordings_are_named(tmp_path, capsys):
    config = small(tmp_path, "")
    record(tmp_path / "words/cy", "still-there", "stil-there")
    (tmp_path / "words/cy/ends-soon.m4a").write_text("no sound")
    status, script, error = run(capsys, "words", "CY", "--config", config)
    assert status == 0 and "stil-there.wav is not in the script: did you mean still-there?" in error
    assert (
        "\nstill-there,Ydych chi yno o hyd?,yes\n" in script and "\nyou-took-2,tafliad,\n" in script
    )
    assert "shout-snowman" not in script and "\nnumber-100," in script
    (tmp_path / "words/cy/stil-there.wav").unlink()
    status, _, error = run(capsys, "settings", "--config", config, "--state-dir", tmp_path)
    assert status == 1 and "ends-soon.m4a cannot be played" in error


def test_the_printed_file_is_a_whole_words_file(tmp_path, capsys):
    config = small(tmp_path, run(capsys, "words", "nl", "--file")[1], "nl")
    assert Sources.read({}, config).plan().content.names == {"nl": "English"}


def test_the_funders_page_has_the_logo_and_words_one_short_visit(card, tmp_path, capsys):
    config = card / "beetle.toml"
    museum(tmp_path).finish()
    for name, more in (("plain.pdf", ()), ("own.pdf", ("--config", config))):
        run(capsys, "history", "--pdf", tmp_path / name, "--state-dir", tmp_path, *more)
    plain, own = (PdfReader(tmp_path / name).pages[0] for name in ("plain.pdf", "own.pdf"))
    assert len(own.images) == len(plain.images) + 1
    text = " ".join(own.extract_text().split())
    assert "1 visit " in text and "4 s to finish" in text


def test_the_days_are_printed(tmp_path, capsys):
    museum(tmp_path, languages="de").finish()
    rows = run(capsys, "history", "--days", "--state-dir", tmp_path)[1].splitlines()
    assert "language de" in rows[0] and rows[1].split(",")[1:7] == ["1", "1", "0", "0", "4", "1"]


@pytest.mark.parametrize(
    ("right", "slip"),
    [
        ("latin =", "latn ="),
        ("glow-worm.svg", "lost.svg"),
        ("[specimen.stag] ", "[specimen.stag]\nlatin = 1.5"),
        ("[specimen.", "[specimens."),
        ('"logo.svg"', "“logo.svg”"),
    ],
)
def test_a_refused_specimen_is_one_fault_whatever_words_it_has(card, right, slip):
    record(card / "gallery/words/cy", "specimen-glow-worm-name", "specimen-stag-name")
    file = card / "gallery/gallery.toml"
    file.write_text(file.read_text().replace(right, slip), "utf-8")
    with pytest.raises(BeetleError) as raised:
        Sources.read({}, card / "beetle.toml").plan()
    assert str(raised.value).startswith(str(file)) and "\n" not in str(raised.value)


def test_words_with_no_next_button_have_no_fault_and_get_an_arrow(tmp_path):
    english = words_file.shipped_file("en").read_text("utf-8")
    kiosk = started(tmp_path, small(tmp_path, english.replace("next-button", "# "), "nl"))
    assert (kiosk.notice, kiosk.press().wait(WARNING_AFTER).scene.press_label) == ("", "→")
