"""The sandbox: set up any position, then play it under the real rules."""

from game.engine.engine import Engine
from game.engine.scenario import Request
from game.matches import map_source
from game.ui.screen import Shell


def open_sandbox(shell: Shell, engine: Engine, request: Request) -> None:
    # Imported here to keep them out of the time that the window takes to open.
    from game.lessons.drafts import Draft
    from game.ui.screens.sandbox.editor import Editor

    shell.open(Editor(shell, Draft.laid_out(engine, request), map_source(engine, request), request))
