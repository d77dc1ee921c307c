"""Use a release through its commands and pages, kill it, and pack the state folder that it leaves.

This runs against that release's checkout, and uses its tests' HTTP client. With one in OLD:

    export PYTHONPATH=OLD:OLD/kiosk:OLD/hardware:OLD/assets
    python tests/storage/released/make.py NAME            # 1.0.0 is 8bc80df, and 2.0.0 is 567c1a2
    python tests/storage/released/make.py NAME EARLIER    # Only start its host on EARLIER's folder

NAME.tar.xz holds `state`, and `seen.json`: what the release itself showed of it. Add one for each
release, and never make one again.
"""

import asyncio
import json
import subprocess
import sys
import tarfile
import tempfile
import time
from pathlib import Path
from urllib.parse import urlsplit

from tests.drive.hosting import Host, Visitor, names

HERE = Path(__file__).parent
BEETLE = [sys.executable, "-m", "beetle_kiosk"]


def beetle(state, *words):
    command = [*BEETLE, *words, "--state-dir", state]
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout


def play(state, options, lines):
    command = [*BEETLE, "play", "--screen", "terminal", "--state-dir", state, *options.split()]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL) as kiosk:
        kiosk.stdin.write("".join(f"{line}\n" for line in lines).encode())
        kiosk.stdin.flush()
        time.sleep(8)
        kiosk.kill()


def kiosk(state, later):
    if later:
        from tests.tools.scanning import photos

        photo = state.with_name("photo.jpg")
        photo.write_bytes(photos.jpeg(photos.photographed(photos.coloured(1).image, 1)))
        beetle(state, "scan", photo)
    play(state, "--players Ann,Ben --rounds 1 --rules quick", [""] * 120)
    play(state, "--mode exhibit --rules quick", [""] * 80)
    play(state, "--mode classroom --rules classic", ["20 35", "next", "19 11", "next", "", ""])
    play(state, "--players Siân,Zoë", ["menu", "down", "right", "back", "", "", ""])
    return {
        "history": json.loads(beetle(state, "history", "--json")),
        "counters": beetle(state, "history", "--counters"),
    }


def score(phone, *tables):
    forms = phone.get("/").find(r'action="(/do/score\b.*?)"')
    for form, parts in zip(forms, tables, strict=False):
        phone.do(form, parts=parts)


def evening(phone):
    """With every action that the pages have, and each box that can be left empty left so."""
    phone.do("/do/replan", rounds=2)
    phone.seat(names(7))
    phone.do("/do/add", name="Walk In")
    phone.do("/do/rename?player=2", name="Siân")
    phone.do("/do/fix?player=1&fixed=true")
    phone.do("/do/leave?player=3")
    phone.do("/do/leave?player=4")
    phone.do("/do/evenout")
    phone.do(phone.get("/tables?move=5").find(r'action="(/do/swap[^"]*sitter=)"')[0])
    phone.do("/do/arrive?player=3")
    phone.do("/do/arrive?player=4")
    phone.do("/do/seat?shuffle=true")
    phone.do("/do/start?number=1&practice=true")
    phone.press("stop")
    phone.press("finish")
    for _ in range(2):
        phone.press("start")
        phone.press("stop")
        phone.press("falsecall")
        phone.press("stop")
        phone.press("claim")
        score(phone, (0, 5, 6, 7), (1, 2, 3, 4))
        phone.press("finish")
    phone.do("/do/tea?on=true")
    phone.do("/do/tea?on=false")
    phone.do("/do/correct?number=1&player=4")
    phone.do("/do/correct?number=2&player=5", parts=9)
    phone.do("/do/correct?number=2&player=6", parts=11)
    phone.press("undo")
    phone.press("announce")


def evening_of_cards(phone):
    """It ends in a tie, which is rolled off."""
    phone.do("/do/replan", rounds=1, cards="true")
    phone.seat(names(4))
    for verb in ("start", "stop", "claim", "finish"):
        phone.press(verb)
    for player, total in enumerate((13, 13, 2, 5), 1):
        phone.do(f"/do/card?player={player}", total=total)
    phone.press("announce")
    phone.press("settle")


def table_link(phone, table):
    return phone.get(f"/phones/{table}").find(r"(/t/\w{4}-\w{4})")[0]


async def start_with_a_phone(host, phone):
    """Table 1 plays on a phone, and rolls three times."""
    from aiohttp import ClientSession

    from tests.screens.browser.pages import SimulatedPage

    async with ClientSession() as session:
        chosen = await session.post(f"{host.origin}{table_link(phone, 1)}/choose/play")
        page = await SimulatedPage(session, str(chosen.url)).open()
        phone.press("start")
        for pause in (8, 6, 6):
            await asyncio.sleep(pause)
            await page.tap()
        await asyncio.sleep(3)
        await page.close()
    return page.words


def drives(host, later):
    seen = {}
    phone = Visitor(host.port, host.organiser)
    for each in (evening, evening_of_cards):
        each(phone)
        phone.do("/do/begin", sure="on")
    phone.do("/do/replan", rounds=3, cards="false")
    phone.seat(names(8))
    for verb in ("start", "stop", "claim"):
        phone.press(verb)
    score(phone, (0, 8, 9, 10), (4, 3, 2, 1))
    phone.press("finish")
    if later:
        seen["replaced"] = old = table_link(phone, 2)
        phone.do("/do/relink", table=2, sure="on", code=old.removeprefix("/t/"))
        seen["tables"] = [table_link(phone, table) for table in (1, 2)]
        seen["phone"] = asyncio.run(start_with_a_phone(host, phone))
    else:
        phone.press("start")
    seen["results"] = [phone.results(query) for query in ("?drive=1", "?drive=2", "")]
    seen["links"] = [urlsplit(link).path for link in (host.organiser, host.board)]
    seen["kiosk key"] = (host.folder / "drive/kiosk.key").read_text().split()[-1]
    return seen


def nameless(member):
    return member.replace(uid=0, gid=0, uname="", gname="", mtime=0, deep=False)


def main(name, earlier=None):
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        if earlier:
            with tarfile.open(HERE / f"{earlier}.tar.xz") as packed:
                packed.extractall(folder, filter="data")
            host = Host(folder / "state")
            print(host.said, host.kill())
        else:
            later = name != "1.0.0"
            with Host(folder / "state") as host:
                seen = drives(host, later)
            seen |= kiosk(folder / "state", later)
            (folder / "seen.json").write_text(json.dumps(seen))
        with tarfile.open(HERE / f"{name}.tar.xz", "w:xz") as packed:
            for each in ("seen.json", "state/drive" if earlier else "state"):
                packed.add(folder / each, each, filter=nameless)


if __name__ == "__main__":
    main(*sys.argv[1:])
