import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from beetle_kiosk.cli import run
from beetle_kiosk.runtime.periodic import is_quiet
from beetle_kiosk.settings.reading import READERS
from beetle_kiosk.settings.sources import Sources
from tests.journey import Journey


@pytest.fixture
def file(tmp_path):
    return tmp_path / "beetle.toml"


@pytest.fixture
def settings(file, tmp_path, capsys):
    """What `beetle settings` prints, or its complaint."""

    def settings(text, *options, encoding="utf-8"):
        file.write_bytes(text.encode(encoding))
        status = run(["settings", "--config", str(file), "--state-dir", str(tmp_path), *options])
        out, err = capsys.readouterr()
        assert (status == 0) == (err == "")
        return err or out

    return settings


CLEAN = 'players = ["Åsa", "Noël"]\nbest_of = 5\nrules = "head-first"\nemulate = true\n'
TYPED = 'Players = "Åsa; Noël, "\r\n\r\nBEST-OF = " 5"\r\nRules = "Head First"\r\nemulate = "Yes"'


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text", [CLEAN, TYPED, CLEAN.replace("\n", "\r"), CLEAN.replace(" ", "\xa0")]
)
def test_a_file_gives_the_same_settings_however_it_was_saved(settings, text, encoding):
    printed = tomllib.loads(settings(text, encoding=encoding))
    assert printed.items() >= tomllib.loads(CLEAN).items()
    assert printed["screen"] == "epd7in5_V2"


def test_a_guess_at_the_encoding_is_said_once_and_shown(settings, file, tmp_path, caplog):
    assert '["Jiří", "Tomáš"]' in settings('players = ["Jiří", "Tomáš"]', encoding="cp1250")
    said = "is not Unicode, and was read as cp1250 (Central European). If letters look wrong, save"
    assert caplog.messages == [f"{file} {said} it as UTF-8."]
    assert Journey(tmp_path, config=file).notice == f"beetle.toml {said} it as UTF-8."


@pytest.mark.parametrize(
    ("setting", "name", "text"),
    [
        ('rules = "own.toml"', "own.toml", 'name = "Käfer"\n[parts.cog]\nfaces = [1]'),
        ('mode = "exhibit"\ngallery = "."', "words/en.toml", 'title = "Zoë’s beetles"'),
    ],
)
def test_so_is_a_guess_for_a_file_that_it_names(file, tmp_path, caplog, setting, name, text):
    (tmp_path / "words").mkdir()
    (tmp_path / name).write_bytes(text.encode("cp1252"))
    file.write_text(setting)
    said = f"{Path(name).name} is not Unicode, and was read as cp1252"
    assert Journey(tmp_path, config=file).notice.startswith(said)
    assert caplog.text.count(said) == 1


def test_unicode_is_read_without_the_memory_that_a_guess_takes():
    script = """
import tracemalloc, chardet
from beetle_kiosk.files.text import decode
tracemalloc.start()
assert [decode(each.encode()) for each in ("Zoe", "Zoë", "\ufeffZoë")] == ["Zoe", "Zoë", "Zoë"]
assert tracemalloc.get_traced_memory()[1] < 3_000_000
"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_what_is_printed_reads_back_the_same(settings):
    printed = settings('players = ["A \\"B\\"", "C\\\\"]\nseat_button_pins = "standard"')
    assert tomllib.loads(settings(printed)) == tomllib.loads(printed)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("rules = “british”", 'straight quotes (") in place of the curly quotes'),
        ("players = [‘Ann’, ‘Ben’]", "curly quotes"),
        ("ruels = 5", "ruels is not a known key: did you mean rules?"),
        ("rules = british", 'rules = "british"'),
        ("emulate = True", "write true in small letters"),
        ("best of = 3", "write best_of"),
        ("rounds: 3", "name = value"),
        ("volume = 3", "volume is given twice"),
        ("VOLUME = 3", "volume is given twice"),
        ("rounds = 0", "rounds must be a whole number from 1 to 99, not 0"),
        ("rounds = 2.5", "rounds must be a whole number"),
        ("cooldown = nan", "cooldown must be a number of seconds"),
        ("players = 7", "from 1 to 6, not 7"),
        ('players = "a,b,c,d,e,f,g"', "up to 6 players, not 7"),
        (f'players = "{"x" * 31}"', "1 to 30 characters"),
        ('players = ["\\u001b[2J"]', "cannot be shown"),
        ('screen = "epd7in5"', "did you mean epd7in5_V2?"),
        ('rules = "C:\\Users\\me\\own.toml"', "write / in place of each \\"),
        ("button_pin = 29", "from 2 to 27"),
        ('quiet_hours = "evenings"', "17:00-09:30"),
        ("version = 2", "version 1"),
        ("[kiosk]", "kiosk is not a known key"),
    ],
)
def test_a_bad_line_is_refused_with_its_number_and_cause(settings, line, cause):
    complaint = settings(f"volume = 5\n{line}\nbonus = 5\n")
    assert "beetle.toml, line 2: " in complaint
    assert cause in complaint
    assert complaint.count("\n") == 1


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("rounds = 3\nbest_of = 3", "rounds and best_of"),
        ('pace = "speed"\nstarter = "loser"', "no starter"),
        ('screen = "epd7in5_V2"\nbutton_pin = 10', "GPIO 10 is set as both the big button and"),
        ('rules = "gone.toml"', "gone.toml cannot be read"),
    ],
)
def test_settings_that_do_not_go_together_are_refused(settings, text, cause):
    assert cause in settings(text)


def test_options_beat_the_menu_which_beats_the_file_until_its_key_is_edited(
    settings, file, tmp_path
):
    text = "rounds = 5\nvolume = 3"
    assert "rounds = 5  # file" in settings(text)
    table = Journey(tmp_path, config=file).press("organiser")
    table.menu_to("Length").hold("organiser", 1).wait(1).menu_to("Volume").hold("organiser", 1)
    assert "rounds = 10  # menu" in settings(text)
    assert "# rounds is not set\nbest_of = 3  # option" in settings(text, "--best-of", "3")
    edited = settings("first_to = 20\nvolume = 3")
    assert "first_to = 20  # file" in edited
    assert "volume = 4  # menu" in edited
    Journey(tmp_path, config=file)
    assert "rounds = 5  # file" in settings(text)


def test_a_menu_choice_that_clashes_with_an_option_gives_way(settings, tmp_path):
    Journey(tmp_path).press("organiser").menu_to("Starter").hold("organiser", 1)
    assert 'starter = "loser"  # menu' in settings("")
    assert 'starter = "rotate"  # default' in settings("", "--pace", "speed")


def test_a_rules_file_is_found_beside_the_settings(settings, tmp_path):
    (tmp_path / "own.toml").write_text('name = "Own"\n[parts.cog]\nfaces = [1]')
    assert tomllib.loads(settings('rules = "own.toml"'))["rules"] == str(tmp_path / "own.toml")


def test_the_drive_key_is_never_printed(settings):
    assert "sesame" not in settings('drive_key = "sesame"\ntable = 1')


def test_the_service_starts_on_the_last_good_settings_and_shows_the_cause(file, tmp_path):
    file.write_text('players = "Ann, Ben"\nrounds = 5')
    Journey(tmp_path, config=file).roll(1)
    file.write_text('players = "Cy"\nrounds = “7”', "utf-8")
    for _ in range(2):
        table = Journey(tmp_path, config=file)
        assert (table.scene.title, table.scene.prompt) == ("Round 1 of 5", "Ben, press the button")
        assert table.notice.startswith("beetle.toml, line 2: use straight quotes")


@pytest.mark.parametrize("spoil", [Path.unlink, lambda file: file.write_text("")])
def test_a_file_that_is_lost_or_emptied_leaves_the_last_good_settings(file, tmp_path, spoil):
    file.write_text('screen = "epd4in2_V2"')
    Journey(tmp_path, config=file)
    spoil(file)
    table = Journey(tmp_path, config=file)
    assert table.loop.kiosk.plan.settings.screen == "epd4in2_V2"
    assert table.notice.startswith("beetle.toml")


def test_with_no_good_settings_yet_the_right_lines_still_choose_the_screen(file, tmp_path):
    file.write_text('screen = "epd4in2_V2"\nrules = british\nbutton_pin = 17')
    assert Journey(tmp_path, config=file).loop.kiosk.plan.settings.screen == "epd4in2_V2"


def test_every_setting_is_in_the_manual():
    manual = (Path(__file__).parents[2] / "docs" / "settings.md").read_text(encoding="utf-8")
    assert [key for key in READERS if f"`{key}`" not in manual] == []


def test_a_menu_choice_that_gave_way_to_an_option_comes_back_without_it(settings, tmp_path):
    Journey(tmp_path).press("organiser").menu_to("Teams").hold("organiser", 1)
    assert Journey(tmp_path, players=3).match.setup.options.teams == "none"
    assert 'teams = "pairs"  # menu' in settings("")


def test_the_name_stored_with_a_match_is_that_of_version_1():
    assert Sources({"teams": "pairs"}).asked() == (
        '{"mode":"table","rules":"classic","players":[],"computer":true,"rounds":null,'
        '"best_of":null,"first_to":null,"scoring":"parts","bonus":0,"starter":null,'
        '"teams":"pairs","pace":"turns"}'
    )


@pytest.mark.parametrize(
    ("hours", "time", "quiet"),
    [
        ("17:00-09:30", "23:00", True),
        ("17:00-09:30", "09:29", True),
        ("17:00-09:30", "09:30", False),
        ("12:00-13:00", "12:00", True),
        ("12:00-13:00", "14:00", False),
        (None, "03:00", False),
    ],
)
def test_quiet_hours(hours, time, quiet):
    assert is_quiet(hours, time) is quiet


def test_only_the_menu_choice_that_clashes_is_given_up(settings, tmp_path):
    table = Journey(tmp_path).press("organiser")
    table.menu_to("Rules").hold("organiser", 1).wait(1).menu_to("Starter").hold("organiser", 1)
    assert 'rules = "british"  # menu' in settings("", "--pace", "speed")


@pytest.mark.parametrize(("label", "given"), [("Rules", "Own"), ("Players", "2, named")])
def test_the_menu_can_go_back_to_the_rules_and_names_in_the_file(file, tmp_path, label, given):
    (tmp_path / "own.toml").write_text('name = "Own"\n[parts.cog]\nfaces = [1]')
    file.write_text('rules = "own.toml"\nplayers = "Ann, Ben"')
    Journey(tmp_path, config=file).press("organiser").menu_to(label).hold("organiser", 1)
    table = Journey(tmp_path, config=file).press("organiser").menu_to(label)
    assert table.row.value != given
    assert table.keys("left").row.value == given


def test_the_defaults_printed_for_one_player_are_those_against_the_computer(settings):
    printed = tomllib.loads(settings("players = 1"))
    assert (printed["best_of"], printed["starter"], "rounds" in printed) == (3, "loser", False)


def test_the_drive_options_are_taken(settings):
    printed = settings("", "--table", "4", "--drive-key", "sesame")
    assert "table = 4  # option" in printed
    assert "sesame" not in printed


def test_settings_are_still_checked_when_the_stored_games_are_damaged(tmp_path, capsys):
    (tmp_path / "beetle.sqlite").write_text("rubbish " * 100)
    assert run(["settings", "--state-dir", str(tmp_path), "--rounds", "5"]) == 0
    out, err = capsys.readouterr()
    assert "rounds = 5  # option" in out
    assert "cannot be read" in err


@pytest.mark.parametrize("path", ["~nobody-at-all/own.toml", "x" * 300])
def test_a_path_that_leads_nowhere_does_not_stop_the_service(file, tmp_path, path):
    file.write_text(f'rules = "{path}"')
    assert "last good settings" in Journey(tmp_path, config=file).notice
