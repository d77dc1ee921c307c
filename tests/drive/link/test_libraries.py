"""Where amqtt, paho and zeroconf do not behave as the link needs."""

import asyncio
import socket
import threading
import time
from types import SimpleNamespace

import paho.mqtt.client as paho
import zeroconf
from paho.mqtt.enums import CallbackAPIVersion

from beetle_kiosk.drive.link import broker, connection, finding, wire

KEYS = {"host": "one", "kiosk": "two"}


def with_broker(visit):
    async def run():
        async with broker.embedded("127.0.0.1", 0, KEYS) as port:
            await asyncio.to_thread(visit, ("127.0.0.1", port))

    asyncio.run(run())


def until(done):
    deadline = time.monotonic() + 10
    while not done():
        assert time.monotonic() < deadline
        time.sleep(0.005)


def test_the_broker_keeps_nothing_for_a_client_that_is_refused_or_has_gone(monkeypatch):
    brokers, start = [], broker._Broker.start
    monkeypatch.setattr(broker._Broker, "start", lambda self: brokers.append(self) or start(self))

    def visit(address):
        """Lights that ask for what they missed would be given names that had been erased."""
        lights = paho.Client(CallbackAPIVersion.VERSION2, "lights", clean_session=False)
        lights.username_pw_set("kiosk", KEYS["kiosk"])
        lights.on_connect = lambda *_: lights.subscribe(wire.HALL, qos=1)
        lights.on_subscribe = lambda *_: lights.disconnect()
        lights.connect(*address)
        lights.loop_forever()
        assert connection.dial(address, "kiosk", "wrong") == "refused"
        until(lambda: not brokers[0].sessions and not any(brokers[0].subscriptions.values()))

    with_broker(visit)


def test_silent_strangers_take_only_so_many_places_and_never_a_kiosks(monkeypatch):
    monkeypatch.setattr(broker, "MOST_CLIENTS", 3)

    def visit(address):
        first = connection.dial(address, "kiosk", KEYS["kiosk"])
        strangers = [socket.create_connection(address, timeout=10) for _ in range(6)]
        second = connection.dial(address, "kiosk", KEYS["kiosk"])
        assert [each.recv(1) for each in strangers[:5]] == [b""] * 5
        for each in (first, second):
            each.publish(f"{wire.FROM_KIOSK}here", b"1", qos=1).wait_for_publish(10)
            assert each.is_connected()
            connection.hang_up(each)
        for each in strangers:
            each.close()

    with_broker(visit)


def test_a_kiosk_cannot_speak_as_the_host_even_in_its_last_will():
    def visit(address):
        host, heard = connection.dial(address, "host", KEYS["host"]), []
        host.on_message = lambda *args: heard.append(args[2].topic)
        host.on_subscribe = lambda *_: heard.append("listening")
        host.subscribe("beetle/#")
        until(lambda: heard)
        for topic in (wire.HALL, f"{wire.FROM_KIOSK}gone"):
            kiosk = paho.Client(CallbackAPIVersion.VERSION2)
            kiosk.username_pw_set("kiosk", KEYS["kiosk"])
            kiosk.will_set(topic, b"1", retain=True)
            kiosk.connect(*address)
            until(lambda kiosk=kiosk: kiosk.loop(0.01) == 0 and kiosk.is_connected())
            kiosk.socket().close()
        until(lambda: len(heard) > 1)
        connection.hang_up(host)
        assert heard == ["listening", f"{wire.FROM_KIOSK}gone"]

    with_broker(visit)


def test_no_message_is_lost_while_other_kiosks_subscribe(caplog):
    def visit(address):
        host, heard = connection.dial(address, "host", KEYS["host"]), []
        *kiosks, newcomer = (connection.dial(address, "kiosk", KEYS["kiosk"]) for _ in range(11))
        for kiosk in kiosks:
            kiosk.on_message = kiosk.on_subscribe = lambda *_: heard.append(1)
            kiosk.subscribe(wire.HALL)
        until(lambda: len(heard) == 10)
        for number in range(30):
            host.publish(wire.HALL, b"1")
            newcomer.subscribe(f"{wire.TO_KIOSK}{number}")
        until(lambda: len(heard) == 10 + 10 * 30)
        assert not [each for each in caplog.records if each.name == "asyncio"]
        for client in (host, newcomer, *kiosks):
            connection.hang_up(client)

    with_broker(visit)


def test_hanging_up_works_when_pahos_thread_ends_just_before_it_is_joined(monkeypatch):
    def visit(address):
        client = connection.dial(address, "kiosk", KEYS["kiosk"])
        thread, joining = client._thread, threading.Event()
        client.on_disconnect = lambda *_: joining.wait(10)
        late = SimpleNamespace(current_thread=lambda: (joining.set(), thread.join()))
        monkeypatch.setattr(paho, "threading", late)
        connection.hang_up(client)
        assert not thread.is_alive()

    with_broker(visit)


def test_an_advert_with_a_bad_name_does_not_hide_the_host(monkeypatch):
    class Network:
        def __init__(self, _=None, kind="", handlers=()):
            for handler in handlers:
                handler(name=f"bad\x01name.{kind}")
                handler(name=f"beetle-1.{kind}")

        def __enter__(self):
            return self

        def __exit__(self, *_):
            pass

        def get_service_info(self, kind, name, _):
            return zeroconf.ServiceInfo(kind, name, 8013, parsed_addresses=["127.0.0.1"])

    monkeypatch.setattr(zeroconf, "Zeroconf", Network)
    monkeypatch.setattr(zeroconf, "ServiceBrowser", Network)
    monkeypatch.setattr(finding, "BROWSE", 0)
    assert finding._advertised() == [("127.0.0.1", 8013)]
