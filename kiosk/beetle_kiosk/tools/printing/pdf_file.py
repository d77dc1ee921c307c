"""A PDF's objects: streams, images and embedded fonts, and the table that finds them.

The libraries that do this take 45 MB to import, which a Pi that hosts a drive does not have.
"""

import zlib
from io import BytesIO
from pathlib import PurePath

from PIL import Image

from beetle_kiosk.drawing.fonts import Font, font_file
from beetle_kiosk.tools.printing.fonts import STYLES, Style, advance, subset

_TO_UNICODE = """/CIDInit /ProcSet findresource begin 12 dict begin begincmap
/CIDSystemInfo <</Registry (Adobe) /Ordering (UCS) /Supplement 0>> def
/CMapName /Adobe-Identity-UCS def /CMapType 2 def
1 begincodespacerange <0000> <FFFF> endcodespacerange
{}
endcmap CMapName currentdict /CMap defineresource pop end end"""


class PdfFile:
    """Numbered objects, each written as soon as it is added."""

    def __init__(self) -> None:
        self._out = BytesIO()
        self._out.write(b"%PDF-1.6\n%\xbe\xe7\x1e\xff\n")
        self._offsets: list[int] = []

    def reserve(self) -> int:
        """The number for an object that others must refer to before it can be added."""
        self._offsets.append(0)
        return len(self._offsets)

    def add(self, entries: str, stream: bytes | None = None, number: int = 0) -> int:
        """Add a dictionary, and return its number. A stream with no filter is compressed."""
        number, tail = number or self.reserve(), b""
        if stream is not None:
            if "/Filter" not in entries:
                entries, stream = f"{entries} /Filter /FlateDecode", zlib.compress(stream, 4)
            entries, tail = f"{entries} /Length {len(stream)}", b"stream\n%b\nendstream\n" % stream
        self._offsets[number - 1] = self._out.tell()
        self._out.write(b"%d 0 obj\n<<%b>>\n%bendobj\n" % (number, entries.encode(), tail))
        return number

    def add_image(self, image: Image.Image, lossy: bool) -> int:
        entries = f"/Type /XObject /Subtype /Image /Width {image.width} /Height {image.height}"
        if image.has_transparency_data:
            alpha = image.convert("RGBA").getchannel("A")
            entries += f" /SMask {self.add_image(alpha, False)} 0 R"
        grey = image.mode in ("1", "L")
        image = image if grey else image.convert("RGB")
        entries += f" /ColorSpace /Device{'Gray' if grey else 'RGB'}"
        entries += f" /BitsPerComponent {1 if image.mode == '1' else 8}"
        if not lossy:
            return self.add(entries, image.tobytes())
        image.save(data := BytesIO(), "JPEG")
        return self.add(f"{entries} /Filter /DCTDecode", data.getvalue())

    def finished(self, catalogue: str, title: str) -> bytes:
        root = self.add(f"/Type /Catalog {catalogue}")
        info = self.add(f"/Title <FEFF{_utf_16(title)}>")
        size, start = len(self._offsets) + 1, self._out.tell()
        table = "".join(f"{offset:010} 00000 n \n" for offset in self._offsets)
        self._out.write(
            f"xref\n0 {size}\n0000000000 65535 f \n{table}"
            f"trailer\n<</Size {size} /Root {root} 0 R /Info {info} 0 R>>\n"
            f"startxref\n{start}\n%%EOF\n".encode()
        )
        return self._out.getvalue()


class PdfFont:
    """A style's bundled font. Letters are numbered as they are used, and only they are embedded."""

    def __init__(self, file: PdfFile, style: Style) -> None:
        self._file, self._style, self.number = file, style, file.reserve()
        self._font = Font(font_file(*STYLES[style][:2]))
        self._codes: dict[str, str] = {}

    def encoded(self, text: str) -> str:
        codes = self._codes
        return "".join(codes.get(c) or codes.setdefault(c, f"{len(codes) + 1:04X}") for c in text)

    def width(self, text: str) -> float:
        return sum(advance(letter, self._font, self._style) for letter in text)

    def embed(self) -> None:
        add, letters = self._file.add, "".join(self._codes)
        data, glyphs = subset(self._font, self._style, letters)
        # Viewers cache fonts by name, so each subset has six capitals of its own.
        tag = "".join(chr(65 + int(digit)) for digit in f"{zlib.crc32(data) % 10**6:06}")
        name = f"/{tag}+{PurePath(self._font.path).parts[-3].partition('_')[2]}-{self._style}"
        descriptor = add(
            f"/Type /FontDescriptor /FontName {name} /Flags 4 /FontBBox [-700 -400 2800 1200]"
            " /ItalicAngle 0 /Ascent 1000 /Descent -300 /CapHeight 710 /StemV 80"
            f" /FontFile2 {add(f'/Length1 {len(data)}', data)} 0 R"
        )
        widths = " ".join(f"{1000 * self.width(letter):.1f}" for letter in letters)
        glyph_map = add("", b"".join(glyph.to_bytes(2) for glyph in (0, *glyphs)))
        inner = add(
            f"/Type /Font /Subtype /CIDFontType2 /BaseFont {name} /FontDescriptor {descriptor} 0 R"
            " /CIDSystemInfo <</Registry (Adobe) /Ordering (Identity) /Supplement 0>>"
            f" /W [1 [{widths}]] /CIDToGIDMap {glyph_map} 0 R"
        )
        meanings = "\n".join(
            f"1 beginbfchar\n<{code}> <{_utf_16(letter)}>\nendbfchar"
            for letter, code in self._codes.items()
        )
        to_unicode = add("", _TO_UNICODE.format(meanings).encode())
        add(
            f"/Type /Font /Subtype /Type0 /BaseFont {name} /Encoding /Identity-H"
            f" /DescendantFonts [{inner} 0 R] /ToUnicode {to_unicode} 0 R",
            number=self.number,
        )


def _utf_16(text: str) -> str:
    return text.encode("utf-16-be", "replace").hex()
