"""Saves that every later version must open.

`python -m tests.saves.keepsakes` writes a mid-game and a finished one of each scenario in the
present format. Those of earlier formats stay as they are.
"""

import gzip
from pathlib import Path

from game.catalog import CATALOG
from game.engine import saves
from game.engine.scenario import Request
from tests.conformance.games import Played

FOLDER = Path(__file__).parent / "fixtures"
STAGES = ("mid-game", "finished")


def write(scenario):
    match = Played(CATALOG[scenario], Request(2, 1), "normal").match
    finished = match.history
    for stage, history in zip(
        STAGES, (finished.until(len(finished.entries) // 2), finished), strict=True
    ):
        data = saves.encode(saves.Match(history, ["human", "normal"], match.map, match.seed))
        name = f"{scenario}-{stage}-format-{saves.version()}{saves.SUFFIX}.gz"
        saves.write_whole(FOLDER / name, gzip.compress(data, mtime=0))


if __name__ == "__main__":
    for scenario in CATALOG:
        write(scenario)
