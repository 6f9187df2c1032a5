"""Where two skills or formulas meet."""

import pytest

from game.engine.actions import Done, Pick
from game.rules.alkemy import odds
from game.rules.alkemy.blows import Exchange
from game.rules.alkemy.charges import Charge
from game.rules.alkemy.forecast import forecast
from tests.rules.alkemy.table import at, off, table


@pytest.mark.parametrize("targets", [("long-sigh", "lee-ping"), ("lee-ping", "long-sigh")])
@pytest.mark.parametrize(("answer", "met"), [(Pick("chinge"), "chinge"), (Done(), "long-sigh")])
def test_a_guard_may_step_in_for_either_target_of_a_charge(targets, answer, met):
    foes = {"lee_ping": at(14), "long_sigh": at(14, 11.4), "chinge": at(14, 14.4)}
    bench = table({"knight": at(10), **foes}).act(Charge("knight", targets[0], targets[1:]))
    assert (bench.pending.rule, bench.pending.pieces) == ("alkemy.guard", ("long-sigh",))
    assert set(bench.act(answer)["knight"].foes) == {"lee-ping", met}


def against_lee_ping(foe, card, **fields):
    battle = table({"lee_ping": at(10), foe: off(0, **fields)}, seat=1).referee
    return forecast(battle, Exchange("lee-ping", foe.replace("_", "-")), "lee-ping", "normal", card)


def test_a_forecast_ends_a_prayer_at_the_first_wound():
    """The figure is the mean of 4,000 exchanges that were played."""
    dealt = against_lee_ping("priest", "inactive", ap=0, prayer=2.0).dealt
    assert odds.mean(dealt) == pytest.approx(2.98, abs=0.1)


def test_a_forecast_stills_a_drum_that_turns_red():
    """The figure is the mean of 4,000 exchanges that were played."""
    taken = against_lee_ping("rain_dancer", "normal", damage=5).taken
    assert odds.mean(taken) == pytest.approx(0.86, abs=0.06)
