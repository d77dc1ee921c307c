import csv
import io

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from beetle_kiosk.drive.player_lists import MOST_BYTES, MOST_NAME, MOST_PLAYERS
from beetle_kiosk.errors import BeetleError
from tests.drive.player_lists.reading import flags, left_out, read

NAMES = ("Renée Oakes", "Finn D’Arcy", "Anna Mae Björk")
A, B, C = NAMES

SHAPES = {
    "plain": f"{A}\n{B}\n{C}",
    "old Mac lines": f"Name\r{A}\r{B}\r{C}\r",
    "semicolons": f"Name;Paid\n{A};1,50\n{B};1,50\n{C};1,50\n",
    "semicolons and no header": f"{A};1,50\n{B};1,50\n{C};1,50\n",
    "bars": f"Paid|NAME\nyes|{A}\nno|{B}\nyes|{C}\n",
    "a stated separator": f"sep=;\nSeat;Player\n1;{A}\n2;{B}\n3;{C}\n",
    "a title about names": f"Hall fund, player names\n\nName;Paid\n{A};y\n{B};n\n{C};y",
    "a title and no header": f"Autumn Beetle Drive\n{A}\n{B}\n{C}",
    "two titles": f"Players\nName\n{A}\n{B}\n{C}",
    "gaps": f",,\n,Name,\n, {A} ,\n,,\n,{B}\u00a0,\n\n,\u200e{C},\n,,\n",
    "a total": f"Name,Paid\n{A},2\n{B},2\n{C},2\nTOTAL,6\n",
    "a total beside": f"No,Name\n1,{A}\n2,{B}\n3,{C}\nTotal,3\n",
    "headings again": f"Name,Paid\n{A},2\nName,Paid\n{B},2\n{C},2\n",
    "no header": f"1,{A},a@example.org,yes\n2,{B},b@example.org,no\n3,{C},c@example.org,yes",
    "answers after a comma": f"{A}, paid\n{B}, paid\n{C}, not paid",
    "an unknown heading": f"Wer,Email\n{A},a@example.org\n{B},b@example.org\n{C},c@example.org",
    "a form": f'Team name,Your name (in full):,Diet\nRed,{A},"Egg,\nsoya"\nTan,{B},\nSky,{C},',
    "surname first": "Surname,Age,First Name\nOakes,9,Renée\nD’Arcy,8,Finn\nBjörk,7,Anna Mae",
    "name and surname": "Name\tSurname\nRenée\tOakes\nFinn\tD’Arcy\nAnna Mae\tBjörk",
    "a database": "last_name,firstName\nOakes,Renée\nD’Arcy,Finn\nBjörk,Anna Mae",
    "French": "Nom;Prénom\nOakes;Renée\nD’Arcy;Finn\nBjörk;Anna Mae",
    "numbered": f"1. {A}\n2) {B}\n3.{C}",
    "counted": f"1 {A}\n2 {B}\n3 {C}",
    "bulleted": f"Coming so far:\n• {A}\n- {B}\n* {C}",
    "bullets from Word": f"\uf0b7\t{A}\n\uf0b7\t{B}\n\uf0b7\t{C}",
    "contact details": f"{A} <r@example.org>\n{B} - 07700 900123\n{C}",
    "bold from a chat": f"*{A}*\n**{B}**\n{C}",
    "a ticket list": f"Ticket name,Ticket holder name\nAdult,{A}\nChild,{B}\nDay,{C}",
    "a question": f"Who’s coming?\n{A}\n{B}\n{C}",
    "trailing commas": f"{A},\n{B},\n{C}",
    "ages that read like headings": f"{A},Adult\n{B},Child\n{C},Child",
    "a word among prices": f"{A},free\n{B},5\n{C},5",
    "an unknown heading over dates": f"Elev;Född\n{A};2019-02-03\n{B};2018-04-05\n{C};2019-06-07",
    "an unknown heading over words": f"Schüler;Bezahlt\n{A};ja\n{B};nein\n{C};ja",
    "details above the headings": f"Event:,Supper\nDate:,5 May\nName,Paid\n{A},5\n{B},5\n{C},5",
    "two rows of headings": "Name,,Paid\nFirst,Last,\nRenée,Oakes\nFinn,D’Arcy\nAnna Mae,Björk",
    "a stray tab": f"{A.replace(' ', chr(9))};5\n{B};5\n{C};5",
    "few values beside": f"{A},F,Oak\n{B},M,Oak\n{C},F,Oak",
    "a first row that is unlike the rest": f"{A},Day pass\n{B},Child\n{C},Child\n,Day pass",
    "a quoted reply": f"> {A}\n> {B}\n>> {C}",
    "a chat": "\n".join(f"[10:02, 03/03/2031] Jean: {name}" for name in NAMES),
    "colours from a terminal": f"\x1b[1;32mName\x1b[0m\n\x1b]0;title\x07{A}\n{B}\x9b2J\n\u202e{C}",
    "tables": f"Table 1\n{A}\n{B}\nTable 2\n{C}",
}


@pytest.mark.parametrize("shape", SHAPES)
def test_every_shape_gives_the_same_names(shape):
    found = read(SHAPES[shape])
    assert (found.names, flags(found)) == (NAMES, {})


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_any_encoding(encoding):
    assert read(SHAPES["semicolons"].encode(encoding)).names == NAMES


@pytest.mark.parametrize("top", ["", "Name\n"])
@pytest.mark.parametrize("quote", ["", '"'])
def test_a_comma_inside_a_name_is_kept(top, quote):
    names = ("Oakes, Renée", "Björk, Anna Mae", "D’Arcy, Finn")
    found = read(top + "\n".join(f"{quote}{name}{quote}" for name in names))
    assert (found.names, flags(found)) == (names, {})


@pytest.mark.parametrize(
    "name",
    ["Guest", "Gary Player", "Name to follow", '"Buzz" Hart', '"Open quote', "Ζωή", "=1+A", "Jo"],
)
def test_an_odd_name_stays_in_its_place(name):
    assert read(f"{A}\n{name}\n{B}\n{C}").names == (A, name, B, C)


@pytest.mark.parametrize(
    "row", ["Hart family x4", "Tom & Ann", "Tom and Ann", "Ann Lee, Bob Ray", "Jo +1", '"Jo\nAl"']
)
def test_a_row_for_several_people_is_flagged_and_not_split(row):
    found = read(f"{A}\n{row}\n{B}")
    assert len(found.names) == 3
    assert flags(found) == {found.names[1]: "This may be more than one player."}


@pytest.mark.parametrize("names", [("Player 1", "Player 2"), ("P1", "P2"), ("Ann List", "Jo")])
def test_the_first_name_is_not_taken_for_a_heading(names):
    assert read("\n".join(names)).names == names


def test_a_name_that_a_stray_comma_cut_short_is_flagged():
    assert list(flags(read(f"Name,Paid\n{A},yes\nHart, Jo,no"))) == ["Hart"]


def test_repeats_are_flagged_and_not_merged():
    found = read(f"{A}\n{B}\n{A.upper()}")
    assert len(found.names) == 3
    assert set(flags(found)) == {A, A.upper()}


def test_names_along_one_line_are_split_with_a_flag():
    found = read(", ".join(NAMES))
    assert found.names == NAMES
    assert "3 names" in flags(found)[A]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("", "no names"),
        (b"%PDF-1.7\nwords", "save it as CSV"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\x00\x00", "save it as CSV"),
        (b"PK\x03\x04 and no more", "damaged"),
        ("Jo\n" + "1\n" * 20_000, "20,000 lines"),
        ("Jo\n" * (MOST_PLAYERS + 1), "1,000"),
        (b"a" * (MOST_BYTES + 1), "2,000 KB"),
        ("Name" + "," * 500 + "x\nJo", "columns"),
    ],
    ids=lambda value: repr(value)[:20],
)
def test_a_bad_list_is_refused_with_its_cause(data, cause):
    with pytest.raises(BeetleError, match=cause):
        read(data)


words = st.text("bdgkλжéö", min_size=2, max_size=8).map(str.title)


@given(
    st.lists(st.tuples(words, words).map(" ".join), min_size=1, max_size=20),
    st.sampled_from(",;\t|"),
    st.permutations(range(3)),
    st.sampled_from([csv.QUOTE_ALL, csv.QUOTE_MINIMAL]),
)
def test_whatever_a_spreadsheet_exports_reads_back(names, separator, order, quoting):
    rows = [("Name", "Notes", "Paid"), *((name, 'a, b; "c"\nd', "2,50") for name in names)]
    text = io.StringIO()
    csv.writer(text, delimiter=separator, quoting=quoting).writerows(
        [row[index] for index in order] for row in rows
    )
    assert read(text.getvalue().encode()).names == tuple(names)


@given(st.binary() | st.text('Name,;\t"\n\r 1.é-@', max_size=60))
def test_anything_gives_tidy_names_or_one_sentence(data):
    try:
        names = read(data).names
    except BeetleError as error:
        assert "\n" not in str(error)
    else:
        assert all(0 < len(name) <= MOST_NAME and name == name.strip() for name in names)


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("Ann Lee <a@example.org>, Bob Ray <b@example.org>", ("Ann Lee", "Bob Ray")),
        ('Lee, Ann <a@example.org>; "Ray, Bob" <b@example.org>;', ("Lee, Ann", "Ray, Bob")),
        ("1. Ann Lee ✅\n2. Bob Ray ✔️\n3.", ("Ann Lee", "Bob Ray")),
        (
            "To: 'Ann Lee' <a@example.org>\nCc: B Ray <b@example.org>; c@example.org",
            ("Ann Lee", "B Ray"),
        ),
        (
            "Ann Lee <a@example.org>, Bob\nRay <b@example.org>, Cy <c@example.org>",
            ("Ann Lee", "Bob Ray", "Cy"),
        ),
        ("Attendee #,First Name,Last Name\n9,Ann,Lee\n10,Bob,Ray", ("Ann Lee", "Bob Ray")),
    ],
)
def test_lists_from_emails_chats_and_ticket_sites(typed, names):
    assert read(typed).names == names


@pytest.mark.parametrize(
    "text", ["Name,Paid\n", "Name,Diet\n,Vegan\n,Nuts", "Paid\nyes\nno", "1\n2"]
)
def test_a_list_without_names_gives_none(text):
    assert read(text).names == ()


def test_the_longest_name_is_taken_and_a_longer_one_is_shown():
    found = read(f"{'a' * MOST_NAME}\n{'b' * (MOST_NAME + 1)}")
    assert found.names == ("a" * MOST_NAME,)
    assert "limit of 60" in found.lines[1].why


def test_small_letters_do_not_make_a_name_a_sentence():
    names = ("ann lee", "ana de la cruz", "mary ann van der berg")
    found = read("\n".join(names))
    assert (found.names, flags(found)) == (names, {})
    names = ("Mary ann lee", "Juan de la Cruz y Soto", "Bob ray")
    assert read("\n".join(names)).names == names


def test_two_surnames_before_a_comma_are_one_player():
    found = read('Pupil,Year\n"Vidal Roca, Eva Luz",1\n"Paz Rey, Juan Pablo",2')
    assert (len(found.names), flags(found)) == (2, {})


def test_rows_that_are_left_out_keep_their_text():
    found = read(f"Fete,\nName,Email\n{A},\n,lost@example.org\nTotal,2")
    assert [(line.row, line.text, line.why) for line in found.lines if not line.taken] == [
        (1, "Fete", "It stands above the headings."),
        (2, "Name, Email", "It is a heading."),
        (4, "lost@example.org", "It has no name."),
        (5, "Total, 2", "It is a total."),
    ]


LIST = "\n".join(NAMES)
SIGNATURE = "Val Orr\nHall Secretary\nElm Green"


@pytest.mark.parametrize(
    "message",
    [
        f"Hello Pat, these are the names\n\n{LIST}\n\nCheers, Val",
        f"Hello Pat, these are the names\n{LIST}\nThanks\nVal",
        f"Dear all,\n\nPlease find the list below.\n{LIST}\n\nKind regards\nVal Orr\nSecretary",
        f"From: Val Orr <v@example.org>\nSubject: names\n\n{LIST}\n\nSent from my phone",
        f"Voici les noms pour samedi :\n{LIST}\n\nMerci,\nVal",
        f"Please find them below.\nSome names:\n{LIST}",
        f"{A}\n{B}\nKit - ask for surname\n{C}",
        f"{A}\nkit@example.org\n{B}\n{C}",
        f"Hi Pat\n\nName\tPaid\n{A}\tyes\n{B}\tno\n{C}\tno\n\nThanks for doing this\nVal",
        f"Hi Pat, names below\n{A},5\n{B},5\n{C},5\nThanks, Val",
    ],
    ids=lambda message: message[:20],
)
def test_a_message_gives_its_names_and_shows_every_other_line(message):
    found = read(message)
    assert (found.names, flags(found)) == (NAMES, {})
    others = [line for line in message.splitlines() if line and not line.startswith(NAMES)]
    assert left_out(found) == [line.replace("\t", ", ") for line in others]


@pytest.mark.parametrize(
    ("message", "others"),
    [
        (f"Hi Pat,\n\n{A}, {B} and {C}.\n\nThanks,\nVal", ["Hi Pat,", "Thanks,", "Val"]),
        (f"Table 1: {A}; {B}; {C}", ["Table 1:"]),
    ],
)
def test_names_along_a_line_of_a_message_are_split_with_a_flag(message, others):
    found = read(message)
    assert (found.names, left_out(found)) == (NAMES, others)
    assert flags(found) == {A: "Its line was read as 3 names."}


def test_a_recipient_with_no_name_is_shown():
    found = read(f"{A} <r@example.org>, kit@example.org, {B} <f@example.org>")
    assert (found.names, left_out(found)) == ((A, B), ["kit@example.org"])


@pytest.mark.parametrize("sizes", [(1,) * 8, (4, 4, 4, 3), (3, 1, 2, 4), (7, 9)])
def test_empty_lines_that_only_set_a_list_out_raise_no_doubt(sizes):
    names = (f"Kit {letter}ay" for letter in "BCDFGHJKLMNPRSTW")
    found = read("\n\n".join("\n".join(next(names) for _ in range(size)) for size in sizes))
    assert (len(found.names), flags(found)) == (sum(sizes), {})


def test_a_thank_you_does_not_swallow_a_list_after_it():
    more = [f"Kit {letter}ay" for letter in "DFGHJKLM"]
    assert read("\n".join([LIST, "Thanks, and also these", *more])).names == (*NAMES, *more)


@pytest.mark.parametrize(
    ("text", "doubtful"),
    [
        (f"Teilnehmer\n{LIST}", ["Teilnehmer"]),
        (f"{LIST}\nChildren\nKit Orr", ["Children"]),
        (f"Hallo Petra,\n\n{LIST}\n\nViele Grüße\nKarl", ["Hallo Petra", "Viele Grüße", "Karl"]),
        (f"{LIST}\nKit Orr - vegetarian", ["Kit Orr - vegetarian"]),
        (f"{LIST}\nWaiting list:\nKit Orr\nAlso coming:\nVal Orr", ["Kit Orr", "Val Orr"]),
        (f"{A}\n{B}\nSome more names:\n{C}", [C]),
        (f"{LIST}\n\nKind regards,\n\n{SIGNATURE}", SIGNATURE.splitlines()),
        (f"{LIST}\n\n{SIGNATURE}", SIGNATURE.splitlines()),
        (f"Hi\n\n{A}\n{B}\n\nVal Orr\n\nSent from my phone", ["Val Orr"]),
        (f"{A}, {B}, {C}\n\nVal Orr", [A, "Val Orr"]),
        (f"{LIST}\n--\n{SIGNATURE}", SIGNATURE.splitlines()),
        (f"{A}\n\nCheers\n\n{SIGNATURE}", SIGNATURE.splitlines()),
        (f"{A}\n{B}\n\n{SIGNATURE}", [A, B, *SIGNATURE.splitlines()]),
        (f"{LIST}\nCofion cynnes\n{SIGNATURE}", ["Cofion cynnes", *SIGNATURE.splitlines()]),
        (f"{A}\n{B}\n\nGet Outlook for iOS", ["Get Outlook for iOS"]),
        (f"{LIST}\nGet Outlook for Android", ["Get Outlook for Android"]),
        (f"{LIST}\nNot coming\nKit Orr\nVal Orr", ["Not coming", "Kit Orr", "Val Orr"]),
        ("NOT COMING\nKit Orr\nVal Orr", ["NOT COMING", "Kit Orr", "Val Orr"]),
        (f"{LIST}\n\nApologies\nKit Orr\nVal Orr", ["Apologies", "Kit Orr", "Val Orr"]),
        (f"{LIST}\nApologies\nKit Orr", ["Apologies"]),
        (f"Name,Paid\n{A},5\n{B},5\nAway that night,\n{C},5", ["Away that night", C]),
        (f"No,Name\n1,{A}\n2,{B}\nAbsagen,\n3,{C}", [C]),
        (f"Name,Status\n{A},Confirmed\n{B},Cancelled by buyer", [B]),
        (f"Name,Booking cancelled\n{A},0\n{B},1\n{C},", [B]),
        (f"Name,Refunded\n{A},£0.00\n{B},£5.00\n{C},No", [B]),
        (f"Name,Coming?\n{A},Yes\n{B},No\n{C},", [B]),
        (f"{LIST}\nSi‰n Orr\nZoÃ« Orr", ["Si‰n Orr", "ZoÃ« Orr"]),
    ],
)
def test_a_line_that_could_be_a_player_is_taken_and_flagged(text, doubtful):
    assert list(flags(read(text))) == doubtful


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1252", ["Siân Orr", "Ann Lee", "Bob Ray"]),
        ("cp1252", ["Seán Webb", "Inês Black", "Éabha O’Neill"]),
        ("cp1250", ["Łukasz Wiśniewski", "Małgorzata Dąbrowska", "Paweł Woźniak"]),
        ("cp1251", ["Юлия Орлова", "Иван Соколов"]),
        ("cp1253", ["Ζωή Νικολάου", "Γιώργος Παππάς"]),
        ("cp1254", ["Ayşe Yılmaz", "Çağla Doğan", "Barış Şahin", "Oğuz Çelik", "Gül Aydın"]),
    ],
)
def test_text_that_is_not_unicode_says_how_it_was_read(encoding, names):
    found = read("\r\n".join(["Name,Paid", *(f"{name},5" for name in names)]).encode(encoding))
    assert (list(found.names), found.encoding) == (names, encoding)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le"])
def test_unicode_is_not_in_doubt(encoding):
    found = read(LIST.encode(encoding))
    assert (found.names, found.encoding) == (NAMES, "")


scraps = st.sampled_from(
    [*NAMES, "Name", "Surname", "Hi Pat,", "Thanks", "Total", "a@b.org", "<c@d.org>", "1", "yes"]
) | st.sampled_from([",", ", ", ";", "\t", "\n", "\n", "\n\n", ": ", " and ", "-", "x" * 59, " "])


@given(st.lists(scraps, max_size=30).map("".join), st.sampled_from(["", "1"]))
def test_every_row_is_shown_and_could_be_added(text, column):
    assume(text.strip(" ,;\t\n"))
    found = read(text, column)
    if found.columns:
        assert {line.row for line in found.lines} == set(found.grids[0].rows)
    for line in found.lines:
        assert line.taken or (line.why and line.text)
        assert 0 < len(line.name.strip()) <= MOST_NAME
