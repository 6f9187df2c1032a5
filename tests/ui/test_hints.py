import pygame
import pytest

from game.engine.errors import Refusal
from game.ui.play.hints import Hint
from tests.ui.test_kidnap import ARCHER, at_table
from tests.ui.window import Window

SAND = (12, 4)


def is_drawn(window, monkeypatch):
    drawn = []
    monkeypatch.setattr(Hint, "draw", lambda *_: drawn.append(True))
    window.send(pygame.Event(pygame.WINDOWEXPOSED))
    return bool(drawn)


def test_a_hint_gives_a_reason_and_changes_nothing():
    window = at_table()
    before = window.state
    assert window.key("I").battle.message[0].startswith("Hint")
    assert window.state is before


def test_a_hint_names_its_warrior_once():
    words = Window().play("chests", ["human", "random"], 3).key("I").battle.message[0]
    assert words.startswith("Hint: ")
    assert words.endswith(" races for a chest.")


def test_a_hint_stays_while_the_player_zooms_and_pans(monkeypatch):
    window = at_table().key("I").hover(SAND)
    window.click(SAND, pygame.BUTTON_WHEELUP).send(pygame.Event(pygame.MOUSEWHEEL, x=0, y=1))
    window.drag(SAND, (10, 6), pygame.BUTTON_RIGHT)
    assert window.battle.message[0].startswith("Hint")
    assert is_drawn(window, monkeypatch)


@pytest.mark.parametrize("button", [pygame.BUTTON_LEFT, pygame.BUTTON_RIGHT])
def test_a_click_puts_a_hint_away_for_good(button, monkeypatch):
    window = at_table().key("I").click(ARCHER, button)
    assert window.battle.message is None
    window.battle.refuse(Refusal("mordheim.move", "That is too far."))
    assert not is_drawn(window, monkeypatch)


def test_a_hint_lies_under_the_labels_of_a_move(monkeypatch):
    window, layers = at_table().click(ARCHER).key("I"), []
    monkeypatch.setattr(Hint, "draw", lambda *_: layers.append("hint"))
    monkeypatch.setattr(window.battle.tool, "draw_over", lambda _: layers.append("labels"))
    window.send(pygame.Event(pygame.WINDOWEXPOSED))
    assert layers == ["hint", "labels"]
