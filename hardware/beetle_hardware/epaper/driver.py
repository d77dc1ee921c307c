"""Waveshare's drivers, loaded unmodified, and a quick way to send a frame through one."""

import builtins
from dataclasses import dataclass
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from beetle_hardware.epaper.models import DriverCall
from beetle_hardware.protocols import HardwareError

_INVERSE = bytes(reversed(range(256)))


def invert(frame: bytes) -> bytes:
    return frame.translate(_INVERSE)


def _driver_file(model: str) -> Path:
    try:
        import epaper
    except ImportError as error:
        raise HardwareError(
            "Waveshare's panel drivers are not installed",
            "run `pip install --no-deps waveshare-epaper==1.4.0`.",
        ) from error
    return Path(epaper.PKG_DIR, *epaper.PATH, f"{model}.py")


def load_driver(model: str, epdconfig: object) -> Any:
    """A private copy of the model's driver, which takes `epdconfig` for the maker's module.

    The maker's would claim four pins as it was imported, and the 4.2" driver's unused
    `import RPi.GPIO` raises anywhere but on a Pi. Neither runs, and sys.modules is untouched.
    """

    def importer(name: str, *rest: Any) -> object:
        if name in ("", "RPi.GPIO"):
            return SimpleNamespace(epdconfig=epdconfig, GPIO=None)
        return __import__(name, *rest)

    spec = spec_from_file_location(f"waveshare_epd.{model}", _driver_file(model))
    assert spec and spec.loader
    module = module_from_spec(spec)
    vars(module)["__builtins__"] = vars(builtins) | {"__import__": importer}
    spec.loader.exec_module(module)
    return module.EPD()


@dataclass(frozen=True)
class DisplaySteps:
    """The steps that one of a driver's display methods takes, whatever the picture.

    The 7.5" driver inverts each frame byte by byte in Python, which costs more than all the
    rest of a refresh. So the method runs once, on a blank frame, and its steps are played back
    through the driver with each real frame in the blank one's place.
    """

    steps: tuple[tuple[str, tuple[int, ...]], ...]

    @classmethod
    def of(cls, model: str, call: DriverCall) -> "DisplaySteps":
        steps: list[tuple[str, tuple[int, ...]]] = []
        pins = dict.fromkeys(("RST_PIN", "DC_PIN", "BUSY_PIN", "CS_PIN"))
        config = SimpleNamespace(**pins, delay_ms=lambda ms: steps.append(("delay", (ms,))))
        driver = load_driver(model, config)
        for name in ("send_command", "send_data", "ReadBusy"):
            setattr(driver, name, lambda *given, name=name: steps.append((name, given)))
        driver.send_data2 = lambda data: steps.append(("inverse" if data[0] else "frame", ()))
        getattr(driver, call.method)(bytes(driver.width * driver.height // 8), *call.arguments)
        return cls(tuple(steps))

    def play(self, driver: Any, epdconfig: Any, frame: bytes) -> None:
        for name, arguments in self.steps:
            if name == "frame":
                driver.send_data2(frame)
            elif name == "inverse":
                driver.send_data2(invert(frame))
            elif name == "delay":
                epdconfig.delay_ms(*arguments)
            else:
                getattr(driver, name)(*arguments)
