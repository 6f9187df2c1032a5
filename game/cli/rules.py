"""`rules`: the rule cards."""

import textwrap

import click

from game.cli.arguments import with_json
from game.cli.output import print_json


@click.command()
@with_json
def rules(as_json: bool) -> None:
    """Print the rule cards."""
    from game.rules.cards import cards, decks

    if as_json:
        print_json([{"id": it.id, "title": it.title, "text": it.text} for it in cards().values()])
        return
    for deck in decks().values():
        click.secho(f"{deck.title.upper()}\n", bold=True)
        for card in deck.cards:
            click.echo(f"{click.style(card.title, bold=True)} ({card.id})")
            click.echo(textwrap.indent(textwrap.fill(card.text, 76), "    ") + "\n")
