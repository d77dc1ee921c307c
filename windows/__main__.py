import hashlib
import shutil
import tomllib
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from windows import encoders, launcher, notices, python
from windows.programs import PROJECT, require_all

WORK = PROJECT / "build/windows"
NATIVE = WORK / "native"  # The same Python for this machine, whose bytecode is the same.
ZIP = PROJECT / "dist/Beetle-Windows.zip"
MOST_BYTES = 130_000_000
PROJECT_FILE = tomllib.loads((PROJECT / "pyproject.toml").read_text("utf-8"))["project"]


def runtime() -> Path:
    """A zip of all but Beetle itself. It is made again only when its recipe changes."""
    recipe = [PROJECT / "constraints.txt", *sorted(PROJECT.glob("windows/[a-z]*.*"))]
    asked = [file.read_bytes() for file in recipe if file.stem != "launcher"]
    digest = hashlib.sha256(repr((asked, PROJECT_FILE["dependencies"])).encode()).hexdigest()
    if (cached := WORK / f"runtime-{digest[:12]}.zip").exists():
        return cached
    print("Gathering Python and the packages, which later builds will reuse", flush=True)
    shutil.rmtree(WORK, ignore_errors=True)
    WORK.mkdir(parents=True)
    prefix, top = WORK / "conda", WORK / "runtime"
    python.create(NATIVE, platform=None)
    python.create(prefix)
    python.copy_portable(prefix, top / "program", NATIVE)
    python.install(top / "program", "--only-binary=:all:", "--requirements=pyproject.toml")
    notices.write(prefix, top / "program", top / "licences")
    encoders.leave_out(top / "program" / python.PACKAGES)
    python.finish_packages(top / "program", NATIVE)
    add(top, WORK / "part.zip")
    return (WORK / "part.zip").rename(cached)


def add(top: Path, archive: Path) -> None:
    """Add a folder's files to a zip. Beetle.exe goes last, so it appears once all is unpacked."""
    with ZipFile(archive, "a", ZIP_DEFLATED, strict_timestamps=False) as zipped:
        for file in sorted(top.rglob("*"), key=lambda file: (file.parent == top, file)):
            if file.is_file():
                zipped.write(file, file.relative_to(top))


def main() -> None:
    require_all()
    ZIP.unlink(missing_ok=True)
    draft, top = shutil.copyfile(runtime(), WORK / ZIP.name), WORK / "beetle"
    shutil.rmtree(top, ignore_errors=True)
    python.install(top / "program", "--no-deps", "--reinstall-package=beetle-kiosk", ".")
    python.finish_packages(top / "program", NATIVE)
    launcher.build(top, PROJECT_FILE["version"])
    add(top, draft)
    if (size := draft.stat().st_size) > MOST_BYTES:
        raise SystemExit(f"{draft} has {size:,} bytes, and may have only {MOST_BYTES:,}.")
    ZIP.parent.mkdir(exist_ok=True)
    draft.replace(ZIP)
    print(f"{ZIP.relative_to(PROJECT)}: {size / 1e6:.0f} MB")


main()
