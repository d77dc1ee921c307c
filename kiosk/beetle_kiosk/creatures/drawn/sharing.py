"""Share one sketch among the pieces that a roll gave, copying to any that were left out."""

from cmath import phase, rect
from itertools import compress
from operator import itemgetter

from beetle_kiosk.creatures.drawn.geometry import (
    Bounds,
    Line,
    Lines,
    Patch,
    closest,
    clusters,
    hull,
    length,
    nearest,
    runs,
    unit,
)
from beetle_kiosk.creatures.drawn.homes import Home
from beetle_kiosk.creatures.drawn.shapes import is_loop

_LONGEST_COPY, _COPIED_LINES, _COPIED_POINTS = 110, 8, 220
"""Five whole copies of a great scribble would hide the creature, and be slow to draw."""


def shared(lines: Lines, homes: dict[str, Home], holder: Patch) -> dict[str, Lines]:
    """Each piece's lines. What was drawn stays where it is, and is the piece that belongs there."""
    within = next(iter(homes.values())).within
    if not within:  # Legs that meet under the body, or are one line right across it, come apart.
        cut = (run for line in lines for run in runs(line, lambda p: p not in holder, 3))
        lines = tuple(run for run in cut if length(run) > 16 or run in lines) or lines
    groups = separate(lines, within) if within else _with_feet(separate(lines, False), holder)
    centres = [Bounds.of(group).centre for group in groups]
    pairs = sorted(
        (abs(centre - home.patch.bounds.centre), number, piece)
        for number, centre in enumerate(centres)
        for piece, home in homes.items()
    )
    largest = sorted(range(len(groups)), key=lambda n: -sum(map(length, groups[n])))[: len(homes)]
    owners: dict[int, str] = {}
    for _, number, piece in pairs:
        if number in largest and number not in owners and piece not in owners.values():
            owners[number] = piece
    for _, number, piece in pairs:
        owners.setdefault(number, piece)
    drawn: dict[str, Lines] = {}
    for number, piece in owners.items():
        drawn[piece] = (*drawn.get(piece, ()), *groups[number])
    copies = {piece: _copy(drawn, homes, piece, holder) for piece in homes if piece not in drawn}
    return drawn | copies


def separate(lines: Lines, rounds: bool) -> list[Lines]:
    """The things that were drawn. `rounds`, such as eyes, may touch one another."""
    if rounds:
        return _nested([each for group in clusters(lines, 2.5) for each in _by_loop(group)], rounds)
    return _nested(clusters(lines, 4), rounds)


def _with_feet(groups: list[Lines], holder: Patch) -> list[Lines]:
    """The groups, with any that lies beyond another joined to it, as a loose foot or shin does."""

    def gap(these: Lines, those: Lines) -> float:
        this, that = closest(sum(these, ()), sum(those, ()))
        return abs(this - that)

    limbs: list[tuple[float, Lines]] = []
    for far, group in sorted(((gap(g, holder.islands), g) for g in groups), key=itemgetter(0)):
        ways = [(gap(group, limb), n) for n, (near, limb) in enumerate(limbs) if far > near + 9]
        if ways and min(ways)[0] < far - (limb := limbs[at := min(ways)[1]])[0]:
            limbs[at] = limb[0], limb[1] + group
        else:
            limbs.append((far, group))
    return [group for _, group in limbs]


def _by_loop(lines: Lines) -> list[Lines]:
    loops = _nested([(line,) for line in lines if is_loop(line)], True)
    centres = [Bounds.of(each).centre for each in loops] or [0j]
    homes = [nearest(centres, Bounds.of([line]).centre) for line in lines]
    return [
        tuple(compress(lines, (home == each for home in homes))) for each in dict.fromkeys(homes)
    ]


def _nested(groups: list[Lines], rounds: bool) -> list[Lines]:
    """The groups, largest first. One that is inside another is part of it, as a pupil is."""
    outer: list[Lines] = []
    rings: list[Patch] = []
    for group in sorted(groups, key=lambda each: -Bounds.of(each).longer):
        centre = Bounds.of(group).centre
        around = next((n for n, ring in enumerate(rings) if centre in ring), None)
        if around is None:
            outer.append(group)
            walls = [line for line in group if rounds or is_loop(line, 0.5)]
            rings.append(Patch((hull(walls),) if walls else ()))
        else:
            outer[around] += group
    return outer


def _copy(drawn: dict[str, Lines], homes: dict[str, Home], piece: str, holder: Patch) -> Lines:
    """The most like piece that was drawn, mirrored or turned to suit this one's place."""
    middle, home = holder.bounds.centre, homes[piece]

    def mirrored(point: complex) -> complex:
        return middle - (point - middle).conjugate()

    source = min(drawn, key=lambda other: abs(mirrored(homes[other].root) - home.root))
    lines, was = _some(drawn[source]), homes[source].root
    if (was.real - middle.real) * (home.root.real - middle.real) < -25:
        lines, was = tuple(tuple(map(mirrored, line)) for line in lines), mirrored(was)
    if home.within:
        move, box = home.root - was, Bounds.of(drawn[source]).grown(7)
        centre = Bounds.of(lines).centre + move
        if centre in box:  # It would hide the one that was drawn.
            move += box.centre + unit(home.root - homes[source].root) * box.size.real * 0.8 - centre
        return tuple(tuple(point + move for point in line) for line in lines)
    _, root = closest(tuple(point for line in lines for point in line), holder.edge)
    to = root if abs(was - home.root) < 12 else nearest(holder.edge, home.root)
    turn = rect(1, 0.75 * phase(unit(to - middle) / unit(root - middle)))
    turn *= min(1, _LONGEST_COPY / max(1, Bounds.of(lines).longer))
    return tuple(tuple(to + (point - root) * turn for point in line) for line in lines)


def _some(lines: Lines) -> Lines:
    """As much of the lines as a copy takes, the longest first."""
    taken: list[Line] = []
    for line in sorted(lines, key=len, reverse=True)[:_COPIED_LINES]:
        if (room := _COPIED_POINTS - sum(map(len, taken))) > 0:
            taken.append(line[:room])
    return tuple(taken)
