"""The manual's links, pictures, buttons, commands and options are real, and it is short."""

import re
from pathlib import Path
from urllib.parse import unquote

import click
import pytest

from beetle_kiosk.cli import beetle

ROOT = Path(__file__).parent.parent
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])
FENCED = re.compile(r"^ *```.*?^ *```", re.DOTALL | re.MULTILINE)
COMMAND = re.compile(r"(?:^|`|bin/)beetle ([a-z]+)([^`#|\n]*)", re.MULTILINE)
LINK = re.compile(r'(?:\]\(|src="|href=")(?!\w+:)([^)" ]+)')
MOST_WORDS = 20_000
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def prose(page):
    return FENCED.sub("", page.read_text("utf-8"))


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@each_page
def test_every_link_and_anchor_resolves(page):
    for link in LINK.findall(prose(page)):
        file, _, anchor = unquote(link).partition("#")
        target = page.parent / file if file else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


@each_page
def test_every_command_and_its_options_exist(page):
    text, context = page.read_text("utf-8"), click.Context(beetle)
    for name, rest in COMMAND.findall(code(text)):
        command = beetle.get_command(context, name)
        assert command, name
        known = {"--help", *(o for p in command.params for o in (*p.opts, *p.secondary_opts))}
        assert set(re.findall(r"--[a-z-]+", rest)) <= known, f"beetle {name}{rest}"


def test_every_command_is_in_the_reference():
    text = (ROOT / "docs" / "commands.md").read_text("utf-8")
    names = beetle.list_commands(click.Context(beetle))
    assert [name for name in names if f"`beetle {name}" not in text] == []


def test_every_page_picture_and_sheet_is_linked():
    linked = {
        (page.parent / link.partition("#")[0]).resolve()
        for page in PAGES
        for link in LINK.findall(prose(page))
    }
    kinds = ("**/*.md", "**/*.png", "**/*.gif", "**/*.pdf")
    assert {path.resolve() for kind in kinds for path in ROOT.glob(f"docs/{kind}")} <= linked


def test_what_a_guide_puts_in_bold_is_on_a_screen():
    source = product("kiosk/**/*.py", "kiosk/**/*.html", "assets/beetle_assets/rules/*.toml")
    for page in ROOT.glob("docs/guides/*.md"):
        labels = {" ".join(each.split()) for each in re.findall(r"\*\*([^*]+)\*\*", prose(page))}
        built = {"1 round", "Start on a tablet or phone"}  # From pieces, in the source.
        assert [each for each in labels - built if each not in source] == [], page.name


def test_the_pages_that_the_product_names_exist():
    source = product("kiosk/**/*.py", "systemd/*.sh", "windows/*.py", "assets/*/*/*.toml")
    named = set(re.findall(r"docs/[\w/-]+\.md", source))
    assert named and all((ROOT / page).exists() for page in named), named


def test_the_manual_is_short():
    pages = (page for page in PAGES if page.name != "CHANGELOG.md")
    assert sum(len(page.read_text("utf-8").split()) for page in pages) <= MOST_WORDS


def product(*patterns):
    return "\n".join(path.read_text("utf-8") for each in patterns for path in ROOT.glob(each))


def code(text):
    return "\n".join([*FENCED.findall(text), *re.findall(r"`[^`\n]+`", FENCED.sub("", text))])
