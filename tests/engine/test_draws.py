"""An offer of a draw among three seats."""

import pytest

from game.engine.actions import OfferDraw
from game.engine.draws import ACCEPT, DECLINE
from tests.scenarios.chests.hall import hall


@pytest.mark.parametrize("answers", [(DECLINE,), (ACCEPT, DECLINE)])
def test_one_refusal_ends_the_offer_and_play_goes_on(answers):
    bench = hall(seats=3)
    question = bench.pending
    assert bench.act(OfferDraw(0), *answers).pending == question


def test_it_takes_every_other_seat_to_agree():
    bench = hall(seats=3).act(OfferDraw(0), ACCEPT)
    assert (bench.state.outcome, bench.pending.seat) == (None, 2)
    assert bench.act(ACCEPT).state.outcome.rule == "play.draw"
