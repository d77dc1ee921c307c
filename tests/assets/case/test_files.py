"""The case's files, read back as a cutter, a slicer or a printer would read them."""

import re
from functools import cache
from io import BytesIO, StringIO
from itertools import combinations
from pathlib import Path
from xml.etree.ElementTree import fromstring

import ezdxf
import numpy as np
import pytest
from click.testing import CliRunner
from manifold3d import Mesh64
from pypdf import PdfReader

from assets.workshop.case import laser, printer, sizes, template
from assets.workshop.case.__main__ import files, main
from assets.workshop.case.boards import boards, window
from assets.workshop.case.shapes import Shape, Solid, grown, rect
from assets.workshop.case.sizes import Design
from assets.workshop.case.steps import steps
from tests.poppler import rasterise

READY = Path(__file__).parents[3] / "docs" / "case"
RENEW = 'Run make manual ARGS="case-files case-pictures"'


@cache
def fresh():
    return dict(files())


def read_svg(data):
    """Each layer's outlines, with Y upwards."""
    root = fromstring(data)
    *_, wide, high = root.get("viewBox").split()
    assert (root.get("width"), root.get("height")) == (f"{wide}mm", f"{high}mm")

    def ring(data):
        steps = np.array(re.findall(r"-?[\d.]+", data), float).reshape(-1, 2)
        return steps.cumsum(axis=0) * (1, -1) + (0, float(high))

    return {
        group.get("id"): [ring(part) for path in group for part in path.get("d").split("M")[1:]]
        for group in root
    }


def read_dxf(data):
    drawing = ezdxf.read(StringIO(data.decode()))
    assert drawing.units == ezdxf.units.MM
    assert not drawing.audit().has_errors
    layers = {"engrave": [], "cut": []}
    for outline in drawing.modelspace():
        assert outline.closed
        layers[outline.dxf.layer.lower()].append(np.array(outline.get_points("xy")))
    return layers


def read_stl(data):
    records = np.frombuffer(data, [("floats", "<f4", (4, 3)), ("spare", "<u2")], offset=84)
    assert len(records) == int.from_bytes(data[80:84], "little")
    points, corners = np.unique(
        records["floats"][:, 1:].reshape(-1, 3), axis=0, return_inverse=True
    )
    solid = Solid(Mesh64(points.astype(float), corners.reshape(-1, 3).astype(np.uint64)))
    assert solid.volume() > 0, "It is not watertight"
    return solid


def read_pdf(data, dpi):
    return [np.asarray(page, int) for page in rasterise(data, dpi, "-gray")]


def outlines(rings):
    """A summary that is blind to order, and to the last digits that machines round differently."""
    points = np.concatenate([np.zeros((1, 2)), *rings])
    length = sum(np.linalg.norm(ring - np.roll(ring, 1, 0), axis=1).sum() for ring in rings)
    return [length, *points.max(axis=0), *points.mean(axis=0)]


def same(one, other):
    return grown((one - other) + (other - one), -0.01).is_empty()


def test_the_ready_files_are_those_that_the_model_gives():
    ready = {path.relative_to(READY).as_posix() for path in READY.rglob("*.*")}
    pictures = {f"pictures/{name}.png" for name in ("cases", "lids-standing", *steps(Design()))}
    assert ready == set(fresh()) | pictures, RENEW
    assert sum((READY / name).stat().st_size for name in ready) < 3_000_000


def test_the_ready_sheets_are_what_the_model_gives_in_both_formats():
    for name in (name for name in fresh() if name.endswith(".svg")):
        model = read_svg(fresh()[name])
        path = READY / name
        for ready in read_svg(path.read_bytes()), read_dxf(path.with_suffix(".dxf").read_bytes()):
            assert same(Shape.even_odd(ready["cut"]), Shape.even_odd(model["cut"])), RENEW
            assert outlines(ready["engrave"]) == pytest.approx(outlines(model["engrave"]), 2e-3), (
                RENEW
            )


def test_the_ready_prints_are_watertight_and_what_the_model_gives():
    for name in (name for name in fresh() if name.endswith(".stl")):
        ready, model = read_stl((READY / name).read_bytes()), read_stl(fresh()[name])
        assert ready.volume() == pytest.approx(model.volume(), abs=2), RENEW
        assert same(ready.slice(1), model.slice(1)), RENEW
        assert ready.bounding_box() == pytest.approx(model.bounding_box(), abs=0.01), RENEW


def test_the_ready_template_is_what_the_model_gives():
    ready, model = (READY / "box-template.pdf").read_bytes(), fresh()["box-template.pdf"]
    assert abs(np.array(read_pdf(ready, 40)) - read_pdf(model, 40)).max() < 64, RENEW


def test_both_kinds_of_case_share_the_parts_that_have_one_file():
    table, standing = (printer.on_the_bed(Design(kind)) for kind in sizes.TILTS)
    for name in table.keys() & standing.keys():
        assert table[name].volume() == pytest.approx(standing[name].volume(), abs=0.5), name


def test_the_template_is_full_size_and_clear_of_the_margins_of_a4_and_letter():
    data = (READY / "box-template.pdf").read_bytes()
    box = PdfReader(BytesIO(data)).pages[0].mediabox
    assert box.width <= 11 * 72 + 0.01 and box.height <= 210 / 25.4 * 72 + 0.01
    pages = [page < 235 for page in read_pdf(data, 101.6)]  # Four pixels to a millimetre.
    margin = template.MARGIN * 4
    for ink in pages:
        assert ink.sum() == ink[margin:-margin, margin:-margin].sum()
        across, up = (
            ink[-12 * 4 - 1 : -12 * 4 + 1, : 166 * 4],
            ink[: 175 * 4, 268 * 4 : 269 * 4 + 2],
        )
        assert np.ptp(np.nonzero(across)[1]) / 4 == pytest.approx(150, abs=0.6)
        assert np.ptp(np.nonzero(up)[0]) / 4 == pytest.approx(150, abs=0.6)
    left, low, right, high = window().bounds()
    for line, middle, size in (
        (pages[0][300], 480, right - left),
        (pages[0][:, 150], 400, high - low),
    ):
        inked = np.nonzero(line)[0]
        gap = inked[inked > middle].min() - inked[inked < middle].max()
        assert gap / 4 == pytest.approx(size, abs=0.7)


@pytest.mark.parametrize(
    ("design", "kerf", "size"),
    [
        (Design("standing", 2.7), 0.3, (300, 300)),
        (Design("table", 6, 76), 0.5, (600, 400)),
    ],
)
def test_what_the_beam_leaves_is_the_board(design, kerf, size):
    left = {}
    for name, sheet in laser.sheets(design, kerf, size).items():
        paths = Shape.even_odd(read_svg(laser.svg(sheet))["cut"])
        assert (paths - rect((0, size[0]), (0, size[1]))).is_empty()
        for one, other in combinations(sheet, 2):
            assert (grown(one.cut, 0.4) ^ grown(other.cut, 0.4)).is_empty()
        assert all((each.ink - each.cut).is_empty() for each in sheet)
        if name.startswith(design.kind):
            left |= {(name, n): p for n, p in enumerate(grown(paths, -kerf / 2).decompose())}

    def cornered(shape):
        return shape.translate(tuple(-np.array(shape.bounds()[:2])))

    def is_like(piece, shape):
        turns = (cornered(shape.rotate(turn)) for turn in (0, 90))
        return abs(piece.area() - shape.area()) < 20 and any(
            same(cornered(piece), t) for t in turns
        )

    for board in boards(design).values():
        del left[next(key for key, piece in left.items() if is_like(piece, board.shape))]
    assert not left


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--sheet", "300", "200"], "The floor needs a sheet of 217 by 298 mm."),
        (["--thickness", "0.125"], "2.5<=x<=6.5"),
        (["--thickness", "nan"], "not a size"),
        (["--thickness", "6", "--button-hole", "88"], "at most 78 mm"),
        (["--kerf", "-1"], "0<=x<=0.5"),
    ],
)
def test_sizes_that_cannot_work_are_refused(arguments, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = CliRunner().invoke(main, arguments)
    assert result.exit_code and message in result.stderr
    assert not list(tmp_path.iterdir())
