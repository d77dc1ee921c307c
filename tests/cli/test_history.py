import io
import json
from datetime import date

from beetle_kiosk.runtime import calendar
from tests.journey import PERFECT, Journey


def test_history_lists_all_stored_play_oldest_first(beetle, tmp_path):
    assert json.loads(beetle("history", "--state-dir", tmp_path / "new", "--json"))["rolls"] == []
    assert not (tmp_path / "new").exists()
    Journey(tmp_path, players="Ann", computer=False, rounds=1).roll(*PERFECT)
    Journey(tmp_path, players="Ben,Cy").roll(3, 1)
    rolls = json.loads(beetle("history", "--state-dir", tmp_path, "--json"))["rolls"]
    assert [roll["face"] for roll in rolls] == [*PERFECT, 3, 1]
    assert [(roll["seat"], roll["part"]) for roll in rolls[-2:]] == [(1, None), (2, "body")]
    first, second = beetle("history", "--state-dir", tmp_path).splitlines()
    assert first.endswith("Beetle, 13 rolls: Ann 13. Ann wins the match.")
    assert second.endswith("Unfinished in round 1.")
    assert "presses,15\n" in beetle("history", "--state-dir", tmp_path, "--counters")


def test_history_names_a_damaged_file_and_leaves_it(beetle, tmp_path):
    (tmp_path / "beetle.sqlite").write_text("rubbish " * 100)
    assert "cannot be read" in beetle("history", "--state-dir", tmp_path, fails=True)
    assert [path.name for path in tmp_path.iterdir()] == ["beetle.sqlite"]


def test_a_match_has_a_date_only_if_the_clock_was_set_when_it_began(beetle, tmp_path, monkeypatch):
    before = date.today().isoformat()
    for players, is_set in (("Ann,Ben", False), ("Ann,Ben", True), ("Cy,Di", True)):
        monkeypatch.setattr(calendar, "clock_is_set", lambda is_set=is_set: is_set)
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(b"\n\n"))))
        beetle("play", "--screen", "terminal", "--players", players, "--state-dir", tmp_path)
    unset, dated = json.loads(beetle("history", "--state-dir", tmp_path, "--json"))["matches"]
    assert unset["date"] is None
    assert before <= dated["date"] <= date.today().isoformat()
    first, second = beetle("history", "--state-dir", tmp_path).splitlines()
    assert first.startswith("Date not known    Beetle, 4 rolls")
    assert second.startswith(dated["date"])
