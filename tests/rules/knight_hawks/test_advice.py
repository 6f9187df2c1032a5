"""The odds of a volley agree with what the rules then do."""

from statistics import fmean

import pytest

from game.rules.knight_hawks.actions import Fire
from game.rules.knight_hawks.advice import chance_to_destroy
from game.rules.knight_hawks.weapons import aims
from tests.rules.knight_hawks.space import ENGINE, ship, space


@pytest.mark.parametrize("target", [{"hull": 1}, {"hull": 12}, {"hull": 12, "adf": 0, "mr": 0}])
def test_the_chance_to_destroy_is_how_often_a_volley_does(target):
    freighter = ship(12, 10, **target)
    bench = space({"F1": freighter, "P7": ship(10, 10), "P5": ship(9, 10)}, phase="offensive")
    aimed = [it for it in aims(bench.referee) if it.shot.weapon in ("LC", "LB")]
    volley, view = Fire(tuple(it.shot for it in aimed)), ENGINE.view(bench.state, 0)
    results = (ENGINE.apply(ENGINE.imagine(view, seed), volley) for seed in range(1000))
    seen = fmean(it.state.pieces["F1"].at is None for it in results)
    told = chance_to_destroy(bench["F1"], [it.attack for it in aimed])
    assert len(aimed) == 3 and told == pytest.approx(seen, abs=0.04)
