"""Exact chances from bare figures: a calculator for each game, for `odds` and for the window."""

from game.odds import alkemy, knight_hawks, mordheim
from game.odds.calculators import Calculator

CALCULATORS: dict[str, Calculator] = {
    "mordheim": mordheim.CALCULATOR,
    "knight-hawks": knight_hawks.CALCULATOR,
    "alkemy": alkemy.CALCULATOR,
}
