"""How a kiosk finds its host, and what it will not take from one."""

import subprocess
import sys
import threading
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest

from beetle_kiosk.drive.link import finding, mosquitto, wire
from beetle_kiosk.errors import BeetleError
from beetle_kiosk.files.rules import BUILT_IN, load_rules
from beetle_kiosk.game.rules import Part
from beetle_kiosk.protocol.messages import Assignment, Hall, Sitter
from tests.drive.hall import CLASSIC
from tests.needs import program

ROOT = Path(__file__).parents[3]


@pytest.mark.parametrize(
    ("typed", "address"),
    [
        ("192.168.1.20", ("192.168.1.20", 8013)),
        ("Laptop.local:9000", ("laptop.local", 9000)),
        ("http://192.168.1.20:8020/kiosks", ("192.168.1.20", 8020)),
        ("fd00::2", ("fd00::2", 8013)),
        ("[fd00::2]:81", ("fd00::2", 81)),
        ("the laptop", None),
        ("laptop:99999", None),
    ],
)
def test_an_address_is_read_as_people_type_it(typed, address):
    assert finding.parse(typed) == address


def test_a_broker_is_an_mqtt_address_with_no_password():
    assert mosquitto.address_of("MQTT://localhost") == ("localhost", 1883)
    for url in ("http://localhost", "mqtt://me:secret@localhost", "mqtt://localhost:x", "mqtt://"):
        with pytest.raises(BeetleError, match="--broker takes"):
            mosquitto.address_of(url)


def test_a_host_that_cannot_prove_the_key_is_told_nothing():
    class Answer(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(f"{self.path} {self.headers}")
            self.send_response(200)
            self.end_headers()
            self.wfile.write(wire.encode(answer(self.path.rpartition("/")[2])))

        def log_message(self, *_):
            pass

    def redirected(challenge):
        return wire.Welcome("127.0.0.1", 2, "boot", real.signed("secret", challenge).proof)

    real, asked, found = wire.Welcome("127.0.0.1", 1, "boot"), [], []
    with HTTPServer(("127.0.0.1", 0), Answer) as server:
        for answer in (  # noqa: B007 - the server reads it.
            lambda challenge: real.signed("another", challenge),
            lambda _: real.signed("secret", "an earlier challenge"),
            redirected,
            lambda challenge: real.signed("secret", challenge),
        ):
            threading.Thread(target=server.handle_request).start()
            found.append(finding.find("secret", f"127.0.0.1:{server.server_port}", None))
    assert (found[:3], found[3][1].port) == (["key"] * 3, 1)
    assert "secret" not in "".join(asked)


def test_rules_reach_a_kiosk_only_if_they_are_playable_and_name_no_file():
    assert all(wire.playable(Assignment(load_rules(name), 2)) for name in BUILT_IN)
    own = load_rules(str(ROOT / "docs" / "example" / "owl.toml"))
    assert wire.playable(Assignment(wire.portable(own), 2)) and wire.portable(own).art is None
    changes = [{"art": own.art}, {"art": "../beetle"}, {"recording": own.art}, {"sides": 0}]
    changes += [{"dice": 99}, {"parts": ()}, {"parts": (Part("leg", (1,), 10**9),)}, {"name": ""}]
    changes += [{"parts": (Part("leg", (1,), needs=("leg",)),)}, {"parts": CLASSIC.parts * 2}]
    assert [
        each for each in changes if wire.playable(Assignment(replace(CLASSIC, **each), 2))
    ] == []
    assert not wire.playable(Assignment(CLASSIC, 2, throws=((7,),)))
    assert not wire.playable(Assignment(CLASSIC, 2, seats=(None,)))
    for place in (Assignment(CLASSIC, -1), Assignment(CLASSIC, 2, 1, (Sitter("\x1b[2J"),) * 4)):
        bulletin = wire.Bulletin("boot", 1, Hall("drive", "ready", 1, 1), place)
        assert wire.decode(wire.encode(bulletin), wire.Bulletin) is None


def test_a_kiosk_finds_the_host_by_zeroconf_in_a_network_of_its_own(tmp_path):
    hint = "it is part of util-linux and iproute2"
    ip = program("ip", hint)
    alone = [program("unshare", hint), "--map-root-user", "--net"]
    wiring = (
        f"{ip} link set lo up && {ip} link add hall type veth peer name far"
        f" && {ip} address add 10.13.0.1/24 dev hall && {ip} link set far up"
        f" && {ip} link set hall up"
    )
    if subprocess.run([*alone, "sh", "-c", wiring], capture_output=True).returncode:
        pytest.skip("needs a network namespace with veth: allow user namespaces, or run as root")
    script = f'{wiring} && exec "$0" -m tests.drive.link.in_a_namespace "$1"'
    command = [*alone, "sh", "-c", script, sys.executable, str(tmp_path)]
    ran = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=90)
    assert (ran.stderr, ran.stdout) == ("", "10.13.0.1 Table 1 {} 10.13.0.1\n")
