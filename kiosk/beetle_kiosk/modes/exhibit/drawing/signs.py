"""Signs that need no reading: a hand, the button, an hourglass, a loudspeaker and a globe."""

from io import BytesIO

import resvg_py
from PIL import Image

from beetle_kiosk.drawing.box import Box
from beetle_kiosk.drawing.cache import image_cache
from beetle_kiosk.drawing.canvas import Canvas, finish
from beetle_kiosk.drawing.medium import Medium
from beetle_kiosk.drawing.palette import CARD, GOLD, INK, RED, WHITE, Colour, mix

# Each is drawn in a square of 100. The hand and the button share theirs.
HAND = """
<path fill="{card}" d="M38 13C33 21 27 27 27 37c0 5 6 6 9 2l4-5v29c0 8 11 8 11 0V47
 c1 6 9 5 9-1c2 5 9 3 9-3c3 3 8 1 8-4c0-10-2-18-7-26z"/>
<path fill="none" stroke-width="1.7" d="M51 47v-9M60 46v-9M69 43v-7M40 34v-6"/>
<path fill="none" stroke-width="1.1" d="M43 62c0 4 5 4 5 0v-2h-5zM44 47h3M44 50h3
 M65 20l4 1M66 24l5 1M67 28l5 1"/>
<path fill="{sleeve}" d="M35 2h38l-1 12H36z"/>
<circle cx="66" cy="8" r="1.8" fill="{gold}" stroke="none"/>
"""
BUTTON = """
<path fill="{gold}" d="M11 83v5c0 13 69 13 69 0v-5z"/>
<ellipse cx="45.5" cy="83" rx="34.5" ry="9.5" fill="{pale}"/>
<path fill="{red}" d="M20 77c0-12 51-12 51 0v5c0 9-51 9-51 0z"/>
<path fill="none" stroke="{card}" stroke-width="1.6" d="M25 77c4 4 13 5 19 5"/>
<path fill="none" stroke="{ray}" d="M22 60l6 5M12 70l6 2M69 60l-6 5M79 70l-6 2"/>
"""
HOURGLASS = """
<path fill="{card}" d="M29 12c0 24 17 28 17 38S29 64 29 88h42c0-24-17-28-17-38s17-14 17-38z"/>
<path fill="{sand}" stroke="none" d="M38 31h24c-3 7-9 10-11 17v20
 c5 7 14 8 16 19H33c2-11 11-12 16-19V48c-2-7-8-10-11-17z"/>
<path fill="none" d="M23 12v76M77 12v76"/>
<path fill="{red}" d="M18 4h64v8H18zM18 88h64v8H18z"/>
"""
LOUDSPEAKER = """
<path fill="{gold}" stroke="{ray}" stroke-width="5" d="M8 37h18l24-21v68L26 63H8z"/>
<path fill="none" stroke="{ray}" stroke-width="7" d="M64 36c8 8 8 20 0 28M77 22c17 16 17 40 0 56"/>
"""
GLOBE = """
<g fill="none" stroke="{ray}" stroke-width="6"><circle cx="50" cy="50" r="42"/>
<ellipse cx="50" cy="50" rx="18" ry="42"/><path d="M11 36h78M11 64h78"/></g>
"""


def put_sign(canvas: Canvas, box: Box, *signs: str) -> None:
    """Put a sign in the largest square that the box holds."""
    square = box.middle(*[min(box.size)] * 2)
    for each in signs if square.w else ():
        canvas.paste(sign(each, square.w, canvas.medium), square.x, square.y)


@image_cache(16, 8)
def sign(drawing: str, side: int, medium: Medium) -> Image.Image:
    paints: dict[str, tuple[Colour, Colour]] = {
        "card": (CARD, WHITE),
        "gold": (GOLD, WHITE),
        "pale": (mix(GOLD, CARD, 0.5), WHITE),
        "red": (RED, INK),
        "sleeve": (RED, INK),
        "sand": (GOLD, INK),
        "ray": (GOLD, INK),
    }
    shapes = drawing.format_map(
        {name: f"rgb{pair[not medium.colour]}" for name, pair in paints.items()}
    )
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100" width="{side}"'
        f' height="{side}" stroke="rgb{INK}" stroke-width="2.3" stroke-linejoin="round"'
        f' stroke-linecap="round">{shapes}</svg>'
    )
    png = resvg_py.svg_to_bytes(svg_string=svg, skip_system_fonts=True)
    return finish(Image.open(BytesIO(bytes(png))).convert("RGBA"), medium.smooth)
