"""The line that the teacher is typing, and what came of the last one."""

from dataclasses import KW_ONLY, dataclass, replace
from typing import Self

from beetle_kiosk.engine.effects import Say
from beetle_kiosk.modes.classroom import entries
from beetle_kiosk.modes.classroom.entries import RESULT_PAGES, Reply
from beetle_kiosk.modes.classroom.lesson import Lesson
from beetle_kiosk.modes.classroom.scenes import Result, Tally

MOST_TYPED = 2000
CHECK = Say(("lesson-check",))

Said = tuple[Say, ...]


@dataclass(frozen=True)
class Keypad:
    """A lesson, with whatever is being typed into it."""

    lesson: Lesson
    _: KW_ONLY
    typed: str | None = None
    """From the first key of a line until its Enter."""
    last: Result | None = None
    """The count that was just typed, which a U on its own marks as unfinished."""
    message: str = ""
    refused: bool = False
    queries: tuple[Result | Tally, ...] = ()
    """The entries that are hard to believe, each waiting for a yes or a no."""
    listing: int | None = None
    """While the tallies are listed, how many come before those that are shown."""

    def cleared(self) -> Self:
        """The keypad without its message. A refusal outlasts the rest of its line."""
        return self if self.typed is not None else replace(self, message="", refused=False)

    def key(self, text: str) -> tuple[Self, Said]:
        """Take one typed character. A space ends a number, and a stray letter starts none."""
        typed = self.typed or ""
        if text.isspace() or text == ";":
            return (self, ()) if typed == "-" or self.typed is None else self.take("")
        if not typed and text.isalpha() and text.lower() != "u":
            return self, ()
        return replace(self.cleared(), typed=(typed + text)[:MOST_TYPED]), ()

    def take(self, then: str | None) -> tuple[Self, Said]:
        """Act on what has been typed, and leave `then` in its place."""
        state = replace(self, typed=then, message=self.message if self.refused else "")
        effects: Said = ()
        for entry in entries.split(self.typed or ""):
            marks_last = entry.lower() in ("u", "unfinished") and state.lesson.page in RESULT_PAGES
            if marks_last and state.last:
                entry, state = f"{state.last.rolls}u", state._without_last()
            enter = entries.enter if self.listing is None else entries.pick
            state, said = state.replied(enter(state.lesson, entry))
            effects = said or effects
        return state, effects

    def _without_last(self) -> Self:
        if self.queries and self.queries[-1] is self.last:
            return replace(self, queries=self.queries[:-1])
        return replace(self, lesson=entries.undo(self.lesson).lesson)

    def replied(self, reply: Reply) -> tuple[Self, Said]:
        queries = (*self.queries, reply.queried) if reply.queried else self.queries
        last = reply.queried if isinstance(reply.queried, Result) else reply.added
        state = replace(self, lesson=reply.lesson, queries=queries, last=last)
        if reply.message and (reply.refused or not self.refused):
            state = replace(state, message=reply.message, refused=reply.refused)
        return state, (CHECK,) if reply.refused or reply.queried else ()

    def rub_out(self) -> tuple[Self, Said]:
        if self.typed:
            return replace(self, typed=self.typed[:-1] or None), ()
        state = replace(self, typed=None, message="", refused=False)
        if self.queries:
            return replace(state, queries=self.queries[:-1]), ()
        undo = entries.undo if self.listing is None else entries.put_back
        return state.replied(undo(self.lesson))

    def answered(self, keep: bool) -> tuple[Self, Said]:
        """Settle the first query."""
        result, state = self.queries[0], replace(self, queries=self.queries[1:])
        if keep:
            return state.replied(entries.add(self.lesson, result))
        return replace(
            state, message=f"Left out {result if isinstance(result, Result) else 'that sheet'}"
        ), ()
