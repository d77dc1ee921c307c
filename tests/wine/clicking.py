"""One double-click on the unpacked zip, and from then on only clicks in Chromium."""

import json
import re
import shutil
from contextlib import contextmanager

from pypdf import PdfReader

from tests.appliance.trial.machine import expect
from tests.drive.browsing import chromium, see, tap
from tests.wine.download import ON_DISK, ON_STICK, set_browser, unpack
from tests.wine.parts import PATIENCE, check_card, eventually, flash_card
from tests.wine.pc import HOME

# The "browser" hands the page that it is given to Chromium, which is outside the laptop.
HAND_OVER = "import shutil, sys; shutil.copy(sys.argv[1], 'C:/given.html')"
BROWSER = rf'"{HOME}\Python\pythonw.exe" -c "{HAND_OVER}"'
SETTINGS = 'bind = "127.0.0.1:0"\nrules = "junior"\nrounds = 1\nplayers = "Zoë,Łukasz"\n'
PLAYERS = ("Zoë", "Łukasz", "Amara", "Ben")
SECOND = rf"{HOME}\Zweiter Käfer"


def clicks(pc):
    unpack(pc)
    set_browser(pc, BROWSER)
    (first := pc.home / "AppData/Local/beetle-kiosk").mkdir(exist_ok=True)
    (first / "beetle.toml").write_text(SETTINGS, "utf-8")
    shutil.rmtree(pc.home / "Zweiter Käfer", ignore_errors=True)
    with chromium() as screens:
        with home_page(pc, screens, ON_DISK) as page:
            open_twice(pc, page)
            for step in (play, print_sheets, drive, prepare_card):
                step(pc, page)
                page.get_by_role("link", name="Beetle home").click()
            tap(page, "Backup")
            backup = download(pc, page, "Save a backup")
        elsewhere = ("--state-dir", SECOND, "--config", rf"{SECOND}\beetle.toml")
        with home_page(pc, screens, ON_STICK, *elsewhere) as page:
            restore(pc, page, backup)
    ours, theirs = history(pc), history(pc, "--state-dir", SECOND)
    expect(f"both folders have the match's {len(ours['rolls'])} rolls", ours == theirs)


@contextmanager
def home_page(pc, screens, folder, *options):
    (given := pc.drive / "given.html").unlink(missing_ok=True)
    program = pc.double_click(rf"{folder}\Beetle.exe", *options)
    eventually(f"Beetle.exe in {folder} opens the browser", given.exists)
    page = screens.open(given.as_uri(), {"viewport": {"width": 1280, "height": 800}})
    page.context.set_default_timeout(PATIENCE * 1000)
    page.on("dialog", lambda question: question.accept())
    see(page, "Run a drive")
    expect("there is no console", not pc.windows())
    try:
        yield page
    except BaseException:
        page.context.pages[-1].screenshot(path=pc.shots / "zip-failed.png")
        raise
    page.get_by_role("link", name="Beetle home").click()
    page.get_by_role("button", name="Quit").click()
    expect("Quit ends Beetle.exe, with no complaint", program.wait(PATIENCE) == 0)
    expect("and all that it started", "python.exe" not in pc.run("tasklist").stdout)


def open_twice(pc, page):
    look(pc, page, "home")
    before = (given := pc.drive / "given.html").read_text()
    given.unlink()
    status = pc.double_click(rf"{ON_DISK}\Beetle.exe").wait(PATIENCE)
    eventually("a second double-click opens the browser", given.exists)
    expect("at the same page", status == 0 and given.read_text() == before)


def play(pc, page):
    tap(page, "Roll the dice")
    tap(page, "Start on this computer")
    see(page, "open in its own window")
    eventually("the game opens its window, and no console", lambda: len(pc.windows()) == 1)
    tap(page, "Move it to a tablet")
    game = new_tab(page, "Open it in this browser")
    words = game.locator("#words")

    def is_won():
        for _ in range(5):
            if re.search("(wins|share) the match", words.text_content()):
                return True
            game.locator("#big").click()
            game.wait_for_timeout(700)
        return False

    eventually("a match is played to its end", is_won)
    game.wait_for_timeout(2000)
    look(pc, game, "match")
    game.close()
    tap(page, "Stop")
    see(page, "Start on this computer")


def print_sheets(pc, page):
    tap(page, "Score cards")
    tap(page, "Everything for a drive")
    page.get_by_label("What is your evening called?").fill("Łódź Beetle Drive")
    page.locator("#preview").wait_for()
    pages = PdfReader(download(pc, page, "Download the PDF")).pages
    look(pc, page, "print")
    titled = "Łódź Beetle Drive" in pages[0].extract_text()
    expect(f"{len(pages)} sheets are printed, with the evening's name", titled)
    page.get_by_role("link", name="‹ Print").click()


def drive(pc, page):
    tap(page, "Run a drive")
    tap(page, "Start the drive")
    board = new_tab(page, "Open the board")
    organiser = new_tab(page, "Or run it from this browser")
    tap(organiser, "Add the list")
    organiser.locator("textarea").fill("\n".join(PLAYERS))
    for label in ("Read the list", "Add these players", "Tick in everyone", "Seat the 4 players"):
        tap(organiser, label)
    for label in ("Start round 1", "Stop", "Łukasz"):
        tap(organiser, label)
    see(organiser, "Łukasz called")
    organiser.locator("input.number").first.focus()
    organiser.keyboard.type("789\n")
    tap(organiser, "Show who moves")
    see(organiser, "Start round 2")
    see(board, "Łukasz")
    look(pc, board, "board")
    expect("a drive's round is run, with no console", not pc.windows())
    board.close()
    organiser.close()


def prepare_card(pc, page):
    pc.unplug("e")  # An earlier run leaves its card in.
    tap(page, "Build a kiosk")
    see(page, "It will appear here by itself")
    pc.plug_in("e", bootfs := flash_card(pc))
    see(page, "Found a new card")
    page.get_by_label("Its name", exact=True).fill("Łódź")
    page.get_by_label("Its password").fill("tea and biscuits")
    page.get_by_label("The country").select_option("PL")
    tap(page, "Prepare the card")
    see(page, "Preparing the card")
    expect("pip has no console", not pc.windows())
    page.get_by_text("The card is ready").or_(page.locator("#failed")).first.wait_for(timeout=9e5)
    look(pc, page, "card")
    check_card(bootfs)
    shutil.rmtree(bootfs)


def restore(pc, page, backup):
    tap(page, "Backup")
    page.get_by_label("The backup, up to").set_input_files(backup)
    page.get_by_role("button", name="Restore", exact=True).click()
    see(page, "Restored, as it was")
    look(pc, page, "restored")
    page.get_by_role("link", name="Beetle home").click()
    tap(page, "Run a drive")
    tap(page, "Start the drive")
    board = new_tab(page, "Open the board")
    see(board, "Round 2")
    expect("the drive carries on in the second folder", "Łukasz" in board.inner_text("body"))


def look(pc, page, name):
    """Keep a screenshot, and fail if any picture on the page does not load."""
    page.evaluate("Promise.all([...document.images].map((each) => each.decode()))")
    page.evaluate("document.fonts.ready")
    page.screenshot(path=pc.shots / f"zip-{name}.png")


def new_tab(page, label):
    with page.context.expect_page() as opened:
        tap(page, label)
    return opened.value


def download(pc, page, label):
    with page.expect_download() as saved:
        tap(page, label)
    saved.value.save_as(path := pc.shots / saved.value.suggested_filename)
    return path


def history(pc, *options):
    done = pc.run("cmd", "/c", "call", rf"{ON_STICK}\program\beetle", "history", "--json", *options)
    return json.loads(done.stdout)
