"""Scanning simulated photos: how many are read, and what a 50-megapixel one costs."""

import os
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from PIL import Image, ImageOps

from beetle_kiosk.drawing.medium import COLOUR_DISPLAY
from beetle_kiosk.errors import BeetleError
from beetle_kiosk.storage import crayons
from beetle_kiosk.tools.scanning import scan
from tests.tools.scanning import photos

PHOTOS = int(os.environ.get("BEETLE_PHOTOS", "40"))
# A child's peak memory starts from its parent's, so a small parent does the measuring.
_MEASURE = """
import resource, subprocess, sys
done = subprocess.run(sys.argv[1:], capture_output=True)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(done.returncode, used.ru_utime + used.ru_stime, used.ru_maxrss)
"""


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        _large(Path(name))
        _many(Path(name))


def _large(folder: Path) -> None:
    photo = photos.photographed(photos.coloured(0).image, 0, (8160, 6120))
    for name, options in (
        ("50 MP.jpg", {"quality": 92}),
        ("50 MP progressive.jpg", {"quality": 92, "progressive": True}),
        ("50 MP.png", {"compress_level": 1}),
        ("50 MP turned.tif", {"tiffinfo": {274: 6}}),
        ("50 MP in one strip.tif", {"compression": "tiff_lzw", "strip_size": 2**30}),
    ):
        photo.save(folder / name, **options)
        _measure(folder / name)
    Image.new("L", (12000, 9000)).save(folder / "108 MP.jpg")
    _measure(folder / "108 MP.jpg")


def _measure(photo: Path) -> None:
    command = [sys.executable, "-m", "beetle_kiosk", "scan", photo, "--state-dir", photo.parent]
    began = time.perf_counter()
    done = subprocess.run([sys.executable, "-c", _MEASURE, *command], capture_output=True)
    seconds, (status, cpu, peak) = time.perf_counter() - began, map(float, done.stdout.split())
    megabytes = peak / (1e6 if sys.platform == "darwin" else 1e6 / 1024)
    print(
        f"beetle scan '{photo.name}' ({photo.stat().st_size / 1e6:.0f} MB):"
        f" {'refused' if status else 'read'} in {seconds:.2f} s ({cpu:.2f} s of CPU),"
        f" {megabytes:.0f} MB"
    )


def _many(folder: Path) -> None:
    """Some have a marker scribbled on or a blue sky, and they have every EXIF orientation."""
    outcomes: Counter[str] = Counter()
    right = pieces = 0
    for seed in range(PHOTOS):
        page = photos.coloured(seed, seat=seed % 6, scribbled=seed % 3 == 0, sky=seed % 7 == 6)
        photo = photos.photographed(page.image, seed, (2016, 1512), blur=seed % 5 / 8, curl=8)
        orientation = seed % 8 + 1
        photo = ImageOps.mirror(photo) if orientation in (2, 4, 5, 7) else photo
        try:
            beetle = crayons.add(folder / str(seed), *scan(photos.jpeg(photo, orientation)))
        except BeetleError as error:
            outcomes[error.cause] += 1
            continue
        outcomes["Read"] += 1
        seen = photos.crayons_seen(beetle.rules, beetle.recipe, COLOUR_DISPLAY)
        right += sum(seen[piece] == crayon for piece, crayon in page.crayons.items())
        pieces += len(seen)
    for outcome, count in outcomes.most_common():
        print(f"{outcome}: {count} of {PHOTOS} simulated photos")
    print(f"Pieces nearest to the crayon that they were given: {right} of {pieces}")
