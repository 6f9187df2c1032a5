"""What the window does about an error that nobody expected."""

import traceback
from contextlib import suppress

from game.engine import saves
from game.engine.errors import BadInput
from game.resources import user_folder
from game.ui.play.storage import named, stamp, unused
from game.ui.screen import Shell
from game.ui.screens.battle import Battle
from game.ui.screens.dialogs import Notice

TITLE = "Something went wrong"


def recover(shell: Shell, error: Exception) -> None:
    """Write a recovery save and a report, say where they are, and return to the menu."""
    if not shell.screens or getattr(shell.screens[-1], "title", "") == TITLE:
        raise error
    lines = ["Sandtable met an error of its own and has returned to the menu."]
    for battle in (screen for screen in shell.screens if isinstance(screen, Battle)):
        with suppress(Exception):
            path = unused(named(f"recovery {stamp()}"))
            saves.save(battle.match, path)
            lines.append(f"Your game is saved in {path}")
    report = unused(user_folder() / "reports" / f"error {stamp()}.txt")
    try:
        saves.write_whole(report, "".join(traceback.format_exception(error)).encode())
        lines.append(f"A report is in {report}")
    except BadInput as failure:
        lines.append(f"The error was {error!r}. {failure}")
    del shell.screens[1:]
    shell.thinker.close()
    shell.open(Notice(shell, TITLE, "\n\n".join(lines)))
