"""After an undo or a hint, the next click does what the player has in mind."""

import pytest

from game.rules.mordheim.setup import Deploy
from game.scenarios.market.deployment import AskDeploy
from game.ui.scenes.knight_hawks.geometry import centre
from tests.rules.mordheim.skirmish import man
from tests.scenarios.kidnap.camp import camp
from tests.ui.test_freighter import seated, ship
from tests.ui.window import Window


def setting_up(scenario):
    window = Window().play(scenario, ["human", "human"], options={"quick_setup": False})
    return uncovered(window)


def uncovered(window):
    return window if window.screen is window.battle else window.key("Enter")


def deploying(scenario, step):
    window = setting_up(scenario)
    while not isinstance(window.state.steps[-1], step):
        window.battle.act(window.battle.decision.options[0].action)
        uncovered(window.settle())
    return window


@pytest.mark.parametrize(
    ("scenario", "keys", "at"),
    [("kidnap", (".", ".", "R", "R"), (24, 24)), ("market", (".", "R"), (24, 18))],
)
def test_undone_terrain_is_in_hand_the_same_way_round(scenario, keys, at):
    window = setting_up(scenario).key(*keys).click(at)
    placed = window.state.terrain
    assert window.key("Z").state.terrain != placed
    assert window.click(at).state.terrain == placed


def test_an_undone_ship_is_in_hand_with_its_facing():
    window = setting_up("freighter").press("F1 East Indiaman").press("Left").click(centre((0, 12)))
    placed = window.state.pieces
    assert window.key("Z").click(centre((0, 12))).state.pieces == placed


def test_an_undone_warrior_is_in_hand_to_deploy():
    window = deploying("chests", Deploy).key("Tab", "Tab")
    (chosen,), tool = window.battle.selected, window.battle.tool
    assert chosen != tool.ready()[0]
    xs, ys = zip(*tool.region(), strict=True)
    window.click((sum(xs) / 4, sum(ys) / 4))
    assert window.state.pieces[chosen].at
    assert window.key("Z").battle.selected == [chosen]


def test_a_ghost_stays_when_it_is_turned_to_where_it_may_not_stand():
    tool = setting_up("kidnap").click((24, 19.4)).key("Z", "R").battle.tool
    assert tool.tip and tool._ghost


def test_walk_only_outlasts_an_undo():
    window = Window().sit_at(camp(a=man(0, 10, 10), b=man(0, 11.2, 10)), ("human", "easy"))
    walked = window.drag((9, 9), (12, 11)).key("R").click((10, 18)).state.pieces
    assert not walked["a"].has("ran")
    assert window.key("Z").click((10, 18)).state.pieces == walked


def test_the_miniature_in_hand_is_the_one_placed_for_the_player():
    window = deploying("market", AskDeploy).key(".", ".")
    (chosen,) = window.battle.selected
    assert window.press("Place one for me").state.pieces[chosen].at


def test_a_hint_takes_its_miniature_in_hand():
    window = deploying("market", AskDeploy).key(".", ".", "I")
    (hinted,) = window.battle.selected
    assert window.key("J").state.pieces[hinted].at


def test_a_hint_shows_its_repair_plan():
    window = seated({"P7": ship(10, 10, faults=["T", "LB"])}, phase="repair", turn=3)
    suggested = list(window.battle.tool.points)
    assert window.key("A").battle.tool.points != suggested
    assert window.key("I").battle.tool.points == suggested
