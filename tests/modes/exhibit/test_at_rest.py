"""On a web page, what has stopped moving stays in the picture."""

from beetle_kiosk.modes import exhibit
from beetle_kiosk.screens.view import View
from tests.modes.exhibit.samples import Stepper
from tests.screens.browser.pages import Viewer


def test_the_invitation_keeps_its_creatures_after_it_has_stirred():
    (page := Viewer()).show(view := View(Stepper(exhibit, "quick").mode.scene()))
    assert page.matches(view, 60)
