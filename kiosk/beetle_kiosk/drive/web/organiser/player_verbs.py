"""What the forms about players and their seats do."""

from collections import Counter
from collections.abc import Sequence

from beetle_kiosk.drawing.fonts import can_draw
from beetle_kiosk.drive.host import names
from beetle_kiosk.drive.referee import actions as do
from beetle_kiosk.drive.referee.state import insist
from beetle_kiosk.drive.web import wording
from beetle_kiosk.drive.web.fields import build, convert, filled, merge
from beetle_kiosk.drive.web.forms import Submission, Verb
from beetle_kiosk.game.words import counted, listed


def _import(form: Submission) -> str:
    """Leaves out whoever another phone has added since this one showed its preview."""
    typed = [names.tidy("A name", name) for name in form.fields.getall("name", [])]
    insist(typed, "There are no names to add.")
    since = (name for player, name in form.now.register.items() if player > form.ticket.listed)
    added = Counter(names.fold(names.unnumbered(name)) for name in since)
    fresh = []
    for name in typed:
        added[key := names.fold(names.unnumbered(name))] -= 1
        if added[key] < 0:
            fresh.append(name)
    if fresh:
        form.apply(do.Add(len(fresh), here=False), names=fresh)
    repeats = counted(len(typed) - len(fresh), "name")
    left_out = f"{repeats} had just been added from another page, so nobody is listed twice. "
    return (left_out if fresh != typed else "") + _font_warning(fresh)


def _add(form: Submission) -> str:
    """Someone who booked is ticked in, not listed twice."""
    name, now = names.tidy("A name", form.fields.get("name", "")), form.now
    if not (booked := names.namesakes(name, now.register)):
        form.apply(do.Add(1, here=True), names=[name])
        return _font_warning([name])
    absent = [player for player in booked if player not in now.drive.here]
    insist(absent, f"{now.name(booked[0])} is already here. For someone else, add an initial.")
    form.apply(do.Arrive((absent[0],)))
    moved = wording.knock_on(now.drive, form.now)
    return f"{now.name(absent[0])} was on the list, and is now ticked in. {moved}".strip()


def _rename(form: Submission) -> str:
    player = form.number("player")
    typed = merge(form.fields, {"name": [form.now.name(player)]}).getall("name", [])
    form.apply(do.Rename(player), names=typed)
    return _font_warning(typed)


def _font_warning(given: Sequence[str]) -> str:
    if not (lost := [name for name in given if not can_draw(name)]):
        return ""
    some = listed([*lost[:3], f"{len(lost) - 3} more"] if lost[3:] else lost)
    return (
        f"The host has no font for {some}, so a printed card will have a line to write on. "
        "Install one and restart the host, or use other letters."
    )


def _arrive(form: Submission) -> str:
    before = form.now.drive
    form.apply(convert({"players": form.fields.getall("player", [])}, do.Arrive))
    return wording.knock_on(before, form.now)


def _leave(form: Submission) -> str | None:
    before, player = form.now.drive, form.number("player")
    form.apply(do.Leave(player))
    if before.stage in ("tally", "prizes") and player in form.now.drive.leavers:
        return (
            "They cannot get the booby prize, unless you tick “Played every round” on their card."
        )
    if player in before.roaming and before.kiosks:
        return "If they sat at a kiosk, mark their seat as a ghost’s under Tables, between rounds."
    return None


def _remove(form: Submission) -> str:
    player = form.number("player")
    scored = player in form.now.drive.cards or form.now.drive.rounds_played(player)
    insist(form.fields.get("sure") or not scored, "They have scores: tick the box to remove them.")
    form.apply(do.Remove(player))
    return f"{form.now.name(player)} is off the list. Undo brings them back."


def _keep_together(form: Submission) -> str:
    before, action = form.now.drive, build(filled(form.fields), do.KeepTogether)
    form.apply(action)
    party = listed([*map(form.now.name, form.now.drive.party(action.player))])
    return f"{party} are kept together. {wording.knock_on(before, form.now)}".strip()


def _swap(form: Submission) -> str:
    before, action = form.now.drive, build(filled(form.fields), do.Swap)
    form.apply(action)
    return wording.knock_on(before, form.now, action.player, action.sitter)


def _everyone(form: Submission) -> None:
    shown = form.number("listed")
    form.apply(do.Arrive(tuple(player for player in form.now.drive.players if player <= shown)))


PLAYER_VERBS: dict[str, Verb] = {
    "add": _add,
    "arrive": _arrive,
    "everyone": _everyone,
    "import": _import,
    "keep": _keep_together,
    "leave": _leave,
    "remove": _remove,
    "rename": _rename,
    "swap": _swap,
}
