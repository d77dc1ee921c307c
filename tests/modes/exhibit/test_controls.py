"""What a visitor's controls are called."""

from beetle_hardware.inputs import Clicked
from beetle_kiosk.screens.browser.inputs import Controls
from tests.journey import TOUCH, Journey


def test_a_web_pages_big_button_is_in_the_visitors_language(tmp_path):
    museum = Journey(tmp_path, TOUCH, mode="exhibit", languages=("cy", "en"))

    def written():
        controls = Controls(menu=False)
        controls.offer(museum.loop.kiosk.actions())
        return controls.describe(museum.glass.targets())["big"]

    assert written() == "Taflu"
    museum.tap("next language")
    assert written() == "Roll"


def test_a_tap_where_the_button_was_pictured_rolls_while_the_volume_shows(tmp_path):
    museum = Journey(tmp_path, TOUCH, mode="exhibit").tap("louder")
    assert museum.scene.volume.level
    assert len(museum.send(Clicked(140, 660)).stored()) == 1
