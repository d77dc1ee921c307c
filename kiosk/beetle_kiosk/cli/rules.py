"""`beetle rules`: list the rule sets, or explain and check one."""

import click

from beetle_kiosk.files.rules import BUILT_IN, load_rules
from beetle_kiosk.game import odds, rulebook
from beetle_kiosk.media.checked_rules import load_checked


@click.command("rules")
@click.argument("source", required=False, metavar="[NAME|FILE]")
def command(source: str | None) -> None:
    """List the rule sets. Given a name or a file, check it and explain it in plain words."""
    if source is None:
        for name in BUILT_IN:
            rules = load_rules(name)
            click.echo(f"{name:<11} about {odds.odds_of(rules).mean:2.0f} rolls  {rules.about}")
        click.echo("\n`beetle rules NAME` explains one, and `beetle play --rules NAME` plays it.")
        return
    rules = load_checked(source)
    lines = [rules.name, *filter(None, [rules.about]), "", *rulebook.explain(rules)]
    click.echo("\n".join([*lines, rulebook.duration(rules, players=4)]))
    if not rules.art:
        click.echo("It has no art, so its parts show as labelled tokens.")
