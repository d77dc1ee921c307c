"""The order of assembly: what is in place at each step, and which way each new part goes in."""

from dataclasses import dataclass, field

from . import sizes
from .boards import BODY, HOLDER, STOPS, boards, guard, trial_pieces
from .fittings import cables, fasteners, fittings, nuts, screws, straight_ribbon
from .printer import halves, join
from .shapes import Point, Solid, block, spot
from .sizes import DEPTH, HEIGHT, Design


@dataclass(frozen=True)
class Slide:
    """Parts that come in together, in a straight line from `start` away from their places."""

    parts: tuple[str, ...]
    start: Point
    arrows: tuple[Point, ...] = ()
    """Where each arrow ends."""


@dataclass(frozen=True)
class Step:
    title: str
    view: tuple[float, float]
    fixed: tuple[str, ...]
    moves: tuple[Slide, ...] = ()
    labels: dict[str, str] = field(default_factory=dict)
    upside_down: bool = False


def solids(design: Design) -> dict[str, Solid]:
    """Everything that a step can name."""
    flat = [*boards(design).values(), guard(design), *trial_pieces(design)]
    wires = {name: cable.solid for name, cable in cables(design).items()}
    bought = fittings(design) | fasteners(design) | join(design)
    bought["straight ribbon"] = straight_ribbon(design)
    return {b.name: b.solid for b in flat} | halves(design) | bought | wires | _close_up(design)


def _close_up(design: Design) -> dict[str, Solid]:
    """A scrap of the right side and of the button plate, round one screw."""
    made, lid = boards(design), design.lid("button plate")
    at = design.lid_screws["button plate"][-2]
    x, y, z = spot(lid, at)
    near = block((x - 18, x + 18), (y - 16, y + 16), (z - 24, z + 9))
    return {
        "some side": made["right side"].solid ^ near,
        "some lid": made["button plate"].solid ^ near,
        "one of the nuts": nuts(lid, [at], sizes.NUT_DEPTH),
        "one of the screws": screws(lid, [at], design.thickness, sizes.SCREW_LENGTH),
    }


_NUTS = "button plate nuts", "frame nuts", "door nuts"
_INSIDE = "Pi", "header", "speaker", "lamp driver", "organiser's button"
_FLOOR_WIRES = "plugs", "speaker lead", "lamp driver wires", "organiser's wires"
_SANDWICH = *HOLDER, "panel", "guard", "frame", "holder screws", "holder nuts"
_BEHIND = "ribbon", "adapter", "flat cable", "driver board"
_BUTTON = "button plate", "dome", "button's nut", "switch"


def steps(design: Design) -> dict[str, Step]:
    """By the name of its picture."""
    return _body(design) | _screen(design) | _closing(design)


def finished(design: Design) -> tuple[str, ...]:
    last = _closing(design)["door"]
    return last.fixed + tuple(part for move in last.moves for part in move.parts)


def _named(*parts: str) -> dict[str, str]:
    return {part: part[0].upper() + part[1:] for part in parts}


def _out(design: Design, lid: str, far: float) -> Point:
    x, y, z = design.lid(lid)[:3, 2] * far
    return x, y, z


def _body(design: Design) -> dict[str, Step]:
    walls, edge = BODY[1:], sizes.WIDTH / 2
    sides = (
        Slide(
            ("left side",),
            (-75, 0, 0),
            ((-edge - 6, 0, 67), (-edge - 6, design.divider, 56), (-edge - 6, design.bracket, 40)),
        ),
        Slide(("right side",), (75, 0, 0), ((edge + 6, 0, 67), (edge + 6, design.divider, 56))),
    )
    down = Slide(walls, (0, 0, 75), ((-60, 1, 2), (60, 1, 2), (edge, 85, 2), (edge, 215, 2)))
    places = sizes.SPEAKER_AT, sizes.BREADBOARD_AT, sizes.PI_AT - 28 - 45j
    drop = Slide(_INSIDE[:-1], (0, 0, 125), tuple((at.real, at.imag, 0) for at in places))
    at = sizes.ORGANISER_AT
    push = Slide(_INSIDE[-1:], (0, 90, 0), ((at.real, design.bracket, at.imag),))
    halved = (
        Slide(("front half",), (0, -60, 0), ((edge + 3, design.divider - 4, 40),)),
        Slide(("join screws",), (0, -88, 0)),
        Slide(("join nuts",), (0, 25, 0)),
    )
    return {
        "test": Step(
            "Try the test piece",
            (-15, 50),
            ("test piece",),
            (Slide(("key",), (0, 0, 40), ((27, 32, 0),)),),
            _named("key", "test piece"),
        ),
        "walls": Step("Join the walls", (12, 42), walls[2:], sides, _named(*walls)),
        "floor": Step("Lower them onto the floor", (30, 28), ("floor",), (down,), _named("floor")),
        "halves": Step(
            "Printed: bolt the halves together",
            (52, 42),
            ("back half",),
            halved,
            _named("front half", "back half") | {"join screws": "4 screws", "join nuts": "4 nuts"},
        ),
        "nuts": Step(
            "Put a nut in every cross",
            (58, 20),
            ("some side",),
            (
                Slide(("one of the nuts",), (24, 0, 0)),
                Slide(("some lid",), (0, 0, 14)),
                Slide(("one of the screws",), (0, 0, 34)),
            ),
            {"one of the nuts": "Nut, now", "some side": "Side"}
            | {"some lid": "Lid, later", "one of the screws": "Screw, later"},
        ),
        "inside": Step(
            "Fit what goes inside",
            (160, 50),
            (*BODY, *_NUTS),
            (drop, push),
            _named("Pi", *_INSIDE[2:]),
        ),
    }


def _screen(design: Design) -> dict[str, Step]:
    def lift(far: float, *parts: str) -> Slide:
        return Slide(parts, _out(design, "frame", far))

    back = design.lid("frame", design.holder_depth)
    corners = tuple(spot(back, at, 4) for at in sizes.HOLDER_SCREWS)
    layers = lift(55, "panel", "straight ribbon"), lift(105, "guard"), lift(155, "frame")
    return {
        "holder": Step(
            "Glue up the holder",
            (20, 30),
            ("backing",),
            (lift(40, "mount"), Slide(STOPS, _out(design, "frame", 75), corners)),
            _named("backing", "mount") | {STOPS[-1]: "4 stops"},
        ),
        "screen": Step(
            "Close the panel in",
            (-20, 19),
            HOLDER,
            (*layers, lift(180, "holder screws"), lift(-30, "holder nuts")),
            _named("panel", "frame")
            | {
                "straight ribbon": "Ribbon, over the notch",
                "guard": "Clear guard",
                "mount": "Holder",
            }
            | {"holder screws": "4 screws", "holder nuts": "4 nuts"},
        ),
        "ribbon": Step(
            "Turn it over, and connect the ribbon",
            (-20, 42),
            (*_SANDWICH, *_BEHIND),
            labels=_named(*_BEHIND),
            upside_down=True,
        ),
    }


def _closing(design: Design) -> dict[str, Step]:
    body = *BODY, *_NUTS, *_INSIDE, *_FLOOR_WIRES
    screen = *_SANDWICH, *_BEHIND
    button = (*_BUTTON, "volume button") if design.standing else _BUTTON
    lead = "mains lead" if design.standing else "power bank lead"
    wires = "panel cable", "button wires", "lamp wires"
    middle = sizes.BUTTON_AT.imag
    parts = (
        Slide(("dome",), (0, 0, 75), ((0, middle, HEIGHT + 4),)),
        Slide(("button's nut",), (0, 0, -45), ((0, middle, HEIGHT - 16),)),
        Slide(("switch",), (0, 0, -40)),
    )
    lids = [
        Slide(group, _out(design, lid, far))
        for lid, whole in (("frame", screen), ("button plate", button))
        for group, far in ((whole, 70), ((f"{lid} screws",), 105))
    ]
    closed = *body, *screen, *button, "frame screws", "button plate screws"
    door = [
        Slide(("door",), _out(design, "door", 230)),
        Slide(("door screws",), _out(design, "door", 260)),
    ]
    if not design.standing:
        bank = sizes.POWER_BANK_AT.real
        door.insert(0, Slide(("power bank",), (0, 190, 0), ((bank, DEPTH + 2, 40),)))
    return {
        "button": Step(
            "Put the big button in its plate",
            (22, 18),
            ("button plate",),
            parts,
            _named("dome", "button plate")
            | {"button's nut": "Its nut", "switch": "Switch and lamp"},
        ),
        "wires": Step(
            "Wire it up",
            (98, 76),
            (*body, *wires, lead, "switch"),
            labels=_named("speaker", "lamp driver", "organiser's button")
            | {"switch": "Big button's switch", "panel cable": "To the driver board"}
            | {lead: "To the power bank"},
        ),
        "lids": Step(
            "Screw the lids down",
            (38, 28),
            body,
            tuple(lids),
            {"frame screws": "4 screws", "button plate screws": "4 screws"},
        ),
        "door": Step(
            "Close the door",
            (138, 34),
            closed,
            tuple(door),
            _named("door", "power bank", "organiser's button") | {"door screws": "Thumb screws"},
        ),
    }
