"""A PDF's images and embedded fonts, which pydyf leaves to its user.

The libraries that would do these too take 45 MB to import, which a Pi's host does not have.
"""

import zlib
from io import BytesIO

from PIL import Image
from pydyf import PDF, Array, Dictionary, Object, Stream, String

from beetle_kiosk.drawing.fonts import Font, font_file
from beetle_kiosk.tools.printing.fonts import STYLES, Style, advance, subset

_TO_UNICODE = """/CIDInit /ProcSet findresource begin 12 dict begin begincmap
/CIDSystemInfo <</Registry (Adobe) /Ordering (UCS) /Supplement 0>> def
/CMapName /Adobe-Identity-UCS def /CMapType 2 def
1 begincodespacerange <0000> <FFFF> endcodespacerange
{}
endcmap CMapName currentdict /CMap defineresource pop end end"""


def added(pdf: PDF, made: Object) -> bytes:
    """Add an object, and return the reference to it."""
    pdf.add_object(made)
    return bytes(made.reference)


def deflated(data: bytes, **entries: object) -> Stream:
    """A stream that is compressed now, to save memory, and less slowly than pydyf would."""
    return Stream([zlib.compress(data, 4)], {**entries, "Filter": "/FlateDecode"})


def image_stream(pdf: PDF, image: Image.Image, lossy: bool) -> Stream:
    entries = {
        "Type": "/XObject",
        "Subtype": "/Image",
        "Width": image.width,
        "Height": image.height,
    }
    if image.has_transparency_data:
        alpha = image.convert("RGBA").getchannel("A")
        entries["SMask"] = added(pdf, image_stream(pdf, alpha, False))
    grey = image.mode in ("1", "L")
    image = image if grey else image.convert("RGB")
    entries["ColorSpace"] = "/DeviceGray" if grey else "/DeviceRGB"
    entries["BitsPerComponent"] = 1 if image.mode == "1" else 8
    if not lossy:
        return deflated(image.tobytes(), **entries)
    image.save(data := BytesIO(), "JPEG")
    return Stream([data.getvalue()], {**entries, "Filter": "/DCTDecode"})


class PdfFont:
    """A style's bundled font. Letters are numbered as they are used, and only they are embedded."""

    def __init__(self, pdf: PDF, style: Style) -> None:
        self._pdf, self._style, self._font = pdf, style, Font(font_file(*STYLES[style][:2]))
        self._entries = Dictionary(
            {"Type": "/Font", "Subtype": "/Type0", "Encoding": "/Identity-H"}
        )
        self.reference = added(pdf, self._entries)
        self._codes: dict[str, str] = {}

    def encoded(self, text: str) -> str:
        codes = self._codes
        found = (codes.get(c) or codes.setdefault(c, f"{len(codes) + 1:04X}") for c in text)
        return f"<{''.join(found)}>"

    def width(self, text: str) -> float:
        return sum(advance(letter, self._font, self._style) for letter in text)

    def embed(self) -> None:
        pdf, letters = self._pdf, "".join(self._codes)
        data, glyphs = subset(self._font, self._style, letters)
        # Viewers cache fonts by name, so each subset has six capitals of its own.
        tag = "".join(chr(65 + int(digit)) for digit in f"{zlib.crc32(data) % 10**6:06}")
        name = f"/{tag}+{STYLES[self._style][0]}-{self._style}"
        descriptor = {"Type": "/FontDescriptor", "FontName": name, "Flags": 4, "ItalicAngle": 0}
        descriptor |= {"Ascent": 1000, "Descent": -300, "CapHeight": 710, "StemV": 80}
        descriptor["FontBBox"] = Array([-700, -400, 2800, 1200])
        descriptor["FontFile2"] = added(pdf, deflated(data, Length1=len(data)))
        system = {"Registry": String("Adobe"), "Ordering": String("Identity"), "Supplement": 0}
        inner = {
            "Type": "/Font",
            "Subtype": "/CIDFontType2",
            "BaseFont": name,
            "FontDescriptor": added(pdf, Dictionary(descriptor)),
            "CIDSystemInfo": Dictionary(system),
            "W": Array([1, Array(1000 * self.width(letter) for letter in letters)]),
            "CIDToGIDMap": added(pdf, deflated(b"".join(g.to_bytes(2) for g in (0, *glyphs)))),
        }
        meanings = "\n".join(
            f"1 beginbfchar\n<{code}> <{letter.encode('utf-16-be').hex()}>\nendbfchar"
            for letter, code in self._codes.items()
        )
        self._entries.update(
            BaseFont=name,
            DescendantFonts=Array([added(pdf, Dictionary(inner))]),
            ToUnicode=added(pdf, deflated(_TO_UNICODE.format(meanings).encode())),
        )
