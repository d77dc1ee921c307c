"""Beetle's own part of a card, made from whatever is running: a clone, or an installed copy."""

import base64
import csv
import hashlib
import io
import tomllib
import zipfile
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from typing import Any

_SHIPPED = Path(__file__).with_name("kit")
KIT = _SHIPPED if _SHIPPED.is_dir() else Path(__file__).parents[4]
"""The folder with systemd, constraints.txt and pyproject.toml. A wheel has its own copies."""


def pyproject() -> dict[str, Any]:
    return tomllib.loads((KIT / "pyproject.toml").read_text(encoding="utf-8"))


def own_wheel(folder: Path) -> Path:
    """Pack Beetle, with no build tools and no network. The same files give the same bytes."""
    project = pyproject()["project"]
    stem = f"{project['name'].replace('-', '_')}-{project['version']}"
    about = {
        "METADATA": [
            "Metadata-Version: 2.1",
            f"Name: {project['name']}",
            f"Version: {project['version']}",
            *(f"Requires-Dist: {each}" for each in project["dependencies"]),
        ],
        "WHEEL": ["Wheel-Version: 1.0", "Root-Is-Purelib: true", "Tag: py3-none-any"],
        "entry_points.txt": ["[console_scripts]", *map(" = ".join, project["scripts"].items())],
    }
    files = {name: path.read_bytes() for name, path in sorted(set(_files()))}
    for name, lines in about.items():
        files[f"{stem}.dist-info/{name}"] = "\n".join([*lines, ""]).encode()
    record = f"{stem}.dist-info/RECORD"
    rows = [(name, _digest(data), len(data)) for name, data in files.items()]
    csv.writer(text := io.StringIO()).writerows([*rows, (record, "", "")])
    files[record] = text.getvalue().encode()
    with zipfile.ZipFile(wheel := folder / f"{stem}-py3-none-any.whl", "w") as archive:
        for name, data in files.items():
            archive.writestr(zipfile.ZipInfo(name), data)
    return wheel


def _files() -> Iterator[tuple[str, Path]]:
    """What pyproject.toml puts in a wheel: each file's name there, and where it is now."""
    wheel = pyproject()["tool"]["hatch"]["build"]["targets"]["wheel"]
    packages = [Path(each).name for each in wheel["packages"]]
    places = {name: Path(import_module(name).__path__[0]) for name in packages}
    places |= {name: KIT / source for source, name in wheel["force-include"].items()}
    for name, place in places.items():
        for path in (place, *place.rglob("[!.]*")):
            if path.is_file() and path.parent.name != "__pycache__":
                yield (name / path.relative_to(place)).as_posix(), path


def _digest(data: bytes) -> str:
    return f"sha256={base64.urlsafe_b64encode(hashlib.sha256(data).digest()).decode().rstrip('=')}"
