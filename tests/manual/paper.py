"""What is printed, cut or wired: the ready-made sheets, the case and the wiring."""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from assets.workshop import wiring
from assets.workshop.case.__main__ import files
from assets.workshop.case.pictures import pictures
from beetle_kiosk.tools.printing import PAPERS

SHEETS = {"score-card": "card", "colouring": "colouring", "tally": "tally"}


def sheets():
    with TemporaryDirectory() as folder:
        for name, kind in SHEETS.items():
            for paper in PAPERS:
                options = "--only", kind, "--paper", paper, "--state-dir", folder
                command = sys.executable, "-m", "beetle_kiosk", "sheets", *options
                out = "--out", f"{folder}/{name}-{paper}.pdf"
                subprocess.run([*command, *out], check=True, stdout=subprocess.DEVNULL)
        return {f"sheets/{path.name}": path.read_bytes() for path in Path(folder).glob("*.pdf")}


MAKERS = {
    "wiring": lambda: {f"pictures/{name}": wiring.png(name) for name in wiring.DRAWINGS},
    "case-files": lambda: {f"case/{name}": data for name, data in files()},
    "case-pictures": lambda: {f"case/pictures/{name}": data for name, data in pictures()},
    "sheets": sheets,
}
