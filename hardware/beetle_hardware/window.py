"""A pygame screen: a window with an arcade button under its picture, or the whole display."""

import time
from collections.abc import Collection, Hashable, Sequence
from pathlib import Path

from PIL.Image import Image

from beetle_hardware import bar, keyboard, video
from beetle_hardware.big_button import BigButton
from beetle_hardware.ink import Ink
from beetle_hardware.inputs import Chosen, Clicked, Closed, Dropped, Post
from beetle_hardware.joysticks import Joysticks
from beetle_hardware.mount import mount, move_sprites
from beetle_hardware.protocols import InkArea, NoDisplay, PackedImage, Placement
from beetle_hardware.sdl import is_trackpad, pygame

SMALLEST = (400, 300)  # In less room than this, a picture of this size is shrunk.
_POINTER_SECONDS = 3.0
_DESKTOP_MARGIN = 96  # For a title bar and a task bar.
_REPAINT = (pygame.WINDOWEXPOSED, pygame.WINDOWSIZECHANGED, pygame.WINDOWDISPLAYCHANGED)


class Window:
    """The Display on a desktop or an HDMI screen, with its keyboard, pointers and joysticks.

    A locked window ignores F11, Ctrl+Q and its close button.
    """

    def __init__(
        self,
        title: str,
        post: Post,
        fullscreen: bool,
        controls: Sequence[bar.Control],
        size: tuple[int, int] = (1200, 720),
        *,
        font: Path | None = None,
        locked: bool = False,
    ) -> None:
        video.start()
        self._title = title
        self._post = post
        self._keyboard = keyboard.Keyboard(post)
        self._button = BigButton(post)
        self._ink = Ink(post)
        self._ink_dried = False
        self._pointer: Hashable = None  # The mouse or finger that last pressed the pictured button.
        self._joysticks: Joysticks | None = None
        self._controls = controls
        self._font = font
        self._locked = locked
        self._picture: Image | PackedImage | None = None
        self._sprites: Sequence[Placement] = ()
        self._place = pygame.Rect()
        self._bar: bar.Bar | None = None
        self._lit = self._drawn_down = False
        self._hide_pointer_at: float | None = None
        self._no_desktop = pygame.display.get_driver().lower() == "kmsdrm"
        width, height = pygame.display.get_desktop_sizes()[0]
        self._zoom = zoom = video.zoom(0)
        self._windowed_size = (
            round(min(size[0] * zoom, width)),
            round(min((size[1] + bar.HEIGHT) * zoom, height - _DESKTOP_MARGIN * zoom)),
        )
        self._windowed_at: tuple[int, int] | None = None
        try:
            self._open(fullscreen, monitor=0 if self._no_desktop else None)
        except pygame.error as error:
            pygame.display.quit()
            raise NoDisplay(f"The display cannot be used ({error}).") from error

    @property
    def size(self) -> tuple[int, int]:
        room = self._room
        return max(room.width, SMALLEST[0]), max(room.height, SMALLEST[1])

    @property
    def fullscreen(self) -> bool:
        return self._fullscreen

    @property
    def visible(self) -> bool:
        return pygame.display.get_active()

    def key_cap(self, position: str) -> str:
        """The label on the key at this position, such as "Q" for "a" on a French keyboard."""
        return keyboard.key_cap(position)

    def show(self, picture: Image | PackedImage, sprites: Sequence[Placement] = ()) -> None:
        again = picture is self._picture and self._place.size == self._room.size == picture.size
        old, self._picture, self._sprites = self._sprites, picture, sprites
        if self._ink_dried or not (again and isinstance(picture, PackedImage)):
            self._mount(picture)
        elif parts := move_sprites(picture, old, sprites, self._screen):
            self._ink.paint()
            pygame.display.update(parts)

    def take_ink(self, areas: Sequence[InkArea], inked: str) -> None:
        self._ink_dried |= self._ink.follow(areas, inked)

    def light(self, buttons: Collection[str]) -> None:
        if self._lit != ("big" in buttons):
            self._lit = not self._lit
            self._paint_bar()

    def poll(self) -> None:
        if self._picture and not self._joysticks:  # The search must not delay the first picture.
            self._joysticks = Joysticks(self._button)
        self._button.poll()
        repaint = False
        for event in pygame.event.get():
            if event.type == pygame.WINDOWDISPLAYCHANGED:
                self._zoom = video.zoom(event.display_index)
            repaint |= event.type in _REPAINT
            self._handle(event)
        if repaint:
            self._repaint()
        elif self._down != self._drawn_down:
            self._paint_bar()
        if self._hide_pointer_at and time.monotonic() > self._hide_pointer_at:
            self._hide_pointer_at = None
            pygame.mouse.set_visible(False)

    def close(self) -> None:
        if self._joysticks:
            self._joysticks.close()
        pygame.display.quit()

    @property
    def _screen(self) -> pygame.Surface:
        screen = pygame.display.get_surface()
        assert screen is not None
        return screen

    @property
    def _room(self) -> pygame.Rect:
        width, height = self._screen.size
        under = 0 if self._fullscreen else round(bar.HEIGHT * self._zoom)
        return pygame.Rect(0, 0, width, max(1, height - under))

    @property
    def _down(self) -> bool:
        return self._button.down or self._keyboard.on_button

    def _open(self, fullscreen: bool, monitor: int | None) -> None:
        self._fullscreen = fullscreen or self._no_desktop
        pygame.display.set_caption(self._title)
        icon = bar.button(lit=True, down=False)
        pygame.display.set_icon(pygame.image.frombytes(icon.tobytes(), icon.size, "RGBA"))
        if self._fullscreen:
            video.fill(monitor)
        else:
            video.open_window(self._windowed_size, self._windowed_at, monitor)
        self._hide_pointer_at = None
        pygame.mouse.set_visible(not self._fullscreen)
        self._repaint()

    def _repaint(self) -> None:
        room = self._room
        if self._fullscreen:
            self._bar = None
        elif self._bar is None or (self._bar.width, self._bar.zoom) != (room.width, self._zoom):
            self._bar = bar.Bar(room.width, self._controls, self._font, self._zoom)
        if self._picture is None:
            self._screen.fill(bar.PAPER, room)
            pygame.display.update(room)
        else:
            self._mount(self._picture)
        self._paint_bar()

    def _mount(self, picture: Image | PackedImage) -> None:
        self._place = mount(picture, self._sprites, self._screen, self._room)
        self._ink.corner = complex(*self._place.topleft)
        self._ink.zoom, self._ink_dried = max(1, self._place.width) / picture.size[0], False
        self._ink.paint()
        pygame.display.update(self._room)

    def _paint_bar(self) -> None:
        self._drawn_down = self._down
        if self._bar:
            strip = self._bar.picture(lit=self._lit, down=self._down)
            surface = pygame.image.frombuffer(strip.tobytes(), strip.size, "RGB")
            pygame.display.update(self._screen.blit(surface, self._room.bottomleft))

    def _handle(self, event: pygame.event.Event) -> None:
        match event.type:
            case pygame.QUIT if not self._locked:
                self._post(Closed())
            case pygame.KEYDOWN:
                self._keyboard.down(event)
                if keyboard.is_quit(event) and not self._locked:
                    self._post(Closed())
            case pygame.KEYUP:
                self._keyboard.up(event.scancode)
                if event.key == pygame.K_F11:  # On its way down, held, it would flip to and fro.
                    self._toggle_fullscreen()
            case pygame.DROPFILE:
                self._post(Dropped(event.file))
            case pygame.TEXTINPUT:
                self._keyboard.text(event.text)
            # SDL passes the first finger off as the mouse too.
            case _ if not getattr(event, "touch", False):
                self._handle_pointer(event)
        if self._joysticks:
            self._joysticks.handle(event)

    def _handle_pointer(self, event: pygame.event.Event) -> None:
        match event.type:
            case pygame.MOUSEBUTTONDOWN if event.button == pygame.BUTTON_LEFT:
                self._click("mouse", *event.pos)
            case pygame.MOUSEBUTTONUP if event.button == pygame.BUTTON_LEFT:
                self._release("mouse")
            case pygame.FINGERDOWN if not is_trackpad(event.touch_id):
                self._click(*self._finger(event))
            case pygame.FINGERMOTION:
                self._ink.move(*self._finger(event))
            case pygame.FINGERUP:
                self._release(("finger", event.touch_id, event.finger_id))
            case pygame.WINDOWFOCUSLOST:  # The release would go to another window.
                self._button.release(self._pointer)
                self._ink.lift()
            case pygame.MOUSEMOTION:
                self._ink.move("mouse", *event.pos)
                if self._fullscreen and any(event.rel):
                    self._hide_pointer_at = time.monotonic() + _POINTER_SECONDS
                    pygame.mouse.set_visible(True)

    def _finger(self, event: pygame.event.Event) -> tuple[Hashable, int, int]:
        width, height = self._screen.size
        x, y = min(event.x * width, width - 1), min(event.y * height, height - 1)
        return ("finger", event.touch_id, event.finger_id), round(x), round(y)

    def _release(self, pointer: Hashable) -> None:
        self._button.release(pointer)
        self._ink.lift(pointer)

    def _toggle_fullscreen(self) -> None:
        if self._locked or self._no_desktop:
            return
        monitor = video.current_monitor()
        if not self._fullscreen:
            self._windowed_size = self._screen.size
            self._windowed_at = pygame.display.get_window_position()
        # A new window lands in the right place whatever the window manager, or with none.
        self._button.release(self._pointer)
        self._ink.lift()
        self._keyboard = keyboard.Keyboard(self._post)
        pygame.display.quit()
        pygame.display.init()
        self._open(not self._fullscreen, monitor)

    def _click(self, pointer: Hashable, x: int, y: int) -> None:
        place = self._place
        if self._ink.press(pointer, x, y):
            return
        if self._picture and place.collidepoint(x, y):
            across = (x - place.x) * self._picture.size[0] // place.width
            self._post(Clicked(across, (y - place.y) * self._picture.size[1] // place.height))
        elif self._bar and self._bar.on_button(x, y - self._room.bottom):
            self._pointer = pointer
            self._button.press(pointer)
        elif self._bar and (action := self._bar.action_at(x, y - self._room.bottom)):
            self._post(Chosen(action))
