"""All that a table at a drive is told. A caption and its clips are made together."""

from dataclasses import replace

from beetle_kiosk.engine import speech
from beetle_kiosk.engine.actions import ORGANISER
from beetle_kiosk.engine.effects import Say
from beetle_kiosk.engine.plan import Equipment, KioskPlan
from beetle_kiosk.engine.scene import Scene
from beetle_kiosk.engine.speech import Line, number, say
from beetle_kiosk.game import words
from beetle_kiosk.game.match import Match
from beetle_kiosk.game.recipe import SPECIES, beetle_name
from beetle_kiosk.game.rules import Rules
from beetle_kiosk.modes.drive_table.round import SavedRound
from beetle_kiosk.modes.drive_table.scenes import (
    Countdown,
    Going,
    PlaceCard,
    Poster,
    SeatingPlan,
    SeatScore,
    Stopped,
)
from beetle_kiosk.modes.table import commentary
from beetle_kiosk.modes.table.pads import invited
from beetle_kiosk.modes.table.scenes import Playing, Won
from beetle_kiosk.protocol.messages import SEATS, Assignment, Hall, Leaver, Sitter, Trouble

NO_HOST = Line("No host", ("host-lost",))
STOP = Line("Stop rolling!", ("stop-rolling",))
FALSE_CALL = Line("False call!", ("false-call",))
PLAY_ON = Line("Play on", ("get-ready",))
TAKEN_BACK = Line("Rolls after the stop do not count", ("taken-back",))
TEA = Line("Tea break", ("tea-break",))
LAST_ROUND = Line("That was the last round", ("last-round-over",))
PRIZES = Line("The prizes", ("prizes",))
PRACTICE = Line("Practice round", ("practice-round",))
STAY = Line("Stay in your seats, and wait for the countdown", ("stay-seated",))
COPY = "No link to the host: show the organiser these scores"
_TROUBLES: dict[Trouble, tuple[str, str]] = {
    "searching": ("Looking for the host", "Run a drive on the same Wi-Fi as this kiosk."),
    "key": ("The host has another key", "Copy drive_key again from the host’s Kiosks page."),
    "address": ("Check drive_host", "It should be an address, such as 192.168.1.20."),
    "broker": ("The host has no broker", "The host’s Kiosks page says what to do."),
}


def shout(rules: Rules) -> Line:
    return Line(rules.shout, (speech.shout(rules),))


def welcome_back(match: Match) -> Say:
    return say("welcome-back", commentary.prompt(match))


def _table(table: int) -> Line:
    return Line(f"Table {table}", ("table", *number(table)))


def _round(which: int, rounds: int) -> Line:
    return Line(f"Round {which} of {rounds}", ("round", *number(which))) if which else PRACTICE


def winners(hall: Hall | None) -> Line:
    if not (hall and hall.callers):
        return STOP
    prize = f"round {hall.number}" if hall.number else "the practice"
    first, *others = hall.callers
    if others:
        names = words.listed([each.name for each in hall.callers])
        return Line(f"{names} share {prize}", STOP.clips)
    if not first.table:
        return Line(f"{first.name} wins {prize}", STOP.clips)
    clips = (*STOP.clips, *_table(first.table).clips, "wins-round")
    return Line(f"{first.name} wins {prize} at table {first.table}", clips)


def _move(leaver: Leaver) -> Line:
    clips = (f"seat-{leaver.seat}", "moves-on", *_table(leaver.to).clips)
    return Line(f"to table {leaver.to}", clips)


def countdown(
    round_: SavedRound, match: Match, hall: Hall | None, count: int, rewound: bool
) -> tuple[Countdown, Say]:
    title = Line(_round(round_.number, round_.rounds).caption, ("get-ready",))
    if resumed := round_.attempt != round_.round:
        title = PLAY_ON if hall and hall.mistake else FALSE_CALL
    prompt = Line(commentary.headline(match).caption)
    if rewound:
        prompt = TAKEN_BACK
    elif barred := [match.setup.players[seat].name for seat in round_.barred]:
        prompt = Line(f"{words.listed(barred)} cannot win this round")
    elif resumed or round_.throws:
        prompt = Line("The round goes on")
    scene = Countdown(round_.rules, title.caption, count, prompt.caption, match=match)
    return scene, say(prompt, title)


def go(round_: SavedRound, match: Match) -> Say:
    title = Line() if round_.throws else _round(round_.number, round_.rounds)
    return say("go", title, commentary.prompt(match))


def playing(round_: SavedRound, match: Match, lost: bool) -> Playing:
    where = NO_HOST if lost else _table(round_.table)
    which = f"round {round_.number}" if round_.number else "practice"
    scene = commentary.playing(match, bool(invited(match)))
    return replace(scene, title=f"{where.caption}, {which}")


def _finisher(match: Match) -> str:
    """It names no winner: another table may have been sooner."""
    return f"{match.setup.players[match.round.winners[0]].name} has finished!"


def finishing(round_: SavedRound, match: Match, lost: bool) -> tuple[Playing, Say]:
    """The shout, over pads on which the last parts can still be drawn."""
    cry, title = shout(round_.rules), playing(round_, match, lost).title
    news, prompt = f"{cry.caption} {_finisher(match)}", commentary.FINISH
    scene = Playing(match, title, news, prompt.caption, finishing=True)
    return scene, say("rattle", cry, "fanfare", prompt)


def finished(match: Match, lost: bool, shouted: bool) -> tuple[Won, Say]:
    """The scene for a finished creature. It was `shouted` already if it was being drawn."""
    prompt = COPY if lost else "" if shouted else "Shout it out!"
    rules, recipe = match.setup.rules, match.recipe(match.round.winners[0])
    opening = ("go",) if shouted else ("rattle", *shout(rules).clips, "fanfare")
    scene = Won(match, _finisher(match), "", prompt, shouted=shouted, at_drive=True)
    return scene, say(*opening, "meet", *beetle_name(rules, recipe).clips)


def halt(rules: Rules) -> Poster:
    return Poster(rules, rules.shout, STOP.caption, "")


def stopped(
    round_: SavedRound,
    match: Match,
    hall: Hall | None,
    place: Assignment | None,
    lost: bool,
    rewound: bool,
) -> Stopped:
    sitters = dict(enumerate(place.seats if place else ()))
    scores = []
    for seat in match.setup.people:
        known = sitters.get(seat) or Sitter(match.setup.players[seat].name)
        parts = match.round.parts(seat) if known.parts is None else known.parts
        scores.append(SeatScore(known.name, seat, parts, known.won, match.recipe(seat)))
    accepted = bool(place) and all(each.parts is not None for each in sitters.values() if each)
    if not round_.number:
        prompt = "A practice has no scores"
    elif place and place.cards:
        prompt = "Write your score on your card"
    elif lost and not accepted:
        prompt = COPY
    elif rewound:
        prompt = TAKEN_BACK.caption
    elif round_.doubtful and not accepted:
        prompt = "The organiser will check these scores"
    else:
        prompt = "The host does the adding up"
    coming = _unseated(round_, round_.number + 1) if round_.number < round_.rounds else None
    return Stopped(round_.rules, winners(hall).caption, tuple(scores), prompt, match=coming)


def _unseated(round_: SavedRound, number: int) -> Match:
    """That round before its seats are known. Between them, the tables have every species."""
    species = tuple((round_.table * SEATS + seat) % len(SPECIES) for seat in range(SEATS))
    coming = SavedRound(round_.drive, 0, 0, number, 0, round_.rules)
    coming = replace(coming, species=species, mixed=round_.mixed)
    return coming.match(coming.replay(), None)


def waiting(
    plan: KioskPlan,
    hall: Hall | None,
    place: Assignment | None,
    trouble: Trouble | None,
    artists: tuple[int, ...] = (),
) -> Scene:
    """The scene for a kiosk that has no round in hand. `artists` are likely to draw in the next."""
    if hall and place:
        scene = between(hall, place)[0] if place.table else _spare(place, plan.equipment)
        coming = replace(SavedRound.begin(hall, place, not plan.settings.pure), artists=artists)
        if isinstance(scene, Poster) and hall.stage == "doors":
            scene = replace(scene, match=_unseated(coming, 1))
        if isinstance(scene, SeatingPlan):  # People may be on their way, even with no link.
            prompt = "No link to the host just now" if trouble else scene.prompt
            return replace(scene, prompt=prompt, match=coming.match(coming.replay(), place))
        if not trouble:
            return scene
    way = "the organiser’s button" if ORGANISER in plan.equipment.buttons else "the menu"
    headline, message = _TROUBLES[trouble or "searching"]
    if plan.equipment.hosting:
        return Poster(plan.rules, "Beetle Drive", "The host is starting", "This can take a minute.")
    return Poster(plan.rules, "Beetle Drive", headline, message, f"For an ordinary game, use {way}")


def news(hall: Hall, place: Assignment) -> tuple[Line, ...]:
    """What to say of the hall, whenever that changes."""
    if not place.table or hall.stage == "playing":
        return ()
    return (winners(hall),) if hall.round else between(hall, place)[1]


def _spare(place: Assignment, equipment: Equipment) -> Poster:
    if equipment.hosting and not place.taken:
        title, message = f"{place.rules.name} Drive", "Scan your table’s sign with a phone."
        return Poster(place.rules, title, "Welcome", message, wifi=place.wifi)
    why = f"Table {place.taken} {'plays on paper' if place.paper else 'already has a kiosk'}"
    headline = why if place.taken else "Ready for a table"
    message = "Choose its table on the host’s Kiosks page."
    return Poster(place.rules, f"Kiosk {equipment.code}", headline, message, wifi=place.wifi)


def between(hall: Hall, place: Assignment) -> tuple[Scene, tuple[Line, ...]]:
    """What a table with no round in hand is shown, and what is said."""
    rules, table = place.rules, _table(place.table)

    def poster(headline: str, message: str = "") -> Poster:
        return Poster(rules, table.caption, headline, message, wifi=place.wifi)

    if hall.stage == "prizes":
        prizes = (*place.prizes[:1], *place.runners_up, *place.prizes[1:])
        return Poster(rules, PRIZES.caption, "", "", "Thank you for playing", prizes), (PRIZES,)
    if hall.stage == "tally":
        return poster(LAST_ROUND.caption, "The prizes are coming."), (LAST_ROUND,)
    if hall.stage == "doors":
        return poster(f"Welcome to the {rules.name} Drive", "Seats are coming soon."), (table,)
    going = tuple(map(_going, place.leavers + place.redirected))
    moves = tuple(map(_move, place.leavers))
    if not place.seats:
        headline = "This table is closed" if going else "Nobody sits here just now"
        where = " ".join(f"{each.name} goes {each.to}." for each in going)
        return poster(headline, where), (TEA,) if hall.tea else moves or (table,)
    if hall.round:
        return poster(winners(hall).caption, "This table joins in at the next round."), ()
    title = _round(hall.number, hall.rounds)
    prompt, said = "Take your seats, and wait for the countdown", moves
    if hall.tea:
        title, prompt, said = TEA, f"Come back to these seats for round {hall.number}", (TEA,)
    elif hall.number == 1 or not place.named:
        said = (table,)
    elif not (going or any(each and each.new for each in place.seats)):
        prompt, said = STAY.caption, (STAY,)
    seats = tuple(map(_place_card, place.seats, place.species or range(len(place.seats))))
    said = said or (table,)
    return SeatingPlan(rules, place.table, title.caption, seats, going, prompt), said


def _place_card(sitter: Sitter | None, species: int) -> PlaceCard:
    if not sitter:
        return PlaceCard("Ghost", "Rolls by itself", ghost=True, species=species)
    total = "" if sitter.total is None else words.counted(sitter.total, "point")
    origin = f"From table {sitter.origin}" if sitter.origin else "Sits here now" * sitter.new
    return PlaceCard(sitter.name, total, origin, species=species)


def _going(leaver: Leaver) -> Going:
    why = f"Roll-off: {', '.join(map(str, leaver.rolled))}" if leaver.rolled else ""
    why = f"This has changed. {why}".strip() if leaver.revised else why
    return Going(leaver.name, leaver.way, _move(leaver).caption, why, leaver.seat)
