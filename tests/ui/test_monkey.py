import pytest

from game.catalog import CATALOG
from tests.ui.monkey import clicked_through


@pytest.mark.parametrize("scenario", CATALOG)
def test_random_clicks_give_orders_and_break_nothing(scenario):
    assert len(clicked_through(scenario, 0, most=60).battle.history.entries) > 5
