"""Lay out whatever a kiosk exports to be printed."""

from functools import partial

from beetle_kiosk.engine.effects import Printable
from beetle_kiosk.engine.plan import KioskPlan
from beetle_kiosk.modes.exhibit.days import Day, Report, report
from beetle_kiosk.modes.exhibit.gallery_file import read_gallery
from beetle_kiosk.overlays.collection_page import BeetleCertificate, CollectionPoster
from beetle_kiosk.tools.printing import PAPERS, keepsakes
from beetle_kiosk.tools.printing.printout import Printout
from beetle_kiosk.tools.printing.report import report_page


def visitor_report(plan: KioskPlan, visits: tuple[Day, ...]) -> Report:
    """The report under the title and logo of the gallery that the settings name."""
    return report(read_gallery(plan.settings, plan.rule_sets), plan.rules, visits)


def to_pdf(printable: Printable) -> bytes:
    return printout(printable).pdf()


def printout(printable: Printable) -> Printout:
    match printable:
        case Report(title):
            return Printout(PAPERS["a4"], title, [partial(report_page, report=printable)])
        case BeetleCertificate(beetle):
            page = partial(keepsakes.certificate, beetle=beetle)
            return Printout(PAPERS["a4"], beetle.name, [page])
        case CollectionPoster(beetles):
            page = partial(keepsakes.poster, beetles=beetles)
            return Printout(keepsakes.poster_size(len(beetles)), keepsakes.POSTER_TITLE, [page])
    raise TypeError(f"nothing prints a {type(printable).__name__}")
