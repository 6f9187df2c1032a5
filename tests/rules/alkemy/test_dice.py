from collections import Counter
from itertools import product

import pytest

from game.engine.dice import Modifier
from game.rules.alkemy import odds
from game.rules.alkemy.dice import COLOURS, NUMBERS, Blow, Throw, column, picked, symbol


@pytest.mark.parametrize(
    ("colour", "faces"),
    [("white", "1a 2s 3s 4a 5s 6m"), ("yellow", "1a 2s 3s 4a 5s 4a"), ("red", "1s 2s 3s 4a 3s 4a")],
)
def test_the_faces(colour, faces):
    assert " ".join(f"{n}{symbol(colour, n)[0]}" for n in NUMBERS[colour]) == faces


def test_symbols_pick_the_column():
    pairs = (2, 3), (1, 5), (6, 2), (1, 4), (6, 4), (6, 6)
    assert [column("white", pair) for pair in pairs] == [1, 2, 3, 4, 5, 6]


@pytest.mark.parametrize(
    ("colour", "ways"),
    [("white", (21, 174, 1179, 69)), ("yellow", (17, 162, 1147, 57)), ("red", (12, 128, 976, 32))],
)
def test_the_chance_of_seven(colour, ways):
    for bonus, count in zip((0, 1, 2, -1), ways, strict=True):
        chance = odds.success(odds.bare_throw(colour, bonus, 0, 7))
        assert chance == pytest.approx(count / 6 ** (2 + abs(bonus)))


@pytest.mark.parametrize(("extras", "dice"), [((1, -1), 2), ((1, 1, 1), 4), ((-1, -1, 1), 3)])
def test_extra_dice_cancel_and_stop_at_two(extras, dice):
    assert Throw("white", extras=tuple(Modifier(it, "") for it in extras)).dice.count == dice


def test_a_penalty_keeps_the_lowest():
    assert odds.bare_throw("white", -1, 0, 7).keepable((6, 3, 2)) == [(1, 2)]


def test_shifts_are_summed_before_they_are_clamped():
    left, right = Modifier(-1, ""), Modifier(1, "")
    row = (1, 2, 3, 4, 5, 6)
    assert Blow(Throw("white"), row, (left, right)).damage((2, 3)) == 1
    assert Blow(Throw("white"), row, (left, left)).damage((2, 1)) == 1
    assert Blow(Throw("white"), row, (right,)).damage((6, 6)) == 6


@pytest.mark.parametrize(("colour", "bonus"), list(product(COLOURS, (-2, 0, 1, 2))))
def test_damage_odds_match_every_fall_of_the_dice(colour, bonus):
    blow = Blow(odds.bare_throw(colour, bonus, 5, 10), (5, 3, 3, 2, 2, 1), (Modifier(1, ""),), 1)
    counted = Counter(
        max(blow.damage(picked(faces, pair)) for pair in blow.throw.keepable(faces))
        for faces in product(NUMBERS[colour], repeat=blow.throw.dice.count)
    )
    assert odds.damage(blow) == pytest.approx(
        {n: it / counted.total() for n, it in counted.items()}
    )


def test_an_opposed_roll_between_equals_is_even_and_a_tie_goes_to_the_better():
    three, four = (odds.bare_throw("white", 0, value, None) for value in (3, 4))
    assert odds.opposed(three, three) == pytest.approx(0.5)
    assert odds.opposed(four, three) == pytest.approx((575 + 146 + 140) / 1296)
