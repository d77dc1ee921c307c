"""A phone on the guest's second radio, and a camera pointed at its e-paper."""

import base64
import io
import re
import shlex
import time
from http.client import parse_headers
from urllib.parse import urlsplit

import zxingcpp
from PIL import Image, ImageOps

from tests.appliance.trial.machine import PATIENCE, expect
from tests.drive import hosting
from tests.home import visiting

RADIOS = "bash /opt/trial/radios.sh"
ON_PHONE = "ip netns exec phone"


def until(what, happened, seconds=PATIENCE / 3):
    give_up = time.monotonic() + seconds
    while not (result := happened()) and time.monotonic() < give_up:
        time.sleep(4)
    expect(what, result)
    return result


def photograph(guest, name):
    """The codes in the last picture that was sent to the panel, which is also saved."""
    sent = base64.b64decode(guest.run("base64 /sys/kernel/debug/panel"))
    picture = Image.frombytes("1", (800, 480), sent).convert("L")
    if picture.histogram()[0] > picture.histogram()[255]:  # A whole refresh is sent inverted.
        picture = ImageOps.invert(picture)
    picture.save(guest.folder / f"{name}.png")
    return sorted(each.text for each in zxingcpp.read_barcodes(picture))


def join(guest, code):
    name, password = re.fullmatch("WIFI:T:WPA;S:(.+);P:(.+);;", code).groups()
    guest.run(f"{RADIOS} join {shlex.join([name, password])}")


class ByRadio:
    """Makes a visitor's requests from the phone. One that gets no answer has the status 0."""

    def request(self, method, path, body=None, **headers):
        words = ["curl", "--silent", "--include", "--connect-timeout", "20", "--max-time", "600"]
        for key, value in {"Cookie": self.cookie, "Expect": "", **headers}.items():
            words += ["--header", f"{key.replace('_', '-')}: {value}"]
        words += ["--data-binary", "@-"] * (method == "POST")
        words.append(f"http://{self.address}:{self.port}{path}")
        sent = base64.b64encode(body.encode() if isinstance(body, str) else body or b"").decode()
        command = f"base64 -d <<<'{sent}' | {ON_PHONE} {shlex.join(words)} | base64"
        answer = io.BytesIO(base64.b64decode(self.guest.run(command)))
        status = int((answer.readline() or b"HTTP 0").split()[1])
        return hosting.Answer(status, parse_headers(answer), answer.read())

    def see(self, what, path, words):
        return until(what, lambda: words in (page := self.get(path)).text and page)


class Owner(ByRadio, visiting.Visitor):
    def __init__(self, guest, link):
        self.guest, self.address = guest, urlsplit(link).hostname
        super().__init__(urlsplit(link).port, link)


class Organiser(ByRadio, hosting.Visitor):
    def __init__(self, guest, link):
        self.guest, self.address = guest, urlsplit(link).hostname
        super().__init__(urlsplit(link).port, link)
