"""Players' names: how they are compared, and which go with an action.

No two players share a name, since the hall goes by names.
"""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import count

from anyascii import anyascii

from beetle_kiosk.drive.player_lists import MOST_NAME
from beetle_kiosk.drive.referee import actions as do
from beetle_kiosk.drive.referee.state import MOST_PLAYERS, Drive, insist
from beetle_kiosk.files.values import text

tidy = text(MOST_NAME)


@lru_cache(4 * MOST_PLAYERS)
def fold(name: str) -> str:
    """A name without its case, accents or punctuation, for comparing, searching and sorting.

    Scripts that have no capitals stay as they are: 李明 and 黎明 would both be "liming".
    """
    letters = unicodedata.normalize("NFC", name)
    plain = "".join(c if unicodedata.category(c) == "Lo" else anyascii(c) for c in letters)
    return " ".join(re.findall(r"\w+", re.sub("['`]", "", plain.lower()))) or name.casefold()


def in_order(name: str) -> str:
    """A key for sorting, by which Player 2 comes before Player 10."""
    return re.sub(r"\d+", lambda number: number[0].zfill(MOST_NAME), fold(name))


def find(name: str, known: Mapping[int, str]) -> int | None:
    wanted = fold(name)
    return next((player for player, each in known.items() if fold(each) == wanted), None)


def namesakes(name: str, known: Mapping[int, str]) -> list[int]:
    """Everyone who answers to a name, as "Sam (2)" does to Sam. The exact spelling comes first."""
    wanted = fold(name)
    found = [p for p, each in known.items() if wanted in (fold(each), fold(unnumbered(each)))]
    return sorted(found, key=lambda player: known[player] != name)


def unnumbered(name: str) -> str:
    return re.sub(r" \(\d+\)$", "", name)


def named(
    action: do.Action, before: Drive, known: Mapping[int, str], typed: Sequence[str]
) -> dict[int, str]:
    """The names that an action gives or changes, by player."""
    names = [tidy("A name", name) for name in typed]
    if isinstance(action, do.Rename):
        insist(len(names) == 1, "Type the new name.")
        if known.get(action.player) == names[0]:
            return {}
        others = {player: each for player, each in known.items() if player != action.player}
        insist(not find(names[0], others), "Another player has that name.")
        return {action.player: names[0]}
    if not isinstance(action, do.Add) or not names:
        return {}
    taken, given = set(map(fold, known.values())), {}
    insist(len(names) == action.count, "Each new player needs one name.")
    for player, name in enumerate(names, before.listed + 1):
        given[player] = _numbered(name, taken)
        taken.add(fold(given[player]))
    return given


def _numbered(name: str, taken: set[str]) -> str:
    spellings = (name if number == 1 else f"{name} ({number})" for number in count(1))
    return next(spelling for spelling in spellings if fold(spelling) not in taken)
