"""What happens to disks and to the files on them."""

import shutil
from contextlib import contextmanager

import pytest


@contextmanager
def full_disk():
    """The system refuses this process's every write to a file. It gives a way to make room."""
    resource = pytest.importorskip("resource")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
    try:
        yield lambda: resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def killed(folder, to):
    """The folder as a kill would leave it, with its logs still unmerged."""
    return shutil.copytree(folder, to)


def flip(path, bit):
    data = bytearray(path.read_bytes())
    data[bit // 8] ^= 1 << bit % 8
    path.write_bytes(data)


def spoil(path, luck):
    """Flip a bit, mostly where the file is not blank, or cut the file short."""
    data = path.read_bytes()
    if luck.random() < 0.2:
        path.write_bytes(data[: luck.choice([0, luck.randrange(len(data))])])
        return
    places = luck.choices(range(len(data) if luck.random() < 0.85 else min(100, len(data))), k=20)
    flip(path, next((at for at in places if data[at]), places[0]) * 8 + luck.randrange(8))
