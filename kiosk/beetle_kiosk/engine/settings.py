"""Every setting, declared once: its default, how it is read, its option and its row of the menu."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, fields
from typing import Any, Literal, TypeVar, get_args

from beetle_hardware.epaper.models import PANELS
from beetle_hardware.pins import SEAT_BUTTONS, SEAT_LAMPS, PinMap
from beetle_kiosk.engine import setting_readers as readers
from beetle_kiosk.errors import BeetleError
from beetle_kiosk.files import values
from beetle_kiosk.game import words
from beetle_kiosk.game.setup import Length, Options, Pace, Player, Scoring, Starter, Teams

T = TypeVar("T")
Changes = Mapping[str, Any]
Group = Literal["game", "picture", "kiosk", "drive", "state", "file", "pins"]
"""Each command takes some groups as options, and each mode puts some in its menu."""


@dataclass(frozen=True)
class MenuOption:
    """A setting's row in the organiser's menu."""

    label: str
    about: str
    values: Mapping[str, Any]
    """By what each is called. A dict changes several settings at once."""
    other: Callable[["Settings"], str] = lambda settings: ""
    """What to call a value from the file that the menu does not offer."""


@dataclass(frozen=True)
class Setting:
    """How one key is read, and how it is offered as an option and in the menu."""

    group: Group
    takes: values.Reader[Any] | Collection[str]
    """Its reader, or the words that it can be."""
    help: str = ""
    metavar: str = ""
    menu: MenuOption | None = None
    secret: bool = False


def _key(
    default: T,
    group: Group,
    takes: values.Reader[Any] | Collection[str],
    help: str = "",
    **more: Any,
) -> T:
    return field(default=default, metadata={"setting": Setting(group, takes, help, **more)})


LENGTH_KEYS = ("rounds", "best_of", "first_to")
_NO_LENGTH = dict.fromkeys(LENGTH_KEYS)
_LENGTH = MenuOption(
    "Length",
    "When the match ends. A tie is shared.",
    {
        "3 rounds (usual)": _NO_LENGTH,
        **{words.counted(n, "round"): {**_NO_LENGTH, "rounds": n} for n in (1, 5, 10, 12)},
        **{f"Best of {n}": {**_NO_LENGTH, "best_of": n} for n in (3, 5)},
        **{f"First to {n}": {**_NO_LENGTH, "first_to": n} for n in (5, 50, 100)},
    },
    lambda settings: words.length(settings.options()).capitalize(),
)


@dataclass(frozen=True)
class Settings:
    """The values in force. None follows from the others. A senseless pairing is refused."""

    mode: str = _key("table", "kiosk", (), "What the kiosk is to be.")  # The modes give its words.

    rules: str = _key(
        "classic",
        "game",
        readers.path,
        "A rule set from `beetle rules`, or your own file.",
        metavar="NAME|FILE",
    )
    players: tuple[str, ...] | int = _key(
        (),
        "game",
        readers.players,
        'Names in seat order, as in "Ann,Ben", or a number from 1 to 6.',
        metavar="NAMES|N",
    )
    computer: bool = _key(
        True,
        "game",
        values.flag,
        "Whether one player gets the computer as an opponent.",
        menu=MenuOption(
            "One player",
            "Against the computer it is best of three, and the record is kept.",
            {"With computer": True, "Alone": False},
        ),
    )
    pace: Pace = _key(
        "turns",
        "game",
        get_args(Pace),
        "Take turns, roll at will, or let one press roll for all.",
        menu=MenuOption(
            "Play",
            "Speed has no turns, and needs a button or key for each seat.",
            {"In turns": "turns", "Speed": "speed", "One press for all": "together"},
        ),
    )
    teams: Teams = _key(
        "none",
        "game",
        get_args(Teams),
        "Who shares a creature.",
        menu=MenuOption(
            "Teams",
            "Pairs sit opposite each other and share a creature.",
            {"None": "none", "Pairs": "pairs", "The whole table": "table"},
        ),
    )
    scoring: Scoring = _key(
        "parts",
        "game",
        get_args(Scoring),
        "A point a part, or a point a round won.",
        menu=MenuOption(
            "Scoring",
            "What each round is worth.",
            {
                "A point a part": {"scoring": "parts", "bonus": 0},
                "Parts, and 5 to win": {"scoring": "parts", "bonus": 5},
                "Parts, and 10 to win": {"scoring": "parts", "bonus": 10},
                "A point a round won": {"scoring": "wins", "bonus": 0},
            },
            lambda settings: f"Parts, and {settings.bonus} to win",
        ),
    )
    bonus: int = _key(0, "game", values.whole(0, 100), "Extra points for finishing first.")
    rounds: int | None = _key(
        None, "game", values.whole(1, 99), "Play this many rounds (3 unless set).", menu=_LENGTH
    )
    best_of: int | None = _key(
        None,
        "game",
        values.whole(1, 99),
        "Play until someone has won the most of this many rounds.",
    )
    first_to: int | None = _key(
        None, "game", values.whole(1, 500), "Play until someone has this many points."
    )
    starter: Starter | None = _key(
        None,
        "game",
        get_args(Starter),
        "Who rolls first in each round.",
        menu=MenuOption(
            "Starter",
            "Who rolls first in each round.",
            {"Next seat (usual)": None, "Last round's loser": "loser", "Roll-off": "roll-off"},
            lambda settings: "Next seat",
        ),
    )
    pure: bool = _key(
        False,
        "game",
        values.flag,
        "Keep each beetle all of one species, with no mixed parts.",
        menu=MenuOption(
            "Beetles",
            "Mixed, each round brings new parts. A body stays the same all match.",
            {"Mixed": False, "Pure species": True},
        ),
    )
    draw: bool | None = _key(
        None,
        "game",
        values.flag,
        "Have everyone draw their own parts, or nobody. Unless set, each player chooses.",
        menu=MenuOption(
            "Drawing",
            "Who draws the parts that they win, with a finger or a mouse.",
            {"Each chooses": None, "Everyone": True, "Nobody": False},
        ),
    )

    layout: Literal["wall", "table"] = _key(
        "wall",
        "picture",
        ("wall", "table"),
        "An upright screen, or one lying flat on the table.",
        menu=MenuOption(
            "Screen",
            "Flat on the table, each creature faces its own edge.",
            {"Upright": "wall", "Flat on the table": "table"},
        ),
    )
    rotate: int = _key(
        0,
        "picture",
        readers.rotation,
        "Turn the whole picture.",
        metavar="0|90|180|270",
        menu=MenuOption(
            "Rotation", "Turn the whole picture.", {f"{n}°": n for n in (0, 90, 180, 270)}
        ),
    )

    screen: str | None = _key(
        None,
        "kiosk",
        ("window", "fullscreen", "terminal", "browser", *PANELS),
        "Where the game is shown.",
    )
    bind: str | None = _key(
        None,
        "kiosk",
        values.text(260),
        "Where the browser screen listens. By default, on every network, at port 8012.",
        metavar="ADDRESS[:PORT]",
    )
    link_key: str | None = _key(None, "file", readers.link_key, secret=True)
    emulate: bool = _key(
        False, "kiosk", values.flag, "Show the e-paper panel in a window, with no hardware."
    )
    buttons: Literal["keyboard", "gpio"] = _key(
        "keyboard",
        "kiosk",
        ("keyboard", "gpio"),
        "Where presses come from (gpio, with a real panel).",
    )
    cooldown: float | None = _key(
        None,
        "kiosk",
        values.seconds(0, 10),
        "How long a button ignores presses after one that counts.",
        metavar="SECONDS",
    )
    volume: int = _key(
        8,
        "kiosk",
        values.whole(0, 10),
        "How loud the sound is.",
        metavar="0-10",
        menu=MenuOption(
            "Volume", "How loud the voice is.", {str(n or "Off"): n for n in range(11)}
        ),
    )
    state_dir: str | None = _key(
        None, "state", readers.path, "Where scores and choices are kept.", metavar="DIR"
    )

    sound_card: str | None = _key(None, "file", values.text(40))
    partials: int = _key(5, "file", values.whole(0, 50))
    title: str = _key("Build a beetle", "file", values.text(80))
    languages: tuple[str, ...] = _key(("en",), "file", readers.languages)
    gallery: str | None = _key(None, "file", readers.path)
    quiet_hours: str | None = _key(None, "file", readers.hours)

    drive_key: str | None = _key(
        None,
        "drive",
        values.text(100),
        "Be a table at a drive, with the key from its host's Kiosks page.",
        metavar="KEY",
        secret=True,
    )
    drive_host: str | None = _key(
        None,
        "drive",
        values.text(260),
        "Where the drive's host is, if it cannot be found unaided.",
        metavar="ADDRESS",
    )
    table: int | None = _key(
        None,
        "drive",
        values.whole(1, 250),
        "Which table of the drive this is.",
        menu=MenuOption(
            "Table number",
            "Which table of the drive this kiosk is on.",
            {str(n or "Set at the host"): n or None for n in range(41)},
            lambda settings: str(settings.table),
        ),
    )

    button_pin: int = _key(PinMap.button, "pins", readers.pin)
    lamp_pin: int | None = _key(PinMap.lamp, "pins", readers.optional_pin)
    organiser_pin: int | None = _key(PinMap.organiser, "pins", readers.optional_pin)
    volume_pin: int | None = _key(PinMap.volume, "pins", readers.optional_pin)
    language_pin: int | None = _key(PinMap.language, "pins", readers.optional_pin)
    seat_button_pins: tuple[int, ...] = _key((), "pins", readers.seat_pins(SEAT_BUTTONS))
    seat_lamp_pins: tuple[int, ...] = _key((), "pins", readers.seat_pins(SEAT_LAMPS))
    clock_chip: bool = _key(False, "pins", values.flag)
    rst_pin: int = _key(PinMap.rst, "pins", readers.pin)
    dc_pin: int = _key(PinMap.dc, "pins", readers.pin)
    busy_pin: int = _key(PinMap.busy, "pins", readers.pin)
    pwr_pin: int = _key(PinMap.pwr, "pins", readers.pin)

    def __post_init__(self) -> None:
        options = self.options()
        if self.players:
            options.check_seats(len(self.named))
        if self.emulate and self.screen not in PANELS:
            raise BeetleError(f"emulate is for e-paper: set screen to {' or '.join(PANELS)}.")
        if self.has_pins:
            self.pins.check(panel=self.has_panel)

    @property
    def has_panel(self) -> bool:
        return self.screen in PANELS and not self.emulate

    @property
    def has_pins(self) -> bool:
        return self.has_panel or self.buttons == "gpio"

    @property
    def pins(self) -> PinMap:
        return PinMap(**{key.replace("_pin", ""): getattr(self, key) for key in keys_in("pins")})

    @property
    def named(self) -> tuple[Player, ...]:
        """The players, when they do not join by pressing."""
        if isinstance(self.players, int):
            return tuple(Player(f"Player {seat + 1}") for seat in range(self.players))
        return tuple(map(Player, self.players))

    @property
    def cooling(self) -> float:
        """The cool-down. A key needs one only to keep Speed fair."""
        if self.cooldown is not None:
            return self.cooldown
        return 0.5 if self.buttons == "gpio" or self.pace == "speed" else 0.0

    def options(self, against_computer: bool = False) -> Options:
        """A match's options. Against the computer, the default is best of three, loser first."""
        lengths: dict[Length, int | None] = {
            "rounds": self.rounds,
            "best-of": self.best_of,
            "first-to": self.first_to,
        }
        usual: Length = "best-of" if against_computer else "rounds"
        length = next((name for name, goal in lengths.items() if goal), usual)
        starter: Starter = "loser" if against_computer and self.pace == "turns" else "rotate"
        return Options(
            scoring=self.scoring,
            bonus=self.bonus,
            length=length,
            goal=lengths[length] or 3,
            starter=self.starter or starter,
            teams=self.teams,
            pace=self.pace,
        )


SETTINGS: Mapping[str, Setting] = {each.name: each.metadata["setting"] for each in fields(Settings)}


def keys_in(*groups: Group) -> tuple[str, ...]:
    return tuple(key for key, setting in SETTINGS.items() if setting.group in groups)


GAME_KEYS = ("mode", *keys_in("game"))
"""Changing one of these starts a new match."""
