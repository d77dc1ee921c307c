"""The home page in this process, and a plain HTTP client for it."""

import asyncio
import threading
import time
from contextlib import contextmanager
from urllib.parse import urlencode

from beetle_kiosk.home import server
from tests.drive import hosting


class Visitor(hosting.Visitor):
    """Someone who has opened the link. Paths are given without the root."""

    def __init__(self, port, link, home=None):
        super().__init__(port)
        self.link, self.home = link, home
        entered = self.request("GET", "/" + link.split("/", 3)[3])
        self.cookie = entered.headers["Set-Cookie"].split(";")[0]
        self.root = entered.headers["Location"].rstrip("/")

    def url(self, path):
        return f"http://127.0.0.1:{self.port}{self.root}{path}"

    def get(self, path):
        return self.request("GET", self.root + path.removeprefix(self.root))

    def post(self, path, files=None, **fields):
        """As the page's script does. `files` is a list of (field, name, bytes)."""
        body, kind = urlencode(fields, doseq=True), "application/x-www-form-urlencoded"
        if files is not None:
            parts = [(f'name="{key}"', str(value).encode()) for key, value in fields.items()]
            parts += [(f'name="{key}"; filename="{name}"', data) for key, name, data in files]
            head = "--cut\r\nContent-Disposition: form-data; {}\r\n\r\n"
            body = b"".join(head.format(about).encode() + data + b"\r\n" for about, data in parts)
            body, kind = body + b"--cut--\r\n", "multipart/form-data; boundary=cut"
        path = self.root + path.removeprefix(self.root)
        return self.request("POST", path, body, Content_Type=kind, Accept="application/json")

    def do(self, path, files=None, **fields):
        """Post a form that must work, and give its message."""
        answer = self.post(path, files, **fields)
        assert answer.status == 200, answer.text
        return answer.json["message"]

    def refused(self, path, files=None, **fields):
        """Post a form that must not work, and give the cause."""
        answer = self.post(path, files, **fields)
        assert 400 <= answer.status < 500, answer.text
        return answer.json["cause"]

    def finished(self, name):
        """The job, once it has ended."""
        until(lambda: not self.home.jobs[name].running)
        return self.home.jobs[name]

    def see(self, path, words):
        """The page, once it has these words."""
        return until(lambda: words in (page := self.get(path)).text and page)


def until(happened):
    give_up = time.monotonic() + 60
    while not (result := happened()):
        assert time.monotonic() < give_up, "It never happened."
        time.sleep(0.03)
    return result


@contextmanager
def served(folder, pi=None, pairing=None, quitting=None):
    """A home page on FOLDER/state and FOLDER/beetle.toml, and its visitor.

    On a Pi, `pairing` gives the path that is on the kiosk's screen.
    """
    home, loop = (
        server.make_home(folder / "state", folder / "beetle.toml", pi),
        asyncio.new_event_loop(),
    )
    thread = threading.Thread(target=loop.run_forever, daemon=True)
    thread.start()

    def wait(work):
        return asyncio.run_coroutine_threadsafe(work, loop).result()

    serving = server.serving(home, "127.0.0.1", 0, quitting or asyncio.Event())
    port = wait(serving.__aenter__())
    try:
        path = pairing() if pairing else f"/enter/{home.key}"
        yield Visitor(port, f"http://127.0.0.1:{port}{path}", home)
    finally:
        wait(serving.__aexit__(None, None, None))
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        loop.close()
