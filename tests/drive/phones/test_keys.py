"""Keys and withdrawn links outlive the loss of a file, or else fail shut and say so."""

import random
import shutil
import sys
from contextlib import closing, contextmanager

import pytest

from beetle_kiosk.drive.host.manager import DriveManager
from beetle_kiosk.drive.host.phones.links import TableLinks
from beetle_kiosk.drive.server import make_site
from tests.drive.hall import CLASSIC
from tests.storage.disks import flip, full_disk

CHOICES = "table-links.json", "copy-of-table-links.json"


@contextmanager
def hosting(folder):
    with closing(DriveManager(folder, CLASSIC)) as manager:
        site = make_site(manager, folder, "127.0.0.1")
        with closing(site.phones._store):
            yield site


def started(folder):
    with hosting(folder) as site:
        return site.phones.links, site.manager.now.recovery


@pytest.fixture
def signs(tmp_path):
    """Table 1's sign, and table 2's from before and after its link was replaced."""
    links = TableLinks(tmp_path)
    old = links.code(2)
    links.replace(2)
    return links.code(1), old, links.code(2)


def opens(links, signs):
    return [links.on and links.table_of(code) for code in signs]


def test_no_flipped_bit_changes_a_sign_or_brings_back_a_link(tmp_path, signs):
    files, luck = {path: path.read_bytes() for path in tmp_path.iterdir()}, random.Random(1)
    assert len(files) == 4
    for path, contents in files.items():
        for bit in luck.sample(range(len(contents) * 8), 25):
            flip(path, bit)
            links = TableLinks(tmp_path)
            assert (links.on, links.code(1), links.code(2)) == (True, signs[0], signs[2])
            assert {path: path.read_bytes() for path in files} == files


@pytest.mark.parametrize("gone", [*CHOICES, "copy-of-tables.key"])
def test_a_lost_file_is_made_again(tmp_path, signs, gone):
    (tmp_path / gone).unlink()
    links, told = started(tmp_path)
    assert (opens(links, signs), told, (tmp_path / gone).exists()) == ([1, None, 2], "", True)


@pytest.mark.parametrize("stale", CHOICES)
def test_the_later_of_two_copies_stands(tmp_path, signs, stale):
    earlier, links = (tmp_path / stale).read_bytes(), TableLinks(tmp_path)
    links.replace(1)
    (tmp_path / stale).write_bytes(earlier)
    assert opens(TableLinks(tmp_path), signs) == [None, None, 2]


def test_with_both_copies_lost_the_links_are_off_and_the_organiser_is_told(tmp_path, signs):
    for name in CHOICES:
        (tmp_path / name).unlink()
    for _ in ("at once", "after a restart"):
        links, told = started(tmp_path)
        assert not links.on and told.count("table links are off") == 1


def test_deleting_the_key_retires_the_signs_and_says_how_to_go_back(tmp_path, signs):
    (tmp_path / "tables.key").unlink()
    links, told = started(tmp_path)
    assert opens(links, signs) == [None] * 3
    assert "already printed no longer work" in told and "tables.old-key over tables.key" in told
    shutil.copy(tmp_path / "tables.old-key", tmp_path / "tables.key")
    assert opens(started(tmp_path)[0], signs) == [1, None, 2]


def test_a_key_lost_with_its_copy_is_not_replaced_in_silence(tmp_path, signs):
    for path in tmp_path.glob("*tables.key"):
        path.unlink()
    assert "tables.key was missing" in started(tmp_path)[1]


def test_another_computers_key_can_be_copied_in(tmp_path, signs):
    TableLinks(tmp_path / "hall")
    shutil.copy(tmp_path / "tables.key", tmp_path / "hall")
    links, told = started(tmp_path / "hall")
    assert links.table_of(signs[0]) == 1 and "tables.key was changed" in told


@pytest.mark.skipif(sys.platform == "win32", reason="Windows removes no open file")
def test_keys_come_back_with_a_folder_that_is_removed_while_the_host_runs(tmp_path, signs):
    with hosting(tmp_path) as site:
        shutil.rmtree(tmp_path)
        site.manager.tend()
    with hosting(tmp_path) as again:
        assert (again.keys, again.kiosk_key) == (site.keys, site.kiosk_key)
        assert opens(again.phones.links, signs) == [1, None, 2]


def test_signs_can_be_printed_from_a_full_disk(tmp_path, signs):
    (tmp_path / "copy-of-tables.key").unlink()
    with full_disk():
        assert opens(TableLinks(tmp_path), signs) == [1, None, 2]
