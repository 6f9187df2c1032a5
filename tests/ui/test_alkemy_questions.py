"""Alkemy's guesses, cards, dice and reactions, and who is asked for them."""

import pygame
import pytest
from msgspec.structs import replace

from game.engine.actions import Done
from game.results import _hoped_for
from game.rules.alkemy.blows import CARDS
from game.rules.alkemy.charges import Charge
from game.rules.alkemy.combat import Fight
from game.rules.alkemy.rolls import Reroll
from game.rules.alkemy.shooting import Shoot
from game.ui.scenes.alkemy.choices import DiceTool, GuessTool
from game.ui.scenes.alkemy.picking import CardTool
from tests.rules.alkemy.table import ENGINE, NORMAL, at, block, off, table
from tests.ui.alkemy import FAR, at_table, told
from tests.ui.window import Window


def shot_at(gap, dice=None):
    pieces = {"crossbowman_1": at(10), "garlan": at(4, 30), "lee_ping": off(gap, ap=0)}
    return at_table(pieces, dice).click("crossbowman-1")


def test_a_shot_takes_two_clicks_and_the_shooter_guesses_the_range():
    window = shot_at(4, {"alkemy.shooting": [1, 1, 1]}).click("lee-ping")
    assert told(window, "alkemy.aim")[0].text.endswith("is true")
    assert told(window, "alkemy.shooting")[-1].text.endswith("misses Lee Ping")


def test_a_shooters_eye_errs_by_up_to_a_tenth_but_not_over_a_line_once_measured():
    window, errors = shot_at(4), []
    for gap in range(10, 20):
        bench = table({"crossbowman_1": at(10), "lee_ping": off(gap, ap=0)})
        state = bench.act(Shoot("crossbowman-1", "lee-ping")).state
        desk = replace(window.battle.tool.desk, state=state, view=ENGINE.view(state, 0))
        desk = replace(desk, decision=bench.pending)
        first, second = (window.battle.scene.standing_order(desk).number for _ in range(2))
        errors.append(first / (gap + 0.6) - 1)
        assert second == pytest.approx(gap + 0.6)
    assert -0.105 < min(errors) < -0.03 and 0.03 < max(errors) < 0.105


def test_a_second_shot_along_one_line_is_shown_as_aimed():
    pieces = {"crossbowman_1": at(10), "lee_ping": at(20, ap=0), "garlan": FAR}
    window = at_table(pieces, {"alkemy.shooting": [1] * 3}).click("crossbowman-1")
    first = window.hover("lee-ping").battle.tool.tip
    (if_true,) = (it.value for it in first.rows if "guess" in it.label)
    second = window.click("lee-ping").hover((5, 5)).hover("lee-ping").battle.tool.tip
    assert first.figure != second.figure == if_true


def test_a_second_shot_along_a_line_that_fell_short_has_no_chance():
    pieces = {"crossbowman_1": at(5), "lee_ping": at(40, ap=0), "garlan": FAR}
    window = at_table(pieces).click("crossbowman-1")
    assert window.hover("lee-ping").battle.tool.tip.figure != "0%"
    assert window.click("lee-ping").hover((5, 5)).hover("lee-ping").battle.tool.tip.figure == "0%"


def test_no_range_is_guessed_to_one_whom_a_card_mate_has_killed():
    pair = {"crossbowman_1": at(22, 3), "crossbowman_2": at(30, 3)}
    bench = table({**pair, "archer_1": at(25, 5, damage=5, ap=0), "lee_ping": FAR})
    bench.act(Charge("crossbowman-1", "archer-1"), Shoot("crossbowman-2", "archer-1"))
    window = Window().sit_at(bench)
    while window.state.pieces["archer-1"].at:
        window.key("Enter")
    assert window.battle.decision.rule == "alkemy.activation"


def test_a_save_that_waits_for_a_guess_at_the_fallen_goes_on():
    bench = table({"crossbowman_1": at(10), "archer_1": at(20), "lee_ping": FAR})
    bench.act(Shoot("crossbowman-1", "archer-1"))
    bench.state.pieces["archer-1"] = replace(bench["archer-1"], at=None)
    window = Window().sit_at(bench).key("I").press("Go on")
    assert window.battle.decision.rule == "alkemy.activation"


def test_the_prompt_for_a_charge_gives_the_limit_against_stealth():
    window = at_table({"garlan": at(10), "shadow": at(20)}).click("garlan")
    assert "(4″ if it has Stealth)" in window.battle.prompt()
    assert (
        "Stealth"
        not in at_table({"garlan": at(10), "chinge": at(20)}).click("garlan").battle.prompt()
    )


def test_a_player_may_guess_every_range_himself():
    window = shot_at(9.5, {"alkemy.shooting": [1] * 6})
    window.press("Shoot options").press("Guess ranges myself")
    for guess, verdict in (("10", "is true"), ("9", "is short")):
        window.click("lee-ping").press(guess)
        assert told(window, "alkemy.aim")[-1].text.endswith(verdict)


def test_the_guess_buttons_leave_both_ends_of_a_long_shot_in_view():
    window = at_table({"crossbowman_1": at(24, 32), "lee_ping": at(24, 4)})
    window.click("crossbowman-1").key("O", "G").click("lee-ping")
    assert isinstance(window.battle.tool, GuessTool)
    for end in ((24, 32), (24, 4)):
        assert window.app.canvas.spot_at(window.battle.stage.camera.to_layout(end)) is None


def in_a_fight(dice=None, players=("human", "human")):
    window = at_table({"garlan": at(10), "lee_ping": off(0)}, dice, players)
    return window.click("garlan").click("lee-ping")


def pixels(window):
    return pygame.image.tobytes(window.app.canvas.surface, "RGB")


def test_a_card_taken_by_key_leaves_no_trace_on_a_shared_screen():
    pictures = set()
    for key in "135":
        window = in_a_fight().key(key)
        assert window.battle.tool.decision.seat == 1
        pictures.add(pixels(window))
    assert len(pictures) == 1
    assert told(window.key("1"), "alkemy.combat-cards")[-1].text == (
        "Garlan plays Inactive; Lee Ping plays Quick"
    )


def test_the_mouse_takes_a_card_only_behind_the_cover_and_from_a_shifted_row(monkeypatch):
    pictures, laid = set(), set()
    for shift in (0, 2):
        monkeypatch.setattr("game.ui.scenes.alkemy.picking.randbelow", lambda _, n=shift: n)
        window = in_a_fight().press("Cover")
        assert window.battle.tool.covered and not window.state.secrets
        window.press(CARDS[shift].title())
        pictures.add(pixels(window))
        laid.add(window.state.secrets["combat-card"].value)
    assert (len(pictures), laid) == (1, {"quick", "brutal"})


def test_one_who_took_a_card_by_mouse_gets_the_cover_again_until_he_lifts_it():
    window = in_a_fight().press("Use the mouse").press("Parry")
    assert not window.battle.tool.covered
    assert window.key("4").click("lee-ping").battle.tool.covered
    assert not window.press("Lift the cover").key("4", "4").click("lee-ping").battle.tool.covered


def test_against_the_computer_a_card_is_one_click():
    window = in_a_fight(players=("human", "normal"))
    assert isinstance(window.battle.tool, CardTool)
    events = told(window.press("Brutal"), "alkemy.combat-cards")
    assert any(it.text.startswith("Garlan plays Brutal") for it in events)


def test_an_attack_on_an_inactive_foe_takes_two_clicks_and_does_its_worst():
    pieces = {"garlan": at(10), "knight": at(4, 30), "lee_ping": off(3, ap=0), "chinge": FAR}
    window = at_table(pieces, {"alkemy.attack": [2, 4, 6]}).click("garlan")
    assert window.hover("lee-ping").battle.tool.tip.subtitle.startswith("To hit with Brutal")
    assert window.click("lee-ping").state.pieces["lee-ping"].damage == 8


def test_the_shadow_whose_damage_runs_backwards_strikes_an_inactive_foe_with_quick():
    pieces = {"shadow": at(10), "garlan": off(3, ap=0), "knight": FAR}
    window = at_table(pieces, seat=1).click("shadow").click("garlan")
    assert told(window, "alkemy.combat-cards")[0].text.startswith("Shadow plays Quick")


@pytest.mark.parametrize(("faces", "asked"), [([1, 4, 5], True), ([2, 5, 6], False)])
def test_against_a_parry_dice_are_asked_for_only_if_total_and_damage_conflict(faces, asked):
    pieces = {"garlan": at(10), "lee_ping": off(3), "chinge": FAR}
    window = at_table(pieces, {"alkemy.parry": faces}).click("garlan").click("lee-ping")
    assert isinstance(window.key("2", "4").battle.tool, DiceTool) == asked


def test_the_card_and_the_dice_are_asked_for_where_a_kill_would_draw_the_game():
    pieces = {"garlan": at(10), "lee_ping": off(3, ap=0)}
    window = at_table(pieces, {"alkemy.attack": [2, 4, 6]}).click("garlan").click("lee-ping")
    assert isinstance(window.key("2").battle.tool, DiceTool)
    assert window.key("Enter").state.pieces["lee-ping"].damage == 6

    window = at_table(pieces, {"alkemy.attack": [2, 4, 6]}).key("F10")
    window.press("Always keep the best dice").press("Resume").click("garlan").click("lee-ping")
    assert window.key("2").state.pieces["lee-ping"].damage == 6


@pytest.mark.parametrize(
    ("own", "foes", "faces", "hints"),
    [
        (7, 0, [1, 6, 6], []),
        (8, 0, [1, 6, 6], ["0 damage.", "4 damage and death by thorns."]),
        (8, 9, [1, 6, 6], ["4 damage and death by thorns.", "0 damage."]),
        (8, 0, [6, 6, 6], []),
    ],
    ids=["he survives", "he would die in vain", "both would die", "no pair misses"],
)
def test_the_dice_are_asked_for_where_a_miss_would_escape_deadly_thorns(own, foes, faces, hints):
    thorny = off(3, ap=0, thorns=2, damage=foes)
    pieces = {"knight": at(10, damage=own), "lee_ping": thorny, "chinge": FAR}
    window = at_table(pieces, {"alkemy.attack": faces}).click("knight").click("lee-ping")
    asked = window.battle.decision.options if isinstance(window.battle.tool, DiceTool) else ()
    assert [it.hint.partition(", for ")[2] for it in asked] == hints


def test_a_standing_order_answers_the_next_reaction_too():
    pieces = {"crossbowman_1": at(10), "archer_1": off(12, activated=True), "knight": FAR}
    window = at_table(pieces, {"alkemy.shooting": [1] * 8}).click("crossbowman-1")
    window.click("archer-1").press("Always as suggested")
    window.click("archer-1")
    assert len(told(window, "alkemy.reaction")) == 2


def test_a_dodge_is_refused_in_the_open_and_taken_into_shelter():
    pieces = {"crossbowman_1": at(10), "lee_ping": at(20)}
    terrain = {"stall": block(19, 13, 1, 3)}
    window = at_table(pieces, {"alkemy.shooting": [1, 1]}, terrain=terrain)
    window.click("crossbowman-1").click("lee-ping").press("Move after the shot")
    assert "in the open" in window.click((20, 7)).battle.message[0]
    assert window.click((20.4, 13)).state.pieces["lee-ping"].at[1] == pytest.approx(13, abs=0.1)


def test_the_hint_for_a_range_guess_gives_its_number():
    window = shot_at(3.4).key("O", "G").click("lee-ping").key("I")
    assert "about 4″" in window.battle.hint.words


def test_a_hint_for_a_secret_card_is_given_only_behind_the_cover():
    window = in_a_fight().key("I")
    assert window.battle.tool.covered and window.battle.hint is None
    assert window.key("I").battle.hint is not None
    assert window.press("Lift the cover").battle.hint is None


def test_with_no_shelter_a_click_on_the_shooter_engages_it():
    pieces = {"crossbowman_1": at(10, 14), "spearman_1": at(14, 14)}
    window = at_table(pieces | {"garlan": at(4, 30), "lee_ping": at(40, 30)})
    window.click("crossbowman-1").hover("spearman-1").press("Shoot").click("spearman-1")
    tool = window.press("Move after the shot").battle.tool
    assert "must engage" in tool.prompt() and not tool.shows_reach()
    assert window.click("crossbowman-1").state.pieces["spearman-1"].foes == ("crossbowman-1",)


def striking_with_uchronia(faces):
    pieces = {"knight": at(10, uchronia="this-turn"), "chinge": off(0, ap=0), "lee_ping": FAR}
    return table(pieces).act(Fight("knight", "chinge"), NORMAL, dice={"alkemy.attack": faces})


def test_each_way_to_re_roll_says_what_is_at_stake():
    missed = striking_with_uchronia([1, 3]).pending.options
    assert [it.hint for it in missed] == [
        "Re-roll the 1: 67% to succeed.",
        "Re-roll the 3: 33% to succeed.",
        "Stand, and fail.",
    ]
    bench = striking_with_uchronia([5, 5])
    (stand,) = (it for it in bench.pending.options if it.action == Done())
    assert stand.hint == f"Stand, for {bench.act(Done())['chinge'].damage} damage."


def test_the_re_roll_panel_keeps_off_the_one_who_is_struck():
    window = Window().sit_at(striking_with_uchronia([1, 3]))
    assert window.state.pieces["chinge"].at in window.battle.tool.places


def test_luck_counts_the_throw_before_a_re_roll():
    plain = striking_with_uchronia([1, 3]).act(Done()).rolls("alkemy.attack")[-1]
    again = striking_with_uchronia([1, 3]).act(Reroll(0), dice={"alkemy.attack": [6]})
    roll = again.rolls("alkemy.attack")[-1]
    assert roll.happened and _hoped_for(roll) == _hoped_for(plain) == (False, plain.chance)


def test_the_guards_question_shows_who_is_shooting():
    pieces = {"crossbowman_1": at(10, 3), "long_sigh": at(10, 24), "chinge": at(12, 24)}
    window = at_table(pieces).key("+", "+").click("crossbowman-1")
    window.battle.act(Shoot("crossbowman-1", "long-sigh", 20))
    tool = window.settle().battle.tool
    assert (tool.decision.rule, list(tool.must_see())) == ("alkemy.guard", [(10, 3), (10, 24)])
