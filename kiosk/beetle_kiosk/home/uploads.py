"""Receive a form with files. They go to a temporary folder as they come, and never fill memory."""

from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Self

from aiohttp import BodyPartReader, web
from multidict import MultiDict

from beetle_kiosk.serving.limits import length

MOST_PARTS = 2000
MOST_FIELD_BYTES = 65_536


@dataclass(frozen=True)
class Upload:
    """One file of a form."""

    name: str
    """As the browser gave it, perhaps with folders. It is not to be trusted as a path."""
    path: Path


class Received:
    """A form's fields and files. The files are removed at the end of a `with`."""

    def __init__(self) -> None:
        self.fields: MultiDict[str] = MultiDict()
        self.files: list[Upload] = []
        self._folder = TemporaryDirectory(prefix="beetle-", ignore_cleanup_errors=True)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._folder.cleanup()

    async def add(self, part: BodyPartReader) -> None:
        if len(self.files) + len(self.fields) >= MOST_PARTS:
            raise _too_large(f"That is too many files. The most is {MOST_PARTS:,}.")
        if part.filename is None:
            text = b""
            while chunk := await part.read_chunk():
                if len(text := text + chunk) > MOST_FIELD_BYTES:
                    raise _too_large("There is too much in one of the boxes.")
            self.fields.add(part.name or "", text.decode(errors="replace"))
        elif part.filename:  # A chooser that was left empty sends a file with no name.
            path = Path(self._folder.name, str(len(self.files)))
            with path.open("wb") as file:
                while chunk := await part.read_chunk(2**18):
                    file.write(chunk)
            self.files.append(Upload(part.filename, path))


async def receive(request: web.Request, most: int) -> Received:
    """A multipart form of at most so many bytes in all. A larger one is refused unread."""
    if length(request) > most + MOST_FIELD_BYTES:
        raise _too_large(f"That is too large. The most is {megabytes(most)}.")
    received = Received()
    try:
        async for part in await request.multipart():
            if isinstance(part, BodyPartReader):
                await received.add(part)
    except BaseException as error:
        received.__exit__()
        if isinstance(error, ValueError | AssertionError | KeyError):  # aiohttp's, for a bad form.
            raise web.HTTPBadRequest(text="That did not arrive whole: try again.") from None
        raise
    return received


def megabytes(size: int) -> str:
    return f"{round(size / 1e6, 1):,g} MB"


def _too_large(text: str) -> web.HTTPError:
    return web.HTTPRequestEntityTooLarge(0, 0, text=text)
