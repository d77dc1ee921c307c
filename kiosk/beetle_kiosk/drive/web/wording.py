"""Where a drive has got to, in plain words."""

from collections.abc import Sequence

from beetle_kiosk.drive.host.manager import Snapshot
from beetle_kiosk.drive.referee import actions as do
from beetle_kiosk.drive.referee.state import Drive
from beetle_kiosk.game.words import listed

_DESCRIPTIONS: dict[type, str] = {
    type(None): "the last change",
    do.Begin: "starting a new drive",
    do.Replan: "the change of settings",
    do.Rename: "renaming {name}",
    do.Leave: "{name} leaving",
    do.Remove: "removing {name}",
    do.KeepTogether: "keeping {name} with {companion}",
    do.Separate: "letting {name} sit apart",
    do.MarkSeat: "the change to table {action.table}’s seats",
    do.Swap: "moving {name} to table {action.table}",
    do.Place: "the change of kiosks or phones",
    do.EvenOut: "evening out the tables",
    do.Stop: "stopping the hall",
    do.Shout: "table {action.table}’s shout",
    do.Claim: "the call by {name}",
    do.Decide: "the win for {name}",
    do.FalseCall: "the false call",
    do.Score: "table {action.table}’s scores",
    do.Correct: "the change to {name}’s round {action.number}",
    do.Card: "{name}’s card",
    do.Announce: "announcing the prizes",
    do.Settle: "the roll-off for the {action.prize} prize",
}


def describe(now: Snapshot, action: do.Action | None) -> str:
    """An action in words, as the Undo button names it."""
    name, companion = (now.name(getattr(action, each, 0)) for each in ("player", "companion"))
    match action:
        case do.Add(count):
            return f"adding {now.name(now.drive.listed) if count == 1 else f'{count} players'}"
        case do.Arrive(players):
            return f"ticking in {now.name(players[0]) if len(players) == 1 else 'everyone'}"
        case do.Fix(_, fixed):
            return f"{'fixing' if fixed else 'freeing'} {name}’s seat"
        case do.Claim(instead_of=int(wrong)):
            return f"changing the caller from {now.name(wrong)}"
        case do.FalseCall(_, None, table):
            return f"taking back table {table}’s shout" if table else "playing on"
        case do.Seat(shuffle):
            return "shuffling the seats" if shuffle else "seating the players"
        case do.Start(number, practice):
            return "starting the practice" if practice else f"starting round {number}"
        case do.Finish(attempt):
            counted = any(each.attempt == attempt for each in now.drive.past)
            return "finishing the round" if counted else "ending the practice"
        case do.Tea(on):
            what = "showing the standings" if now.drive.stage == "prizes" else "the tea break"
            return what if on else f"the end of {what}"
    return _DESCRIPTIONS[type(action)].format(name=name, companion=companion, action=action)


def title(now: Snapshot) -> str:
    drive = now.drive
    if drive.round and not drive.round.number:
        return "Practice round"
    fixed = {"doors": "Doors open", "tally": "That was the last round", "prizes": "The prizes"}
    return fixed.get(drive.stage, f"Round {drive.next_number} of {drive.plan.rounds}")


def newcomer(now: Snapshot) -> str:
    """What to tell a latecomer who has just been ticked in."""
    drive = now.drive
    match now.last and now.last.action:
        case do.Add(1, True):
            player = drive.listed
        case do.Arrive((player,)):
            pass
        case _:
            return ""
    if drive.stage in ("doors", "tally", "prizes"):
        return ""
    table, companions = drive.table_of.get(player), drive.here.intersection(drive.party(player))
    where = f"sits at table {table}" if table else "takes any empty seat"
    if drive.round and player in drive.round.players:
        return f"{now.name(player)} is back in the round{f', at table {table}' if table else ''}."
    if (others := sorted(companions - {player})) and (drive.round or not table):
        where = f"sits with {now.name(others[0])}"  # Whose table may change first.
    return f"{now.name(player)} {where}{', from the next round' if drive.round else ''}."


def knock_on(before: Drive, now: Snapshot, *chosen: int | None) -> str:
    """Who has to change table because of an action, besides those that it was about."""
    return " ".join(
        f"{now.name(player)} moves to table {table}."
        for player, table in now.drive.table_of.items()
        if player in now.drive.here and player not in chosen
        if before.table_of.get(player, table) != table
    )


def at_tables(tables: Sequence[int], device: str) -> str:
    """Devices by table, as in "the kiosks at tables 2 and 5". More than six are only counted."""
    if len(tables) == 1:
        return f"the {device} at table {tables[0]}"
    which = f"{len(tables)} tables" if tables[6:] else f"tables {listed(tables)}"
    return f"the {device}s at {which}"
