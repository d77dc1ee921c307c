"""A configuration for Mosquitto 2, which lets in only the host and its kiosks."""

import getpass
import hashlib
import secrets
import sys
from base64 import b64encode
from collections.abc import Mapping
from pathlib import Path
from urllib.parse import urlsplit

from beetle_kiosk.drive.link import wire
from beetle_kiosk.drive.link.connection import Address
from beetle_kiosk.errors import BeetleError
from beetle_kiosk.storage.folders import write_whole

PORT = 1883
_ROUNDS = 101  # As mosquitto_passwd has it. The keys are random, so more would add nothing.
_CONFIGURATION = """\
# beetle host writes this file each time that it starts with --broker.
listener {port} {address}
allow_anonymous false
password_file {folder}/passwords
acl_file {folder}/access
persistence false
retain_available false
max_packet_size {most}
set_tcp_nodelay true
"""
_ACCESS = f"""\
user {wire.HOST_USER}
topic readwrite beetle/#

user {wire.KIOSK_USER}
topic read beetle/#
topic write {wire.FROM_KIOSK}+
"""


def address_of(url: str) -> Address:
    fault = BeetleError(
        "--broker takes an address such as mqtt://localhost:1883, with no password."
    )
    try:
        parts = urlsplit(url.strip() if "//" in url else f"mqtt://{url.strip()}")
        port = parts.port or PORT
    except ValueError as error:
        raise fault from error
    if parts.scheme != "mqtt" or not parts.hostname or "@" in parts.netloc:
        raise fault
    return parts.hostname, port


def command(drive_folder: Path) -> str:
    return f'mosquitto -c "{drive_folder / "mosquitto" / "mosquitto.conf"}"'


def configure(drive_folder: Path, listen: Address, keys: Mapping[str, str]) -> None:
    folder = drive_folder / "mosquitto"
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    address, port = listen
    text = _CONFIGURATION.format(port=port, address=address, folder=folder, most=wire.MOST_BYTES)
    if sys.platform != "win32":  # Started by root, it would become a user who cannot read these.
        text += f"user {getpass.getuser()}\n"
    passwords = "".join(f"{user}:{_hashed(key)}\n" for user, key in keys.items())
    for name, content in (("passwords", passwords), ("access", _ACCESS), ("mosquitto.conf", text)):
        write_whole(folder / name, content.encode(), private=True)


def _hashed(key: str) -> str:
    salt = secrets.token_bytes(12)
    digest = hashlib.pbkdf2_hmac("sha512", key.encode(), salt, _ROUNDS)
    return f"$7${_ROUNDS}${b64encode(salt).decode()}${b64encode(digest).decode()}"
