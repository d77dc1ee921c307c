"""Every command finds the same state folder."""

from contextlib import closing

import pytest

from beetle_kiosk.cli import host, run
from beetle_kiosk.drive.host.manager import DriveManager
from beetle_kiosk.settings import file as settings_file
from tests.drive.hall import CLASSIC


@pytest.fixture
def folders(tmp_path, monkeypatch):
    """The usual state folder, and one that the user's settings file names."""
    monkeypatch.setenv("STATE_DIRECTORY", str(tmp_path / "usual"))
    monkeypatch.setattr(settings_file, "personal", lambda: tmp_path / "beetle.toml")
    monkeypatch.setattr(host, "run_until_stopped", lambda work: work.close())
    settings_file.personal().write_text('state_dir = "named"')
    return tmp_path / "usual", tmp_path / "named"


def test_the_host_and_its_signs_use_the_folder_that_the_settings_name(folders, tmp_path, beetle):
    usual, named = folders
    beetle("sheets", "--only", "signs", "--tables", 1, "--out", tmp_path / "signs.pdf")
    key = (named / "drive" / "tables.key").read_bytes()
    beetle("host", "--bind", "127.0.0.1")
    assert (named / "drive" / "drive.sqlite3").exists() and not usual.exists()
    assert (named / "drive" / "tables.key").read_bytes() == key


def test_a_drive_that_is_in_the_usual_folder_is_not_left_behind(folders, tmp_path, capsys):
    usual, named = folders
    with closing(DriveManager(usual / "drive", CLASSIC)):
        (named / "drive").mkdir(parents=True)  # As a backup leaves it.
    assert run(["host", "--bind", "127.0.0.1"]) == 0
    assert f"move it to {named}" in capsys.readouterr().err
    assert (usual / "host.lock").exists() and not list((named / "drive").iterdir())


def test_a_kiosks_card_does_not_move_the_drive_from_its_home_page(folders, monkeypatch, beetle):
    usual, named = folders
    card = settings_file.personal().rename(usual.with_name("card.toml"))
    monkeypatch.setattr(settings_file, "ON_THE_CARD", card)
    beetle("host", "--bind", "127.0.0.1")
    assert (usual / "drive").exists() and not named.exists()
