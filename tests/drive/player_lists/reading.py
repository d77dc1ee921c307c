"""Short ways to ask what became of a list."""

from beetle_kiosk.drive.player_lists import read_list


def read(data, column="", encoding=""):
    return read_list(data, "The list", column, encoding)


def flags(found):
    return {line.name: line.why for line in found.lines if line.taken and line.why}


def left_out(found):
    return [line.text for line in found.lines if not line.taken]


def choices(data):
    """The names that each answer gives, for a list that must ask."""
    found = read(data)
    assert (found.columns, found.lines) == (None, [])
    return {each.numbers: read(data, each.numbers).names for each in found.candidates}
