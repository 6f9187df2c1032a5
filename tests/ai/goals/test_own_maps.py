"""The computer players on maps with long walls."""

import pytest

from game.ai.players import LEVELS
from game.catalog import CATALOG
from game.engine.scenario import Request
from game.lab.playing import play_on
from tests.maps.drawn import with_shapes


def states(scenario, path, level):
    entry = CATALOG[scenario]
    state = entry.engine.start(entry.engine.muster(Request(map=path)), 0).state
    return (result.state for _, result in play_on(entry, state, [level, level], 0))


@pytest.mark.parametrize("level", LEVELS)
def test_a_side_with_no_way_to_any_vessel_plays_the_game_out(tmp_path, level):
    path = with_shapes(tmp_path, "market.tmx", ("obstructing", 0, 5.2, 48, 0.5))
    *_, last = states("market", path, level)
    assert last.outcome.winner == 1


def test_a_warband_files_round_a_long_wall(tmp_path):
    path = with_shapes(tmp_path, "desert.tmx", ("wall", 14, 0, 0.5, 45))
    state = next(it for it in states("kidnap", path, "normal") if it.turn == 10 or it.over)
    raiders = [it for it in state.pieces.values() if it.seat == 0 and it.at]
    assert sum(it.at[0] > 14 for it in raiders) >= 10
