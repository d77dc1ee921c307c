"""The tools that a kiosk's loop hands its slow effects to."""

from beetle_kiosk.engine.effects import DeleteExports, Export, Scan
from beetle_kiosk.runtime.loop import Adapters
from beetle_kiosk.tools.exports import Exporter
from beetle_kiosk.tools.scanning.scanner import Scanner


def add_tools(adapters: Adapters) -> None:
    if folder := adapters.store.folder:
        exporter = Exporter(folder, adapters.inbox.post, adapters.screen.downloader)
        scanner = Scanner(folder, adapters.inbox.post)
        adapters.handlers |= {Export: exporter, DeleteExports: exporter, Scan: scanner}
