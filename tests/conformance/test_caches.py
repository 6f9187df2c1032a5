"""Whatever is kept from one decision to the next changes no answer."""

from itertools import islice
from random import Random

import pytest
from msgspec.structs import replace

from game.board import spaces
from game.board.measure import within
from game.board.sight import sight
from game.catalog import engine_for
from game.engine.actions import Move
from game.engine.engine import Engine
from game.engine.errors import Refusal
from game.engine.scenario import Request


def decisions(engine, seed):
    """Each state, with the decision, the action and the result that follow it."""
    state = engine.start(engine.muster(Request()), seed).state
    for number in range(10_000):
        if (decision := engine.pending(state)) is None:
            return
        action = next(engine.candidates(state, Random(number)))
        result = engine.apply(state, action)
        yield state, decision, action, result
        state = result.state


@pytest.mark.parametrize("scenario", ["kidnap", "chests", "market"])
def test_an_engine_that_remembers_nothing_plays_the_same_game(scenario, monkeypatch):
    engine = engine_for(scenario)
    played = list(islice(decisions(engine, 3), 200))
    if scenario == "kidnap":
        assert any(event.rule == "tent.cut" for *_, result in played for event in result.events)
    for number, (state, decision, action, result) in enumerate(played):
        monkeypatch.setattr(spaces, "_sceneries", [])
        assert Engine(engine.scenario).pending(state) == decision
        assert next(Engine(engine.scenario).candidates(state, Random(number))) == action
        assert Engine(engine.scenario).apply(state, action) == result


def test_an_action_is_checked_again_if_the_state_is_edited_in_between():
    engine = engine_for("chests")
    state, _, move, _ = next(it for it in decisions(engine, 1) if isinstance(it[2], Move))
    assert engine.check(state, move) is None
    state.pieces[move.piece] = replace(state.pieces[move.piece], stance="stunned")
    with pytest.raises(Refusal, match="stunned"):
        engine.apply(state, move)


@pytest.mark.parametrize("scenario", ["kidnap", "chests"])
def test_after_any_move_nobody_stays_hidden_who_could_be_spotted(scenario):
    engine, hidden = engine_for(scenario), 0
    for seed in (1, 2):
        for *_, action, result in islice(decisions(engine, seed), 200):
            battle = engine.scenario.referee(result.state)
            for warrior in battle.warriors() if isinstance(action, Move) else ():
                if warrior.has("hidden"):
                    hidden += 1
                    assert not any(spots(battle, it, warrior) for it in battle.enemies(warrior))
    assert hidden


def spots(battle, enemy, warrior):
    near = within(enemy, warrior, enemy.profile.initiative)
    return enemy.stance != "stunned" and (near or sight(battle.land, enemy, warrior).whole)


def test_a_change_of_terrain_leaves_the_earlier_state_as_it_was():
    engine = engine_for("kidnap")
    state, *_ = next(decisions(engine, 1))
    before, (first, second, *_) = dict(state.terrain), state.terrain.values()
    referee = engine.scenario.referee(state.copy())
    referee.put_terrain(replace(first, look="open"))
    referee.remove_terrain(second.id)
    assert state.terrain == before != referee.terrain
