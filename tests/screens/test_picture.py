"""Whole screens: what they say, where, and how they move."""

from dataclasses import dataclass, replace
from itertools import combinations

import pytest
from PIL import Image, ImageChops

from beetle_kiosk.drawing.box import Box
from beetle_kiosk.drawing.canvas import Canvas
from beetle_kiosk.drawing.look import Look
from beetle_kiosk.drawing.medium import COLOUR_DISPLAY, E_PAPER, Medium
from beetle_kiosk.drawing.notice import put_notice
from beetle_kiosk.drawing.region import Drawer, LayoutTime, Region, actions_at, tiled
from beetle_kiosk.drawing.text import HEADING
from beetle_kiosk.engine.scene import Scene
from beetle_kiosk.files.rules import BUILT_IN
from beetle_kiosk.modes.table import commentary
from beetle_kiosk.modes.table.commentary import playing
from beetle_kiosk.modes.table.drawing.places import round_table
from beetle_kiosk.modes.table.drawing.playing import TUMBLE
from beetle_kiosk.screens import picture
from beetle_kiosk.screens.picture import arrange, lay_out, motion, prewarm, render
from tests.screens import samples
from tests.screens.samples import (
    ALL_BUT_THE_TAIL,
    LONG_NAMES,
    NAMES,
    ROBOT,
    SIZES,
    begin,
    midway,
    rolled,
)

SMALL, PAPER, WINDOW = (
    Look((400, 300), E_PAPER),
    Look((800, 480), E_PAPER),
    Look((480, 320), COLOUR_DISPLAY),
)


@dataclass
class Written:
    words: str
    box: Box
    turn: int
    whole: bool


@pytest.fixture
def read(monkeypatch):
    """Everything that is written on a scene's tiles, and where it lands on the screen."""

    def read(scene, look, notice="", age=None):
        region, found, text = Region.whole(look, age), [], Canvas.text
        lay_out(scene, put_notice(region, notice) if notice else region)
        for tile, area in region.tiles:
            canvas, place = (
                Canvas(tile.size, tile.medium),
                Region(look, LayoutTime(None), area, tile.turn),
            )

            def spy(
                self,
                box,
                words,
                face,
                size,
                colour=None,
                align="centre",
                lines=1,
                at=place,
                on=canvas,
            ):
                inked = text(self, box, words, face, size, colour, align, lines)
                if self is on and words:
                    assert min(inked) >= 0 and inked.right <= on.box.w and inked.bottom <= on.box.h
                    whole = self.fit(box, words, face, size, align, lines).whole
                    found.append(Written(words, at.on_screen(inked), at.turn, whole))
                return inked

            if tile.paint.__name__ not in ("specimen", "_creature", "_sunburst"):
                with monkeypatch.context() as patch:
                    patch.setattr(Canvas, "text", spy)
                    tile.paint(canvas, *tile.values)
        return found

    return read


def said(written):
    return [each.words for each in written]


def assert_tidy(written):
    assert not [(a, b) for a, b in combinations(written, 2) if a.box.overlaps(b.box)]


@pytest.mark.parametrize("layout", ["wall", "table"])
@pytest.mark.parametrize("size", [*SIZES, (480, 800)])
@pytest.mark.sweep(every=3)
def test_every_count_of_players_is_written_whole_and_apart(read, size, layout):
    look = Look(size, COLOUR_DISPLAY if size[0] > 800 else E_PAPER, layout)
    for count in range(1, 7):
        scenes = (
            midway(begin(count)),
            samples.joining(count),
            samples.round_won(begin(count, ROBOT)),
            samples.match_won(begin(count, ROBOT)),
        )
        for scene in scenes:
            written = read(scene, look)
            assert_tidy(written)
            assert {*NAMES[:count], scene.prompt} <= set(said(written))
            brief = scene.headline.removesuffix(getattr(scene, "remark", ""))
            assert any(words.startswith(brief) for words in said(written))
            assert [each.words for each in written if not each.whole] == []


@pytest.mark.parametrize(
    "look", [SMALL, PAPER, Look((320, 240), COLOUR_DISPLAY), Look((300, 400), E_PAPER)]
)
def test_long_names_and_a_long_notice_stay_apart(read, look):
    match = begin(6, ROBOT, LONG_NAMES)
    cards = samples.menu(), samples.COUNTERS, samples.TEST_CARD
    for scene in (
        midway(match),
        samples.match_won(match),
        samples.joining(6, ROBOT, LONG_NAMES),
        *cards,
    ):
        notice, *written = read(scene, look, samples.FAULT)
        assert_tidy(written)
        assert next(each for each in written if each.words == samples.FAULT).whole
        assert notice.words == "i"


@pytest.mark.parametrize(
    "rules", [*BUILT_IN, ROBOT, samples.CASTLE], ids=lambda r: getattr(r, "name", r)
)
def test_every_rule_set_draws_with_its_whole_chart(read, rules):
    scene = midway(begin(1, rules), round_=1)
    for size in SIZES:
        written = read(scene, Look(size, COLOUR_DISPLAY if size[0] > 800 else E_PAPER))
        assert_tidy(written)
        whole = {each.words for each in written if each.whole}
        assert {part.name for part in scene.match.setup.rules.parts} <= whole
    image = render(scene, SMALL)
    assert (image.mode, image.size) == ("1", SMALL.size)
    assert 0.05 < image.histogram()[0] / (400 * 300) < 0.4


def test_one_bit_is_drawn_in_black_and_white_and_not_reduced_from_greys():
    for scene in (midway(begin(2)), samples.joining(1), samples.menu(), samples.TEST_CARD):
        region = Region.whole(SMALL)
        lay_out(scene, region)
        still = tiled(region.tiles, region.look.size, region.medium)
        assert {level for _, level in still.getcolors()} == {0, 255}


@pytest.mark.parametrize("size", [(1, 1), (40, 30), (700, 12), (9, 300), (160, 120)])
@pytest.mark.sweep(first=4)
def test_a_window_that_is_far_too_small_still_gets_a_picture(size):
    match = begin(5, ROBOT)
    cards = samples.menu(), samples.COUNTERS, samples.TEST_CARD
    table = midway(match), samples.match_won(match), samples.joining(2, ROBOT), midway(begin(1))
    for scene in (*table, *cards):
        for look in (Look(size, COLOUR_DISPLAY), Look(size, E_PAPER, "table")):
            for age in (0.1, 0.5):
                assert render(scene, look, "Oh dear" * (age > 0.2), age).size == size
            prewarm(scene, look)


def test_a_seat_says_its_count_and_total(read):
    match = rolled(begin(2, goal=2), *(face for each in ALL_BUT_THE_TAIL for face in (each, 2)), 6)
    words = said(read(playing(rolled(match.onward(), 1, 4)), PAPER))
    assert {"Round 2 of 2", "1 of 13", "Total 0"} <= set(words)
    assert {"0 of 13", "Total 13"} <= set(words)


def test_partners_keys_and_ghosts_are_shown(read):
    def words(scene):
        return set(said(read(scene, PAPER)))

    pairs = playing(rolled(begin(4, teams="pairs"), 1, 1))
    assert {"Zoë", "with Amara", "Grandad & Łukasz"} <= words(pairs)
    assert set("AZLM") <= words(samples.speed())
    assert "ghost" in words(playing(begin(samples.WITH_GHOST)))


@pytest.mark.parametrize("look", [PAPER, Look((1280, 720), COLOUR_DISPLAY)])
def test_a_roll_is_written_once_and_never_called_wasted(read, look):
    for pace, faces in (("turns", (1, 4)), ("together", (1, 4))):
        words = said(read(playing(rolled(begin(2, pace=pace), *faces)), look))
        assert sum("no body yet" in each for each in words) == 1
        assert "wasted" not in " ".join(words).lower()


def test_a_roll_leaves_the_seats_that_it_does_not_concern_alone():
    before, after = (render(playing(rolled(begin(4), *faces)), SMALL) for faces in ((), (1,)))
    changed = ImageChops.logical_xor(before, after)
    seats = [changed.crop((100 * seat + 3, 0, 100 * seat + 97, 215)).getbbox() for seat in range(4)]
    assert [box is not None for box in seats] == [True, True, False, False]


def test_the_win_screen_has_the_scores_in_order(read):
    faces = (face for each in ALL_BUT_THE_TAIL for face in (1, each))
    scene = commentary.won(rolled(begin(2, bonus=5), *faces, 1, 6), "Won 3, lost 2")
    written = read(scene, PAPER)
    rows = [each for each in written if each.words in ("Amara", "Grandad", "1", "18")]
    assert said(sorted(rows, key=lambda each: (each.box.y // 25, each.box.x)))[::2] == [
        "Grandad",
        "Amara",
    ]
    assert {"18", "1", "for the tail", *scene.beetle_names, scene.record} <= set(said(written))
    assert "Round" not in said(written), "after one round, it would repeat the total"


@pytest.mark.parametrize("count", range(1, 7))
def test_seats_go_clockwise_and_face_their_edges(read, count):
    look = replace(PAPER, layout="table")
    seats = round_table(Region.whole(look), count).seats
    turns = [seat.turn for seat in seats]
    assert turns == sorted(turns) and len(set(turns)) == min(count, 4)
    for seat in seats:
        area = seat.area
        gaps = {0: 480 - area.bottom, 90: area.x, 180: area.y, 270: 800 - area.right}
        assert gaps[seat.turn] < 10
    scene = midway(begin(count))
    written = read(scene, look)
    assert [each.turn for each in written if each.words in NAMES] == turns
    assert sorted(each.turn for each in written if each.words == scene.headline) == [0, 180]


@pytest.mark.parametrize("rotate", [90, 180, 270])
def test_a_rotated_picture_is_the_upright_one_turned(rotate):
    scene, size = midway(begin(2, ROBOT)), WINDOW.size
    upright = render(
        scene, Look(size[::-1] if rotate % 180 else size, COLOUR_DISPLAY), "Oh", age=0.5
    )
    turned = render(scene, replace(WINDOW, rotate=rotate), "Oh", age=0.5)
    assert turned == upright.rotate(-rotate, expand=True)


def test_the_result_is_not_given_away_before_the_die_lands():
    match = rolled(begin(1), *ALL_BUT_THE_TAIL)
    lucky, unlucky = commentary.won(rolled(match, 6)), playing(rolled(match, 1))
    falling = [render(lucky, WINDOW, age=age) for age in (0, 0.15, TUMBLE - 0.01)]
    assert falling == [render(unlucky, WINDOW, age=age) for age in (0, 0.15, TUMBLE - 0.01)]
    assert falling[0] != falling[1] != falling[2]
    assert render(lucky, WINDOW, age=TUMBLE) != render(unlucky, WINDOW, age=TUMBLE)


def test_one_press_for_everyone_hides_every_result():
    one, other = (playing(rolled(begin(2, pace="together"), *faces)) for faces in ((1, 2), (3, 1)))
    assert render(one, WINDOW, age=0.2) == render(other, WINDOW, age=0.2)


def test_a_new_part_draws_itself_on_and_then_all_is_still():
    scene = playing(rolled(begin(1), 1))
    still = render(scene, WINDOW)

    def left_to_draw(age):
        difference = ImageChops.difference(render(scene, WINDOW, age=age), still).convert("L")
        return sum(difference.histogram()[20:])

    assert left_to_draw(0.4) > left_to_draw(0.55) > left_to_draw(0.7) > 0
    assert left_to_draw(motion(scene)) == 0
    assert (motion(playing(begin(1))), motion(playing(rolled(begin(1), 2)))) == (0, TUMBLE)


@pytest.mark.parametrize("colour", [True, False])
@pytest.mark.parametrize("smooth", [True, False])
def test_palette_smoothing_and_animation_are_each_the_screens_choice(colour, smooth):
    look, match = Look((400, 300), Medium(colour, smooth)), rolled(begin(1), *ALL_BUT_THE_TAIL)
    for scene in (playing(match), commentary.won(rolled(match, 6))):
        pictures = [render(scene, look, age=age) for age in (0.1, 0.5, None)]
        assert pictures[0] != pictures[1] != pictures[2]
        for each in pictures:
            shades = {shade for _, shade in each.convert("RGB").getcolors(400 * 300)}
            assert any(len(set(shade)) > 1 for shade in shades) == colour
            assert (len(shades) > 2) == (colour or smooth)
    canvas = Canvas((60, 30), look.medium)
    canvas.text(canvas.box, "Bee", HEADING, 20)
    assert (len(canvas.image.getcolors()) > 2) == smooth


def test_the_celebration_never_flashes():
    scene = commentary.won(rolled(begin(1), *ALL_BUT_THE_TAIL, 6))
    frames = [render(scene, WINDOW, age=TUMBLE + step / 10) for step in range(21)]
    light = [
        frame.convert("L").resize((1, 1), Image.Resampling.BOX).getpixel((0, 0)) for frame in frames
    ]
    assert len({frame.tobytes() for frame in frames}) > 15
    assert max(light) - min(light) < 10


@pytest.mark.parametrize(
    "look", [SMALL, PAPER, Look((320, 240), COLOUR_DISPLAY), replace(PAPER, rotate=270)]
)
@pytest.mark.parametrize("notice", ["", samples.FAULT], ids=["", "notice"])
def test_the_menu_shows_its_cursor_and_a_click_finds_each_row(read, look, notice):
    for cursor in (0, 8, 17):
        scene = samples.menu(cursor)
        targets = arrange(scene, look, notice).targets
        labels = [row.label for row in scene.rows]
        shown = [each for each in read(scene, look, notice) if each.words in labels]
        assert labels[cursor] in said(shown)
        for each in shown:
            (action,) = actions_at(targets, *map(int, each.box.centre))
            row = scene.rows[int(action.removeprefix("choose ")) - 1]
            assert each.words in (row.label, row.value)
        assert not actions_at(targets, 0, 0)


def test_the_longest_name_shows_whole_while_it_is_typed(read):
    scene = samples.naming(typed=LONG_NAMES[0])
    assert any(each.whole and each.words == LONG_NAMES[0] for each in read(scene, SMALL))


def test_a_new_kind_of_scene_can_be_added(monkeypatch):
    class Blackout(Scene):
        def words(self):
            return ("Dark",)

    drawer = Drawer(lambda _, region: region.put(region.box, lambda _: None, ground=(0, 0, 0)))
    monkeypatch.setitem(picture.DRAWERS, Blackout, drawer)
    assert render(Blackout(), SMALL).getextrema() == (0, 0)
