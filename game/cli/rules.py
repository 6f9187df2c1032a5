"""`rules`: the rule cards."""

import textwrap

import typer

from game.cli.arguments import Json
from game.cli.output import print_json


def rules(as_json: Json = False) -> None:
    """Print the rule cards."""
    from game.rules.cards import cards, decks

    if as_json:
        print_json([{"id": it.id, "title": it.title, "text": it.text} for it in cards().values()])
        return
    for deck in decks().values():
        typer.secho(f"{deck.title.upper()}\n", bold=True)
        for card in deck.cards:
            typer.echo(f"{typer.style(card.title, bold=True)} ({card.id})")
            typer.echo(textwrap.indent(textwrap.fill(card.text, 76), "    ") + "\n")
