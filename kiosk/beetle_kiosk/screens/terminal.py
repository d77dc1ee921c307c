"""The game as lines of text, for SSH and screen readers."""

from collections.abc import Callable

from beetle_hardware.terminal import Terminal, braille
from beetle_kiosk.creatures.creature import portrait
from beetle_kiosk.drawing.medium import E_PAPER
from beetle_kiosk.engine.events import Event, Seen
from beetle_kiosk.game import words
from beetle_kiosk.game.match import Match
from beetle_kiosk.media.pictures import on_white
from beetle_kiosk.modes.table.scenes import Playing, Won
from beetle_kiosk.screens.view import Screen, View

COLUMNS = 24


class TerminalScreen(Screen):
    """The Screen for a terminal."""

    def __init__(self, terminal: Terminal, post: Callable[[Event], None]) -> None:
        self._terminal = terminal
        self._post = post
        self._said: object = None
        self._notice = ""

    def show(self, view: View, now: float) -> None:
        scene = view.scene
        if view.notice and view.notice != self._notice:
            self._terminal.write(["", f"! {view.notice}"])
        self._notice = view.notice
        match = scene.match if isinstance(scene, Playing | Won) else None
        # Two rolls can read alike, and both are news.
        if (said := (scene.words(), match)) != self._said:
            self._said = said
            news, *rest = scene.words()
            self._terminal.write(["", news, *(self._creature(match) if match else []), *rest])
        self._post(Seen(scene))

    def _creature(self, match: Match) -> list[str]:
        """The creature that has just grown: a picture if there is someone to see it, and words."""
        setup, round_ = match.setup, match.round
        if not round_.rolls or not round_.rolls[-1].pieces:
            return []
        team = setup.team_of(round_.rolls[-1].seat)
        creature = round_.creatures[team]
        needs = [
            f"{words.pieces(part.count - drawn, part)} ({words.listed(part.faces, 'or')})"
            for part, drawn in zip(setup.rules.parts, creature, strict=True)
            if drawn < part.count
        ]
        picture = self._picture(match, team) if self._terminal.fancy else []
        return picture + (
            [f"{setup.team_name(team)} now needs {words.listed(needs)}"] if needs else []
        )

    def _picture(self, match: Match, team: int) -> list[str]:
        drawn = portrait(
            match.setup.rules, match.round.creatures[team], match.recipe(team), (192, 240), E_PAPER
        )
        return braille(on_white(drawn), COLUMNS)
