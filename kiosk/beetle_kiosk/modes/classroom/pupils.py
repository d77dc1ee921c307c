"""The page from which pupils send in numbers. It asks for no name, and can do nothing else."""

from collections.abc import Mapping
from html import escape

from beetle_kiosk.modes.classroom import entries
from beetle_kiosk.modes.classroom.entries import MOST_ROLLS, Sent
from beetle_kiosk.modes.classroom.flow import Teaching

_QUESTIONS = {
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
</style><main><h1>{title}</h1>{body}</main></html>"""


def page(state: Teaching, form: Mapping[str, str] | None, token: str) -> tuple[str, Sent | None]:
    """It follows the slide. `token` goes in a new form, so that sending it twice counts once."""
    asking = state.asking
    if form is None:
        return _ask(state, token), None
    once = form.get("once", "")[:32]
    if once in state.received:
        return _thanks(), None
    if not asking or form.get("for") != _subject(state):
        return _ask(state, token, "The class has moved on, so that was not sent."), None
    typed = [" ".join(entries.split(form.get(name, ""))) for name in _fields(state)]
    least = int(asking != "faces")
    typed = [each or "0" for each in typed] if any(typed) else typed
    numbers = tuple(int(each) if each.isdecimal() and len(each) < 10 else -1 for each in typed)
    if not all(least <= each <= MOST_ROLLS for each in numbers):
        fault = f"Type a whole number from {least} to {MOST_ROLLS:,}."
        return _ask(state, token, fault, form), None
    sent = Sent(once or token, state.lesson.page, numbers, "unfinished" not in form)
    reply = entries.receive(state.lesson, sent)
    if reply.refused:
        return _ask(state, token, f"{reply.message}.", form), None
    return _thanks(), sent


def _subject(state: Teaching) -> str:
    """A form is for one question of one lesson."""
    return f"{state.lesson.seed} {state.asking} {state.lesson.change * (state.asking == 'predict')}"


def _fields(state: Teaching) -> dict[str, str]:
    if state.asking == "faces":
        return {f"face-{face}": f"Total for {face}" for face in state.lesson.rules.faces}
    return {"rolls": "Rolls"}


def _ask(
    state: Teaching, token: str, fault: str = "", typed: Mapping[str, str] | None = None
) -> str:
    typed = typed or {}
    alert = f'<p role="alert">{escape(fault)}</p>' if fault else ""
    if not state.asking:
        body = '<p>Your teacher will say when.</p><a href="">Look again</a>'
        return _PAGE.format(title="Nothing to send just now", body=alert + body)
    boxes = [
        f'<label>{label} <input name="{name}" inputmode="numeric" autocomplete="off" maxlength="5"'
        f' value="{escape(typed.get(name, "")[:5])}"></label>'
        for name, label in _fields(state).items()
    ]
    if state.asking == "results":
        ticked = " checked" * ("unfinished" in typed)
        boxes += [
            f'<label><input type="checkbox" name="unfinished"{ticked}> I ran out of time</label>'
        ]
    body = (
        f'<form method="post">{"".join(boxes)}<input type="hidden" name="once" value="{token}">'
        f'<input type="hidden" name="for" value="{_subject(state)}"><button>Send</button></form>'
    )
    return _PAGE.format(title=_QUESTIONS[state.asking], body=alert + body)


def _thanks() -> str:
    body = '<p role="status">Look for it on the big screen.</p><a href="">Send another</a>'
    return _PAGE.format(title="Thank you!", body=body)
