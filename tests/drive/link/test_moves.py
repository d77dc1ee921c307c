"""What the kiosks say of seats, when the organiser has changed them or cannot know them."""

from beetle_kiosk.drive.referee import actions as do
from tests.drive.hosting import names
from tests.drive.link.hall import Hall

NAME = dict(enumerate(names(13), 1))


def play(hall):
    hall.start().do(do.Claim(hall.attempt, 1))
    return hall.do(do.Finish(hall.attempt))


def test_a_table_that_closes_says_where_everyone_goes(tmp_path):
    with Hall(tmp_path, 13, (1, 2, 3, 4)) as hall:
        sent = play(hall.do(do.Leave(2))).drive.tables[3]
        drive, last = hall.do(do.EvenOut()).drive, hall.tables[3]
        assert "This table is closed" in last.words
        for player in {*sent, *drive.past[0].tables[3]} - {None}:
            assert f"{NAME[player]} goes to table {drive.table_of[player]}." in last.words


def test_nobody_is_told_to_stay_who_has_a_new_seat(tmp_path):
    with Hall(tmp_path, 8, movement="none") as hall:
        one, two = play(hall).do(do.Swap(1, 1, 2, sitter=2)).tables
        assert f"Seat 2: {NAME[1]}. Sits here now" in one.words
        assert ("Stay in" in one.words, "Stay in" in two.words) == (False, True)


def test_with_card_totals_a_ghost_sits_only_where_the_host_knows_of_one(tmp_path):
    with Hall(tmp_path, 7, cards=True) as hall:
        one, two = play(hall).do(do.Leave(2)).tables
        assert ("Ghost" in one.words, "Seat 4: Ghost" in two.words) == (False, True)
        hall.do(do.MarkSeat(2, 1, empty=True), do.MarkSeat(2, 4, empty=False))
        assert "Seat 1: Ghost" in two.words and "Seat 4: Player 4" in two.words
        assert hall.do(do.Add(1, here=True)).drive.table_of[8] == 2
        assert "Ghost" not in two.words
        hall.start().race(one).talk().do(do.Claim(hall.attempt, 7))
        assert hall.manager.now.name(7) + " wins round 2 |" in two.words
        assert hall.do(do.Finish(hall.attempt)).drive.past[1].players == {1, 3, 4, 5, 6, 7, 8}
