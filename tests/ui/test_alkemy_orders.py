"""Giving Alkemy's orders by pointing."""

from math import dist, radians

import pygame
import pytest

from game.board.lines import polar
from game.engine.actions import Choose
from game.ui.board.pen import Pen
from game.ui.kit import tokens, widgets
from game.ui.scenes.alkemy.choices import ImproveTool
from game.ui.scenes.alkemy.states import life_place
from tests.rules.alkemy.table import at, block, off
from tests.ui.alkemy import FAR, at_table, told, words_on
from tests.ui.window import Window


def test_two_clicks_walk_or_run_by_the_distance_and_can_be_undone():
    window = at_table({"garlan": at(10), "lee_ping": FAR}).click("garlan").hover((13, 10))
    assert window.battle.tool.intent.label.endswith("″ · 1 AP")
    garlan = window.click((13, 10)).state.pieces["garlan"]
    assert (garlan.at, garlan.ap) == (pytest.approx((13, 10), abs=0.05), 3)
    assert window.key("Z").state.pieces["garlan"].at == (10, 10)
    garlan = window.click("garlan").click((18, 10)).state.pieces["garlan"]
    assert (garlan.ap, garlan.halted) == (2, True)


@pytest.mark.parametrize("actor", ["garlan", "crossbowman-1"])
def test_nothing_shown_depends_on_the_distance_to_an_enemy_unless_measuring_is_free(actor):
    def shown(gap, **options):
        window = at_table({actor: at(10), "lee_ping": off(gap)}, options=options)
        return words_on(window.click(actor).hover("lee-ping").battle.tool)

    assert shown(3) == shown(25)
    assert shown(3, free_measuring=True)[-1].endswith("3″")


def test_a_blocked_shot_shows_its_blocker_and_is_refused_by_the_rule():
    pieces = {"crossbowman_1": at(10), "lee_ping": off(9)}
    window = at_table(pieces, terrain={"stall": block(15, 10, 2, 8)}).click("crossbowman-1")
    assert window.hover("lee-ping").battle.tool.intent.sight.blocker is not None
    assert window.click("lee-ping").battle.message[1] == "alkemy.sight"


def test_the_odds_of_a_shot_show_the_cover_and_whether_marksman_is_spent_on_it():
    terrain = {"wall": block(19, 10, 0.5, 4, "hindering", 1)}
    window = at_table({"araoui": at(10), "lee_ping": at(20)}, terrain=terrain).hover("lee-ping")
    ignoring, saving = words_on(window.battle.tool), words_on(window.key("O", "K").battle.tool)
    assert "Marksman ignores its cover " in ignoring and "Cover stops a hit 42%" in saving
    whole, left = (
        float(it.split()[-1]) for it in (*ignoring, *saving) if it.startswith("Average damage")
    )
    assert left == pytest.approx(0.58 * whole, abs=0.1)


def test_a_formula_is_aimed_by_its_button_and_improved_on_the_board():
    window = at_table({"oracle": at(10), "ghulam": at(14), "meharist": at(12, 14), "lee_ping": FAR})
    assert "concentration 2" in next(
        it.hint for it in window.click("oracle").battle.tool.commands() if not it.enabled
    )
    assert isinstance(window.press("Uchronia").click("ghulam").battle.tool, ImproveTool)
    pieces = window.click("meharist").key("Enter").state.pieces
    assert (pieces["ghulam"].uchronia, pieces["meharist"].uchronia) == ("once", "once")
    assert window.press("Concentrate").state.pieces["oracle"].concentration == 1


def test_authority_gives_a_friend_a_free_action():
    window = at_table({"priest": at(10), "knight": at(14), "lee_ping": FAR})
    knight = window.click("priest").press("Command").click("knight").click((17, 10)).state
    assert knight.pieces["knight"].at[0] == pytest.approx(17, abs=0.05)
    assert knight.pieces["knight"].ap == 3


def test_a_charge_may_name_several_and_reach_may_close_to_contact():
    pieces = {"ghulam": at(10), "lee_ping": at(15, 9.3, ap=0), "chinge": at(15, 10.7, ap=0)}
    window = at_table(pieces).click("ghulam").press("Charge options")
    window.press("Into contact").press("Several targets")
    window.click("chinge").click("lee-ping").press("Charge Chinge and Lee Ping")
    ghulam = window.state.pieces["ghulam"]
    assert ghulam.foes == ("chinge", "lee-ping")
    assert ghulam.at[0] > 13.9


def test_a_charge_at_a_stealthy_foe_is_warned_of_its_shorter_range():
    tool = at_table({"garlan": at(10), "shadow": off(5)}).hover("shadow").battle.tool
    assert "more than 4″" in tool.tip.note


def test_a_combat_at_full_reach_is_marked(monkeypatch):
    drawn, badge = [], tokens.badge
    monkeypatch.setattr(tokens, "badge", lambda *args: drawn.append(args[0]) or badge(*args))
    window = at_table({"garlan": at(10), "spearman_1": off(0.99, foes=["garlan"])})
    drawn.clear()
    stage = window.battle.stage
    stage.scene.draw_labels(Pen(window.app.canvas, stage.camera), stage.view, 0)
    assert drawn == ["sword"]


def test_one_held_at_reach_engages_with_a_click():
    pieces = {"garlan": at(10), "spearman_1": off(0.8, foes=["garlan"])}
    window = at_table(pieces).click("garlan").click("spearman-1")
    assert told(window, "alkemy.engage")[-1].text == "Garlan engages Spearman 1"


def test_passing_asks_first_only_while_someone_is_still_to_activate():
    window = at_table({"garlan": at(10), "lee_ping": FAR}).key("Enter")
    assert "Garlan" in window.screen.words
    window = at_table({"garlan": at(10, activated=True), "lee_ping": FAR})
    assert window.click("garlan").hover((12, 10)).battle.tool.intent.label.endswith("2 AP")
    assert window.key("Enter").state.seat == 1


def test_ending_an_activation_asks_first_while_one_on_the_card_has_not_acted():
    pieces = {"recruit_1": at(10), "recruit_2": at(10, 14), "lee_ping": FAR}
    window = at_table(pieces).click("recruit-1").click((18, 10))
    assert not any(it.primary for it in window.battle.tool.commands())
    assert "Still to act: Recruit 2" in window.key("Enter").screen.words
    window.key("Esc").click((12, 14)).key("Enter")
    assert window.screen is window.battle and window.state.seat == 1


def test_a_miniature_can_step_less_than_its_radius_and_still_be_its_own_target():
    window = at_table({"oracle": at(10), "lee_ping": FAR}).click("oracle").click((10.45, 10))
    assert window.state.pieces["oracle"].at[0] == pytest.approx(10.45, abs=0.05)
    window.click("oracle").press("Uchronia").click((10.1, 10))
    assert told(window, "alkemy.cast")


@pytest.mark.parametrize("goal", [(24, 10), (24, 26), (17, 13), (30, 22), (26, 18)])
def test_no_label_touches_the_path_or_the_ghost(goal, monkeypatch):
    window = at_table({"garlan": at(24, 18), "lee_ping": FAR}).hover(goal)
    pills, pill = [], widgets.pill
    monkeypatch.setattr(widgets, "pill", lambda *args: pills.append(pill(*args)) or pills[-1])
    camera, path = window.hover(goal).battle.stage.camera, window.battle.tool.intent.path
    ghost = pygame.FRect(camera.to_layout(path[-1]), (0, 0)).inflate(camera.zoom, camera.zoom)
    line = [camera.to_layout(it) for it in (path[0], path[-1])]
    assert len(pills) == 3 + (not camera.shows(FAR["at"]))
    assert not any(it.clipline(line) or it.colliderect(ghost) for it in pills)


def test_a_sign_points_to_targets_that_are_out_of_view(monkeypatch):
    window, labels = Window().play("market", ["human", "normal"], 1).press("We start"), []
    pill = widgets.pill
    monkeypatch.setattr(widgets, "pill", lambda *it: labels.append(it[2]) or pill(*it))
    assert window.click("araoui") and "To the enemy" in labels
    window.key("Home")
    labels.clear()
    assert window.hover("araoui") and "To the enemy" not in labels


@pytest.mark.parametrize("measured", [False, True])
@pytest.mark.parametrize(
    ("own", "way", "proviso"),
    [
        ("garlan", "", ", if it reaches"),
        ("crossbowman-1", "", ", if in range"),
        ("long-sigh", "Wind's Influence", ", if in range"),
    ],
)
def test_the_chance_of_an_unmeasured_order_is_given_with_a_proviso(own, way, proviso, measured):
    seat, foe = (1, "knight") if own == "long-sigh" else (0, "lee-ping")
    pieces = {own.replace("-", "_"): at(10), foe.replace("-", "_"): at(15)}
    window = at_table(pieces, seat=seat, options={"free_measuring": measured})
    tip = (window.press(way) if way else window).hover(foe).battle.tool.tip
    assert tip.figure and tip.subtitle.endswith(proviso) != measured


@pytest.mark.parametrize(("x", "label"), [(14.1, "Walk 4″"), (14.4, "Run 4.4″")])
def test_a_click_on_the_edge_of_the_walk_is_not_a_run(x, label):
    tool = at_table({"garlan": at(10), "lee_ping": FAR}).hover((x, 10)).battle.tool
    assert tool.intent.label.startswith(label)


def test_the_only_miniature_that_can_act_is_selected_already():
    assert at_table({"garlan": at(10), "lee_ping": FAR}).battle.selected == ["garlan"]
    assert at_table({"garlan": at(10), "knight": at(14), "lee_ping": FAR}).battle.selected == []


@pytest.mark.parametrize(
    ("kind", "size", "values"),
    [
        ("obstructing", 3, ["Blocked", "Blocked", "Within 1″ behind it"]),
        ("hindering", 1, ["1″ more", "Open", "Within 1″ behind it"]),
        ("cluttered", 1, ["×2 the distance", "Open", "None"]),
    ],
)
def test_scenery_says_what_it_does_while_nobody_is_selected(kind, size, values):
    pieces = {"garlan": at(10), "knight": at(14), "lee_ping": FAR}
    window = at_table(pieces, terrain={"stall": block(20, 20, 4, 4, kind, size)})
    assert [it.value for it in window.hover((20, 20)).battle.tool.tip.rows] == values


def test_the_keyboard_alone_selects_and_attacks():
    window = at_table({"garlan": at(10), "lee_ping": off(3)}).key("Tab", "N", "Space")
    assert window.state.pieces["garlan"].foes == ("lee-ping",)


def test_an_activation_that_cannot_end_yet_keeps_its_button_to_say_why():
    pieces = {"recruit_1": at(20), "recruit_2": at(10), "chinge": off(0), "lee_ping": FAR}
    window = at_table(pieces).click("recruit-1").click((22, 10))
    (end,) = (it for it in window.battle.tool.commands() if it.label == "End the activation")
    assert not end.enabled and end.hint.endswith("must take at least one action.")


def test_a_free_action_has_no_activation_to_end():
    window = at_table({"priest": at(10), "knight": at(14), "lee_ping": FAR})
    window.click("priest").press("Command").click("knight")
    assert "End the activation" not in [it.label for it in window.battle.tool.commands()]


@pytest.mark.parametrize(("gap", "words"), [(0.8, "cannot counter"), (0, "Win by 3 to counter")])
def test_a_parry_promises_no_counter_to_one_held_at_reach(gap, words):
    pieces = {"garlan": at(10, foes=["spearman-1"]), "spearman_1": off(gap, foes=["garlan"])}
    window = at_table(pieces, seat=1).click("spearman-1").click("garlan").key("1")
    tool = window.battle.tool
    assert (tool.own.id, tool.held_off) == ("garlan", bool(gap))
    assert words in tool.hints[Choose("parry")]


@pytest.mark.parametrize("degrees", range(0, 360, 30))
def test_a_life_count_keeps_off_a_touching_token(degrees):
    neighbour = polar((0, 0), radians(degrees), 2)
    assert dist(life_place((0, 0), 1, [neighbour]), neighbour) >= 1.7


def test_an_aura_is_shown_while_it_is_being_widened(monkeypatch):
    drawn = []
    monkeypatch.setattr("game.ui.scenes.alkemy.choices.draw_aura", lambda *it: drawn.append(it[2]))
    window = at_table({"priest": at(10), "lee_ping": FAR}).click("priest").press("Prayer to Stones")
    assert drawn[-1] == 2
    window.key("1")
    assert drawn[-1] == 3


@pytest.mark.parametrize(
    ("x", "touches"), [(10.9, True), (11.2, True), (11.35, True), (11.6, False)]
)
def test_a_lackey_who_is_walked_up_to_an_alchemist_touches_him(x, touches):
    pieces = {"long_sigh": at(10), "chinge": at(13.5, 11, components=2), "garlan": FAR}
    window = at_table(pieces, seat=1).click("chinge").click((x, 10))
    assert any(it.startswith("Hand") for it in window.labels) == touches


def test_a_lackey_s_walk_is_not_made_a_run_to_touch_an_alchemist():
    pieces = {"long_sigh": at(10), "chinge": at(15.3, components=2), "garlan": FAR}
    window = at_table(pieces, seat=1).click("chinge").hover((11.35, 10))
    assert window.battle.tool.intent.label.startswith("Walk")


def test_an_enemy_named_by_mistake_is_left_out_again_and_contact_keeps_the_names():
    pieces = {"ghulam": at(10), "lee_ping": at(15, 9.3, ap=0), "chinge": at(15, 10.7, ap=0)}
    window = at_table(pieces).click("ghulam").press("Charge options").press("Several targets")
    before = window.state
    window.click("chinge").click("lee-ping").click("chinge").click((13.5, 11)).press("Into contact")
    assert window.state == before and "Charge Lee Ping" in window.labels


def test_the_prompt_leaves_reach_out_of_a_charge_into_contact():
    window = at_table({"ghulam": at(10), "lee_ping": off(7.5)}).click("ghulam")
    assert "within 8″" in window.battle.prompt()
    assert "within 7″" in window.press("Charge options").press("Into contact").battle.prompt()


def test_a_run_out_of_combat_says_that_it_ends_the_activation():
    window = at_table({"lee_ping": at(10), "knight": off(0)}, seat=1).hover((3, 10))
    assert window.battle.tool.intent.label == "Run 7″ · 2 AP · ends the activation"


def test_a_last_move_does_not_end_the_activation_of_one_who_can_still_command():
    window = at_table({"priest": at(10, ap=2), "knight": at(10, 14), "lee_ping": FAR})
    assert "ends the" not in window.click("priest").hover((16, 12)).battle.tool.intent.label
    assert window.click((16, 12)).state.pieces["priest"].active
