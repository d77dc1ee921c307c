"""Leaves out the video encoders in PyAV's wheel. Beetle only reads sound.

x264 and x265 are under the GPL, which would then govern the whole zip. FFmpeg does not load
without a library that it names, so each gives way to one with the same exports, which return
null. The only one that FFmpeg calls asks x265 what it can encode, and null means nothing.
"""

import re
from pathlib import Path

from windows.programs import MINGW, run

LEFT_OUT = "libx264 libx265 libSvtAv1Enc libvmaf libvpl libwebp libwebpmux libsharpyuv"


def leave_out(packages: Path) -> None:
    for name in LEFT_OUT.split():
        (library,) = packages.glob(f"av.libs/{name}-*.dll")
        headers = run(f"{MINGW}-objdump", "--private-headers", library)
        table = headers.partition("[Ordinal/Name Pointer] Table")[2].partition("\n\n")[0]
        exports = re.findall(r"\]\s(?:.*\s)?([A-Za-z]\w*)$", table, re.MULTILINE)
        code = "".join(f"void *{export}(void) {{ return 0; }}\n" for export in exports)
        options = ("-shared", "-s", "-nostdlib", "-Wl,--entry=0,--no-insert-timestamp")
        run(f"{MINGW}-gcc", *options, "-o", library, "-x", "c", "-", input=code)
