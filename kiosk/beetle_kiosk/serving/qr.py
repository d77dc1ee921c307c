"""A link as a QR code, for a terminal."""

import io

import click
import segno


def qr_code(link: str) -> str:
    """White on black whatever the terminal's own colours, or a light theme would invert it."""
    code = io.StringIO()
    segno.make(link).terminal(code, compact=True, border=2)
    rows = code.getvalue().splitlines()
    return "\n".join(click.style(row, "bright_white", "black") for row in rows)
