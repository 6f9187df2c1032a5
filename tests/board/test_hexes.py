from hypothesis import given
from hypothesis import strategies as st

from game.board import hexes

HEXES = st.tuples(st.integers(-25, 80), st.integers(-25, 60))


def test_odd_rows_lie_half_a_hex_to_the_right():
    even = [(11, 10), (10, 9), (9, 9), (9, 10), (9, 11), (10, 11)]
    odd = [(11, -1), (11, -2), (10, -2), (9, -1), (10, 0), (11, 0)]
    assert [hexes.ahead((10, 10), it) for it in hexes.FACINGS] == even
    assert [hexes.ahead((10, -1), it) for it in hexes.FACINGS] == odd


@given(HEXES, st.integers(0, 5), HEXES)
def test_a_displacement_leads_to_its_hex(at, facing, other):
    assert hexes.displaced(at, facing, *hexes.displacement(at, facing, other)) == other


@given(HEXES, st.integers(0, 5), st.integers(0, 5))
def test_a_trace_steps_as_ahead_does(at, first, second):
    middle = hexes.ahead(at, first)
    assert hexes.trace(at, [first, second]) == (at, middle, hexes.ahead(middle, second))


@given(HEXES, st.integers(0, 4))
def test_within_lists_each_hex_in_range_once(at, reach):
    found = hexes.within(at, reach)
    assert len(set(found)) == len(found) == 1 + 3 * reach * (reach + 1)
    assert max(hexes.distance(at, it) for it in found) == reach


@given(HEXES)
def test_hexes_outside_is_the_range_to_the_nearest_hex_of_the_map(at):
    nearest = min(hexes.distance(at, (col, row)) for col in range(12) for row in range(9))
    assert hexes.hexes_outside(at, 12, 9) == nearest
