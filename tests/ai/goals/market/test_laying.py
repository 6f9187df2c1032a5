from random import Random
from statistics import fmean

import pytest
import shapely

from game.ai.goals.market import MarketGoals
from game.engine.scenario import Request
from game.scenarios.market.components import ChooseSide
from game.scenarios.market.facts import vessels
from game.scenarios.market.markers import PlaceMarker, spots_along
from game.scenarios.market.scenery import AskScenery, PlaceScenery, scenery_area, stock
from game.scenarios.market.sides import zones
from tests.rules.alkemy.table import ENGINE

GOALS = MarketGoals(ENGINE)


def furthest(battle, way):
    """Whatever is being placed goes as far south as it can, or north if `way` is -1."""
    if not isinstance(ask := battle.state.steps[-1], AskScenery):
        return PlaceMarker(max(spots_along(ask.line(battle)), key=lambda it: way * it[1]))
    places = (
        PlaceScenery(key, tuple(at))
        for key in stock(battle)
        for at in shapely.get_coordinates(scenery_area(battle, key)).tolist()
    )
    return max(places, key=lambda it: way * it.at[1])


def laid(level, way):
    """The table when sides are chosen, after seat 0 has put all that it can on one edge."""
    state = ENGINE.start(ENGINE.muster(Request(options={"quick_setup": False})), 1).state
    while not isinstance(state.steps[-1], ChooseSide):
        if state.seat == 0:
            action = furthest(ENGINE.scenario.referee(state), way)
        else:
            action = GOALS.choose(ENGINE.view(state, 1), level, Random(0)).action
        state = ENGINE.apply(state, action).state
    return state


def off_centre(state):
    ys = [it.at[1] for it in vessels(ENGINE.scenario.referee(state))]
    return fmean(ys) - state.setup.layout.height / 2


@pytest.mark.parametrize("way", [1, -1])
def test_it_answers_a_lopsided_table(way):
    unanswered = 18 / 8  # The last of the eight vessels may go on the very edge.
    assert abs(off_centre(laid("normal", way))) < unanswered < way * off_centre(laid("easy", way))


@pytest.mark.parametrize("way", [1, -1])
def test_it_chooses_the_side_with_the_vessels(way):
    state = laid("easy", way)
    nearer = max(zones(state.setup.layout), key=lambda it: way * it.at[1])
    chosen = GOALS.choose(ENGINE.view(state, state.seat), "normal", Random(0))
    assert chosen.action.option == nearer.id
