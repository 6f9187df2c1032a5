"""A screen that asks before it closes holds up whatever was to follow, and no more."""

import signal
import subprocess
import sys
from pathlib import Path

import pygame
import pytest

from game.engine import saves
from game.ui.play.storage import saved_games, saves_folder
from tests.ui.test_kidnap import ARCHER, at_table
from tests.ui.test_sandbox import draft, sandbox
from tests.ui.window import Window

ROOT = Path(__file__).parents[2]


@pytest.fixture
def no_saves():
    """A file stands where they should go."""
    saves_folder().parent.mkdir(parents=True, exist_ok=True)
    saves_folder().write_text("")


@pytest.fixture
def unsaved(no_saves):
    return at_table().click(ARCHER).click((8, 7))


def test_playing_on_from_a_replay_waits_for_the_answer_about_the_unsaved_game(unsaved):
    old = unsaved.battle
    unsaved.press("Menu").press("Replay").press("Play on from here")
    assert unsaved.press("Go back").shell.screens[1] is old and "Step" in unsaved.labels
    unsaved.press("Play on from here").press("Leave without saving")
    assert unsaved.shell.screens[1:] == [unsaved.battle] != [old]


def test_closing_the_window_goes_on_closing_once_the_loss_is_accepted(unsaved):
    unsaved.send(pygame.Event(pygame.QUIT))
    unsaved.button("Leave without saving").command.run()
    assert not unsaved.shell.screens


def test_going_back_from_closing_the_window_leaves_every_screen_open():
    window = sandbox()
    piece = next(it for it in draft(window).pieces.values() if it.seat == 0)
    window.drag(piece.id, (piece.at[0] + 3, piece.at[1] - 6)).press("Play")
    screens = list(window.shell.screens)
    window.send(pygame.Event(pygame.QUIT)).send(pygame.Event(pygame.QUIT)).press("Go back")
    assert window.shell.screens == screens and len(screens) == 3


@pytest.mark.skipif(not hasattr(signal, "SIGHUP"), reason="only Unix hangs up")
def test_closing_the_terminal_keeps_the_game():
    script = """
import os, signal
from game.ui.launch import run_to_the_end
from tests.ui.test_kidnap import ARCHER, at_table
window = at_table().click(ARCHER).click((8, 7))
signal.signal(signal.SIGHUP, signal.SIG_DFL)
window.battle.idle = lambda: os.kill(os.getpid(), signal.SIGHUP)
run_to_the_end(window.app)
"""
    subprocess.run([sys.executable, "-c", script], check=True, timeout=60, cwd=ROOT)
    assert Window().press("Continue").state.pieces[ARCHER].at == pytest.approx((8, 7), abs=0.1)


def test_editing_from_an_unsaved_trial_waits_for_the_answer(no_saves):
    window = sandbox()
    editor, before = window.screen, window.screen.draft
    x, y = window.press("Play").state.pieces[ARCHER].at
    window.click(ARCHER).click((x, y - 2)).press("Edit from here").press("Go back")
    assert editor.draft == before
    assert window.press("Edit from here").press("Leave without saving").screen.draft != before


def autosaved_at(at):
    window = at_table().click(ARCHER).click(at)
    assert window.battle.objection() is None
    return window


def test_loading_from_the_game_menu_keeps_the_game_that_it_replaces():
    window = at_table().key("Ctrl+S").type("before").key("Enter")
    before, after = window.state, window.click(ARCHER).click((8, 7)).state
    window.press("Menu").press("Load").press("before")
    assert window.shell.screens[1:] == [window.battle] and window.state == before != after
    assert window.key("Esc", "Q").press("Continue").state == after


def test_loading_from_the_game_menu_waits_for_the_answer_about_the_unsaved_game(unsaved, tmp_path):
    old, other = unsaved.battle, tmp_path / "other.sandtable"
    saves.save(at_table().battle.match, other)
    unsaved.press("Menu").press("Load").press("Elsewhere…").key("Ctrl+A").type(str(other))
    assert unsaved.key("Enter").press("Go back").battle is old


def test_continue_opens_the_position_that_was_gone_back_to():
    window = autosaved_at((8, 7))
    earlier = window.state
    window.key("Z").click((8, 6)).press("Menu").press("Load").press("This game's autosave")
    assert window.key("F10", "Q").press("Continue").state == earlier


def test_going_back_to_a_games_own_autosave_loses_neither_position():
    window = autosaved_at((8, 7))
    earlier = window.state
    later = window.key("Z").click((8, 6)).state
    window.press("Menu").press("Load").press("This game's autosave")
    assert window.state == earlier != later
    latest = window.key("Z").click((7, 7)).state
    window.key("F10", "Q")
    kept = [saves.load(it, window.shell.engine_for).history.state for it in saved_games()]
    assert later in kept and latest in kept


def test_a_game_whose_autosave_is_deleted_under_it_is_saved_again_on_leaving():
    window = autosaved_at((8, 7))
    state = window.state
    window.battle.autosave.path.unlink()
    assert window.key("F10", "Q").press("Continue").state == state
