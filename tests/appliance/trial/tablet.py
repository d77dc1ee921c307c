"""A kiosk whose only screen is a tablet, with no router."""

import re
from urllib.parse import urlsplit

from tests.appliance.trial.devices import ON_PHONE, join
from tests.appliance.trial.machine import say
from tests.appliance.trial.phone import OWN_WIFI_IS_ON, install

_OWN_ADDRESS = "10.42.0.1"


def trial(guest):
    said = install(guest, "--screen", "browser", "--country", "GB")
    name, password = re.search(r"Wi-Fi (\S+)\. Keep its password: (\w+)", said).groups()
    link = re.search(r"http://\S+", said)[0]
    wifi = f"WIFI:T:WPA;S:{name};P:{password};;"
    play(guest, wifi, link)

    say("A power cut")
    guest.cut()
    guest.plug_in()
    play(guest, wifi, link)


def play(guest, wifi, link):
    guest.eventually("it makes its own Wi-Fi", OWN_WIFI_IS_ON)
    join(guest, wifi)
    name = urlsplit(link).hostname
    lookup = f"{ON_PHONE} busybox nslookup -type=a {name} {_OWN_ADDRESS}"
    guest.check("the link's name is the Pi's", f"{lookup} | grep -A1 ^Name | grep {_OWN_ADDRESS}")
    fetch = f"{ON_PHONE} curl --silent --location --cookie '' --connect-to ::{_OWN_ADDRESS}: {link}"
    guest.eventually("the link opens the game", f"{fetch} | grep '<canvas'", 300)
