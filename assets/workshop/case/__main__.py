"""Write the case's files: `make manual` makes the ready ones, and this makes other sizes."""

from collections.abc import Iterator
from math import isfinite
from pathlib import Path

import click

from . import laser, printer
from .sizes import THICKEST, THINNEST, TILTS, Design
from .template import template

OWN = Path("build", "case")


def files(
    thickness: float = Design.thickness,
    kerf: float = laser.KERF,
    button_hole: float = Design.button_hole,
    sheet: tuple[float, float] = laser.SHEET,
) -> Iterator[tuple[str, bytes]]:
    for kind in TILTS:
        design = Design(kind, thickness, button_hole)
        yield from ((f"laser/{name}", data) for name, data in laser.files(design, kerf, sheet))
        yield from ((f"printer/{name}", data) for name, data in printer.files(design))
    yield "box-template.pdf", template(Design(button_hole=button_hole))


@click.command(context_settings={"show_default": True})
@click.option(
    "--thickness",
    type=click.FloatRange(THINNEST, THICKEST),
    default=Design.thickness,
    help="Of the sheet, as measured, or of a printed wall.",
)
@click.option(
    "--kerf",
    type=click.FloatRange(0, 0.5),
    default=laser.KERF,
    help="The width of the laser's cut.",
)
@click.option(
    "--button-hole",
    type=click.FloatRange(16),
    default=Design.button_hole,
    help="The big button's hole.",
)
@click.option(
    "--sheet", type=(float, float), default=laser.SHEET, help="The laser's bed: width and height."
)
def main(thickness: float, kerf: float, button_hole: float, sheet: tuple[float, float]) -> None:
    """Write a case's files into build/case. Sizes are in millimetres."""
    if not all(map(isfinite, (thickness, kerf, button_hole, *sheet))):
        raise click.UsageError("That is not a size.")
    if button_hole > (widest := Design(thickness=thickness).widest_button_hole):
        raise click.UsageError(
            f"At that thickness, the button's hole can be at most {widest:g} mm."
        )
    try:
        made = dict(files(thickness, kerf, button_hole, sheet))
    except laser.TooSmallError as error:
        raise click.ClickException(str(error)) from None
    for kind in TILTS:  # An earlier run may have needed more sheets.
        for old in OWN.glob(f"laser/{kind}-[0-9].*"):
            old.unlink()
    for name, data in made.items():
        (OWN / name).parent.mkdir(parents=True, exist_ok=True)
        (OWN / name).write_bytes(data)
    print(f"Wrote {len(made)} files in {OWN}")


if __name__ == "__main__":
    main()
