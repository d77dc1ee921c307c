"""State folders as each release left them when it was killed. `released/make.py` made them."""

import json
import tarfile
from functools import cache
from pathlib import Path


@cache
def _files(release):
    with tarfile.open(Path(__file__).parent / "released" / f"{release}.tar.xz") as packed:
        return {each.name: packed.extractfile(each).read() for each in packed if each.isfile()}


def released(folder, release="1.0.0"):
    for name, contents in _files(release).items():
        if name.startswith("state/"):
            path = folder / name.removeprefix("state/")
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(contents)
    return folder


def seen(release):
    """What the release itself showed of that folder."""
    return json.loads(_files(release)["seen.json"])
