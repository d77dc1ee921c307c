"""Scanning, on simulated photos of the real sheet. `make bench ARGS=scanning` tries many more."""

import base64
import io
import re
import struct
import subprocess
import sys
import threading
import zlib
from dataclasses import replace
from functools import cache
from pathlib import Path
from unittest.mock import create_autospec

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageOps

from beetle_hardware.inputs import Dropped
from beetle_kiosk.cli import run
from beetle_kiosk.creatures.creature import portrait
from beetle_kiosk.creatures.poses import pose
from beetle_kiosk.drawing.medium import COLOUR_DISPLAY, E_PAPER
from beetle_kiosk.engine.effects import Export
from beetle_kiosk.engine.events import Photo
from beetle_kiosk.errors import BeetleError
from beetle_kiosk.files.rules import BUILT_IN, load_rules
from beetle_kiosk.game.collected import Collected
from beetle_kiosk.game.recipe import Recipe
from beetle_kiosk.game.rules import Part
from beetle_kiosk.storage import crayons
from beetle_kiosk.tools.scanning import locating, photo, scan, scanner, sheet
from tests.journey import TOUCH, Journey
from tests.needs import program
from tests.tools.scanning import photos

CLASSIC = load_rules("classic")


@pytest.fixture(scope="module", autouse=True)
def poppler():
    program("pdftoppm", "install poppler-utils")


@cache
def page():
    return photos.coloured(1, seat=1, paper="letter", scribbled=True, sky=True)


@cache
def snapshot():
    return photos.photographed(page().image, 1)


@pytest.fixture(scope="module")
def dropped(tmp_path_factory):
    """A kiosk on whose window a photo has been dropped, with another file."""
    folder = tmp_path_factory.mktemp("dropped")
    (folder / "IMG_1.jpg").write_bytes(photos.jpeg(snapshot(), orientation=6))
    (folder / "notes.txt").write_text("Milk")
    table = Journey(folder / "state", TOUCH)
    for name in ("notes.txt", "IMG_1.jpg"):
        table.loop.handle(0, Dropped(str(folder / name)))
    return table.wait(2)


def test_a_dropped_photo_joins_the_collection_in_its_own_colours(dropped):
    (beetle,) = dropped.scene.collected
    assert dropped.notice.startswith("1 of 2 photos could not be added. notes.txt: That is not")
    assert beetle.recipe.species == "stag"
    assert photos.crayons_seen(CLASSIC, beetle.recipe, COLOUR_DISPLAY) == page().crayons


def test_it_walks_in_colour_and_is_its_species_on_e_paper(dropped):
    looks, size = dropped.store.collection[0].recipe, (120, 150)
    steps = [
        pose(CLASSIC, CLASSIC.whole, looks, size, COLOUR_DISPLAY, at)[0] for at in (0.15, 0.45)
    ]
    assert steps[0].tobytes() != steps[1].tobytes()
    both = [
        portrait(CLASSIC, CLASSIC.whole, each, size, E_PAPER) for each in (looks, Recipe("stag"))
    ]
    assert both[0].tobytes() == both[1].tobytes()


def test_only_the_cut_out_is_kept_and_the_head_has_no_eyes(dropped):
    svg = Path(dropped.store.collection[0].recipe.skin).read_bytes()
    assert sorted(each.suffix for each in (dropped.store.folder / crayons.FOLDER).iterdir()) == [
        ".json",
        ".svg",
    ]
    pieces = dict(re.findall(rb'<g id="([^"]+)".*?base64,([^"]+)', svg))
    assert len(pieces) == CLASSIC.size
    for data in map(base64.b64decode, pieces.values()):
        assert photos.SECRET.encode() not in svg + data
        image = Image.open(io.BytesIO(data))
        assert not image.getexif()
        assert not np.asarray(image)[[0, -1], :, 3].any(), "its edges are clear"
    head = np.asarray(Image.open(io.BytesIO(base64.b64decode(pieces[b"head"]))), float)
    wax = head[(head[..., 3] > 250) & (head[..., :3].max(axis=2) > 170)][:, :3]
    assert {page().crayons[each] for each in ("eye-1", "eye-2")} != {page().crayons["head"]}
    own = np.argmax(photos.CRAYONS[page().crayons["head"]])
    assert (wax.argmax(axis=1) == own).mean() > 0.97


def test_a_failed_photo_is_not_told_as_if_it_were_about_the_last_beetle(tmp_path, monkeypatch):
    def scan_pages(data, rules):
        both_sent.wait()
        yield "", BeetleError("It is blurred.") if data == b"blurred" else ()

    both_sent, added = threading.Event(), create_autospec(Collected, instance=True)
    added.name = "Sir Spot"
    monkeypatch.setattr(scanner, "scan_pages", scan_pages)
    monkeypatch.setattr(crayons, "add", lambda state: added)
    table = Journey(tmp_path, TOUCH)
    for data in (b"sharp", b"blurred"):
        table.loop.handle(0, Photo("photo", data))
    both_sent.set()
    assert table.wait(1).notice == "1 of 2 photos could not be added. Photo 2: It is blurred."
    assert table.send(Photo("photo", b"sharp")).wait(1).notice.startswith("Sir Spot joined")
    table.adapters.handlers[Export](Export("rows.csv", ()))
    assert table.wait(1).notice.startswith("Saved in")
    assert table.send(Photo("photo", b"blurred")).wait(1).notice == "It is blurred."


def test_a_camera_is_told_what_to_do_and_play_goes_on(tmp_path):
    table = Journey(tmp_path, TOUCH, players=2).send(Photo("photo", b"\0\0\0\x18ftypheic" * 9))
    assert "HEIC: export it as a JPEG" in table.wait(0).notice
    assert len(table.roll(1).match.rolls) == 1


def test_the_first_page_of_the_sheets_makes_a_game_of_its_own(tmp_path, capsys):
    pdf, scanned, out = tmp_path / "c.pdf", tmp_path / "scan.png", tmp_path / "out"
    assert run(["sheets", "--only", "colouring", "--rules", "spider", "--out", str(pdf)]) == 0
    photos.rasterised(pdf.read_bytes()).save(scanned, compress_level=1)
    out.mkdir()
    (out / "crayon-1.toml").write_text("mine")
    assert run(["scan", str(scanned), "--out", str(out), "--state-dir", str(tmp_path / "s")]) == 0
    assert f"beetle play --rules {out / 'crayon-2.toml'}" in capsys.readouterr().out
    made = load_rules(str(out / "crayon-2.toml"))
    assert made == replace(load_rules("spider"), art=str(out / "crayon-2.svg"))
    assert (out / "crayon-1.toml").read_text() == "mine"
    assert not crayons.listed(tmp_path / "s")


def tiff(*pages, **options):
    pages[0].save(file := io.BytesIO(), "TIFF", save_all=True, append_images=pages[1:], **options)
    return file.getvalue()


def test_every_page_of_a_scan_is_read_and_a_cover_is_named(tmp_path, capsys):
    (folder := tmp_path / "Scans [2]").mkdir()
    sheets = [photos.printed("classic", 1, "letter")[0], page().image]
    cover = Image.new("L", (300, 400), 255)
    (folder / "class.tif").write_bytes(tiff(cover, *sheets, compression="tiff_lzw"))
    assert run(["scan", str(folder / "*.tif"), "--state-dir", str(tmp_path)]) == 1
    out, err = capsys.readouterr()
    assert re.findall(r"class.tif, page (\d): .* is in the collection", out) == ["2", "3"]
    assert len(crayons.listed(tmp_path)) == 2
    assert re.fullmatch(r".*page 1: No colouring sheet.* Beetle's colouring sheets, .*\n", err)


def test_a_preview_or_a_depth_map_is_no_page_and_a_damaged_page_hides_no_other():
    dot, preview = Image.new("RGB", (9, 9)), Image.new("RGB", (3, 3))
    preview.encoderinfo = {"tiffinfo": {254: 1}}
    assert photo.pages(tiff(dot, preview, dot)) == [0, 2]
    dot.save(file := io.BytesIO(), "MPO", save_all=True, append_images=[dot])
    assert photo.pages(file.getvalue()) == [0]
    whole = tiff(dot, dot)
    cut = whole[: len(whole) // 2 + 4]
    assert photo.pages(cut) == [0, 1]
    assert photo.opened(cut).size == dot.size
    with pytest.raises(BeetleError, match="cut short"):
        photo.opened(cut, 1)
    with pytest.raises(BeetleError, match="over 200 pages"):
        photo.pages(tiff(*[Image.new("1", (1, 1))] * 201))


@pytest.mark.parametrize(
    ("mode", "compression"),
    [
        *(("RGB", each) for each in ("raw", "tiff_lzw", "tiff_adobe_deflate", "packbits", "jpeg")),
        *((each, "tiff_lzw") for each in ("P", "CMYK", "RGBA", "I;16")),
        *((each, "raw") for each in ("P", "1", "I;16")),
        ("YCbCr", "jpeg"),
        ("1", "group4"),
    ],
)
@pytest.mark.parametrize("options", [{}, {"strip_size": 2**30, "tiffinfo": {274: 6}}])
def test_a_tiff_is_read_as_it_is_stored(mode, compression, options):
    picture = page().image.resize((83, 101)).convert("L" if mode == "I;16" else "RGB").convert(mode)
    as_stored = Image.open(io.BytesIO(tiff(picture, compression=compression)))
    wanted = as_stored.point(lambda level: level / 256) if mode == "I;16" else as_stored
    read = photo.opened(tiff(picture, compression=compression, **options))
    assert np.abs(np.asarray(read, int) - np.asarray(wanted.convert("RGB"))).max() <= 1


@pytest.mark.skipif(sys.platform != "linux", reason="it reads Linux's peak of memory")
@pytest.mark.parametrize("compression", ["tiff_lzw", "raw"])
def test_a_turned_tiff_in_one_strip_is_never_held_whole(tmp_path, compression):
    """A whole picture takes 4 bytes a pixel, and this one reduced takes 1."""
    options = {"compression": compression, "strip_size": 2**30, "tiffinfo": {274: 6}}
    Image.new("RGB", (4000, 3000), "red").save(path := tmp_path / "a.tif", **options)
    script = """
import pathlib, re, sys
from beetle_kiosk.tools.scanning import photo
peak = lambda: int(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])
before = peak()
photo.opened(pathlib.Path(sys.argv[1]))
print(peak() - before)
"""
    assert int(subprocess.check_output([sys.executable, "-c", script, path])) < 2 * 12_000


def test_a_sheet_with_a_corner_bent_up_is_not_flat():
    bent, frame = photos.printed("classic", 1, "letter")[0].copy(), page().frame
    assert locating.locate(bent, ()).seat == 1
    corner = frame.cut_top(110)[0].cut_left(110)[0].inset(-10)
    bent.paste(
        bent.crop(corner.corners).rotate(40, expand=True, fillcolor="white"),
        corner.moved(-25, -25)[:2],
    )
    with pytest.raises(BeetleError, match="not flat"):
        locating.locate(bent, ())


def test_a_mirrored_photo_is_found_the_right_way_round():
    shot = snapshot()
    plain, mirrored = (locating.locate(each, ()) for each in (shot, ImageOps.mirror(shot)))
    middle = np.array([sheet.PICTURE.corners[:2]], float)
    (x, y), (back, down) = (
        locating.project(locating.homography(each.on_sheet, each.in_photo), middle)[0]
        for each in (plain, mirrored)
    )
    assert (x, y) == pytest.approx((shot.width - back, down), abs=8)


def huge_png():
    header = b"IHDR" + struct.pack(">IIBBBBB", 9000, 6000, 8, 2, 0, 0, 0)
    chunk = struct.pack(">I", 13) + header + struct.pack(">I", zlib.crc32(header))
    return b"\x89PNG\r\n\x1a\n" + chunk + b"\0\0\0\0IDAT"


def covered():
    image, frame = page().image.copy(), page().frame
    ImageDraw.Draw(image).rectangle(frame.inset(0, 125).corners, (220, 170, 140))
    return image


def two_sheets():
    both = Image.new("RGB", (page().image.width * 2, page().image.height))
    for x in (0, page().image.width):
        both.paste(page().image, (x, 0))
    return both


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: photos.photographed(page().image, 2, (800, 600), blur=1.2), "too blurred"),
        (lambda: page().image.crop(page().frame.inset(0, 125).corners), "No colouring sheet"),
        (lambda: Image.new("RGB", (3000, 1)), "No colouring sheet"),
        (lambda: photos.printed("classic", 1, "letter")[0].crop((0, 0, 1080, 700)), "corners"),
        (covered, "nothing lying on it"),
        (two_sheets, "one at a time"),
        (huge_png, "over 50 megapixels"),
        (lambda: photos.jpeg(snapshot())[:9000], "cut short"),
        (lambda: tiff(snapshot(), compression="tiff_lzw").replace(b"\x80", b"\xff", 99), "damaged"),
        (lambda: b"%PDF-1.4", "as a JPEG"),
        (lambda: b"", "not a photo"),
    ],
)
def test_a_bad_photo_gets_a_sentence(make, words):
    made = make()
    with pytest.raises(BeetleError, match=words):
        scan(made if isinstance(made, bytes) else photos.jpeg(made))


@pytest.mark.parametrize(
    ("mode", "kind", "fill", "level"),
    [
        ("I;16", "PNG", 0x8000, 128),
        ("RGBA", "PNG", (0, 0, 0, 0), 255),
        ("1", "TIFF", 1, 255),
        ("CMYK", "JPEG", (0, 0, 0, 0), 255),
        ("L", "BMP", 90, 90),
        ("RGB", "WEBP", (90, 90, 90), 90),
    ],
)
def test_whatever_a_scanner_saves_is_read_alike(mode, kind, fill, level):
    Image.new(mode, (2700, 70), fill).save(file := io.BytesIO(), kind)
    assert np.abs(np.asarray(photo.opened(file.getvalue()), int) - level).max() <= 2


def test_any_beetle_can_read_the_sheet_of_any_rules_with_built_in_art():
    four_legs = replace(CLASSIC, parts=(Part("body", (1,)), Part("leg", (2,), 4)))
    for rules in (*map(load_rules, BUILT_IN), four_legs):
        marker = sheet.Marker(1, 3, 5, sheet.creature_number(sheet.printed_rules(rules)))
        assert sheet.rules_of(sheet.Marker.read(str(marker)), ()).art == rules.art
