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
    assert ranked("abc", roll) == ["b", "c", "a"]
    assert "".join(rolled) == "abcacac"


def test_comrades_who_tie_keep_their_order_without_another_roll():
    roll, rolled = dice(4, 4, 1)
    assert ranked(["a1", "a2", "b1"], roll, side=lambda it: it[0]) == ["a1", "a2", "b1"]
    assert len(rolled) == 3
