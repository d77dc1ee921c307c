"""What each form and button does. `/do/VERB` finds its function in `VERBS`."""

import re
from dataclasses import replace

import msgspec
from aiohttp import web

from beetle_kiosk.drive.host import hall_wifi, names
from beetle_kiosk.drive.host.manager import new_drive
from beetle_kiosk.drive.host.store import NotSaved
from beetle_kiosk.drive.referee import actions as do
from beetle_kiosk.drive.referee.calls import check_parts
from beetle_kiosk.drive.referee.state import (
    MOVED_ON,
    SEATS,
    DriveRound,
    Plan,
    Refused,
    insist,
    is_phone,
)
from beetle_kiosk.drive.web import forms
from beetle_kiosk.drive.web.fields import build, convert, filled, merge
from beetle_kiosk.drive.web.forms import Submission, Verb
from beetle_kiosk.drive.web.organiser import placing
from beetle_kiosk.drive.web.organiser.player_verbs import PLAYER_VERBS
from beetle_kiosk.drive.web.site import SITE


async def act(request: web.Request) -> web.Response:
    form = await forms.read(request, request.app[SITE].keys["organiser"])
    if not (verb := VERBS.get(request.match_info["verb"])):
        raise web.HTTPNotFound(text="There is no such action.")
    (then, message), root = forms.act_once(request, form, verb), form.site.roots["organiser"]
    page = re.fullmatch(r"(/[a-z0-9]+){1,2}", then.removeprefix(root))
    return forms.answer(request, root + (page[0] if page else "/"), message, form.site.version)


def _plain(kind: type[do.Action]) -> Verb:
    return lambda form: form.apply(build(filled(form.fields), kind))


def _undo(form: Submission) -> None:
    form.site.manager.undo(form.number("serial"))


def _erase(form: Submission) -> str:
    insist(form.ticket.drive == form.now.drive.id, "A new drive has begun, so nothing was erased.")
    insist(form.fields.get("sure"), "Tick the box to erase the names.")
    try:
        form.site.phones.erase_drawings()  # One may be a name.
    finally:
        form.site.manager.erase_names()
        form.site.replies.clear()
        names.fold.cache_clear()
    return "The names are erased, from this drive and every earlier one. The scores stay."


def _begin(form: Submission) -> None:
    """Kiosks keep their tables, if they are still there."""
    insist(form.fields.get("sure"), "Tick the box to start a new drive.")
    site, old = form.site, form.now.drive
    kiosks = {table: kiosk for table, kiosk in old.kiosks.items() if kiosk in site.kiosks.alive}
    asked = {kiosk: old.asked[kiosk] for kiosk in kiosks.values()}
    begin = new_drive(replace(old.plan, rules=site.rules or old.plan.rules, date=""))
    form.apply(replace(begin, kiosks=kiosks, asked=asked))


def _replan(form: Submission) -> None:
    """The present plan, with whatever the form changes."""
    plan, games = form.now.drive.plan, form.site.games
    game = next((key for key, rules in games.items() if rules == plan.rules), "")
    old = msgspec.to_builtins(plan)
    shown = old | {"rules": game, "pace": plan.pace or 0}
    fields = merge(form.fields, {key: [value] for key, value in shown.items()})
    changes = filled(fields)
    changes |= {key: " ".join(fields[key].split()) for key in ("title", "date") if key in fields}
    changes["rules"] = msgspec.to_builtins(games.get(fields.get("rules", ""), plan.rules))
    if changes.get("scoring") == "wins":
        changes["bonus"] = 0
    form.apply(do.Replan(build(old | changes, Plan)))


def _place(form: Submission) -> None:
    kiosks, drive, kiosk = form.site.kiosks, form.now.drive, form.fields.get("kiosk", "")
    known = kiosk in kiosks.alive or kiosk in drive.kiosk_tables
    insist(known and not is_phone(kiosk), "That kiosk has gone: look again.")
    shown = drive.kiosk_tables.get(kiosk) or kiosks.wants(kiosk) or None
    table = convert(merge(form.fields, {"table": [shown]}).get("table", ""), int)
    agreed = form.fields.get("agreed") == placing.agreement(drive, table)
    if placing.warning(kiosks, kiosk, table) and not agreed:
        form.fields["then"] = f"/kiosks/{kiosk}at{table}"
        return
    form.apply(do.Place(kiosk, table, kiosks.asks(kiosk) or drive.asked.get(kiosk, 0)))


def _links(form: Submission) -> None:
    on = form.fields.get("on") == "true"
    insist(on or form.fields.get("sure"), "Tick the box to turn the links off.")
    form.site.phones.switch_links(on)


def _relink(form: Submission) -> str:
    phones, table = form.site.phones, form.number("table")
    insist(form.fields.get("sure"), "Tick the box to replace the link.")
    insist(form.fields.get("code") == phones.links.code(table), "It has just been replaced.")
    phones.replace_link(table)
    return f"Table {table} has a new link. Let them scan it from this page."


def _wifi(form: Submission) -> str:
    kiosks, old = form.site.kiosks, hall_wifi.typed(form.site.kiosks.folder)
    new = merge(form.fields, {"name": [old and old.name], "password": [old and old.password]})
    try:
        message = hall_wifi.save(kiosks.folder, new.get("name", ""), new.get("password", ""))
    except OSError as error:
        raise NotSaved(f"That was not saved ({error}). Check the host's disk.") from error
    kiosks.look_at_wifi()
    return message


# Scores


def _score(form: Submission) -> str | None:
    drive, attempt, table = form.now.drive, form.number("attempt"), form.number("table")
    rounds = (each for each in (drive.round, *drive.past) if each and each.attempt == attempt)
    if not (played := next(rounds, None)):
        raise Refused(MOVED_ON)
    seats = played.table(table)
    shown = tuple(played.known_parts.get(player) if player else None for player in seats)
    typed = merge(form.fields, {"parts": shown}).getall("parts", [])
    parts = convert(typed, tuple[int | None, ...])
    insist(len(parts) == SEATS, f"A table has {SEATS} seats.")
    merged = "saw.parts" in form.fields  # Without that, only empty seats can be filled.
    if played is drive.round:
        form.apply(do.Score(attempt, table, parts, shown if merged else ()))
        return None
    insist(merged, MOVED_ON)
    _mend(form, played, {player: n for player, n in zip(seats, parts, strict=True) if player})
    return f"Round {played.number} is mended. The totals change, and the moves do not."


def _mend(form: Submission, played: DriveRound, parts: dict[int, int | None]) -> None:
    """Scores that were still being typed when another phone finished the round."""
    changed = {
        p: n for p, n in parts.items() if p not in played.winners and n != played.parts.get(p)
    }
    for count in changed.values():
        check_parts(form.now.drive, count or 0)
    form.apply(*(do.Correct(played.number, player, count) for player, count in changed.items()))


def _correct(form: Submission) -> None:
    played, player = form.now.drive.past_round(form.number("number")), form.number("player")
    parts, won = played.parts.get(player), player in played.winners
    action = build(filled(merge(form.fields, {"parts": [parts], "won": [won or None]})), do.Correct)
    if action.won and not won and action.parts == parts:  # Ticking "Won" is enough.
        action = replace(action, parts=None)
    form.apply(action)


def _card(form: Submission) -> None:
    drive, player = form.now.drive, form.number("player")
    stored, vouched = drive.cards.get(player), player in drive.all_evening
    typed = filled(merge(form.fields, {"total": [stored], "all_evening": [vouched or None]}))
    insist("total" in typed or stored is not None, "Type the card’s total.")
    seen = stored if "saw.total" in form.fields else None
    form.apply(build({"total": None, **typed, "replaces": seen}, do.Card))


VERBS: dict[str, Verb] = {
    **PLAYER_VERBS,
    "announce": _plain(do.Announce),
    "begin": _begin,
    "card": _card,
    "claim": _plain(do.Claim),
    "correct": _correct,
    "dismiss": lambda form: form.site.manager.dismiss_recovery(),
    "decide": _plain(do.Decide),
    "drawings": lambda form: form.site.phones.drawings.switch(form.fields.get("on") == "true"),
    "erase": _erase,
    "evenout": _plain(do.EvenOut),
    "falsecall": _plain(do.FalseCall),
    "finish": _plain(do.Finish),
    "fix": _plain(do.Fix),
    "mark": _plain(do.MarkSeat),
    "links": _links,
    "paper": lambda form: form.site.phones.to_paper(form.number("table")),
    "place": _place,
    "relink": _relink,
    "replan": _replan,
    "score": _score,
    "seat": _plain(do.Seat),
    "separate": _plain(do.Separate),
    "settle": _plain(do.Settle),
    "start": _plain(do.Start),
    "stop": _plain(do.Stop),
    "tea": _plain(do.Tea),
    "undo": _undo,
    "wifi": _wifi,
}
