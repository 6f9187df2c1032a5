"""A played set-up. The sides are chosen after the vessels are down, and either player may win that
choice. So it keeps the table even, and then takes the better side of what there is."""

from itertools import islice

import shapely
from msgspec.structs import replace

from game.ai.goals.market.outlook import Outlook
from game.ai.players import Choice
from game.board.measure import distance
from game.engine.actions import Choose
from game.engine.records import Point
from game.rules.alkemy.battle import Battle
from game.scenarios.market.components import ChooseSide
from game.scenarios.market.facts import vessels
from game.scenarios.market.markers import PlaceMarker, spots_along
from game.scenarios.market.scenery import AskScenery, AskVessel, placements, scenery_area
from game.scenarios.market.sides import zones

_PIECES_WEIGHED = 3
_WHIM = 4.0
"""The inches of unevenness that it puts up with, so that no two tables are alike."""
_EVEN = "Either side may be yours, so keep the vessels roughly as near to one as to the other."


def answer(outlook: Outlook) -> Choice | None:
    """A beginner lays the table without a thought for who will stand where."""
    match ask := outlook.battle.state.steps[-1]:
        case AskScenery() if outlook.level != "easy":
            return _place_scenery(outlook)
        case AskVessel() if outlook.level != "easy":
            return _place_vessel(outlook.battle, ask)
        case ChooseSide():
            return _choose_side(outlook.battle)
    return None


def _lean(battle: Battle, at: Point) -> float:
    """How much nearer a point is to the first deployment zone than to the second."""
    first, second = zones(battle.state.setup.layout)
    return distance(at, second) - distance(at, first)


def _tilt(battle: Battle) -> float:
    return sum(_lean(battle, it.at) for it in vessels(battle))


def _place_scenery(outlook: Outlook) -> Choice:
    """At a corner of the free area, which leaves most room for the rest."""
    battle, tilt, rng = outlook.battle, _tilt(outlook.battle), outlook.rng
    places = [
        replace(it, at=(round(x, 3), round(y, 3)))
        for it in islice(placements(battle, rng), _PIECES_WEIGHED)
        for x, y in shapely.get_coordinates(scenery_area(battle, it.stock, it.angle)).tolist()
    ]
    place = min(places, key=lambda it: abs(tilt + _lean(battle, it.at)) + rng.uniform(0, _WHIM))
    return Choice(place, _EVEN)


def _place_vessel(battle: Battle, ask: AskVessel) -> Choice:
    tilt = _tilt(battle)
    spot = min(spots_along(ask.line(battle)), key=lambda it: abs(tilt + _lean(battle, it)))
    return Choice(PlaceMarker(spot), _EVEN)


def _choose_side(battle: Battle) -> Choice:
    zone = zones(battle.state.setup.layout)[_tilt(battle) < 0]
    return Choice(Choose(zone.id), "That side is the nearer to the vessels.")
