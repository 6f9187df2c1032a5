"""Names and captions that are not in plain English letters."""

import sys
from pathlib import Path

import pygame_gui
import pytest

from game.ui.kit import text, theme
from game.ui.kit.scripts import from_the_left, shaped
from game.ui.play.storage import named
from game.ui.screens.files import Browse
from game.ui.screens.learn import panels
from tests.ui.test_learn import watching
from tests.ui.window import Window


def saving():
    return Window().play("kidnap", ["human", "easy"]).key("Ctrl+S")


def test_an_accent_typed_apart_is_drawn_on_its_letter():
    apart, whole = (text.picture(it, theme.BODY, "#FFFFFF", 1) for it in ("Rene\u0301e", "Renée"))
    assert apart.get_buffer().raw == whole.get_buffer().raw


def test_arabic_is_joined_and_turned_round_but_its_numbers_are_not():
    assert from_the_left(shaped("عمر ١٢ hits")) == "١٢ \ufeae\ufee4\ufecb hits"


def test_chinese_takes_as_long_to_read_as_its_signs_call_for(monkeypatch):
    def time_for(caption):
        monkeypatch.setattr(panels, "caption_of", lambda _: caption)
        return screen.time_left()

    screen = watching("escort").screen
    assert time_for("武士" * 99) == time_for("word " * 100) > time_for("word")


@pytest.mark.parametrize(
    ("typed", "stem"),
    [("दीपिका", "दीपिका"), ("Rene\u0301e", "Renée"), ("a/b", "a b"), ("Nul", "Nul game")],
)
def test_a_saves_name_keeps_its_marks_and_suits_every_system(typed, stem):
    assert named(typed).stem == stem


@pytest.mark.parametrize(
    ("typed", "font"), [("game", "Inter"), ("game 武士", "NotoSansSC"), ("한국", "NotoSansKR")]
)
def test_a_text_field_takes_a_font_that_has_what_is_typed(typed, font, monkeypatch):
    looks, manager = [], pygame_gui.UIManager
    monkeypatch.setattr(pygame_gui, "UIManager", lambda *it: looks.append(it[1]) or manager(*it))
    assert saving().type(typed).screen.field.text == typed
    assert Path(looks[-1]["text_entry_line"]["font"]["regular_path"]).name.startswith(font)


def test_the_cursor_stays_where_it_was_when_the_font_changes():
    assert saving().type("turn 3").key("Home").type("武士").screen.field.text == "武士turn 3"


def test_a_joiner_in_an_arabic_name_does_no_harm():
    assert text.width("عبد\u200dالله", theme.BODY) > 0


@pytest.mark.skipif(sys.platform != "linux", reason="Other systems refuse such a name.")
def test_a_folder_whose_name_is_no_text_can_be_browsed(tmp_path):
    (folder := tmp_path / "caf\udce9").mkdir()
    (folder / "mine.toml").touch()
    window = Window()
    window.shell.open(Browse(window.shell, "Find", {".toml"}, print, folder))
    assert "mine.toml" in window.settle().labels
