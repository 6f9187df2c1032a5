"""An Alkemy roll against a difficulty."""

from game.odds.calculators import Answer, Calculator, Field
from game.rules.alkemy.dice import COLOURS, Colour
from game.rules.alkemy.odds import bare_throw, success, totals

_LEAST = 2
"""That two dice can show."""


def work_out(colour: Colour, bonus: int, value: int, difficulty: int) -> Answer:
    throw = bare_throw(colour, bonus, value, difficulty)
    kept = "both" if not throw.extra else "the best two" if throw.extra > 0 else "the worst two"
    needed = difficulty - value
    return Answer(
        {"success": success(throw)},
        (
            ("Dice", f"{throw.dice.count} {colour}, keeping {kept}"),
            ("They must total", f"{needed}+" if needed > _LEAST else "anything"),
            ("Success", f"{success(throw):.1%}"),
        ),
        tuple(
            (f"{total}: {'success' if total >= difficulty else 'failure'}", chance)
            for total, chance in totals(throw).items()
        ),
    )


CALCULATOR = Calculator(
    "Alkemy",
    "Does a roll reach its difficulty?",
    (
        Field("colour", "Dice colour", "white", COLOURS),
        Field("bonus", "Bonus dice (negative: penalty)", 0, bounds=(-9, 9)),
        Field("value", "Value added", 3, bounds=(-9, 30)),
        Field("difficulty", "Difficulty", 10, bounds=(0, 50)),
    ),
    work_out,
)
