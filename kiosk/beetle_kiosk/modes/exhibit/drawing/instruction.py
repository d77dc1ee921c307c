"""What is on every page of the exhibit: the one instruction, the volume and the language."""

from beetle_kiosk.drawing.box import Box
from beetle_kiosk.drawing.canvas import Canvas
from beetle_kiosk.drawing.palette import CARD, GOLD, INK, contrast
from beetle_kiosk.drawing.region import Region, Tile
from beetle_kiosk.drawing.text import HEADING, STRONG
from beetle_kiosk.engine.actions import BIG
from beetle_kiosk.modes.exhibit.drawing.page import band_colour, is_wide, large_face, large_text
from beetle_kiosk.modes.exhibit.drawing.signs import BUTTON, GLOBE, HAND, LOUDSPEAKER, put_sign
from beetle_kiosk.modes.exhibit.scenes import LOUDER, NEXT_LANGUAGE, ExhibitScene, Volume

_LEVEL_WIDE = 500
_Control = tuple[str, str, Box]
"""A sign, its key, and its place on the strip."""


def put_instruction(region: Region, scene: ExhibitScene, hand: bool = True) -> Box:
    """A strip along the bottom. Returns the room above it."""
    unit, (strip, rest) = region.unit, _strip(region)
    region.target(region.box, BIG)
    offered = [(LOUDER, LOUDSPEAKER, scene.volume.key)] if scene.volume else []
    if scene.languages and scene.languages.key is not None:
        offered.append((NEXT_LANGUAGE, GLOBE, scene.languages.key))
    room, controls = strip, []
    for action, sign, key in offered:
        place, room = room.cut_right(max(56 * unit, region.finger * region.look.touch))
        if not (scene.volume and scene.volume.caption):  # The meter would hide it.
            region.target(place, action)
        controls.append((sign, key, place.moved(-strip.x, -strip.y)))
    ground = band_colour(region, scene)
    region.put(strip, _instruction, scene.prompt, hand, tuple(controls), unit, ground=ground)
    return rest


def show_volume(region: Region, scene: ExhibitScene) -> None:
    """Show the volume over the instruction, for a moment after it has changed."""
    if scene.volume and scene.volume.caption:
        strip, ground = _strip(region)[0], band_colour(region, scene)
        tile = Tile(_level, (scene.volume, region.unit), strip.size, region.medium, ground)
        region.show(tile, strip.x, strip.y)
        # Not where the big button was pictured, or taps there would turn the volume for ever.
        shown = strip.middle(_LEVEL_WIDE * region.unit, strip.h)
        region.target(strip.cut_left(shown.x)[1], LOUDER)


def _strip(region: Region) -> tuple[Box, Box]:
    return region.box.cut_bottom((92 if is_wide(region) else 132) * region.unit)


def _below_rules(canvas: Canvas, unit: float) -> Box:
    """The room under the band's rules. It also sets the ink, as a band can be any colour."""
    canvas.ink = max(CARD, INK, key=lambda ink: contrast(ink, canvas.ground))
    rules, room = canvas.box.cut_top(max(5, 7 * unit))
    canvas.fill(rules.cut_top(max(2, 3 * unit))[0], GOLD)
    canvas.fill(rules.cut_bottom(max(1, unit))[0], GOLD)
    return room.inset(6 * unit, 0)


def _instruction(
    canvas: Canvas, prompt: str, hand: bool, controls: tuple[_Control, ...], unit: float
) -> None:
    room = _below_rules(canvas, unit)
    for sign, key, place in controls:
        _hint(canvas, Box(place.x, room.y, place.w, room.h), sign, key, unit)
    taken = sum(place.w for *_, place in controls)
    room, side = room.cut_right(taken)[1], 80 * unit * hand
    if not hand and room.w - taken > 560 * unit:  # It stays in the middle of the screen.
        room = room.cut_left(taken)[1]
    free = room.cut_left(side)[1]
    face, size = large_face(canvas, free, prompt, HEADING, 44, unit, lines=3)
    wide = canvas.fit(free, prompt, face, size, lines=3).box.w
    cue, words = room.middle(side + wide + 44 * unit, room.h).cut_left(side)
    put_sign(canvas, cue, BUTTON, HAND)
    canvas.text(words, prompt, face, size, lines=3)


def _hint(canvas: Canvas, place: Box, sign: str, key: str, unit: float) -> None:
    box = place.middle(46 * unit, 76 * unit)
    cap, picture = box.cut_bottom(box.h * 0.5 * bool(key))
    put_sign(canvas, picture.inset(unit), sign)
    if key:
        cap = cap.middle(cap.h * 0.9, cap.h * 0.9)
        canvas.panel(cap, CARD, GOLD, 2 * unit, 6 * unit)
        canvas.text(cap, key, STRONG, cap.h * 0.75, INK)


def _level(canvas: Canvas, volume: Volume, unit: float) -> None:
    room = _below_rules(canvas, unit)
    if not volume.level:
        large_text(canvas, room, volume.caption, unit, size=44, lines=2)
        return
    speaker, words, meter = room.middle(_LEVEL_WIDE * unit, 60 * unit).columns(13, 61, 26)
    put_sign(canvas, speaker, LOUDSPEAKER)
    large_text(canvas, words, volume.caption, unit, size=44)
    for step, cell in enumerate(meter.grid(5, 5), 1):
        bar = cell.inset(2 * unit, 0).cut_bottom(cell.h * (step + 1) / 6)[0]
        canvas.border(bar, GOLD, bar.w if step * 2 <= volume.level else 2 * unit)
