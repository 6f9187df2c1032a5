"""Double clicks, held and unusual keys, and drags that are cut short."""

import pygame
import pytest

from game.ui.play.storage import named
from game.ui.screens.sandbox.editor import Editor
from tests.ui.test_kidnap import ARCHER, at_table
from tests.ui.test_sandbox import sandbox
from tests.ui.window import Window

ENTER, RELEASE = (
    pygame.Event(kind, key=pygame.K_RETURN, mod=0, unicode="")
    for kind in (pygame.KEYDOWN, pygame.KEYUP)
)


def pressing(key, scancode=0, mod=0, unicode=""):
    return pygame.Event(pygame.KEYDOWN, key=key, scancode=scancode, mod=mod, unicode=unicode)


@pytest.mark.parametrize(("key", "scancode"), [(ord("ö"), 51), (1073741952, 128), (0, 0)])
def test_a_key_without_a_name_presses_no_button(key, scancode):
    """The second is Volume Up."""
    window = Window().press("Rescue or Kidnap")
    set_up = window.screen
    assert window.send(pressing(key, scancode)).screen is set_up


def test_the_letter_keys_work_in_a_layout_without_latin_letters():
    window = at_table().click(ARCHER).click((8, 7))
    assert window.send(pressing(ord("я"), pygame.KSCAN_Z)).battle.history.can_redo


def clicking(window, at, button=pygame.BUTTON_LEFT):
    kinds = pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP
    return [window._mouse(it, at, button=button) for it in kinds]


@pytest.mark.parametrize(("apart", "accepted"), [(0.15, False), (0.4, True)])
def test_a_double_enter_does_not_answer_the_question_that_it_raises(apart, accepted):
    window = Window().play("chests", ["human", "human"]).send(ENTER, RELEASE)
    assert "Go back" in window.labels
    window.send(ENTER, RELEASE, seconds=apart)
    assert ("Go back" not in window.labels) == accepted


def test_a_held_enter_does_not_replace_a_save():
    window = at_table().key("Ctrl+S")
    (path := named(window.screen.field.text)).parent.mkdir(parents=True)
    path.write_text("older")
    for seconds in (0, 0.5, *[0.1] * 10):
        window.send(ENTER, seconds=seconds)
    assert path.read_text() == "older"
    window.send(RELEASE).send(ENTER, seconds=0.4)
    assert path.read_text() != "older"


@pytest.mark.parametrize(("apart", "reaches"), [(0.15, False), (0.4, True)])
def test_a_double_click_on_a_dialog_does_not_reach_the_board_beneath(apart, reaches):
    window = Window().play("chests", ["human", "human"]).key("Enter")
    click = clicking(window, window.button("Go back").area.center)
    window.send(*click).send(click[0], seconds=apart)
    assert window.battle.pointer.is_clicking == reaches


def test_a_button_that_stays_as_it_is_takes_quick_clicks():
    window = at_table()
    zooms, click = set(), clicking(window, window.button("+").area.center)
    for _ in range(3):
        zooms.add(window.send(*click, seconds=0.1).battle.stage.camera.zoom)
    assert len(zooms) == 3


def test_a_double_click_gives_one_order():
    window = Window().play("chests", ["human", "human"], options={"quick_setup": False})
    played = len(window.battle.history.entries)
    click = clicking(window, window.button("Place one for me").area.center)
    window.send(*click)
    for _ in range(5):
        window.send(seconds=0.03)
    assert window.button("Place one for me").command.enabled
    assert len(window.send(*click).battle.history.entries) == played + 1


@pytest.mark.parametrize(
    ("key", "mod"),
    [(pygame.K_RETURN, pygame.KMOD_LALT), (pygame.K_RETURN, pygame.KMOD_RALT), (pygame.K_F11, 0)],
)
def test_the_usual_keys_fill_the_screen_and_end_no_phase(key, mod):
    window = at_table()
    state = window.state
    window.send(pressing(key, mod=mod))
    assert window.shell.settings.full_screen and window.state == state
    assert not window.send(pressing(key, mod=mod)).shell.settings.full_screen


def test_the_next_target_is_found_in_a_layout_without_latin_letters():
    window = at_table(phase="shooting").send(pressing(ord("т"), pygame.KSCAN_N))
    assert window.battle.pointer.aim.piece == "1-kemal"


@pytest.mark.parametrize(("typed", "points"), [("", True), ("8", False)])
def test_the_keypad_has_arrows_without_num_lock(typed, points):
    window = at_table().send(pressing(pygame.K_KP_8, unicode=typed))
    assert (window.battle.pointer._cursor is not None) == points


def dragging_a_piece():
    window = sandbox("freighter")
    editor = window.screen
    x, y = window._on_screen("F1")
    down, up = clicking(window, (x, y))[0], clicking(window, (x + 90, y))[1]
    motion = window._mouse(pygame.MOUSEMOTION, (x + 90, y))
    return window.send(down, motion), editor, motion, up


@pytest.mark.parametrize("keys", [["Esc"], ["Delete", "Z"], ["F1", "Esc"]])
def test_a_key_in_mid_drag_puts_the_piece_back(keys):
    window, editor, motion, up = dragging_a_piece()
    draft = editor.draft
    window.key(*keys).send(motion, up, motion)
    assert isinstance(window.screen, Editor) and editor.draft == draft
    assert editor.stage.view.pieces["F1"].at == draft.state.pieces["F1"].at


def test_losing_the_focus_in_mid_drag_puts_the_piece_back():
    window, editor, motion, up = dragging_a_piece()
    draft = editor.draft
    window.send(pygame.Event(pygame.WINDOWFOCUSLOST)).send(motion, up)
    assert editor.draft == draft


def test_the_wheel_does_not_drop_a_dragged_piece():
    window, editor, _, up = dragging_a_piece()
    draft = editor.draft
    assert window.send(*clicking(window, up.pos, pygame.BUTTON_WHEELUP)).screen.draft == draft
    assert window.send(up).screen.draft != draft


def test_the_board_is_not_panned_after_a_dialog_has_taken_the_release():
    window = at_table().key(*"++++")
    down, up = clicking(window, (400, 300), pygame.BUTTON_RIGHT)
    window.send(down, window._mouse(pygame.MOUSEMOTION, (430, 300))).key("F1").send(up).key("Esc")
    origin = window.battle.stage.camera.origin
    window.send(window._mouse(pygame.MOUSEMOTION, (300, 250)))
    assert window.battle.stage.camera.origin == origin


def test_select_all_works_in_a_text_field_in_a_layout_without_latin_letters():
    window = at_table().key("Ctrl+S").type("old")
    window.send(pressing(ord("ф"), pygame.KSCAN_A, pygame.KMOD_LCTRL)).type("new")
    assert window.screen.field.text == "new"
