from game.rules.roll_offs import ranked


def dice(*totals):
    """A roller that gives these totals in turn, and the list of those it rolled for."""
    left, rolled = iter(totals), []

    def roll(rival):
        rolled.append(rival)
        return next(left)

    return roll, rolled


def test_only_those_who_tie_roll_again_and_they_keep_their_band():
    roll, rolled = dice(2, 5, 2, 6, 6, 1, 3)
    assert list(ranked("abc", roll)) == ["b", "c", "a"]
    assert "".join(rolled) == "abcacac"


def test_comrades_who_tie_keep_their_order_without_another_roll():
    roll, rolled = dice(4, 4, 1)
    assert list(ranked(["a1", "a2", "b1"], roll, side=lambda it: it[0])) == ["a1", "a2", "b1"]
    assert len(rolled) == 3


def test_finding_the_winner_leaves_a_tie_for_second_place_unrolled():
    roll, rolled = dice(5, 5, 2, 6)
    assert next(ranked("abcd", roll)) == "d"
    assert "".join(rolled) == "abcd"
