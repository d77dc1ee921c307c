"""E-paper with no network: from `beetle card` to a game, an upgrade and three power cuts."""

import re
import shutil

from beetle_assets import ART, RULES, SOUNDS
from tests.appliance.trial.machine import BENCH, expect, say
from tests.bench.released import TODAY, released

CURRENT = "/usr/local/lib/beetle-kiosk/current"
EXPORTS = "/boot/firmware/beetle-exports"
PASSWORD, IMAGERS_PASSWORD = "the hall's own secret", "secret-given-to-imager"
CMDLINE = "root=/dev/vda rootfstype=ext4 fsck.repair=yes rootwait"
IMAGER = "systemd.run=/boot/firstrun.sh systemd.run_success_action=reboot systemd.unit=kernel-command-line.target"  # noqa: E501
FIRSTRUN = f"""#!/bin/bash
echo village-hall >/etc/hostname
echo {IMAGERS_PASSWORD}
rm -f /boot/firstrun.sh
sed -i 's| systemd.run.*||g' /boot/cmdline.txt
exit 0
"""
INSTALLED = "[[ ! -e /etc/systemd/system/beetle-install.service ]] || grep failed " + (
    f"{EXPORTS}/install-log.txt"
)


def trial(guest):
    key = prepare(guest)
    first_boot(guest, key)
    cut_while_installing(guest)
    install(guest)
    rolls = play(guest)
    upgrade(guest, rolls)
    print(log := guest.run(f"cat {EXPORTS}/install-log.txt"))
    dated = re.compile(r"\d{4}-\d\d-\d\d \d\d:\d\d:\d\d  ")
    expect("every line of the log is dated", all(map(dated.match, log.splitlines())))
    said = log + guest.run("journalctl --output cat")
    expect("no log has a password", not any(s in said for s in (PASSWORD, IMAGERS_PASSWORD, key)))


def from_release(guest):
    say("A card that the last release made, and a game on it")
    first_boot(guest, prepare(guest, released()))
    guest.plug_in()
    guest.eventually("the install ends", INSTALLED)
    guest.check("it has no home page", "[[ ! -e /etc/systemd/system/beetle-home.service ]]")
    guest.bench("play")
    rolls = guest.bench("roll")
    guest.cut()
    upgrade(guest, rolls)
    guest.check("its page waits to be asked for", "systemctl is-active beetle-home.path")
    guest.check("and nothing listens", "[[ ! $(ss -Htln) ]]")


def prepare(guest, version=TODAY):
    card = guest.bootfs
    (card / "config.txt").write_text("#dtparam=spi=on\n[all]\n")
    (card / "cmdline.txt").write_text(f"{CMDLINE} {IMAGER}\n")
    (card / "firstrun.sh").write_text(FIRSTRUN)
    wifi = "--wifi", "St Anne’s; hall", "--country", "GB"
    guest.beetle_card(*wifi, version=version, BEETLE_WIFI_PASSWORD=PASSWORD)

    # The user's own drawing and recording, which the kiosk reads in a child process.
    shutil.copy(ART / "snowman.svg", card / "ours.svg")
    clip = SOUNDS / "and.ogg"
    shutil.copy(clip, card / "ours.ogg")
    rules = re.sub(r"(?m)^(name|art) = .*", "", (RULES / "snowman.toml").read_text())
    ours = 'name = "Our own"\nart = "ours.svg"\nrecording = "ours.ogg"\n'
    (card / "ours.toml").write_text(ours + rules)
    with (card / "beetle.toml").open("a") as settings:
        settings.write('rules = "ours.toml"\nplayers = 1\ncomputer = false\nrounds = 1\n')
    guest.flash()
    return re.search(r"psk=(\w+)", next(card.glob("*/wifi/*.nmconnection")).read_text())[1]


def first_boot(guest, key):
    say("The first boot")
    expect("the Wi-Fi's password never reaches the card", not guest.anywhere_on_card(PASSWORD))
    guest.plug_in()
    expect("it restarts", guest.stops().startswith("Restarting"))
    expect("cmdline.txt is as a Pi's should be", guest.on_card("cmdline.txt").strip() == CMDLINE)
    gone = not guest.anywhere_on_card(key) and not guest.anywhere_on_card(IMAGERS_PASSWORD)
    expect("no secret is left on the boot partition, even in free space", gone)


def cut_while_installing(guest):
    say("A power cut half-way through installing")
    guest.plug_in()
    guest.eventually("pip is at work", "compgen -G '/usr/local/lib/beetle-kiosk/*/scratch/pip-*'")
    guest.cut()


def install(guest):
    guest.plug_in()
    frame = "(($(cat /sys/module/spi_sink/parameters/bytes) >= 48000))"
    guest.eventually("the panel says that it is installing", f"{frame} && [[ ! -e {CURRENT} ]]")
    guest.eventually("the install ends", INSTALLED)
    guest.check("the game runs", f"grep 'installed and running' {EXPORTS}/install-log.txt")
    guest.check("the installer has gone", "[[ ! -e /boot/firmware/beetle-install ]]")
    guest.check("so has the half-made version", f"(($(ls {CURRENT}/.. | wc -l) == 2))")
    guest.check("Imager's choices were applied", "grep village-hall /etc/hostname")
    guest.check("no wizard holds up the boot", "systemctl is-active multi-user.target")
    guest.check("the country is set", "grep 'do_wifi_country GB' /var/log/raspi-config")
    guest.run("systemctl start NetworkManager")
    profile = "$(nmcli -g NAME connection | grep beetle)"
    name = guest.run(f"LANG=C.UTF-8 nmcli -g 802-11-wireless.ssid connection show {profile}")
    expect("NetworkManager knows the hall's network", name == "St Anne’s; hall")
    guest.check("only root can read its key", "[[ $(stat -c %a /etc/Net*/system-c*/*) == 600 ]]")


def play(guest):
    say("A game on the pins")
    guest.check("it is not root", f"ps -o user:20= {guest.service('MainPID')} | grep beetle-kiosk")
    guest.check("it has no fault", f"! grep -s '^Wrong now' {EXPORTS}/last-fault.txt")
    guest.bench("roll")  # The first press puts a new kiosk's codes away.
    loudest = guest.run(f"(sleep 2; {BENCH} roll) >/dev/null & {BENCH} listen 10; wait")
    expect("a roll is heard", int(loudest) > 1000)
    guest.check("the kiosk's console is in front", "grep -x tty12 /sys/class/tty/tty0/active")
    guest.eventually("the lamp is lit", f"(($({BENCH} lamp)))", 60)
    guest.monitor("sendkey spc")
    guest.eventually("a USB keyboard rolls too", f"(($({BENCH} rolls) == 3))", 60)
    rolls = guest.bench("play")
    expect(
        f"our own art and recording work in the sandbox, for {rolls} rolls", guest.bench("games")
    )
    expect("it never restarted", guest.service("NRestarts") == "0")

    guest.run(
        "setpriv --reuid beetle-kiosk --regid beetle-kiosk --clear-groups sh -c "
        "'cd /var/lib/beetle && mkdir -p exports && ln -s /etc/shadow exports/link.csv && "
        "echo presses,3 >exports/counters.csv'"
    )
    guest.eventually("an export reaches the card", f"grep -s presses,3 {EXPORTS}/counters.csv", 120)
    guest.check("a link to root's file does not", f"[[ ! -e {EXPORTS}/link.csv ]]")
    guest.run(": >/var/lib/beetle/exports/counters.csv")
    guest.eventually("an emptied one is erased there", f"[[ ! -e {EXPORTS}/counters.csv ]]", 120)
    guest.eventually(
        "the copying ends", "! systemctl show beetle-exports | grep -x MainPID=[1-9].*"
    )
    rolls = guest.bench("roll")
    guest.cut()
    return rolls


def upgrade(guest, rolls):
    say("An upgrade, after a power cut in the middle of a game")
    guest.into_laptop()
    before = (guest.bootfs / "beetle.toml").read_text()
    guest.beetle_card("--table", "7")
    guest.eject()
    guest.plug_in()
    guest.stops()
    guest.plug_in()
    old = guest.run(f"readlink {CURRENT}")
    guest.eventually("the upgrade ends", INSTALLED)
    guest.check("the new version runs", f"[[ ! -e {old} ]] && systemctl is-active beetle")
    expect("every roll is kept", guest.bench("rolls") == rolls and guest.bench("games") == 1)
    after = guest.run("cat /boot/firmware/beetle.toml")
    expect("so is every setting", after == before.replace("# table = 3", "table = 7").strip())
    rolls = guest.bench("roll")

    say("A power cut after the upgrade")
    guest.cut()
    guest.plug_in()
    guest.eventually("the game starts", "systemctl is-active beetle")
    expect("and carries on", (guest.bench("rolls"), guest.bench("roll")) == (rolls, rolls + 1))
