"""The referee: one action takes a drive to its next state, or is refused."""

from dataclasses import replace

from beetle_kiosk.drive.referee import actions as do
from beetle_kiosk.drive.referee import calls, players
from beetle_kiosk.drive.referee.movement import Die, RollOffs, move_on
from beetle_kiosk.drive.referee.standings import awards, standings
from beetle_kiosk.drive.referee.state import MOST_TABLES, MOVED_ON, Drive, Plan, Refused, insist

_ON_CARDS = "The earlier scores are only on the cards, so keep to card totals."
_NO_PARTS = (
    "Only the winners of earlier rounds were entered, so the host has no parts to add up. "
    "Keep to rounds won or, if everyone has written down their parts, choose card totals too."
)


def step(drive: Drive, action: do.Action, serial: int, die: Die) -> Drive:
    """The drive after an action. `serial` is a new id, for a round or attempt that needs one."""
    if isinstance(action, do.Begin):
        return Drive(action.id, action.plan, kiosks=action.kiosks, asked=action.asked)
    return players.settle(drive, _act(drive, action, serial, die))


def _act(drive: Drive, action: do.InDrive, serial: int, die: Die) -> Drive:
    if isinstance(action, do.Listing):
        return players.listing(drive, action)
    if isinstance(action, do.Seating):
        return players.reseating(drive, action, die)
    if isinstance(action, do.Calling):
        return calls.step(drive, action, serial, die)
    if isinstance(action, do.Ending):
        return _ending(drive, action, die)
    match action:
        case do.Replan():
            return _replan(drive, action.plan, die)
        case do.Start():
            return calls.start(drive, action, serial)
        case do.Place() | do.Ask():
            return _place(drive, action)
        case do.Tea():
            insist(drive.stage not in ("doors", "playing"), "A break comes between rounds.")
            return replace(drive, tea=action.on)
        case do.Retract():
            insist(action.round == drive.latest_round, MOVED_ON)
            seatings = tuple(dict.fromkeys(drive.retracted + action.seatings))
            return replace(drive, faces={**drive.faces, **action.faces}, retracted=seatings)


def _replan(drive: Drive, plan: Plan, die: Die) -> Drive:
    if plan == replace(drive.plan, title=plan.title, date=plan.date, prizes=plan.prizes):
        return replace(drive, plan=plan)
    insist(drive.stage != "prizes", "The prizes are announced, so the settings cannot change.")
    begun = len(drive.past) + bool(drive.round and drive.round.number)
    insist(plan.rounds >= begun, f"Round {begun} has begun, so there cannot be fewer rounds.")
    insist(
        plan.rules == drive.plan.rules or not (drive.past or drive.round),
        "The game cannot change once a round has started.",
    )
    # Totals can be worked out only from what was entered for the rounds already played.
    known = all(each.counted or (plan.scoring == "wins" and each.winners) for each in drive.past)
    insist(known or plan.cards, _ON_CARDS if drive.plan.cards else _NO_PARTS)
    insist(
        drive.seats_known or plan.cards,
        "The host does not know who sits where. Shuffle everyone first, or keep to card totals.",
    )
    stage = drive.stage
    if stage in ("ready", "tally"):
        stage = "tally" if len(drive.past) == plan.rounds else "ready"
    tea, cards = drive.tea and stage != "tally", drive.cards if plan.cards else {}
    rescored = (plan.scoring, plan.bonus) != (drive.plan.scoring, drive.plan.bonus)
    stale = frozenset(player for player in cards if rescored or player in drive.stale_cards)
    changed = replace(drive, plan=plan, stage=stage, tea=tea, cards=cards, stale_cards=stale)
    return move_on(changed, die) if (drive.stage, stage) == ("tally", "ready") else changed


def _place(drive: Drive, action: do.Place | do.Ask) -> Drive:
    kiosk, table = action.kiosk, action.table
    insist(0 <= table <= MOST_TABLES, f"Tables are numbered from 1 to {MOST_TABLES}.")
    if isinstance(action, do.Ask) and action.replaces is not None:
        free = drive.kiosks.get(table, kiosk) in (kiosk, action.replaces)
        insist(free and table not in drive.paper, f"Table {table} is not free.")
    kiosks = {at: other for at, other in drive.kiosks.items() if other != kiosk}
    asked = {**drive.asked, kiosk: action.asked if isinstance(action, do.Place) else table}
    paper = drive.paper - {table}
    if table:
        kiosks[table] = kiosk
    elif isinstance(action, do.Place):
        paper = paper.union(drive.kiosks.keys() - kiosks.keys())
    return replace(drive, kiosks=kiosks, asked=asked, paper=paper)


def _ending(drive: Drive, action: do.Ending, die: Die) -> Drive:
    match action:
        case do.Correct():
            return _correct(drive, action)
        case do.Card():
            return _card(drive, action)
        case do.Announce():
            insist(drive.stage in ("tally", "prizes"), "There are still rounds to play.")
            insist(len(drive.missing) <= action.lost, "Some cards are still missing.")
            return replace(drive, stage="prizes", tea=False)
        case do.Settle(prize):
            insist(drive.stage == "prizes", "The prizes have not been announced.")
            for award in awards(drive, standings(drive)):
                if award.prize == prize and len(award.winners) > 1:
                    dice = RollOffs(drive, die)
                    thrown = {**drive.roll_offs, prize: dice.between(award.level, prize)}
                    return replace(drive, roll_offs=thrown, faces=dice.faces, tea=False)
            raise Refused("There is no tie for that prize.")


def _correct(drive: Drive, action: do.Correct) -> Drive:
    player, number, size = action.player, action.number, drive.plan.rules.size
    players.check_listed(drive, player)
    old = drive.past_round(number)
    parts = {who: count for who, count in old.parts.items() if who != player}
    count = size if action.won and action.parts is None else action.parts
    if count is not None:
        calls.check_parts(drive, count)
        parts[player] = count
    insist(
        count == size or not action.won,
        f"A winner has all {size} parts: change the score, or untick “Won”.",
    )
    winners = old.winners
    if action.won != (player in winners):
        winners = (*winners, player) if action.won else tuple(w for w in winners if w != player)
    mended = replace(old, parts=parts, winners=winners)
    return replace(drive, past=(*drive.past[: number - 1], mended, *drive.past[number:]))


def _card(drive: Drive, action: do.Card) -> Drive:
    """Enter a card's total, for anyone on the list: the door may have missed them."""
    player, total, most = action.player, action.total, drive.most_on_a_card
    due = drive.plan.cards and drive.stage in ("tally", "prizes")
    insist(due, "Cards come after the last round.")
    players.check_listed(drive, player)
    insist(0 <= (total or 0) <= most, f"A card's total is from 0 to {most}, not {total}.")
    had = drive.cards.get(player, total)
    insist(
        had in (total, action.replaces),
        f"Somebody has just entered {had} for that card. Check it, and save again to use yours.",
    )
    cards = {who: n for who, n in {**drive.cards, player: total}.items() if n is not None}
    vouched = {player} if action.all_evening and total is not None else set()
    all_evening, stale = drive.all_evening - {player} | vouched, drive.stale_cards - {player}
    return replace(drive, cards=cards, all_evening=all_evening, stale_cards=stale)
