"""Two phones at once, slips of the thumb, and the corners of the pages, in Chromium."""

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.drive.browsing import IMPATIENT, IOS_14, NO_COOKIES, PHONE, chromium, go, see, tap
from tests.drive.hosting import ForkedHost, Visitor, names

CUT_SHORT = """() => [...document.querySelectorAll(".brand, #undo, #tabs a")].filter((each) => {
  const text = new Range();
  text.selectNodeContents(each);
  const [words, bar] = [text, each.parentNode].map((it) => it.getBoundingClientRect());
  const broken = each.matches("a") && text.getClientRects().length > 1;
  const clipped = each.scrollWidth > each.clientWidth || each.scrollHeight > each.clientHeight + 9;
  return broken || clipped || words.right > bar.right || words.bottom > bar.bottom;
}).map((each) => each.textContent)"""
PATCH_AT_RANDOM = """async () => {
  const { patch } = await import("/static/patch.js");
  let seed = 1;
  const below = (n) => (seed = (seed * 48271) % 2147483647) % n;
  function tree(ids, depth) {
    return Array.from({ length: below(5) }, () => {
      if (!depth || !below(4)) return "abc"[below(3)];
      const [tag, id] = [["div", "section"][below(2)], below(2) && ids.splice(below(6), 1)[0]];
      if (id === "box") return `<input id="box" value="${below(2)}">`;
      const attributes = `${id ? `id="${id}"` : ""} ${below(2) ? "lang" : ""}`;
      return `<${tag} ${attributes}>${tree(ids, depth - 1)}</${tag}>`;
    }).join("");
  }
  const made = () => `<div>${tree(["box", ..."uvwxyz"], 3)}</div>`;
  const parse = (html) => new DOMParser().parseFromString(html, "text/html").body.firstChild;
  const [root, faults] = [document.body.appendChild(parse(made())), []];
  for (let round = 0; round < 2000; round++) {
    const [was, html, box] = [root.outerHTML, made(), root.querySelector("#box")];
    if (box) Object.assign(box, { value: "typed" }).focus();
    patch(root, parse(html));
    const now = root.querySelector("#box");
    const kept = !box || !now || (now.value === "typed" && now === document.activeElement);
    if (!kept || !root.isEqualNode(parse(html))) faults.push([was, html]);
  }
  return faults.slice(0, 1);
}"""
HIDE_BUT_STAY = """() => {
  document.body.dataset.stay = "";
  Object.defineProperty(document, "hidden", {value: true});
  document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.fixture(scope="module")
def hall(tmp_path_factory):
    with chromium() as screens, ForkedHost(tmp_path_factory.mktemp("host")) as host:
        yield screens, host, Visitor(host.port, host.organiser)


@pytest.fixture
def fresh(hall):
    screens, _, helper = hall
    helper.do("/do/begin", sure="on")
    usual = {"rules": "classic", "cards": "false", "bonus": 0, "movement": "both", "title": ""}
    helper.do("/do/replan", rounds=1, **usual)
    yield hall
    for context in screens.browser.contexts:
        if screens.phone not in context.pages:
            context.close()


@pytest.fixture
def phone(fresh):
    screens, host, _ = fresh
    with screens.lent_phone(host.organiser) as phone:
        yield phone


def typed(form):
    return form.locator("input.number").evaluate_all("boxes => boxes.map((box) => box.value)")


def test_two_people_enter_scores_at_once(fresh, phone):
    screens, host, helper = fresh
    helper.seat(names(12))
    for verb in ("start", "stop", "claim"):
        helper.press(verb)
    score = helper.button("score").rpartition("=")[0]
    phone.goto(host.organiser)
    form = phone.get_by_role("form", name="Table 2")
    form.locator("input.number").first.focus()
    for key in ("7", "Tab", "1"):
        phone.keyboard.press(key)
    helper.do(f"{score}=3", parts=(1, 2, 3, 4))
    helper.do(f"{score}=2", parts=(9, 9, 9, 9))
    see(phone, "Saved: 9 · 9 · 9 · 9")
    for key in ("2", "1", "Tab", "0", "Enter"):
        phone.keyboard.press(key)
    expect(phone.get_by_role("alert")).to_contain_text("theirs 9, yours 7")
    assert typed(form) == ["7", "12", "1", "0"]
    screens.inspect(phone, "phone-clash")
    tap(phone, "Use mine")
    see(phone, "Saved: 7 · 12 · 1 · 0")
    phone.get_by_role("button", name="Undo table 2’s scores").click()
    see(phone, "Saved: 9 · 9 · 9 · 9")
    assert typed(form) == ["9"] * 4
    form.locator("input.number").first.fill("3")
    helper.do(f"{score}=2", parts=(5, 9, 9, 6), **{"saw.parts": (9, 9, 9, 9)})
    tap(phone, "Keep theirs")
    assert typed(form) == ["5", "9", "9", "6"]
    expect(phone.locator(".notice")).to_have_count(0)
    tap(phone, "Joint winner")
    tap(phone, "Chloé")
    see(phone, "Amara Okafor and Chloé Papadopoulos called")


def play(helper, finish=True):
    for verb in ("start", "stop", "claim"):
        helper.press(verb)
    helper.press("score", parts=("", 5, 6, 7))
    if finish:
        helper.press("finish")


def press(page, label):
    page.get_by_role("button", name=label, exact=True).click()


def lose(page, pattern, arrives):
    """The Wi-Fi drops the next such request, or only its answer."""
    page.route(pattern, lambda route: (arrives and route.fetch(), route.abort()), times=1)


def test_a_double_tap_on_a_phone_that_is_behind_overwrites_nothing(fresh):
    screens, host, helper = fresh
    first = screens.open(host.organiser, PHONE, IMPATIENT)
    second = screens.open(host.organiser, PHONE, "EventSource = class { close() {} }")
    for phone, rounds in ((first, "8"), (second, "10")):
        go(phone, "More")
        phone.locator("#rounds").fill(rounds)
    first.get_by_label("Who moves").select_option("none")
    second.locator("#bonus").fill("5")
    tap(first, "Save the settings")
    expect(first.locator(".typing")).to_have_count(0)
    save = second.get_by_role("button", name="Save the settings")
    save.dblclick()
    expect(second.get_by_role("alert")).to_contain_text("Rounds: theirs 8, yours 10")
    save.dblclick()
    assert "8 rounds" in helper.get("/").text
    press(second, "Keep theirs")
    save.click()
    for phone in (first, second):
        expect(phone.locator("#bonus")).to_have_value("5")
        expect(phone.locator("#rounds")).to_have_value("8")
        expect(phone.get_by_label("Who moves")).to_have_value("none")


def test_what_is_on_the_screen_is_saved_before_a_step_that_needs_it(fresh, phone):
    _, host, helper = fresh
    helper.seat(names(4))
    phone.goto(host.organiser)
    go(phone, "More")
    phone.get_by_label("Game").select_option("wings")
    phone.locator("#rounds").fill("9")
    phone.locator("#title").fill("2027")
    helper.do("/do/replan", bonus=3)
    expect(phone.locator("#bonus")).to_have_value("3")
    with phone.expect_download() as printed:
        tap(phone, "Score cards")
    assert "2 wings" in PdfReader(printed.value.path()).pages[0].extract_text()
    saved = ["2027", "9", "3"]
    assert helper.get("/more").find('id="(?:title|rounds|bonus)".*?value="(.*?)"') == saved

    helper.do("/do/replan", rules="classic")
    play(helper)
    play(helper)
    phone.goto(f"{host.desk}/players/2")
    phone.locator("#parts-1").fill("1")
    phone.locator("#parts-2").fill("2")
    phone.keyboard.press("Enter")
    see(phone, "3 points")

    helper.do("/do/tea?on=true")
    go(phone, "Now")
    phone.locator("#rounds").fill("1")
    tap(phone, "End the break")
    expect(phone.get_by_role("alert")).to_contain_text("Finish it first")
    phone.locator("#rounds").fill("4")
    tap(phone, "End the break")
    see(phone, "Round 3 of 4")


def test_a_draft_outlives_a_visit_elsewhere_and_its_own_round(fresh, phone):
    screens, host, helper = fresh
    helper.seat(names(4))
    play(helper, finish=False)
    phone.goto(host.organiser)
    phone.get_by_label("Bertie Hill").fill("11")
    go(phone, "Players")
    expect(phone.locator("#strays")).to_contain_text("Table 1, round 1: Bertie Hill 11")
    phone.goto(phone.url.replace("/players", "/scores?drive=1"))  # An earlier drive's results.
    expect(phone.locator("#strays")).to_contain_text("Not saved yet")
    press(phone, "Go back")
    expect(phone.get_by_role("textbox", name="Bertie Hill")).to_have_value("11")
    helper.press("finish")
    see(phone, "That was the last round")
    screens.inspect(phone, "phone-stray")
    helper.do("/do/correct?number=1&player=2", parts=4)
    helper.do("/do/correct?number=1&player=3", parts=8)
    press(phone, "Save")
    expect(phone.get_by_role("alert")).to_contain_text("Bertie Hill: theirs 4, yours 11")
    press(phone, "Use mine")
    expect(phone.get_by_text("Round 1 is mended")).to_be_visible()
    assert [row["Total"] for row in helper.results()] == ["13", "11", "8", "7"]
    expect(phone.locator("#strays")).to_be_empty()


def test_a_lost_request_is_named_until_it_is_done_and_is_done_once(fresh, phone):
    screens, host, helper = fresh
    helper.do("/do/import", name=names(4))
    phone.goto(host.organiser)
    lose(phone, "**/do/arrive*", arrives=False)
    press(phone, "Dmitri Ng")
    expect(phone.get_by_role("alert")).to_contain_text("Tick in Dmitri Ng")
    press(phone, "Chloé Papadopoulos")
    see(phone, "1 of 4 here")
    phone.reload()
    expect(phone.get_by_role("alert")).to_contain_text("Tick in Dmitri Ng")
    screens.inspect(phone, "phone-unanswered")
    press(phone, "Send again")
    see(phone, "2 of 4 here")

    lose(phone, "**/do/undo*", arrives=True)
    phone.route("**/check/**", lambda route: route.abort())
    phone.locator("#undo").click()
    expect(phone.get_by_role("alert")).to_contain_text("Undo ticking in Dmitri Ng")
    press(phone, "Send again")
    expect(phone.get_by_role("alert")).to_have_count(0)
    assert "1 of 4 here" in helper.get("/").text

    phone.unroute("**/check/**")
    lose(phone, "**/do/add", arrives=True)
    phone.locator("#walk-in-name").fill("Sam")
    phone.keyboard.press("Enter")
    expect(phone.get_by_text("New player: Sam: that did arrive")).to_be_visible()
    expect(phone.locator("#walk-in-name")).to_have_value("")
    see(phone, "2 of 5 here")


def test_erasing_the_names_reaches_the_drafts_on_every_phone(fresh):
    screens, host, helper = fresh
    helper.do("/do/import", name=names(4))
    one, asleep = (screens.open(host.organiser, PHONE, IMPATIENT) for _ in range(2))
    for phone in (one, asleep):
        phone.locator("#walk-in-name").fill("Ottoline")
        lose(phone, "**/do/arrive*", arrives=False)
        press(phone, "Dmitri Ng")
        expect(phone.get_by_role("alert")).to_be_visible()
    asleep.goto("about:blank")
    go(one, "More")
    one.get_by_label("cannot be undone").evaluate("box => box.click()")
    one.get_by_role("button", name="Erase the names").press("Enter")
    expect(one.get_by_text("The names are erased")).to_be_visible()
    assert not host.kill()
    host.start()
    asleep.goto(f"{host.desk}/")
    for phone in (one, asleep):
        phone.wait_for_load_state()
        left = phone.evaluate("JSON.stringify(sessionStorage) + document.body.innerText")
        assert "Ottoline" not in left and "Dmitri" not in left
        expect(phone.locator("#walk-in-name")).to_have_value("")


def test_a_search_forgives_spelling_and_clears_after_a_tick(fresh, phone):
    _, host, helper = fresh
    listed = ["Zoë Ash", "Pat O’Brien", "Łukasz Nowak", "Anne-Marie Roy", "Sian Rees", "美玲"]
    helper.do("/do/import", name=[*listed, "Al", "Bo", "Cy"])
    phone.goto(host.organiser)
    find, shown = phone.get_by_role("searchbox"), phone.locator(".tick:visible")
    searches = ["ZOE", "o'brien", "lukasz", "anne marie", "Siân", "玲"]
    for text, name in [*zip(searches, listed, strict=True), ("roy annemarie", listed[3])]:
        find.fill(text)
        expect(shown).to_have_text([name])
    find.fill("xy")
    see(phone, "Nobody found for “xy”.")
    find.fill("luk")
    shown.click()
    expect(find).to_have_value("")
    expect(shown).to_have_count(9)
    see(phone, "1 of 9 here")


@pytest.mark.parametrize("enlarged", ["html { font-size: 200% }", "#top *, #tabs a { zoom: 2 }"])
def test_the_header_and_the_tabs_are_whole_in_large_text(fresh, enlarged):
    screens, host, helper = fresh
    helper.do("/do/add", name="Chloé Papadopoulos-MacDonald")
    phone = screens.open(host.organiser, {**PHONE, "bypass_csp": True})
    phone.add_style_tag(content=enlarged)
    assert phone.evaluate(CUT_SHORT) == []


def test_a_double_tap_on_start_does_not_land_on_stop(fresh):
    screens, host, helper = fresh
    helper.seat(names(4))
    phone = screens.open(host.organiser, PHONE)
    start = phone.get_by_role("button", name="Start round 1")
    start.click(trial=True)
    box = start.bounding_box()
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    phone.clock.install(time=0)
    phone.clock.pause_at(60)
    phone.touchscreen.tap(*spot)
    expect(phone.get_by_role("button", name="Stop", exact=True)).to_be_visible()
    for pause in (300, 300, 300, 600):  # However long the hammering lasts.
        phone.touchscreen.tap(*spot)
        phone.clock.run_for(pause)
    assert "Who called?" not in helper.get("/").text
    phone.touchscreen.tap(*spot)
    expect(phone.get_by_text("Who called?")).to_be_visible()


def test_card_totals_are_typed_once_at_the_end(fresh, phone):
    screens, host, helper = fresh
    helper.do("/do/replan", cards="true")
    helper.seat(names(3))
    for verb in ("start", "stop", "finish"):
        helper.press(verb)
    phone.goto(host.organiser)
    screens.inspect(phone, "phone-cards")
    phone.locator("input.number").first.click()
    phone.keyboard.type("4\n13\n8\n")
    tap(phone, "Announce the prizes")
    expect(phone.locator(".winner")).to_have_text(["Bertie Hill", "Amara Okafor"])


def test_a_real_dice_table_plays_on_a_small_old_phone_that_blocks_cookies(fresh):
    screens, host, helper = fresh
    helper.seat(["Al Featherstonehaugh", "Sri Venkatanarasimharajuvaripeta", *names(2)])
    code, small = helper.get("/phones").find("<code.*?>(.+?)<")[0], {"width": 320, "height": 568}
    size = PHONE | {"viewport": small}
    table = screens.open(f"{host.origin}/T/{code}/", size, IMPATIENT, IOS_14, NO_COOKIES)
    tap(table, "Real dice")
    see(table, "Who sits here")
    screens.inspect(table, "dice-seats")
    helper.press("start")
    table.locator("#shout button").click()
    see(table, "Who called?")
    screens.inspect(table, "dice-callers")
    tap(table, "Featherstonehaugh")
    table.locator("input.number").first.focus()
    table.keyboard.type("234\n")
    see(table, "The organiser has them")
    screens.inspect(table, "dice-scores")
    assert "Saved: " in helper.get("/").text

    # A correction is still unsent when the round ends, with the tab hidden as at a rehearsal.
    table.locator("input.number").first.fill("9")
    table.evaluate(HIDE_BUT_STAY)
    helper.do("/do/replan", rounds=2)
    helper.press("finish")
    expect(table.locator("#strays")).to_contain_text("The round ended before these were sent")
    expect(table.locator("#strays button")).to_have_text(["OK"])
    helper.press("start")
    expect(table.locator("#strays")).to_be_empty()


def test_a_patch_gives_the_fresh_page_and_keeps_the_box_that_is_being_typed_in(phone, fresh):
    phone.goto(fresh[1].organiser)
    assert phone.evaluate(PATCH_AT_RANDOM) == []
