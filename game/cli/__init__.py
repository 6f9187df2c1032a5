"""The command line. A command imports what is heavy only when it runs."""

import gc
import io
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

import click

from game.cli import check, ladder, lessons, new, odds, play, render, rules, simulate, soak
from game.cli.arguments import INTERRUPTED
from game.engine.errors import BadInput

# shapely brings numpy, whose pool of threads is slow to start and is never used.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# Little of what a launch makes is garbage, so the usual sweep every 700 objects is wasted.
gc.set_threshold(200_000, 3)

app = click.Group(
    callback=play.menu,
    help=play.menu.__doc__,
    invoke_without_command=True,
    context_settings={"show_default": True},
    commands=[
        check.check,
        ladder.ladder,
        lessons.lesson,
        lessons.lessons,
        new.new,
        odds.odds,
        play.open_save,
        play.play,
        render.render,
        rules.rules,
        simulate.simulate,
        soak.soak,
    ],
)


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    """Run a command. Bad input ends it with status 2 and one message."""
    os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        sys.exit(app(arguments, prog_name="sandtable", standalone_mode=False))
    except BadInput as error:
        message = str(error)
    except click.ClickException as error:
        message = error.format_message()
    except click.Abort:
        sys.exit(INTERRUPTED)
    print(f"sandtable: {message}", file=sys.stderr)
    sys.exit(2)
