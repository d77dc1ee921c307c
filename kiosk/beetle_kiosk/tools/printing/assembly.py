"""Put the sheets that were asked for into one printout."""

from collections.abc import Sequence
from functools import partial

from beetle_kiosk.drawing.box import Size
from beetle_kiosk.tools.printing import cards, certificates, guide, signs, tally
from beetle_kiosk.tools.printing.details import DriveDetails
from beetle_kiosk.tools.printing.printout import Page, Printout


def assemble(drive: DriveDetails, kinds: Sequence[str], size: Size) -> Printout:
    pages = [page for kind in dict.fromkeys(kinds) for page in _pages(drive, kind)]
    return Printout(size, drive.title, pages)


def _pages(drive: DriveDetails, kind: str) -> Sequence[Page]:
    match kind:
        case "card":
            return [partial(cards.score_card, drive=drive, holder=each) for each in drive.holders]
        case "child":
            return [partial(cards.childs_sheet, drive=drive)]
        case "signs":
            tables = range(1, drive.tables + 1)
            return [partial(signs.table_sign, drive=drive, table=each) for each in tables]
        case "guide":
            return [partial(guide.guide, drive=drive)]
        case "tally":
            return [partial(tally.tally_sheet, rules=drive.rules)]
        case "colouring":
            from beetle_kiosk.tools.printing.crayon_sheet import crayon_sheets  # It needs zxing.

            return crayon_sheets(drive.rules)
    prize = certificates.prize_certificate
    return [partial(prize, drive=drive, winner=each) for each in drive.winners]
