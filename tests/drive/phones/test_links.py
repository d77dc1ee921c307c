"""The codes on the signs."""

from contextlib import closing

import zxingcpp
from pypdf import PdfReader

from beetle_kiosk.cli import run
from beetle_kiosk.drive.host import hall_wifi
from beetle_kiosk.drive.host.bulletins import _species
from beetle_kiosk.drive.host.manager import DriveManager
from beetle_kiosk.drive.host.phones.links import TableLinks
from beetle_kiosk.drive.server import make_site
from beetle_kiosk.modes.drive_table.round import SavedRound
from beetle_kiosk.storage.wishes import Hosting, Wishes
from tests.drive.hall import CLASSIC
from tests.poppler import rasterise


def scanned(pdf, page):
    picture = rasterise(pdf.read_bytes(), 70, "-f", page, "-l", page)[0]
    return [each.text for each in zxingcpp.read_barcodes(picture)]


def test_a_sign_printed_before_the_host_has_ever_run_opens_its_table(tmp_path):
    pdf = tmp_path / "signs.pdf"
    printing = ["sheets", "--only", "signs", "--tables", "2", "--out", str(pdf)]
    assert run([*printing, "--state-dir", str(tmp_path)]) == 0
    with closing(DriveManager(tmp_path / "drive", CLASSIC)) as manager:
        links = make_site(manager, tmp_path / "drive", "127.0.0.1").phones.links
    assert scanned(pdf, 2) == [f"http://{links.host_name}:8013{links.path(2)}"]


def test_replacing_one_link_changes_no_other_and_lasts(tmp_path):
    links = TableLinks(tmp_path)
    before = {table: links.code(table) for table in range(1, 251)}
    assert [links.table_of(code) for code in before.values()] == list(before)
    links.replace(3)
    for each in (links, TableLinks(tmp_path)):
        assert [at for at, code in before.items() if each.table_of(code) != at] == [3]
        assert each.table_of(each.code(3)) == 3
    assert TableLinks(tmp_path / "another").table_of(before[1]) is None


def test_a_damaged_file_cannot_bring_back_a_replaced_link_unseen(tmp_path, caplog):
    TableLinks(tmp_path).replace(3)
    (tmp_path / "table-links.json").write_bytes(b"\xff{")
    (tmp_path / "copy-of-table-links.json").unlink()
    assert (TableLinks(tmp_path).on, TableLinks(tmp_path).printed(4, 8013)) == (False, ())
    assert "table links are off" in caplog.text


def test_a_species_has_one_mix_a_round_for_the_whole_hall():
    def recipes(round_, table, species):
        sitting = SavedRound("d", round_, table, round_, 3, CLASSIC, species=species, mixed=True)
        return [sitting.appearance.recipe(0, seat) for seat in range(4)]

    one = recipes(1, 1, (0, 1, 2, 3))
    assert one == recipes(1, 2, (3, 2, 1, 0))[::-1] != recipes(2, 1, (0, 1, 2, 3))
    assert len({tuple(map(each.style, ("head", "eye", "feeler", "leg"))) for each in one}) == 4


def test_a_player_keeps_their_species_unless_it_is_taken():
    assert _species((1, 2, 3, 4)) == (0, 1, 2, 3)
    assert _species((8, None, 2, 6)) == (0, 2, 1, 5)


def test_signs_carry_the_wifi_and_hold_the_address_only_on_a_pis_own(tmp_path):
    def printed():
        words = "--only=signs", "--tables=1", f"--out={pdf}", f"--state-dir={tmp_path}"
        assert run(["sheets", *words]) == 0
        return set(scanned(pdf, 1)), PdfReader(pdf).pages[0].extract_text()

    pdf, links, wishes = tmp_path / "signs.pdf", TableLinks(tmp_path / "drive"), Wishes(tmp_path)
    hall_wifi.save(tmp_path / "drive", "Caffi Tŷ; 2 ", 'tea,"cake":1')
    wishes.set_hosting(Hosting(own_wifi=False))
    codes, text = printed()
    joins = r"WIFI:T:WPA;S:Caffi Tŷ\; 2;P:tea\,\"cake\"\:1;;"
    assert codes == {joins, f"http://{links.host_name}:8013{links.path(1)}"}
    assert "Caffi Tŷ; 2" in text and 'tea,"cake":1' in text
    wishes.set_hosting(Hosting(own_wifi=True))
    (codes, text), own = printed(), wishes.hotspot()
    joins = f"WIFI:T:WPA;S:{own.name};P:{own.password};;"
    assert codes == {joins, f"http://10.42.0.1:8013{links.path(1)}"} and "cake" not in text


def test_signs_are_printed_without_codes_if_the_state_folder_cannot_be_read(tmp_path, capsys):
    (tmp_path / "file").touch()
    words = (
        "--only=signs",
        "--tables=1",
        f"--out={tmp_path}/a.pdf",
        f"--state-dir={tmp_path}/file/x",
    )
    assert run(["sheets", *words]) == 0
    assert "no codes" in capsys.readouterr().err
