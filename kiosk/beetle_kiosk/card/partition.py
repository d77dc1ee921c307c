"""A Raspberry Pi's boot partition, as a laptop sees it."""

import hashlib
import os
import re
import shutil
import time
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from beetle_kiosk.card.wheels import Wheels
from beetle_kiosk.card.wifi import WifiNetwork
from beetle_kiosk.errors import BeetleError
from beetle_kiosk.files.text import edited_bytes, read_to_edit
from beetle_kiosk.storage.folders import write_whole

FOLDER = "beetle-install"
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
        """Refuses any folder that a Pi could not install from, and changes nothing."""
        if not path.exists():
            raise BeetleError(
                f"there is no {path}. Put the flashed card in again, and give the drive called "
                "bootfs."
            )
        cmdline, text = path / "cmdline.txt", ""
        if cmdline.is_file() and (path / "config.txt").is_file():
            text = read_to_edit(cmdline).strip().partition("\n")[0]
        card = cls(path, tuple(text.split()))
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
    def has_started(self) -> bool:
        """Whether a Pi has run Beetle, or its installer, from this card."""
        return (self.path / "beetle-exports").is_dir()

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
        needed = _size(_distinct(wheels).values()) + _SPARE_BYTES
        free = shutil.disk_usage(self.path).free + _size(self.folder.glob("wheels/*"))
        if needed > free:
            raise BeetleError(
                f"{self.path} has {free // 10**6} MB free, and Beetle needs {needed // 10**6} MB. "
                "Move some of your own files off it."
            )

    def put_installer(self, clone: Path, wheels: Wheels) -> None:
        for name in ("systemd", "wheels"):
            shutil.rmtree(self.folder / name, ignore_errors=True)
        for file in (clone / "systemd").glob("[!.]*.*"):
            place = self.folder if file.name == "hook.sh" else self.folder / "systemd"
            write_whole(place / file.name, file.read_bytes().replace(b"\r\n", b"\n"))
        with suppress(OSError):  # FAT may refuse, and there a Pi can run any file.
            (self.folder / "hook.sh").chmod(0o755)
        write_whole(self.folder / "prepared", b"%d\n" % time.time())
        sums = {}
        for name, file in _distinct(wheels).items():
            write_whole(self.folder / "wheels" / name, contents := file.read_bytes())
            sums[name] = f"{hashlib.sha256(contents).hexdigest()}  {name}\n"
        for python, files in wheels.items():
            listed = "".join(sums[file.name] for file in files)
            write_whole(self.folder / "wheels" / f"{python}.txt", listed.encode())

    def put_wifi(self, network: WifiNetwork | None, country: str) -> None:
        if network:
            # In place, so that no earlier copy of the key is left in the drive's free space.
            path = self.folder / "wifi" / network.file_name
            path.parent.mkdir(exist_ok=True)
            with path.open("r+b" if path.exists() else "wb") as file:
                file.write(network.profile().encode().ljust(_PROFILE_BYTES, b"\n"))
                file.flush()
                os.fsync(file.fileno())
        if country:
            write_whole(self.folder / "wifi" / "country", f"{country}\n".encode())

    def turn_on_spi(self) -> None:
        """Now, so that the panel works while the installer runs."""
        text = (self.path / "config.txt").read_bytes()
        if re.findall(rb"(?m)^dtparam=spi=(\w+)", text)[-1:] != [b"on"]:
            write_whole(self.path / "config.txt", text + b"\n[all]\ndtparam=spi=on\n")

    def call_hook(self) -> None:
        """Do this last: until then, the card starts as it did before."""
        ours = tuple(word.partition("=")[0] + "=" for word in HOOK)
        words = [*(word for word in self.words if not word.startswith(ours)), *HOOK]
        write_whole(self.path / "cmdline.txt", edited_bytes(f"{' '.join(words)}\n"))

    def _check(self) -> None:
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


def _distinct(wheels: Wheels) -> dict[str, Path]:
    """Most wheels serve every Python."""
    return {file.name: file for files in wheels.values() for file in files}


def _size(files: Iterable[Path]) -> int:
    return sum(file.stat().st_size for file in files)
