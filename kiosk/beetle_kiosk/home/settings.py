"""Settings: the form, its picture, and the user's own files."""

import asyncio
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any

from aiohttp import web

from beetle_kiosk.errors import BeetleError
from beetle_kiosk.home.site import HOME, Home, done, fields, page
from beetle_kiosk.home.uploads import receive
from beetle_kiosk.serving import slow

if TYPE_CHECKING:
    from beetle_kiosk.tools.settings_editor import Editor


def _editor(home: Home) -> "Editor":
    from beetle_kiosk.home import records
    from beetle_kiosk.tools.settings_editor import Editor

    return Editor(home.state, home.config, lambda state: records.games(state).memory)


async def show(request: web.Request) -> web.Response:
    return page(request, "settings", **await asyncio.to_thread(_shown, request.app[HOME]))


def _shown(home: Home) -> dict[str, Any]:
    from beetle_kiosk.home import settings_form
    from beetle_kiosk.tools import own_uploads

    sources = (editor := _editor(home)).sources()
    return {
        "groups": settings_form.boxes(sources, home.state, bool(home.pi)),
        "own": settings_form.own_names(home.state),
        "in_force": sources.settings(),
        "fault": sources.fault,
        "file": home.config,
        "behind": home.programs.look()["play"].alive and editor.is_newer_than_the_game(),
        "most_rules": own_uploads.MOST_RULES_BYTES,
        "most_gallery": own_uploads.MOST_GALLERY_BYTES,
    }


async def picture(request: web.Request) -> web.Response:
    home = request.app[HOME]
    return await slow.picture(request, lambda _: ("screen.png", _picture(home, request.query)))


def _picture(home: Home, form: Mapping[str, str]) -> bytes:
    from beetle_kiosk.home.settings_form import changes_in
    from beetle_kiosk.modes import MODES
    from beetle_kiosk.screens.preview import preview

    sources = (editor := _editor(home)).sources()
    if changes := changes_in(form, sources):
        sources = editor.tried(changes)
    mode = {"mode": form["as"]} if form.get("as") in MODES else {}
    return preview(replace(sources, options=mode | {"drive_key": None}, forgiving=True).plan())


async def save(request: web.Request) -> web.Response:
    from beetle_kiosk.home import settings_form

    form = await fields(request)
    if await asyncio.to_thread(settings_form.save, _editor(request.app[HOME]), form):
        return await _saved(request, "Saved.")
    return done(request, "/settings", "Nothing was changed.")


async def mend(request: web.Request) -> web.Response:
    await asyncio.to_thread(_editor(request.app[HOME]).mend)
    return await _saved(request, "Each wrong line is now only a note.")


async def restart(request: web.Request) -> web.Response:
    await request.app[HOME].programs.restart("play")
    return done(request, "/settings", "The game is starting again.")


async def add_rules(request: web.Request) -> web.Response:
    from beetle_kiosk.tools import own_uploads

    with await receive(request, own_uploads.MOST_RULES_BYTES) as sent:
        files = {each.name: each.path for each in sent.files}
        name = await asyncio.to_thread(own_uploads.add_rules, _editor(request.app[HOME]), files)
    return await _saved(request, f"Checked. The rules are now {name}.")


async def add_gallery(request: web.Request) -> web.Response:
    from beetle_kiosk.tools import own_uploads

    with await receive(request, own_uploads.MOST_GALLERY_BYTES) as sent:
        files = {each.name: each.path for each in sent.files}
        if len(files) < len(sent.files):
            raise BeetleError("Two of those files have the same name: send them one at a time.")
        given = _editor(request.app[HOME]), files, sent.fields.get("language", "")
        said = await asyncio.to_thread(own_uploads.add_gallery, *given)
    return await _saved(request, f"Checked. {said}")


async def save_gallery(request: web.Request) -> web.Response:
    from beetle_kiosk.tools.gallery_kit import write_kit

    editor = _editor(request.app[HOME])

    def make(_: slow.Progress) -> tuple[str, IO[bytes]]:
        return "gallery.zip", slow.spooled(lambda file: write_kit(editor.sources(), file))

    return await slow.download(request, make)


async def remove(request: web.Request) -> web.Response:
    from beetle_kiosk.tools import own_uploads

    path = Path((await fields(request)).get("own", ""))
    await asyncio.to_thread(own_uploads.remove, _editor(request.app[HOME]), path)
    return await _saved(request, "Removed.")


async def _saved(request: web.Request, message: str) -> web.Response:
    message += " It takes effect when the game next starts."
    if fault := await asyncio.to_thread(_editor(request.app[HOME]).exhibit_fault):
        message += f" The exhibit cannot start with these rules yet. {fault}"
    return done(request, "/settings", message)


ROUTES = [
    web.get("/settings", show),
    web.get("/settings/picture", picture),
    web.post("/settings", save),
    web.post("/settings/mend", mend),
    web.post("/settings/restart", restart),
    web.post("/settings/rules", add_rules),
    web.get("/settings/gallery", save_gallery),
    web.post("/settings/gallery", add_gallery),
    web.post("/settings/remove", remove),
]
