import datetime
import io
import zipfile

import openpyxl
import pytest
from odf import opendocument, table, text

from beetle_kiosk.drive.player_lists.workbooks import MOST_UNPACKED
from beetle_kiosk.errors import BeetleError
from tests.drive.player_lists.reading import choices, left_out, read

BOOKINGS = [
    ["Harvest supper"],
    [],
    ["Booked", "Surname", "Forename", "Paid"],
    [datetime.date(2031, 9, 1), "Oakes", "Renée", 2.5],
    [datetime.date(2031, 9, 2), "Орлова", "Юлия", 2.5],
    [None, "Total", None, 5],
]


def saved(book):
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def xlsx(**sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name == "Hidden" else "visible"
        for row in rows:
            sheet.append(row)
    return saved(book)


def ods(**sheets):
    book = opendocument.OpenDocumentSpreadsheet()
    for name, rows in sheets.items():
        book.spreadsheet.addElement(sheet := table.Table(name=name))
        for values in rows:
            sheet.addElement(row := table.TableRow())
            for value in values:
                row.addElement(cell := table.TableCell(valuetype="string"))
                cell.addElement(text.P(text=str(value or "")))
            row.addElement(table.TableCell(numbercolumnsrepeated=1000))
        sheet.addElement(rest := table.TableRow(numberrowsrepeated=1_000_000))
        rest.addElement(table.TableCell(numbercolumnsrepeated=1024))
    return saved(book)


def edited(data, old, new):
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(file, "w", 8) as copy:
        assert any(old in source.read(name) for name in source.namelist())
        for name in source.namelist():
            copy.writestr(name, source.read(name).replace(old, new))
    return file.getvalue()


@pytest.mark.parametrize("make", [xlsx, ods])
def test_the_sheet_with_names_is_found(make):
    data = make(Costs=[["Item", "Cost"], ["Hall", 40], ["Tea", 6]], Bookings=BOOKINGS)
    assert read(data).names == ("Renée Oakes", "Юлия Орлова")


@pytest.mark.parametrize("make", [xlsx, ods])
def test_two_sheets_of_names_are_a_choice(make):
    data = make(Spring=[["Name"], ["Jo"]], Autumn=[["Name"], ["Al"]])
    assert choices(data) == {"1": ("Jo",), "2": ("Al",)}
    assert read(data, "autumn: name").names == ("Al",)


def test_a_hidden_sheet_is_passed_over_and_named():
    found = read(xlsx(Hidden=[["Name"], ["Jo"]], Now=[["Name"], ["Al"]]))
    assert (found.names, found.hidden_sheets) == (("Al",), ["Hidden"])


@pytest.mark.parametrize(
    ("make", "old", "new"),
    [
        (xlsx, b'<row r="4">', b'<row r="4" hidden="1">'),
        (
            ods,
            b'<table:table-row><table:table-cell office:value-type="string"><text:p>2031-09-01',
            b'<table:table-row table:visibility="filter">'
            b'<table:table-cell office:value-type="string"><text:p>2031-09-01',
        ),
    ],
)
def test_a_row_that_is_filtered_out_is_left_out_and_shown(make, old, new):
    found = read(edited(make(Costs=[["Hall", 40]], Bookings=BOOKINGS), old, new))
    assert found.names == ("Юлия Орлова",)
    assert "Renée Oakes" in left_out(found)


def test_a_row_hidden_in_one_sheet_stays_in_another():
    data = xlsx(Costs=[["Hall", 40], ["Urn", 2]], Bookings=[["Name"], [], ["Jo"]])
    assert read(edited(data, b'<row r="3">', b'<row r="3" hidden="1">')).names == ()
    data = xlsx(Costs=[["Hall", 40], ["Urn", 2]], Bookings=[["Name"], ["Jo"]])
    old = b'<row r="2"><c r="A2" t="inlineStr"><is><t>Urn'
    assert read(edited(data, old, old.replace(b'"2"', b'"2" hidden="1"'))).names == ("Jo",)


def test_a_vast_range_with_nothing_in_it_is_harmless():
    data = edited(xlsx(List=[["Name"], ["Jo"]]), b'ref="A1:A2"', b'ref="A1:XFD1048576"')
    data = edited(data, b"</sheetData>", b'<row r="999999"><c r="XFD999999"/></row></sheetData>')
    assert read(data).names == ("Jo",)


@pytest.mark.parametrize(
    ("make", "old", "new"),
    [
        (xlsx, b'r="A2"', b'r="XFD1048576"'),
        (xlsx, b"Jo", b"J" * MOST_UNPACKED),
        (ods, b"<table:table-row>", b'<table:table-row table:number-rows-repeated="999999">'),
        (ods, b'"string"', b'"string" table:number-columns-repeated="999999"'),
        (ods, b"Jo", b'J<text:s text:c="2000000000"/>o'),
    ],
    ids=["far cell", "unpacked", "rows", "columns", "spaces"],
)
def test_a_tiny_file_that_would_fill_memory_is_refused(make, old, new):
    with pytest.raises(BeetleError, match="limit"):
        read(edited(make(List=[["Name"], ["Jo"]]), old, new))


def test_other_zipped_files_and_broken_ones_are_named():
    with pytest.raises(BeetleError, match="The list is damaged"):
        read(edited(xlsx(List=BOOKINGS), b"</sheetData>", b""))
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("word/document.xml", "<document/>")
    with pytest.raises(BeetleError, match="not a spreadsheet"):
        read(file.getvalue())
