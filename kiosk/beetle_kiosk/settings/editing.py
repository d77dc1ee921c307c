"""Change some settings in the text of a beetle.toml, and keep the rest as it was typed."""

import json
import re
import tomllib
from collections.abc import Iterator, Mapping
from typing import Any

from beetle_kiosk.files.text import edited_bytes

_SPACES = "[ \t\xa0\udca0]*"  # With a no-break space, in Unicode and as a byte.


def changed(text: str, changes: Mapping[str, Any]) -> bytes:
    """The file's new bytes. A setting replaces its line, or its example, or else goes first.

    The text is from `read_to_edit`. None takes a setting out. A comment beside a setting stays.
    """
    lines, is_unicode = list(statements(text)), not re.search("[\udc80-\udcff]", text)
    for key, value in changes.items():
        line = "" if value is None else f"{key} = {toml_value(value, is_unicode)}"
        name = rf"""["']?{key.replace("_", "[-_ ]")}["']?{_SPACES}="""
        found = [n for n, each in enumerate(lines) if re.match(f"(?i){_SPACES}{name}", each)]
        examples = [n for n, each in enumerate(lines) if re.match(f"# {name}", each)]
        for number in reversed(found):
            rest = ((line if number == found[0] else "") + _comment(lines[number])).lstrip()
            lines[number : number + 1] = [rest] if rest else []
        if line and not found:
            lines[slice(examples[0], examples[0] + 1) if examples else slice(0)] = [line]
    return edited_bytes("\n".join(lines))


def toml_value(value: object, is_unicode: bool = True) -> str:
    """Letters are escaped for a file in an older encoding. JSON's own escapes are not all TOML."""
    text = json.dumps(value, ensure_ascii=False)
    return text if is_unicode else re.sub("[^ -~]", lambda found: f"\\U{ord(found[0]):08X}", text)


def statements(text: str) -> Iterator[str]:
    """The file's lines, with a list or a text that runs over several as one."""
    lines = text.split("\n")
    while lines:
        opens = re.match(rf"""[^#=]*={_SPACES}(\[|"{{3}}|'{{3}})""", lines[0])
        ends = range(1, min(len(lines), 50) + 1) if opens else ()
        end = next((n for n in ends if _parses("\n".join(lines[:n]))), 1)
        yield "\n".join(lines[:end])
        del lines[:end]


def _comment(statement: str) -> str:
    starts = (found.start() for found in re.finditer("[ \t]*#", statement))
    return next((statement[start:] for start in starts if _parses(statement[:start])), "")


def _parses(text: str) -> bool:
    try:
        tomllib.loads(re.sub("[\xa0\udca0]", " ", text))
    except (ValueError, RecursionError):
        return False
    return True
