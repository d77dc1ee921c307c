"""Make a PDF of whatever a kiosk exports to be printed."""

from beetle_kiosk.engine.effects import Printable
from beetle_kiosk.modes.exhibit.days import Report
from beetle_kiosk.overlays.collection_page import BeetleCertificate, CollectionPoster
from beetle_kiosk.tools.printing import PAPERS, keepsakes
from beetle_kiosk.tools.printing.assembly import make_pdf
from beetle_kiosk.tools.printing.report import report_page


def to_pdf(printable: Printable) -> bytes:
    match printable:
        case Report(title):
            return make_pdf(PAPERS["a4"], title, [title], lambda doc: report_page(doc, printable))
        case BeetleCertificate(beetle):
            words = keepsakes.users_words([beetle])
            return make_pdf(
                PAPERS["a4"], beetle.name, words, lambda doc: keepsakes.certificate(doc, beetle)
            )
        case CollectionPoster(beetles):
            size, words = keepsakes.poster_size(len(beetles)), keepsakes.users_words(beetles)
            return make_pdf(
                size, keepsakes.POSTER_TITLE, words, lambda doc: keepsakes.poster(doc, beetles)
            )
    raise TypeError(f"nothing prints a {type(printable).__name__}")
