"""One table of a drive. It follows the hall, and plays on without it."""

import math
from dataclasses import dataclass, field, replace

from beetle_hardware.inputs import Chosen, Drew
from beetle_kiosk.engine.actions import BIG, seat_button
from beetle_kiosk.engine.effects import Collect, Effect, Play
from beetle_kiosk.engine.events import AllErased, Event, Press, Tick
from beetle_kiosk.engine.plan import KioskPlan
from beetle_kiosk.engine.scene import Scene
from beetle_kiosk.engine.speech import Line, say
from beetle_kiosk.engine.state import NEVER, Now
from beetle_kiosk.game.match import Match
from beetle_kiosk.game.round import Round
from beetle_kiosk.modes.drive_table import script, sketches
from beetle_kiosk.modes.drive_table.round import SavedRound, follow
from beetle_kiosk.modes.table import commentary
from beetle_kiosk.modes.table.pads import VERBS, Pads, invited
from beetle_kiosk.modes.table.rolling import take_turn
from beetle_kiosk.protocol.messages import (
    MOST_TIMES,
    SEATS,
    Assignment,
    Hall,
    KioskReport,
    Lost,
    Told,
    Trouble,
)

CHEER = 5.0
"""How long a table sees its own finished creature before the hall's scores."""
HALT = 1.5
"""How long a quick screen shows the stop alone. That is one picture for the whole hall, so a host
with a hundred phones can send it at once."""
EXPLAIN = 4.0
"""The shortest countdown after rolls are taken back, so that the table hears why."""
HOLD = 2.0
"""After the shout, a button that is still being hit may not cost the winner the last part."""
IDLE, IDLE_WHEN_OVER = 60.0, 10.0
"""How long the pads stay untouched after the shout, and once they are hiding who moves."""

Stepped = tuple["HallFollower", tuple[Effect, ...]]


@dataclass(frozen=True)
class HallFollower:
    """This table's round, with what it last heard from the host."""

    plan: KioskPlan
    round: SavedRound | None = None
    played: Round | None = None
    hall: Hall | None = None
    place: Assignment | None = None
    trouble: Trouble | None = "searching"
    """None while the host is in touch."""
    count: int = 0
    """The number that the countdown has reached."""
    due: float = NEVER
    """When the countdown, the wait between rolls or the cheering next moves on."""
    times: tuple[float, ...] = ()
    """When the round's latest rolls were made. Not stored: the clock may start again with us."""
    rewound: bool = False
    """Rolls have been taken back, and none has been made since."""
    halt_until: float = NEVER
    pads: Pads = field(default_factory=Pads)
    finish_by: float = NEVER
    """When the pads close, while the last parts are being drawn after this table's shout."""
    shouted: bool = False
    """Whether the shout was shown over the pads."""
    sat: Assignment | None = None
    """The round's own seats, while its winner is on show after the hall has moved on."""

    @classmethod
    def recall(cls, plan: KioskPlan, now: Now) -> "HallFollower":
        stored = sketches.recall(now.memory)
        return cls(plan, stored, stored.replay() if stored else None)

    @property
    def playing(self) -> bool:
        return bool(self.round and self.round.stage == "playing")

    @property
    def rolling(self) -> bool:
        return bool(self.playing and self.played and not self.played.winners)

    @property
    def finishing(self) -> bool:
        return self.finish_by < NEVER

    @property
    def draws(self) -> bool:
        return self.plan.equipment.pointer and self.plan.settings.draw is not False

    @property
    def match(self) -> Match:
        assert self.round and self.played
        return self.round.match(self.played, self.sat or self.place)

    @property
    def deadline(self) -> float:
        return min(self.due, self.halt_until, self.finish_by, self.pads.deadline)

    @property
    def _callers(self) -> tuple[int, ...]:
        return self.played.winners if self.played else ()

    def resume(self, now: Now) -> Stepped:
        if not (self.round and self.rolling):
            return self._to_finish(now), (self.report(),)
        said = script.welcome_back(self.match)
        return replace(self, due=now.time + self.round.pace), (said, self.report())

    def step(self, event: Event, now: Now) -> Stepped:
        match event:
            case Told(hall, place) if place:
                return self._told(hall, place, now)
            case Told(hall) if self.place and self._stops_us(hall):
                return self._told(hall, self.place, now)
            case Lost(trouble):
                is_news = self.rolling and not self.trouble
                return replace(self, trouble=trouble), (say(script.NO_HOST),) if is_news else ()
            case Press() if self.live():
                return self._cheer(now) if self.finishing else self._roll(now)
            case Drew() if self.round and (self.round.stage != "over" or self.finishing):
                return self._drawn_on(*self.pads.drew(event, self.match, now.time), now)
            case Chosen(action) if action.startswith(VERBS) and (self.rolling or self.finishing):
                if self.finishing and action.startswith("done") and not self.pads.queue[1:]:
                    return self._cheer(now)
                return self._drawn_on(*self.pads.act(action, self.match, now.time), now)
            case AllErased() if self.round:
                table = replace(self, pads=Pads(), finish_by=NEVER, sat=None)
                return table._holding(replace(self.round, drawn=()))
            case Tick():
                return self._timed(now)
        return self, ()

    def record(self) -> Stepped:
        if not self.round:
            return self, ()
        round_, recorded = self.round.record()
        return replace(self, round=round_), (*recorded, round_.store())

    def scene(self) -> Scene:
        round_, lost = self.round, bool(self.trouble)
        if round_ and self.finishing:
            return self.pads.over(script.finishing(round_, self.match, lost)[0])
        if not (round_ and self.played and (round_.stage != "over" or self._cheers_late)):
            artists = round_.artists if round_ else ()
            return script.waiting(self.plan, self.hall, self.place, self.trouble, artists)
        if self.count:
            return script.countdown(round_, self.match, self.hall, self.count, self.rewound)[0]
        if self.rolling:
            scene = script.playing(round_, self.match, lost)
            return self.pads.over(scene) if self.draws else scene
        if self.played.winners and (self.playing or self.due < NEVER):
            return script.finished(self.match, lost, self.shouted)[0]
        if self.halt_until < NEVER:
            return script.halt(round_.rules)
        return script.stopped(round_, self.match, self.hall, self.place, lost, self.rewound)

    def live(self) -> frozenset[str]:
        if self.finishing and self.due == NEVER and not self.pads.mid_stroke:
            return frozenset([BIG])
        if not (self.played and self.rolling) or self.due < NEVER:
            return frozenset()
        return frozenset([BIG, seat_button(self.played.turn + 1)])

    def report(self) -> KioskReport:
        asks = self.plan.settings.table or 0
        if self.round and self.played and self.round.stage != "over":
            return KioskReport(asks, self.round.progress(self.played, self.times))
        return KioskReport(asks)

    @property
    def _cheers_late(self) -> bool:
        return bool(self.sat) and self.due < NEVER

    def _stops_us(self, hall: Hall) -> bool:
        """Whether this is our round's stop, the only news that need not wait for our own."""
        if self.trouble or not self.hall or hall.stage not in ("stopped", "scoring"):
            return False
        return (self.hall.drive, self.hall.attempt) == (hall.drive, hall.attempt)

    def _told(self, hall: Hall, place: Assignment, now: Now) -> Stepped:
        table, stored = self._follow(hall, place)
        rewound = table.rewound and not self.rewound
        if table.rolling and (rewound or not (self.rolling and self._same_attempt(table))):
            table, said = table._count_down(max(hall.countdown, EXPLAIN * rewound), now)
            return table, (*stored, *said)
        if self._callers and not rewound and table._may_have_won(hall, place):
            return table, stored  # Nothing cuts its cheering short.
        if table.sat:  # The moves are said, and are shown once the winner has finished.
            table = table._touched(now, self.finish_by)
        elif not table.rolling:
            table = replace(table, count=0, due=NEVER, finish_by=NEVER)
            if self.rolling and self.plan.equipment.animates:
                table = replace(table, halt_until=now.time + HALT)
        lines = (*self._news(hall, place), *[script.TAKEN_BACK] * rewound)
        return table, (*stored, say(*lines)) if lines else stored

    def _follow(self, hall: Hall, place: Assignment) -> Stepped:
        old, mixed = self.round, not self.plan.settings.pure
        new = follow(old, self._callers, hall, place, not self.trouble, mixed)
        on_show = (self.finishing or self._cheers_late) and hall.stage in ("ready", "tally")
        late = on_show and new and new.stage == "over"
        sat = (self.sat or self.place or place) if late else None
        table = replace(self, hall=hall, place=place, trouble=None, sat=sat)
        if not new or new == old:
            return table, ()
        recorded: tuple[Effect, ...] = ()
        if new.stage == "over":
            new, recorded = new.record()
        elif not old or old.key != new.key:  # It may have missed the end of the old one.
            recorded = old.record()[1] if old else ()
            table = replace(table, times=(), rewound=False)
            if not self.draws or self.plan.settings.draw:
                new = replace(new, artists=tuple(range(SEATS * self.draws)))
        elif new.throws != old.throws:
            table = replace(table, times=(), rewound=len(new.throws) < len(old.throws))
        only_stopped = old and new == replace(old, stage=new.stage)
        table = replace(table, round=new, played=self.played if only_stopped else new.replay())
        return table, (*recorded, new.store(), *sketches.changes(old, new), table.report())

    def _same_attempt(self, other: "HallFollower") -> bool:
        ours, theirs = self.round, other.round
        assert ours and theirs
        return (ours.key, ours.attempt) == (theirs.key, theirs.attempt)

    def _may_have_won(self, hall: Hall, place: Assignment) -> bool:
        if not self.round or self.round.stage == "over":
            return False
        return not hall.callers or any(each.table == place.table for each in hall.callers)

    def _news(self, hall: Hall, place: Assignment) -> tuple[Line, ...]:
        """What to say, unless it has been said. A table that was rolling hears the shout first."""
        news = script.news(hall, place)
        before = script.news(self.hall, self.place) if self.hall and self.place else ()
        if not say(*news).clips or say(*news) == say(*before):
            return ()
        return (script.shout(place.rules), *news) if self.rolling and hall.round else news

    def _count_down(self, seconds: float, now: Now) -> Stepped:
        assert self.round
        table = replace(self, pads=Pads(), finish_by=NEVER, shouted=False)
        if not (count := math.ceil(seconds)):
            return replace(table, count=1, halt_until=NEVER)._tick(now)
        table = replace(table, count=count, due=now.time + seconds - (count - 1))
        _, said = script.countdown(self.round, self.match, self.hall, count, self.rewound)
        return table, (Play("tick"), said)

    def _timed(self, now: Now) -> Stepped:
        """Serve whichever timers are due. The pads' never bring a roll forward."""
        table = replace(self, pads=self.pads.ticked(now.time))
        if now.time >= self.finish_by:
            return (replace(table, finish_by=NEVER), ()) if self.sat else self._cheer(now)
        return table._tick(now) if now.time >= min(self.due, self.halt_until) else (table, ())

    def _tick(self, now: Now) -> Stepped:
        if now.time >= self.halt_until:
            return replace(self, halt_until=NEVER), ()
        round_, played = self.round, self.played
        if not (round_ and played and self.rolling):
            return replace(self, due=NEVER), ()
        if self.count > 1:
            return replace(self, count=self.count - 1, due=self.due + 1), (Play("tick"),)
        ghostly = played.turn in round_.ghosts
        if self.count:
            due = now.time + round_.pace if ghostly else NEVER
            return replace(self, count=0, due=due), (script.go(round_, self.match),)
        return self._roll(now) if ghostly else (replace(self, due=NEVER), ())

    def _roll(self, now: Now) -> Stepped:
        assert self.round and self.played
        # Not `self.match`, in which a barred player could win.
        before = Match(self.played.setup, (self.played,), self.round.appearance)
        turn = take_turn(before, self.played.turn, now)
        played = turn.match.round
        round_ = replace(self.round, throws=(*self.round.throws, played.rolls[-1].dice))
        due = now.time + (CHEER if played.winners else round_.pace)
        times = (*self.times, round(now.time, 3))[-MOST_TIMES:]
        table = replace(self, round=round_, played=played, due=due, times=times, rewound=False)
        match = table.match
        table = replace(table, pads=self.pads.rolled(match, now.time))._to_finish(now)
        said = commentary.roll_said(match, bool(invited(match)))
        if table.finishing:
            _, said = script.finishing(round_, match, False)
        elif played.winners:
            _, said = script.finished(match, False, False)
        # Neither a name nor a drawing, which may be one, stays on a kiosk.
        won = [Collect(each.rules, replace(each.recipe, sketches=())) for each in turn.made]
        return table, (turn.tone, round_.store(), *won, table.report(), said)

    def _to_finish(self, now: Now) -> "HallFollower":
        """Keep the pads open, if this table's caller draws. The hall does not wait for them."""
        if not (self.round and self.round.stage != "over" and self.draws):
            return self
        if set(self._callers).isdisjoint(self.round.artists):
            return self
        pads, due = self.pads.finishing(self.match), now.time + HOLD
        return replace(self, pads=pads, due=due, finish_by=now.time + IDLE, shouted=True)

    def _touched(self, now: Now, latest: float = NEVER) -> "HallFollower":
        idle = IDLE_WHEN_OVER if self.sat else IDLE
        return replace(self, finish_by=min(latest, now.time + idle)) if self.finishing else self

    def _cheer(self, now: Now) -> Stepped:
        table = replace(self, pads=Pads(), finish_by=NEVER, due=now.time + CHEER)
        return table, (script.finished(self.match, False, True)[1],)

    def _drawn_on(self, pads: Pads, match: Match, effects: tuple[Effect, ...], now: Now) -> Stepped:
        assert self.round
        table = replace(self, pads=pads)._touched(now)
        table, stored = table._holding(self.round.looking(match.appearance))
        return table, (*stored, *effects)

    def _holding(self, round_: SavedRound) -> Stepped:
        """Take the round with its new looks, and store only what has changed."""
        if not self.round or round_ == self.round:
            return self, ()
        table, strokes = replace(self, round=round_), sketches.changes(self.round, round_)
        others = (round_.store(), table.report()) * (round_.store() != self.round.store())
        return table, (*strokes, *others)
