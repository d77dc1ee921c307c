"""Which GPIO pin does what, by BCM number."""

from dataclasses import dataclass

from beetle_hardware.protocols import HardwareError

SEAT_BUTTONS = (4, 16, 19, 20, 21, 26)
SEAT_LAMPS = (13, 22, 23, 27, 14, 15)  # The last two need the serial port off.
VOLUME_BUTTON = 3  # A full build leaves only 2 and 3, which are free while I2C is off.

_SPI = {7: "CE1", 8: "CE0", 9: "MISO", 10: "MOSI", 11: "SCLK"}
_I2C = {2: "SDA", 3: "SCL"}
_USABLE = range(2, 28)  # 0 and 1 are kept for identifying HATs.
_OWNERS = {
    "big": "the big button",
    "organiser": "the organiser's button",
    "volume": "the volume button",
    "language": "the language button",
}


def button_use(name: str) -> str:
    return _OWNERS.get(name) or f"{name.replace('-', ' ')}'s button"


def lamp_use(name: str) -> str:
    return f"{_OWNERS.get(name) or name.replace('-', ' ')}'s lamp"


@dataclass(frozen=True)
class PinMap:
    """Which BCM pin does what."""

    button: int = 5
    lamp: int | None = 12
    organiser: int | None = 6
    volume: int | None = None
    language: int | None = None
    seat_buttons: tuple[int, ...] = ()
    seat_lamps: tuple[int, ...] = ()
    rst: int = 17
    dc: int = 25
    busy: int = 24
    pwr: int = 18
    clock_chip: bool = False

    @property
    def buttons(self) -> dict[str, int]:
        """The pin of each button that is fitted, by the button's name."""
        named = {"big": self.button, "organiser": self.organiser, "volume": self.volume}
        return _fitted(named | {"language": self.language}, self.seat_buttons)

    @property
    def lamps(self) -> dict[str, int]:
        """The pin of each lamp that is fitted, by its button's name."""
        return _fitted({"big": self.lamp}, self.seat_lamps)

    def uses(self, panel: bool) -> list[tuple[int, str]]:
        uses = [(pin, button_use(name)) for name, pin in self.buttons.items()]
        uses += [(pin, lamp_use(name)) for name, pin in self.lamps.items()]
        if panel:
            lines = {"RST": self.rst, "DC": self.dc, "BUSY": self.busy, "PWR": self.pwr}
            uses += [(pin, f"the panel's {line}") for line, pin in lines.items()]
            uses += [(pin, f"the panel's SPI {line}") for pin, line in _SPI.items()]
        return uses

    def check(self, panel: bool) -> None:
        taken = {pin: f"the clock chip's {line}" for pin, line in _I2C.items() if self.clock_chip}
        for pin, use in self.uses(panel):
            if pin not in _USABLE:
                raise HardwareError(
                    f"GPIO {pin} cannot be {use}",
                    "give a BCM number from "
                    f"{_USABLE[0]} to {_USABLE[-1]}, not a position on the header.",
                )
            if pin in taken:
                raise HardwareError(
                    f"GPIO {pin} is set as both {taken[pin]} and {use}",
                    "give each a pin of its own.",
                )
            taken[pin] = use


def _fitted(named: dict[str, int | None], seats: tuple[int, ...]) -> dict[str, int]:
    pins = {name: pin for name, pin in named.items() if pin is not None}
    return pins | {f"seat-{seat}": pin for seat, pin in enumerate(seats, 1)}
