"""No drawing may crash the program, hang it or use up its memory."""

import base64
import io
import struct
import sys
import time
import zlib
from contextlib import closing

import pytest
from PIL import Image

from beetle_kiosk.creatures.creature import portrait
from beetle_kiosk.drawing.medium import COLOUR_DISPLAY
from beetle_kiosk.errors import BeetleError
from beetle_kiosk.game.rules import Part
from beetle_kiosk.media import own_art
from beetle_kiosk.media.art import artwork, check_art
from beetle_kiosk.media.worker import Allowance, Worker
from tests.media.test_art import BODY, LEGS, rules_for, svg

RED = (0xCC, 0, 0, 255)
only_linux = pytest.mark.skipif(sys.platform != "linux", reason="only Linux limits memory")


def with_body(tmp_path, markup):
    return rules_for(tmp_path / "a.svg", svg(f'<g id="body">{markup}</g>{LEGS}'))


def ring(tag, attribute):
    links = "".join(
        f'<{tag} id="r{n}" width="5" height="5"><rect width="4" height="4" '
        f'{attribute}="url(#r{(n + 1) % 3})"/></{tag}>'
        for n in range(3)
    )
    return f'{links}<rect width="50" height="50" {attribute}="url(#r0)"/>'


def image(data, kind="png"):
    link = f"data:image/{kind};base64,{base64.b64encode(data).decode()}"
    return f'<image x="30" y="10" width="40" height="50" href="{link}"/>'


def vast_png():
    """Only its header is true, and that is all that should be read."""
    file = io.BytesIO()
    Image.new("RGBA", (1, 1)).save(file, "PNG")
    png = file.getvalue()
    header = b"IHDR" + struct.pack(">II", 20_000, 20_000) + png[24:29]
    return png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]


@pytest.mark.parametrize(
    ("markup", "cause"),
    [
        pytest.param(ring("pattern", "fill"), "too much to draw", id="patterns"),
        pytest.param(ring("mask", "mask"), "too much to draw", id="masks"),
        pytest.param(image(vast_png()), "picture of 20,000 by 20,000 pixels", id="picture"),
        pytest.param(
            image(svg(image(vast_png())).encode(), "svg+xml"),
            "too much to draw",
            id="picture in a picture",
            marks=only_linux,
        ),
    ],
)
def test_a_ruinous_drawing_is_refused_and_the_next_is_drawn(tmp_path, markup, cause):
    with pytest.raises(BeetleError, match=cause):
        check_art(with_body(tmp_path, markup))
    check_art(with_body(tmp_path, f"{BODY}<!-- {len(markup)} -->"))


def test_a_drawing_that_never_ends_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(own_art, "CHECK_SECONDS", 0.3)
    noise = '<filter id="f"><feTurbulence baseFrequency=".9" numOctaves="99999999"/></filter>'
    with pytest.raises(BeetleError, match="too much to draw"):
        check_art(with_body(tmp_path, f'{noise}<g filter="url(#f)">{BODY}</g>'))


def test_a_heap_of_large_pieces_is_refused(tmp_path):
    heap = "".join(f'<circle id="shell-{n}" cx="50" cy="50" r="49"/>' for n in range(1, 10))
    with pytest.raises(BeetleError, match="on top of one another"):
        check_art(rules_for(tmp_path / "a.svg", svg(heap), (Part("shell", (1,), 9),)))


@only_linux
def test_what_is_too_much_only_when_large_is_drawn_coarser(tmp_path, caplog):
    tile = (
        '<pattern id="p" width="900" height="900" patternUnits="userSpaceOnUse">'
        '<rect width="99" height="99" fill="#c00"/></pattern>'
    )
    rules = with_body(tmp_path, tile + BODY.replace("#c00", "url(#p)"))
    check_art(rules)
    picture = portrait(rules, rules.whole, 0, (1296, 1296), COLOUR_DISPLAY)
    assert (picture.getpixel((648, 360)), picture.getpixel((250, 360))[3]) == (RED, 0)
    assert "a.svg is too much to draw in full detail" in caplog.text


@pytest.mark.parametrize(("kind", "mode"), [("jpeg", "RGB"), ("png", "P")])
def test_a_large_photo_or_scan_is_shrunk_and_drawn(tmp_path, kind, mode):
    file = io.BytesIO()
    Image.new(mode, (2400, 3000), RED[:3]).save(file, kind)
    rules = with_body(tmp_path, image(file.getvalue(), kind))
    assert artwork(rules, 0).bounds("body") == pytest.approx((30, 10, 40, 50), abs=1)
    picture = portrait(rules, rules.whole, 0, (108, 108), COLOUR_DISPLAY)
    assert picture.getpixel((54, 30)) == pytest.approx(RED, abs=3)


def test_a_worker_that_was_killed_is_replaced(tmp_path, caplog):
    check_art(rules := with_body(tmp_path, f"{BODY}<!-- killed -->"))
    own_art._worker._child.kill()
    own_art._worker._child.wait()
    assert portrait(rules, rules.whole, 0, (108, 108), COLOUR_DISPLAY).getpixel((54, 30)) == RED
    assert caplog.text == ""


def test_a_job_that_only_waits_for_a_slow_disk_keeps_its_allowance():
    with closing(Worker()) as worker:
        worker.run(allowance := Allowance(0.1), time.sleep, 0.3)
    assert allowance.seconds > 0
