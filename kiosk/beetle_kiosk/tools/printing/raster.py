"""A page's SVG as a PNG.

resvg holds Python's global lock, and a whole page would stop a server for a second. So it runs in
a worker, which imports this module and no more, and then gives its memory back.
"""

from contextlib import closing

from beetle_kiosk.errors import BeetleError
from beetle_kiosk.media.worker import Allowance, Worker, WorkerStopped

_SECONDS = 20.0


def rasterised(svg: str, pixels: int) -> bytes:
    try:
        with closing(Worker(megabytes=300)) as worker:
            return worker.run(Allowance(_SECONDS), _png, svg, pixels)
    except WorkerStopped as error:
        raise BeetleError("That picture could not be drawn", "try again.") from error


def _png(svg: str, pixels: int) -> bytes:
    import resvg_py  # Only the worker needs it.

    return bytes(resvg_py.svg_to_bytes(svg, width=pixels, skip_system_fonts=True))
