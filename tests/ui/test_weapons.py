"""Changing weapons takes no time, so it can follow a move or a charge."""

import pytest

from tests.rules.mordheim.skirmish import man
from tests.scenarios.kidnap.camp import camp
from tests.ui.test_chests import DIETER, GUNTHER, in_the_house
from tests.ui.window import Window


def armed(**fields):
    return Window().sit_at(camp(a=man(0, 10, 10, "sword", "mace", **fields), b=man(1, 15, 10)))


@pytest.mark.parametrize("order", [(10, 13), "b"])
def test_weapons_are_changed_after_a_move_or_a_charge(order):
    window = armed().click("a").click(order)
    assert window.state.pieces["a"].has("moved") and window.battle.selected == []
    assert "may still change weapons" in window.click("a").battle.prompt()
    assert "already moved" in window.battle.message[0]
    grips = [window.press("Weapons").state.pieces["a"].grip for _ in range(2)]
    assert grips == [("sword",), ("mace", "sword")]


def test_the_next_warrior_is_put_down_after_his_move_as_usual():
    window = armed().click("a").key("W").click((10, 13))
    assert window.state.pieces["a"].grip and window.battle.selected == []


def test_one_in_the_middle_of_a_fight_is_not_offered_a_change():
    fighter = man(0, 10, 10, "sword", "mace", conditions=["fighting"])
    window = Window().sit_at(camp(a=fighter, b=man(1, 10.7874, 10))).click("a")
    assert window.battle.selected == [] and "Weapons" not in window.labels


def test_a_carrier_who_has_moved_may_change_weapons_or_let_go():
    pieces = {DIETER: {"at": (20, 24), "gear": ["sword", "mace"]}, GUNTHER: {"at": (9, 9)}}
    window = in_the_house(pieces | {"chest-1": {"carriers": [DIETER]}})
    window.click(DIETER).click((17, 24)).click(DIETER).press("Weapons")
    assert window.state.pieces[DIETER].grip and {"Weapons", "Let go"} <= set(window.labels)


def test_one_who_has_charged_is_not_told_about_hiding():
    assert "hide" not in armed().click("a").click("b").click("a").battle.message[0]
