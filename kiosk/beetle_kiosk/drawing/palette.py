"""The house colours. In 1 bit the pale ones are white and the rest are black."""

Colour = tuple[int, int, int]

INK = (0x1F, 0x1A, 0x17)
PAPER = (0xF7, 0xEF, 0xDC)
RED = (0xB5, 0x36, 0x2A)
GREEN = (0x2F, 0x6B, 0x45)
GOLD = (0xD9, 0xA3, 0x2B)
BLUE = (0x27, 0x59, 0x7F)
WHITE = (0xFF, 0xFF, 0xFF)
CARD = (0xFF, 0xFB, 0xF0)
FADED = (0x6E, 0x60, 0x50)
HAIRLINE = (0xBC, 0xAB, 0x8C)
SUNLIGHT = (0xFF, 0xCD, 0x3C)
CLOTH = (0x1C, 0x3D, 0x30)
"""A book's binding: the ground of the strip where the die is rolled."""

SEATS = (RED, (0x8F, 0x52, 0x1A), (0x14, 0x70, 0x70), BLUE, (0x6B, 0x3D, 0x8C), (0x3B, 0x72, 0x2A))
"""In the order of the built-in beetles, whose colours they share."""


def seat_colour(seat: int) -> Colour:
    return SEATS[seat % len(SEATS)]


def mix(base: Colour, other: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(base, other, strict=True))
    return red, green, blue


def pale(colour: Colour) -> bool:
    return sum(colour) > 570


def contrast(one: Colour, other: Colour) -> float:
    """WCAG's contrast ratio of two colours, from 1 to 21."""
    darker, lighter = sorted(map(_luminance, (one, other)))
    return (lighter + 0.05) / (darker + 0.05)


def _luminance(colour: Colour) -> float:
    red, green, blue = (
        level / 3294.6 if level <= 10 else ((level / 255 + 0.055) / 1.055) ** 2.4
        for level in colour
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue
