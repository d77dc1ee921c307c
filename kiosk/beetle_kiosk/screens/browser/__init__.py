"""A web page as the screen, the big button and the speaker. It only shows, sounds and sends taps.

display_lists  tiles as fills and images, which every page shares
keyframes      a scene's animation as frames of those
renderer       the one thread that draws for every page
screen         what the loop talks to
stream         what goes to one open page, and `inputs` is what comes back
routes         the page's addresses, for any application, and `server` is `beetle play`'s
"""

from beetle_kiosk.screens.browser.renderer import Renderer
from beetle_kiosk.screens.browser.screen import EQUIPMENT, BrowserScreen

__all__ = ["EQUIPMENT", "BrowserScreen", "Renderer"]
