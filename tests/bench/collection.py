"""What a full collection costs: a start, a win, an erasure and its poster."""

import tempfile
import time
from contextlib import closing, contextmanager
from pathlib import Path

from beetle_kiosk.engine.effects import Collect, Erase
from beetle_kiosk.game.collected import MOST_FINISHED
from beetle_kiosk.overlays.collection_page import CollectionPoster
from beetle_kiosk.storage.store import Store
from beetle_kiosk.tools.printing.printables import to_pdf
from tests.gallery.collection import beetles


@contextmanager
def _timed(what):
    began = time.process_time()
    yield
    print(f"{what}: {(time.process_time() - began) * 1000:,.0f} ms of CPU")


def main() -> None:
    last, *won = (Collect(b.rules, b.recipe, b.makers) for b in beetles(MOST_FINISHED + 1))
    with tempfile.TemporaryDirectory() as name:
        with closing(Store(Path(name))) as store:
            store.keep(won)
        with _timed(f"Opening a store of {MOST_FINISHED} beetles"):
            store = Store(Path(name))
        with closing(store):
            with _timed("Adding one"):
                store.keep([last])
            everything = store.collection
            with _timed("Erasing one from every file"):
                store.keep([Erase(everything[0].id)])
                store.tend()
    with _timed("The poster"):
        pdf = to_pdf(CollectionPoster(everything))
    print(f"It is {len(pdf) / 1e6:.1f} MB.")
