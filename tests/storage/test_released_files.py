"""What each release printed, and the files that its users wrote, still work."""

import asyncio
import json
from urllib.parse import urlsplit

import pytest
import zxingcpp
from PIL import ImageChops, ImageFilter, ImageStat

from beetle_kiosk.cli import run
from beetle_kiosk.drawing.box import Box
from beetle_kiosk.files.rules import load_rules
from beetle_kiosk.settings.sources import Sources
from beetle_kiosk.storage import crayons
from beetle_kiosk.tools.scanning import locating
from beetle_kiosk.tools.scanning.sheet import FRAME, PICTURE
from beetle_kiosk.tools.scanning.template import Template
from tests import running
from tests.drive.phones.hall import phone_hall
from tests.journey import TERMINAL, Journey
from tests.poppler import rasterise
from tests.storage.releases import released, seen
from tests.tools.scanning import photos

PER_MM = 3


@pytest.fixture
def files(tmp_path):
    return released(tmp_path / "files", "2.0.0-files")


def pages(pdf):
    return rasterise(pdf.read_bytes(), PER_MM * 25.4)


@pytest.mark.parametrize("release", ["1.0.0", "2.0.0"])
def test_settings_and_rules_files_mean_what_they_did(release, tmp_path, capsys):
    released(tmp_path, f"{release}-files")
    then = seen(f"{release}-files")
    for name in (each for each in then if each.endswith(".toml")):
        assert run(["settings", "--config", str(tmp_path / name)]) == 0
        said = capsys.readouterr().out.replace("\\\\", "/")  # Windows' paths, in TOML.
        lines = said.replace(f"{tmp_path.as_posix()}/", "").splitlines()
        assert sorted(each for each in lines if each.endswith("# file")) == sorted(then[name])
    assert run(["odds", "--rules", str(tmp_path / "example/owl.toml"), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["mean"] == then["odds"]["mean"]


def test_a_gallery_a_words_file_and_a_scanned_game_play(files, tmp_path):
    museum = Sources.read({}, files / "example-gallery/beetle.toml").checked_plan().content
    assert [each.id for each in museum.specimens] == ["stag", "glow-worm"]
    (files / "welsh.toml").write_text('mode = "exhibit"\nlanguages = ["cy"]\ngallery = "welsh"')
    words = files / "welsh/words/cy.toml"
    words.write_text(words.read_text("utf-8").replace('\ntitle = "', '\ntitle = "Ein '), "utf-8")
    visit = Journey(tmp_path / "museum", config=files / "welsh.toml")
    assert "Ein " in str(visit.scene.words()) and not visit.notice
    rules = str(files / "scanned/crayon-1.toml")
    table = Journey(tmp_path / "table", TERMINAL, rules=rules, players=1, computer=False)
    assert len(table.roll(1).match.rolls) == 1 and not table.notice


def test_a_tablets_link_is_the_same(files, capsys):
    running.run(files, lambda loop: None, screen="browser", bind="127.0.0.1:0")
    assert f"/{seen('2.0.0-files')['link key']}/" in capsys.readouterr().out


def test_the_code_on_each_sign_opens_its_table(files, tmp_path):
    found = (zxingcpp.read_barcodes(page) for page in pages(files / "signs.pdf"))
    links = [urlsplit(code.text) for codes in found for code in codes]

    async def evening():
        async with phone_hall(released(tmp_path / "state", "2.0.0") / "drive") as hall:
            assert {each.netloc for each in links} == {f"{hall.site.phones.links.host_name}:8013"}
            shown = [(await hall.get(f"{hall.origin}{each.path}/choose"))[1] for each in links]
            assert all(f"Table {n}<" in page for n, page in zip((1, 2), shown, strict=True))

    asyncio.run(evening())


@pytest.mark.parametrize(("name", "count"), [("classic", 6), ("spider", 1), ("owl", 1)])
def test_each_colouring_sheet_is_known_and_has_its_lines_where_they_are_cut(files, name, count):
    rules = load_rules(str(files / "example/owl.toml") if name == "owl" else name)
    for seat, page in zip(range(count), pages(files / f"{name}.pdf"), strict=True):
        found = locating.locate(page, [rules])
        assert (found.seat, found.rules.art) == (seat, rules.art)
        lines = Template.of(found.rules, seat, PER_MM).lines()
        assert (PICTURE.x, PICTURE.y * 2 + PICTURE.h) == (FRAME.x, FRAME.h), "It is centred."
        ink = page.crop(Box(0, 0, *page.size).middle(*lines.size).corners).convert("L")
        near = ImageChops.invert(ink).filter(ImageFilter.MaxFilter(3))
        assert ImageStat.Stat(near, lines.point(lambda level: 255 * (level > 200))).mean[0] > 230


def test_a_photo_of_a_colouring_sheet_joins_the_collection(files, tmp_path):
    page = photos.rasterised((files / "classic.pdf").read_bytes())
    (photo := tmp_path / "photo.jpg").write_bytes(photos.jpeg(photos.photographed(page, 1)))
    assert run(["scan", str(photo), "--state-dir", str(tmp_path / "state")]) == 0
    assert [each.recipe.species for each in crayons.read(tmp_path / "state")] == ["ladybird"]
