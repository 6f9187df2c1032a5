"""Keys and wheels as macOS sends them."""

import pygame
import pytest

from tests.ui.test_kidnap import ARCHER, at_table
from tests.ui.test_sandbox import draft, sandbox
from tests.ui.window import Window


def test_shift_makes_undo_into_redo():
    window = at_table().click(ARCHER).click((8, 7))
    moved = window.state
    assert window.key("Ctrl+Z").state != moved == window.key("Ctrl+Shift+Z").state


def test_backspace_removes_a_piece_in_the_sandbox():
    assert "0-albrecht" not in draft(sandbox("kidnap").click("0-albrecht").key("Backspace")).pieces


@pytest.mark.parametrize(("x", "y"), [(0, 1), (-1, 0)])
def test_shift_and_the_wheel_turn_a_piece_even_if_that_is_told_as_sideways(x, y, monkeypatch):
    window = Window().play("chests", ["human", "human"], options={"quick_setup": False})
    monkeypatch.setattr(pygame.key, "get_mods", lambda: pygame.KMOD_SHIFT)
    window.hover((24, 24)).send(pygame.Event(pygame.MOUSEWHEEL, x=x, y=y))
    assert window.battle.tool.angle == 15
