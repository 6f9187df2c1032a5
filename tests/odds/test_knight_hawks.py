"""Every aimed weapon's odds, against each face of the engine's d100."""

from collections import Counter

import pytest

from game.engine.dice import DiceSource
from game.odds.knight_hawks import work_out
from game.rules.knight_hawks.actions import Intercept
from game.rules.knight_hawks.tables import WEAPONS
from tests.bench import script
from tests.rules.knight_hawks.space import ENGINE, fire, ship, space


def rolled(bench, action, to_hit, table):
    """The first event under each rule, with 1 on every die of damage."""
    dice = {"hawks.to-hit": [to_hit], "hawks.damage": [table], "hawks.hull": [1] * 4}
    bench.state.dice = DiceSource(0, script=script(dice))
    return {it.rule: it for it in reversed(ENGINE.apply(bench.state, action).events)}


@pytest.mark.parametrize("weapon", [code for code, it in WEAPONS.items() if not it.laid])
def test_a_shot(weapon):
    gunner = ship(
        10, 10, profile={"weapons": [weapon], "supplies": {weapon: 1}}, rounds={weapon: 1}
    )
    bench = space({"P7": gunner, "U4": ship(12, 10)}, phase="offensive")
    action, interceptors = fire(("P7", weapon, "U4")), int(bool(WEAPONS[weapon].interceptor))
    if interceptors:
        bench.act(action)
        action = Intercept(("U4",))
    odds = work_out(weapon, 2, True, ("RH",), interceptors, 0, False, False)
    faces = range(1, 101)
    hits = sum(rolled(bench, action, it, 30)["hawks.to-hit"].roll.happened for it in faces)
    assert hits == odds.values["hit_percent"]

    def result(table):
        events = rolled(bench, action, 1, table)
        if "hawks.hull" not in events or "nothing there" in events["hawks.damage"].detail:
            return "Hit on a system, or else the hull"
        return "Hull hit" + ", doubled" * ("doubled" in events["hawks.hull"].detail)

    results = Counter(map(result, faces))
    for outcome, chance in odds.outcomes[1:]:
        assert chance == pytest.approx(hits / 100 * results[outcome] / 100)
