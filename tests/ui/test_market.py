"""The market in the window: its vessels, its set-up and a whole game."""

import re
from math import dist
from random import Random

import pytest

from game.board.lines import step
from game.rules.alkemy.blows import CARDS
from game.rules.alkemy.turn import Activate
from game.scenarios.market.facts import VESSEL
from game.scenarios.market.vessels import Check
from game.ui.panels import tray
from game.ui.scenes.alkemy import intents
from game.ui.scenes.alkemy.orders import OrdersTool
from game.ui.scenes.market.setup import DeployTool, MarkerTool, SceneryTool, centre_line
from game.ui.scenes.market.vessels import mark_places
from game.ui.screens.result import ResultSheet
from tests.bench import Bench
from tests.rules.alkemy.table import ENGINE
from tests.scenarios.market.test_setup import with_layout
from tests.ui.alkemy import words_on
from tests.ui.test_hints import hinted
from tests.ui.window import Window

JAR, BY_THE_JAR = "vessel-by-the-fruit-baskets", (26.6, 16.9)


def at_market(pieces, dice=None, **fields):
    return Window().sit_at(Bench(ENGINE, pieces, dice, phase="actions", **fields))


def test_the_prompt_says_when_the_element_in_hand_has_no_room():
    window = Window().sit_at(with_layout(width=17, height=13))
    assert "Click to put down" in window.battle.prompt()
    assert "no room" in window.key("R", "R").battle.prompt()


def take_a_go(window, rng):
    """The hero heads for the nearest vessel and works it. All else is as the window suggests."""
    tool = window.battle.tool
    if window.screen is not window.battle:
        return window.key("Enter")
    keys = {it.key: it for it in tool.commands()}
    if not isinstance(tool, OrdersTool):
        gold = [key for key, it in keys.items() if it.primary]
        return window.key(gold[0] if gold else str(CARDS.index(tool.playable[0]) + 1))
    played = len(window.battle.history.entries)
    if "araoui" in tool.ready():
        vessels = tool.battle.landmarks()
        window.click("araoui").click(next(it for it in tool.targets() if it in vessels))
    if len(window.battle.history.entries) > played:
        return window
    if "Enter" in keys:
        return window.key("Enter")
    x, y = window.key("Tab").battle.tool.miniature.at
    return window.click((x + rng.uniform(-3, 3), y + rng.uniform(-3, 3)))


def test_a_solo_game_is_played_from_the_menu_to_the_result():
    window = Window().press("The Rice Harvest").press("Start the battle")
    rng = Random(0)
    for _ in range(300):
        if isinstance(window.screen, ResultSheet):
            break
        take_a_go(window, rng)
    assert window.state.over
    assert window.state.facts.attacker.checks > 0
    assert window.battle.stage.view == ENGINE.view(window.state, 0)


def test_a_click_on_a_vessel_goes_to_it_then_checks_it_then_samples_it():
    dice = {"vessel.check": [5], "vessel.latch": [4]}
    window = at_market({"araoui": {"at": (24, 18)}, "lee-ping": {"at": (40, 33)}}, dice)
    window.click("araoui").click(JAR).click(JAR)
    assert window.state.facts.site(JAR).marks == (0,)
    assert "To sample" in [it.label for it in window.battle.scene.legend(window.battle.stage.view)]
    assert "Araoui life 8" in words_on(window.hover(JAR).battle.tool)
    window.click(JAR)
    assert (window.state.facts.attacker.due, window.state.pieces["araoui"].life) == (3, 7)
    assert "closed" in window.click(JAR).battle.message[0]


@pytest.mark.parametrize(("foe", "x"), [("lee-ping", 25.4), ("spearman-1", 24.8)])
def test_a_click_on_a_vessel_breaks_out_of_a_combat_to_where_it_can_be_worked(foe, x):
    pieces = {"araoui": {"at": BY_THE_JAR}, foe: {"at": (x, 16.9), "foes": ["araoui"]}}
    window = at_market(pieces, {"alkemy.disengage": [6, 6, 1, 1]})
    assert window.state.pieces["araoui"].foes == (foe,)
    assert window.click(JAR).click(JAR).state.facts.attacker.checks == 1


@pytest.mark.parametrize(("underfoot", "named"), [(True, "the gold button"), (False, "the vessel")])
def test_the_bar_never_asks_for_a_click_on_a_vessel_that_an_enemy_covers(underfoot, named):
    x, y = (
        at_market({"araoui": {"at": BY_THE_JAR}, "chinge": {"at": (40, 33)}}).state.terrain[JAR].at
    )
    away = 0.55 / dist((x, y), BY_THE_JAR)
    beyond = x + (x - BY_THE_JAR[0]) * away, y + (y - BY_THE_JAR[1]) * away
    pieces = {"araoui": {"at": BY_THE_JAR}, "chinge": {"at": beyond if underfoot else (40, 33)}}
    tool = at_market(pieces).click("araoui").battle.tool
    assert f"click {named} to score" in tool.prompt()
    assert [it.label for it in tool.commands() if it.primary] == ["Check the vessel"]


def test_a_re_roll_says_what_the_roll_is_for_and_what_it_needs():
    pieces = {"araoui": {"at": BY_THE_JAR, "uchronia": "once"}, "lee-ping": {"at": (40, 33)}}
    prompt = at_market(pieces, {"vessel.check": [3]}).click(JAR).battle.tool.prompt()
    assert prompt.startswith("Checking a vessel: Araoui needs 4 on the dice")


@pytest.mark.parametrize(("short", "reaches"), [(0.1, True), (0.4, False)])
def test_a_click_a_hair_short_of_a_vessel_reaches_it(short, reaches):
    window = at_market({"araoui": {"at": (24, 18)}, "lee-ping": {"at": (40, 33)}})
    goal = step(window.state.terrain[JAR].at, (24, 18), 2.1 + short)
    assert window.hover(goal).battle.tool.intent.label.endswith("by a vessel") == reaches


def test_the_ring_is_on_the_board_before_the_latch_is_rolled(monkeypatch):
    pieces = {"araoui": {"at": BY_THE_JAR}, "lee-ping": {"at": (40, 33)}}
    window = at_market(pieces, facts={"sites": {JAR: {"marks": [0]}}}).click("araoui")
    battle, reached = window.battle, []
    battle.tool.commands()[0].run()
    monkeypatch.setattr(
        "game.ui.scenes.market.vessels.SplashRing.draw",
        lambda ring, pen, t: reached.extend(it.id for it in ring.reached),
    )
    while not battle.stage.log or battle.stage.log[-1].rule != "vessel.sample":
        window.send(seconds=0.001)
    assert set(reached) == {"araoui"}


def test_the_tray_starts_afresh_once_someone_has_moved():
    window = Window().play("market", ["human", "human"])
    window.key("1" if window.state.seat == 0 else "2").click("araoui").click(JAR).click(JAR)
    assert [it.rule for it in window.battle.stage.tray] == ["vessel.check"]


def test_an_alchemist_goes_to_a_component_and_harvests_it_by_clicking_it():
    window = at_market({"oracle": {"at": (26, 8)}, "lee-ping": {"at": (40, 33)}}).click("oracle")
    window.click("north-water-component").click("north-water-component")
    assert window.state.pieces["oracle"].components == 4


def test_a_vessels_marks_stand_aside_from_a_miniature():
    assert all(y < 10 for _, y in mark_places((10, 10), 2, 0.6, [(30, 30)]))
    crowd = [(10, 9), (10, 11.2)]
    places = mark_places((10, 10), 2, 0.6, crowd)
    assert min(dist(place, it) for place in places for it in crowd) > 0.9


def test_the_next_target_is_the_nearest_whether_vessel_or_enemy():
    window = at_market({"araoui": {"at": BY_THE_JAR}, "lee-ping": {"at": (24, 30)}})
    assert window.key("Tab", "N", "Space").state.facts.attacker.checks == 1


def test_pointing_at_a_closed_vessel_warns_before_the_walk_there():
    pieces = {"araoui": {"at": (24, 18)}, "lee-ping": {"at": (40, 33)}}
    tool = at_market(pieces, facts={"sites": {JAR: {"closed": True}}}).hover(JAR).battle.tool
    assert tool.intent.path and "closed" in tool.tip.note
    assert at_market(pieces).hover(JAR).battle.tool.tip is None


def test_a_set_up_is_played_with_the_legal_area_shaded():
    window = Window().play("market", ["human", "human"], options={"quick_setup": False})
    assert isinstance(window.battle.tool, SceneryTool)
    shaded = window.battle.tool.area
    assert window.key("R").battle.tool.area != shaded
    assert window.click((1, 1)).battle.message[1] == "market.scenery"
    assert isinstance(window.click((10, 10)).battle.tool, MarkerTool)
    assert centre_line(window.state.setup.layout) == ((0, 18), (48, 18))
    window.key("N", "Space")
    assert [it.kind for it in window.state.terrain.values()] == ["scenery", VESSEL]
    while not isinstance(window.battle.tool, DeployTool):
        window.key("1")
    (piece,), (x, y) = window.press("Another miniature").battle.selected, (24, 2)
    assert piece == window.battle.tool.ready()[1]
    assert window.click((24, 18)).battle.message[1] == "market.deployment"
    y = y if window.battle.tool.area[0][0][1] < 18 else 36 - y
    assert window.click((x, y)).state.pieces[piece].at == pytest.approx((x, y), abs=0.1)


@pytest.mark.parametrize("points", [2, 3])
def test_a_run_that_cannot_be_undone_says_so_beforehand(points):
    window = at_market({"araoui": {"at": (24, 4), "ap": points}, "lee-ping": {"at": (40, 30)}})
    label = window.click("araoui").hover((32, 4)).battle.tool.intent.label
    assert label.startswith("Run") and label.endswith("ends the activation") == (points == 2)
    assert window.click((32, 4)).battle.history.can_undo == (points == 3)


def test_a_vessel_under_a_miniature_is_shown_by_a_badge():
    def legend(at):
        window = at_market({"araoui": {"at": at}, "lee-ping": {"at": (40, 30)}})
        return window, [it.label for it in window.battle.scene.legend(window.battle.stage.view)]

    window, apart = legend((24, 4))
    assert "A vessel underfoot" not in apart
    assert "A vessel underfoot" in legend(window.state.terrain[JAR].at)[1]


def test_between_two_vessels_the_sample_comes_before_another_check():
    pieces = {"araoui": {"at": (39.5, 18)}, "lee-ping": {"at": (5, 33)}}
    window = at_market(pieces, {"vessel.check": [5]}).click("araoui")
    window.click("vessel-by-the-grain-sacks")
    keyed = [(it.key, it.label, it.primary) for it in window.battle.tool.commands()]
    assert {("1", "Take a sample", True), ("2", "Check the vessel", False)} <= set(keyed)


def test_the_tray_starts_afresh_for_a_check_after_a_shot():
    pieces = {"araoui": {"at": BY_THE_JAR}, "lee-ping": {"at": (26.6, 24), "ap": 0}}
    window = at_market(pieces, turn=2).click("araoui").click("lee-ping")
    assert window.battle.stage.tray
    window.click(JAR)
    assert [it.rule for it in window.battle.stage.tray] == ["vessel.check"]


def test_the_tray_holds_the_die_that_may_be_re_rolled(monkeypatch):
    pieces = {"araoui": {"at": BY_THE_JAR, "uchronia": "once"}, "lee-ping": {"at": (40, 33)}}
    window, shown = at_market(pieces, {"vessel.check": [1]}).click("araoui"), []
    monkeypatch.setattr(tray, "draw_tray", lambda _, area, events, *look: shown.append(events))
    assert "Re-roll the 1" in window.click(JAR).labels
    assert [(it.rule, it.roll.faces) for it in shown[-1]] == [("vessel.check", (1,))]


@pytest.mark.parametrize(
    ("own", "theirs", "words"),
    [(12, 17, "is lost, by 12 points to 17"), (16, 17, ""), (17, 12, ""), (3, 15, "")],
)
def test_a_pass_that_may_end_the_game_unwon_is_confirmed(own, theirs, words):
    facts = {
        "attacker": {"banked": own - 2, "due": 2},
        "defender": {"banked": theirs - 2, "due": 2},
    }
    pieces = {"araoui": {"at": BY_THE_JAR, "activated": True}, "lee-ping": {"at": (24, 32)}}
    window = at_market(pieces, facts=facts).key("Enter")
    assert words in window.screen.words if words else window.state.seat == 1


def test_two_vessels_in_reach_are_told_apart_on_their_buttons():
    window = at_market({"araoui": {"at": (39.5, 18)}, "lee-ping": {"at": (5, 33)}}).click("araoui")
    assert "Check the north vessel" in window.labels
    (worked,) = [
        it.target
        for it in window.press("Check the south vessel").battle.history.events()
        if it.rule == "vessel.check"
    ][:1]
    assert window.state.terrain[worked].at[1] > 18


@pytest.mark.parametrize(("tiebreak", "goal"), [(False, "a draw"), (True, "most points wins")])
def test_a_certain_draw_is_announced(tiebreak, goal):
    facts = {"attacker": {"banked": 15, "due": 9}, "defender": {"banked": 15, "due": 1}}
    pieces = {"araoui": {"at": BY_THE_JAR}, "lee-ping": {"at": (24, 32)}}
    battle = at_market(pieces, facts=facts, options={"tiebreak": tiebreak}).battle
    assert ("will end in a draw" in battle.tool.prompt()) != tiebreak
    assert goal in battle.engine.scenario.objective(battle.stage.view).goal


def deploying():
    window = Window().play("market", ["human", "human"], options={"quick_setup": False})
    while not isinstance(window.battle.tool, DeployTool):
        window.key("1")
    return window


def test_the_deployment_count_includes_those_who_must_wait():
    window, counts = deploying(), {0: [], 1: []}
    while isinstance(tool := window.battle.tool, DeployTool):
        counts[tool.decision.seat].append(int(re.search(r"(\d+) left", tool.prompt())[1]))
        window.key("1")
    assert counts == {0: [6, 5, 4, 3, 2, 1], 1: [8, 7, 6, 5, 4, 3, 2, 1]}


def test_a_click_anywhere_on_the_deployment_hint_places_its_miniature():
    window = deploying()
    mark = window.key("I").battle.hint.marks[0][0]
    (piece,) = window.battle.selected
    window.click(step(mark, (mark[0], 18), 0.5))
    assert window.state.pieces[piece].at == pytest.approx(mark, abs=0.1)


@pytest.mark.parametrize(("left", "gait"), [(1.8, "Walk"), (2.15, "Run")])
def test_a_click_a_hair_past_a_walk_is_a_walk_if_that_still_reaches_the_vessel(left, gait):
    """`left` is how far from the vessel's centre a full walk ends."""
    window = at_market({"araoui": {"at": (24, 18)}, "lee-ping": {"at": (40, 33)}})
    jar, walk = window.state.terrain[JAR].at, window.state.pieces["araoui"].profile.walk
    start = step(jar, (24, 18), left + walk)
    window = at_market({"araoui": {"at": start}, "lee-ping": {"at": (40, 33)}})
    label = window.hover(step(start, jar, walk + 0.1)).battle.tool.intent.label
    assert label.startswith(gait) and "by a vessel" in label


@pytest.mark.parametrize(("components", "harvests"), [(0, True), (12, False)])
def test_a_last_walk_to_a_component_says_whether_it_will_be_harvested(components, harvests):
    oracle = {"at": (26, 8), "ap": 1, "components": components}
    window = at_market({"oracle": oracle, "lee-ping": {"at": (40, 33)}}).click("oracle")
    tool = window.hover("north-water-component").battle.tool
    assert ("ends the activation" not in tool.intent.label) == harvests
    assert ("cannot carry any more" not in tool.tip.note) == harvests
    assert ("Harvest 4 components" in window.click("north-water-component").labels) == harvests


def test_ending_an_activation_asks_about_a_free_harvest():
    window = at_market({"oracle": {"at": (26, 8)}, "lee-ping": {"at": (40, 33)}}).click("oracle")
    window.click("north-water-component").press("End the activation")
    assert "Oracle could still harvest" in window.screen.words


def sharing_a_card():
    pieces = {"archer-1": {"at": (5, 30)}, "archer-2": {"at": BY_THE_JAR}}
    return at_market(pieces | {"araoui": {"at": (40, 3)}}, seat=1)


def test_an_order_that_waits_for_the_other_on_its_card_is_said_to():
    window = sharing_a_card().click("archer-2").click(JAR)
    assert window.battle.selected == ["archer-1"]
    assert window.battle.prompt().startswith("Archer 2's order waits for Archer 1's")


def test_a_hint_names_the_miniature_whose_order_would_wait():
    window = sharing_a_card()
    window.battle.act(Activate("archer-2"))
    hint = hinted(window.settle(), Check("archer-2", JAR))
    assert hint.words == "Hint (Archer 2): Why not?"


def heading_for_the_jar(inches, **fields):
    """Lee Ping, who walks 4″ and runs 10″, is so far from where he could work it."""
    jar = at_market({"araoui": {"at": (4, 3)}, "lee-ping": {"at": (40, 33)}}).state.terrain[JAR].at
    start = step(jar, (jar[0] - 9, 18.5), 2.09 + inches)
    pieces = {"araoui": {"at": (4, 3)}, "lee-ping": {"at": start, **fields}}
    return at_market(pieces, seat=1).hover(JAR)


def test_one_whose_run_would_fall_short_of_a_vessel_walks_first():
    window = heading_for_the_jar(10.5)
    assert window.battle.tool.intent.label == "Walk 4″ · 1 AP · short of the vessel"
    assert window.click(JAR).click(JAR).click(JAR).state.facts.tally(1).total == 1


def test_one_who_can_pay_only_for_a_run_runs():
    label = heading_for_the_jar(10.5, ap=2).battle.tool.intent.label
    assert label == "Run 10″ · 2 AP · short of the vessel · ends the activation"


def test_a_run_that_is_barely_longer_than_a_walk_does_not_read_as_one():
    window = at_market({"araoui": {"at": (4, 3)}, "lee-ping": {"at": (14, 33)}}, seat=1)
    label = intents.moving(
        window.battle.tool.battle, window.state.pieces["lee-ping"], (18.02, 33)
    ).label
    assert label == "Run 4.1″"


@pytest.mark.parametrize(("goal", "ends"), [(JAR, False), ((14, 26), True)])
def test_a_run_says_whether_it_leaves_anything_to_do(goal, ends):
    window = heading_for_the_jar(9.5).hover(goal)
    label = window.battle.tool.intent.label
    assert label.endswith("ends the activation" if ends else "by a vessel · last move this turn")
    assert window.click(goal).state.pieces["lee-ping"].active != ends


@pytest.mark.parametrize("swaps", range(4))
def test_place_it_for_me_puts_down_the_element_in_hand(swaps):
    window = Window().play("market", ["human", "human"], options={"quick_setup": "false"})
    in_hand = window.key(*"." * swaps).battle.tool.model
    window.press("Place it for me")
    assert [it.art for it in window.state.terrain.values()] == [in_hand.art]


def test_place_it_for_me_keeps_the_turn_that_the_element_was_given():
    window = Window().play("market", ["human", "human"], options={"quick_setup": "false"})
    angle = window.key("R").battle.tool.angle
    window.press("Place it for me")
    assert angle % 90 and [it.angle for it in window.state.terrain.values()] == [angle]
