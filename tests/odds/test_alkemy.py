"""Every damage row's odds, against every way that the engine's dice can fall."""

from collections import Counter
from itertools import product

import pytest
from msgspec import to_builtins

from game.engine.dice import DiceSource
from game.odds.alkemy import CALCULATOR
from game.rules.alkemy import odds, previews
from game.rules.alkemy.blows import Exchange
from game.rules.alkemy.combat import Fight
from game.rules.alkemy.forecast import forecast
from game.rules.alkemy.rosters import printed_profiles
from game.rules.alkemy.shooting import Shoot
from tests.bench import script
from tests.rules.alkemy.table import BRUTAL, ENGINE, at, off, table

PROFILES = printed_profiles()


def facing_garlan(profile, gap, **fields):
    """A Jade base with these figures and no skills, against a target that cannot answer."""
    own = to_builtins(PROFILES[profile]) | {"skills": []}
    pieces = {"shadow": at(10, profile=own, ap=1), "garlan": off(gap, ap=0)}
    return table(pieces | {"lee_ping": at(40)}, seat=1, **fields)


def damage_dealt(bench, action, rule, dice):
    dealt = Counter()
    for faces in product(range(1, 7), repeat=dice):
        bench.state.dice = DiceSource(0, script=script({rule: faces}))
        state = ENGINE.apply(bench.state, action).state
        if getattr(state.steps[-1], "keeping", False):
            state = ENGINE.apply(state, ENGINE.pending(state).options[0].action).state
        dealt[state.pieces["garlan"].damage] += 6**-dice
    return dict(dealt)


@pytest.mark.parametrize("profile", PROFILES)
def test_a_blow(profile):
    bench = facing_garlan(profile, 0).act(Fight("shadow", "garlan"))
    exact = forecast(bench.referee, Exchange("shadow", "garlan"), "shadow", "brutal", "inactive")
    assert damage_dealt(bench, BRUTAL, "alkemy.attack", 2) == pytest.approx(exact.dealt)


@pytest.mark.parametrize("profile", [key for key, it in PROFILES.items() if it.weapon])
def test_an_aimed_shot(profile):
    bench = facing_garlan(profile, 5, options={"free_measuring": True})
    exact = odds.damage(previews.preview_shot(bench.referee, "shadow", "garlan").aimed)
    dealt = damage_dealt(bench, Shoot("shadow", "garlan"), "alkemy.shooting", 3)
    assert dealt == pytest.approx(exact)


@pytest.mark.parametrize(("difficulty", "total"), [(5, "anything"), (14, "anything"), (15, "3+")])
def test_the_working_asks_for_no_total_that_any_roll_makes(difficulty, total):
    answer = CALCULATOR.answer({"value": 12, "difficulty": difficulty})
    assert dict(answer.working)["They must total"] == total
