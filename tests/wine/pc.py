"""A Windows laptop, made of Wine and conda-forge's CPython. It has no speakers."""

import os
import platform
import re
import shutil
import ssl
import subprocess
from contextlib import contextmanager
from pathlib import Path

from PIL import ImageGrab

from tests.appliance.trial.machine import host, say
from tests.bench.released import PROJECT
from windows import python

USER = "Zoë Łukasz"  # No Western code page has the Ł.
HOME = rf"C:\users\{USER}"
SCALE = 1.5  # As most laptops are set.
ON_ARM = platform.machine() == "aarch64"
# box64 gives Wine the Arm build of each of these.
LIBRARIES = """
    libcups2t64 libfontconfig1 libfreetype6 libgnutls30t64 liblzma5 libx11-6 libxcomposite1
    libxcursor1 libxext6 libxfixes3 libxi6 libxinerama1 libxrandr2 libxrender1 libxxf86vm1
"""
FOR_TESTS = ("babel", "hypothesis", "odfpy", "openpyxl", "pypdf", "pytest")
SWITCHED_OFF = """
    mscoree mshtml winealsa.drv winemenubuilder.exe winepulse.drv winevulkan winewayland.drv
"""


class PC:
    """All of it lies under `work`, and is made only once. Beetle is installed afresh each time."""

    def __init__(self, work, display):
        self.root, self.shots, self.display = work / "root", work / "shots", display
        self.drive = self.root / "windows/drive_c"
        self.home = self.drive / "users" / USER
        self.downloads = self.home / "Downloads"  # It is also the read-only stick, F:.
        self.shots.mkdir(parents=True, exist_ok=True)
        if not (work / "made").exists():
            say("Making a laptop, which later runs will reuse")
            shutil.rmtree(self.root, ignore_errors=True)
            self._install_wine()
            python.create(self.home / "Python")
            (work / "made").touch()
        self._install_beetle()

    def python(self, *words):
        """Run Windows' Python in Beetle's folder. Its output is a pipe, as with `> file`."""
        return self.run(rf"{HOME}\Python\python.exe", *words)

    def run(self, *words):
        return subprocess.run(self._wine(*words), **_PIPED)

    def double_click(self, program, *words):
        """Start a program as Explorer does, with no console and no streams of ours."""
        quiet = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
        return subprocess.Popen(self._wine("start", "/wait", program, *words), **quiet)

    def plug_in(self, letter, folder):
        self.unplug(letter).symlink_to(Path("/", folder.relative_to(self.root)))

    def unplug(self, letter):
        (link := self.drive.with_name("dosdevices") / f"{letter}:").unlink(missing_ok=True)
        return link

    def xdotool(self, *words):
        env = {**os.environ, "DISPLAY": self.display}
        return subprocess.run(["xdotool", *words], env=env, capture_output=True, text=True).stdout

    def windows(self, name="."):
        return self.xdotool("search", "--onlyvisible", "--name", name).split()

    def picture(self, window):
        geometry = self.xdotool("getwindowgeometry", "--shell", window)
        place = dict(re.findall(r"(\w+)=(\d+)", geometry))
        x, y, width, height = (int(place[name]) for name in ("X", "Y", "WIDTH", "HEIGHT"))
        return ImageGrab.grab((x, y, x + width, y + height), xdisplay=self.display)

    def beetle(self, *words):
        return self.python("-m", "beetle_kiosk", *words)

    @contextmanager
    def running(self, *words):
        command = self._wine(rf"{HOME}\Python\python.exe", "-m", "beetle_kiosk", *words)
        with subprocess.Popen(command, **_PIPED) as program:
            try:
                yield program
            finally:
                self.switch_off()

    def switch_off(self):
        """End every program on this laptop, and no other."""
        subprocess.run(self._inside("/usr/lib/wine/wineserver64", "--kill"))

    def _install_wine(self):
        packages = ["base-files", "fonts-dejavu-core", "libc-bin", "wine", "wine64:amd64"]
        packages += ["box64", *LIBRARIES.split()] if ON_ARM else LIBRARIES.split()
        chips = "--architectures=arm64,amd64" if ON_ARM else "--architectures=amd64"
        wanted = f"--include={','.join(packages)}"
        host("mmdebstrap", "--quiet", "--variant=extract", chips, wanted, "trixie", self.root)
        host("chroot", self.root, "/sbin/ldconfig")
        # Packages are only unpacked, so there is no shell, and no script has put zlib in place.
        wine = self.root / "usr/lib/wine"
        shutil.copy(wine / "wineserver64", wine / "wineserver")
        (system := self.drive / "windows/system32").mkdir(parents=True)
        shutil.copy(self.root / "usr/x86_64-w64-mingw32/lib/zlib1.dll", system)
        (letters := self.drive.with_name("dosdevices")).mkdir()
        (letters / "c:").symlink_to("../drive_c")
        (letters / "z:").symlink_to("/")
        (self.home / "beetle").mkdir(parents=True)
        subprocess.run(self._wine("wineboot", "--init"), check=True, **_PIPED)
        scale = (r"HKCU\Control Panel\Desktop", "/v", "LogPixels", "/t", "REG_DWORD", "/f", "/d")
        subprocess.run(self._wine("reg", "add", *scale, round(96 * SCALE)), check=True, **_PIPED)
        host(*self._inside("/usr/lib/wine/wineserver64", "--wait"))

    def _install_beetle(self):
        clone = self.home / "beetle"
        shutil.rmtree(clone)
        listed = host("git", "ls-files", "-z", "-co", "--exclude-standard", cwd=PROJECT)
        for name in filter(lambda name: (PROJECT / name).is_file(), listed.split("\0")):
            (clone / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(PROJECT / name, clone / name)
        python.install(self.home / "Python", "--reinstall-package=beetle-kiosk", clone, *FOR_TESTS)
        python.install(self.home / "Python", "--no-deps", "waveshare-epaper")
        shutil.rmtree(self.home / "AppData/Local/beetle-kiosk", ignore_errors=True)
        fonts = self.home / "AppData/Local/Microsoft/Windows/Fonts"
        fonts.mkdir(parents=True, exist_ok=True)
        shutil.copy(self.root / "usr/share/fonts/truetype/dejavu/DejaVuSans.ttf", fonts)  # Arabic.
        shutil.copy(ssl.get_default_verify_paths().cafile, self.drive / "trusted.pem")

    def _wine(self, *words, **env):
        return self._inside("/usr/lib/wine/wine64", *words, **env)

    def _inside(self, *words, **more):
        env = {
            "PATH": "/usr/bin",
            "HOME": "/root",
            "USER": USER,
            "LC_ALL": "C.UTF-8",
            "DISPLAY": self.display,
            "WINEPREFIX": "/windows",
            "WINEDEBUG": "-all",
            # NumPy needs Microsoft's own C library, which comes with Python.
            "WINEDLLOVERRIDES": f"ucrtbase=n,b;{','.join(SWITCHED_OFF.split())}=",
            "BOX64_AVX": "0",  # It gets pygame's AVX2 wrong.
            "BOX64_LOG": "0",
            "BOX64_NOBANNER": "1",
            "PIP_CERT": r"C:\trusted.pem",  # The laptop trusts what this machine trusts.
            "PIP_USE_DEPRECATED": "legacy-certs",  # OpenSSL checks them, as Wine's checker fails.
            "BEETLE_HOST_BIND": "127.0.0.1:0",
            **{name: value for name, value in os.environ.items() if name == "PIP_INDEX_URL"},
            **more,
        }
        command = ["bwrap", "--bind", self.root, "/", "--dev", "/dev", "--proc", "/proc"]
        for shared in ("/sys", "/etc/hosts", "/etc/resolv.conf", "/tmp/.X11-unix"):
            command += ["--ro-bind", shared, shared]
        command += ["--ro-bind-try", self.downloads, "/stick"]
        command += ["--chdir", Path("/", self.home.relative_to(self.root), "beetle"), "--clearenv"]
        for name, value in env.items():
            command += ["--setenv", name, value]
        return [str(word) for word in (*command, *["box64"] * ON_ARM, *words)]


_PIPED = {
    "stdin": subprocess.DEVNULL,
    "stdout": subprocess.PIPE,
    "stderr": subprocess.STDOUT,
    "encoding": "utf-8",
    "errors": "replace",
}
