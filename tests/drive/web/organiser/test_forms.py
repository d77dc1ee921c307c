"""What the host makes of forms from two phones, and of names as people type them."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from multidict import MultiDict

from beetle_kiosk.drive.host.names import fold, in_order
from beetle_kiosk.drive.web.fields import Clash, merge
from tests.drive.hosting import ForkedHost, Visitor, names


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    with ForkedHost(tmp_path_factory.mktemp("host")) as host:
        yield host


@pytest.fixture
def phone(host):
    phone = Visitor(host.port, host.organiser)
    phone.do("/do/begin", sure="on")
    usual = {"rules": "classic", "scoring": "parts", "movement": "both", "cards": "false"}
    phone.do("/do/replan", rounds=2, bonus=0, title="", **usual)
    return phone


def edit(phone, path, **boxes):
    """Each box is given as what it held, and what it holds now."""
    fields = {f"saw.{name}": saw for name, (saw, _) in boxes.items()}
    fields |= {name: typed for name, (_, typed) in boxes.items()}
    return phone.post(path, **fields).status


def message(phone, path, ticket=None, **fields):
    answer = phone.post(path, ticket, {"Accept": "application/json"}, **fields).json
    return answer.get("cause") or answer["message"]


def register(phone):
    return phone.get("/").find(r'class="tick".*?<bdi.*?>(.+?)<')


def call(phone):
    for verb in ("start", "stop", "claim"):
        phone.press(verb)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.tuples(*[st.sampled_from(["", "1", "2"])] * 3), min_size=1, max_size=4))
def test_a_merge_loses_neither_phone_s_edit(boxes):
    fields = MultiDict([pair for saw, mine, _ in boxes for pair in (("saw.a", saw), ("a", mine))])
    stored = {"a": [theirs for *_, theirs in boxes]}
    edits = [{mine, theirs} - {saw} or {saw} for saw, mine, theirs in boxes]
    if any(len(each) > 1 for each in edits):
        with pytest.raises(Clash):
            merge(fields, stored)
    else:
        assert [{value} for value in merge(fields, stored).getall("a")] == edits


def test_a_page_that_is_behind_reverts_no_setting(phone):
    assert edit(phone, "/do/replan", rounds=(2, 8), bonus=(0, 0), title=("", " Our  night")) == 303
    assert edit(phone, "/do/replan", rounds=(2, 2), bonus=(0, 5), title=("", "")) == 303
    assert edit(phone, "/do/replan", rounds=(2, 10), bonus=(0, 0)) == 409
    assert edit(phone, "/do/replan", rounds=(2, "08"), pace=(0, 1.5), cards=("false",) * 2) == 303
    shown = 'id="(?:title|rounds|bonus)".*?value="(.*?)"'
    assert phone.get("/more").find(shown) == ["Our night", "8", "5"]
    assert edit(phone, "/do/replan", title=("Our night", ""), rules=("classic", "wings")) == 303
    assert phone.get("/more").find(shown) == ["", "8", "5"]


def test_a_page_that_is_behind_reverts_no_name_round_or_card(phone):
    phone.seat(names(4))
    call(phone)
    phone.press("score", parts=("", 5, 6, 7))
    phone.press("finish")
    phone.do("/do/replan", cards="true", rounds=1)
    for path, name, was in [
        ("/do/rename?player=2", "name", "Bertie Hill"),
        ("/do/correct?number=1&player=2", "parts", 5),
        ("/do/card?player=2", "total", ""),
    ]:
        tries = [(was, 1), (was, 2), (was, was), (1, 3)]
        assert [edit(phone, path, **{name: each}) for each in tries] == [303, 409, 303, 303], path


def test_a_leaver_s_score_can_be_blanked(phone):
    phone.seat(names(4))
    call(phone)
    phone.press("score", parts=("", 5, 6, 7))
    phone.do("/do/leave?player=3")
    assert edit(phone, phone.button("score"), parts=(("", 5, 6, 7), ("", 5, "", 7))) == 303
    assert "Saved: 13 · 5 · – · 7" in phone.get("/").text


@pytest.mark.parametrize("parts", ["", 5])
def test_ticking_won_is_enough(phone, parts):
    phone.do("/do/replan", scoring="wins", movement="both" if parts else "none")
    phone.seat(names(4))
    call(phone)
    if parts:
        phone.press("score", parts=("", 5, 6, 7))
    phone.press("finish")
    assert edit(phone, "/do/correct?number=1&player=2", parts=(parts,) * 2, won=("", "true")) == 303
    assert [row["Total"] for row in phone.results()] == ["1", "1", "0", "0"]


def test_two_phones_add_the_same_list_once(phone):
    booked, second = [*names(35), "Sam", "Sam"], phone.ticket()
    phone.do("/do/import", name=booked)
    assert "37 names had just been added" in message(phone, "/do/import", second, name=booked)
    phone.do("/do/import", ticket=second, name=[*booked, "Una"])
    assert "0 of 38 here" in phone.get("/").text
    phone.do("/do/import", name=["Sam"])  # She saw that there were two already.
    assert "Sam (3)" in register(phone)


def test_a_walk_in_who_had_booked_is_ticked_in_however_it_is_spelt(phone):
    phone.do("/do/import", name=["Siân Rees", "Pat O’Brien", "Sam", "Sam", "Anna", "李明"])
    assert message(phone, "/do/add", name="sian  rees").startswith("Siân Rees was on the list")
    for name in ("Pat O'Brien", "Sam", "Sam"):
        phone.do("/do/add", name=name)
    assert "4 of 6 here" in phone.get("/").text
    assert message(phone, "/do/add", name="Sian Rees").startswith("Siân Rees is already here")
    for name in ("Ann A", "黎明"):
        phone.do("/do/add", name=name)
    assert "6 of 8 here" in phone.get("/").text
    phone.do("/do/rename?player=1", name="Sian Rees")
    assert "Another player" in message(phone, "/do/rename?player=3", name="Siân Rees")


def test_names_sort_by_their_letters(phone):
    ordered = ["Ann Lee", "Anna", "Émile", "Łukasz", "Oakes", "O’Brien", "Øyvind", "Zoë", "美玲"]
    phone.do("/do/import", name=ordered[::-1])
    assert register(phone) == ordered
    assert fold("Zoe\u0308") == fold("ZOË") != fold("?") != fold("!")


def test_a_name_that_cannot_be_printed_is_accepted_with_a_warning(phone):
    assert "no font for 𐕰𐕱" in message(phone, "/do/add", name="𐕰𐕱")
    assert register(phone) == ["𐕰𐕱"]


def test_asking_after_a_form_does_not_act_on_it(phone):
    ticket = phone.ticket()
    assert phone.post("/check/add", ticket, name="Sam").status == 404
    assert register(phone) == []
    phone.do("/do/add", ticket=ticket, name="Sam")
    assert phone.post("/check/add", ticket, name="Sam").status == 303


def test_no_form_is_acted_on_twice_even_after_a_restart(tmp_path):
    with ForkedHost(tmp_path) as host:
        phone = Visitor(host.port, host.organiser)
        ticket = phone.ticket()
        forms = {"erase": {"sure": "on"}, "add": {"name": "Sam"}}
        for verb, fields in forms.items():
            phone.do(f"/do/{verb}", ticket=ticket, **fields)
        host.kill()
        host.start()
        for how in ("check", "do"):
            for verb, fields in forms.items():
                assert phone.post(f"/{how}/{verb}", ticket, **fields).status == 303
        assert register(phone) == ["Sam"]


def test_the_organiser_is_told_of_a_recovery_until_she_dismisses_it(tmp_path):
    with ForkedHost(tmp_path) as host:
        phone = Visitor(host.port, host.organiser)
        phone.seat(names(4))
        host.kill()
        (tmp_path / "drive" / "drive.sqlite3").write_bytes(b"damaged" * 1000)
        host.start()
        told = ["damaged" in phone.get(path).text for path in ("/", "/players", "/board")]
        assert told == [True, True, False]
        phone.press("dismiss")
        assert "damaged" not in phone.get("/").text


def test_a_refusal_links_only_to_a_page_that_the_visitor_may_see(host, phone):
    visitors = Visitor(host.port), Visitor(host.port, host.board), phone
    links = [each.get("/nothing").find('<a .*href="(.*?)"') for each in visitors]
    assert links == [["/t"], ["/board"], ["/"]]


def test_numbers_in_names_sort_by_size():
    listed = sorted(["Player 10", "Player 2", "Łukasz"], key=in_order)
    assert listed == ["Łukasz", "Player 2", "Player 10"]
