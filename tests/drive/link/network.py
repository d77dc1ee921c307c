"""The real host, either broker and simulated kiosks, on loopback."""

import socket
import subprocess
import threading
import time
from contextlib import ExitStack, contextmanager, suppress

from beetle_kiosk.drive.link import connection, wire
from beetle_kiosk.drive.rehearsal.kiosk import SimulatedKiosk
from beetle_kiosk.serving.keys import Keyring
from tests.drive.hosting import Host, Visitor
from tests.needs import program


def link_of(table):
    return table.send.__self__


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


class Mosquitto:
    def __init__(self, configuration):
        self.command = [program("mosquitto", "try `sudo apt install mosquitto`"), "-c"]
        self.command.append(str(configuration))
        self.process = None

    def start(self):
        self.process = subprocess.Popen(self.command, stderr=subprocess.DEVNULL)

    def kill(self):
        if self.process:
            self.process.kill()
            self.process.wait()


class Network:
    def __init__(self, folder, broker, opened, *options, host=Host):
        self.folder, self.opened, self.tables, self.time = folder, opened, [], 0.0
        self.mosquitto = None
        if broker == "mosquitto":
            self.mosquitto = Mosquitto(folder / "drive" / "mosquitto" / "mosquitto.conf")
            opened.callback(self.mosquitto.kill)
            options += ("--broker", f"mqtt://127.0.0.1:{free_port()}")
        self.host = opened.enter_context(host(folder, *options))
        if self.mosquitto:
            self.mosquitto.start()
        self.phone = Visitor(self.host.port, self.host.organiser)
        (self.key,) = self.phone.get("/kiosks/key").find(r'drive_key = "(\w+)"')
        self.host_key = Keyring(folder / "drive").key("host")

    @property
    def welcome(self):
        return wire.decode(Visitor(self.host.port).get(f"/hello/{'0' * 32}").body, wire.Welcome)

    def add(self, table=None, **settings):
        settings = {"drive_key": self.key, "drive_host": self.host.origin, **settings}
        folder = self.folder / f"kiosk-{len(self.tables)}"
        self.tables.append(
            SimulatedKiosk(folder, lambda: self.time, self.opened, table=table, **settings)
        )
        return self.tables[-1]

    def until(self, done, every=0.02):
        deadline = time.monotonic() + 40
        while True:
            for table in self.tables:
                table.catch_up()
            if done():
                return
            assert time.monotonic() < deadline, [each.table.scene().words() for each in self.tables]
            time.sleep(every)

    def see(self, words, *tables):
        shown = tables or self.tables
        self.until(lambda: all(words in " ".join(each.table.scene().words()) for each in shown))

    def start(self):
        self.phone.press("start")
        self.until(
            lambda: all(each.table.rolling for each in self.tables if each.table.place.table)
        )
        self.time += 3

    def roll(self, table, *faces):
        for face in faces:
            self.time += 2
            table.adapters.die = lambda _, face=face: face
            table.press()

    def client(self, user, password):
        """Also gives all that it hears."""
        client, heard = connection.dial(("127.0.0.1", self.welcome.port), user, password), []
        self.opened.callback(connection.hang_up, client)
        client.on_message = lambda *args: heard.append(args[2])
        client.subscribe("beetle/#")
        return client, heard


@contextmanager
def network(folder, broker, host=Host):
    with ExitStack() as opened:
        yield Network(folder, broker, opened, host=host)


class Cable:
    """A relay to a port. While it is cut, whatever is sent is lost, and nobody is told."""

    def __init__(self, opened):
        self.server = opened.enter_context(socket.create_server(("127.0.0.1", 0)))
        self.cut = False

    def dial(self, address, *login):
        if self.cut:
            return "absent"
        threading.Thread(target=self._join, args=[address], daemon=True).start()
        return connection.dial(self.server.getsockname(), *login)

    def _join(self, address):
        with suppress(OSError), self.server.accept()[0] as near:  # noqa: SIM117
            with socket.create_connection(address) as far:
                threading.Thread(target=self._carry, args=[near, far], daemon=True).start()
                self._carry(far, near)

    def _carry(self, source, sink):
        with suppress(OSError):
            while data := source.recv(65536):
                if not self.cut:
                    sink.sendall(data)
            sink.shutdown(socket.SHUT_RDWR)
