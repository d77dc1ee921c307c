import json
from itertools import islice
from random import Random

import pytest
from PIL import Image

from beetle_kiosk.cli import run
from beetle_kiosk.drawing.canvas import Canvas
from beetle_kiosk.drawing.graph import draw_graph
from beetle_kiosk.drawing.medium import COLOUR_DISPLAY, E_PAPER
from beetle_kiosk.drawing.palette import BLUE, GOLD, GREEN, RED
from beetle_kiosk.files.rules import load_rules
from beetle_kiosk.game.odds import Curve, games, odds_of
from beetle_kiosk.game.odds.graph import Graph

ODDS = odds_of(load_rules("classic"))


def test_json_has_the_figures_and_a_seed_repeats_a_simulation(capsys):
    words = ["odds", "--players", "2", "--simulate", "2000", "--json"]
    assert run(words) == 0
    report = json.loads(capsys.readouterr().out)
    assert [report[key] for key in ("median", "p90", "p95")] == [42, 62, 69]
    assert (report["mean_exact"], round(report["mean"], 6)) == ("176184353/3981312", 44.252838)
    assert report["win_chance"] == pytest.approx([0.5114, 0.4886], abs=5e-5)
    assert run([*words, "--seed", str(report["simulated"]["seed"])]) == 0
    assert json.loads(capsys.readouterr().out) == report


def test_the_table_and_the_plot(tmp_path, capsys):
    path = tmp_path / "curve.png"
    assert run(["odds", "--players", "4", "--simulate", "3", "--plot", str(path)]) == 0
    table = " ".join(capsys.readouterr().out.split())
    assert "Seat 4 wins 23.80%" in table
    assert "1 game in 392,638" in table
    with Image.open(path) as image:
        assert {GOLD, GREEN, RED} <= {colour for _, colour in image.getcolors(10**6)}


@pytest.mark.parametrize(
    "words", [["--players", "7"], ["--simulate", "0"], ["--plot", "a.txt"], ["--rules", "clasic"]]
)
def test_a_bad_option_gets_one_sentence(words, capsys):
    assert run(["odds", *words]) != 0
    out, error = capsys.readouterr()
    assert (out, error.count("\n")) == ("", 1)


def drawn(graph, size=(800, 400), medium=COLOUR_DISPLAY):
    canvas = Canvas(size, medium)
    draw_graph(canvas, graph, 1)
    return canvas.image


def middle_of(image, colour):
    pixels, below_key = image.load(), range(30, image.height)
    xs = [x for x in range(image.width) for y in below_key if pixels[x, y] == colour]
    return (min(xs) + max(xs)) / 2


def test_a_bar_a_dot_and_a_mark_for_one_count_line_up():
    places = [
        middle_of(drawn(Graph(10, bars=("", Curve.of([7])), **layer)), colour)
        for layer, colour in [
            ({}, GOLD),
            ({"dots": ("", (7,))}, BLUE),
            ({"marks": (("You", 7),)}, RED),
        ]
    ]
    assert max(places) - min(places) < 7


COUNTS = tuple(islice(games(ODDS, Random(1).randbytes), 3000))


@pytest.mark.parametrize(
    "graph",
    [
        Graph(0),
        Graph(20, dots=("Nobody yet", ())),
        Graph(1, curves=(("Certain", Curve((0, 1))),), marks=(("Far out", 5000), ("Too", 5000))),
        Graph(90, ("D", COUNTS), ("C", Curve.of([13])), (("A", ODDS.curve), ("B", ODDS.curve))),
    ],
    ids=["bare", "no dots", "extremes", "everything"],
)
def test_any_graph_is_pure_black_and_white_in_1_bit(graph):
    assert {level for _, level in drawn(graph, (400, 300), E_PAPER).getcolors()} == {0, 255}
