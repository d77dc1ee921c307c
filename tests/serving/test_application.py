"""A small application built on `serving` alone, and what it gets for nothing."""

import asyncio
import re
import subprocess
import sys

from aiohttp import ClientSession, CookieJar, web

from beetle_kiosk.errors import BeetleError
from beetle_kiosk.serving import links
from beetle_kiosk.serving.application import application
from beetle_kiosk.serving.events import EventStream, event
from beetle_kiosk.serving.files import StaticFiles
from beetle_kiosk.serving.listening import listening
from beetle_kiosk.serving.pages import Templates, redirect

KEY = "a1b2c3"
PAGE = """{% extends "base.html" %}{% block title %}Notes{% endblock %}
{% block body %}<p>{{ notes | join }}</p><input name="ticket" value="{{ ticket }}">{% endblock %}"""


def notebook(folder):
    (folder / "notes.html").write_text(PAGE)
    templates, notes = Templates(folder), []

    @web.middleware
    async def admit(request, handler):
        if links.same(request.path, f"/enter/{KEY}"):
            raise links.trade_for_cookie(KEY, "", days=1)
        if not links.has_cookie(request, KEY):
            raise web.HTTPForbidden(text="This needs its link.")
        return await handler(request)

    async def page(_):
        return templates.page("notes", notes=notes, ticket=links.issue_ticket(KEY))

    async def add(request):
        form = await request.post()
        links.check_ticket(form["ticket"], KEY)
        if not form["note"]:
            raise BeetleError("Type a <note>.")
        notes.append(form["note"])
        return redirect("/")

    async def changes(request):
        return await EventStream(0.01).serve(request, lambda: event(str(len(notes))))

    app = application(admit)
    app.add_routes([web.get("/", page), web.post("/add", add), web.get("/changes", changes)])
    app.add_routes(StaticFiles().routes())
    return app


def test_a_third_application_is_guarded_styled_and_live(tmp_path):
    async def visit(session, port):
        async def ask(path, form=None, **headers):
            how, address = "POST" if form else "GET", f"http://127.0.0.1:{port}{path}"
            async with session.request(how, address, data=form, headers=headers) as answer:
                assert "default-src 'none'" in answer.headers["Content-Security-Policy"]
                return answer.status, await answer.text()

        assert [(await ask(path))[0] for path in ("/", "/enter/a1b2c4")] == [403, 403]
        _, page = await ask(f"/enter/{KEY.upper()}")
        assert "<title>Notes · Beetle</title>" in page and KEY not in page
        assert [(await ask(each))[0] for each in re.findall('href="(.+?)"', page)] == [200, 200]
        form = {"ticket": re.search('value="(.+?)"', page)[1], "note": "<b>"}
        stream = await session.get(f"http://127.0.0.1:{port}/changes")
        assert (await ask("/add", form, Origin="http://elsewhere.test"))[0] == 403
        assert (await ask("/add", form | {"ticket": links.issue_ticket("other")}))[0] == 403
        status, refusal = await ask("/add", form | {"note": ""})
        assert status == 409 and "Type a &lt;note&gt;." in refusal
        assert "<p>&lt;b&gt;</p>" in (await ask("/add", form))[1]
        await stream.content.readuntil(b"data: 1\n\n")
        return stream

    async def run():
        async with asyncio.timeout(30), ClientSession(cookie_jar=CookieJar(unsafe=True)) as session:
            async with listening(notebook(tmp_path), "127.0.0.1", 0, 9, "") as port:
                stream = await visit(session, port)
            await stream.read()  # It was ended, and not cut off.

    asyncio.run(run())


def test_the_game_starts_without_jinja():
    modules = "beetle_kiosk.cli.play, beetle_kiosk.modes.classroom.pupils"
    code = f"import sys, {modules}, beetle_kiosk.screens.browser.server\n"
    code += "sys.exit('jinja2' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
