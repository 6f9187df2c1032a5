"""Names and captions that are not in plain English letters."""

from pathlib import Path

import pytest

from game.ui.kit import text, theme
from game.ui.kit.scripts import from_the_left, shaped, word_count
from game.ui.play.storage import named
from tests.ui.window import Window


def test_an_accent_typed_apart_is_drawn_on_its_letter():
    apart, whole = (text.picture(it, theme.BODY, "#FFFFFF", 1) for it in ("Rene\u0301e", "Renée"))
    assert apart.get_buffer().raw == whole.get_buffer().raw


def test_arabic_is_joined_and_turned_round_but_its_numbers_are_not():
    assert from_the_left(shaped("عمر ١٢ hits")) == "١٢ \ufeae\ufee4\ufecb hits"


def test_chinese_takes_as_long_to_read_as_its_signs_call_for():
    assert (word_count("a b c"), word_count("武士" * 40)) == (3, 41)


@pytest.mark.parametrize(
    ("typed", "stem"), [("दीपिका", "दीपिका"), ("Rene\u0301e", "Renée"), ("a/b", "a b")]
)
def test_a_saves_name_keeps_its_marks(typed, stem):
    assert named(typed).stem == stem


@pytest.mark.parametrize(
    ("typed", "font"), [("game", "Inter"), ("game 武士", "NotoSansSC"), ("한국", "NotoSansKR")]
)
def test_a_text_field_takes_a_font_that_has_what_is_typed(typed, font):
    field = Window().play("kidnap", ["human", "easy"]).key("Ctrl+S").type(typed).screen.field
    assert field.text == typed and Path(field._font).name.startswith(font)
