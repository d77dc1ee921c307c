"""A drive's own art and recording, on their way from the host to a kiosk.

The host's news names each by its SHA-256. A kiosk fetches it once, and checks it as it would a file
that a user had brought.
"""

import hashlib
import hmac
import http.client
import logging
import threading
import time
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path
from typing import Literal

from beetle_kiosk.drive.link.connection import Address
from beetle_kiosk.errors import BeetleError
from beetle_kiosk.game.rules import Rules
from beetle_kiosk.media.art import MOST_SVG_BYTES, check_art
from beetle_kiosk.protocol.messages import Assignment
from beetle_kiosk.storage.folders import write_whole

log = logging.getLogger(__name__)

Kind = Literal["art", "recording"]
SUFFIXES: dict[Kind, str] = {"art": ".svg", "recording": ".wav"}
MOST_BYTES = MOST_SVG_BYTES
MOST_COPIES = 4
"""Of each kind."""
PATIENCE = 30.0
RETRY = 5.0
PROOF_HEADER = "Beetle-Proof"


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def proof(key: str, name: str) -> str:
    """An HMAC that shows that a kiosk has the key, without sending it."""
    return hmac.new(key.encode(), f"beetle file 1 {name}".encode(), hashlib.sha256).hexdigest()


def _with(rules: Rules, kind: Kind, path: Path) -> Rules:
    return replace(rules, art=str(path)) if kind == "art" else replace(rules, recording=str(path))


class FetchedFiles:
    """A kiosk's copies of the drive's files. Another thread calls `arrived` for each new one."""

    def __init__(self, folder: Path, key: str, arrived: Callable[[], None]) -> None:
        self._folder, self._key, self._arrived = folder, key, arrived
        self._tried: dict[Kind, str] = {}
        self._wanted: dict[Kind, tuple[str, Rules, Address]] = {}
        self._closed = threading.Event()

    def close(self) -> None:
        self._closed.set()

    def filled_in(self, place: Assignment, host: Address) -> Assignment:
        """The assignment with the paths of the files that are here. It never waits for more."""
        rules, names = place.rules, dict(zip(SUFFIXES, (place.art, place.recording), strict=True))
        for kind, name in names.items():
            self._wanted[kind] = name, place.rules, host
            if name and (path := self._path(kind, name)).is_file():
                rules = _with(rules, kind, path)
            elif name and self._tried.get(kind) != name:
                self._tried[kind] = name
                threading.Thread(target=self._fetch, args=(kind, name), daemon=True).start()
        return replace(place, rules=rules)

    def _path(self, kind: Kind, name: str) -> Path:
        return self._folder / f"{name}{SUFFIXES[kind]}"

    def _fetch(self, kind: Kind, name: str) -> None:
        """Download a file until it comes or is not wanted. One that fails its check is dropped."""
        while (wanted := self._wanted[kind])[0] == name:
            if data := self._download(name, wanted[2]):
                try:
                    self._save(kind, name, data, wanted[1])
                except (BeetleError, OSError) as error:
                    log.warning("The drive's own %s is not used here. %s", kind, error)
                    return
                self._arrived()
                break
            if self._closed.wait(RETRY):
                return
        if self._tried.get(kind) == name:
            del self._tried[kind]

    def _download(self, name: str, host: Address) -> bytes | None:
        data, until = bytearray(), time.monotonic() + PATIENCE
        with (
            suppress(OSError, ValueError, http.client.HTTPException),
            closing(http.client.HTTPConnection(*host, timeout=RETRY)) as connection,
        ):
            connection.request("GET", f"/own/{name}", None, {PROOF_HEADER: proof(self._key, name)})
            response = connection.getresponse()
            while len(data) <= MOST_BYTES and time.monotonic() < until:
                if not (chunk := response.read1(65536)):
                    break
                data += chunk
        return bytes(data) if len(data) <= MOST_BYTES and digest(bytes(data)) == name else None

    def _save(self, kind: Kind, name: str, data: bytes, rules: Rules) -> None:
        from beetle_kiosk.media.recording import check_recording

        self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        draft, new = self._path(kind, f"unchecked-{name}"), self._path(kind, name)
        try:
            write_whole(draft, data, private=True)
            if kind == "art":
                check_art(_with(rules, kind, draft))
            else:
                check_recording(draft)
            draft.replace(new)
        finally:
            draft.unlink(missing_ok=True)
        others = set(self._folder.glob(f"*{new.suffix}")) - {new}  # The clock may have gone back.
        for old in sorted(others, key=lambda path: path.stat().st_mtime)[: 1 - MOST_COPIES]:
            old.unlink()
