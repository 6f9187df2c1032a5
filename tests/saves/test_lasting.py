import gzip
import subprocess
import sys
from itertools import islice

import pytest

from game.catalog import CATALOG, engine_for
from game.engine import saves
from game.lab.playing import play_on
from game.lessons.demonstration import demonstrate
from game.lessons.footage import as_recorded
from tests.saves import keepsakes, schemas

ADVICE = """A saved type has changed. If older saves still read the same (a new step, or a new field
with a default), run `python -m tests.saves.schemas`. Otherwise first append to `saves.UPGRADES`."""


@pytest.mark.parametrize("scenario", CATALOG)
def test_the_saved_types_are_as_recorded(scenario):
    recorded = (schemas.FOLDER / f"{scenario}.txt").read_text("utf-8")
    assert schemas.schema(engine_for(scenario)).splitlines() == recorded.splitlines(), ADVICE


@pytest.mark.parametrize(
    ("present", "gone"),
    [
        ("format 1\na.step(by: int, to: str = 1)\nb.step()\nRenamed(at: int)", []),
        ("format 1\na.step(to: int)\nSpot(at: int)", ["a.step: by"]),
        ("format 1\nb.step(by: int)\nSpot(on: int)", ["a.step", "Spot: at"]),
        ("format 2\nb.step()", []),
    ],
)
def test_a_tag_or_a_field_is_dropped_only_with_a_new_format(present, gone):
    assert schemas.dropped("format 1\na.step(by: int)\nSpot(at: int)", present) == gone


@pytest.mark.parametrize("stage", keepsakes.STAGES)
@pytest.mark.parametrize("scenario", CATALOG)
def test_kept_saves_open_replay_and_play_on(scenario, stage):
    paths = sorted(keepsakes.FOLDER.glob(f"{scenario}-{stage}-*.gz"))
    assert paths, "run: python -m tests.saves.keepsakes"
    for path in paths:
        match = saves.decode(gzip.decompress(path.read_bytes()), engine_for)
        history, entries = match.history, len(match.history.entries)
        assert history.state.over == (stage == "finished")
        assert history.state_after(entries) == history.state
        onward = list(islice(play_on(CATALOG[scenario], history, ["random"] * 2, 0), 30))
        assert bool(onward) == (stage == "mid-game")
        assert saves.decode(saves.encode(match), engine_for).history.state == history.state


@pytest.mark.parametrize("scenario", CATALOG)
def test_kept_lessons_open_whole_and_could_be_shown_as_recorded(scenario):
    paths = sorted(keepsakes.FOLDER.glob(f"{scenario}-lesson-*.toml"))
    assert paths, "run: python -m tests.saves.keepsakes"
    for path in paths:
        shown = demonstrate(path, engine_for)
        footage = list(as_recorded(shown.opening))
        assert len(shown.slides) == len(footage) == 1 + keepsakes.LESSON_ACTIONS
        assert [it for slide in footage for it in slide.events] == [*shown.opening.history.events()]


def test_an_order_that_only_the_window_gives_is_read_without_the_window():
    script = """
import sys
from game.catalog import engine_for
print(engine_for("chests").codec.action({"do": "chest.procession", "moves": []}))
assert "game.ui" not in sys.modules
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stdout.strip() == "Procession(moves=())", done.stderr
