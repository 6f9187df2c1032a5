import pytest

from game.catalog import CATALOG
from game.engine import saves
from game.engine.actions import Concede
from game.engine.scenario import Request
from game.matches import new_match, rematch
from game.ui.screens.battle import open_match
from game.ui.screens.result import ResultSheet
from tests.ui.test_kidnap import at_table
from tests.ui.window import Window


def conceded(window):
    window.battle.act(Concede(0))
    assert isinstance(window.settle().screen, ResultSheet)
    return window


@pytest.mark.parametrize("scenario", CATALOG)
def test_play_again_keeps_the_sides_and_options_and_rolls_afresh(scenario, monkeypatch):
    monkeypatch.setattr("secrets.randbits", lambda _: 7)
    window = Window().play(scenario, ["human", "easy"], options={"max_turns": 25})
    first = conceded(window).battle.match
    again = window.press("Play again").settle().battle.match
    assert not window.state.over and window.screen is window.battle
    assert (again.players, again.seed) == (["human", "easy"], 7)
    assert window.state.setup == first.history.state.setup


@pytest.mark.parametrize("scenario", CATALOG)
def test_a_rematch_of_a_saved_game_is_the_game_that_its_seed_would_give(scenario, tmp_path):
    engine, players = CATALOG[scenario].engine, ["human", "human"]
    saves.save(new_match(engine, Request(2, 1), players), path := tmp_path / "a.sandtable")
    again = rematch(saves.load(path, lambda _: engine), 7)
    assert again.history.state == new_match(engine, Request(2, 7), players).history.state


def test_a_finished_save_can_be_played_again():
    window = conceded(Window().play("freighter", ["human", "easy"]))
    open_match(window.shell, window.battle.match)
    assert not window.settle().press("Result").press("Play again").settle().state.over


def test_an_arranged_position_has_no_rematch():
    assert "Play again" not in conceded(at_table()).labels
