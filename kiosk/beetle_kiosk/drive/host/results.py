"""The results as a file for a spreadsheet, and what a drive and its files are called."""

import csv
import io
import re
from datetime import date
from unicodedata import category

from beetle_kiosk.drive.host.manager import Snapshot
from beetle_kiosk.drive.referee.standings import without_cards
from beetle_kiosk.drive.referee.state import Plan
from beetle_kiosk.tools.printing import PRIZES


def title(plan: Plan) -> str:
    return plan.title or f"{plan.rules.name} Drive"


def date_in_words(plan: Plan) -> str:
    if not plan.date:
        return ""
    day = date.fromisoformat(plan.date)
    return f"{day:%A} {day.day} {day:%B %Y}"


def file_name(plan: Plan, what: str, suffix: str) -> str:
    """A name that any system can store, such as st-marys-beetle-drive-2027-03-14-results.csv."""
    return "-".join([*_plain_words(title(plan)), *plan.date.split(), *_plain_words(what)]) + suffix


def _plain_words(text: str) -> list[str]:
    text = re.sub("['’]", "", text.lower()).encode()[:200].decode(errors="ignore")  # Of 255 bytes.
    return "".join(each if category(each)[0] in "LMN" else " " for each in text).split()


def prizes(now: Snapshot) -> dict[int, str]:
    return {player: PRIZES[award.prize] for award in now.awards for player in award.winners}


def to_csv(now: Snapshot) -> bytes:
    """The results as CSV. It has a byte-order mark, without which Excel garbles accents."""
    out, won = io.StringIO(), prizes(now)
    sheet = csv.writer(out)
    rounds = [] if now.drive.plan.cards else [f"Round {each.number}" for each in now.drive.past]
    sheet.writerow(["Place", "Name", "Total", "Rounds won", "Rounds played", "Prize", *rounds])
    drive = now.drive
    unnamed = any(not (each.winners or each.counted) for each in drive.past)
    for row in now.standings:
        name, prize = _as_text(now.name(row.player)), won.get(row.player)
        points = row.points[: len(rounds)]
        played = row.played or None  # Only their card is known.
        wins = row.wins if not unnamed else row.total if drive.plan.scoring == "wins" else None
        sheet.writerow([row.place, name, row.total, wins, played, prize, *points])
    for player in without_cards(drive):
        sheet.writerow([None, _as_text(now.name(player)), "No card", None, None, None])
    return out.getvalue().encode("utf-8-sig")


def _as_text(name: str) -> str:
    """A name that cannot start a formula, even where Excel splits cells at semicolons."""
    return re.sub(r'(^|;)(?=[\s"]*[-=+@＝＋－＠])', r"\1'", name)
