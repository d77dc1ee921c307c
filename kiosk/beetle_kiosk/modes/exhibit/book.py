"""The visitors' book: the latest counts for each rule set."""

from contextlib import suppress
from hashlib import sha256

import msgspec

from beetle_kiosk.engine.effects import Remember
from beetle_kiosk.engine.state import Now
from beetle_kiosk.game.rules import Rules

KEY = "visitors, version 1"
MOST_VISITS = 100
MOST_RULE_SETS = 20

Book = dict[str, tuple[int, ...]]


def earlier(rules: Rules, now: Now) -> tuple[int, ...]:
    return _read(now).get(_page(rules), ())


def sign(rules: Rules, count: int, now: Now) -> Remember:
    """Add a count to the book. Its page goes last, so that the longest unplayed is dropped."""
    book, page = _read(now), _page(rules)
    book[page] = (*book.pop(page, ()), count)[-MOST_VISITS:]
    return Remember(KEY, dict(list(book.items())[-MOST_RULE_SETS:]))


def _read(now: Now) -> Book:
    with suppress(msgspec.ValidationError):
        return msgspec.convert(now.memory.get(KEY, {}), Book)
    return {}


def _page(rules: Rules) -> str:
    """The key of a rule set's page. Only what changes the odds starts another."""
    parts = [(p.name, p.faces, p.count, p.per_roll, p.needs) for p in rules.parts]
    return sha256(msgspec.json.encode([rules.dice, rules.sides, parts])).hexdigest()[:16]
