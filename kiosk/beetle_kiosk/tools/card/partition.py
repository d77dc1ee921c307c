"""A Raspberry Pi's boot partition, as a laptop sees it."""

import hashlib
import os
import re
import shutil
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from beetle_kiosk.errors import BeetleError
from beetle_kiosk.files.text import edited_bytes, read_to_edit
from beetle_kiosk.storage.folders import write_whole
from beetle_kiosk.tools.card import packing
from beetle_kiosk.tools.card.wheels import Wheels
from beetle_kiosk.tools.card.wifi import WifiNetwork

FOLDER, EXPORTS = "beetle-install", "beetle-exports"
HOOK = (
    f"systemd.run=/boot/firmware/{FOLDER}/hook.sh",
    "systemd.run_success_action=reboot",
    "systemd.unit=kernel-command-line.target",
)
"""These replace Imager's three words, and the hook runs Imager's script itself. With both on the
line, the system would rewrite our path, and Imager's script would then delete our words."""
_HOSTNAMES = {
    "user-data": rb"""(?m)^hostname: *["']?([\w-]+)""",
    "firstrun.sh": rb"""set_hostname +["']?([\w-]+)""",
    **dict.fromkeys(
        ("custom.toml", "rpi-preseed.toml"), rb"""(?m)^[ \t]*hostname *= *["']([\w-]+)"""
    ),
}
_SPARE_BYTES = 5_000_000
_PROFILE_BYTES = 512
_FLASH_AGAIN = "Write Raspberry Pi OS Lite (64-bit), Bookworm or Trixie, to it with Imager."


@dataclass(frozen=True)
class BootPartition:
    """The folder of a flashed card's bootfs drive."""

    path: Path
    words: tuple[str, ...]
    """Those of cmdline.txt."""

    @classmethod
    def at(cls, path: Path) -> "BootPartition":
        """The partition at a path. It refuses any folder that a Pi could not install from."""
        if not path.exists():
            raise BeetleError(
                f"there is no {path}. Put the flashed card in again, and give the drive called "
                "bootfs."
            )
        text = read_to_edit(path / "cmdline.txt") if is_flashed(path) else ""
        card = cls(path, tuple(text.strip().partition("\n")[0].split()))
        if not card.value_of("root"):
            raise BeetleError(
                f"{path} is not a Raspberry Pi's boot partition, which has config.txt and "
                "cmdline.txt. Put the flashed card in again, and give the drive called bootfs."
            )
        card._check()
        return card

    def value_of(self, name: str) -> str:
        found = (word.partition("=")[2] for word in self.words if word.startswith(f"{name}="))
        return next(found, "")

    @property
    def settings(self) -> Path:
        return self.path / "beetle.toml"

    @property
    def folder(self) -> Path:
        return self.path / FOLDER

    @property
    def state(self) -> Path:
        """What the installer moves into the Pi's state folder. An empty file removes one there."""
        return self.folder / "state"

    @property
    def country(self) -> str:
        """The Wi-Fi's country, if Imager or an earlier start has set one."""
        return self.value_of("cfg80211.ieee80211_regdom")

    @property
    def is_used(self) -> bool:
        """Whether it has settings to keep."""
        return self.settings.is_file() and self.settings.stat().st_size > 0

    @property
    def has_started(self) -> bool:
        """Whether a Pi has run Beetle, or its installer, from this card."""
        return (self.path / EXPORTS).is_dir()

    @property
    def has_wifi(self) -> bool:
        """Whether a network is waiting to be installed. Those on the Pi cannot be seen here."""
        return any(self.folder.glob("wifi/*.nmconnection"))

    def hostname(self) -> str:
        """The name that Imager was given, on a card that has not yet started."""
        for name, pattern in _HOSTNAMES.items():
            file = self.path / name
            if file.is_file() and (found := re.search(pattern, file.read_bytes())):
                return found[1].decode()
        return "raspberrypi"

    def check_room(self, wheels: Wheels) -> None:
        there = {(file.name, file.stat().st_size) for file in self.folder.glob("wheels/*.whl")}
        wanted = {(name, file.stat().st_size) for name, file in _distinct(wheels).items()}
        needed = sum(size for _, size in wanted - there) + _SPARE_BYTES
        free = shutil.disk_usage(self.path).free
        if needed > free:
            spare = f"its {FOLDER}/wheels folder, or " * bool(there)
            raise BeetleError(
                f"{self.path} has {free // 10**6} MB free, and Beetle needs {needed // 10**6} MB. "
                f"Move {spare}some of your own files off it."
            )

    def put_installer(self, wheels: Wheels, advance: Callable[[float], None]) -> None:
        """Write the installer. The old files go last, so a prepared card works at every step."""
        shelf, placed = self.folder / "wheels", {}
        sizes = {file: file.stat().st_size for file in _distinct(wheels).values()}
        done = 0
        for file, size in sizes.items():
            advance(done / sum(sizes.values()))
            placed[file.name] = _put_wheel(file, shelf)
            done += size
        small = {
            shelf / f"{python}.txt": "".join(
                "{}  {}\n".format(*placed[file.name]) for file in files
            ).encode()
            for python, files in wheels.items()
        }
        for file in (packing.KIT / "systemd").glob("[!.]*.*"):
            place = self.folder if file.name == "hook.sh" else self.folder / "systemd"
            small[place / file.name] = file.read_bytes().replace(b"\r\n", b"\n")
        small[self.folder / "prepared"] = b"%d\n" % time.time()
        for path, contents in small.items():
            advance(1)
            if not _holds(path, contents):
                write_whole(path, contents)
        with suppress(OSError):  # FAT may refuse, and there a Pi can run any file.
            (self.folder / "hook.sh").chmod(0o755)
        in_use = {*small, *(shelf / name for _, name in placed.values())}
        for path in {*shelf.rglob("*"), *self.folder.glob("systemd/*")} - in_use:
            if path.is_file():
                path.unlink(missing_ok=True)

    def put_wifi(self, network: WifiNetwork | None, country: str) -> None:
        if country:
            write_whole(self.folder / "wifi" / "country", f"{country}\n".encode())
        if not network:
            return
        path = self.folder / "wifi" / network.file_name
        profile = network.profile().encode().ljust(_PROFILE_BYTES, b"\n")
        if not path.exists():
            write_whole(path, profile)
            return
        with path.open("r+b") as file:  # So that no earlier key is left in the drive's free space.
            file.write(profile.ljust(path.stat().st_size, b"\n"))
            file.flush()
            os.fsync(file.fileno())

    def call_hook(self) -> None:
        """Make the Pi run the installer. Do it last: until then, the card starts as before."""
        ours = tuple(word.partition("=")[0] + "=" for word in HOOK)
        words = [*(word for word in self.words if not word.startswith(ours)), *HOOK]
        write_whole(self.path / "cmdline.txt", edited_bytes(f"{' '.join(words)}\n"))

    def _check(self) -> None:
        if any(each.is_symlink() for each in (*self.path.iterdir(), *self.folder.rglob("*"))):
            raise BeetleError(f"{self.path} has links to other places, which no card has.")
        if any((self.path / name).exists() for name in ("kernel7.img", "kernel7l.img")):
            raise BeetleError(f"this card has a 32-bit system. {_FLASH_AGAIN}")
        # The example went from config.txt in the release that gave each kernel an initramfs.
        old = b"#hdmi_safe=1" in (self.path / "config.txt").read_bytes()
        if old and not any(self.path.glob("initramfs*")):
            raise BeetleError(f"this card's system is older than Bookworm. {_FLASH_AGAIN}")
        if self.value_of("overlayroot").startswith("tmpfs"):
            raise BeetleError(
                "this card's system is read-only, and would forget Beetle. Take the word that "
                "starts with overlayroot out of cmdline.txt, and put it back after the install."
            )
        script = self.value_of("systemd.run")
        if script and not script.endswith(("/firstrun.sh", f"/{FOLDER}/hook.sh")):
            raise BeetleError(
                f"this card has yet to run {script}. Start the Pi with it once first."
            )
        if not os.access(self.path, os.W_OK):
            raise BeetleError(f"{self.path} cannot be written to. Is the card's adapter locked?")


def is_flashed(path: Path) -> bool:
    """Whether a folder looks like a boot partition. One that cannot be read does not."""
    return all(map(os.path.isfile, (path / "cmdline.txt", path / "config.txt")))


def _distinct(wheels: Wheels) -> dict[str, Path]:
    """The wheels by name, once each. Most serve every Python."""
    return {file.name: file for files in wheels.values() for file in files}


def _holds(path: Path, contents: bytes) -> bool:
    return path.is_file() and path.read_bytes() == contents


def _put_wheel(file: Path, shelf: Path) -> tuple[str, str]:
    """Its checksum and its place. Another wheel of its name may still be listed, and is spared."""
    contents = file.read_bytes()
    checksum, name = hashlib.sha256(contents).hexdigest(), file.name
    if not _holds(shelf / name, contents):
        name = f"{checksum[:8]}/{name}" if (shelf / name).exists() else name
        write_whole(shelf / name, contents)
    return checksum, name


def turn_on_spi(config: Path) -> None:
    """Turn SPI on for every model. The last line wins, and one under [pi5] is only for that."""
    text, on, for_all = config.read_bytes(), False, True
    for typed in text.splitlines():
        line = typed.partition(b"#")[0].strip()
        if line.startswith(b"["):
            for_all = line == b"[all]"
        elif found := re.match(rb"dtparam=(?:.*,)?spi(?:=(\w*))?(?:,|$)", line):
            on = found[1] in (None, b"on") and (for_all or on)
    if not on:
        write_whole(config, text + b"\n[all]\ndtparam=spi=on\n")
