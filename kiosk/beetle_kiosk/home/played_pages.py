"""The values for each page of what has been played, named after its template."""

from collections.abc import Callable
from typing import Any

from beetle_kiosk.drive.host import printouts, results
from beetle_kiosk.drive.host.manager import Snapshot
from beetle_kiosk.drive.referee import explaining
from beetle_kiosk.drive.referee.standings import without_cards
from beetle_kiosk.errors import BeetleError
from beetle_kiosk.home import records
from beetle_kiosk.home.site import Home

Values = dict[str, Any]

LATEST_DAYS = 14
FIRST_PLACES = 100


def overview(home: Home, _: str) -> Values:
    """A database that cannot be read says so in its own place, and hides nothing else."""
    values: Values = {}
    for name, read in (("games", records.games), ("drives", records.drives)):
        try:
            values[name] = read(home.state)
        except BeetleError as error:
            values[f"{name}_fault"] = str(error)
    return values


def beetles(home: Home, _: str) -> Values:
    return {"beetles": records.games(home.state).beetles}


def beetle(home: Home, which: str) -> Values:
    return {"beetle": records.beetle(home.state, which)}


def poster(home: Home, which: str) -> Values:
    from beetle_kiosk.tools.printing.keepsakes import poster_paper

    values = beetles(home, which)
    return {**values, "paper": poster_paper(len(values["beetles"]))}


def visitors(home: Home, _: str) -> Values:
    days = records.games(home.state).days
    return {"days": days, "latest": days[: -LATEST_DAYS - 1 : -1]}


def lessons(home: Home, _: str) -> Values:
    return {"lessons": records.games(home.state).lessons, "files": records.lesson_files(home.state)}


def lesson(home: Home, which: str) -> Values:
    return {"lesson": records.lesson_numbered(home.state, which)}


def drives(home: Home, _: str) -> Values:
    return {"drives": {start: _heading(now) for start, now in records.drives(home.state).items()}}


def drive(home: Home, which: str) -> Values:
    """A large hall's first places, so that its page is quick. `everyone` has the rest."""
    return {**everyone(home, which), "most": FIRST_PLACES}


def everyone(home: Home, which: str) -> Values:
    now = records.drive(home.state, which)
    winners = printouts.prizewinners(now)
    return {
        **_heading(now),
        "start": which,
        "standings": now.standings,
        "without_cards": without_cards(now.drive),
        "scoring": explaining.scoring(now.drive.plan),
        "won": results.prizes(now),
        "by_hand": printouts.unprintable(now.drive.plan, (each.name for each in winners)),
    }


def _heading(now: Snapshot) -> Values:
    drive = now.drive
    came = sum(1 for each in drive.players if each in drive.cards or drive.rounds_played(each))
    title, date = results.title(drive.plan), results.date_in_words(drive.plan)
    return {"now": now, "title": title, "date": date, "players": came}


PAGES: dict[str, Callable[[Home, str], Values]] = {
    each.__name__: each
    for each in (
        overview,
        beetles,
        beetle,
        poster,
        visitors,
        lessons,
        lesson,
        drives,
        drive,
        everyone,
    )
}
