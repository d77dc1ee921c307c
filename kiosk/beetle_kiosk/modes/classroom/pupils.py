"""The page from which pupils send in numbers. It asks for no name, and can do nothing else."""

from collections.abc import Mapping

from beetle_kiosk.modes.classroom import entries
from beetle_kiosk.modes.classroom.entries import MOST_ROLLS, Sent
from beetle_kiosk.modes.classroom.flow import Teaching
from beetle_kiosk.modes.classroom.lesson import Lesson, PageName

_QUESTIONS: dict[PageName, str] = {
    "guess": "How many rolls will it take?",
    "results": "How many rolls did you take?",
    "predict": "How many rolls with the new rule?",
    "faces": "How often did you roll each number?",
}
Values = dict[str, object]
"""For the template, screens/browser/templates/pupils.html."""


def page(state: Teaching, form: Mapping[str, str] | None, token: str) -> tuple[Values, Sent | None]:
    """The page for the slide, and what a form sent. With `token`, sending twice counts once."""
    if form is None:
        return _ask(state, state.asking, token), None
    once, question = form.get("once", "")[:32], _open(state.lesson).get(form.get("for", ""))
    if once in state.received:
        return _thanks(state, question, token), None
    if not question:
        fault = "The class has moved on, so that was not sent."
        return _ask(state, state.asking, token, fault=fault), None
    typed = [" ".join(entries.split(form.get(name, ""))) for name in _fields(state, question)]
    least = int(question != "faces")
    typed = [each or "0" for each in typed] if any(typed) else typed
    numbers = tuple(int(each) if each.isdecimal() and len(each) < 10 else -1 for each in typed)
    sent = Sent(once or token, question, numbers, "unfinished" not in form)
    if state.devices == "closed":
        fault = "Devices are shut out. Tell your teacher, and then send it again"
    elif not all(least <= each <= MOST_ROLLS for each in numbers):
        fault = f"Type a whole number from {least} to {MOST_ROLLS:,}"
    elif (reply := entries.receive(state.lesson, sent)).refused:
        fault = reply.message
    else:
        return _thanks(state, question, token), sent
    return _ask(state, question, token, fault=f"{fault}.", typed=form), None


def _open(lesson: Lesson) -> dict[str, PageName]:
    """By subject. A count or a tally can come late, but no guess once there is a clue."""
    closed = {"guess": lesson.page not in ("guess", "six"), "predict": lesson.page != "predict"}
    return {_subject(lesson, each): each for each in _QUESTIONS if not closed.get(each)}


def _subject(lesson: Lesson, question: PageName) -> str:
    """A form is for one question of one lesson."""
    return f"{lesson.seed} {question} {lesson.change * (question == 'predict')}"


def _fields(state: Teaching, question: PageName) -> dict[str, str]:
    if question == "faces":
        return {f"face-{face}": f"Total for {face}" for face in state.lesson.rules.faces}
    return {"rolls": "Rolls"}


def _ask(state: Teaching, question: PageName | None, token: str, **more: object) -> Values:
    if not question:
        return _values(state, None, "Nothing to send just now") | more
    form = {"boxes": _fields(state, question), "token": token, "typed": {}}
    return _values(state, question, _QUESTIONS[question]) | form | more


def _thanks(state: Teaching, answered: PageName | None, token: str) -> Values:
    if answered != state.asking:
        return _ask(state, state.asking, token, news="Thank you! That was sent.")
    return _values(state, answered, "Thank you!") | {"thanked": True}


def _values(state: Teaching, question: PageName | None, title: str) -> Values:
    shut_out, still_open = state.devices == "closed", ",".join(_open(state.lesson))
    subject = _subject(state.lesson, question) if question else str(shut_out)
    return {
        "template": "pupils",
        "version": f"{subject} {still_open}",
        "subject": subject,
        "open": still_open,
        "question": question,
        "title": title,
        "shut_out": shut_out,
    }
