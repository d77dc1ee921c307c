"""What everyone shares during play: the die, the messages, the chart and the round."""

from math import pi, sin

from beetle_kiosk.drawing.box import Box
from beetle_kiosk.drawing.buttons import big_button
from beetle_kiosk.drawing.canvas import Canvas
from beetle_kiosk.drawing.chart import chart, chart_rows
from beetle_kiosk.drawing.decorations import caption, title_rule
from beetle_kiosk.drawing.die import TUMBLE, dice_tile, show_tumble
from beetle_kiosk.drawing.palette import GOLD, INK, Colour
from beetle_kiosk.drawing.region import Region
from beetle_kiosk.drawing.text import HEADING, PLAIN, Align
from beetle_kiosk.engine.actions import BIG
from beetle_kiosk.modes.table.drawing.places import TableLayout, side_by_side
from beetle_kiosk.modes.table.scenes import Playing

_READABLE = 1 / 3
"""The least size of a caption that is read at arm's length, in fingers."""


def put_console(region: Region, scene: Playing, tumbling: bool) -> Box:
    """A strip along the bottom. Returns what is left for the seats."""
    unit, box, ground = region.unit, region.box, region.felt
    rules, button, narrow = scene.match.setup.rules, _has_button(region, scene), box.w < 700 * unit
    across = box.w - (16 if narrow else 128 + 76 * button) * unit
    chart_high = (chart_rows(rules, across, 24 * unit) * 23 + 5) * unit
    strip, rest = box.cut_bottom((106 if box.h > box.w else 82) * unit + chart_high)
    region.fill(strip, ground)
    region.target(strip, BIG)
    top, strip = strip.cut_top(max(13, 19 * unit))
    region.put(top, title_rule, scene.title, unit, ground=ground)
    strip = strip.inset(8 * unit, 0).cut_bottom(3 * unit)[1]
    if button and not narrow:
        strip = _put_button(region, strip, 76 * unit)
    key, words = strip.cut_bottom(chart_high)
    if button and narrow:
        words = _put_button(region, words, 60 * unit)
    tray = words if narrow else strip
    tray = tray.cut_left(min(tray.h * (1 if rules.dice == 1 else 1.5), strip.w * 0.3))[0]
    indent = tray.w + 12 * unit
    key = key if narrow else key.cut_left(indent)[1]
    region.put(key, chart, rules, 24 * unit, ground=ground)
    words = words.cut_left(indent)[1].cut_right(4 * unit)[1]
    _put_messages(region, words, scene.headline, scene.prompt, scene.remark)
    _put_dice(region, tray, scene, tumbling)
    return rest


def put_centre(table: TableLayout, scene: Playing, tumbling: bool) -> None:
    """The same things for a screen that lies flat, each of them twice."""
    unit = table.middle.unit
    for region in table.charts:
        region.put(region.box, chart, scene.match.setup.rules, 26 * unit)
    for region in table.titles:
        region.put(region.box, caption, scene.title, HEADING, 22 * unit, INK, "centre")
    tray = put_both_ways(table.middle, scene.headline, scene.prompt, scene.remark)
    if _has_button(table.middle, scene):
        place, tray = tray.cut_bottom(tray.h * 0.4)
        table.middle.put(place, big_button, ground=table.middle.felt)
    _put_dice(table.middle, tray, scene, tumbling)
    table.middle.target(table.middle.box, BIG)


def put_both_ways(region: Region, headline: str, prompt: str, remark: str = "") -> Box:
    """Messages for both long sides. Returns the room that is kept beside them."""
    unit = region.unit
    region.put(region.box, _mat, region.felt, unit)
    inner = region.box.inset(max(3, 6 * unit), max(2, 4 * unit))
    if side_by_side(region.box):
        room, wide = inner.middle(inner.h, inner.h), (inner.w - inner.h) / 2 - 3 * unit
        far, near = inner.cut_left(wide)[0], inner.cut_right(wide)[0]
    else:
        room, rest = inner.cut_left(min(inner.h, inner.w * (0.25 if unit >= 1 else 0.18)))
        far, rule, near = rest.inset(3 * unit, 0).rows(20, 1, 20)
        region.fill(rule.middle(rule.w * 0.9, max(1, unit * 0.7)), GOLD)
    for half in (region.part(near), region.part(far, 180)):
        box = half.box.middle(half.box.w, max(90 * unit, 1.8 * region.finger))
        _put_messages(half, box, headline, prompt, remark)
    return room


def _put_messages(region: Region, box: Box, headline: str, prompt: str, remark: str) -> None:
    flat, readable = region.look.layout == "table", _READABLE * region.finger * region.look.touch
    upper, lower = box.rows(62, 38) if flat else box.rows(56, 44)
    align: Align = "centre" if flat else "left"
    ink, second = region.medium.on_felt, region.medium.gilt
    ground, unit = region.felt, region.unit
    size = min(33 * unit, upper.h * 0.84)
    region.put(upper, _headline, headline, remark, size, readable * flat, ink, align, ground=ground)
    size = min(max(21 * unit, 1.3 * readable), lower.h * 0.8)
    region.put(lower, caption, prompt, PLAIN, size, second, align, ground=ground)


def _has_button(region: Region, scene: Playing) -> bool:
    """Whether to picture the big button, which does nothing in Speed."""
    return region.look.big_button and scene.match.setup.options.pace != "speed"


def _put_button(region: Region, box: Box, wide: float) -> Box:
    """Put the big button at the right-hand end, and return the rest."""
    place, rest = box.cut_right(wide)
    region.put(place.inset(3 * region.unit), big_button, ground=region.felt)
    return rest


def _headline(
    canvas: Canvas, words: str, remark: str, size: float, least: float, ink: Colour, align: Align
) -> None:
    """The news, less its remark where that would make it hard to read."""
    made = canvas.fit(canvas.box, words, HEADING, size, align, lines=2)
    roomy = made.whole and made.size >= least
    caption(canvas, words if roomy else words.removesuffix(remark), HEADING, size, ink, align)


def _put_dice(region: Region, tray: Box, scene: Playing, tumbling: bool) -> None:
    rules, rolls = scene.match.setup.rules, scene.match.round.rolls

    def fall(region: Region, share: float) -> None:
        bounce = abs(sin((0.25 + 1.75 * share) * pi)) * (1 - share) * 0.6
        show_tumble(region, tray, rules, share, bounce)

    if tumbling:
        region.animate(0, TUMBLE, fall)
    else:
        faces = rolls[-1].dice if rolls else ()
        region.put(tray, dice_tile, faces, rules.dice, rules.sides, ground=region.felt)


def _mat(canvas: Canvas, ground: Colour, unit: float) -> None:
    canvas.panel(canvas.box, ground, GOLD, max(2, 2 * unit), 9 * unit)
