"""Learning the rules: lessons, the paths through them, and the rulebook.

Dialogs link here and lessons show dialogs, so each way in imports its screen only when it is used.
That also keeps them out of the time that the window takes to open.
"""

from collections.abc import Sequence
from pathlib import Path

from game.engine.records import RuleId
from game.ui.kit.commands import Command
from game.ui.screen import Shell


def open_lesson(shell: Shell, path: Path, following: Sequence[Path] = ()) -> None:
    from game.lessons.demonstration import demonstrate
    from game.ui.screens.learn.lesson import LessonScreen

    shell.open(LessonScreen(shell, demonstrate(path, shell.engine_for), following))


def open_learn(shell: Shell, scenario: str = "") -> None:
    from game.ui.screens.learn.paths import Learn

    shell.open(Learn(shell, scenario))


def open_rulebook(shell: Shell, at: str = "") -> None:
    """`at` is a rule, or a scenario to open it at the first special rule of: by default, the
    first scenario."""
    from game.ui.screens.learn.rulebook import Rulebook

    at = at or next(iter(shell.catalog))
    special = shell.engine_for(at).scenario.special_rules if at in shell.catalog else ()
    shell.open(Rulebook(shell, special[0] if special else at))


def open_odds(shell: Shell, scenario: str = "") -> None:
    from game.ui.screens.odds import Odds

    shell.open(Odds(shell, shell.engine_for(scenario).scenario.game if scenario else ""))


def watch_commands(shell: Shell, rule: RuleId, key: str) -> list[Command]:
    """A button for the rule's lesson, if it has one."""
    from game.lessons.library import lesson_on

    if (path := lesson_on(rule)) is None:
        return []
    return [Command("Watch the lesson", lambda: open_lesson(shell, path), key)]


def learning_commands(shell: Shell, scenario: str = "") -> list[Command]:
    return [
        Command("Learn to play", lambda: open_learn(shell, scenario), "P"),
        Command("Rulebook", lambda: open_rulebook(shell, scenario), "R"),
        Command("Odds", lambda: open_odds(shell, scenario), "D"),
    ]
