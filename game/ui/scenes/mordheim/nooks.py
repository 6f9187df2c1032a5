"""Places where a base may be deployed, but which it could never leave."""

import shapely

from game.board.measure import CONTACT
from game.board.placing import open_ground
from game.engine.records import Point
from game.rules.mordheim.battle import Battle
from game.rules.mordheim.warriors import Warrior


def is_shut_in(battle: Battle, warrior: Warrior, at: Point) -> bool:
    """Whether terrain parts that place from the main floor, for a base as wide as his."""
    main = open_ground(battle.land, warrior.radius)[:1]
    return not any(it.dwithin(shapely.Point(at), CONTACT) for it in main)
