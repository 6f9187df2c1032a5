"""Saves and recorded lessons that every later version must open.

`python -m tests.saves.keepsakes` writes, for each scenario, those that the present format lacks.
The ones that are there stay as they are.
"""

import gzip
from pathlib import Path

from game.catalog import CATALOG
from game.engine import saves
from game.engine.scenario import Request
from game.lessons.files import write_lesson
from game.lessons.recording import Take, record
from tests.conformance.games import Played

FOLDER = Path(__file__).parent / "fixtures"
STAGES = ("mid-game", "finished")
LESSON_ACTIONS = 8


def write(scenario):
    match = Played(CATALOG[scenario], Request(2, 1), "normal").match
    game, half = match.history, len(match.history.entries) // 2
    for stage, history in zip(STAGES, (game.until(half), game), strict=True):
        path = FOLDER / f"{scenario}-{stage}-format-{saves.version()}{saves.SUFFIX}.gz"
        if not path.exists():
            data = saves.encode(saves.Match(history, ["human", "normal"], match.map, match.seed))
            saves.write_whole(path, gzip.compress(data, mtime=0))
    if not (path := FOLDER / f"{scenario}-lesson-format-{saves.version()}.toml").exists():
        takes = [
            Take(game.state_after(n), game.engine.codec.action(game.entries[n].action))
            for n in range(half, half + LESSON_ACTIONS)
        ]
        write_lesson(record(game.engine, match.map, "From a game", takes), path)


if __name__ == "__main__":
    for scenario in CATALOG:
        write(scenario)
