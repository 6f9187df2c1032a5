"""A screen that asks before it closes holds up whatever was to follow, and no more."""

import pygame
import pytest

from game.ui.play.storage import saves_folder
from tests.ui.test_kidnap import ARCHER, at_table


@pytest.fixture
def unsaved():
    """A game that has moved on, with a file where its saves should go."""
    saves_folder().parent.mkdir(parents=True, exist_ok=True)
    saves_folder().write_text("")
    return at_table().click(ARCHER).click((8, 7))


def test_playing_on_from_a_replay_waits_for_the_answer_about_the_unsaved_game(unsaved):
    old = unsaved.battle
    unsaved.press("Menu").press("Replay").press("Play on from here")
    assert unsaved.press("Go back").screen is old
    unsaved.press("Menu").press("Replay").press("Play on from here").press("Leave without saving")
    assert unsaved.shell.screens[1:] == [unsaved.battle] != [old]


def test_closing_the_window_goes_on_closing_once_the_loss_is_accepted(unsaved):
    unsaved.send(pygame.Event(pygame.QUIT))
    unsaved.button("Leave without saving").command.run()
    assert not unsaved.shell.screens
