"""Turn a photo of a colouring sheet into a creature's art, and keep nothing else of the photo."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from beetle_kiosk.errors import BeetleError
from beetle_kiosk.game.recipe import Recipe
from beetle_kiosk.game.rules import Rules

if TYPE_CHECKING:
    from beetle_kiosk.media.worker import Worker

T = TypeVar("T")

_SECONDS = 20.0
_RESERVED_MEGABYTES = 1000  # numpy reserves far more than it touches.


class CutOut(NamedTuple):
    """A coloured creature, as an SVG with a picture for each piece."""

    rules: Rules
    recipe: Recipe
    svg: bytes


def scan(photo: Path | bytes, own_rules: Sequence[Rules] = (), page: int = 0) -> CutOut:
    """Cut the creature out of a photo. Only users' own need rules. A BeetleError gives advice."""
    from beetle_kiosk.tools.scanning.photo import opened

    image = opened(photo, page)
    # Only now, so that these libraries and a large photo are never in memory together.
    from beetle_kiosk.tools.scanning import cutting, locating

    found = locating.locate(image, own_rules)
    return CutOut(found.rules, Recipe.pure(found.seat), cutting.cut_out(image, found))


def scan_pages(
    photo: Path | bytes, own_rules: Sequence[Rules], alone: bool = False
) -> Iterator[tuple[str, CutOut | BeetleError]]:
    """Each page's creature or fault. Where there are several, each has a label such as "page 2".

    Each is scanned in a process of its own, which takes the photo and its memory with it, unless
    there is only one and this process is for that `alone`.
    """
    from beetle_kiosk.media.worker import Worker  # Most games scan nothing.

    with closing(Worker(_RESERVED_MEGABYTES)) as worker:
        pages = _attempt(None if alone else worker, _pages, photo)
        if isinstance(pages, BeetleError):
            yield "", pages
        elif len(pages) == 1:
            yield "", _attempt(None if alone else worker, scan, photo, own_rules, *pages)
        else:
            for number, page in enumerate(pages, 1):
                yield f"page {number}", _attempt(worker, scan, photo, own_rules, page)
                worker.close()


def _pages(photo: Path | bytes) -> list[int]:
    from beetle_kiosk.tools.scanning.photo import pages

    return pages(photo)


def _attempt(worker: "Worker | None", job: Callable[..., T], *given: object) -> T | BeetleError:
    from beetle_kiosk.media.worker import Allowance, WorkerStopped

    try:
        return worker.run(Allowance(_SECONDS), job, *given) if worker else job(*given)
    except (WorkerStopped, OSError):
        return BeetleError("That photo could not be read", "try a smaller JPEG.")
    except BeetleError as error:
        return error
