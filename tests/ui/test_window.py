import time
from concurrent.futures import BrokenExecutor

import pygame
import pytest
from msgspec.structs import replace

from game.engine import saves
from game.engine.actions import Concede
from game.engine.errors import BadInput
from game.resources import user_folder
from game.ui import launch
from game.ui.kit import text, theme
from game.ui.play import storage
from game.ui.play.storage import AUTOSAVE, FINISHED, PRACTICE, named, saved_games, saves_folder
from game.ui.play.thinker import Thinker
from game.ui.screens.menu import Menu
from game.ui.screens.result import ResultSheet
from game.ui.settings import load_settings, settings_file
from tests.ui.test_kidnap import ARCHER, SHEIKH, at_table
from tests.ui.test_learn import watching
from tests.ui.test_sandbox import sandbox
from tests.ui.window import Window


def test_leaving_a_game_keeps_it_behind_continue():
    window = at_table().click(ARCHER).click((8, 7))
    left = window.state
    window.press("Menu").press("Main menu")
    assert window.press("Continue").state == left


def test_a_new_game_does_not_overwrite_the_last_autosave():
    for _ in range(2):
        at_table().click(ARCHER).click((8, 7)).shell.quit()
    assert len(saved_games(AUTOSAVE)) == 2


def test_the_suggested_name_of_a_save_can_be_added_to():
    window = at_table().key("Ctrl+S", "End").type(" ok")
    assert window.screen.field.text == "kidnap turn 1 ok"


def test_word_of_a_save_needs_no_answer_and_leaves_no_trace():
    window = at_table()
    before = pygame.image.tobytes(window.app.canvas.surface, "RGB")
    window.key("Ctrl+S").type("ok").key("Enter")
    assert window.screen is window.battle
    assert window.shell.toast.words == "Saved as “ok”"
    assert pygame.image.tobytes(window.send(seconds=1).app.canvas.surface, "RGB") != before
    assert pygame.image.tobytes(window.send(seconds=3).app.canvas.surface, "RGB") == before


def test_a_save_is_named_by_typing_and_loaded_from_the_list():
    window = at_table().key("Ctrl+S").type("ok").key("Enter")
    saved = window.state
    window.click(ARCHER).click((8, 7)).press("Menu").press("Main menu")
    assert window.press("Load").press("ok").state == saved


@pytest.mark.parametrize("name", ["../../x", "/etc/x", "a\\b:c", "", ".."])
def test_a_typed_name_never_becomes_a_path(name):
    assert named(name).parent == saves_folder()


def test_a_failed_autosave_is_reported(monkeypatch, tmp_path):
    (tmp_path / "file").touch()
    monkeypatch.setenv("SANDTABLE_HOME", str(tmp_path / "file"))
    window = at_table().click(ARCHER).click((8, 7)).press("Menu").press("Main menu")
    assert "could not be written" in window.screen.words
    assert window.press("Go back").state.pieces[ARCHER].at != (8, 4)


def test_conceding_asks_and_then_shows_a_result_that_saves_as_text():
    window = at_table().press("Menu").press("Concede").press("Concede")
    assert isinstance(window.screen, ResultSheet)
    window.press("Save as text")
    (sheet,) = (user_folder() / "results").iterdir()
    assert "Victory for Reik Company" in sheet.read_text("utf-8")


def test_a_draw_is_put_to_the_other_person():
    window = at_table().press("Menu").press("Offer a draw").press("Accept the draw")
    assert window.state.over and window.state.outcome.winner is None


def test_a_seat_is_handed_to_the_computer():
    window = at_table().press("Menu")
    window.click_at(
        next(it for it in window.app.canvas.spots if it.command.label == "›").area.center
    )
    window.press("Resume")
    assert window.battle.match.players == ["easy", "human"]
    assert len(window.battle.history.entries) > 1


def test_nobody_falls_before_the_dice_land():
    dice = {"mordheim.shoot": [6], "mordheim.wound": [5], "mordheim.injury": [6]}
    window = at_table(phase="shooting", dice=dice)
    window.shell.settings = replace(window.shell.settings, speed=1)
    stage, tool = window.battle.stage, window.battle.tool
    tool.select([ARCHER])
    tool.click(window.hover(SHEIKH).battle.pointer.aim)
    assert window.state.pieces[SHEIKH].at is None
    while stage.view.pieces[SHEIKH].at is not None:
        rolled = [event.rule for event in stage.log if event.roll is not None]
        stage.update(0.02, window.shell.settings)
    assert rolled == list(dice)


@pytest.mark.parametrize(("opponent", "starts"), [("normal", 1), ("human", 0)])
def test_an_idle_window_starts_the_computer_only_if_it_has_a_seat(opponent, starts):
    window, prepared = Window().play("freighter", ["human", opponent]), []
    window.shell.thinker.prepare = prepared.append
    while window.battle.idle():
        pass
    assert prepared == [window.battle.entry] * starts


def within_a_minute(thought):
    assert any(thought.done() or time.sleep(0.01) for _ in range(6000))
    return thought.result()


def test_the_computer_thinks_in_a_process_of_its_own():
    window = Window().play("kidnap", ["human", "normal"])
    entry, view, thinker = window.battle.entry, window.battle.stage.view, Thinker()
    try:
        thinker.prepare(entry)
        there = within_a_minute(thinker.think(entry, view, "normal", 5))
    finally:
        thinker.close()
    assert there == window.shell.thinker.think(entry, view, "normal", 5).result()


@pytest.mark.parametrize("while_thinking", [True, False])
def test_a_thinking_process_that_dies_is_replaced(while_thinking):
    window = Window().play("kidnap", ["human", "normal"])
    question, thinker = (window.battle.entry, window.battle.stage.view, "normal", 5), Thinker()
    try:
        thought = thinker.think(*question)
        (process,) = thinker._pool._processes.values()
        process.kill()
        if not while_thinking:
            with pytest.raises(BrokenExecutor):
                thought.result()
            thought = thinker.think(*question)
        assert within_a_minute(thought) == window.shell.thinker.think(*question).result()
    finally:
        thinker.close()


def test_an_idle_window_draws_nothing():
    window = at_table()
    assert not window.app.frame([], 0.1)


def test_zooming_keeps_the_board_still_under_the_pointer():
    window = at_table().hover(ARCHER)
    camera = window.battle.stage.camera
    before, zoom = camera.to_layout((8, 4)), camera.zoom
    window.send(pygame.Event(pygame.MOUSEWHEEL, x=0, y=1))
    assert camera.zoom > zoom
    assert camera.to_layout((8, 4)) == pytest.approx(before, abs=2)


def test_settings_persist():
    Window().press("Settings").press("Reduced motion")
    assert load_settings().reduced_motion


def test_damaged_settings_are_reported_and_left_alone():
    settings_file().parent.mkdir(parents=True)
    settings_file().write_text('{"scale": "big"')
    window = Window()
    assert "settings.json" in window.screen.words
    window.press("OK").press("Settings").press("Reduced motion")
    assert settings_file().read_text() == '{"scale": "big"'


def test_an_unexpected_error_leaves_a_save_and_a_report(monkeypatch):
    window = at_table()
    monkeypatch.setattr(window.battle.scene, "draw_labels", lambda *_: 1 / 0)
    window.app.frame([pygame.Event(pygame.WINDOWEXPOSED)], 0)
    (save,), (report,) = saved_games(), (user_folder() / "reports").iterdir()
    assert isinstance(window.shell.screens[0], Menu) and len(window.shell.screens) == 2
    assert str(save) in window.screen.words and str(report) in window.screen.words
    assert "ZeroDivisionError" in report.read_text()


def test_after_an_error_the_game_carries_on_from_the_last_order(monkeypatch):
    window = at_table().click(ARCHER).click((8, 7))
    left = window.state
    monkeypatch.setattr(window.battle.scene, "draw_labels", lambda *_: 1 / 0)
    window.app.frame([pygame.Event(pygame.WINDOWEXPOSED)], 0)
    window.app.frame([pygame.Event(pygame.KEYDOWN, key=pygame.K_RETURN, mod=0, unicode="")], 1)
    assert window.settle().screen is window.battle and window.state == left


def test_a_game_carried_on_after_an_error_leaves_no_autosave_when_it_ends(monkeypatch):
    window = at_table().click(ARCHER).click((8, 7))
    assert window.battle.objection() is None and saved_games(storage.AUTOSAVE)
    monkeypatch.setattr(window.battle.scene, "draw_labels", lambda *_: 1 / 0)
    window.app.frame([pygame.Event(pygame.WINDOWEXPOSED)], 0)
    window.app.frame([pygame.Event(pygame.KEYDOWN, key=pygame.K_RETURN, mod=0, unicode="")], 1)
    window.settle().battle.act(Concede(0))
    assert window.battle.objection() is None and not saved_games(storage.AUTOSAVE)


def test_with_no_display_the_message_names_what_needs_none(monkeypatch):
    pygame.display.quit()
    monkeypatch.setenv("SDL_VIDEODRIVER", "none-such")
    with pytest.raises(BadInput, match="simulate"):
        launch.start({})


@pytest.mark.parametrize("name", ["<b>Bold</b>", "*Star*", "李平", "Ёрш", "يوسف"])
def test_a_name_is_shown_as_it_is_written(name):
    runs = text.runs(text.naming(f"{name} moves", [name]))
    assert [run.text for run in runs] == [name, " moves"]
    assert text.picture(name, theme.BODY, theme.TEXT, 1).get_bounding_rect().width > 15


@pytest.mark.parametrize("finished", [False, True])
def test_practice_displaces_no_game(monkeypatch, finished):
    monkeypatch.setattr(storage, "KEPT", 1)
    window = at_table().click(ARCHER).click((8, 7))
    left = window.state
    window.press("Menu").press("Main menu")
    for practice in (sandbox("freighter").press("Play"), watching("poisoned-latch").key("→", "T")):
        practice.key("I", "J")
        if finished:
            practice.battle.act(Concede(0))
        practice.shell.quit()
    assert [len(saved_games(it)) for it in (AUTOSAVE, FINISHED, PRACTICE)] == [1, 0, 1]
    assert Window().press("Continue").state == left


def test_practice_played_on_from_its_replay_is_still_practice():
    window = sandbox("freighter").press("Play").key("I", "J").press("Menu").press("Replay")
    window.press("Play on from here").key("I", "J").shell.quit()
    assert saved_games() == saved_games(PRACTICE) != []


def test_practice_that_is_loaded_goes_on_in_its_own_save():
    sandbox("freighter").press("Play").key("I", "J").shell.quit()
    (path,) = saved_games()
    window = Window().press("Load").press(path.stem).key("I", "J").press("Menu")
    assert "The game is kept behind Load" in [
        it.command.hint for it in window.app.canvas.spots if it.command
    ]
    left = window.state
    window.press("Main menu")
    assert saved_games() == [path]
    assert window.press("Load").press(path.stem).state == left


def test_an_undo_and_a_change_of_seat_are_kept_on_leaving():
    def reopened(window):
        return window.press("Menu").press("Main menu").press("Continue")

    window = reopened(at_table().click(ARCHER).click((8, 7)))
    undone = window.key("Z").state
    assert reopened(window).state == undone
    players = list(window.battle.match.players)
    window.press("Menu").press("›").press("Resume")
    assert reopened(window).battle.match.players != players


def test_a_game_that_is_left_untouched_is_not_promised_behind_continue():
    window = at_table().press("Menu")
    leave = window.button("Main menu").command
    assert leave.hint == "Nothing has changed since the game was opened"
    window.press("Main menu")
    assert not saved_games()


def test_two_copies_that_continue_one_game_each_keep_their_own():
    at_table().click(ARCHER).click((8, 7)).shell.quit()
    copies = [Window().press("Continue").key("Z").click(ARCHER).click((8, y)) for y in (5.5, 6.5)]
    for copy in copies:
        copy.shell.quit()
    games = (saves.load(it, copies[0].shell.engine_for) for it in saved_games())
    assert {round(it.history.state.pieces[ARCHER].at[1], 1) for it in games} == {5.5, 6.5}
