"""The command line. A command imports what is heavy only when it runs."""

import gc
import io
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

import typer

from game.cli import check, ladder, lessons, new, odds, play, render, rules, simulate, soak
from game.engine.errors import BadInput

app = typer.Typer(add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False)
app.callback(invoke_without_command=True)(play.menu)
app.command()(play.play)
app.command("open")(play.open_save)
app.command()(simulate.simulate)
app.command()(ladder.ladder)
app.command()(soak.soak)
app.command()(render.render)
app.command()(rules.rules)
app.command()(lessons.lessons)
app.command()(lessons.lesson)
app.command(context_settings=odds.PASS_THE_REST)(odds.odds)
app.add_typer(new.app, name="new")
app.command()(check.check)


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    """Run a command. Bad input ends it with status 2 and one message."""
    os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
    # shapely brings numpy, whose pool of threads is slow to start and is never used.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Little of what a launch makes is garbage, so the usual sweep every 700 objects is wasted.
    gc.set_threshold(10_000, 3)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        sys.exit(app(arguments, prog_name="sandtable", standalone_mode=False))
    except BadInput as error:
        message = str(error)
    except typer.TyperException as error:
        message = error.format_message()
    print(f"sandtable: {message}", file=sys.stderr)
    sys.exit(2)
