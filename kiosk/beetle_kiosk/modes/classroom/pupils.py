"""The page from which pupils send in numbers. It asks for no name, and can do nothing else."""

from collections.abc import Mapping
from html import escape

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
_PAGE = """<!doctype html><html lang="en"><meta charset="utf-8">
<meta name="viewport" content="width=device-width,initial-scale=1"><title>Beetle lesson</title>
<style>
body{{margin:0;background:#f7efdc;color:#1f1a17;font:1.25rem/1.4 Georgia,serif}}
h1{{margin:0 -1rem 1rem;padding:1rem;background:#1c3d30;color:#fffbf0;font-size:1.6rem;
border-bottom:4px double #d9a32b}}
main{{max-width:26rem;margin:auto;padding:0 1rem 2rem;text-align:center}}
label{{display:flex;gap:1rem;align-items:center;justify-content:center;margin:.6rem 0;
min-height:2.8rem;font-weight:bold}}
input{{font:inherit;font-size:1.6rem;width:4.5em;padding:.3rem;text-align:center;background:#fffbf0;
border:2px solid #27597f;border-radius:.5rem}}
input[type=checkbox]{{width:1.8rem;height:1.8rem}}
button,a{{display:block;box-sizing:border-box;width:100%;margin-top:1rem;padding:.8rem;font:inherit;
font-weight:bold;color:#fffbf0;background:#2f6b45;border:2px solid #d9a32b;border-radius:.6rem;
text-decoration:none}}
[role=alert]{{padding:.6rem;border-radius:.5rem;color:#fffbf0;background:#b5362a}}
h1:focus{{outline:none}}
</style><main data-subject="{subject}" data-open="{open}">
<h1 tabindex="-1">{title}</h1>{body}</main>
<script type="module" src="guest.js"></script></html>"""
_MOVED = (
    '<p id="moved" role="status" hidden>There is a new question. Send this first, or'
    ' <a href="">skip to it</a></p>'
)


def page(state: Teaching, form: Mapping[str, str] | None, token: str) -> tuple[str, Sent | None]:
    """It follows the slide. `token` goes in a new form, so that sending it twice counts once."""
    if form is None:
        return _ask(state, state.asking, token), None
    once, question = form.get("once", "")[:32], _open(state.lesson).get(form.get("for", ""))
    if once in state.received:
        return _thanks(state, question, token), None
    if not question:
        fault = _alert("The class has moved on, so that was not sent.")
        return _ask(state, state.asking, token, fault), None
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
    return _ask(state, question, token, _alert(f"{fault}."), form), None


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


def _ask(
    state: Teaching,
    question: PageName | None,
    token: str,
    news: str = "",
    typed: Mapping[str, str] | None = None,
) -> str:
    typed = typed or {}
    if not question:
        why = "Devices are shut out. " * (state.devices == "closed")
        body = f"<p>{why}This page will change when your teacher is ready.</p>"
        return _html(state, None, "Nothing to send just now", news + body)
    boxes = [
        f'<label>{label} <input name="{name}" inputmode="numeric" autocomplete="off" maxlength="5"'
        f' value="{escape(typed.get(name, "")[:5])}"></label>'
        for name, label in _fields(state, question).items()
    ]
    if question == "results":
        ticked = " checked" * ("unfinished" in typed)
        boxes += [
            f'<label><input type="checkbox" name="unfinished"{ticked}> I ran out of time</label>'
        ]
    body = (
        f'<form method="post">{"".join(boxes)}<input type="hidden" name="once" value="{token}">'
        f'<input type="hidden" name="for" value="{_subject(state.lesson, question)}">'
        f"<button>Send</button></form>{_MOVED}"
    )
    return _html(state, question, _QUESTIONS[question], news + body)


def _thanks(state: Teaching, answered: PageName | None, token: str) -> str:
    if answered != state.asking:
        return _ask(state, state.asking, token, '<p role="status">Thank you! That was sent.</p>')
    body = '<p role="status">Look for it on the big screen.</p><a href="">Send another</a>'
    return _html(state, answered, "Thank you!", body)


def _alert(fault: str) -> str:
    return f'<p role="alert">{escape(fault)}</p>'


def _html(state: Teaching, question: PageName | None, title: str, body: str) -> str:
    subject = _subject(state.lesson, question) if question else str(state.devices == "closed")
    return _PAGE.format(subject=subject, open=",".join(_open(state.lesson)), title=title, body=body)
