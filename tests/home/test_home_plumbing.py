"""What every section of the home page relies on: the guard, jobs and uploads."""

import threading

import pytest
from aiohttp import web

from beetle_kiosk.errors import BeetleError
from beetle_kiosk.home import app, sections
from beetle_kiosk.home.site import HOME, done
from beetle_kiosk.home.uploads import receive
from tests.home.visiting import served


def every_route(visitor):
    routes = app.make_app(visitor.home, None).router.routes()
    private = [each for each in routes if each.resource.canonical.startswith(visitor.root)]
    assert len(private) > 10
    known = {"page": "play", "program": "host"}
    for each in private:
        path = each.resource.canonical
        for name, value in known.items():
            path = path.replace(f"{{{name}}}", value)
        yield each.method, path


def test_without_the_link_nothing_is_seen_or_changed(visitor, tmp_path):
    with served(tmp_path / "other") as other:
        cookies = "", other.cookie, visitor.cookie.split("=")[0] + "=" + visitor.root[1:]
    for visitor.cookie in cookies:
        for method, path in [("GET", "/"), ("GET", "/enter/0"), *every_route(visitor)]:
            answer = visitor.request(method, path)
            assert answer.status == 403, path
            assert visitor.root not in answer.text + str(answer.headers)


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec_Fetch_Site": "same-site", "Sec_Fetch_Dest": "document"},
        {"Host": "rebound.example", "Origin": "http://rebound.example"},
    ],
)
def test_another_page_in_the_same_browser_changes_nothing(visitor, headers):
    for method, path in every_route(visitor):
        if method == "POST":
            assert visitor.request(method, path, **headers).status == 403, path


def test_another_page_sees_nothing_and_another_port_is_not_sent_the_cookie(visitor):
    first, link = visitor.root + "/", f"/enter/{visitor.home.key}"
    assert visitor.request("GET", first, Host="localhost:1").status == 200
    assert visitor.request("GET", link, Host="rebound.example").status == 403
    picture = {"Sec_Fetch_Site": "same-site", "Sec_Fetch_Dest": "image"}
    assert visitor.request("GET", first, **picture).status == 403
    assert f"Path={first};" in visitor.request("GET", link).headers["Set-Cookie"]
    assert visitor.home.key not in visitor.get("/").text + visitor.cookie + visitor.root


def test_an_upload_is_bounded_and_its_job_holds_up_quitting(tmp_path, monkeypatch):
    go_on, paths = threading.Event(), []

    async def upload(request):
        sent = await receive(request, 100_000)

        def work(report):
            with sent:
                report("Weighing…", 0.5)
                go_on.wait()
                paths.extend(each.path for each in sent.files)
                raise BeetleError(f"{sent.fields['who']} sent {paths[0].read_text()}.")

        request.app[HOME].jobs.start("weigh", "Starting…", work)
        return done(request, "/")

    added = sections.Section("weigh", "Weigh", "", [web.post("/weigh", upload)])
    monkeypatch.setattr(app, "SECTIONS", [added])
    with served(tmp_path) as visitor:
        assert "0.1 MB" in visitor.refused("/weigh", [("file", "big", bytes(170_000))])
        assert "did not arrive" in visitor.refused("/weigh", who="no files")
        visitor.do("/weigh", [("file", "../a", b"a feather"), ("file", "", b"")], who="Zoë")
        assert "busy" in visitor.refused("/quit")
        assert "already" in visitor.refused("/weigh", [])
        go_on.set()
        job = visitor.finished("weigh")
    assert (job.fraction, job.fault) == (0.5, "Zoë sent a feather.")
    assert len(paths) == 1 and not paths[0].parent.exists()
