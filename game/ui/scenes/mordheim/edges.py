"""A click near the table's edge, for a piece that leaves by touching it."""

from math import dist

from game.board.table import Table
from game.engine.records import Point
from game.rules.mordheim.warriors import Warrior


def out_to_the_edge(table: Table, warrior: Warrior, goal: Point, inches: float) -> Point:
    """The goal; or, if his base would be so near the edge there, the place where it touches."""
    kept = table.kept_on(goal, warrior.radius)
    near = (it for it in table.edge_spots(kept, warrior.radius) if dist(it, kept) <= inches)
    return next((it for it in near if table.fits(warrior.placed(it))), goal)
