"""The struggle for the captive in the window, and who may see what of it."""

from functools import partial

import pytest

from game.engine.actions import Done, Move
from game.scenarios.kidnap.damage import why_not_dig
from game.ui.scenes.mordheim.forfeits import strung
from game.ui.screens.handover import HandOver
from tests.rules.mordheim.skirmish import man
from tests.scenarios.kidnap.camp import AT_THE_BACK, INSIDE, camp, captive
from tests.ui.window import Window

layla = partial(captive, name="Layla")


def hidden_guard():
    return man(1, 24, 28, known_to=1)


def label_at(window, piece, point):
    return window.click(piece).hover(point).battle.tool.preview.label


def test_a_stray_click_on_a_seat_shows_no_secret():
    window = Window().sit_at(camp(a=man(0, 10, 10), g=hidden_guard())).key("Enter").press("Menu")
    arrow = next(it for it in window.app.canvas.spots if it.command.label == "›")
    assert window.click_at(arrow.area.center).battle.stage.view.pieces["g"].at is None
    assert window.press("Replay").press("Main menu").battle.match.players == ["human", "human"]
    assert isinstance(window.press("Resume").screen, HandOver)
    assert window.battle.stage.view.pieces["g"].at is None


def test_one_who_looked_away_is_told_what_he_missed():
    pieces = {"victim": layla(10, 10, free=True), "d": man(1, 11, 10), "g": hidden_guard()}
    window = Window().sit_at(camp(seat=1, a=man(0, 40, 10), **pieces)).key("Enter")
    while window.screen is window.battle:
        window.battle.act(Done())
        window.settle()
    assert "recaptures Layla" in window.key("Enter").battle.message[0]


def about_to_slash(lost):
    pieces = {"a": man(0, *AT_THE_BACK, gear=["sword"]), "victim": layla(*INSIDE)}
    facts = {"damage": {"red": lost}}
    return Window().sit_at(camp("combat", look="open", facts=facts, **pieces))


def test_a_slash_shows_its_odds_and_needs_no_second_thought():
    window = about_to_slash(0).hover("a")
    assert (window.battle.tool.tip.figure, window.battle.tool.tip.note) == ("67%", "")
    assert any(it.rule == "tent.cut" for it in window.click("a").battle.history.events())


def test_a_slash_that_may_bury_her_is_confirmed():
    assert "67% chance that the tent falls on Layla" in about_to_slash(3).click("a").screen.words


def buried(phase, at=AT_THE_BACK, **fields):
    pieces = {"a": man(0, *at), "victim": layla(None, None, conditions=["trapped"])}
    facts = {"trapped": {"victim": "red"}}
    return Window().sit_at(camp(phase, look="collapsed", facts=facts, **pieces, **fields))


def test_the_prompts_lead_to_digging_and_a_click_on_the_wreck_digs():
    urged = ["dig Layla" in buried("movement", (24, y)).battle.prompt() for y in (12, 16, 18.35)]
    assert urged == [False, True, False]
    assert "no digging" in label_at(buried("movement", (24, 12)), "a", AT_THE_BACK)
    window = buried("shooting")
    assert window.key("Enter").screen.words.startswith("Still to dig or shoot")
    assert window.key("Esc").click(INSIDE).state.pieces["victim"].at is not None


@pytest.mark.parametrize(("x", "frees"), [(11.2, True), (12.4, False)])
def test_a_move_says_whether_it_frees_her(x, frees):
    bench = camp(a=man(0, 15, 10), victim=layla(10, 10), d=man(1, 8, 10))
    assert ("Layla is freed" in label_at(Window().sit_at(bench), "a", (x, 10))) == frees


def test_alone_at_the_edge_she_asks_for_an_escort_and_his_move_says_that_it_wins():
    bench = camp(a=man(0, 6, 10), victim=layla(0.4, 10, free=True, deeds=["moved"]))
    window = Window().sit_at(bench)
    assert "within 2″ of Layla, to take her off" in window.battle.prompt()
    assert "with an escort" in bench.engine.scenario.objective(window.battle.stage.view).status
    assert "and wins" in label_at(window, "a", (2, 10))
    assert window.click((2, 10)).state.outcome.winner == 0


def test_a_groups_label_keeps_her_name():
    bench = camp(
        a=man(0, 6, 10), b=man(0, 6, 11), victim=layla(0.4, 10, free=True, deeds=["moved"])
    )
    window = Window().sit_at(bench).drag((5, 9), (7, 12)).hover((2, 10.5))
    assert window.battle.tool.preview.label.startswith("Takes Layla away")


@pytest.mark.parametrize(("y", "measured"), [(15, True), (14.25, True), (15, False)])
def test_a_click_on_the_wreck_walks_up_to_it_so_that_he_can_dig(y, measured):
    window = buried("movement", (24, y), options={"free_measuring": measured})
    middle = window.state.terrain["red"].at
    assert label_at(window, "a", middle).endswith("″ · can dig her out") == measured
    assert why_not_dig(window.click(middle).battle.tool.battle, window.state.pieces["a"]) is None


def test_a_click_on_one_who_cannot_be_moved_says_why():
    pieces = {"a": man(0, 10, 10, conditions=["tangled"], deeds=["moved"]), "victim": layla(14, 10)}
    window = Window().sit_at(camp(**pieces))
    assert "tangled in the canvas" in window.click("a").battle.message[0]
    assert "Nobody can move Layla" in window.click("victim").battle.message[0]


@pytest.mark.parametrize(("x", "helps"), [(12.2, True), (11.5, False)])
def test_a_move_beside_a_burning_friend_says_that_it_helps(x, helps):
    window = Window().sit_at(camp(a=man(0, 10, 10), b=man(0, 13, 10, conditions=["ablaze"])))
    tool = window.click("a").battle.tool
    assert (
        "helps to put" in strung(*tool.remarks([Move("a", ((10, 10), (x, 10)))])).lower()
    ) == helps


def test_a_slash_that_may_bury_his_friends_names_them():
    pieces = {
        "a": man(0, *AT_THE_BACK, gear=["sword"]),
        "c": man(0, 23.3, 20.3),
        "d": man(0, 24.7, 20.3),
    }
    window = Window().sit_at(camp("combat", look="open", facts={"damage": {"red": 3}}, **pieces))
    assert "the tent falls on c and d." in window.click("a").screen.words


def test_a_group_is_told_that_it_runs_and_so_cannot_dig():
    window = buried("movement", (23.4, 14.6), b=man(0, 24.6, 14.6)).drag((22, 13.5), (26, 15.6))
    assert window.hover((24, 20)).battle.tool.preview.label == "All run · no digging after a run"
    assert window.key("R").hover((24, 20)).battle.tool.preview.label == "Can dig her out"


def test_a_group_is_shown_where_a_look_into_a_tent_will_stop_it():
    guard = man(1, 24, 20, known_to=1)
    bench = camp(a=man(0, 29, 25), b=man(0, 30.2, 25), victim=layla(24, 28, known_to=1), g=guard)
    window = Window().sit_at(bench, ("human", "easy")).drag((28, 24), (31.5, 26))
    halt = window.hover((22.5, 23)).battle.tool.preview.halt
    assert window.click((22.5, 23)).state.pieces["a"].at == pytest.approx(halt)


def test_firing_a_tent_asks_first_if_it_may_fall_on_the_captive_or_a_friend():
    pieces = {"a": man(0, 24, 14, "tufenk"), "b": man(0, 24.6, 20, name="Bodo")}
    bench = camp("shooting", look="open", victim=layla(23.4, 20), e=man(1, 28, 14), **pieces)
    window = Window().sit_at(bench, ("human", "normal"))
    warning = window.hover((24, 19.1)).battle.tool.tip.note
    assert "Bodo" in warning and "Layla" in warning
    assert window.click((24, 19.1)).screen.words == warning and not window.state.pieces["a"].deeds
    assert next(window.press("Fire it").battle.history.events()).text.startswith("a shoots")


@pytest.mark.parametrize(
    ("weapon", "y", "reason"), [("bow", 14, "no fire weapon"), ("tufenk", 5, "out of range")]
)
def test_a_click_on_a_tent_that_cannot_be_fired_says_why(weapon, y, reason):
    window = Window().sit_at(camp("shooting", a=man(0, 24, y, weapon), e=man(1, 28, y)))
    assert reason in window.click((24, 19.1)).battle.message[0]


def test_the_rim_of_the_wreck_is_the_wreck():
    assert buried("shooting").click((25.7, 20)).state.pieces["victim"].at is not None
    assert "own warriors first" in buried("shooting").key("Esc").click(INSIDE).battle.message[0]
