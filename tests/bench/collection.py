"""What a full collection costs: a start, a press, a stroke, an erasure and its poster."""

import os
import tempfile
import time
from contextlib import closing, contextmanager
from pathlib import Path

from beetle_hardware.inputs import Chosen, Drew
from beetle_kiosk.engine.effects import Collect, Erase
from beetle_kiosk.game.collected import MOST_FINISHED
from beetle_kiosk.overlays.collection_page import CollectionPoster
from beetle_kiosk.screens import picture
from beetle_kiosk.storage.store import Store
from beetle_kiosk.tools.printing.printables import to_pdf
from tests.gallery.collection import beetles
from tests.hands import CAREFUL, drawn
from tests.journey import PERFECT, TOUCH, Journey

DRAWN = int(os.environ.get("BEETLE_DRAWN", "300"))


@contextmanager
def _timed(what):
    began = time.process_time()
    yield
    print(f"{what}: {(time.process_time() - began) * 1000:,.0f} ms of CPU")


def main() -> None:
    won = [Collect(b.rules, b.recipe, b.makers) for b in beetles(MOST_FINISHED)]
    rules = won[0].rules
    won += [Collect(rules, drawn(CAREFUL[n % 4], rules, n), ("Ann",)) for n in range(DRAWN)]
    with tempfile.TemporaryDirectory() as name:
        with closing(Store(Path(name))) as store:
            store.keep(won)
        with _timed(f"Starting with {MOST_FINISHED} beetles and {DRAWN} drawn ones"):
            table = Journey(Path(name), TOUCH, players="Ann", computer=False, draw=True)
        with closing(store := table.store):
            with _timed("Twelve presses"):
                table.roll(*PERFECT[:-1])
            with _timed("The winning press"):
                table.roll(PERFECT[-1])
            for which in ("first", "second"):
                with _timed(f"The {which} stroke after the shout"):
                    table.send(Drew(table.scene.pads[0].area, ((500, 800), (520, 950))))
            table.send(Chosen("done 1")).wait(7).keys("escape").menu_to("Our beetles")
            with _timed("Opening the collection, with its picture"):
                picture.render(table.keys("enter").scene, table.glass.look)
            everything = store.collection
            with _timed("Erasing one from every file"):
                store.keep([Erase(everything[0].id)])
                store.tend()
    with _timed("The poster"):
        pdf = to_pdf(CollectionPoster(everything))
    print(f"It is {len(pdf) / 1e6:.1f} MB.")
