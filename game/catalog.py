"""Joins each scenario to its computer player and its scene."""

from game.engine.engine import Engine
from game.engine.errors import BadInput, unknown
from game.entry import Catalog, Entry

CATALOG: Catalog = {
    "kidnap": Entry(
        "game.scenarios.kidnap:Kidnap",
        "game.ai.goals.kidnap:KidnapGoals",
        "game.ui.scenes.kidnap:KidnapScene",
    ),
    "chests": Entry(
        "game.scenarios.chests:Chests",
        "game.ai.goals.chests:ChestsGoals",
        "game.ui.scenes.chests:ChestsScene",
    ),
    "market": Entry(
        "game.scenarios.market:Market",
        "game.ai.goals.market:MarketGoals",
        "game.ui.scenes.market:MarketScene",
    ),
    "freighter": Entry(
        "game.scenarios.freighter:Freighter",
        "game.ai.goals.freighter:FreighterGoals",
        "game.ui.scenes.freighter:FreighterScene",
    ),
}


def entry_for(scenario: str) -> Entry:
    if scenario not in CATALOG:
        raise BadInput(unknown("scenario", scenario, CATALOG))
    return CATALOG[scenario]


def engine_for(scenario: str) -> Engine:
    return entry_for(scenario).engine
