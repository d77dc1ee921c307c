"""Secret links and signed forms. A link's key is traded for a cookie, and leaves the address bar.

A form carries a ticket that is signed with the same key, which proves that we made its page.
"""

import hashlib
import hmac
import secrets

from aiohttp import web

DAY = 24 * 60 * 60


def same(given: str, wanted: str) -> bool:
    """Compare secrets in constant time, and in either case, since a link may be typed."""
    return hmac.compare_digest(given.lower().encode(errors="replace"), wanted.lower().encode())


def trade_for_cookie(key: str, root: str, days: int, page: str = "") -> web.HTTPSeeOther:
    """The redirect to raise for a link that has the key. `root` is a `private_path`."""
    path = f"{root}/"
    onward = web.HTTPSeeOther(path + page, headers={"Referrer-Policy": "no-referrer"})
    name, value = _cookie(key)
    # Lax, because a link opened from a camera app counts as coming from another site.
    onward.set_cookie(name, value, path=path, max_age=days * DAY, httponly=True, samesite="Lax")
    return onward


def private_path(key: str) -> str:
    """A path for a cookie, which is no key but cannot be guessed.

    A browser sends a cookie to every port of a computer, but only for addresses under its path.
    """
    return f"/{_sign(key, 'path')[:10]}"


def has_cookie(request: web.Request, key: str) -> bool:
    name, value = _cookie(key)
    return same(request.cookies.get(name, ""), value)


def issue_ticket(key: str, words: str = "") -> str:
    """A ticket unlike any other, which carries words that its holder cannot change."""
    body = f"{words}.{secrets.token_hex(8)}"
    return f"{body}.{_sign(key, f'ticket {body}')}"


def check_ticket(ticket: str, key: str) -> str:
    """Its words, if it was issued with this key."""
    body, _, signature = ticket.rpartition(".")
    if not same(signature, _sign(key, f"ticket {body}")):
        raise web.HTTPForbidden(text="That form is not from here. Reload the page.")
    return body.rpartition(".")[0]


def _cookie(key: str) -> tuple[str, str]:
    """It does not reveal the key. Nor is it Beetle 2.0's cookie, which every port was sent."""
    return f"beetle-{_sign(key, 'private name')[:8]}", _sign(key, "private cookie")


def _sign(key: str, words: str) -> str:
    return hmac.new(key.encode(), words.encode(errors="replace"), hashlib.sha256).hexdigest()[:32]
