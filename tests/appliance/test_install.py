"""What can be checked of the installer without running it. The trial runs it."""

import re
import subprocess
import tomllib

import pytest
from PIL import Image

from assets.workshop import wiring
from beetle_assets import RULES
from beetle_hardware.pins import SEAT_BUTTONS, SEAT_LAMPS
from beetle_kiosk.cli.card import SCREENS
from beetle_kiosk.files.rules import BUILT_IN
from beetle_kiosk.settings import file as settings_file
from beetle_kiosk.settings.reading import READERS
from beetle_kiosk.settings.sources import Sources
from beetle_kiosk.tools.card import on_pi
from tests import needs

EXAMPLE = re.compile(r"(?m)^# (\w+ = .*)")


@pytest.fixture
def template(systemd):
    return (systemd / "beetle.toml").read_text(encoding="ascii")


@pytest.fixture
def plan(tmp_path):
    def plan(text):
        (tmp_path / "beetle-rules.toml").write_bytes((RULES / "classic.toml").read_bytes())
        (tmp_path / "beetle.toml").write_text(text)
        return Sources.read({}, tmp_path / "beetle.toml").plan()

    return plan


def test_the_settings_file_names_every_setting_and_rule_set(template):
    examples = {line.split()[0] for line in EXAMPLE.findall(template)}
    assert examples | tomllib.loads(template).keys() == READERS.keys()
    assert [name for name in BUILT_IN if f'"{name}"' not in template] == []


def test_each_example_works_once_its_hash_is_taken_away(template, plan):
    for line in EXAMPLE.findall(template):
        assert plan(template.replace(f"# {line}", line)).settings.screen == "epd7in5_V2"


def test_the_example_pins_are_those_in_the_picture(template, plan):
    pins = (line for line in EXAMPLE.findall(template) if "_pin" in line)
    assert plan("\n".join(pins)).settings.pins == wiring.FULL


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("old", [' Screen="epd7in5_V2"', '# screen = "window"'])
def test_choosing_a_screen_keeps_the_other_settings(tmp_path, encoding, old):
    file = tmp_path / "beetle.toml"
    file.write_bytes(f'players = ["Zoë"]\r\n{old}\r\nrounds = 5'.encode(encoding))
    on_pi.set_screen(file, "fullscreen")
    assert settings_file.read(file) == {"players": ("Zoë",), "screen": "fullscreen", "rounds": 5}


@pytest.mark.parametrize("encoding", ["cp1250", "cp852", "mac-latin2"])
def test_a_guess_at_the_letters_is_never_written_back(tmp_path, encoding):
    file, names = tmp_path / "beetle.toml", 'players = ["Jiří", "Tomáš"]\n'.encode(encoding)
    file.write_bytes(names + b'screen\xa0= "window"')
    on_pi.set_screen(file, "fullscreen")
    assert file.read_bytes() == names + b'screen = "fullscreen"'


def test_the_installer_offers_every_screen_and_places_every_unit(systemd):
    script = (systemd / "install.sh").read_text()
    assert {*re.search(r"SCREENS=\((.*)\)", script)[1].split(), "hdmi"} >= {*SCREENS}
    placed = {systemd / name for name in re.findall(r"\[(\S+)\]=/", script.split("PLACES+=")[0])}
    assert all(path.is_file() for path in placed)
    assert placed >= {*systemd.glob("*.service"), *systemd.glob("*.path"), *systemd.glob("*.rules")}


def test_the_scripts_are_clean(systemd):
    shellcheck = needs.program("shellcheck", "apt install shellcheck")
    scripts = [*systemd.glob("*.sh"), *(systemd.parent / "tests" / "appliance").rglob("*.sh")]
    assert subprocess.run([shellcheck, *scripts], capture_output=True, text=True).stdout == ""


@pytest.mark.parametrize("unit", ["", "-exports", "-card", "-home", "-host", "-wifi"])
def test_each_service_is_exposed_no_more_than_2(systemd, unit):
    analyze = needs.program("systemd-analyze", "apt install systemd")
    ask = [analyze, "security", "--offline=true", systemd / f"beetle{unit}.service"]
    report = subprocess.run(ask, capture_output=True, text=True, check=True).stdout
    assert float(re.search(r"Overall exposure level.*: ([\d.]+)", report)[1]) <= 2.0


def test_what_runs_as_root_has_no_network_and_only_the_game_starts_by_itself(systemd):
    units = {path.name: path.read_text() for path in systemd.glob("*.service")}
    as_root = [text for text in units.values() if "\nUser=beetle-kiosk\n" not in text]
    assert len(as_root) == 2 and all("\nIPAddressDeny=any\n" in text for text in as_root)
    assert [name for name, text in units.items() if "[Install]" in text] == ["beetle.service"]


@pytest.mark.parametrize("name", wiring.DRAWINGS)
def test_the_wiring_pictures_are_up_to_date(name, systemd):
    with Image.open(systemd.parent / "docs" / "pictures" / name) as picture:
        assert picture.info["wires"] == wiring.stamp(), "Run make manual ARGS=wiring"
    assert "Organiser&#x27;s button" in wiring.DRAWINGS[name]()


def test_wires_go_to_the_right_places_on_the_header():
    at = {wire.label: number for number, wire in wiring.wires().items()}
    # As in Waveshare's own table.
    lines = {"DIN": 19, "CLK": 23, "CS": 24, "DC": 22, "RST": 11, "BUSY": 18, "PWR": 12}
    assert {line: at[f"Panel {line}"] for line in lines} == lines
    assert [wiring.HEADER[number] for number in wiring.SUPPLIES] == ["5V", "3V3", *["GND"] * 4]


@pytest.mark.parametrize("pins", [wiring.FULL, wiring.MUSEUM])
def test_each_button_is_pictured_with_a_ground_pin_of_its_own(pins):
    pins.check(panel=True)
    wires = wiring.wires(pins)
    grounds = [wire.label for number, wire in wires.items() if wiring.HEADER[number] == "GND"]
    for name in ("big", "organiser", "volume", "language"):
        assert wires[wiring.position(pins.buttons[name])].label.lower().startswith(name)
        assert sum(label.lower().startswith(name) for label in grounds) == 1


def test_the_guide_lists_the_real_pins(systemd):
    guide = (systemd.parent / "docs" / "kiosk.md").read_text(encoding="utf-8")
    assert f"seat_button_pins = {list(SEAT_BUTTONS)}" in guide
    assert f"seat_lamp_pins = {list(SEAT_LAMPS)}" in guide
    for pins in (wiring.FULL, wiring.MUSEUM):
        assert f"volume_pin = {pins.volume}\nlanguage_pin = {pins.language}\n" in guide
