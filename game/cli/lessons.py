"""`lessons` and `lesson`: list the lessons, show one, or write it as an animation."""

from pathlib import Path

import click

from game.catalog import CATALOG, engine_for
from game.cli.arguments import PATH, with_json
from game.cli.output import check_picture_path, print_json, print_table
from game.engine.saves import write_whole


@click.command()
@with_json
def lessons(as_json: bool) -> None:
    """List the lessons, and the rules that each shows."""
    from game.lessons import library

    shipped = library.lessons().items()
    if as_json:
        print_json([{"id": name, "title": it.title, "rules": it.rules} for name, it in shipped])
    else:
        rows = ((name, it.title, ", ".join(it.rules)) for name, it in shipped)
        print_table(("Lesson", "Title", "Rules"), rows)


@click.command(epilog="A rule's id finds its lesson.")
@click.argument("name", metavar="ID|FILE")
@click.option("--export", type=PATH, metavar="F.gif", help="Write a captioned animation instead.")
def lesson(name: str, export: Path | None) -> None:
    """Show a lesson, or write it as an animation."""
    from game.lessons import library
    from game.lessons.demonstration import demonstrate

    if export is not None:
        check_picture_path("export", export, (".gif",))
    shown = demonstrate(library.find(name), engine_for)
    if export is not None:
        from game.ui.screens.learn.film import film

        write_whole(export, film(CATALOG, shown))
        return
    from game.ui import launch
    from game.ui.screens.learn.lesson import LessonScreen

    app = launch.start(CATALOG)
    app.shell.open(LessonScreen(app.shell, shown))
    launch.run_to_the_end(app)
