"""Standard output and standard error: what is written there is safe, and they may be closed."""

import io
import logging
import os
import sys
from types import TracebackType

import click

from beetle_kiosk.messages import safe

log = logging.getLogger(__name__)

_VIRTUAL_TERMINAL_PROCESSING = 0x5  # With "processed output", which it needs.


def warn(message: str) -> None:
    """Print a line on standard error. It may quote users' text."""
    click.echo(safe(message), err=True)


def set_up() -> None:
    """Prepare the streams and the log, once, before anything is opened or printed."""
    _fill_closed_streams()
    _allow_colours()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows would give a file its old code page. A name may not fit a terminal's, either.
            settled = stream.isatty() or "PYTHONIOENCODING" in os.environ
            stream.reconfigure(encoding=None if settled else "utf-8", errors="replace")
    handler = logging.StreamHandler()
    handler.setFormatter(_SafeFormatter("beetle: %(message)s"))
    logging.basicConfig(handlers=[handler])
    sys.excepthook = _log_crash


def finish() -> None:
    """Drop output that cannot be written, which Python would complain of as it exits."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _fill_closed_streams() -> None:
    """Reopen closed streams, or the next file, perhaps a database, would take their numbers."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: PTH123, SIM115


def _allow_colours() -> None:
    """Ask Windows' classic console to obey escape codes, and not print them."""
    if sys.platform == "win32":
        from ctypes import byref, c_ulong, c_void_p, windll
        from msvcrt import get_osfhandle

        console, mode = c_void_p(get_osfhandle(sys.stdout.fileno())), c_ulong()
        if windll.kernel32.GetConsoleMode(console, byref(mode)):
            windll.kernel32.SetConsoleMode(console, mode.value | _VIRTUAL_TERMINAL_PROCESSING)


class _SafeFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return safe(super().format(record))


def _log_crash(
    kind: type[BaseException], error: BaseException, trace: TracebackType | None
) -> None:
    log.critical("Something unexpected happened", exc_info=(kind, error, trace))
