"""Run every benchmark, or those that are named: `make bench ARGS=odds`."""

import compileall
import pkgutil
import sys
from importlib import import_module
from pathlib import Path

# As pip and the Pi's installer do. Otherwise a launch may include compiling the source.
for package in ("kiosk", "hardware", "tests"):
    compileall.compile_dir(Path(__file__).parents[2] / package, quiet=1)

names = sys.argv[1:] or [each.name for each in pkgutil.iter_modules([str(Path(__file__).parent)])]
for name in names:
    if name != "__main__" and (main := getattr(import_module(f"tests.bench.{name}"), "main", None)):
        print(f"\n== {name}", flush=True)
        main()
