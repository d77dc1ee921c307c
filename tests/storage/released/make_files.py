"""Pack the files that a release printed, wrote or shipped for its users to edit.

    python -m tests.storage.released.make_files NAME COMMIT

NAME-files.tar.xz goes with NAME.tar.xz, whose state folder the signs are printed from. Its
`seen.json` is what the release said of them. Add one for each release, and never make one again.
"""

import json
import re
import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

from tests.bench import released as checkout
from tests.storage.releases import released

FIRST = "1.0.0"
SETTINGS = """players = ["Siân", "Zoë"]
rules = "example/owl.toml"
best_of = 5
layout = "table"
volume = 3
seat_button_pins = "standard"
drive_key = "0123456789abcdef01234567"
table = 4
"""


def nameless(member):
    return member.replace(uid=0, gid=0, uname="", gname="", mtime=0, deep=False)


def make(name, version, files, state):
    options = {**version.options(), "cwd": files, "encoding": "utf-8"}

    def beetle(*words):
        return subprocess.check_output([*checkout.BEETLE, *map(str, words)], **options)

    for each in (version.root / "docs").glob("example*"):
        shutil.copytree(each, files / each.name)
    shutil.copy(version.root / "systemd/beetle.toml", files / "card.toml")
    (files / "typed.toml").write_text(SETTINGS, "utf-8")
    seen = {"odds": json.loads(beetle("odds", "--rules", "example/owl.toml", "--json"))}
    for each in (*files.glob("*.toml"), *files.glob("*/beetle.toml")):
        said = beetle("settings", "--config", each, "--state-dir", state.with_name("blank"))
        lines = re.findall(r"(?m)^\w+ = .*# file$", said.replace(f"{files}/", ""))
        seen[each.relative_to(files).as_posix()] = lines
    if name == FIRST:
        return seen
    (files / "welsh/words").mkdir(parents=True)
    (files / "welsh/words/cy.toml").write_text(beetle("words", "cy", "--file"), "utf-8")
    beetle("sheets", "--only", "signs", "--tables", 2, "--state-dir", state, "--out", "signs.pdf")
    for rules in ("classic", "spider", "example/owl.toml"):
        out = f"{Path(rules).stem}.pdf"
        beetle("sheets", "--only", "colouring", "--rules", rules, "--out", out)
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["pdftoppm", "-png", "-r", "90", files / "spider.pdf", f"{folder}/a"])
        beetle("scan", *Path(folder).iterdir(), "--out", "scanned")
    words = ["play", "--screen", "browser", "--bind", "127.0.0.1:0", "--state-dir", state]
    with subprocess.Popen([*checkout.BEETLE, *words], stdout=subprocess.PIPE, **options) as game:
        link = next(found for line in game.stdout if (found := re.search(r"http://\S+", line)))
        game.kill()
    shutil.copy(state / "browser.key", files)
    return seen | {"link key": link[0].split("/")[3]}


def main(name, commit):
    checkout.COMMIT = commit
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        (folder / "state").mkdir()
        seen = make(name, checkout.released(), folder / "state", released(folder / "used", name))
        (folder / "seen.json").write_text(json.dumps(seen))
        with tarfile.open(Path(__file__).with_name(f"{name}-files.tar.xz"), "w:xz") as packed:
            for each in ("seen.json", "state"):
                packed.add(folder / each, each, filter=nameless)


if __name__ == "__main__":
    main(*sys.argv[1:])
