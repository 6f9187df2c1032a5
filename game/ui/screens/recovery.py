"""What the window does about an error that nobody expected."""

import traceback
from contextlib import suppress
from functools import partial
from pathlib import Path

from game.engine import saves
from game.engine.errors import BadInput
from game.resources import user_folder
from game.ui.kit.commands import Command
from game.ui.play.storage import AUTOSAVE, named, stamp, unused
from game.ui.screen import Shell
from game.ui.screens.battle import Battle, open_match
from game.ui.screens.dialogs import Notice

TITLE = "Something went wrong"


def recover(shell: Shell, error: Exception) -> None:
    """Write a recovery save and a report, say where they are, and offer to carry on."""
    if not shell.screens or getattr(shell.screens[-1], "title", "") == TITLE:
        raise error
    lines = ["Sandtable met an error of its own and has returned to the menu."]
    buttons = []
    for battle in (screen for screen in shell.screens if isinstance(screen, Battle)):
        with suppress(Exception):
            path = unused(named(f"recovery {stamp()}"))
            saves.save(battle.match, path)
            lines.append(f"Your game is saved in {path}")
            if battle.autosave.kind == AUTOSAVE:
                lines.append("If the error comes back, look under Load for an earlier save.")
                reopen = partial(_reopen, shell, path, battle.autosave.path)
                buttons = [
                    Command("Menu", lambda: None, "Esc"),
                    Command("Carry on", reopen, "Enter", True),
                ]
    report = unused(user_folder() / "reports" / f"error {stamp()}.txt")
    try:
        saves.write_whole(report, "".join(traceback.format_exception(error)).encode())
        lines.append(f"A report is in {report}")
    except BadInput as failure:
        lines.append(f"The error was {error!r}. {failure}")
    del shell.screens[1:]
    shell.thinker.close()
    shell.open(Notice(shell, TITLE, "\n\n".join(lines), buttons))


def _reopen(shell: Shell, path: Path, autosave: Path) -> None:
    """The game keeps its autosave, so that none is left behind when it ends."""
    open_match(shell, saves.load(path, shell.engine_for), autosave)
