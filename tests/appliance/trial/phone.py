"""From a new card to a drive's round, with only a phone and the big button."""

import shlex
from datetime import UTC, datetime, timedelta

from tests.appliance.trial.card import CMDLINE, CURRENT, EXPORTS, INSTALLED
from tests.appliance.trial.devices import (
    ON_PHONE,
    RADIOS,
    Organiser,
    Owner,
    join,
    photograph,
    until,
)
from tests.appliance.trial.machine import BENCH, expect, say

HALL, PASSWORD = "Village Hall", "tea and biscuits"
SETTINGS = "/boot/firmware/beetle.toml"
NO_CLOCK_CHIP = "initcall_blacklist=pl031_driver_init"
OWN_WIFI_IS_ON = "iw dev wlan0 info | grep 'type AP'"


def trial(guest):
    install(guest)
    wifi, owner = pair(guest)
    guards(guest)
    day = change_things(guest, owner)
    report(guest, owner, day)
    wrong_password(guest, owner, wifi)
    cut_while_joining(guest, owner, wifi)
    drive(guest, owner, wifi)
    restore(guest, owner)
    right_password(guest, owner)
    close(guest, owner)


def install(guest, *options):
    say("A new card, with no Wi-Fi and no internet")
    guest.in_root("bash /opt/trial/with-radios.sh")
    (guest.bootfs / "config.txt").write_text("[all]\n")
    (guest.bootfs / "cmdline.txt").write_text(f"{CMDLINE} {NO_CLOCK_CHIP}\n")
    said = guest.beetle_card(*options)
    guest.flash()
    guest.plug_in()
    expect("it restarts", guest.stops().startswith("Restarting"))
    guest.plug_in()
    guest.run(f"{RADIOS} router {shlex.join([HALL, PASSWORD])}")
    guest.eventually("the install ends", INSTALLED)
    guest.check("the game runs", f"grep 'installed and running' {EXPORTS}/install-log.txt")
    return said


def pair(guest):
    say("Joining by the codes on the screen")
    wifi, link = until(
        "there are two", lambda: len(seen := photograph(guest, "codes")) == 2 and seen
    )
    join(guest, wifi)
    owner = Owner(guest, link)
    owner.see("the page opens", "/", "Settings")
    return wifi, owner


def guards(guest):
    say("What is refused")
    guest.run(f"{RADIOS} office")
    office = "curl --silent --max-time 15 http://192.168.9.1/hostname"
    guest.check("a guest cannot reach the wired network", f"{office} && ! {ON_PHONE} {office}")
    listeners = "ss -Htulpn | grep -oP 'pid=\\K\\d+' | xargs ps -o user:20="
    users = set(guest.run(listeners).split())
    expect("nothing listens as root", users == {"beetle-kiosk", "nobody"})

    game = guest.service("MainPID")
    as_game = (
        f"(echo $BASHPID >/sys/fs/cgroup/system.slice/beetle.service/cgroup.procs; exec nsenter "
        f"-t {game} -m setpriv --reuid beetle-kiosk --regid beetle-kiosk --init-groups {{}}) 2>&1"
    ).format
    home = guest.run("systemctl show --value --property MainPID beetle-home")
    for what, command, answer in (
        ("change the Wi-Fi", "nmcli connection down beetle-own", "Not authorized"),
        ("stop a unit", "systemctl --no-ask-password stop beetle-host", "authentication"),
        ("save settings", "touch /run/beetle-setup/for-card/beetle.toml", "Read-only"),
        ("reach into the page", f"ls /proc/{home}/root/", "ls: cannot"),
    ):
        guest.check(f"the game cannot {what}", f"{as_game(command)} | grep -i '{answer}'")


def change_things(guest, owner):
    say("The date and the mode")
    then = datetime.now(UTC).replace(hour=10) - timedelta(days=40)  # Going back is the harder way.
    owner.do("/kiosk/date", seconds=round(then.timestamp()), zone="Europe/Dublin")
    owner.do("/exhibit")
    owner.see("the exhibit starts", "/exhibit", "is on the kiosk’s screen")
    guest.check("and is saved on the card", f"grep -x 'mode = \"exhibit\".\\?' {SETTINGS}")
    day = f"{then:%F}"
    now = guest.run("date +%F; timedatectl show --value --property Timezone")
    expect("the date is set", now.split() == [day, "Europe/Dublin"])
    guest.check("a network could still set it", "systemctl is-active systemd-timesyncd")
    owner.do("/settings", rules="british", rounds=7, clock_chip="true")
    guest.check("Settings saves", f"grep '^rounds = 7' {SETTINGS}")
    guest.check("a clock chip is enabled", "grep ds3231 /boot/firmware/config.txt")
    owner.do("/settings", rules="", **{"was-rules": "british"})
    owner.do("/kiosk/wifi/country", country="IE")
    guest.check("the radio has its country", "iw reg get | grep 'country IE'")
    owner.do("/kiosk/phones/keep", keep="yes")
    return day


def report(guest, owner, day):
    say("A visit, and its report")
    guest.bench("finish")
    owner.see("the report has the phone's date", "/played/visitors/visits.csv", f"{day},1,1")
    expect("and is a PDF too", owner.get("/played/visitors/visits.pdf").body.startswith(b"%PDF"))
    signs = owner.post("/print/signs/pdf", tables=1, paper="a4")
    expect("Print makes a sign", signs.body.startswith(b"%PDF"))


def wrong_password(guest, owner, wifi):
    say("A wrong password")
    owner.see("the hall's Wi-Fi is offered", "/kiosk/wifi", HALL)
    owner.do("/kiosk/wifi", name=HALL, password="coffee and cake")
    guest.eventually("its own Wi-Fi goes", f"! {OWN_WIFI_IS_ON}", 120)
    guest.eventually("and comes back", OWN_WIFI_IS_ON, 300)
    until("with its codes", lambda: wifi in photograph(guest, "wrong-password"))
    join(guest, wifi)
    owner.see("the page says why", "/kiosk/wifi", "did not take that password")
    guest.check("nothing was saved", "! grep -r Village /etc/NetworkManager")


def cut_while_joining(guest, owner, wifi):
    say("A power cut in the middle of a join, which takes the router too")
    owner.do("/kiosk/wifi", name=HALL, password=PASSWORD)
    guest.eventually("its own Wi-Fi goes", f"! {OWN_WIFI_IS_ON}", 120)
    guest.cut()
    guest.plug_in()
    guest.eventually("and comes back unasked", OWN_WIFI_IS_ON)
    join(guest, wifi)
    owner.see("the kept phone is let in", "/kiosk/wifi", "Wi-Fi")
    empty = "find /etc/NetworkManager/system-connections -type f -empty"
    expect("no network is half saved", not guest.run(empty))


def drive(guest, owner, wifi):
    say("A drive's round on the Pi's own button, through a power cut")
    owner.do("/drive", wifi="own", table="on")
    owner.see("the host starts", "/drive", "Run it from here")
    organiser = Organiser(guest, owner.get("/open/host/organiser").headers["Location"])
    until("the Pi's screen has the Wi-Fi's code", lambda: photograph(guest, "doors") == [wifi])
    guest.eventually("the card says that it is a host", f"[[ -s {EXPORTS}/hosting.txt ]]", 120)
    organiser.seat(["Ann", "Ben", "Cy", "Di"])
    organiser.do("/do/replan", pace=0.5)
    organiser.press("start")
    rolls = guest.bench("throw 3")
    guest.cut()

    guest.plug_in()
    guest.run(f"{RADIOS} router {shlex.join([HALL, PASSWORD])}")
    guest.eventually("its Wi-Fi comes back unasked", OWN_WIFI_IS_ON)
    join(guest, wifi)
    organiser.see("so does the round", "/", "/do/stop")
    expect("with every roll", guest.bench("throw 0") == rolls)
    owner.see("the kept phone is still let in", "/drive", "Run it from here")
    guest.run(f"{BENCH} press_on &>/dev/null & echo $! >/run/pressing")
    organiser.see("the table shouts", "/", "/do/finish")
    guest.run("kill $(</run/pressing)")
    photograph(guest, "round")
    organiser.press("finish")
    scores = organiser.results()
    expect("the round is scored", len(scores) == 4 and scores[0]["Round 1"] == "13")
    guest.check("nothing ran out of memory", "! dmesg | grep -i 'out of memory'")
    owner.do("/stop/host")
    guest.check("the host stops", "! systemctl is-active beetle-host")
    guest.eventually("and the card says so", f"[[ ! -e {EXPORTS}/hosting.txt ]]", 120)


def restore(guest, owner):
    say("A backup, and going back to it")
    backup = owner.get("/backup/download?anyway").body
    owner.do("/settings", rounds=9)
    owner.do("/backup/restore", files=[("file", "backup.zip", backup)])
    owner.see("it is restored", "/backup", "Restored, as it was")
    guest.check("with its settings", f"grep '^rounds = 7' {SETTINGS}")
    guest.eventually("and the game starts again", "systemctl is-active beetle")


def right_password(guest, owner):
    say("The right password, for a router that may have started after the Pi last looked")
    owner.do("/kiosk/wifi", name=HALL, password=PASSWORD)
    guest.eventually("it is saved", "grep -r Village /etc/NetworkManager/system-connections", 300)
    on_hall = "http://192.168.7."
    (link,) = until(
        "the screen has the new address",
        lambda: [each for each in photograph(guest, "joined") if each.startswith(on_hall)],
    )
    join(guest, f"WIFI:T:WPA;S:{HALL};P:{PASSWORD};;")
    owner.address = link.split("/")[2].partition(":")[0]
    owner.see("the page is there", "/kiosk/wifi", "has joined")
    said = guest.run("journalctl --output cat")
    expect("no log has a password or a link", not any(s in said for s in (PASSWORD, "/enter/")))


def close(guest, owner):
    say("Switching it all off")
    (phone,) = owner.get("/kiosk/phones").find(r'name="phone" value="(\w+)"')
    owner.do("/kiosk/phones/revoke", phone=phone)
    guest.eventually("the page ends", "! systemctl is-active beetle-home beetle-wifi", 90)
    guest.check("nothing listens", "[[ ! $(ss -Htln) ]]")
    guest.run(f"bash {CURRENT}/systemd/install.sh --uninstall")
    left = guest.run("find /etc /usr/local -name '*beetle*' ! -path '*/system-connections/*'")
    expect("uninstalling leaves no unit or rule", not left)
