"""The topics, and the messages on them. Whatever cannot be trusted decodes as None."""

import hashlib
import hmac
from dataclasses import replace
from typing import Annotated, Any, TypeVar

import msgspec

import beetle_assets
from beetle_kiosk.errors import BeetleError
from beetle_kiosk.files.rules import read_rules
from beetle_kiosk.game.rules import Rules
from beetle_kiosk.protocol.messages import (
    SEATS,
    Assignment,
    Hall,
    Instant,
    Number,
    TableNumber,
    TableProgress,
    possible,
)

HALL = "beetle/1/hall"
TO_KIOSK = "beetle/1/to/"
FROM_KIOSK = "beetle/1/from/"
HOST_USER, KIOSK_USER = "host", "kiosk"
KIOSK_ID = "[0-9a-f]{12}"
SERVICE = "_beetle-drive._tcp.local."
MOST_BYTES = 40_000
HEARTBEAT = 2.0
_BUILT_IN_ART = {path.stem for path in beetle_assets.ART.iterdir()}

Token = Annotated[str, msgspec.Meta(max_length=32)]
T = TypeVar("T")


class Bulletin(msgspec.Struct, frozen=True, omit_defaults=True):
    """A message from the host. `boot` is new each time that it starts, and `serial` only rises."""

    boot: Token
    serial: Number
    hall: Hall
    place: Assignment | None = None


class TimedReport(msgspec.Struct, frozen=True):
    """A `KioskReport`, with the kiosk's clock at the moment of sending."""

    asks: TableNumber
    progress: TableProgress | None
    clock: Instant


class Note(msgspec.Struct, frozen=True):
    """A message from a kiosk. `seen` is its last Assignment's serial, so a lost one is resent."""

    boot: Token
    run: Token
    serial: Number
    seen: Number
    report: TimedReport


class Welcome(msgspec.Struct, frozen=True):
    """The host's answer to a kiosk that is looking for it."""

    address: Annotated[str, msgspec.Meta(max_length=260)]
    port: Annotated[int, msgspec.Meta(ge=0, le=65535)]
    boot: Token
    proof: str = ""

    def signed(self, key: str, challenge: str) -> "Welcome":
        """A copy with its proof. That covers the address, so a go-between cannot change it."""
        words = encode(["beetle welcome 1", challenge, self.address, self.port, self.boot])
        proof = hmac.new(key.encode(), words, hashlib.sha256).hexdigest()
        return Welcome(self.address, self.port, self.boot, proof)


def code(kiosk: str) -> str:
    """What people call a kiosk."""
    return kiosk[:4].upper()


encode = msgspec.json.encode


def decode(payload: bytes, kind: type[T]) -> T | None:
    try:
        return msgspec.json.decode(payload, type=kind) if len(payload) <= MOST_BYTES else None
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        return None


def is_too_old(payload: bytes) -> bool:
    """Whether a note is from Beetle 1.0, which had no clock and so cannot play."""
    note = decode(payload, dict[str, Any]) or {}
    return isinstance(note.get("report"), dict) and note["report"].keys() == {"asks", "progress"}


def portable(rules: Rules) -> Rules:
    """The rules without the paths of art and recordings, which mean nothing elsewhere."""
    if rules.art and rules.art not in _BUILT_IN_ART:
        rules = replace(rules, art=None)
    return replace(rules, recording=None)


def playable(place: Assignment) -> bool:
    """Whether its seats and throws fit, and its rules pass the checks of a rules file."""
    rules = place.rules
    if rules != portable(rules) or len(place.seats) not in (0, SEATS):
        return False
    try:
        return read_rules(_as_file(rules)) == rules and possible(place.throws, rules)
    except BeetleError:
        return False


def _as_file(rules: Rules) -> dict[str, Any]:
    keys = {key: value for key, value in msgspec.to_builtins(rules).items() if value}
    parts = [{k: v for k, v in part.items() if v != ""} for part in keys.get("parts", ())]
    return keys | {"parts": {part.pop("name", ""): part for part in parts}}
