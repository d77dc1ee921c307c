"""Talk to systemd, when it is what started us."""

import logging
import os
import signal
import socket
import subprocess
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from beetle_hardware.pi import Pi

log = logging.getLogger(__name__)

SLOW_SECONDS = 180


def supervised() -> bool:
    return "NOTIFY_SOCKET" in os.environ


def this_pi() -> Pi | None:
    """The Pi, for a program that one of its units has started."""
    if "BEETLE_PI" not in os.environ:
        return None
    from beetle_hardware.pi.real import RealPi

    return RealPi()


def is_kiosk_user() -> bool:
    """Whether this is the installed kiosk, or its doctor, and so not somebody's desktop."""
    try:
        import pwd

        return pwd.getpwuid(os.getuid()).pw_name == "beetle-kiosk"
    except (ImportError, KeyError):  # Windows has no such table, and a container may lack the user.
        return False


def notify(state: str) -> None:
    """Tell systemd how we are. One datagram on a local socket is the whole protocol."""
    if not supervised():
        return
    address = os.environ["NOTIFY_SOCKET"]
    try:
        with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as channel:
            channel.setblocking(False)
            channel.sendto(state.encode(), f"\0{address[1:]}" if address[:1] == "@" else address)
    except OSError as error:
        log.warning("systemd could not be told %s (%s).", state, error)


@contextmanager
def stop_signals(stop: Callable[[], object], *more: str) -> Iterator[None]:
    """Call `stop` when systemd stops us or the terminal closes, in place of ending at once."""
    numbers = [signal.SIGTERM, *(getattr(signal, name) for name in more)]
    if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # By nohup.
        numbers.append(signal.SIGHUP)
    before = {number: signal.signal(number, lambda *_: stop()) for number in numbers}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


@contextmanager
def slow_step() -> Iterator[None]:
    """Give the watchdog longer, as for a Zero to load the graphics driver from a slow card."""
    if usual := os.environ.get("WATCHDOG_USEC"):
        notify(f"WATCHDOG_USEC={SLOW_SECONDS * 10**6}")
    try:
        yield
    finally:
        if usual:
            notify(f"WATCHDOG_USEC={usual}")


def power_off() -> None:
    """Switch off through logind, which a polkit rule lets the kiosk's user ask."""
    manager = "org.freedesktop.login1 /org/freedesktop/login1 org.freedesktop.login1.Manager"
    if subprocess.call(f"busctl call {manager} PowerOff b false".split()):
        log.error("logind would not shut down: run the installer again, for its polkit rule.")
