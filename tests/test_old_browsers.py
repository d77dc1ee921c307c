"""Every page's scripts and styles keep to what iOS 14 has, and an older browser is told so."""

import re
from pathlib import Path

import pytest

import beetle_kiosk

SOURCE = Path(beetle_kiosk.__file__).parent
TOO_NEW = {
    ".js": r"\.at\(|\.submitter\b|\.requestSubmit|AbortSignal\.timeout[?(]|\.findLast|"
    r"Object\.hasOwn\b|structuredClone|randomUUID|\(\?<[=!]|\.showModal|\.roundRect|\.toSorted",
    ".css": r"[ {](inset|aspect-ratio|translate|scale|rotate):|-(inline|block):|: anywhere|"
    r"::file-selector-button|@container|@layer|color-mix",
}


@pytest.mark.parametrize("suffix", TOO_NEW)
def test_nothing_needs_a_later_safari(suffix):
    files = list(SOURCE.rglob(f"*{suffix}"))
    found = [
        (path.name, each[0])
        for path in files
        for each in re.finditer(TOO_NEW[suffix], path.read_text("utf-8"))
    ]
    assert files and not found
