"""The sheets of an .xlsx or .ods file as rows of cells."""

import io
import re
import zipfile
import zlib
from itertools import chain, islice
from xml.parsers import expat

import python_calamine as calamine

from beetle_kiosk.drive.player_lists.grid import Grid, printable
from beetle_kiosk.errors import BeetleError

MOST_UNPACKED = 20_000_000
MOST_CELLS = 500_000


def workbook_grids(data: bytes, called: str) -> tuple[list[Grid], list[str]]:
    """The sheets that can be seen, and the names of the hidden ones."""
    faults = (zipfile.BadZipFile, zlib.error, expat.ExpatError, calamine.CalamineError)
    try:
        survey, sheets, hidden = _Survey(data, called), [], []
        book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(data))
        for each in book.sheets_metadata:
            if each.visible != calamine.SheetVisibleEnum.Visible:
                hidden.append(printable(each.name))
            elif each.typ == calamine.SheetTypeEnum.WorkSheet:
                cells = book.get_sheet_by_name(each.name, load_merged_cells=False)
                values = cells.to_python(skip_empty_area=False)
                rows = [[str(value).removesuffix(".0") for value in row] for row in values]
                sheets.append(Grid(rows, each.name, survey.hidden_rows(each.name)))
        return sheets, hidden
    except (*faults, ValueError, LookupError, RuntimeError, EOFError, OSError) as error:
        raise BeetleError(f"{called} is damaged or locked: save it again, or as CSV.") from error


class _Survey:
    """A first pass over either format, to note hidden rows and to count cells and letters.

    Calamine fills a whole grid before it returns, and a tiny file can claim a vast one.
    """

    def __init__(self, data: bytes, called: str) -> None:
        self.called, self.inside, self.shared = called, "", False
        self.cells = self.letters = self.row = self.column = self.height = self.width = 0
        self.strings: list[int] = []  # The length of each shared string.
        self.links: dict[str, str] = {}  # In .xlsx: a sheet's name to its id, and that to a file.
        self.hidden: list[tuple[str, range]] = []
        archive = zipfile.ZipFile(io.BytesIO(data))
        if not {"xl/workbook.xml", "content.xml"} & set(archive.namelist()):
            raise BeetleError(f"{called} is not a spreadsheet: use CSV, .xlsx or .ods.")
        if sum(member.file_size for member in archive.infolist()) > MOST_UNPACKED:
            raise BeetleError(f"{called} unpacks to over the limit of {MOST_UNPACKED:,} bytes.")
        # The shared strings come first, because cells refer to them.
        for name in sorted(archive.namelist(), key=lambda name: "sharedstr" not in name.lower()):
            parser, self.part = expat.ParserCreate(), name.rpartition("/")[2]
            parser.buffer_text, self.rows_alike, self.columns_alike = True, 1, 1
            parser.StartElementHandler, parser.CharacterDataHandler = self._open, self._write
            xml = archive.read(name) if re.search(r"(?i)\.(xml|rels)$|sheets/", name) else b""
            if xml.lstrip(b"\xef\xbb\xbf \r\n\t").startswith(b"<"):
                parser.Parse(xml, True)

    def hidden_rows(self, sheet: str) -> set[int]:
        part = self.links.get(self.links.get(f"sheet {sheet}", ""), sheet)
        spans = (rows for where, rows in self.hidden if where == part)
        return set(islice(chain.from_iterable(spans), MOST_CELLS))

    def _open(self, name: str, attributes: dict[str, str]) -> None:
        self.inside = tag = name.rpartition(":")[2]
        keys = {key.rpartition(":")[2]: value for key, value in attributes.items()}
        if tag in ("sheetData", "table"):
            self.row = self.height = self.width = 0
            self.part = keys.get("name", self.part)
        elif tag in ("row", "table-row"):
            self._row(keys)
        elif tag == "sheet":
            self.links[f"sheet {keys.get('name')}"] = keys.get("id", "")
        elif tag == "Relationship" and self.part == "workbook.xml.rels":
            self.links[keys["Id"]] = keys["Target"].rpartition("/")[2]
        elif tag in ("c", "table-cell", "covered-table-cell"):
            self._cell(keys)
        elif tag in ("v", "is"):
            self._fill()
        elif tag == "si":
            self.strings.append(0)
        elif tag == "s":
            self._count(int(keys.get("c", 1)))
        elif tag == "sst" and int(keys.get("uniqueCount", 0)) > MOST_CELLS:
            raise self._too_large()

    def _row(self, keys: dict[str, str]) -> None:
        self.rows_alike, self.column = int(keys.get("number-rows-repeated", 1)), 0
        self.row = int(keys.get("r", self.row + self.rows_alike))
        if keys.get("hidden", keys.get("visibility")) in ("1", "true", "filter", "collapse"):
            self.hidden.append((self.part, range(self.row, self.row - self.rows_alike, -1)))

    def _cell(self, keys: dict[str, str]) -> None:
        self.columns_alike = int(keys.get("number-columns-repeated", 1))
        self.column += self.columns_alike
        self.shared = keys.get("t") == "s"
        if place := re.fullmatch(r"([A-Z]{1,7})(\d+)", keys.get("r", "").upper()):
            digits = enumerate(reversed(place[1]))
            self.column = sum((ord(letter) - ord("@")) * 26**power for power, letter in digits)
            self.row = int(place[2])
        if any("value" in key or key == "formula" for key in keys):
            self._fill()
            self._count(len(keys.get("string-value", "")))

    def _fill(self) -> None:
        self.cells -= self.height * self.width
        self.height, self.width = max(self.height, self.row), max(self.width, self.column)
        self.cells += self.height * self.width
        if self.cells > MOST_CELLS:
            raise self._too_large()

    def _write(self, text: str) -> None:
        if self.inside == "t" and self.strings and not self.cells:
            self.strings[-1] += len(text)
        elif self.inside == "v" and self.shared and text.strip():
            self._count(self.strings[int(text)])
        elif self.inside in ("t", "v", "p", "span", "a", "s"):
            self._count(len(text.strip()))

    def _count(self, letters: int) -> None:
        self.letters += letters * self.rows_alike * self.columns_alike
        if self.letters > MOST_UNPACKED:
            raise self._too_large()

    def _too_large(self) -> BeetleError:
        return BeetleError(
            f"{self.called} spreads past the limit of {MOST_CELLS:,} cells, or holds too much"
            " text: copy the names into a new sheet."
        )
