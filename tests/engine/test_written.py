from random import Random

import msgspec

from game.catalog import engine_for
from game.engine.scenario import Request
from game.matches import new_match


def test_the_written_entries_follow_an_undo_and_another_action_in_its_place():
    engine, rng = engine_for("freighter"), Random(1)
    history = new_match(engine, Request(2, 1), ["human"] * 2).history
    replaced = 0
    for _ in range(40):
        history.play(next(engine.candidates(history.state, rng)))
        history.written()
        if history.can_undo:
            before = history.entries[-1]
            history.undo()
            history.play(next(engine.candidates(history.state, rng)))
            replaced += history.entries[-1] != before
        assert msgspec.json.encode(history.written()) == msgspec.json.encode(history.entries)
    assert replaced
