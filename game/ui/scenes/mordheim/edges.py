"""A click near the table's edge, for a piece that leaves by touching it."""

from math import dist

from game.board.table import Table
from game.engine.records import Point
from game.rules.mordheim.warriors import Warrior
from game.ui.scenes.tool import SLIP


def out_to_the_edge(table: Table, warrior: Warrior, goal: Point) -> Point:
    """The goal; or, if his base would all but touch the edge there, the place where it does."""
    (x, y), radius = table.kept_on(goal, warrior.radius), warrior.radius
    spots = (radius, y), (x, radius), (table.width - radius, y), (x, table.height - radius)
    near = (it for it in spots if dist(it, (x, y)) <= 2 * SLIP)
    return next((it for it in near if table.fits(warrior.placed(it))), goal)
