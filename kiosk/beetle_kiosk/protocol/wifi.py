"""A Wi-Fi network, as it is shown to people who are to join it."""

import re
from dataclasses import dataclass, field
from typing import Annotated

from msgspec import Meta

Printable = Annotated[str, Meta(max_length=64, pattern=r"\A[^\x00-\x1f\x7f-\x9f]*\Z")]


@dataclass(frozen=True)
class Wifi:
    """Its name, and its password unless it is open."""

    name: Printable
    password: Printable = field(default="", repr=False)

    @property
    def code(self) -> str:
        """The text of the QR code that joins a phone to it."""
        name, password = (re.sub(r'[\\;,:"]', r"\\\g<0>", it) for it in (self.name, self.password))
        return f"WIFI:T:WPA;S:{name};P:{password};;" if password else f"WIFI:T:nopass;S:{name};;"
