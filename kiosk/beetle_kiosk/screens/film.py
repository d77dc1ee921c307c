"""A run of scenes as numbered PNG files or as a GIF."""

from collections.abc import Iterable, Iterator, Sequence
from math import ceil, sqrt
from pathlib import Path

from PIL import GifImagePlugin, Image, ImageChops

from beetle_hardware.epaper.models import PANELS
from beetle_kiosk.drawing.look import Look
from beetle_kiosk.drawing.medium import COLOUR_DISPLAY, E_PAPER
from beetle_kiosk.engine.scene import Scene
from beetle_kiosk.engine.settings import Settings
from beetle_kiosk.errors import BeetleError
from beetle_kiosk.screens import picture

ROLL_MS, WIN_MS, MOTION_MS = 700, 3500, 80
MOST_GIF_PIXELS = 1_000_000_000  # More would take many minutes, and make a file too large to share.
MOST_FRAME_PIXELS = 1920 * 1080  # Drawing a long run any larger takes over 250 MB.
MOST_MOVING_PIXELS = MOST_GIF_PIXELS // 30
_SAMPLE_PIXELS = 800 * 480
_UNCHANGED = 255  # The palette's spare colour, which is clear.


def look(size: tuple[int, int], colour: bool | None, settings: Settings) -> Look:
    if colour is None:
        colour = all(size != panel.size for panel in PANELS.values())
    return Look(size, COLOUR_DISPLAY if colour else E_PAPER, settings.layout, settings.rotate)


def save_pictures(scenes: Sequence[Scene], look: Look, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for stale in folder.glob("frame-[0-9][0-9][0-9][0-9][0-9].png"):  # From a longer replay.
        stale.unlink()
    for number, scene in enumerate(scenes):
        picture.render(scene, look).save(folder / f"frame-{number:05}.png")


def gif(scenes: Sequence[Scene], look: Look) -> bytes:
    if (area := look.size[0] * look.size[1]) > MOST_FRAME_PIXELS:
        raise BeetleError("A GIF can be up to 1920x1080", "use a smaller --size, or a folder.")
    pixels = area * len(scenes)
    if pixels > MOST_GIF_PIXELS:
        raise BeetleError("That is too long for a GIF", "use a smaller --size, or a folder.")
    all_move = look.medium.colour and pixels <= MOST_MOVING_PIXELS
    wins = sum(scene.urgent for scene in scenes)
    wins_move = look.medium.colour and 2 * area * wins <= MOST_MOVING_PIXELS  # A win is long.
    samples = (picture.render(scenes[(len(scenes) - 1) * n // 5], look) for n in range(6))
    frames = (
        (picture.render(scene, look, age=age), duration)
        for scene in scenes
        for age, duration in _timing(scene, all_move or (wins_move and scene.urgent))
    )
    return encoded(frames, samples)


def encoded(frames: Iterable[tuple[Image.Image, int]], samples: Iterable[Image.Image]) -> bytes:
    """A GIF of pictures, each with its milliseconds, in the colours of the samples."""
    palette = _palette(samples)
    return b"".join(_chunks(_quantized(*frame, palette) for frame in frames))


def _chunks(frames: Iterator[Image.Image]) -> Iterator[bytes]:
    """A GIF, a frame at a time. Pillow's `save` would hold every frame until it had them all."""
    shown = next(frames)
    yield from GifImagePlugin.getheader(shown, info={"loop": 0})[0]
    yield from GifImagePlugin.getdata(shown, duration=shown.info["duration"])
    for frame in frames:
        difference = ImageChops.subtract_modulo(frame, shown)
        box = difference.getbbox() or (0, 0, 1, 1)
        change = frame.crop(box)
        change.paste(_UNCHANGED, mask=difference.crop(box).point([255] + [0] * 255, "1"))
        yield from GifImagePlugin.getdata(
            change, box[:2], duration=frame.info["duration"], transparency=_UNCHANGED, disposal=1
        )
        shown = frame
    yield b";"


def _palette(samples: Iterable[Image.Image]) -> Image.Image:
    """One for every frame, with a colour to spare, so that the file holds only what changes."""
    small = []
    for each in samples:
        step = ceil(sqrt(each.width * each.height / _SAMPLE_PIXELS))
        size = each.width // step, each.height // step
        small.append(each.resize(size, Image.Resampling.NEAREST))
    strip = Image.new("RGB", (small[0].width, small[0].height * len(small)))
    for row, each in enumerate(small):
        strip.paste(each, (0, row * each.height))
    return strip.quantize(_UNCHANGED, Image.Quantize.MAXCOVERAGE, kmeans=1000)


def _timing(scene: Scene, moving: bool) -> list[tuple[float | None, int]]:
    """Each frame's age, and its milliseconds. A loop runs for as long as the still would show."""
    opening, rest = round(picture.motion(scene) * 1000), WIN_MS if scene.urgent else ROLL_MS
    if picture.loop(scene) and moving:
        return [(age / 1000, MOTION_MS) for age in range(0, opening + rest, MOTION_MS)]
    ages = range(0, opening, MOTION_MS) if moving else ()
    return [*((age / 1000, MOTION_MS) for age in ages), (None, rest)]


def _quantized(drawn: Image.Image, duration: int, palette: Image.Image) -> Image.Image:
    rgb = drawn if drawn.mode == "RGB" else drawn.convert("RGB")
    frame = rgb.quantize(palette=palette, dither=Image.Dither.NONE)
    frame.putpalette(bytes(palette.getpalette() or ()).ljust(3 * 256, b"\0"))  # With the spare.
    frame.info["duration"] = duration
    return frame
