"""Player lists from pasted text, CSV and spreadsheets, read in memory."""

import re
from dataclasses import dataclass
from itertools import islice

from beetle_kiosk.drive.player_lists.columns import Columns, candidates, chosen
from beetle_kiosk.drive.player_lists.doubts import flag_doubts
from beetle_kiosk.drive.player_lists.grid import ESCAPES, Grid, text_rows
from beetle_kiosk.drive.player_lists.lines import MOST_NAME as MOST_NAME
from beetle_kiosk.drive.player_lists.lines import ListLine, read_lines
from beetle_kiosk.drive.player_lists.workbooks import workbook_grids
from beetle_kiosk.errors import BeetleError
from beetle_kiosk.files.text import decode, guessed_encoding

MOST_BYTES, MOST_PLAYERS, MOST_LINES, MOST_COLUMNS = 2_000_000, 1_000, 20_000, 200

_CHAT_STAMP = r"^\[\d[\d:,/.\sAPMapm]{9,25}\] [^:\n]{1,40}: "
_NOT_A_LIST = r"(?i)[\x00-\x06]|\A(?:%PDF|\{\\rtf|BEGIN:VCARD|\s*<(?:!doctype|html|\?xml))"


@dataclass(frozen=True)
class PlayerList:
    grids: list[Grid]
    hidden_sheets: list[str]
    encoding: str
    """The one that was taken, for text that is not Unicode."""
    candidates: list[Columns]
    columns: Columns | None
    """None, with no lines, until the user says where the names are."""
    lines: list[ListLine]

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(line.name for line in self.lines if line.taken)


def read_list(data: bytes | str, called: str, column: str = "", encoding: str = "") -> PlayerList:
    """Read a list, which errors refer to as `called`. The rest are as on the command line."""

    def limit(count: float, most: int, things: str) -> None:
        if count > most:
            raise BeetleError(f"{called} is over the limit of {most:,} {things}.")

    limit(len(data) / 1000, MOST_BYTES // 1000, "KB")
    if isinstance(data, bytes) and data.startswith(b"PK\x03\x04"):
        (grids, hidden), encoding = workbook_grids(data, called), ""
    else:
        encoding = "" if isinstance(data, str) else encoding or guessed_encoding(data)
        text = data if isinstance(data, str) else decode(data, encoding)
        if re.search(_NOT_A_LIST, text):
            raise BeetleError(f"{called} cannot be read as a list: save it as CSV, .xlsx or .ods.")
        typed = re.sub(rf"(?m)\ufeff|{ESCAPES}|{_CHAT_STAMP}", "", text).rstrip("\x1a\r\n,; ")
        limit(len(typed.splitlines()), MOST_LINES, "lines")
        grids, hidden = [Grid(text_rows(typed.splitlines()))], []
    if not (grids := [grid for grid in grids if grid.rows]):
        raise BeetleError(f"{called} has no names in it.")
    for place, grid in enumerate(grids):
        limit(grid.width, MOST_COLUMNS, "columns")
        grid.start = sum(earlier.width for earlier in grids[:place])
    offered = candidates(grids)
    columns = chosen(grids, column, called) if column else offered[0] if len(offered) == 1 else None
    lines = list(islice(read_lines(columns), MOST_LINES + 1)) if columns else []
    limit(sum(line.taken for line in lines), MOST_PLAYERS, "players")
    limit(len(lines), MOST_LINES, "lines")
    flag_doubts(lines, columns.grid if columns else grids[0])
    guess = "" if encoding.startswith("utf") else encoding
    return PlayerList(grids, hidden, guess, offered, columns, lines)
