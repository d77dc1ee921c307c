import json
import tracemalloc

import pytest
from PIL import Image, ImageChops, ImageSequence

from beetle_kiosk.files.rules import BUILT_IN
from tests.journey import PERFECT
from tests.storage.disks import full_disk

WIN = ",".join(f"{face},3" for face in PERFECT)


def test_replay_gives_each_roll_and_the_scores_and_stops_at_the_end(beetle):
    played = json.loads(beetle("replay", "--rolls", f"{WIN},1,1", "--rounds", 1, "--json"))
    assert [(r["round"], r["seat"], r["face"], r["part"]) for r in played["rolls"][:3]] == [
        (1, 1, 1, "body"),
        (1, 2, 3, None),
        (1, 1, 2, "head"),
    ]
    assert (len(played["rolls"]), played["scores"], played["winners"]) == (25, [13, 0], [1])


def test_replay_goes_on_into_the_next_round(beetle):
    last = json.loads(beetle("replay", "--rolls", WIN, "--players", "A,B", "--json"))["rolls"][-1]
    assert (last["round"], last["seat"]) == (2, 2)


def test_two_dice_are_given_as_their_sum(beetle):
    played = beetle("replay", "--rolls", "7 12 6", "--rules", "snowman", "--players", 1, "--json")
    assert [(roll["dice"], roll["part"]) for roll in json.loads(played)["rolls"]] == [
        ([3, 4], "body"),
        ([6, 6], None),
        ([3, 3], "head"),
    ]


def test_replay_in_words(beetle):
    assert beetle("replay", "--rolls", "1,3", "--players", "Zoë,Ben").splitlines() == [
        "Zoë starts",
        "Zoë gets the body!",
        "Ben rolls 3: no body yet",
    ]


@pytest.mark.parametrize(("size", "mode"), [((400, 300), "1"), ((480, 300), "RGB")])
def test_frames_replace_those_of_an_earlier_replay(beetle, tmp_path, size, mode):
    (tmp_path / "notes.png").touch()
    for rolls in ("1,1,2", "1,1"):
        beetle("replay", "--rolls", rolls, "--size", "{}x{}".format(*size), "--out", tmp_path)
    frames = [Image.open(path).copy() for path in sorted(tmp_path.glob("frame-*"))]
    assert [(frame.size, frame.mode) for frame in frames] == [(size, mode)] * 3
    assert len({frame.tobytes() for frame in frames}) == 3
    assert (tmp_path / "notes.png").exists()


@pytest.mark.parametrize("size", ["400x300", "200x120"])
def test_a_gif_shows_each_picture_whole_though_it_stores_only_changes(beetle, tmp_path, size):
    for out in ("game.gif", "frames"):
        beetle("replay", "--rolls", "1,3,2", "--size", size, "--out", tmp_path / out)
    with Image.open(tmp_path / "game.gif") as gif:
        every = ImageSequence.Iterator(gif)
        stills = [each.convert("RGB") for each in every if each.info["duration"] == 700]
        assert gif.info["loop"] == 0
    for still, path in zip(stills, sorted(tmp_path.glob("frames/*")), strict=True):
        difference = ImageChops.difference(still, Image.open(path).convert("RGB"))
        assert max(most for _, most in difference.getextrema()) <= (0 if size == "400x300" else 30)


def test_a_gif_lingers_on_the_win(beetle, tmp_path):
    out = tmp_path / "new/game.GIF"
    beetle("replay", "--rolls", WIN, "--rounds", 1, "--size", "400x300", "--out", out)
    with Image.open(out) as gif:
        first = gif.info["duration"]
        gif.seek(25)
        assert (gif.n_frames, first, gif.info["duration"]) == (26, 700, 3500)
        assert {colour for _, colour in gif.convert("L").getcolors()} == {0, 255}


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("replay --rolls 1,7", "Roll number 2 must be a whole number from 1 to 6, not '7'"),
        ("replay --rolls 1 --rules snowman", "from 2 to 12"),
        ("replay --rolls ,", "1 to 20,000 faces"),
        ("replay", "--rolls"),
        ("replay --rolls 1 --size big", "800x480"),
        ("replay --rolls 1 --size 99999x480", "from 120 to 3840"),
        ("replay --rolls 1 --size 3840x2160 --out game.gif", "up to 1920x1080"),
        ("replay --rolls 1 --out game.png", "a folder or a .gif"),
        ("replay --rolls 1 --players 7", "from 1 to 6, not '7'"),
        ("play --players 0", "from 1 to 6"),
        ("--players a,b,c,d,e,f,g", "up to 6 players, not 7"),
        ("play --screen telly", "screen cannot be 'telly': choose from window"),
        ("play --pace speed --starter loser", "no starter"),
        ("play --emulate --screen terminal", "emulate is for e-paper"),
        ("play --config /nowhere/beetle.toml", "cannot be read"),
        ("play --rolls 1", "No such option"),
        ("rules bettle", "no rule set or file 'bettle'"),
        ("fly", "No such command"),
    ],
)
def test_bad_input_gets_one_sentence(beetle, line, cause):
    assert cause in beetle(*line.split(), fails=True)


def test_rules_lists_and_explains_every_set(beetle):
    listing = beetle("rules").splitlines()
    assert [line.split()[0] for line in listing[: len(BUILT_IN)]] == list(BUILT_IN)
    assert "6  6 legs, after the head\nA roll that draws a part earns" in beetle("rules", "Cootie")


def test_when_a_press_rolls_for_all_each_roll_is_told_once(beetle):
    assert beetle("replay", "--rolls", "1,2,3", "--pace", "together").splitlines()[1:] == [
        "Player 1 gets the body!",
        "Player 2 rolls 2: no body yet",
        "Something new for Player 1!",
        "Player 1 gets a leg!",
        "Something new for Player 1!",
    ]


@pytest.mark.parametrize("form", [["--json"], []])
def test_a_long_replay_does_not_hold_every_state_of_the_match(beetle, form):
    beetle("replay", "--rolls", "2", *form)
    tracemalloc.start()
    try:
        beetle("replay", "--rolls", "2," * 1500, *form)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 4_000_000  # The states alone would be 9 MB.


def test_a_gif_that_does_not_fit_spares_the_last(beetle, tmp_path):
    (out := tmp_path / "game.gif").write_bytes(b"Old")
    with full_disk():
        said = beetle("replay", "--rolls", "1", "--out", out, fails=True)
    assert ("cannot be written" in said, out.read_bytes()) == (True, b"Old")
