"""The command line. A command is imported when it is named, and what is heavy when it runs."""

import codecs
import gc
import io
import os
import sys
from collections import UserDict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pkgutil import resolve_name
from typing import Any, NoReturn

import click

from game.cli.statuses import BAD_INPUT, INTERRUPTED, PIPE_CLOSED
from game.engine.errors import BadInput
from game.interrupts import interrupt_noted

# shapely brings numpy, whose pool of threads is slow to start and is never used.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# Little of what a launch makes is garbage, so the usual sweep every 700 objects is wasted.
gc.set_threshold(200_000, 3)


class _Commands(UserDict[str, Any]):
    """Each is named as "module:function", and is imported when it is looked up."""

    def __getitem__(self, name: str) -> Any:
        return resolve_name(f"game.cli.{self.data[name]}")


@contextmanager
def _until_the_pipe_closes() -> Iterator[None]:
    """click, like Python, would then end with the status that here means a failed game."""
    try:
        yield
    except BrokenPipeError:
        # What is left in the buffers would fail again as Python exits.
        for stream in (sys.stdout, sys.stderr):
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        sys.exit(PIPE_CLOSED)


class _App(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with _until_the_pipe_closes():
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        with _until_the_pipe_closes():
            return super().invoke(ctx)


@click.group(
    cls=_App,
    invoke_without_command=True,
    context_settings={"show_default": True},
    commands=_Commands(
        check="check:check",
        ladder="ladder:ladder",
        lesson="lessons:lesson",
        lessons="lessons:lessons",
        new="new:new",
        odds="odds:odds",
        open="play:open_save",
        play="play:play",
        render="render:render",
        rules="rules:rules",
        simulate="simulate:simulate",
        soak="soak:soak",
    ),
)
@click.pass_context
def app(context: click.Context) -> None:
    """Four tabletop wargame scenarios, drawn and refereed. With no command, opens the menu."""
    if context.invoked_subcommand is None:
        from game.cli.play import menu

        menu()


def _plainly(error: UnicodeError) -> tuple[str, int]:
    """What Windows sends to a file or a pipe has no minus sign or inch mark."""
    assert isinstance(error, UnicodeEncodeError)
    return {"−": "-", "″": '"'}.get(error.object[error.start], "?"), error.start + 1


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    """Run a command. Bad input ends it with status 2 and one message."""
    os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
    if isinstance(sys.stdout, io.TextIOWrapper):
        codecs.register_error("plain", _plainly)
        sys.stdout.reconfigure(errors="plain")
    try:
        with interrupt_noted(at_once=True):
            sys.exit(app(arguments, prog_name="sandtable", standalone_mode=False))
    except BadInput as error:
        message = str(error)
    except click.ClickException as error:
        message = error.format_message()
    except (click.Abort, KeyboardInterrupt):
        sys.exit(INTERRUPTED)
    with _until_the_pipe_closes():
        print(f"sandtable: {message}", file=sys.stderr)
    sys.exit(BAD_INPUT)
