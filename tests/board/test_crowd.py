import random

import pytest
from msgspec.structs import replace

from game.board.bases import Disc
from game.board.crowd import Circle, Crowd
from game.board.horizon import Horizon
from game.board.measure import gap, shapes_of
from game.board.sight import in_plain_view, sight
from tests.board.tables import anywhere, close_to, man, scatter


def test_a_circle_answers_as_pymunk_does():
    rng = random.Random(1)
    ours, (theirs,) = Circle(5, 5, 0.4, "a"), shapes_of(Disc((5, 5), 0.4))
    met = 0
    for _ in range(2000):
        line = close_to(rng, (5, 5), 2), close_to(rng, (5, 5), 2), rng.choice([0, 0.5])
        cut, expected = ours.met(*line), theirs.met(*line)
        assert cut == pytest.approx(expected)
        met += cut is not None
    assert 200 < met < 1800


def test_a_crowd_kept_through_moves_agrees_with_measuring_every_base():
    rng = random.Random(2)
    crowd, men = Crowd(), {}
    for _ in range(300):
        mover = man(f"m{rng.randrange(12)}", *anywhere(rng, 10), rng.choice([0.4, 1.0]))
        men[mover.id] = mover if rng.random() < 0.8 else replace(mover, at=None)
        crowd = crowd.after_move(men[mover.id])
        present, here = [it for it in men.values() if it.at], Disc(anywhere(rng, 10))
        gaps = sorted((gap(here, it), it.id) for it in present)
        assert crowd.around(here.centre, 3) == [key for apart, key in gaps if apart <= 3]
        assert crowd.stands == Crowd(present).stands


@pytest.mark.parametrize("seed", range(3))
def test_a_horizon_changes_no_answer(seed):
    table = scatter(random.Random(seed), 30, 30, side=24)
    land, answers = table.without_bases(), []
    for target in list(table.bases.values())[:10]:
        horizon = Horizon(target.centre)
        for viewer in [*table.bases.values()] * 2:
            answers.append(sight(land, viewer, target).whole)
            assert in_plain_view(land, viewer, target) == answers[-1]
            assert not (answers[-1] and horizon.shades(viewer))
            assert horizon.in_plain_view(land, viewer, target) == answers[-1]
    assert any(answers) and not all(answers)
