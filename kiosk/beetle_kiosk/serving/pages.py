"""HTML from Jinja templates. Jinja escapes everything, so a name is only ever text."""

from collections.abc import Callable, Mapping
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import segno
from aiohttp import web

if TYPE_CHECKING:
    import jinja2


class Templates:
    """The templates in some folders, with the shared ones such as base.html."""

    def __init__(
        self,
        *folders: Path,
        constants: Mapping[str, object] = {},
        filters: Mapping[str, Callable[..., object]] = {},
        tests: Mapping[str, Callable[..., bool]] = {},
    ) -> None:
        self._folders = [*folders, Path(__file__).parent / "templates"]
        self._constants, self._filters, self._tests = constants, filters, tests

    @cached_property
    def _jinja(self) -> "jinja2.Environment":
        import jinja2  # Slow to import, and the game's own page does not need it.
        from markupsafe import Markup

        jinja = jinja2.Environment(
            loader=jinja2.FileSystemLoader(self._folders),
            autoescape=True,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
        )
        jinja.globals.update({"APP": "Beetle", **self._constants})
        jinja.filters.update(
            self._filters,
            # Words with a name in them: not to be translated, reordered or broken in the middle.
            isolated=Markup('<bdi translate="no">{}</bdi>').format,
            qr_code=lambda text: Markup(
                segno.make_qr(text, encoding="utf-8").svg_inline(omitsize=True)
            ),
        )
        jinja.tests.update(self._tests)
        return jinja

    def compile_all(self) -> None:
        """So that no page is slow the first time."""
        for name in self._jinja.list_templates():
            self._jinja.get_template(name)

    def text(self, template: str, /, **context: Any) -> str:
        return self._jinja.get_template(f"{template}.html").render(context)

    def page(self, template: str, /, status: int = 200, **context: Any) -> web.Response:
        text = self.text(template, **context)
        return web.Response(text=text, status=status, content_type="text/html")


_SHARED = Templates()


def notice(_: web.Request, status: int, cause: str) -> web.Response:
    """An error page of one sentence. It needs no other file, which might be refused too."""
    page = _SHARED.page("notice", status, cause=cause)
    page.headers["Content-Security-Policy"] = "default-src 'none'; style-src 'unsafe-inline'"
    return page


def redirect(path: str) -> web.Response:
    return web.Response(status=303, headers={"Location": path})


def wants_json(request: web.Request) -> bool:
    return request.headers.get("Accept") == "application/json"
