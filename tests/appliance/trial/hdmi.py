"""HDMI, installed from a clone with the internet: the television, the keyboard and failures."""

import shutil

from PIL import Image, ImageChops

from tests.appliance.trial.card import CMDLINE, CURRENT, EXPORTS
from tests.appliance.trial.machine import BENCH, expect, host, say
from tests.bench.released import PROJECT

INSTALL = "bash /src/systemd/install.sh"
TELEVISION = "/sys/class/drm/card0-Virtual-1/status"
MOVED = 0.04  # A roll changes a tenth of the picture. A restart changes only the caption.


def trial(guest):
    install(guest)
    television(guest)
    keyboard(guest)
    crashes(guest)
    failed_upgrade(guest)
    say("Shutting down")
    python = (
        f"{CURRENT}/bin/python -c 'from beetle_kiosk.runtime import service as s; s.power_off()'"
    )
    guest.run(f"systemd-run --quiet --uid beetle-kiosk {python}")
    expect("the kiosk's user can switch the Pi off", guest.stops().startswith("Power down"))
    remove(guest)


def install(guest):
    say("Installing from a clone")
    (guest.root / "src").mkdir()
    files = host(
        "git", "-C", PROJECT, "ls-files", "-z", "--cached", "--others", "--exclude-standard"
    )
    there = [name for name in files.split("\0") if (PROJECT / name).is_file()]
    host("cp", "--parents", "--target-directory", guest.root / "src", *there, cwd=PROJECT)
    card = guest.root / "boot/firmware"
    (card / "config.txt").write_text("#dtparam=spi=on\n[cm4]\notg_mode=1\n")
    (card / "cmdline.txt").write_text(f"{CMDLINE} video=Virtual-1:d\n")  # The television is off.
    guest.in_root(f"{INSTALL} --screen hdmi")
    expect("no compiler was needed", not (guest.root / "usr/bin/cc").exists())
    spi = (card / "config.txt").read_text().endswith("[all]\ndtparam=spi=on\n")
    expect("SPI is on for every model", spi)
    version = guest.in_root(f"readlink {CURRENT}")
    guest.in_root(f"echo pillow==0 >>/src/constraints.txt; ! {INSTALL} &>/dev/null")
    unchanged = guest.in_root(f"ls -d {CURRENT}/../release-* | xargs readlink -f") == version
    expect("an upgrade that cannot be installed changes nothing", unchanged)

    with (card / "beetle.toml").open("a") as settings:
        settings.write("players = 2\n")
    shutil.copytree(card, guest.bootfs, dirs_exist_ok=True)
    guest.beetle_card()  # For its wheels, which a later step installs by hand.
    shutil.move(guest.bootfs / "beetle-install", guest.root / "opt/newer")
    shutil.copy(card / "cmdline.txt", guest.bootfs)
    guest.flash()


def television(guest):
    say("A television that is off, then on, then asleep")
    guest.plug_in()
    guest.eventually("the game starts with no screen", "systemctl is-active beetle")
    run = guest.service("InvocationID")
    expect("and can be played", guest.bench("roll") == 1)
    guest.run(f"echo detect >{TELEVISION}")
    guest.eventually("it takes the screen", f"(($({BENCH} keyboard_is_muted)))")
    first = picture(guest, "switched-on")
    guest.run(f"echo off >{TELEVISION}; udevadm trigger -c change -s drm -s sound; sleep 5")
    expect("play goes on while it sleeps", guest.bench("roll") == 2)
    guest.run(f"echo detect >{TELEVISION}; udevadm trigger -c change -s drm -s sound")
    woken = picture(guest, "woken", lambda now: apart(now, first) > MOVED)
    expect("nothing restarted the game", guest.service("InvocationID") == run)
    guest.run("systemctl restart beetle")  # A new process can draw only what is stored.
    guest.eventually("it takes the screen again", f"(($({BENCH} keyboard_is_muted)))")
    picture(guest, "restarted", lambda now: apart(now, woken) <= MOVED < apart(now, first))
    say("The woken picture was the current one")


def apart(one, other):
    """The share of their pixels that clearly differ."""
    return sum(ImageChops.difference(one, other).histogram()[40:]) / (one.width * one.height)


def picture(guest, name, wanted=lambda _: True):
    """Wait for still ink on a page brighter than a console. It stays, for a person to see."""
    last = None
    for _ in range(60):
        guest.run("sleep 5")
        guest.monitor(f"screendump {name}.png -f png")
        with Image.open(guest.folder / f"{name}.png") as image:
            grey = image.convert("L")
        inked = grey.resize((1, 1)).getpixel((0, 0)) > 100 > grey.getextrema()[0]
        if inked and grey == last and wanted(grey):
            return grey
        last = grey
    raise SystemExit(f"FAILED: the game is not as it should be in {name}.png")


def keyboard(guest):
    say("The keyboard")
    run = guest.service("InvocationID")
    for keys in ("ctrl-alt-delete", "alt-f1", "ctrl-alt-f1", "ctrl-c", "ctrl-backslash"):
        guest.monitor(f"sendkey {keys}")
        guest.run("sleep 1")
    guest.check("it cannot leave the game", "grep -x tty12 /sys/class/tty/tty0/active")
    guest.eventually("the lamp is lit", f"(($({BENCH} lamp)))")
    guest.monitor("sendkey spc")
    guest.eventually("Space rolls", f"(($({BENCH} rolls) == 3))")
    expect("it cannot restart the Pi or the game", guest.service("InvocationID") == run)


def crashes(guest):
    say("A hang and a kill")
    run = guest.service("InvocationID")
    guest.run("systemctl kill --signal STOP --kill-whom main beetle")
    dated = f"grep -s '^On 2.*watchdog' {EXPORTS}/last-crash.txt"
    guest.eventually("the watchdog bites, and the card says so, with a date", dated)
    guest.eventually("the game is back", "systemctl is-active beetle")
    expect("as a new process", guest.service("InvocationID") != run)
    guest.eventually("with the keyboard", f"(($({BENCH} keyboard_is_muted)))")
    guest.run("systemctl kill --signal KILL beetle; systemctl stop beetle")
    expect("after a kill, the console has its keyboard back", not guest.bench("keyboard_is_muted"))
    history = guest.run("beetle history --json")
    expect("sudo beetle history sees the kiosk's games", '"rolls"' in history)
    guest.check("and leaves nothing of root's", "[[ ! $(find /var/lib/beetle -user root) ]]")


def failed_upgrade(guest):
    say("An upgrade that cannot start")
    old = guest.run(f"readlink {CURRENT}")
    guest.run("sed -i '2a exit 1' /opt/newer/systemd/on-console.sh")
    guest.check("the installer fails", "! bash /opt/newer/systemd/install.sh")
    guest.check("the old version stays", f"[[ $(readlink -f {CURRENT}/../release-*) == {old} ]]")
    expect("and carries on with the game", guest.bench("roll") == 4)


def remove(guest):
    say("Removing it")
    guest.in_root(f"touch /var/lib/beetle/scores; {CURRENT}/systemd/install.sh --uninstall")
    expect("the program goes", not guest.in_root("find /etc /usr/local -name '*beetle*'"))
    expect("the rest stays", guest.in_root("ls /var/lib/beetle/scores /boot/firmware/beetle.toml"))
    guest.in_root(f"{INSTALL} --uninstall --purge")
    left = guest.in_root("find /var/lib /boot -name '*beetle*'; ! getent passwd beetle-kiosk")
    expect("until it is purged", not left)
