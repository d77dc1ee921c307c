import os
import re
import subprocess
import sys

import pytest

from beetle_kiosk.cli import run
from tests.drive.player_lists.test_workbooks import xlsx


@pytest.fixture
def players(tmp_path, capsys):
    def players(data, *options):
        (path := tmp_path / "list").write_bytes(data.encode() if isinstance(data, str) else data)
        return run(["players", str(path), *options]), *capsys.readouterr()

    return players


def test_names_are_printed_and_every_other_line_is_quoted(players):
    assert players("Hi Pat,\nAnn Lee\nTom & Jo\nkit@example.org") == (
        0,
        "Ann Lee\nTom & Jo\n",
        "Left out row 1, “Hi Pat,”. It reads like part of a message.\n"
        "Check row 3, “Tom & Jo”. This may be more than one player.\n"
        "Left out row 4, “kit@example.org”. It has an address but no name.\n",
    )


def test_redirected_output_is_unicode_whatever_the_system_prefers(tmp_path):
    (path := tmp_path / "list").write_bytes("Łukasz & Zoë".encode())
    narrow = os.environ | {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    # click mends an ASCII stream itself, though not Windows' code page, so print as well.
    script = "from beetle_kiosk.cli import main\ntry: main()\nfinally: print('\\u0141')"
    done = subprocess.run(
        [sys.executable, "-c", script, "players", path], env=narrow, capture_output=True
    )
    assert done.stdout.decode().splitlines() == ["Łukasz & Zoë", "Ł"]
    assert "“Łukasz & Zoë”" in done.stderr.decode()


def test_a_question_lists_options_that_work(players):
    listing = "Jméno;Příjmení;Stůl\nEva;Malá;1\nJan;Holý;2"
    status, names, said = players(listing)
    assert (status, names) == (1, "")
    assert "--column 1+2 for “Jméno + Příjmení” (Eva Malá, Jan Holý…)" in said
    answers = [players(listing, "--column", it)[1] for it in re.findall(r"--column (\S+)", said)]
    assert answers == [
        "Eva Malá\nJan Holý\n",
        "Eva\nJan\n",
        "Malá\nHolý\n",
        "Eva\nMalá\nJan\nHolý\n",
    ]


def test_the_encoding_is_named_and_can_be_changed(players):
    listing = "Renée Oakes\nAnn Lee".encode("cp850")
    assert re.search(r"(?s)read as \S+ \(.*--encoding .*cp850 \(MS-DOS\)", players(listing)[2])
    assert players(listing, "--encoding", "IBM850") == (0, "Renée Oakes\nAnn Lee\n", "")
    assert "letters look wrong" in players(listing, "--encoding", "utf8")[2]


@pytest.mark.parametrize("name", ["klingon", "hex", "idna", ""])
def test_an_encoding_that_is_not_one_is_refused(players, name):
    status, names, said = players("Ann Lee", "--encoding", name)
    assert (status, names) == (2, "")
    assert "cp1252" in said


def test_sheets_that_were_not_read_are_named(players):
    book = xlsx(Costs=[["Hall", 40]], Hidden=[["Jo"]], Now=[["Name"], ["Al"]])
    assert "“Now” was read, and not “Costs”, “Hidden” (hidden)" in players(book)[2]


def test_a_list_with_no_names_fails_and_shows_its_lines(players):
    status, names, said = players("Name,Email\n,kit@example.org", "--column", "Name")
    assert (status, names) == (1, "")
    assert "“kit@example.org”" in said and "no names" in said


@pytest.mark.parametrize("code", ["\x1b[2J", "\x1b]0;x\x07", "\x1bc", "\x9b1m", "\x08", "\u202e"])
@pytest.mark.parametrize("options", [(), ("--column", "1"), ("--column", "1,2")])
def test_nothing_in_a_list_can_drive_the_terminal(players, code, options):
    listing = "Fete~\nCarer ~name,Child~ name,Status\nJo~ & Al,Cy~ Ray,Cancelled~\n,,x~@example.org"
    _, names, said = players(listing.replace("~", code), *options)
    assert said
    assert (names + said).replace("\n", "").isprintable()
    assert "\\" not in names
