"""A preview against the PDF itself, as poppler draws it."""

import io

import pytest
from PIL import Image, ImageChops, ImageFilter

from beetle_kiosk.drive.host.printouts import sheets
from beetle_kiosk.drive.referee.state import Plan
from beetle_kiosk.files.rules import load_rules
from beetle_kiosk.tools.printing.details import Prizewinner, TableLink
from tests.poppler import rasterise

WIDE = 840


@pytest.mark.parametrize("kind", ["signs", "certificate"])  # Between them, every kind of mark.
def test_a_preview_looks_like_its_pdf(kind):
    plan = Plan(load_rules("classic"), title="Siân’s <b>& Δρόμος")
    winners, links = [Prizewinner("first", "प्रिया शर्मा")], [TableLink("http://a/t/B", "BCDF-GHJK")]
    made = sheets(plan, [kind], tables=1, winners=winners, links=links)
    both = rasterise(made.pdf(), 72, "-scale-to", 1188)[0], Image.open(io.BytesIO(made.png(WIDE)))
    printed, preview = (each.convert("RGB").crop((0, 0, WIDE, 1188)) for each in both)
    blur = ImageFilter.GaussianBlur(3)  # The two smooth their edges differently.
    apart = ImageChops.difference(printed.filter(blur), preview.filter(blur))
    assert apart.convert("L").getextrema()[1] < 60
