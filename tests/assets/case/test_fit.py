"""The case's geometry: parts fit, joints mate, cables have a way, and the picture can be seen."""

from functools import cache
from itertools import combinations
from math import cos, radians, sin, tan
from operator import lt

import numpy as np
import pytest

from assets.workshop.case import printer, sizes
from assets.workshop.case.boards import (
    BODY,
    HOLDER,
    MORTISES,
    TEST_SLOTS,
    blanks,
    boards,
    guard,
    trial_pieces,
    upright,
)
from assets.workshop.case.fittings import cables, fasteners, fittings
from assets.workshop.case.ornament import engraving
from assets.workshop.case.shapes import Solid, block, centred, disc, grown, placed, raised
from assets.workshop.case.sizes import Design
from assets.workshop.case.steps import solids, steps

READY = [Design(kind) for kind in sizes.TILTS]
OTHERS = [Design("table", 2.5, 90), Design("table", 6.5, 76), Design("standing", 6.5)]


def each(designs):
    return pytest.mark.parametrize("design", designs, ids=lambda d: f"{d.kind}-{d.thickness}")


any_design, ready_design = each(READY + OTHERS), each(READY)


@cache
def assembled(design, printed=False):
    """With the larger dome."""
    parts = {b.name: b.solid for b in [*boards(design).values(), guard(design)]}
    if printed:
        parts = {name: solid for name, solid in parts.items() if name not in BODY}
        parts |= printer.halves(design) | printer.join(design)
    return parts | fittings(design, dome=98.5) | fasteners(design)


def hits(solid, others):
    low, high = (box := solid.bounding_box())[:3], box[3:]
    boxes = ((name, other.bounding_box()) for name, other in others.items())
    near = [name for name, box in boxes if all(map(lt, (*box[:3], *low), (*high, *box[3:])))]
    return {name for name in near if (solid ^ others[name]).volume() > 0.01}


@any_design
@pytest.mark.parametrize("printed", [False, True])
@pytest.mark.sweep(every=3)
def test_nothing_collides(design, printed):
    pairs = combinations(assembled(design, printed).items(), 2)
    assert [(a, b) for (a, one), (b, other) in pairs if hits(one, {b: other})] == []


@any_design
def test_every_board_is_one_piece_with_nothing_frail(design):
    for board in [*boards(design).values(), *trial_pieces(design)]:
        assert len(board.shape.decompose()) == 1, board.name
        assert len(grown(board.shape, -0.7).decompose()) == 1, board.name


@any_design
def test_every_tab_fills_a_slot_and_is_held_by_it(design):
    cut, uncut = boards(design), blanks(design)
    for name, others in MORTISES.items():
        for other in others:
            tabs = (cut[other].solid ^ uncut[name].solid).decompose()
            tabs = [tab for tab in tabs if tab.volume() > 1]
            assert tabs, (name, other)
            for tab in tabs:
                _, _, low, _, _, high = placed(tab, np.linalg.inv(cut[name].place)).bounding_box()
                assert (low, high) == pytest.approx((0, design.thickness), abs=1e-6)
                assert tab.min_gap(cut[name].solid, 1) == pytest.approx(sizes.PLAY / 2, abs=1e-3)


@any_design
def test_the_screws_pull_each_lid_onto_the_sides(design):
    parts = assembled(design)
    for lid in (*design.lid_screws, "holder"):
        inward = -design.lid(lid.replace("holder", "frame"))[:3, 2]
        screws, nuts = parts[f"{lid} screws"], parts[f"{lid} nuts"]
        walls = {"backing"} if lid == "holder" else {"left side", "right side"}
        walls = {name: parts[name] for name in walls}
        assert hits(nuts.translate(tuple(inward * -0.3)), walls) == set(walls)
        for nut in nuts.decompose():
            bore = nut.hull() - nut
            assert (bore ^ screws).volume() == pytest.approx(bore.volume(), rel=0.01)
        if lid != "holder":
            assert hits(parts[lid].translate(tuple(inward * 0.05)), walls) == set(walls)
            assert hits(screws.translate(tuple(inward * 0.05)), {lid: parts[lid]})


@any_design
def test_the_divider_takes_blows_on_the_button(design):
    parts = assembled(design)
    assert {"front", "divider"} <= hits(parts["button plate"].translate((0, 0, -0.05)), parts)


@any_design
def test_the_panel_is_held_all_round_and_the_guard_never_touches_it(design):
    parts, axes = assembled(design), design.lid("frame")[:3, :3].T
    assert parts["panel"].min_gap(parts["guard"], 5) > 1.2
    for way in (*axes[:2], *-axes[:2]):
        assert hits(parts["panel"].translate(tuple(way * 0.6)), {"": parts["mount"]})
    pressed = parts["guard"].translate(tuple(axes[2] * -0.05))
    assert hits(pressed, parts) == {"guard", "mount"}
    window = boards(design)["frame"].shape.hull() - boards(design)["frame"].shape
    window = max(window.decompose(), key=lambda hole: hole.area())
    slide = (sizes.WIDTH - sizes.GUARD[0]) / 2
    for way in (-slide, slide):
        assert (window - guard(design).shape.translate((way, 0))).is_empty()


@any_design
def test_the_window_shows_the_whole_picture(design):
    """From every side, wherever the panel lies in its pocket."""
    panel = placed(assembled(design)["panel"], np.linalg.inv(design.lid("frame"))).bounding_box()
    left, low, right, high, face = *panel[:2], *panel[3:]
    picture = block((left + 3.5, right - 3.5), (low + 9.78, high - 3.5), (face + 0.01, face + 0.02))
    assert picture.project().area() == pytest.approx(163.2 * 97.92)
    picture = raised(grown(picture.project(), sizes.PANEL_PLAY), (face + 0.01, face + 0.02))
    opaque = {name: solid for name, solid in assembled(design).items() if name != "guard"}
    lean = tan(radians(40 if design.thickness <= 3 else 20))
    for turn in map(radians, range(0, 360, 45)):
        way = np.array([lean * cos(turn), lean * sin(turn), 1])
        if (design.lid("frame")[:3, :3] @ way)[2] < sin(radians(25)) * np.linalg.norm(way):
            way[1] = -tan(radians(15))  # Nobody's eyes are level with the dome.
        eye = picture.translate(tuple(300 * way))
        assert hits(placed(Solid.batch_hull([picture, eye]), design.lid("frame")), opaque) == set()


@any_design
@pytest.mark.parametrize("printed", [False, True])
def test_every_cable_has_a_way_between_its_ends(design, printed):
    parts = assembled(design, printed)
    for name, cable in cables(design).items():
        met = hits(cable.solid, parts) - ({"Pi"} if "header" in cable.ends else set())
        assert met == set(cable.ends) - {"mains"}, name
        assert cable.length < (160 if name == "panel cable" else 270), name


@any_design
def test_the_ribbon_reaches_the_adapter_with_room_to_spare(design):
    parts = assembled(design)
    ribbon = parts["ribbon"]
    assert max(ribbon.min_gap(parts[end], 1) for end in ("panel", "adapter")) < 0.01
    assert ribbon.volume() / 0.3 / sizes.RIBBON_WIDTH < 26
    for way in (-8, 8):
        assert hits(ribbon.translate((way, 0, 0)), parts) <= {"ribbon"}


def test_the_organiser_s_button_is_hidden_and_a_visitor_cannot_press_it():
    for design in READY:
        finger = raised(disc(15, sizes.ORGANISER_AT), (-60, -3))
        met = hits(placed(finger, upright(design.bracket)), assembled(design))
        assert met == {"organiser's button"} | ({"door"} if design.standing else set())
        assert assembled(design)["door"].min_gap(assembled(design)["organiser's button"], 20) > 8


def test_each_model_of_pi_has_its_holes():
    floor = boards(Design())["floor"].shape
    for across in (23, 49):
        for corner in (0, across, 58j, across + 58j):
            assert (disc(2.5, sizes.PI_AT - 3.5 - 3.5j - corner) ^ floor).is_empty()


@ready_design
def test_each_step_s_parts_slide_into_place(design):
    every = solids(design)
    for name, step in steps(design).items():
        there = {part: every[part] for part in step.fixed}
        for move in step.moves:
            start = np.array(move.start)
            far = np.linalg.norm(start)
            for away in np.geomspace(1, far, 9):
                for part in move.parts:
                    moving = every[part].translate(tuple(start * away / far))
                    assert hits(moving, there) == set(), (name, part, away)
            there |= {part: every[part] for part in move.parts}


@ready_design
def test_the_steps_leave_nothing_out(design):
    shown = {part for step in steps(design).values() for part in step.fixed}
    shown |= {part for step in steps(design).values() for m in step.moves for part in m.parts}
    assert set(assembled(design)) - shown <= ({"power bank"} if design.standing else set())


@any_design
def test_the_key_fits_only_the_slots_that_are_wide_enough(design):
    piece, key = trial_pieces(design)
    for more, at in TEST_SLOTS.items():
        tried = key.solid.translate((0, (at - TEST_SLOTS[0]).imag, 0))
        assert bool(hits(tried, {"": piece.solid})) == (more < -sizes.PLAY)


@ready_design
def test_engraving_keeps_clear_of_every_cut(design):
    for board in [*boards(design).values(), *trial_pieces(design)]:
        assert (engraving(board, design) - grown(board.shape, -0.5)).is_empty(), board.name


def test_the_smaller_dome_hides_the_slots_for_its_pins():
    plate = boards(Design())["button plate"].shape
    assert (centred(90, 90, sizes.BUTTON_AT) - disc(59, sizes.BUTTON_AT) - plate).is_empty()


@each([*READY, Design("standing", 4)])
def test_printed_parts_fit_the_bed_and_need_no_support(design):
    for name, solid in printer.on_the_bed(design).items():
        assert max(solid.bounding_box()) <= printer.BED, name
        assert len(solid.decompose()) == (2 if name == "test" else 1), name
        corners = printer.triangles(solid)
        steep = (printer.normals(corners)[:, 2] < -0.75) & (corners[:, :, 2].min(axis=1) > 0.01)
        assert np.ptp(corners[steep], axis=1).max(initial=0) <= 37, f"{name} has a long bridge"


def test_the_printed_holder_is_the_glued_one():
    made = boards(Design())
    glued = sum(made[name].solid.volume() for name in HOLDER)
    assert printer.on_the_bed(Design())["holder"].volume() == pytest.approx(glued, rel=1e-3)
