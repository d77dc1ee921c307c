"""Drawing the parts that one has won. None of it rolls, takes a turn or holds anybody up.

The strokes themselves are in the match's appearance, and are stored with it. `Pads` is the rest:
which part each pencil is on, and whose pad is open where only one fits.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from beetle_hardware.inputs import Drew
from beetle_kiosk.engine.actions import InputAction
from beetle_kiosk.engine.effects import Effect, Play
from beetle_kiosk.engine.plan import KioskPlan
from beetle_kiosk.engine.speech import say
from beetle_kiosk.engine.state import NEVER
from beetle_kiosk.game.appearance import Drawn, Restyle
from beetle_kiosk.game.match import Match
from beetle_kiosk.game.recipe import next_style, styles_on_offer
from beetle_kiosk.game.round import Round
from beetle_kiosk.game.rules import Part
from beetle_kiosk.game.sketch import Sketch
from beetle_kiosk.game.words import called
from beetle_kiosk.modes.table import commentary
from beetle_kiosk.modes.table.scenes import OpenPad, Playing

PAUSE = 2.5
"""For this many seconds after a touch, a player is still drawing."""
LONGEST_STROKE = 15.0
"""A finger that has not been heard to lift by now is taken to have gone."""
VERBS = ("pencil", "pad", "part", "rub", "style", "done")
"""The first words of the actions, each of which is followed by a team's number."""

Pieces = tuple[str, ...]


def can_draw(plan: KioskPlan) -> bool:
    """Whether there is drawing here at all."""
    settings = plan.settings
    return plan.equipment.pointer and settings.pace != "speed" and settings.draw is not False


def pencil_action(number: int, name: str, draws: bool) -> InputAction:
    return InputAction(f"pencil {number}", f"{name}: {'stop drawing' if draws else 'draw my own'}")


class Stepped(NamedTuple):
    """What a touch leads to. Whoever holds the match stores it, if it is another."""

    pads: "Pads"
    match: Match
    effects: tuple[Effect, ...] = ()


@dataclass(frozen=True)
class Pencil:
    """What one team is doing with its pad."""

    pieces: Pieces = ()
    """What it is on. With none, that is whatever was won last."""
    busy_until: float = 0.0
    down: bool = False
    moving_on: bool = False
    """A newer part is waiting for the player to pause."""
    set_aside: Sketch | None = None
    """The drawing that a style has taken the place of. The rubber brings it back."""
    gone_back: bool = False


@dataclass(frozen=True)
class Pads:
    """Everyone's drawing during one round."""

    pencils: Mapping[int, Pencil] = field(default_factory=dict)
    queue: tuple[int, ...] = ()
    """The teams that have not tapped their tick. Where only one pad fits, it is the first's."""

    @property
    def deadline(self) -> float:
        waiting = (each for each in self.pencils.values() if each.down or each.moving_on)
        return min((each.busy_until for each in waiting), default=NEVER)

    @property
    def mid_stroke(self) -> bool:
        return any(each.down for each in self.pencils.values())

    def ticked(self, time: float) -> "Pads":
        pencils = {
            team: Pencil(() if each.moving_on else each.pieces) if each.busy_until <= time else each
            for team, each in self.pencils.items()
            if each.down or each.moving_on
        }
        return replace(self, pencils={**self.pencils, **pencils})

    def rolled(self, match: Match, time: float) -> "Pads":
        """After a press. A new part takes the pencil, though never out of somebody's hand."""
        setup, press, pads = match.setup, match.round.last_press, self
        if any(roll.seat in setup.people for roll in press):
            busy = (team for team in self.queue if self._pencil(team).busy_until > time)
            pads = replace(self, queue=tuple(busy))
        for team in invited(match):
            pencil = self._pencil(team)
            by_another = setup.options.pace == "together" or len(setup.teams[team]) > 1
            waits = pencil.down or (by_another and pencil.busy_until > time)
            pads = pads._with(team, replace(pencil, moving_on=True) if waits else Pencil())
        return pads

    def finishing(self, match: Match) -> "Pads":
        """At the shout. All who have anything to draw may finish, and the winners are first."""
        round_ = match.round
        artists = (team for team in match.appearance.artists if round_.parts(team))
        order = sorted(artists, key=lambda team: (not self._pencil(team).down, -round_.parts(team)))
        return replace(self, queue=tuple(order))

    def over(self, scene: Playing) -> Playing:
        """The scene with the pads on it, and with their actions."""
        match, opened, actions = scene.match, [], []
        for team in range(len(match.setup.teams)):
            draws = team in match.appearance.artists
            if match.setup.players[team].kind == "person" and not (scene.finishing and draws):
                actions.append(pencil_action(team + 1, match.setup.team_name(team), draws))
            if draws and match.round.parts(team):
                opened.append(pad := self._open(match, team))
                actions += self._tools(match, pad)
        large = next(iter(self.queue), None)
        return replace(scene, pads=tuple(opened), large=large, actions=(*scene.actions, *actions))

    def drew(self, event: Drew, match: Match, time: float) -> Stepped:
        """A stroke goes to the part that it began on, even if the round has ended since."""
        areas = {
            area_name(number, team, pieces): (number, team, pieces)
            for number, round_ in list(enumerate(match.rounds))[-2:]
            for team in range(len(match.setup.teams))
            for pieces in _won(round_, team)
        }
        if event.area not in areas:
            return Stepped(self, match)
        pads, (number, team, pieces) = self, areas[event.area]
        if number == len(match.rounds) - 1 and team in match.appearance.artists:
            behind = self._pencil(team).moving_on or pieces != self._open(match, team).pieces
            until = time + (PAUSE if event.points else LONGEST_STROKE)
            pads = self._with(team, Pencil(pieces, until, not event.points, behind))
        if not event.points:
            return Stepped(pads, match)
        if (sketch := match.appearance.recipe(number, team).sketch(pieces)).full:
            return Stepped(pads, match, (say(commentary.PAD_FULL),))
        looks = match.appearance.redrawn(Drawn(number, team, sketch.adding(event.points)))
        return Stepped(pads, replace(match, appearance=looks), (Play("inked"),))

    def act(self, action: str, match: Match, time: float) -> Stepped:
        """Carry out one of the actions that `over` offers."""
        (verb, number), click = action.split(), (Play("click"),)
        team, looks = int(number) - 1, match.appearance
        closed = replace(self, queue=tuple(each for each in self.queue if each != team))
        opened = replace(self, queue=(team, *closed.queue))
        if verb == "pencil":
            artists = tuple(sorted({*looks.artists} ^ {team}))
            match = replace(match, appearance=replace(looks, artists=artists))
            if team not in artists:
                return Stepped(closed, match, click)
            pads = opened if match.round.parts(team) else self
            return Stepped(pads, match, (*click, say(commentary.DRAW_OWN)))
        if verb in ("pad", "done"):
            return Stepped(opened if verb == "pad" else closed, match, click)
        pad = self._open(match, team)
        if verb == "part":
            pencil = Pencil(pad.before, time + PAUSE, gone_back=True)
        else:
            match, set_aside = _changed(verb, match, pad, self._pencil(team).set_aside)
            pencil = Pencil(pad.pieces, time + PAUSE, set_aside=set_aside)
        return Stepped(self._with(team, pencil), match, click)

    def _pencil(self, team: int) -> Pencil:
        return self.pencils.get(team, Pencil())

    def _with(self, team: int, pencil: Pencil) -> "Pads":
        return Pads({**self.pencils, team: pencil}, tuple(dict.fromkeys((*self.queue, team))))

    def _open(self, match: Match, team: int) -> OpenPad:
        won, pencil = _won(match.round, team), self._pencil(team)
        order = list(won)
        pieces = pencil.pieces if pencil.pieces in won else order[-1]
        area = area_name(len(match.rounds) - 1, team, pieces)
        before = order[order.index(pieces) - 1]
        blank, done = not match.recipe(team).sketch(pieces).code, team not in self.queue
        touched = blank and pencil.down  # On a drawing it changes nothing, so costs no picture.
        lit = blank or pencil.gone_back or not pencil.pieces
        invites = touched or not pencil.pieces
        return OpenPad(team, area, won[pieces], pieces, before, invites, lit, touched, done)

    def _tools(self, match: Match, pad: OpenPad) -> list[InputAction]:
        name, part = match.setup.team_name(pad.team), called(pad.part)
        drawn = bool(match.recipe(pad.team).sketch(pad.pieces).code)
        tools = (
            ("pad", "open the pad", self.queue[:1] != (pad.team,)),
            ("part", "go back to another part", pad.before != pad.pieces),
            ("rub", "rub out", drawn or self._pencil(pad.team).set_aside),
            ("style", f"new {part}", drawn or _has_styles(match, pad)),
            ("done", "finished", not pad.done),
        )
        return [
            InputAction(f"{verb} {pad.team + 1}", f"{name}: {words}", repeats=verb in VERBS[2:5])
            for verb, words, wanted in tools
            if wanted
        ]


def invited(match: Match) -> list[int]:
    """The teams that draw their own, and won a part by the last press."""
    lucky = (match.setup.team_of(roll.seat) for roll in match.round.last_press if roll.pieces)
    return [team for team in dict.fromkeys(lucky) if team in match.appearance.artists]


def area_name(round_: int, team: int, pieces: Pieces) -> str:
    return f"{round_} {team} {pieces[0]}"


def _won(round_: Round, team: int) -> dict[Pieces, Part]:
    """What each of the team's lucky rolls gave, the earliest first."""
    outcomes = (roll.outcome for roll in round_.rolls if roll.seat in round_.setup.teams[team])
    return {each.pieces: each.part for each in outcomes if each and each.pieces and each.part}


def _has_styles(match: Match, pad: OpenPad) -> bool:
    styles = styles_on_offer(match.setup.rules, match.recipe(pad.team), pad.part.name)
    return bool(styles) and match.appearance.seed is not None


def _changed(
    verb: str, match: Match, pad: OpenPad, set_aside: Sketch | None
) -> tuple[Match, Sketch | None]:
    """The match after the rubber or the style button, and the drawing that is then set aside."""
    looks, recipe, number = match.appearance, match.recipe(pad.team), len(match.rounds) - 1
    sketch, part = recipe.sketch(pad.pieces), pad.part.name
    if verb == "rub":
        looks = looks.redrawn(Drawn(number, pad.team, set_aside or sketch.undone()))
        set_aside = None
    elif sketch.code:
        looks, set_aside = looks.redrawn(Drawn(number, pad.team, Sketch(pad.pieces))), sketch
    else:
        style = next_style(match.setup.rules, recipe, part).style(part)
        looks = looks.restyled(Restyle(number, pad.team, part, style))
    return replace(match, appearance=looks), set_aside
