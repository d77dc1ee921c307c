import signal
from contextlib import suppress
from pathlib import Path

import click

from tests.appliance.trial import card, hdmi, phone, tablet
from tests.appliance.trial.machine import HERE, Guest, host, say

PARTS = {
    "card": card.trial,
    "hdmi": hdmi.trial,
    "phone": phone.trial,
    "tablet": tablet.trial,
    "upgrade": card.from_release,
}


@click.command()
@click.argument("work", type=click.Path(path_type=Path, resolve_path=True))
@click.argument("part", type=click.Choice(PARTS), default="card")
@click.option("--suite", type=click.Choice(["bookworm", "trixie"]), default="trixie")
@click.option(
    "--pause", is_flag=True, help="After a failure, leave the guest running until Ctrl+C."
)
def main(work, part, suite, pause):
    """Try an install under qemu, as root on arm64 Debian. All that it makes goes under WORK."""
    work.mkdir(parents=True, exist_ok=True)
    for name, made in (("kernel", "kernel"), (suite, f"{suite}.made")):
        if not (work / made).exists():
            say(f"Making the {name} root, which later runs will reuse")
            host(HERE / "roots.sh", work, name)
    guest = Guest(work, suite, f"{part}-on-{suite}")
    try:
        PARTS[part](guest)
    except SystemExit as failure:
        say(failure)
        with suppress(OSError, SystemExit):
            print(
                guest.run("journalctl -n 60; cat /boot/firmware/beetle-exports/*.txt"), flush=True
            )
        if pause:
            signal.pause()
        raise SystemExit(1) from None
    finally:
        guest.cut()
    say("Every step passed.")


main()
