"""One round at one table. This is what a kiosk stores, so it has seats and no names."""

import zlib
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Literal

import msgspec

from beetle_kiosk.engine.effects import BeginMatch, Effect, Remember, Shelve
from beetle_kiosk.game.appearance import Appearance, Drawn, Restyle
from beetle_kiosk.game.match import Match
from beetle_kiosk.game.recipe import STYLES, Recipe, mixed
from beetle_kiosk.game.round import Round
from beetle_kiosk.game.rules import Rules
from beetle_kiosk.game.setup import Options, Player, Setup
from beetle_kiosk.protocol.messages import (
    MOST_THROWS,
    SEATS,
    Assignment,
    Hall,
    Styles,
    TableProgress,
    Throws,
)

KEY = "drive sitting"


@dataclass(frozen=True)
class SavedRound:
    """One round of a drive at this table. Its fields' names are stored."""

    drive: str
    round: int
    table: int
    number: int
    rounds: int
    rules: Rules
    attempt: int = 0
    pace: float = 0.0
    ghosts: tuple[int, ...] = ()
    barred: tuple[int, ...] = ()
    throws: tuple[tuple[int, ...], ...] = ()
    stage: Literal["playing", "stopped", "over"] = "stopped"
    doubtful: bool = False
    """The kiosk missed the start or the stop, so its scores may not be the table's."""
    recorded: bool = False
    taken_back: int = 0
    """How many rolls have been dropped, for as many that were made while the hall was stopped."""
    species: tuple[int, ...] = ()
    mixed: bool = False
    """Whether its creatures are hybrids."""
    styles: Styles = ()
    artists: tuple[int, ...] = ()
    """The seats that draw their own parts."""
    vacated: tuple[int, ...] = ()
    """Once it is over, the seats that somebody else is to take."""
    drawn: tuple[Drawn, ...] = ()
    """`sketches.py` stores these apart."""
    version: Literal[1] = 1

    @classmethod
    def recall(cls, memory: Mapping[str, object]) -> "SavedRound | None":
        try:
            return msgspec.convert(memory.get(KEY), cls | None)
        except msgspec.ValidationError:
            return None

    @classmethod
    def begin(cls, hall: Hall, place: Assignment, mixed: bool) -> "SavedRound":
        """The round in hand or, between rounds, the next."""
        return cls(
            *(hall.drive, hall.round, place.table, hall.number, hall.rounds, place.rules),
            ghosts=_ghosts(place),
            species=place.species,
            mixed=mixed,
        )

    @property
    def key(self) -> tuple[str, int, int]:
        return self.drive, self.round, self.table

    @cached_property
    def appearance(self) -> Appearance:
        """But for the drawings it follows from what the host says, so a spare shows the same."""
        looks = self._dealt
        for seat, part, style in self.styles:
            looks = looks.restyled(Restyle(0, seat - 1, part, style))
        artists = tuple(seat for seat in self.artists if seat not in self.ghosts)
        return replace(looks, artists=artists, drawn=self.drawn) if artists or self.drawn else looks

    @property
    def _dealt(self) -> Appearance:
        seed = zlib.crc32(f"{self.drive} {self.number}".encode()) if self.mixed else None
        return _deal(seed, self.species or tuple(range(SEATS)))

    def looking(self, looks: Appearance) -> "SavedRound":
        changed = (each for each in looks.restyles if each not in self._dealt.restyles)
        styles = tuple((each.team + 1, each.part, each.style) for each in changed)
        return replace(self, styles=styles, artists=looks.artists, drawn=looks.drawn)

    def store(self) -> Remember:
        return Remember(KEY, replace(self, drawn=()))

    def record(self) -> tuple["SavedRound", tuple[Effect, ...]]:
        """Put the round in the kiosk's history, once, as a match that cannot be resumed."""
        if self.recorded or not self.throws:
            return self, ()
        # A stored match ends at a person's last part, so whoever was played past is a ghost in it.
        before = replace(self, throws=self.throws[:-1]).replay().creatures
        passed = [seat for seat, creature in enumerate(before) if creature == self.rules.whole]
        played = replace(self, barred=(*self.barred, *passed)).replay()
        looks = replace(self.appearance, artists=(), drawn=())  # A child may have drawn a name.
        stored = BeginMatch(Match(played.setup, (played,), looks)), Shelve(resumable=False)
        return replace(self, recorded=True), stored

    def replay(self) -> Round:
        return replay(self.rules, self.number, self.throws, self.ghosts, self.barred)

    def match(self, played: Round, place: Assignment | None) -> Match:
        """The round with the names laid over it, to be shown."""
        names = {seat: each.name for seat, each in enumerate(place.seats if place else ()) if each}
        players = tuple(
            Player(names.get(seat, each.name), "ghost" if seat in self.ghosts else "person")
            for seat, each in enumerate(played.setup.players)
        )
        setup = replace(played.setup, players=players)
        return Match(setup, (replace(played, setup=setup),), self.appearance)

    def progress(self, played: Round, times: tuple[float, ...]) -> TableProgress:
        first, second, third, fourth = map(played.parts, range(SEATS))
        return TableProgress(
            self.drive,
            self.round,
            self.attempt,
            self.table,
            (first, second, third, fourth),
            self.throws if len(self.throws) <= MOST_THROWS else (),
            caller=played.winners[0] + 1 if played.winners else None,
            stopped=self.stage != "playing",
            doubtful=self.doubtful,
            times=times,
            taken_back=self.taken_back,
            styles=self.styles,
        )


@lru_cache(maxsize=512)
def _deal(seed: int | None, species: tuple[int, ...]) -> Appearance:
    """In a round, each species has one mix for the whole hall. No two at a table are alike, and a
    host draws six hybrids for all its phones, where one for each player would take it minutes."""
    picks = tuple(map(Recipe.pure, species))
    if seed is None:
        return Appearance(None, picks)
    mixes = enumerate(mixed(pick, seed, pick.number) for pick in picks)
    styles = (Restyle(0, seat, part, mix.style(part)) for seat, mix in mixes for part in STYLES)
    return Appearance(seed, picks, tuple(styles))


def replay(
    rules: Rules,
    number: int,
    throws: Throws,
    ghosts: tuple[int, ...] = (),
    barred: tuple[int, ...] = (),
) -> Round:
    """Round `number` after these throws. To the game a barred player is a ghost, who cannot win."""
    players = tuple(
        Player(
            "Ghost" if seat in ghosts else f"Player {seat + 1}",
            "ghost" if seat in ghosts + barred else "person",
        )
        for seat in range(SEATS)
    )
    played = Round.begin(Setup(rules, players, Options(goal=1)), max(0, number - 1) % SEATS)
    for dice in throws:
        played = played.roll(played.turn, dice)
    return played


def follow(
    round_: SavedRound | None,
    called: tuple[int, ...],
    hall: Hall,
    place: Assignment,
    linked: bool,
    mixed: bool,
) -> SavedRound | None:
    """Bring the table into step with the hall. `linked` is whether it was in touch until now."""
    playing, wanted = hall.stage == "playing", (hall.drive, hall.round, place.table)
    if not (round_ and round_.key == wanted and place.seats):
        if not _can_join(hall, place):
            drawn = round_.drawn if round_ and hall.stage not in ("prizes", "doors") else ()
            new = tuple(seat for seat, each in enumerate(place.seats) if each and each.new)
            return round_ and replace(round_, stage="over", vacated=new, drawn=drawn)
        in_time = playing and (hall.countdown or place.throws)
        begun, artists = SavedRound.begin(hall, place, mixed), _still_drawing(round_, hall, place)
        round_, called = replace(begun, doubtful=not in_time, artists=artists), ()
    if void := max(0, place.void - round_.taken_back):
        round_, called = replace(round_, throws=round_.throws[:-void], taken_back=place.void), ()
    barred = {seat for seat, each in enumerate(place.seats) if each and each.barred}
    if not place.named:  # The organiser cannot name a false caller, so the table keeps track.
        barred = set(round_.barred)
        if playing and hall.attempt != round_.attempt:
            barred.update(called)
    missed = round_.stage == "playing" and not playing and not linked
    return replace(
        round_,
        rules=replace(round_.rules, art=place.rules.art, recording=place.rules.recording),
        attempt=hall.attempt,
        rounds=hall.rounds,
        pace=place.pace,
        ghosts=_ghosts(place),
        barred=tuple(sorted(barred)),
        styles=place.styles if len(place.throws) > len(round_.throws) else round_.styles,
        throws=max(round_.throws, place.throws, key=len),
        stage="playing" if playing else "stopped",
        doubtful=round_.doubtful or missed,
    )


def _still_drawing(round_: SavedRound | None, hall: Hall, place: Assignment) -> tuple[int, ...]:
    """The artists for the next round. A newcomer to a seat chooses for themselves."""
    if not round_ or (round_.drive, round_.table) != (hall.drive, place.table):
        return ()
    return tuple(seat for seat in round_.artists if seat not in round_.vacated)


def _ghosts(place: Assignment) -> tuple[int, ...]:
    return tuple(seat for seat, each in enumerate(place.seats) if each is None)


def _can_join(hall: Hall, place: Assignment) -> bool:
    """After the stop, there is a round to take up only if another kiosk has played it."""
    if not (hall.round and place.seats):
        return False
    return hall.stage == "playing" or bool(place.throws)
