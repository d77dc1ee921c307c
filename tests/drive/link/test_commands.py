"""`beetle rehearse`, `beetle play` with no key, and what `beetle host` does about its broker."""

import asyncio
import json
import socket
import subprocess
import sys
from collections import Counter
from contextlib import closing
from unittest.mock import Mock

import pytest

from beetle_kiosk.cli import rehearse, run
from beetle_kiosk.drive.host.manager import DriveManager
from beetle_kiosk.drive.rehearsal.players import cast
from beetle_kiosk.drive.server import hosting, make_site
from tests.drive.hall import CLASSIC
from tests.drive.link.network import Mosquitto, free_port


def test_a_rehearsal_says_that_it_is_one_and_follows_the_rules(capsys, monkeypatch):
    monkeypatch.setattr(rehearse, "make_site", made := Mock(wraps=make_site))
    assert run(["rehearse", "--players", "11", "--rounds", "3", "--json"]) == 0
    assert made.call_args.args[0].now.drive.plan.title == "A rehearsal"
    printed, totals, before = json.loads(capsys.readouterr().out), Counter(), {}
    assert len(printed["rounds"]) == 3
    for each in printed["rounds"]:
        seats = [(at, seat) for at, table in enumerate(each["tables"]) for seat in table]
        scores = {seat["player"]: (at, seat["score"]) for at, seat in seats if seat["player"]}
        assert (len(seats), len(scores)) == (12, 11)
        assert [score for _, score in scores.values()].count(13) == 1 == len(each["winners"])
        for table in range(3 * bool(before)):
            sat = {name: score for name, (at, score) in before.items() if at == table}
            went = {(scores[name][0] - table) % 3: score for name, score in sat.items()}
            assert (went[1], went[2]) == (max(sat.values()), min(sat.values()))
        totals.update({name: score for name, (_, score) in scores.items()})
        before = scores
    assert printed["totals"] == dict(totals)
    assert len(set(cast(400))) == 400


@pytest.mark.parametrize(
    ("limit", "players", "said"), [("-n 112", 64, ""), ("-Sn 40", 24, ""), ("-n 256", 400, "208")]
)
@pytest.mark.sweep(every=2)
def test_a_rehearsal_runs_or_refuses_under_a_limit_of_open_files(limit, players, said):
    command = ["sh", "-c", f'ulimit {limit} && exec "$@"', "sh", sys.executable, "-m"]
    command += ["beetle_kiosk", "rehearse", "--players", str(players), "--rounds", "1", "--json"]
    ran = subprocess.run(command, capture_output=True, text=True, timeout=200, check=False)
    if said:
        assert ran.returncode and f"enough for {said}" in ran.stderr
    else:
        assert (ran.stderr, len(json.loads(ran.stdout)["totals"])) == ("", players)


def test_without_a_key_play_loads_nothing_of_the_network():
    code = "import sys, beetle_kiosk.cli.play; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert [name for name in loaded if name.startswith(("paho", "beetle_kiosk.drive"))] == []


def _host(folder, port, broker, done):
    async def serve(site):
        async with hosting(site, folder, port, broker), asyncio.timeout(30):
            while not done(site.kiosks):
                await asyncio.sleep(0.02)
        return site.kiosks

    with closing(DriveManager(folder, CLASSIC)) as manager:
        return asyncio.run(serve(make_site(manager, folder, "127.0.0.1")))


def test_the_broker_takes_another_port_if_its_own_is_busy(tmp_path):
    with socket.socket() as busy:
        while True:
            try:
                busy.bind(("127.0.0.1", (port := free_port()) + 1))
                break
            except OSError:
                continue
        busy.listen()
        assert _host(tmp_path, port, None, lambda _: True).broker[1] not in (0, port + 1)


def test_a_broker_that_lets_anyone_in_is_not_used(tmp_path):
    port, lax = free_port(), tmp_path / "lax.conf"
    lax.write_text(f"listener {port} 127.0.0.1\nallow_anonymous true\n")
    broker = Mosquitto(lax)
    broker.start()
    try:
        kiosks = _host(
            tmp_path, 0, ("127.0.0.1", port), lambda kiosks: "not being used" in kiosks.fault
        )
    finally:
        broker.kill()
    assert "anyone" in kiosks.fault.partition("Start it with")[0]
    assert "is not being used. Start it with: mosquitto -c" in kiosks.fault
