"""The computer players on maps with long walls."""

from itertools import takewhile
from math import dist
from random import Random

import pytest

from game.ai.goals.kidnap.station import station
from game.ai.players import LEVELS
from game.catalog import CATALOG
from game.engine.scenario import Request
from game.lab.playing import play_on
from tests.maps.drawn import with_shapes

WEST, EAST = 16.5, 27.5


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
    last_seen = {}
    for state in takewhile(lambda it: it.turn < 8, states("kidnap", path, "normal")):
        last_seen |= {it.id: it.at for it in state.pieces.values() if it.seat == 0 and it.at}
    assert len(last_seen) >= 10 and all(x > 14 for x, _ in last_seen.values())


def walled_camp(folder, gate):
    """With a gate 4″ wide in the east wall or the west one. The raiders come from the west."""
    blank = WEST + EAST - gate
    walls = (WEST, 16.5, 11.5, 0.5), (WEST, 31, 11.5, 0.5), (blank, 16.5, 0.5, 15)
    posts = (gate, 16.5, 0.5, 5.5), (gate, 26, 0.5, 5.5)
    return with_shapes(folder, "desert.tmx", *(("wall", *it) for it in (*walls, *posts)))


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_the_whole_raid_goes_round_to_the_gate_of_a_walled_camp(tmp_path, level):
    def at_the_gate(state):
        return sum(
            dist(it.at, (EAST, 24)) < 12 for it in state.pieces.values() if it.seat == 0 and it.at
        )

    game = list(states("kidnap", walled_camp(tmp_path, EAST), level))
    assert max(at_the_gate(it) for it in game if it.turn <= 6) >= 10
    assert game[-1].turn <= 20


def test_the_guards_of_a_walled_camp_gather_inside_it(tmp_path):
    entry = CATALOG["kidnap"]
    state = next(it for it in states("kidnap", walled_camp(tmp_path, WEST), "normal") if it.turn)
    guards = entry.goals.read(entry.engine.view(state, 1), "normal", Random(0))
    x, y = station(guards)
    assert WEST < x < EAST and 17 < y < 31
