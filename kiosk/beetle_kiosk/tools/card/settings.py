"""Change some settings in the text of a beetle.toml, and keep the rest as it was typed."""

import json
import re
from collections.abc import Mapping
from typing import Any

from beetle_kiosk.files.text import edited_bytes

_SPACES = "[ \t\xa0\udca0]*"  # With a no-break space, in Unicode and as a byte.


def changed(text: str, changes: Mapping[str, Any]) -> bytes:
    """The file's new bytes. A setting replaces its line, or its example, or else goes first.

    The text is from `read_to_edit`.
    """
    for key, value in changes.items():
        line = f"{key} = {json.dumps(value)}"
        name = rf"""["']?{key.replace("_", "[-_ ]")}["']?{_SPACES}=.*"""
        found = re.search(rf"(?im)^{_SPACES}{name}", text) or re.search(rf"(?m)^# {name}", text)
        text = text[: found.start()] + line + text[found.end() :] if found else f"{line}\n{text}"
    return edited_bytes(text)
