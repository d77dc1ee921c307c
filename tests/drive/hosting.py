"""The real `beetle host` on loopback, and a plain HTTP client for its pages."""

import csv
import html
import http.client
import io
import json
import multiprocessing
import re
import subprocess
import sys
import time
from contextlib import closing
from dataclasses import dataclass, replace
from urllib.parse import urlencode, urlsplit

from beetle_kiosk.drive.link import connection, wire

FIRST = "Amara Bertie Chloé Dmitri Edith Farid Grace Hamish Isla Łukasz Mei Nkechi Zoë"
LAST = "Okafor Hill Papadopoulos Ng MacDonald Singh Müller"
PUBLIC = r"/(t|b|enter|static|fonts|hello|own|clash)\b"


def names(count):
    """Different names, up to a few hundred."""
    made = [f"{FIRST.split()[n % 13]} {LAST.split()[n % 7]}" for n in range(count)]
    return [name + " Jr" * (n // 91) for n, name in enumerate(made)]


class Host:
    def __init__(self, folder, *options):
        self.folder, self.options, self.port = folder, options, 0
        self.start()

    def start(self):
        words = ["host", "--state-dir", str(self.folder), "--bind", f"127.0.0.1:{self.port}"]
        self.said = self.launch([*words, *self.options])
        self.organiser, self.board = re.findall(r"http://\S+", self.said)
        self.port = urlsplit(self.board).port
        self.origin = f"http://127.0.0.1:{self.port}"

    @property
    def desk(self):
        """The address that the organiser's pages are under."""
        return self.origin + Visitor(self.port, self.organiser).root

    def launch(self, words):
        """Returns its greeting."""
        command, said = [sys.executable, "-m", "beetle_kiosk", *words], ""
        self.process = subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8"
        )
        while "Ctrl+C" not in said:
            line = self.process.stdout.readline()
            assert line, said
            said += line
        return said

    def kill(self):
        """SIGKILL. Returns whatever the host printed after its greeting."""
        self.process.kill()
        return self.process.communicate()[0]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        said = self.kill()
        assert not said, said


class ForkedHost(Host):
    """The same process, started a second sooner. Its link has any timings that a test has set."""

    def launch(self, words):
        from tests.drive import forked_host

        forks = "forkserver" in multiprocessing.get_all_start_methods()
        context = multiprocessing.get_context("forkserver" if forks else "spawn")
        context.set_forkserver_preload([forked_host.__name__])
        self.output = self.folder.with_name(f"{self.folder.name}-output.txt")
        self.output.write_text("")
        arguments = words, self.output, (connection.RETRY, wire.HEARTBEAT)
        self.process = context.Process(target=forked_host.main, args=arguments, daemon=True)
        self.process.start()
        while not (said := self.output.read_text("utf-8", "replace")).endswith("loses nothing.\n"):
            assert self.process.is_alive(), self.output.read_text("utf-8")
            time.sleep(0.005)
        return said

    def kill(self):
        self.process.kill()
        self.process.join()
        return self.output.read_text("utf-8").removeprefix(self.said)


@dataclass
class Answer:
    status: int
    headers: http.client.HTTPMessage
    body: bytes
    root: str = ""
    """The visitor's own path, which is left out of the addresses in the text."""

    @property
    def text(self):
        return self.body.decode().replace(f'"{self.root}/', '"/')

    @property
    def location(self):
        return self.headers["Location"].removeprefix(self.root)

    @property
    def json(self):
        return json.loads(self.body)

    def find(self, pattern):
        return [html.unescape(found) for found in re.findall(pattern, self.text)]


class Visitor:
    def __init__(self, port, link=None):
        self.port, self.cookie, self.root = port, "", ""
        if link:
            given = self.get(urlsplit(link).path).headers["Set-Cookie"]
            self.cookie, self.root = given.split(";")[0], re.search("Path=(.*?)/(;|$)", given)[1]

    def request(self, method, path, body=None, **headers):
        with closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=20)) as line:
            headers = {key.replace("_", "-"): value for key, value in headers.items()}
            line.request(method, path, body, {"Cookie": self.cookie, **headers})
            response = line.getresponse()
            return Answer(response.status, response.headers, response.read())

    def ask(self, method, path, body=None, **headers):
        """`request`, under the visitor's own path unless the page is for anyone."""
        if not (path.startswith(f"{self.root}/") or re.match(PUBLIC, path)):
            path = self.root + path
        return replace(self.request(method, path, body, **headers), root=self.root)

    def get(self, path):
        return self.ask("GET", path)

    def ticket(self):
        return self.get("/import").find(r'name="ticket" value="(.+?)"')[0]

    def post(self, path, ticket=None, headers=None, **fields):
        body = urlencode({"ticket": ticket or self.ticket(), **fields}, doseq=True)
        return self.ask("POST", path, body, **headers or {})

    def do(self, path, **fields):
        answer = self.post(path, **fields)
        assert answer.status == 303, answer.find(r'id="cause">(.*)<')

    def button(self, verb):
        """The address of the first such button or form on the page of what to do next."""
        return self.get("/").find(rf'action="(/do/{verb}\b.*?)"')[0]

    def press(self, verb, **fields):
        self.do(self.button(verb), **fields)

    def upload(self, data, **fields):
        parts = {"ticket": self.ticket(), **fields}
        body = b"".join(
            f'--cut\r\nContent-Disposition: form-data; name="{key}"\r\n\r\n{value}\r\n'.encode()
            for key, value in parts.items()
        )
        body += b'--cut\r\nContent-Disposition: form-data; name="file"; filename="a.csv"\r\n\r\n'
        body += data + b"\r\n--cut--\r\n"
        kind = "multipart/form-data; boundary=cut"
        return self.ask("POST", "/import", body, Content_Type=kind)

    def seat(self, players):
        self.do("/do/import", name=players)
        self.press("everyone")
        self.press("seat")

    def results(self, query=""):
        text = self.get(f"/scores.csv{query}").body.decode("utf-8-sig")
        return list(csv.DictReader(io.StringIO(text)))
