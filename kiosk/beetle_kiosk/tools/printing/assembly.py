"""Put the sheets that were asked for into one PDF."""

from collections.abc import Callable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from beetle_kiosk.drawing.box import Size
from beetle_kiosk.tools.printing import cards, certificates, crayon_sheet, guide, signs, tally
from beetle_kiosk.tools.printing.details import DriveDetails
from beetle_kiosk.tools.printing.document import Document


def assemble(drive: DriveDetails, kinds: Sequence[str], size: Size) -> bytes:
    rules = drive.rules
    users_words = [drive.title, rules.name, rules.shout, *(part.name for part in rules.parts)]
    users_words += [each.name for each in drive.holders] + [each.name for each in drive.winners]

    def draw(doc: Document) -> None:
        for kind in dict.fromkeys(kinds):
            _add_pages(doc, drive, kind)

    return make_pdf(size, drive.title, users_words, draw)


def make_pdf(
    size: Size, title: str, users_words: Sequence[str], draw: Callable[[Document], None]
) -> bytes:
    """The PDF that `draw` makes."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        doc = Document(size, title, " ".join(users_words), Path(folder))
        draw(doc)
        return bytes(doc.pdf.output())


def _add_pages(doc: Document, drive: DriveDetails, kind: str) -> None:
    match kind:
        case "card":
            for holder in drive.holders:
                cards.score_card(doc, drive, holder)
        case "child":
            cards.childs_sheet(doc, drive)
        case "signs":
            for table in range(1, drive.tables + 1):
                signs.table_sign(doc, drive, table)
        case "guide":
            guide.guide(doc, drive)
        case "tally":
            tally.tally_sheet(doc, drive.rules)
        case "colouring":
            crayon_sheet.crayon_sheets(doc, drive.rules)
        case _:
            for winner in drive.winners:
                certificates.prize_certificate(doc, drive, winner)
