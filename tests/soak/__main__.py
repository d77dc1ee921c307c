"""The long trials: `make soak`, or `make soak ARGS="kills 100"` for one of them, shortened."""

import os
import subprocess
import sys
from importlib import import_module

TRIALS = {
    "seeds": 25,
    "kills": 1000,
    "paper": 50_000,
    "colour": 10_000,
    "browser": 6,
    "installed": 2,
    "year": 1_800_000,
    "hall": 1,
    "kiosks": 1,
}

if sys.argv[1:]:
    os.environ.update(SDL_AUDIODRIVER="dummy", SDL_VIDEODRIVER="dummy")
    name, *count = sys.argv[1:]
    module = import_module(f"tests.soak.{'long_run' if name in ('paper', 'colour') else name}")
    getattr(module, name)(int(count[0]) if count else TRIALS[name])
else:
    for name in TRIALS:
        subprocess.run([sys.executable, "-m", "tests.soak", name], check=True)
