"""What each action is called in the store, and how Undo treats it.

A stored name outlives its class: keep it when the class is renamed, and never give it to an
action that means something else. A stored action that no longer fits its class can still be undone.
"""

from beetle_kiosk.drive.referee import actions as do

STORED_NAMES: dict[type[do.Action], str] = {
    do.Begin: "new-drive",
    do.Replan: "settings",
    do.Add: "add-players",
    do.Rename: "rename-player",
    do.Arrive: "tick-in",
    do.Leave: "leave",
    do.Remove: "remove-player",
    do.KeepTogether: "keep-together",
    do.Separate: "separate",
    do.Fix: "fix-seat",
    do.Seat: "seat-players",
    do.Swap: "swap-seats",
    do.EvenOut: "even-out",
    do.MarkSeat: "mark-seat",
    do.Start: "start-round",
    do.Stop: "stop-hall",
    do.Shout: "table-shouts",
    do.Claim: "name-caller",
    do.Decide: "decide-winner",
    do.FalseCall: "false-call",
    do.Score: "table-scores",
    do.Finish: "finish-round",
    do.Tea: "break",
    do.Correct: "correct-score",
    do.Card: "card-total",
    do.Announce: "announce-prizes",
    do.Settle: "prize-roll-off",
    do.Retract: "retract",
    do.Place: "place-kiosk",
    do.Ask: "kiosk-asks",
    do.Call: "kiosk-calls",
    do.LateCall: "kiosk-calls-late",
    do.Challenge: "kiosk-challenges",
    do.Tally: "kiosk-scores",
}

UNDO_PASSES = (do.Ask, do.Challenge, do.Tally, do.Retract)
"""Not the organiser's actions. Undo takes back the one before, and referees these again."""
UNDO_STOPS = (do.Call, do.LateCall)
"""Nothing before a kiosk's shout is undone: that would throw away a round that was played."""
