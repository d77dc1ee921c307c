"""A submitted form, as a verb gets it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from beetle_kiosk.drive.host.manager import Snapshot
from beetle_kiosk.drive.referee import actions as do
from beetle_kiosk.drive.referee.state import insist
from beetle_kiosk.drive.web.fields import Fields, convert
from beetle_kiosk.drive.web.guard import Ticket
from beetle_kiosk.drive.web.site import Site


@dataclass(frozen=True)
class Submission:
    """One submitted form."""

    site: Site
    fields: Fields
    ticket: Ticket
    token: str
    """The same for a double tap, or for a retry after a lost answer."""

    @property
    def now(self) -> Snapshot:
        return self.site.manager.now

    def number(self, name: str) -> int:
        return convert(self.fields.get(name, ""), int)

    def apply(self, *actions: do.Action, names: Sequence[str] = ()) -> None:
        """The last action spends the form's token, so a form that failed halfway can go on."""
        for action in actions:
            if isinstance(action, do.Seating | do.Tea):  # These do not name their round themselves.
                current = self.ticket.round == self.now.drive.next_number
                insist(current, "The hall has moved on: look again.")
            once = self.token if action is actions[-1] else None
            self.site.manager.apply(action, drive=self.ticket.drive, once=once, names=names)


Verb = Callable[[Submission], str | None]
"""Acts on a form. It may return a message for the organiser."""
