from random import Random

import pytest

from game.engine.scenario import Request
from tests.conformance import checks, geometry
from tests.conformance.games import Played
from tests.ui.race import RACE
from tests.ui.window import Window


@pytest.mark.parametrize("check", [checks.refusals, checks.saving, geometry.paths])
def test_the_documented_scenario_conforms(check):
    """Its card is not installed."""
    faults = check(Played(RACE["race"], Request(seed=1)))
    assert [it for it in faults if not it.endswith("has no card")] == []


def test_the_documented_scenario_plays_in_the_unchanged_window():
    window = Window(RACE).press("The Race for Water").press("Start the battle")
    engine = window.battle.engine
    while not window.state.over:
        start, end, *_ = next(engine.candidates(window.state, Random(0))).path
        played = len(window.battle.history.entries)
        window.click("runner-0").click(end)
        if len(window.battle.history.entries) == played:
            # A click is rounded to a hundredth of an inch, which may be just out of reach.
            window.click(tuple(a + 0.9 * (b - a) for a, b in zip(start, end, strict=True)))
        assert len(window.battle.history.entries) > played
    assert "drinks first" in window.state.outcome.reason
    assert "Main menu" in window.labels
