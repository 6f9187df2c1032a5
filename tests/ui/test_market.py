from dataclasses import replace
from math import dist
from random import Random

import pygame
import pytest

from game.rules.alkemy.blows import CARDS
from game.rules.alkemy.shooting import Shoot
from game.scenarios.market.facts import VESSEL
from game.ui.kit import widgets
from game.ui.scenes.alkemy.choices import DiceTool, GuessTool, ImproveTool
from game.ui.scenes.alkemy.orders import OrdersTool
from game.ui.scenes.alkemy.picking import CardTool
from game.ui.scenes.market.setup import DeployTool, MarkerTool, SceneryTool, centre_line
from game.ui.scenes.market.vessels import mark_places
from game.ui.screens.result import ResultSheet
from tests.bench import Bench
from tests.rules.alkemy.table import ENGINE, at, block, off, table
from tests.ui.window import Window

JAR, BY_THE_JAR = "vessel-by-the-fruit-baskets", (26.6, 16.9)
FAR = at(40, 30)


def at_table(pieces, dice=None, players=("human", "human"), **fields):
    return Window().sit_at(table(pieces, dice, **fields), players)


def at_market(pieces, dice=None, **fields):
    return Window().sit_at(Bench(ENGINE, pieces, dice, phase="actions", **fields))


def told(window, rule):
    return [it for it in window.battle.history.events() if it.rule == rule]


def words_on(tool):
    """The prompt, the tip and the label at the pointer."""
    tip, intent = tool.tip, tool.intent
    rows = [f"{it.label} {it.value}" for it in tip.rows] if tip else []
    head = [tip.title, tip.subtitle, tip.figure, tip.note] if tip else []
    return [tool.prompt(), *head, *rows, intent.label if intent else ""]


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


def test_two_clicks_walk_or_run_by_the_distance_and_can_be_undone():
    window = at_table({"garlan": at(10), "lee_ping": FAR}).click("garlan").hover((13, 10))
    assert window.battle.tool.intent.label.endswith("″ · 1 AP")
    garlan = window.click((13, 10)).state.pieces["garlan"]
    assert (garlan.at, garlan.ap) == (pytest.approx((13, 10), abs=0.05), 3)
    assert window.key("Z").state.pieces["garlan"].at == (10, 10)
    garlan = window.click("garlan").click((18, 10)).state.pieces["garlan"]
    assert (garlan.ap, garlan.halted) == (2, True)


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


def test_a_re_roll_says_what_the_roll_is_for_and_what_it_needs():
    pieces = {"araoui": {"at": BY_THE_JAR, "uchronia": "once"}, "lee-ping": {"at": (40, 33)}}
    prompt = at_market(pieces, {"vessel.check": [3]}).click(JAR).battle.tool.prompt()
    assert prompt.startswith("Checking a vessel: Araoui needs 4 on the dice")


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


@pytest.mark.parametrize("actor", ["garlan", "crossbowman-1"])
def test_nothing_shown_depends_on_the_distance_to_an_enemy_unless_measuring_is_free(actor):
    def shown(gap, **options):
        window = at_table({actor: at(10), "lee_ping": off(gap)}, options=options)
        return words_on(window.click(actor).hover("lee-ping").battle.tool)

    assert shown(3) == shown(25)
    assert shown(3, free_measuring=True)[-1].endswith("3″")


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


def test_the_tray_starts_afresh_once_someone_has_moved():
    window = Window().play("market", ["human", "human"])
    window.key("1" if window.state.seat == 0 else "2").click("araoui").click(JAR).click(JAR)
    assert [it.rule for it in window.battle.stage.tray] == ["vessel.check"]


def test_an_alchemist_goes_to_a_component_and_harvests_it_by_clicking_it():
    window = at_market({"oracle": {"at": (26, 8)}, "lee-ping": {"at": (40, 33)}}).click("oracle")
    window.click("north-water-component").click("north-water-component")
    assert window.state.pieces["oracle"].components == 4


def test_a_blocked_shot_shows_its_blocker_and_is_refused_by_the_rule():
    pieces = {"crossbowman_1": at(10), "lee_ping": off(9)}
    window = at_table(pieces, terrain={"stall": block(15, 10, 2, 8)}).click("crossbowman-1")
    assert window.hover("lee-ping").battle.tool.intent.sight.blocker is not None
    assert window.click("lee-ping").battle.message[1] == "alkemy.sight"


def test_the_odds_of_a_shot_show_the_cover_and_whether_marksman_is_spent_on_it():
    terrain = {"wall": block(19, 10, 0.5, 4, "hindering", 1)}
    window = at_table({"araoui": at(10), "lee_ping": at(20)}, terrain=terrain).hover("lee-ping")
    assert "Marksman ignores its cover " in words_on(window.battle.tool)
    assert "Cover stops a hit 42%" in words_on(window.key("O", "K").battle.tool)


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


def test_a_vessels_marks_stand_aside_from_a_miniature():
    assert all(y < 10 for _, y in mark_places((10, 10), 2, 0.6, [(30, 30)]))
    crowd = [(10, 9), (10, 11.2)]
    places = mark_places((10, 10), 2, 0.6, crowd)
    assert min(dist(place, it) for place in places for it in crowd) > 0.9


def test_against_the_computer_a_card_is_one_click():
    window = in_a_fight(players=("human", "normal"))
    assert isinstance(window.battle.tool, CardTool)
    events = told(window.press("Brutal"), "alkemy.combat-cards")
    assert any(it.text.startswith("Garlan plays Brutal") for it in events)


def test_an_attack_on_an_inactive_foe_takes_two_clicks_and_does_its_worst():
    pieces = {"garlan": at(10), "knight": at(4, 30), "lee_ping": off(3, ap=0), "chinge": FAR}
    window = at_table(pieces, {"alkemy.attack": [2, 4, 6]}).click("garlan")
    assert "To hit with Brutal" in words_on(window.hover("lee-ping").battle.tool)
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


def test_a_standing_order_answers_the_next_reaction_too():
    pieces = {"crossbowman_1": at(10), "archer_1": off(12, activated=True)}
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
    ghulam = window.click("chinge").click("lee-ping").click("lee-ping").state.pieces["ghulam"]
    assert ghulam.foes == ("chinge", "lee-ping")
    assert ghulam.at[0] > 13.9


def test_a_charge_at_a_stealthy_foe_is_warned_of_its_shorter_range():
    tool = at_table({"garlan": at(10), "shadow": off(5)}).hover("shadow").battle.tool
    assert "more than 4″" in tool.tip.note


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
    assert len(pills) == 3
    assert not any(it.clipline(line) or it.colliderect(ghost) for it in pills)


def test_the_only_miniature_that_can_act_is_selected_already():
    assert at_table({"garlan": at(10), "lee_ping": FAR}).battle.selected == ["garlan"]
    assert at_table({"garlan": at(10), "knight": at(14), "lee_ping": FAR}).battle.selected == []


def test_the_next_target_is_the_nearest_whether_vessel_or_enemy():
    window = at_market({"araoui": {"at": BY_THE_JAR}, "lee-ping": {"at": (24, 30)}})
    assert window.key("Tab", "N", "Space").state.facts.attacker.checks == 1


def test_pointing_at_a_closed_vessel_warns_before_the_walk_there():
    pieces = {"araoui": {"at": (24, 18)}, "lee-ping": {"at": (40, 33)}}
    tool = at_market(pieces, facts={"sites": {JAR: {"closed": True}}}).hover(JAR).battle.tool
    assert tool.intent.path and "closed" in tool.tip.note
    assert at_market(pieces).hover(JAR).battle.tool.tip is None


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
