"""Backup: everything as one download, and back again."""

import asyncio
from contextlib import ExitStack
from datetime import datetime
from pathlib import Path
from typing import IO

from aiohttp import web

from beetle_kiosk.backup import MOST_BYTES, kept_copies, name_for
from beetle_kiosk.errors import BeetleError
from beetle_kiosk.home.jobs import Report
from beetle_kiosk.home.site import HOME, Home, done, fields, page
from beetle_kiosk.home.uploads import receive
from beetle_kiosk.serving.files import attachment
from beetle_kiosk.serving.slow import spooled


async def show(request: web.Request) -> web.Response:
    return page(request, "backup", most=MOST_BYTES, kept=kept_copies(request.app[HOME].state))


async def download(request: web.Request) -> web.StreamResponse:
    if "kept" in request.query:
        path = _kept(request.app[HOME], request.query["kept"])
        return web.FileResponse(path, headers=attachment(path.name))
    packed, notes = await asyncio.to_thread(_packed, request.app[HOME])
    if notes and "anyway" not in request.query:
        packed.close()
        return page(request, "backup", notes=notes)
    return web.Response(body=packed, headers=attachment(name_for(datetime.now())))


def _packed(home: Home) -> tuple[IO[bytes], list[str]]:
    from beetle_kiosk.backup.making import to_save

    snapshot = to_save(home.state, home.config)
    return spooled(snapshot.write), snapshot.notes


async def restore(request: web.Request) -> web.Response:
    with ExitStack() as sending:
        sent = sending.enter_context(await receive(request, MOST_BYTES))
        if len(sent.files) != 1:
            raise BeetleError("Choose the backup first.")
        return _begin(request, sent.files[0].path, sent.files[0].name, sending.pop_all())


async def go_back(request: web.Request) -> web.Response:
    path = _kept(request.app[HOME], (await fields(request)).get("kept", ""))
    return _begin(request, path, path.name, ExitStack())


async def delete(request: web.Request) -> web.Response:
    _kept(request.app[HOME], (await fields(request)).get("kept", "")).unlink()
    return done(request, "/backup", "Deleted.")


def _kept(home: Home, name: str) -> Path:
    if not (found := [path for path in kept_copies(home.state) if path.name == name]):
        raise BeetleError("That copy is no longer here.")
    return found[0]


def _begin(request: web.Request, path: Path, called: str, sent: ExitStack) -> web.Response:
    home, loop = request.app[HOME], asyncio.get_running_loop()

    def work(report: Report) -> str:
        from beetle_kiosk.backup.restoring import unpacked
        from beetle_kiosk.tools.settings_editor import EDITING

        with sent, EDITING, unpacked(path, home.state, home.config.resolve(), called) as backup:
            running = [
                n for n, each in home.programs.look().items() if each.alive and n != "rehearse"
            ]
            report("Keeping what is here, and restoring…")
            try:
                for name in running:
                    asyncio.run_coroutine_threadsafe(home.programs.stop(name), loop).result()
                backup.restore()
            finally:
                if home.pi:  # A kiosk is never left dark.
                    asyncio.run_coroutine_threadsafe(home.programs.start("play"), loop).result()
        left = "host" in running if home.pi else bool(running)
        stopped = " What was running has been stopped: start it again." * left
        return f"Restored, as it was on {backup.made:%d %B %Y at %H:%M}.{backup.warning}{stopped}"

    home.jobs.start("restore", "Checking the backup…", work)
    return done(request, "/backup")


ROUTES = [
    web.get("/backup", show),
    web.get("/backup/download", download),
    web.post("/backup/restore", restore),
    web.post("/backup/back", go_back),
    web.post("/backup/delete", delete),
]
