"""A Wi-Fi network, as the file that NetworkManager reads."""

import hashlib
import re
import uuid
from dataclasses import dataclass, field, replace

from beetle_kiosk.errors import BeetleError

_WHOLE_KEY = re.compile("[0-9a-fA-F]{64}")
_ESCAPES = str.maketrans({"\\": r"\\", " ": r"\s", "\t": r"\t", "\n": r"\n", "\r": r"\r"})


@dataclass(frozen=True)
class WifiNetwork:
    """A network to join, which is open if it has no password. No message may quote that."""

    name: str
    password: str = field(repr=False)
    hidden: bool = False
    wpa3: bool = False
    """It takes WPA3 alone, which needs the password itself, and not a hash."""
    preferred: bool = False
    """It is a drive's, and goes before any other that is in range."""

    def __post_init__(self) -> None:
        if not 1 <= len(_bytes(self.name)) <= 32:
            raise BeetleError("A Wi-Fi’s name has from 1 to 32 letters.")
        size = len(_bytes(self.password))
        if size and not 8 <= size <= 63 and not _WHOLE_KEY.fullmatch(self.password):
            raise BeetleError("A Wi-Fi’s password has from 8 to 63 letters.")
        if self.wpa3 and not 8 <= size <= 63:
            raise BeetleError("WPA3 needs the network's password, as people type it.")

    @property
    def file_name(self) -> str:
        """Its profile's name, which follows the network's: a new password replaces the old."""
        return f"beetle-{self._id}.nmconnection"

    def hashed(self) -> "WifiNetwork":
        """The same network, without its password if it can be joined without."""
        return replace(self, password=self._key) if self.password and not self.wpa3 else self

    def profile(self) -> str:
        """NetworkManager's keyfile. The name goes as numbers, so that it needs no escaping."""
        kind, key = ("sae", self._escaped) if self.wpa3 else ("wpa-psk", self._key)
        security = f"[wifi-security]\nkey-mgmt={kind}\npsk={key}\n\n"
        return (
            f"[connection]\nid=beetle-{self._id.hex[:8]}\nuuid={self._id}\ntype=wifi\n"
            f"autoconnect-priority={10 * self.preferred}\n"
            "autoconnect-retries=0\n\n"  # For ever: the hall's router may be switched on last.
            f"[wifi]\nssid={''.join(f'{byte};' for byte in _bytes(self.name))}\n"
            f"hidden={str(self.hidden).lower()}\n\n"
            f"{security if self.password else ''}"
            "[ipv4]\nmethod=auto\n\n[ipv6]\nmethod=auto\n"
        )

    @property
    def _id(self) -> uuid.UUID:
        return uuid.uuid5(uuid.NAMESPACE_OID, _bytes(self.name).hex())

    @property
    def _escaped(self) -> str:
        return self.password.translate(_ESCAPES)

    @property
    def _key(self) -> str:
        """WPA's own hash of the password, which therefore never touches the card."""
        if _WHOLE_KEY.fullmatch(self.password):
            return self.password.lower()
        return hashlib.pbkdf2_hmac("sha1", _bytes(self.password), _bytes(self.name), 4096, 32).hex()


def _bytes(text: str) -> bytes:
    return text.encode("utf-8", "surrogateescape")


def country_code(typed: str) -> str:
    code = typed.strip().upper()
    if not re.fullmatch("[A-Z]{2}", code):
        raise BeetleError("a country is a two-letter code, such as GB, IE or US.")
    return "GB" if code == "UK" else code
