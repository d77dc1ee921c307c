"""What a program may ask of the hardware. What the hardware reports is in inputs.py."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from io import BytesIO
from pathlib import Path
from typing import NamedTuple, Protocol

from PIL.Image import Image


class HardwareError(Exception):
    """One sentence that names what is wrong and how to mend it."""

    def __init__(self, cause: str, fix: str = "") -> None:
        """With a fix, they read as "cause: fix." A program may show them apart."""
        super().__init__(f"{cause}: {fix}" if fix else cause)
        self.cause, self.fix = cause, fix


class NoDisplay(HardwareError):
    """There is no screen to open a window on."""


class Lamps(Protocol):
    def light(self, buttons: Collection[str]) -> None:
        """Light the lamps of these buttons, and put out the rest."""


@dataclass(frozen=True)
class PackedImage:
    """A colour picture as a display takes it. Packing is slow, and any thread may do it."""

    size: tuple[int, int]
    pixels: bytes

    @classmethod
    def of(cls, picture: Image) -> "PackedImage":
        rgb = picture if picture.mode == "RGB" else picture.convert("RGB")
        # Pillow keeps four bytes a pixel, and SDL blits those far quicker than three.
        pixels = BytesIO()
        for top in range(0, rgb.height, 64):  # All at once, Pillow would hold two copies.
            strip = rgb.crop((0, top, rgb.width, min(top + 64, rgb.height)))
            pixels.write(strip.tobytes("raw", "RGBX"))
        return cls(picture.size, pixels.getvalue())


@dataclass(frozen=True, eq=False)
class PackedSprite:
    """A picture with clear parts, in the order of bytes that pygame blends fastest."""

    size: tuple[int, int]
    pixels: bytes

    @classmethod
    def of(cls, picture: Image) -> "PackedSprite":
        rgba = picture if picture.mode == "RGBA" else picture.convert("RGBA")
        return cls(picture.size, rgba.tobytes("raw", "BGRA"))


class Placement(NamedTuple):
    """A sprite's place on the still."""

    sprite: PackedSprite
    corner: tuple[int, int]
    clip: tuple[int, int, int, int]
    """The part of the still that it may cover: left, top, width and height."""
    opacity: float = 1


class InkArea(NamedTuple):
    """Part of a picture where a pointer draws. Its own units are 1,000 across and down."""

    name: str
    label: str
    box: tuple[int, int, int, int]
    origin: tuple[float, float]
    """Where its own (0, 0) is in the picture."""
    across: tuple[float, float]
    """How far one of its units to the right goes in the picture, in which it may be turned."""
    colour: str
    pen: float
    """The ink's width, in its own units."""


class Display(Protocol):
    """A colour screen. Only the main thread may use it."""

    @property
    def size(self) -> tuple[int, int]:
        """The room for a picture, which changes when a window is resized."""

    @property
    def fullscreen(self) -> bool:
        """Whether the picture has the whole screen, with no bar of controls under it."""

    @property
    def visible(self) -> bool:
        """Whether it can be seen: not while it is minimised or hidden."""

    def show(self, picture: Image | PackedImage, sprites: Sequence[Placement] = ()) -> None:
        """Show a still with sprites over it. For the same still, it repaints only what moved."""

    def take_ink(self, areas: Sequence[InkArea], inked: str) -> None:
        """Say where the next picture can be drawn on, and the last stroke that is part of it."""

    def poll(self) -> None:
        """Post whatever input is waiting."""


class Refresh(Enum):
    """A way to update e-paper."""

    PARTIAL = auto()
    FAST = auto()
    FULL = auto()


class Panel(Protocol):
    """An e-paper panel. Calls block for as long as the glass takes, and may raise HardwareError."""

    @property
    def size(self) -> tuple[int, int]: ...

    def show(self, picture: Image, refresh: Refresh) -> None: ...

    def wake(self) -> None:
        """Do now whatever a full refresh would have to do first. The high voltage comes on."""

    def prepare(self) -> None:
        """Do now whatever the next partial refresh would have to do first."""

    def voltage_off(self) -> None:
        """Switch off the high voltage that drives the glass. The next refresh may be a partial."""

    def sleep(self, wanted: Callable[[], bool] = ...) -> bool:
        """Sleep, and cut the power once that is safe. False if `wanted()` ended the wait."""


class Clock(Protocol):
    """The `time` module, or a stand-in for it."""

    def monotonic(self) -> float: ...

    def sleep(self, seconds: float, /) -> None: ...


class Speaker(Protocol):
    """The sound output. No call blocks or raises when there is no sound card."""

    def play(self, clip: Path) -> None:
        """Play a clip over whatever else is sounding."""

    def say(self, clips: Sequence[Path]) -> None:
        """Cut short what is being said, and play these one after another."""

    def set_volume(self, volume: float) -> None: ...
