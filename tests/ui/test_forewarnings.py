"""In Mordheim, what an order would bring about is told before it is given."""

import pytest

from game.engine.actions import Concede, Done
from game.rules.mordheim.charges import Charge
from game.rules.mordheim.combat import is_all_alone
from game.ui.board.pen import Pen
from tests.rules.mordheim.skirmish import man
from tests.scenarios.chests.hall import hall, held, wall
from tests.scenarios.kidnap.camp import camp, captive
from tests.ui.test_slips import holding, label
from tests.ui.window import Window

TWO_ON_ONE = {"b": man(0, 20, 20, name="Bodo"), "e": man(1, 20.79, 20), "f": man(1, 20, 20.79)}
COVER = {"w": wall(21.75, 18, 22.25, 22)}


@pytest.mark.parametrize(
    ("start", "end", "words", "alone"),
    [
        (16, 12.5, " · leaves Bodo all alone", True),
        (16, 14, "", False),
        (12, 15, " · Bodo is no longer all alone", False),
    ],
)
def test_a_move_tells_of_the_all_alone_test_that_it_brings_or_spares(start, end, words, alone):
    window = holding(hall(a=man(0, start, 20), **TWO_ON_ONE))
    assert label(window, (end, 20)).replace(" · gives up 1 charge", "").partition("″")[2] == words
    battle = window.click((end, 20)).battle.tool.battle
    assert is_all_alone(battle, battle["b"]) == alone


def test_a_charge_at_two_names_both_and_tells_that_he_would_be_all_alone():
    foes = {"e": man(1, 27, 20, name="Emil"), "f": man(1, 27, 21, name="Falk")}
    window = holding(hall(a=man(0, 20, 20, name="Arno"), **foes))
    assert "alone" not in window.hover("e").battle.tool.tip.note
    tip = window.press("Two at once").hover("e").battle.tool.tip
    assert tip.title == "Charge Emil and Falk" and "Leaves Arno all alone." in tip.note


@pytest.mark.parametrize(
    ("end", "stays"), [((21.2, 21), True), ((21.2, 23.5), False), ((16, 20), False)]
)
def test_a_move_tells_whether_he_stays_hidden(end, stays):
    hidden = man(0, 21.2, 20, conditions=["hidden"])
    window = holding(hall(a=hidden, e=man(1, 35, 20), terrain=COVER, reserves=False))
    assert ("no longer hidden" not in label(window, end)) == stays
    assert window.click(end).state.pieces["a"].has("hidden") == stays


@pytest.mark.parametrize(
    ("start", "end", "may"), [(18, 20.2, False), (18, 21, True), (15, 21, False)]
)
def test_a_move_tells_whether_he_may_then_hide(start, end, may):
    window = holding(hall(a=man(0, start, 20), e=man(1, 35, 20), terrain=COVER, reserves=False))
    assert ("may hide here" in label(window, (end, 20))) == may
    assert ("Hide" in window.click((end, 20)).labels) == may


def test_hiding_asks_first_if_it_would_end_a_friends_charge():
    pieces = {"a": man(0, 21.2, 20), "b": man(0, 29, 20, name="Bodo"), "e": man(1, 35, 20)}
    window = holding(hall(terrain=COVER, reserves=False, **pieces)).press("Hide")
    assert "Bodo could no longer charge" in window.screen.words
    assert window.press("Hide").state.pieces["a"].has("hidden")


def test_an_interceptor_is_shown_his_chance_of_daring():
    pieces = {"a": man(0, 20, 20, traits=["fearsome"]), "e": man(1, 27, 20)}
    bench = hall(f=man(1, 23, 21.5, name="Falk"), reserves=False, **pieces)
    window = holding(bench, players=("human", "human")).click("e").hover("f")
    tool = window.battle.tool
    assert tool.label(tool.battle["f"]) == "Falk · 58% to dare"
    assert "If Falk fails his fear test (42%), he stays put" in tool.tip.note


@pytest.mark.parametrize(
    ("second", "then"),
    [((27, 20.5), [Concede(2)]), ((27, 24), [])],
    ids=["conceded", "too far from the first"],
)
def test_an_interceptor_is_shown_a_charge_at_two_going_on_at_the_first(second, then):
    foes = {"t": man(1, 27, 19.5, stance="stunned"), "u": man(2, *second), "y": man(1, 24, 18.5)}
    blind = {"free_measuring": False}
    bench = hall(seats=3, options=blind, a=man(0, 20, 20), reserves=False, **foes)
    bench.act(Charge("a", "t", "u"), *then)
    tool = Window().sit_at(bench, ("normal", "human", "normal")).hover("t").battle.tool
    assert tool.tip.figure == "100%"
    assert tool.route[-1] == pytest.approx(bench.act(Done())["a"].at, abs=1e-3)


def test_a_guard_who_steps_out_of_a_closed_tent_is_company():
    fight = {"b": man(1, 27, 25, name="Bodo"), "e": man(0, 27.79, 25), "f": man(0, 27, 25.79)}
    bench = camp(seat=1, a=man(1, 24, 20, known_to=1), victim=captive(24, 28, known_to=1), **fight)
    window = holding(bench, players=("normal", "human"))
    assert "Bodo is no longer all alone" in label(window, (24, 23))


def test_a_carrier_who_leaves_is_no_longer_company():
    fight = {"b": man(0, 44, 27, name="Bodo"), "e": man(1, 43.21, 27), "f": man(1, 44, 27.79)}
    window = holding(hall(a=man(0, 45, 32.4), c=held("a"), terrain=None, reserves=False, **fight))
    assert label(window, (47.6, 32.4)) == "Leave with the chest · leaves Bodo all alone"


def test_a_charge_from_hiding_says_so():
    window = holding(hall(a=man(0, 20, 20, conditions=["hidden"]), e=man(1, 27, 20)))
    assert "comes out of hiding" in window.hover("e").battle.tool.tip.note


@pytest.mark.parametrize("free_measuring", [True, False])
@pytest.mark.parametrize(("x", "also"), [(19.8, "west"), (20.2, "east")])
def test_the_second_of_two_enemies_is_the_one_on_the_side_pointed_at(x, also, free_measuring):
    row = {
        name: man(1, 20 + dx, 20)
        for name, dx in (("off", -2.1), ("west", -0.9), ("e", 0), ("east", 0.9))
    }
    window = holding(hall(a=man(0, 20, 16), options={"free_measuring": free_measuring}, **row))
    assert window.press("Two at once").hover((x, 20)).battle.tool.preview.action.also == also


@pytest.mark.parametrize(
    ("traits", "measuring", "shown"),
    [
        (["leader"], True, ["Leads within 6″"]),
        (["leader", "commanding"], True, ["Leads within 12″"]),
        (["leader"], False, []),
        ([], True, []),
    ],
)
def test_pointing_at_a_leader_shows_how_far_he_leads(monkeypatch, traits, measuring, shown):
    bench = hall(a=man(0, 20, 20, traits=traits), options={"free_measuring": measuring})
    window, pills = Window().sit_at(bench).key("Home"), []
    monkeypatch.setattr(Pen, "pill", lambda _, at, words, *more, **named: pills.append(words))
    window.hover("a")
    assert [it for it in dict.fromkeys(pills) if "Leads" in it] == shown


def test_both_of_a_pair_count_among_those_who_run():
    team = {"a": man(0, 20, 20), "b": man(0, 20, 19), "c": man(0, 23, 22), "k": held("a", "b")}
    window = Window().sit_at(hall(**team), ("human", "easy")).drag((19, 18), (24, 23))
    assert label(window, (21, 24)) == "2 run"
    pieces = window.click((21, 24)).state.pieces
    assert [it for it in "abc" if pieces[it].has("ran")] == ["a", "b"]
