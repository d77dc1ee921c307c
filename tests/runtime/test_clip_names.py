"""A misspelt clip's name is only silence in play, so it must fail here."""

import ast
import difflib
import re
from functools import cache
from pathlib import Path

import pytest

import beetle_kiosk
from beetle_assets import SOUNDS
from beetle_kiosk.modes.exhibit.words_file import shipped
from beetle_kiosk.runtime import voice

SOURCE = Path(beetle_kiosk.__file__).parent
RECORDED = {path.stem for path in SOUNDS.glob("*.ogg")}
CLIP_ARGUMENTS = {"Say": 0, "Play": 0, "say": 0, "Line": 1, "Fault": 2}
"""In a call of each, the arguments from this one on are clips."""


@cache
def nodes():
    trees = (ast.parse(path.read_text("utf-8")) for path in SOURCE.rglob("*.py"))
    kinds = ast.Call | ast.Constant | ast.FunctionDef | ast.JoinedStr
    return [node for tree in trees for node in ast.walk(tree) if isinstance(node, kinds)]


def patterns(node):
    """What the text in an expression may be, with a wildcard for each gap in an f-string."""
    match node:
        case ast.Constant(value=str(text)):
            return [re.escape(text)]
        case ast.JoinedStr(values=parts):
            return ["".join((patterns(part) or [".+"])[0] for part in parts)]
        case ast.Tuple(elts=parts) | ast.List(elts=parts) | ast.BoolOp(values=parts):
            return [each for part in parts for each in patterns(part)]
        case ast.IfExp(body=first, orelse=second) | ast.BinOp(left=first, right=second):
            return patterns(first) + patterns(second)
        case ast.Starred(value=inner):
            return patterns(inner)
    return []


def spoken(node):
    """The expressions in it that are clips."""
    match node:
        case ast.Call(func=ast.Name(id=name)) if name in CLIP_ARGUMENTS:
            named = [each.value for each in node.keywords if each.arg in ("clip", "clips")]
            return node.args[CLIP_ARGUMENTS[name] :] + named
        case ast.FunctionDef(returns=ast.Name(id="Clips")):
            return [each.value for each in ast.walk(node) if isinstance(each, ast.Return)]
    return []


def test_every_name_that_is_said_or_played_has_a_clip():
    said = {name for node in nodes() for each in spoken(node) for name in patterns(each)} - {""}
    assert len(said) > 40
    assert [name for name in said if not any(re.fullmatch(name, clip) for clip in RECORDED)] == []


def test_no_text_in_the_source_is_nearly_a_clips_name():
    texts = {node.value for node in nodes() if isinstance(node, ast.Constant)} - RECORDED
    names = (text for text in texts if re.fullmatch("[a-z]+(-[a-z]+)+", str(text)))
    assert [name for name in names if difflib.get_close_matches(name, RECORDED, 1, 0.88)] == []


def test_every_clip_is_named_somewhere():
    texts = (node for node in nodes() if isinstance(node, ast.Constant | ast.JoinedStr))
    names = {name for node in texts for name in patterns(node)}
    made = "|".join(name for name in names if re.match(r"[a-z]+\\-.*\.\+", name))
    by_rules = "parts?-.+"
    names |= set(map(re.escape, shipped("en")))
    unnamed = (clip for clip in RECORDED if re.escape(clip) not in names)
    assert [clip for clip in unnamed if not re.fullmatch(f"{made}|{by_rules}", clip)] == []


def test_the_clips_that_are_decoded_at_the_start_exist():
    assert [clip.stem for clip in voice.clips(*voice.INSTANT)] == list(voice.INSTANT)


@pytest.mark.parametrize("name", ["ratle", "no-prat", "number-101", "prat-leg", "seat-0"])
def test_an_unknown_clip_fails_any_test_that_reaches_it(name):
    with pytest.raises(UserWarning, match=name):
        voice.clips(name)


def test_play_goes_on_without_an_unknown_clip():
    with pytest.warns(UserWarning):
        assert voice.clips("ratle", "go") == [SOUNDS / "go.ogg"]


def test_users_own_parts_and_shouts_get_stand_ins():
    names = ("part-claw", "parts-claw", "parts-hat", "no-claw-yet", "shout-owl", "")
    expected = ["part-new", "part-new", "part-hat", "not-yet", "shout-finished"]
    assert [clip.stem for clip in voice.clips(*names)] == expected
