import os

import pytest

from game.catalog import CATALOG, engine_for
from game.engine.actions import Concede
from game.engine.scenario import Request
from game.lessons.demonstration import demonstrate
from game.resources import MAPS, user_folder
from game.rules.alkemy.turn import Activate
from game.tiled.bundles import copy_map
from game.ui.play.storage import saved_games
from game.ui.screens.battle import Battle
from game.ui.screens.next_dice import queue_dice, typed_dice
from game.ui.screens.sandbox import open_sandbox
from tests.ui.window import Window

ARCHER, SHEIKH = "0-ulli", "1-kemal"


def sandbox(scenario="kidnap", **request):
    window = Window()
    open_sandbox(window.shell, engine_for(scenario), Request(**request))
    return window.settle()


def draft(window):
    return window.screen.draft.state


@pytest.mark.parametrize("scenario", CATALOG)
def test_every_scenario_opens_from_the_menu_and_every_dial_turns(scenario):
    window = Window().press("Sandbox").press(engine_for(scenario).scenario.title)
    editor = window.screen
    start = editor.draft
    for thing in ("", *list(start.state.pieces)[-8:], *list(start.state.terrain)[-12:]):
        editor.chosen = thing
        for dial in editor.dials():
            if dial.label == "Phase" and len(engine_for(scenario).scenario.phases) == 1:
                continue
            name = next(it for it in reversed(dial.choices) if it != dial.now)
            changed = start.changed(dial.choices[name])
            assert changed != start, dial.label
            changed.objection()
    assert isinstance(window.press("Play").screen, Battle)


def test_a_piece_is_dragged_but_not_into_another():
    window = sandbox().drag(ARCHER, (12, 20))
    assert draft(window).pieces[ARCHER].at == pytest.approx((12, 20), abs=0.1)
    window.drag(ARCHER, draft(window).pieces[SHEIKH].at)
    assert "overlaps" in window.screen.message[0]
    assert draft(window).pieces[ARCHER].at == pytest.approx((12, 20), abs=0.1)


def test_pieces_are_added_and_removed():
    window = sandbox().press("Add").press("Albrecht").click((12, 20))
    assert draft(window).pieces["0-albrecht-2"].name == "Albrecht 2"
    assert "0-albrecht-2" not in draft(window.press("Remove")).pieces
    assert "0-albrecht-2" in draft(window.press("Undo")).pieces


def test_an_impossible_position_is_refused_with_its_reason():
    window = sandbox("freighter").click("F1").press("Remove")
    assert "F1" in draft(window).pieces
    assert "freighter" in window.screen.message[0]


def test_the_mouse_alone_queues_dice_and_puts_back_what_it_picked():
    window = sandbox().press("Add").press("Albrecht").press("Put it back").press("Play")
    window.press("Dice").press("6").press("Space").press("1").press("Queue them")
    assert typed_dice(window.battle.history) == "6 1"


def test_the_mouse_queues_a_face_of_two_digits_where_the_dice_have_one():
    window = sandbox("freighter").press("Play")
    window.press("Dice").press("6").press("Space").press("1").press("0").press("Queue them")
    assert typed_dice(window.battle.history) == "6 10"


def test_typed_dice_decide_a_shot_and_it_becomes_a_lesson():
    window = sandbox().drag(ARCHER, (12, 18)).drag(SHEIKH, (15, 18))
    window.screen.edit(window.screen.draft.changed({"phase": "shooting"}))
    window.press("Play").key("F4").type("6 5 6").key("Enter").click(ARCHER).click(SHEIKH)
    assert window.state.pieces[SHEIKH].fate == "out-of-action"
    window.key("L", "↓", "↓").type("A fine shot").key("Enter")
    (path,) = (user_folder() / "lessons").iterdir()
    last = demonstrate(path, engine_for).slides[-1]
    assert (last.step.caption, last.after.pieces[SHEIKH].fate) == ("A fine shot", "out-of-action")


def test_a_position_is_saved_and_opened_again():
    window = sandbox().drag(ARCHER, (12, 20)).key("Esc").press("Save").key("Enter")
    (path,) = saved_games()
    saved = draft(window).pieces[ARCHER].at
    assert draft(sandbox().press("Open").press(path.stem)).pieces[ARCHER].at == saved


def test_the_map_is_loaded_again_when_its_file_changes(tmp_path):
    path = copy_map(MAPS / "desert.tmx", tmp_path / "mine")
    window = sandbox(map=path)
    assert any(it.kind == "oasis" for it in draft(window).terrain.values())
    lines = path.read_text("utf-8").splitlines()
    path.write_text("\n".join(it for it in lines if 'name="oasis' not in it.lower()), "utf-8")
    os.utime(path, (0, 0))
    window.send(seconds=2)
    assert not any(it.kind == "oasis" for it in draft(window).terrain.values())


def test_a_whole_turns_moves_become_a_lesson():
    window = sandbox().press("Play").press("Everyone").click((30, 24))
    assert window.state.seat == 1
    window.key("L").press("Save the lesson")
    (path,) = (user_folder() / "lessons").iterdir()
    assert demonstrate(path, engine_for).slides[-1].after.seat == 1


def a_shot(window):
    window.drag(ARCHER, (12, 18)).drag(SHEIKH, (15, 18))
    window.screen.edit(window.screen.draft.changed({"phase": "shooting"}))
    return window.press("Play")


def test_each_play_has_dice_of_its_own(monkeypatch):
    window, seeds = sandbox(), iter((7, 8))
    monkeypatch.setattr("secrets.randbits", lambda _: next(seeds))
    assert window.press("Play").state.dice.seed == 7
    assert window.key("F2").press("Play").state.dice.seed == 8


def test_a_face_that_no_die_has_is_refused_as_it_is_typed():
    window = sandbox("market").press("Play").key("F4").type("66").key("Enter")
    assert "1 to 6, not '66'" in window.screen.words


def test_a_typed_face_that_is_too_high_for_its_roll_is_explained():
    window = a_shot(sandbox())
    queue_dice(window.battle.history, (6, 9, 8))
    assert "9 falls on a D6" in window.click(ARCHER).click(SHEIKH).screen.message[0]


def test_dice_that_were_saved_with_a_game_can_be_seen_and_cleared():
    sandbox("freighter").press("Play").key("F4").type("1 50").key("Enter").key("Ctrl+S").type(
        "loaded dice"
    ).key("Enter")
    window = Window().press("Load")
    window.press(next(it for it in window.labels if "loaded dice" in it))
    assert window.key("F4").screen.field.text == "1 50"
    window.press("Clear").key("Enter")
    assert window.state.dice.script == ()
    assert "Dice" not in window.labels
    assert "dice were changed" in window.key("Z").battle.message[0]


def test_captions_outlive_their_dialog_and_a_second_save_revises_the_lesson():
    window = a_shot(sandbox()).click(ARCHER).click(SHEIKH)
    window.key("L", "Enter").type("Look").key("Esc", "L").press("Save the lesson").key("Enter")
    window.key("F2").press("Play").click(ARCHER).click(SHEIKH)
    window.key("L", "↑", "↑").type(" here").press("Save the lesson").press("Replace it")
    (path,) = (user_folder() / "lessons").iterdir()
    assert demonstrate(path, engine_for).slides[0].step.caption == "Look here"


def test_a_play_that_cannot_be_edited_is_kept():
    window = sandbox("market")
    window.screen.edit(window.screen.draft.changed({"phase": "actions"}))
    window.press("Play")
    trial, mover = window.screen, window.state.pieces[window.battle.tool.ready()[0]]
    trial.act(Activate(mover.id))
    trial.act(Concede(mover.seat))
    window.settle().key("Esc").key("F3")
    assert window.screen is trial and "cannot be edited" in trial.message[0]


def test_a_refusal_goes_with_the_next_good_edit():
    window = sandbox("freighter").click("F1").press("Remove")
    window.screen.edit(window.screen.draft.changed({"turn": 2}))
    assert window.screen.message is None


@pytest.mark.parametrize("scenario", CATALOG)
def test_the_sandboxs_keys_are_none_of_the_games(scenario):
    """The window's driver fails on a key that is on two buttons."""
    window = sandbox(scenario).press("Play")
    for played in range(1, 26):
        assert len(window.key("Tab", "I", "J").battle.history.entries) > played
        if window.state.over:
            break
