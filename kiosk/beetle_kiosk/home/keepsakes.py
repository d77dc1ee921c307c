"""The pictures and files of what has been played. Each is made when asked for, and never stored."""

from collections.abc import Callable
from dataclasses import replace
from io import BytesIO
from pathlib import Path

from aiohttp import web
from PIL import Image

from beetle_kiosk.creatures.creature import portrait
from beetle_kiosk.drawing.box import Size
from beetle_kiosk.drawing.medium import COLOUR_DISPLAY
from beetle_kiosk.drive.host import printouts, results
from beetle_kiosk.engine.effects import Export
from beetle_kiosk.game.collected import Collected
from beetle_kiosk.home import records
from beetle_kiosk.home.site import Home
from beetle_kiosk.media.pictures import on_white
from beetle_kiosk.modes.classroom import maths, saving, slides
from beetle_kiosk.modes.exhibit import days
from beetle_kiosk.overlays import collection_page as collection
from beetle_kiosk.serving.slow import File, Progress
from beetle_kiosk.tools.exports import contents
from beetle_kiosk.tools.printing.printables import printout, visitor_report
from beetle_kiosk.tools.printing.printout import Printout
from beetle_kiosk.tools.printing.raster import rasterised
from beetle_kiosk.tools.printing.svg import SvgDocument
from beetle_kiosk.tools.printing.woodcuts import is_woodcut, woodcut

_THUMBNAIL, _PORTRAIT, _PAGE_PIXELS = (300, 340), (1200, 1360), 1400


def thumbnail(home: Home, which: str) -> File:
    beetle = records.beetle(home.state, which)
    if is_woodcut(beetle.rules, beetle.recipe):
        return "thumbnail.svg", _woodcut(beetle, _THUMBNAIL).encode()
    if not (found := records.thumbnails.get(beetle)):
        on_white(_portrait(beetle, _THUMBNAIL)).save(data := BytesIO(), "JPEG", quality=88)
        found = records.thumbnails[beetle] = data.getvalue()
    return "thumbnail.jpg", found


def _woodcut(beetle: Collected, size: Size) -> str:
    doc = SvgDocument(size, size[0])
    woodcut(doc, doc.page, beetle.rules, beetle.recipe, "colour")
    return doc.svg()


def _portrait(beetle: Collected, size: Size) -> Image.Image:
    return portrait(beetle.rules, beetle.rules.whole, beetle.recipe, size, COLOUR_DISPLAY)


def of_beetle(home: Home, which: str, file: str, progress: Progress) -> File:
    beetle = records.beetle(home.state, which)
    if file == "picture.png":
        name = f"{beetle.name.lower().replace(' ', '-')}.png"
        if is_woodcut(beetle.rules, beetle.recipe):
            return name, rasterised(_woodcut(beetle, _PORTRAIT), _PORTRAIT[0])
        _portrait(beetle, _PORTRAIT).save(data := BytesIO(), "PNG")
        return name, data.getvalue()
    name = collection.certificate_file(beetle.name, beetle.id)
    return _printed(name, printout(collection.BeetleCertificate(beetle)), file, progress)


def poster(home: Home, _: str, file: str, progress: Progress) -> File:
    if not (beetles := records.games(home.state).beetles):
        raise web.HTTPNotFound(text="There are no beetles for a poster yet.")
    made = printout(collection.CollectionPoster(beetles))
    return _printed(collection.POSTER_FILE, made, file, progress)


def of_visitors(home: Home, _: str, file: str, progress: Progress) -> File:
    visits = records.games(home.state).days
    if file == "visits.csv":
        return file, contents(Export(file, days.rows(visits)))
    return _printed(file, printout(visitor_report(records.plan(home), visits)), file, progress)


def of_lesson(home: Home, which: str, file: str, progress: Progress) -> File:
    """A file as the lesson's own Save makes it: its numbers, or the chart of one of two slides."""
    lesson, games = (
        replace(records.lesson_numbered(home.state, which), page="dots"),
        tuple[int, ...](),
    )
    if file in ("computer.png", "counts.csv"):
        while len(games) < (most := maths.most_games(lesson.rules)):
            progress(len(games) / most)
            games = maths.played_on(lesson, games)
        lesson = replace(lesson, page="exact" if "exact" in slides.pages(lesson.rules) else "many")
    chart, entries, counts = saving.exports(lesson, games)
    export = {"entries.csv": entries, "counts.csv": counts}.get(file, chart)
    return export.name, contents(export)


def saved(home: Home, _: str, file: str, progress: Progress) -> File:
    if not (path := records.lesson_files(home.state).get(file)):
        raise web.HTTPNotFound(text="That file is no longer there.")
    return file, path.read_bytes()


def of_drive(home: Home, which: str, file: str, progress: Progress) -> File:
    now = records.drive(home.state, which)
    plan = now.drive.plan
    if file == "results.csv":
        return results.file_name(plan, "results", ".csv"), results.to_csv(now)
    if not (winners := printouts.prizewinners(now)):
        raise web.HTTPNotFound(text="That drive’s prizes have not been announced.")
    made = printouts.sheets(plan, ["certificate"], winners=winners)
    return _printed(results.file_name(plan, "certificates", ".pdf"), made, file, progress)


def _printed(name: str, made: Printout, file: str, progress: Progress) -> File:
    """The PDF or, if `file` is an SVG or a PNG, a picture of the page that it is numbered for."""
    if file.endswith(".pdf"):
        return name, made.pdf(progress)
    page = int(stem) if (stem := Path(file).stem).isdecimal() else 0
    if page >= len(made.pages):
        raise web.HTTPNotFound(text="There is no such page.")
    if file.endswith(".svg"):
        return file, made.svg(_PAGE_PIXELS, page, progress).encode()
    return file, made.png(_PAGE_PIXELS, page, progress)


MAKERS: dict[str, Callable[[Home, str, str, Progress], File]] = {
    "beetle": of_beetle,
    "poster": poster,
    "visitors": of_visitors,
    "lesson": of_lesson,
    "saved": saved,
    "drive": of_drive,
}
