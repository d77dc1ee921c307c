import pytest

from beetle_kiosk.errors import BeetleError
from tests.drive.player_lists.reading import choices, flags, read

PLAYERS = ("Ann Lee", "Bob Ray")


@pytest.mark.parametrize(
    "text",
    [
        "Buyer name,Name on ticket\nJo Hart,Ann Lee\nAl Penn,Bob Ray",
        "Next of kin name,Child\nJo Hart,Ann Lee\nAl Penn,Bob Ray",
        "Name,Emergency contact\nAnn Lee,Jo Hart\nBob Ray,Al Penn",
        "Name,Town,Team\nAnn Lee,Ely,Red Ants\nBob Ray,Bath,Tan Moths",
        "Buyer first name,Buyer surname,Guest first name,Guest surname"
        "\nJo,Hart,Ann,Lee\nJo,Hart,Bob,Ray",
        "Full name,Surname\nAnn Lee,Lee\nBob Ray,Ray",
        "First name,Last name,Full name\nAnn,Lee,Ann Lee\nBob,Ray,Bob Ray",
        "First name,Middle name,Last name\nAnn,May,Lee\nBob,Jo,Ray",
        "Name;Vorname;Klasse\nLee;Ann;3a\nRay;Bob;3b",
        "Id,Name,Who is playing?\n1,,Ann Lee\n2,,Bob Ray",
        "Id,Name,Tell us about yourself\n1,,Ann Lee\n2,,Bob Ray",
    ],
)
def test_headings_that_settle_it_need_no_question(text):
    assert read(text).names == PLAYERS


@pytest.mark.parametrize(
    ("text", "right"),
    [
        ("Carer name,Age,Pupil\nJo Hart,7,Ann Lee\nAl Penn,8,Bob Ray", "3"),
        ("Gymnast,Next of kin name\nAnn Lee,Jo Hart\nBob Ray,Al Penn", "1"),
        ("Name,Ticket for\nJo Hart,Ann Lee\nAl Penn,Bob Ray", "2"),
        ("Name,Ticket holder,Next of kin\nJo Hart,Ann Lee,Di Voss\nAl Penn,Bob Ray,Cy Orr", "2"),
        ("Navn;Efternavn;Bord\nAnn;Lee;1\nBob;Ray;2", "1+2"),
        ("Name,Sobrenome\nAnn,Lee\nBob,Ray", "1+2"),
        ("Etunimi;Sukunimi;Ikä\nAnn;Lee;7\nBob;Ray;8", "1+2"),
        ("Ann\tLee\nBob\tRay", "1+2"),
        ("Player 1,Player 2\nAnn Lee,Bob Ray", "1,2"),
        ("Name,Partner\nAnn Lee,Bob Ray", "1,2"),
        ("First name,Surname,First name,Surname\nAnn,Lee,Bob,Ray", "1+2,3+4"),
        (
            "Parent first name,Parent surname,Child first name,Child surname"
            "\nA,B,Ann,Lee\nC,D,Bob,Ray",
            "3+4",
        ),
    ],
)
def test_other_lists_ask_and_offer_the_right_answer(text, right):
    assert choices(text)[right] == PLAYERS


def test_a_buyer_who_repeats_is_not_taken_over_first_names():
    assert choices("Name,For\nJo Hart,Ann\nJo Hart,Bob\nAl Penn,Cy")["2"] == ("Ann", "Bob", "Cy")


@pytest.mark.parametrize("heading", ["Ticket holder", "Ticketholder", "Booked for", "Child coming"])
def test_a_buyer_under_name_is_not_taken_over_whoever_the_ticket_is_for(heading):
    text = f"Name,Email,{heading}\nJo Hart,j@example.org,Ann\nAl Penn,a@example.org,Bob"
    assert choices(text)["3"] == ("Ann", "Bob")


def test_a_form_that_books_a_family_can_give_every_column():
    form = "Timestamp,Player 1,Player 2,Player 3\n1/2/26,Ann,Bob,Cy\n1/2/26,Di,Ed,\n"
    assert choices(form)["2,3,4"] == ("Ann", "Bob", "Cy", "Di", "Ed")


def test_every_surname_is_joined():
    assert read("Nombre;Apellido 1;Apellido 2\nEva;Vidal;Roca").names == ("Eva Vidal Roca",)


def test_headings_that_cannot_be_told_from_names_are_flagged():
    assert list(flags(read("Ad,Soyad\nAyşe,Kaya\nAli,Demir", "1+2"))) == ["Ad Soyad"]


@pytest.mark.parametrize(
    ("column", "name"),
    [
        ("2", "Ann Lee"),
        ("first NAME", "Ann Lee"),
        ("2+", "Ann"),
        ("1", "Lee"),
        ("1+2", "Lee Ann"),
        (" 2 + 1 ", "Ann Lee"),
        ("First name+Surname", "Ann Lee"),
        ("Carer, if any", "Jo Hart"),
    ],
)
def test_a_column_is_given_by_number_or_heading(column, name):
    assert read('Surname,First name,"Carer, if any"\nLee,Ann,Jo Hart', column).names == (name,)


@pytest.mark.parametrize("column", ["0", "3", "1+3", "+", "Age"])
def test_a_column_that_is_not_there_is_named(column):
    with pytest.raises(BeetleError, match="has no column"):
        read("Name,Paid\nAnn Lee,5", column)


def test_the_buyer_is_not_taken_because_the_players_column_is_empty():
    assert read("Buyer name,Name on ticket\nJo Hart,\nAl Penn,").names == ()


def test_names_in_small_letters_are_still_names():
    assert read("ann lee,Ely\nbob ray,Ely\ncy orr,Bath\ndi fox,Ely").names[0] == "ann lee"
    assert choices("name,nazwisko\nann,lee\nbob,ray")["1+2"] == ("ann lee", "bob ray")
    assert choices("ann,Jo Hart\nbob,Al Penn\ncy,Di Voss")["1"] == ("ann", "bob", "cy")


def test_a_column_counts_however_far_along_or_down_it_starts():
    questions, answers = "Why?," * 20, "Because,"
    assert read(f"{questions}Name\n{answers * 20}Ann Lee").names == ("Ann Lee",)
    late = "Name,Guest\n" + "Ann Lee,\n" * 150 + "Bob Ray,Cy Orr"
    assert choices(late)["1,2"][-1] == "Cy Orr"
