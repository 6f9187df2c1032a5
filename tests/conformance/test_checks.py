"""The suite's own checks, shown to catch what they are for."""

from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from game.engine.engine import Result
from game.engine.events import Event
from game.engine.scenario import Request
from game.engine.terrain import Part, Terrain
from game.entry import Entry
from tests.conformance import checks, geometry
from tests.conformance.games import Played
from tests.engine.duel import ENGINE, Duel, Go

WALL = Terrain("wall", "wall", "Wall", (5, 1), 90, (Part("wall", ((-1, 0), (1, 0)), 0.1),))


class Tell(Go, frozen=True, tag="leaky.tell"):
    """Gives a feint away, in its question and so in its refusals."""

    def decision(self, referee):
        return replace(super().decision(referee), prompt=f"{referee.state.secrets}?")


class LeakyDuel(Duel):
    packages = (*Duel.packages, __name__)

    def begin(self, referee):
        referee.then(Tell())


def went(piece, *path, allowance=4, radius=0.5):
    return Event("move", "Moves", 1, piece=piece, path=path, radius=radius, allowance=allowance)


def geometry_faults(*events):
    state = replace(ENGINE.muster(Request()), terrain={WALL.id: WALL})
    events = (went("f0", (1, 1)), went("f1", (3, 1)), *events)
    game = SimpleNamespace(results=[Result(state, events, (state,) * len(events), False)])
    return " ".join([*geometry.paths(game), *geometry.bases(game)])


def test_bases_may_touch_each_other_and_a_wall():
    assert not geometry_faults(went("f1", (3, 1), (4.4, 1)), went("f0", (1, 1), (3.4, 1)))


@pytest.mark.parametrize(
    ("event", "fault"),
    [
        (went("f0", (1, 1), (2.2, 1)), "overlap by 0.20"),
        (went("f1", (3, 1), (7, 1)), "crosses wall"),
        (went("f0", (1, 1), (1, 5.1)), "beyond its allowance"),
        (went("f0", (1, 2), (1, 3)), "does not start at (1, 1)"),
        (went("f0", (1, 1), (0, 2), radius=None), "not neighbouring hexes"),
    ],
)
def test_a_bad_move_is_caught(event, fault):
    assert fault in geometry_faults(event)


def test_a_leak_and_a_rule_with_no_card_are_caught():
    game = Played(Entry(f"{__name__}:LeakyDuel"), Request(2, 1, options={"hits": 5}))
    assert checks.hides_something(game)
    assert any("on the imagined state" in fault for fault in checks.refusals(game))
    assert any("secrets change" in fault for fault in checks.secrets(game))
    assert "rule 'duel.lunge' has no card" in checks.wording(game)
