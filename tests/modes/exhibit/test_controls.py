"""What a visitor's controls are called."""

from beetle_hardware.inputs import Clicked
from beetle_kiosk.modes.exhibit import scenes
from beetle_kiosk.modes.exhibit.flow import WARNING_AFTER
from tests.journey import TOUCH, Journey


def test_a_web_pages_big_button_is_in_the_visitors_language(tmp_path):
    museum = Journey(tmp_path, TOUCH, mode="exhibit", languages=("cy", "en"))
    assert museum.scene.press_label == "Taflu"
    assert museum.tap("next language").scene.press_label == "Roll"


def test_a_web_pages_big_button_says_roll_exactly_when_it_rolls(tmp_path):
    museum, seen = Journey(tmp_path, TOUCH, mode="exhibit"), set()
    for turn in range(80):
        museum.wait(4 if turn != 2 else WARNING_AFTER)
        label, lit, scene = museum.scene.press_label, museum.lit, type(museum.scene)
        museum.faces.append(museum.luck.randint(1, 6))
        assert not lit or label == ("Go on" if museum.press().faces else "Roll")
        museum.faces.clear()
        seen.add(scene)
    assert {scenes.StillThere, scenes.Grown, scenes.Placing} <= seen


def test_a_tap_where_the_button_was_pictured_rolls_while_the_volume_shows(tmp_path):
    museum = Journey(tmp_path, TOUCH, mode="exhibit").tap("louder")
    assert museum.scene.volume.level
    assert len(museum.send(Clicked(140, 660)).stored()) == 1
