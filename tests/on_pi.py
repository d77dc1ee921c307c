"""One of a Pi's programs, with a fake for what only a Pi can do: `HOST_PORT COMMAND ...`."""

import os
import sys
from pathlib import Path

import beetle_assets
from tests.fake_pi import FakePi

if __name__ == "__main__":
    beetle_assets.SOUNDS = Path(os.environ.get("BEETLE_SOUNDS", beetle_assets.SOUNDS))
    from beetle_kiosk.runtime import service

    service.this_pi = FakePi
    port, command = sys.argv.pop(1), sys.argv[1]
    if command == "play":
        from beetle_kiosk.runtime import hosting
        from tests.hardware.bench import main

        hosting.HOST = f"127.0.0.1:{port}"
        sys.argv[1:1] = "epd7in5_V2", "glass.png"
    else:
        from beetle_kiosk.cli import main

        if command == "host":  # It announces nothing on loopback, but a real one loads this.
            import zeroconf.asyncio  # noqa: F401
    main()
