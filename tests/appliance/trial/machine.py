"""A guest with no network card that takes itself for a Pi Zero 2 W, and the card that it boots."""

import json
import shutil
import socket
import subprocess
import time
from pathlib import Path

from tests.bench.released import BEETLE, TODAY

HERE = Path(__file__).parent
BENCH = "python3 /opt/trial/bench.py"
PATIENCE = 1800
_START = time.monotonic()

# Emulation on a busy machine is too slow for systemd's usual 90 seconds.
_SLOW = "systemd.default_device_timeout_sec=900 systemd.default_timeout_start_sec=900"
# Its time goes by instructions, at a Zero's 1 GHz, so that a busy machine trips no watchdog in it.
_BOARD = "-cpu cortex-a53 -icount shift=0 -m 512 -nic none -display none"
_DEVICES = """
    -no-reboot -serial file:console.log -qmp unix:monitor.sock,server=on,wait=off
    -drive file=root.img,format=raw,if=none,id=root -device virtio-blk-pci,drive=root
    -drive file=boot.img,format=raw,if=none,id=boot -device virtio-blk-pci,drive=boot
    -device virtio-gpu-pci,xres=800,yres=600 -device qemu-xhci -device usb-kbd
    -device virtio-serial-pci -device virtserialport,chardev=agent,name=agent
    -chardev socket,id=agent,path=agent.sock,server=on,wait=off -audiodev none,id=speaker
"""


def say(words):
    minutes, seconds = divmod(round(time.monotonic() - _START), 60)
    print(f"{minutes:2}:{seconds:02} {words}", flush=True)


def expect(what, holds):
    if not holds:
        raise SystemExit(f"FAILED: {what}")
    say(f"ok: {what}")


def host(*words, **more):
    words = [str(word) for word in words]
    return subprocess.run(words, check=True, stdout=subprocess.PIPE, text=True, **more).stdout


class Guest:
    def __init__(self, work, suite, name):
        self.work, self.name, self.folder = work, name, work / name
        self.root, self.bootfs = self.folder / "root", self.folder / "bootfs"
        self._boot_image = self.folder / "boot.img"
        self._qemu = None
        shutil.rmtree(self.folder, ignore_errors=True)
        self.bootfs.mkdir(parents=True)
        host("cp", "--archive", work / suite, self.root)
        shutil.copytree(HERE / "guest", self.root / "opt/trial")
        self.in_root("bash /opt/trial/prepare.sh")

    def in_root(self, command):
        """Run a command in the root while it is still a folder, with this machine's network."""
        return host(HERE / "roots.sh", self.work, "in", f"{self.name}/root", "bash", "-c", command)

    def flash(self):
        host("mkfs.ext4", "-q", "-d", self.root, self.folder / "root.img", "4G")
        host("mkfs.vfat", "-C", "-F", 32, "-n", "BOOTFS", self._boot_image, 512 * 1024)
        self.eject()

    def into_laptop(self):
        shutil.rmtree(self.bootfs)
        self.bootfs.mkdir()
        host("mcopy", "-s", "-i", self._boot_image, "::*", self.bootfs)

    def beetle_card(self, *options, version=TODAY, **variables):
        return host(*BEETLE, "card", self.bootfs, *options, **version.options(**variables))

    def eject(self):
        host("mcopy", "-s", "-o", "-i", self._boot_image, *self.bootfs.iterdir(), "::")

    def on_card(self, name):
        return host("mtype", "-i", self._boot_image, f"::{name}")

    def anywhere_on_card(self, text):
        """Free space counts too."""
        return text.encode() in self._boot_image.read_bytes()

    def plug_in(self):
        """As the Pi's firmware does, this reads cmdline.txt afresh."""
        line = f"{self.on_card('cmdline.txt').strip()} console=ttyAMA0 mitigations=off {_SLOW}"
        board = ["qemu-system-aarch64", *_BOARD.split(), "-append", line]
        board += ["-kernel", self.work / "kernel", "-initrd", self.work / "initrd"]
        here = {"cwd": self.folder, "stderr": subprocess.DEVNULL}
        host(*board, "-machine", "virt,dumpdtb=virt.dtb", **here)
        tree = host("dtc", "-I", "dtb", "-O", "dts", "virt.dtb", **here)
        host("dtc", "-o", "pi.dtb", input=tree + (HERE / "guest/pi.dtsi").read_text(), **here)
        (self.folder / "agent.sock").unlink(missing_ok=True)
        command = [*board, "-machine", "virt", "-dtb", "pi.dtb", *_DEVICES.split()]
        self._qemu = subprocess.Popen(command, cwd=self.folder, stdin=subprocess.DEVNULL)
        while not (self.folder / "agent.sock").exists() and self._qemu.poll() is None:
            time.sleep(0.2)

    def stops(self):
        """Wait until it restarts or switches off, and give the kernel's last line."""
        self._qemu.wait(PATIENCE)
        return (self.folder / "console.log").read_text(errors="replace").split("reboot: ")[-1]

    def cut(self):
        if self._qemu:
            self._qemu.kill()
            self._qemu.wait()

    def run(self, command):
        """What a shell command prints. A failure ends the trial."""
        with self._connect("agent.sock") as channel:
            status, output = next(self._ask(channel, command))
        if status:
            raise SystemExit(f"FAILED: {command}\n{output}")
        return output.strip()

    def bench(self, command):
        return int(self.run(f"timeout {PATIENCE // 2} {BENCH} {command}"))

    def check(self, what, test):
        expect(what, self.run(f"if {test}; then echo holds; fi").endswith("holds"))

    def eventually(self, what, test, seconds=PATIENCE - 60):
        """It counts its tries, since the guest's clock is set while it waits."""
        self.run(f"for _ in {{0..{seconds // 4}}}; do if {test}; then break; fi; sleep 4; done")
        self.check(what, test)

    def service(self, name):
        return self.run(f"systemctl show --value --property {name} beetle")

    def monitor(self, command):
        human = {"execute": "human-monitor-command", "arguments": {"command-line": command}}
        with self._connect("monitor.sock") as channel:
            for message in ({"execute": "qmp_capabilities"}, human):
                next(each for each in self._ask(channel, message) if {"return", "error"} & {*each})

    def _connect(self, name):
        with socket.socket(socket.AF_UNIX) as channel:
            channel.settimeout(PATIENCE)
            channel.connect(str(self.folder / name))
            return channel.makefile("rw")

    @staticmethod
    def _ask(channel, message):
        print(json.dumps(message), file=channel, flush=True)
        return (json.loads(line) for line in channel)
