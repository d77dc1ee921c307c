"""Sheets to print, for any rule set.

Drawing is slow to import, so import `printing.assembly` only when there is something to print.
"""

KINDS = {
    "card": "Score cards",
    "child": "Child’s sheet",
    "signs": "Table signs",
    "guide": "One-page guide",
    "tally": "Classroom tally sheet",
    "certificate": "Certificates",
    "colouring": "Colouring sheets",
}
USUAL_KINDS = ("card", "child", "signs", "guide", "tally")
"""The rest are made only when asked for."""
PRIZES = {each: f"{each.title()} prize" for each in ("first", "second", "third", "booby")}
PAPERS = {"a4": (2100, 2970), "letter": (2159, 2794)}
"""In tenths of a millimetre, as all lengths on a sheet are."""
