"""The `licences` folder: a list of all that is in the zip, and the notices of each.

Most come with what they cover. Some wheels bundle libraries and carry no notice for them, so
those are taken from Debian's packages of the same libraries.
"""

import json
import re
import shutil
from collections.abc import Iterator
from importlib.metadata import Distribution, distributions
from pathlib import Path
from tempfile import TemporaryDirectory

from windows import encoders
from windows.programs import run
from windows.python import PACKAGES

# What it is, the names of its DLLs in any wheel, and the Debian package with its notice.
LIBRARIES = (
    ("FFmpeg", "av[a-z]+|swresample|swscale", "libavutil-dev"),
    ("LAME, inside FFmpeg", "", "libmp3lame0"),
    ("libvpx", "libvpx", "libvpx-dev"),
    ("dav1d", "libdav1d", "libdav1d-dev"),
    ("Opus", "libopus", "libopus0"),
    ("opusfile", "libopusfile", "libopusfile0"),
    ("Ogg", "libogg", "libogg0"),
    ("libxmp", "libxmp", "libxmp4"),
    ("WavPack", "libwavpack", "libwavpack1"),
    ("PortMidi", "portmidi", "libportmidi-dev"),
    ("SDL", "SDL2", "libsdl2-2.0-0"),
    ("SDL_image", "SDL2_image", "libsdl2-image-2.0-0"),
    ("SDL_mixer", "SDL2_mixer", "libsdl2-mixer-2.0-0"),
    ("SDL_ttf", "SDL2_ttf", "libsdl2-ttf-2.0-0"),
    ("FreeType", "(lib)?freetype", "libfreetype6"),
    ("HarfBuzz, inside uharfbuzz, freetype-py and SDL_ttf", "", "libharfbuzz0b"),
    ("zlib", "zlib1", "zlib1g"),
    ("LibYAML, inside PyYAML", "", "libyaml-0-2"),
    ("Argon2, inside argon2-cffi-bindings", "", "libargon2-1"),
    ("Zint, inside zxing-cpp", "", "libzint-dev"),
    ("GCC's runtime", r"libgcc_s_seh|libstdc\+\+", "gcc-mingw-w64-base"),
    ("MinGW-w64, also inside Beetle.exe", "libwinpthread", "mingw-w64-common"),
)
# DLLs whose notice is one of the others.
COVERED = {
    "libjpeg|libpng16|libtiff|libwebp|libwebpdemux": "libjpeg-turbo, libpng, libtiff and libwebp: "
    "see packages/pillow",
    "libscipy_openblas64_": "OpenBLAS: see packages/numpy",
    "msvcp140": "Microsoft's C++ runtime: see python/vc14_runtime",
    "libiconv": "GNU libiconv, copyright the Free Software Foundation: see texts/LGPL-2.1",
}
_NOT_IN_THE_ZIP = {"ca-certificates", "pip", "python_abi", "tk", "tzdata", "vc", "vcomp14"}
_NOTICE = re.compile(r"licen[cs]e|copying|notice|authors|lgpl", re.IGNORECASE)
_TEXTS = Path("/usr/share/common-licenses")


def write(prefix: Path, program: Path, folder: Path) -> None:
    """Gather the notices for a conda prefix, and for packages which have not yet been trimmed."""
    check_libraries(program / PACKAGES)
    shutil.copytree(_TEXTS, folder / "texts")
    wheels = sorted(distributions(path=[str(program / PACKAGES)]), key=lambda it: it.name.lower())
    parts = {
        "Python and its libraries, from conda-forge": _python(prefix, folder / "python"),
        "Packages and fonts": (copy_notice(wheel, folder / "packages") for wheel in wheels),
        "Libraries inside the packages": _libraries(folder / "libraries"),
        "Rust crates inside the packages": (line for wheel in wheels for line in _crates(wheel)),
    }
    lists = (
        f"\n{title}\n{'-' * len(title)}\n" + "\n".join(lines) for title, lines in parts.items()
    )
    text = "\n".join([Path(__file__).with_name("notices.txt").read_text("utf-8"), *lists, ""])
    (folder / "README.txt").write_text(text, "utf-8", newline="\r\n")


def check_libraries(packages: Path) -> None:
    """Stop if a newer wheel has brought a library whose licence nobody has looked at."""
    known = "|".join(filter(None, [*(names for _, names, _ in LIBRARIES), *COVERED]))
    for file in packages.rglob("*.dll"):
        name = file.stem.partition("-")[0]
        if not re.fullmatch(known, name) and name not in encoders.LEFT_OUT.split():
            raise SystemExit(f"{file.name} has no licence notice. Add it to windows/notices.py.")


def _python(prefix: Path, folder: Path) -> Iterator[str]:
    for record in sorted(prefix.glob("conda-meta/*.json")):
        package = json.loads(record.read_bytes())
        if (name := package["name"]) in _NOT_IN_THE_ZIP:
            continue
        if name != "libsqlite":  # It is in the public domain, and has no notice.
            shutil.copytree(Path(package["extracted_package_dir"], "info/licenses"), folder / name)
        yield f"{name} {package['version']}: {package['license']}"


def copy_notice(wheel: Distribution, folder: Path) -> str:
    """Put all of a package's notices in one file, and return its line for the list."""
    files = [
        file
        for file in wheel.files or ()
        if _NOTICE.search(file.name) and file.suffix not in (".py", ".pyi", ".html")
    ]
    about = wheel.metadata.json
    named = about.get("license_expression") or about.get("license")
    if not files and not named:
        raise SystemExit(f"{wheel.name} does not say what its licence is.")
    if not files:
        return f"{wheel.name} {wheel.version}: {named}. It comes with no notice"
    texts = (f"==== {file} ====\n\n".encode() + file.read_binary() for file in files)
    folder.mkdir(exist_ok=True)
    (folder / f"{wheel.name}.txt").write_bytes(b"\n\n".join(texts))
    licence = named if named and "\n" not in named else "see its notice"
    return f"{wheel.name} {wheel.version}: {licence}"


def _libraries(folder: Path) -> Iterator[str]:
    folder.mkdir()
    with TemporaryDirectory() as scratch:
        debs = [deb for _, _, deb in LIBRARIES]
        run("apt-get", "-qq", "-o", "APT::Sandbox::User=root", "download", *debs, cwd=scratch)
        for what, _, deb in LIBRARIES:
            (file,) = Path(scratch).glob(f"{deb}_*.deb")
            run("dpkg-deb", "--extract", file, scratch)
            name = re.split("[,']", what)[0]
            shutil.copy(Path(scratch, "usr/share/doc", deb, "copyright"), folder / f"{name}.txt")
            yield f"{what}: see libraries/{name}"
    yield from COVERED.values()


def _crates(wheel: Distribution) -> Iterator[str]:
    """The crates in a wheel's bill of materials, each with its licence and authors."""
    for file in wheel.files or ():
        parts = json.loads(file.read_binary())["components"] if "sboms" in file.parts else ()
        for part in parts:
            if part.get("purl", "").startswith("pkg:cargo/") and part.get("scope") != "excluded":
                licence = " AND ".join(each["expression"] for each in part["licenses"])
                authors = re.sub(r" <.*?>", "", part.get("author", "its authors"))
                yield f"{part['name']} {part['version']}, in {wheel.name}: {licence}. By {authors}"
