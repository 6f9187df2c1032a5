from functools import reduce
from math import dist
from operator import xor

import pygame
import pytest
from shapely import Polygon, contains_xy

from game.catalog import engine_for
from game.engine.actions import OfferDraw
from game.engine.dice import D6, Roll
from game.engine.draws import ACCEPT
from game.engine.events import Event
from game.rules.mordheim.charges import Charge
from game.scenarios.kidnap.tents import floor, openings
from game.ui.board.pen import Pen
from game.ui.kit.canvas import Canvas
from game.ui.scenes.kidnap.scene import INDOORS
from game.ui.scenes.kidnap.torching import only_own_tents
from game.ui.scenes.mordheim.ranges import reaches_of
from game.ui.screens.handover import HandOver
from game.ui.screens.result import ResultSheet
from tests.bench import Bench, mustered
from tests.rules.mordheim.skirmish import WIDE, man
from tests.scenarios.kidnap.camp import INSIDE, camp
from tests.scenarios.kidnap.test_tents import DOOR, NO_ROOM, at_the_hole, before_an_open_way_through
from tests.ui.window import Window

ENGINE = engine_for("kidnap")
ROSTERS = ("reikland", "arabian")
CAPTAIN, ARCHER, SHEIKH = "0-albrecht", "0-ulli", "1-kemal"
FACING_OFF = {CAPTAIN: {"at": (10, 4)}, ARCHER: {"at": (8, 4)}, SHEIKH: {"at": (15, 4)}}
FAR_FOE = {SHEIKH: {"at": (40, 40)}}


def at_table(pieces=FACING_OFF, phase="movement", **fields):
    bench = Bench(ENGINE, pieces, phase=phase, rosters=ROSTERS, terrain={}, **fields)
    return Window().sit_at(bench)


def take_a_go(window):
    """Charge if anyone can, else all advance; shoot whoever is marked; decline the rest."""
    tool = window.battle.tool
    if window.screen is not window.battle:
        return window.key("Enter")
    if getattr(tool, "chargers", ()):
        window.click(tool.chargers[0])
        return window.click(tool.enemies[0])
    if tool.selects_several and len(tool.ready()) == len(tool.battle.warriors(0)) > 1:
        played = len(window.battle.history.entries)
        window.press("Everyone").click((24, 24))
        if len(window.battle.history.entries) > played:
            return window
    if not tool.selects_several and getattr(tool, "enemies", ()):
        return window.click(tool.enemies[0])
    return window.key("Enter" if any(it.key == "Enter" for it in tool.commands()) else "1")


def test_a_solo_game_is_played_from_the_menu_to_the_result():
    window = Window().press("Rescue or Kidnap").press("Start the battle")
    for _ in range(600):
        if isinstance(window.screen, ResultSheet):
            break
        take_a_go(window)
    told = {event.rule for event in window.battle.history.events()}
    assert window.state.over
    assert {"mordheim.charge", "mordheim.shoot", "mordheim.run"} <= told
    assert window.battle.stage.view == ENGINE.view(window.state, 0)
    assert "Continue" not in window.press("Main menu").labels


def test_a_move_takes_two_clicks_and_can_be_undone_and_redone():
    window = at_table().click(ARCHER).click((8, 7))
    assert window.state.pieces[ARCHER].at == pytest.approx((8, 7), abs=0.05)
    assert window.key("Z").state.pieces[ARCHER].at == (8, 4)
    assert window.key("Y").state.pieces[ARCHER].at[1] == pytest.approx(7, abs=0.05)


def test_a_click_out_of_reach_names_the_rule_and_changes_nothing():
    window = at_table()
    before = window.state
    window.click(ARCHER).click((8, 11))
    assert (window.battle.message[1], window.state) == ("mordheim.run", before)
    assert window.key("E").screen.cards[0].id == "mordheim.run"


@pytest.mark.parametrize(("aimed", "reached"), [(13.3, 12), (13.7, 4)])
def test_a_click_a_little_past_his_reach_sends_him_as_far_as_he_can_run(aimed, reached):
    window = at_table({ARCHER: {"at": (8, 4)}} | FAR_FOE).click(ARCHER).click((8, aimed))
    assert window.state.pieces[ARCHER].at == pytest.approx((8, reached), abs=0.05)


def test_pointing_at_an_enemy_itemises_the_odds():
    tip = at_table().click(CAPTAIN).hover(SHEIKH).battle.tool.tip
    assert tip.title == "Charge Kemal"
    assert ("Weapon Skill 4 against 4", "4+") in [(row.label, row.value) for row in tip.rows]


def test_without_free_measuring_no_distance_is_shown():
    window = at_table(options={"free_measuring": False}).click(CAPTAIN).hover(SHEIKH)
    tool = window.battle.tool
    assert (tool.reaches, tool.preview.label, tool.chargers) == ([], "", ())
    assert window.battle.scene.measure(window.battle.stage.view, (0, 0), (3, 4)) is None


def test_a_box_selects_several_and_one_click_moves_them():
    window = at_table().drag((7, 2.5), (11, 5.5)).click((9, 7))
    assert all(window.state.pieces[it].at[1] > 6 for it in (CAPTAIN, ARCHER))


def test_the_keyboard_alone_charges_and_shoots():
    far = FACING_OFF | {"1-omar": {"at": (8, 14)}}
    window = at_table(far).key("Tab", "N", "Space")
    assert window.state.pieces[CAPTAIN].touching == (SHEIKH,)
    window.key("Enter", "N", "Space")
    assert any(event.rule == "mordheim.shoot" for event in window.battle.history.events())


def test_ending_a_phase_for_good_with_warriors_unused_asks_first():
    window = at_table({CAPTAIN: {"at": (10, 4)}} | FAR_FOE).press("End movement")
    assert "Albrecht" in window.screen.words
    assert window.press("Go back").state.phase == "movement"


def test_going_on_to_shoot_needs_no_question_since_it_can_be_undone():
    window = at_table().press("End movement")
    assert (window.screen, window.state.phase) == (window.battle, "shooting")
    assert "Albrecht" in window.battle.message[0]
    assert window.press("Undo").state.phase == "movement"


def test_the_last_move_of_a_turn_can_be_undone():
    window = at_table({CAPTAIN: {"at": (10, 4)}, ARCHER: {"at": (8, 4)}} | FAR_FOE)
    before = window.state
    assert window.press("Everyone").click((9, 11)).battle.tool.ready() == []
    assert window.press("Undo").state == before
    assert window.press("Redo").press("End movement").state.seat == 1


def test_a_move_shorter_than_a_base_is_clicked_or_keyed():
    clicked = at_table().click(ARCHER).click((8.25, 4)).state.pieces[ARCHER]
    assert clicked.at == pytest.approx((8.25, 4), abs=0.03)
    keyed = at_table().key("Tab", "Shift+↓", "Shift+↓", "Space").state.pieces[CAPTAIN]
    assert 0 < keyed.at[1] - 4 < keyed.radius


def test_a_double_click_only_selects():
    window = at_table()
    before = window.state
    window.click((8.2, 4)).click((8.23, 4))
    assert (window.state, window.battle.selected) == (before, [ARCHER])


def test_a_right_click_opens_the_rules_behind_the_odds_and_elsewhere_lets_go():
    window = at_table().click(CAPTAIN).click(SHEIKH, pygame.BUTTON_RIGHT)
    assert "mordheim.hit" in [it.id for it in window.screen.cards]
    assert window.press("Close").battle.selected == [CAPTAIN]
    assert window.click((10, 7), pygame.BUTTON_RIGHT).battle.selected == []


@pytest.mark.parametrize("by_key", [False, True])
def test_a_tent_is_set_alight_by_pointing_at_it(by_key):
    pieces = {ARCHER: {"at": (24, 16), "gear": ["tufenk"]}} | FAR_FOE
    dice = {"mordheim.shoot": [6], "mordheim.wound": [1], "tent.fire": [6]}
    bench = Bench(ENGINE, pieces, phase="shooting", terrain={"red-tent": {}}, dice=dice)
    window = Window().sit_at(bench)
    tip = (window.key("N") if by_key else window.hover("red-tent")).battle.tool.tip
    assert (tip.title, tip.rows[0].label) == ("Fire the red tent", "Hit on 2+")
    window.key("Space") if by_key else window.click("red-tent")
    assert "The red tent is ablaze" in [it.text for it in window.battle.history.events()]


@pytest.mark.parametrize(
    ("lost", "burning", "aim", "chance"),
    [
        (0, [], "set it ablaze", "42%"),
        (2, [], "set it ablaze", "21%"),
        (0, ["red-tent"], "damage it", "42%"),
        (2, ["red-tent"], "bring it down", "42%"),
    ],
)
def test_the_odds_of_firing_a_tent_allow_for_its_state(lost, burning, aim, chance):
    pieces = {ARCHER: {"at": (24, 16), "gear": ["tufenk"]}} | FAR_FOE
    facts = {"damage": {"red-tent": lost}, "burning": burning}
    bench = Bench(ENGINE, pieces, phase="shooting", terrain={"red-tent": {}}, facts=facts)
    tip = Window().sit_at(bench).hover("red-tent").battle.tool.tip
    assert (tip.subtitle, tip.figure) == (f"Chance to {aim}", chance)
    assert any("catches" in it.label for it in tip.rows) != bool(burning)


def test_a_draw_before_the_captive_is_hidden_does_not_call_her_found():
    state = ENGINE.start(mustered(ENGINE, 2, (), ()), 1).state
    for action in (OfferDraw(0), ACCEPT):
        state = ENGINE.apply(state, action).state
    assert ENGINE.scenario.objective(ENGINE.view(state, 0)).status == "The battle never began"


def hot_seat_with_the_captive_in(tent):
    window = Window().play("kidnap", ["human", "human"])
    assert isinstance(window.screen, HandOver)
    window.key("Enter").key(str(tent))
    assert isinstance(window.screen, HandOver)
    return window.key("Enter")


def test_the_attackers_screen_is_the_same_wherever_the_captive_is():
    def pixels(tent):
        window = hot_seat_with_the_captive_in(tent).click(CAPTAIN).hover((24, 20))
        return window.state.pieces["victim"].at, pygame.image.tobytes(
            window.app.canvas.surface, "RGB"
        )

    (here, first), (there, second) = pixels(1), pixels(3)
    assert here != there
    assert first == second


def test_the_screen_is_covered_at_each_change_of_turn():
    window = hot_seat_with_the_captive_in(1)
    while window.state.seat == 0:
        window.key("Enter")
    assert isinstance(window.screen, HandOver)
    assert window.key("Enter").battle.stage.view.pieces["victim"].at is not None


def test_a_played_set_up_is_done_by_clicking():
    window = Window().play("kidnap", ["random", "human"], options={"quick_setup": False})
    assert window.click((5, 5)).battle.message[1] == "camp.setup"
    window.key("R").click((24, 21))
    (tent,) = window.state.terrain.values()
    assert (tent.at, tent.angle) == (pytest.approx((24, 21), abs=0.05), 45)
    window.press("Pitch it for me").press("The camp is ready")
    while "Pass" in window.labels:
        window.press("Place one for me")
    tent = next(it for it in window.state.terrain.values() if it.kind == "tent")
    window.click(floor(tent).core.centroid.coords[0])
    assert window.state.pieces["victim"].secret
    assert window.press("Deploy the rest for me").press("Ready").state.turn == 1


def test_no_charge_outline_is_shown_with_nobody_to_charge():
    watched = {ARCHER: {"at": (8, 4), "deeds": ["wary"]}, SHEIKH: {"at": (30, 4)}}
    tool = at_table(watched).click(ARCHER).battle.tool
    assert [label for _, label, _ in tool.reaches] == ["Walk 4″"]
    assert "cannot run" in tool.prompt()


def test_tab_goes_first_to_those_who_may_charge():
    window = at_table(FACING_OFF | {CAPTAIN: {"at": (2, 20)}}).key("Tab")
    assert window.battle.selected == [ARCHER]


def test_a_side_that_will_never_cut_a_tent_is_asked_once():
    pieces = {CAPTAIN: {"at": (24, 18.24)}, SHEIKH: {"at": (40, 40)}}
    bench = Bench(ENGINE, pieces, phase="combat", terrain={"red-tent": {"angle": 0}})
    window = Window().sit_at(bench).press("Stop asking")
    while window.state.turn < 3:
        assert "Stop asking" not in window.labels
        window.key("Enter")


def with_a_tufenk(raider):
    pieces = {"1-jamal": {"at": (24, 14)}, CAPTAIN: {"at": raider}}
    terrain = {"red-tent": {}}
    return Bench(ENGINE, pieces, phase="shooting", seat=1, rosters=ROSTERS, terrain=terrain)


def test_a_defender_who_can_fire_only_on_his_own_tents_is_asked_once():
    window = Window().sit_at(with_a_tufenk((2, 46))).press("Stop asking")
    assert window.battle.scene.standing_orders(1)[0].chosen
    for _ in range(20):
        assert (window.state.seat, window.state.phase) != (1, "shooting")
        window.key("Enter")
    assert window.state.turn > 2


@pytest.mark.parametrize(
    ("piece", "start", "end"), [("1-jamal", (24, 14), (25, 13)), (SHEIKH, (24, 16), (24, 18.2))]
)
def test_a_standing_order_does_not_put_a_last_move_past_undoing(piece, start, end):
    pieces, terrain = {piece: {"at": start}, CAPTAIN: {"at": (2, 46)}}, {"red-tent": {"angle": 0}}
    bench = Bench(ENGINE, pieces, phase="movement", seat=1, rosters=ROSTERS, terrain=terrain)
    window = Window().sit_at(bench).press("Menu").press("Leave the tents alone").press("Resume")
    assert window.click(piece).click(end).state.pieces[piece].at != start
    assert window.key("Z").state.pieces[piece].at == start


def test_an_unseen_gunner_is_asked_for_his_shot_whether_or_not_he_has_one(monkeypatch):
    bench = with_a_tufenk((2, 46))
    assert only_own_tents(bench.referee, bench.pending)
    monkeypatch.setattr(type(bench.referee), "expects_shots", lambda _: True)
    assert not only_own_tents(bench.referee, bench.pending)


def test_leaving_the_tents_alone_never_costs_a_shot_at_an_enemy():
    window = Window().sit_at(with_a_tufenk((24, 8)))
    assert "Stop asking" not in window.labels
    window.press("Menu").press("Leave the tents alone").press("Resume").battle.rethink()
    assert window.settle().battle.tool.enemies == [CAPTAIN]


def test_a_group_that_is_sent_at_an_enemy_keeps_its_charges():
    window = at_table().key("A").hover(SHEIKH)
    before = window.state
    assert window.battle.tool.tip.title == "One charge at a time"
    assert window.click(SHEIKH).state is before
    assert window.click((12, 7)).state.pieces[CAPTAIN].has("moved")


@pytest.mark.parametrize(("seat", "gold"), [(1, "Leave him"), (0, "Drag him clear")])
def test_dragging_an_enemy_out_of_a_fight_is_not_the_gold_button(seat, gold):
    x, y = DOOR
    stance = "standing" if seat else "stunned"
    pieces = {"a": man(0, x, y + WIDE, "mace", i=5), "g": man(seat, x, y, stance=stance)}
    script = {"mordheim.hit": [6], "mordheim.wound": [4], "mordheim.injury": [3]}
    bench = camp("combat", script, look="open", options={"tent_damage": False}, **pieces)
    assert bench.pending.rule == "tent.drag"
    assert [it.label for it in Window().sit_at(bench).battle.commands() if it.primary] == [gold]


def test_the_mark_of_a_charger_keeps_off_his_neighbour(monkeypatch):
    window = at_table(FACING_OFF | {ARCHER: {"at": (9.29, 3.29)}})
    tool, captain = window.battle.tool, window.state.pieces[CAPTAIN]
    assert CAPTAIN in tool.chargers
    drawn = []
    monkeypatch.setattr(Pen, "sprite", lambda _, __, at: drawn.append(at))
    window.send(pygame.Event(pygame.WINDOWEXPOSED))
    corner = tool.clearest_corner(captain)
    assert corner in drawn and dist(corner, (9.29, 3.29)) > 1


def test_one_who_halted_at_a_tent_is_not_said_to_have_stood_still():
    door = openings(mustered(ENGINE).terrain["red-tent"])[0]
    pieces = {ARCHER: {"at": door.spot(4)}, SHEIKH: {"at": door.spot(16)}}
    window = Window().sit_at(Bench(ENGINE, pieces, phase="movement", terrain={"red-tent": {}}))
    window.click(ARCHER).click(door.spot(1))
    assert "paused" in window.state.pieces[ARCHER].deeds
    assert window.key("Enter").battle.message[0].startswith("Ulli could still have moved.")


def test_a_standing_order_outlasts_leaving_the_game():
    window = at_table().press("Menu").press("Leave the tents alone").press("Main menu")
    scene = window.press("Continue").battle.scene
    assert [scene.standing_orders(seat)[0].chosen for seat in (0, 1)] == [True, False]


def test_the_prompt_says_how_the_freed_captive_gets_away():
    window = at_table({CAPTAIN: {"at": (10, 4)}, "victim": {"at": (4, 4), "seat": 0}} | FAR_FOE)
    assert "within 2″ of her" in window.battle.prompt()


def test_a_late_press_of_space_does_not_click_under_the_mouse():
    window = at_table(phase="shooting").hover(SHEIKH)
    before = window.state
    assert window.key("Space").state is before


def test_a_defender_who_hands_over_leaves_no_secret_on_the_screen():
    window = Window().play("kidnap", ["human", "human"]).key("Enter").press("Menu")
    arrows = [it for it in window.app.canvas.spots if it.command and it.command.label == "›"]
    view = window.click_at(arrows[1].area.center).press("Resume").battle.stage.view
    assert view.viewer == 0
    assert not any(it.secret and it.at for it in view.pieces.values())


def test_the_others_are_sent_away_before_the_last_to_place_terrain_hides_the_captive():
    window = Window().play("kidnap", ["human", "human"], options={"quick_setup": False})
    window.press("Pitch it for me").press("The camp is ready")
    while "Pass" in window.labels:
        window.press("Pass")
    assert "look away" in window.screen.words
    window.key("Enter").press("Deploy the rest for me").press("Ready")
    assert "Everyone may look" in window.screen.words


def test_a_tent_just_pitched_is_not_hidden_by_a_refusal():
    window = Window().play("kidnap", ["random", "human"], options={"quick_setup": False})
    assert window.click((24, 21)).battle.tool.tip is None
    assert "overlap" in window.hover((24, 22)).battle.tool.tip.note


@pytest.mark.parametrize(("to", "label"), [(7, "Walk 3″"), (11, "Run 7″ · gives up 1 shot")])
def test_a_run_says_that_it_costs_the_shot(to, label):
    window = at_table({ARCHER: {"at": (8, 4)}, SHEIKH: {"at": (20, 10)}}).click(ARCHER)
    assert window.hover((8, to)).battle.tool.preview.label == label


def test_the_board_says_how_near_each_side_is_to_a_rout(monkeypatch):
    window, drawn = at_table(FACING_OFF | {"0-hans": {"fate": "out-of-action"}}), []
    monkeypatch.setattr(Canvas, "text", lambda _, words, *a, **k: drawn.append(words) or 0)
    window.settle()
    assert {"1 lost · tests for rout", "0 lost · rout test at 1"} <= set(drawn)


@pytest.mark.parametrize("level", ["easy", "normal", "hard"])
def test_the_computer_takes_over_a_phase_that_waits_to_be_ended(level):
    window = at_table({CAPTAIN: {"at": (10, 4)}} | FAR_FOE).click(CAPTAIN).click((10, 10))
    window.battle.match.players[0] = level
    window.battle.reseat()
    assert window.settle().state.seat == 1


def test_the_defender_is_asked_before_he_fires_his_own_tent():
    pieces = {SHEIKH: {"at": (24, 16), "gear": ["tufenk"]}, CAPTAIN: {"at": (2, 2)}}
    bench = Bench(ENGINE, pieces, phase="shooting", seat=1, terrain={"red-tent": {}})
    window = Window().sit_at(bench).click("red-tent")
    assert window.screen.words == "The red tent is your own."
    assert window.press("Fire it").state.pieces[SHEIKH].fired


def test_tab_stops_at_one_whose_only_shot_is_at_a_tent():
    pieces = {
        ARCHER: {"at": (40, 38), "gear": ["sling"]},
        CAPTAIN: {"at": (24, 16), "gear": ["tufenk"]},
    }
    bench = Bench(ENGINE, pieces | FAR_FOE, phase="shooting", terrain={"red-tent": {}})
    window = Window().sit_at(bench)
    assert list(window.battle.tool.ready()) == [ARCHER, CAPTAIN]
    assert list(window.battle.tool.unspent()) == [ARCHER]
    assert window.key("Tab").battle.selected == [CAPTAIN]


def test_the_defender_is_warned_at_each_step_of_attacking_the_captive():
    free = {"at": (20, 4), "seat": 0, "conditions": []}
    pieces = {"victim": free, SHEIKH: {"at": (15, 4)}, CAPTAIN: {"at": (40, 40)}}
    warning = "dies, the game ends in a draw."
    window = at_table(pieces, "shooting", seat=1).hover("victim")
    assert window.battle.tool.tip.note.endswith(warning)
    window = at_table(pieces, seat=1).click(SHEIKH).hover("victim")
    assert window.battle.tool.tip.note.endswith(warning)
    assert window.click("victim").battle.prompt().endswith(warning)


@pytest.mark.parametrize(
    ("at", "look", "marked"), [(INSIDE, "", True), (INSIDE, "open", False), ((24, 17), "", False)]
)
def test_a_known_guard_under_a_closed_canopy_is_marked_as_inside(at, look, marked):
    bench = camp(look=look, a=man(0, 10, 10), guard=man(1, *at))
    bench.referee.change("guard", known_to=None)
    stage = Window().sit_at(bench, ("human", "normal")).battle.stage
    assert (INDOORS in stage.scene.badges(stage.view, stage.view.pieces["guard"])) == marked
    assert (INDOORS in stage.scene.legend(stage.view)) == marked


def test_the_defender_alone_sees_half_through_a_closed_canopy():
    def tent(look, players):
        window = Window().sit_at(camp(look=look, a=man(0, 10, 10), guard=man(1, 40, 40)), players)
        stage, canvas = window.battle.stage, Canvas(window.app.canvas.surface)
        stage.camera.frame([INSIDE])
        viewer = players.index("human")
        view = window.battle.engine.view(window.state, viewer)
        for _ in range(5):
            stage.camera.update(0)
        stage.scene.draw_ground(Pen(canvas, stage.camera), view)
        return canvas.surface.get_at(stage.camera.to_pixels(INSIDE))

    closed, opened = (tent(look, ("human", "normal")) for look in ("", "open"))
    halfway = closed.lerp(opened, 0.5)
    assert dist(tent("", ("normal", "human")), halfway) < 6 < dist(closed, halfway)


def test_a_move_through_a_hole_gives_its_chance():
    window = Window().sit_at(at_the_hole()).click("a").hover((24.5, 20.3))
    assert window.battle.tool.preview.label.endswith(" · 50% to slip through the hole")


def test_a_move_away_from_the_edge_of_the_view_does_not_slide_the_board():
    window = at_table({ARCHER: {"at": (20, 20)}} | FAR_FOE).click(ARCHER)
    camera = window.battle.stage.camera
    camera.frame([(20, 20 + camera.clear.h / 2 / camera.zoom - 1.5)], 2, camera.zoom / camera.scale)
    before = tuple(window.settle().battle.stage.camera.centre)
    assert window.click((20, 24)).state.pieces[ARCHER].at[1] == pytest.approx(24, abs=0.1)
    assert tuple(camera.centre) == before


def test_the_card_shows_what_he_has_taken_in_hand():
    window = at_table({CAPTAIN: {"at": (10, 4), "gear": ["sword", "buckler", "dagger"]}} | FAR_FOE)
    battle = window.click(CAPTAIN).key("W").battle
    card = battle.scene.card(battle.stage.view, window.state.pieces[CAPTAIN])
    assert ("In hand", "Sword and dagger") in [(it.label, it.note) for it in card.rows]


@pytest.mark.parametrize(("seat", "urged"), [(0, True), (1, False)])
def test_only_the_attacker_is_urged_to_burn_or_slash_a_tent(seat, urged):
    def prompt(phase, gear):
        bench = camp(phase, seat=seat, a=man(seat, 24, 18.35, gear))
        return Window().sit_at(bench).battle.tool.prompt()

    for said in prompt("shooting", "tufenk"), prompt("combat", "sword"):
        assert said.startswith("Click") == urged and ("your own tent" in said) != urged


def test_the_tray_keeps_every_die_of_a_flurry_also_after_a_jump():
    stage = at_table().battle.stage
    for face in 5, 3:
        blow = {"roll": Roll(D6, (face,)), "piece": CAPTAIN, "target": SHEIKH, "cue": "blow"}
        stage.queue.append((Event("mordheim.hit", "", 1, **blow), stage.view))
    stage.skip()
    assert [it.roll.total for it in stage.tray] == [5, 3]
    stage.show(stage.view, log := list(stage.log))
    assert [it.roll.total for it in stage.tray] == [5, 3] and stage.log == log


def test_the_card_shows_no_halberd_in_hand_where_there_is_no_room_for_it():
    bench = camp(look="open", a=man(0, *INSIDE, "halberd", "dagger", grip=["halberd"]))
    battle = Window().sit_at(bench).battle
    rows = battle.scene.card(battle.stage.view, bench["a"]).rows
    assert ("In hand", "Dagger") in [(it.label, it.note) for it in rows]


def test_no_charge_is_invited_once_the_moves_have_begun():
    window = at_table(options={"free_measuring": False}).click(CAPTAIN)
    assert "to charge" in window.battle.prompt()
    assert "to charge" not in window.click((10, 7)).click(ARCHER).battle.prompt()


def test_the_computer_pitches_tents_that_can_be_told_apart():
    window = Window().play("kidnap", ["human", "normal"], options={"quick_setup": False})
    arts = [it.art for it in window.state.terrain.values() if it.kind == "tent"]
    assert len(set(arts)) == len(arts) > 4


def test_a_captain_s_card_gives_one_range_for_his_leadership():
    table = at_table({"0-albrecht": {"at": (10, 10)}, SHEIKH: {"at": (40, 40)}}).battle
    view = table.stage.view
    cards = (repr(table.scene.card(view, view.pieces[it])) for it in ("0-albrecht", SHEIKH))
    assert [("within 6″" in it, "within 12″" in it) for it in cards] == [
        (False, True),
        (True, False),
    ]


@pytest.mark.parametrize("fearsome", ["t", "x"])
def test_the_tip_for_an_interception_counts_no_fear_test_twice(fearsome):
    like = {"like": SHEIKH, "traits": [], "gear": ["mace"]}
    pieces = {
        ARCHER: {"at": (10, 10)},
        "t": like | {"at": (17, 10)},
        "x": like | {"at": (13, 11.5)},
    }
    pieces[fearsome]["traits"] = ["fearsome"]
    window = at_table(pieces, dice={"mordheim.fear-test": [1, 1]}).click(ARCHER).click("t")
    target, interceptor = (window.hover(it).battle.tool.tip for it in "tx")
    assert target.figure == interceptor.figure
    assert ("only on a 6" in interceptor.note) == (fearsome == "x")


def test_the_tip_for_an_interception_gives_the_odds_of_the_charge_as_declared():
    like = {"like": SHEIKH, "traits": [], "gear": ["mace"]}
    places = {"t": (17, 10), "u": (17, 11), "x": (13, 8.6)}
    pieces = {ARCHER: {"at": (10, 10)}} | {key: like | {"at": at} for key, at in places.items()}
    pieces["t"]["stance"] = "stunned"
    window = at_table(pieces).click(ARCHER).key("B")
    declared = window.hover("t").battle.tool.tip.figure
    assert window.click("t").battle.decision.rule == "mordheim.intercept"
    assert window.hover("u").hover("t").battle.tool.tip.figure == declared != "100%"


def defenders_go():
    window = hot_seat_with_the_captive_in(1)
    while window.state.seat == 0:
        window.key("Enter")
    return window.key("Enter")


def test_a_question_for_the_attacker_does_not_show_where_the_defender_was_looking():
    def pixels(window):
        window.press("Menu").press("Offer a draw")
        return pygame.image.tobytes(window.app.canvas.surface, "RGB")

    plain = pixels(defenders_go())
    assert pixels(defenders_go().key("+", "+", "+").click("victim")) == plain


def test_the_defender_has_his_view_back_after_a_question_for_the_attacker():
    window = defenders_go().key("+", "+", "+")
    camera = window.battle.stage.camera
    own = camera.shot
    window.press("Menu").press("Offer a draw")
    assert camera.shot.zoom < own.zoom
    window.press("Play on").key("Enter")
    assert window.battle.tool.decision.seat == 1 and camera.shot == own


def test_the_captive_is_named_only_while_she_is_in_view(monkeypatch):
    window, named, label = defenders_go(), [], Pen.label
    monkeypatch.setattr(Pen, "label", lambda *a, **k: named.append(a[2]) or label(*a, **k))
    assert window.hover("victim") and "Captive · bound" in named
    window.battle.stage.camera.frame([(3, 45), (5, 45)])
    named.clear()
    assert window.hover((4, 45)) and "Captive · bound" not in named


def test_every_interceptor_is_brought_into_view_and_the_tip_says_who_strikes():
    like = {"like": SHEIKH, "gear": ["mace"]}
    pieces = {
        ARCHER: {"at": (20, 20)},
        "t": like | {"at": (27, 20)},
        "x": like | {"at": (23, 18.2), "name": "Jon"},
        "y": like | {"at": (23, 21.8)},
    }
    window = at_table(pieces)
    camera = window.battle.stage.camera
    camera.frame([(23, 20)])
    for _ in range(200):
        camera.pan((0, -5 * camera.shows((23, 18.2))))
    assert camera.shows((20, 20)) and not camera.shows((23, 18.2))
    window.battle.act(Charge(ARCHER, "t"))
    window.settle()
    assert all(camera.shows(window.state.pieces[it].at) for it in (ARCHER, "t", "x"))
    assert window.hover("x").battle.tool.tip.title == "If Ulli strikes Jon"


@NO_ROOM
def test_the_reach_of_one_who_has_no_room_in_a_tent_goes_round_it(radius, inside):
    bench = before_an_open_way_through(radius, inside)
    *_, (rings, label, _) = reaches_of(bench.referee, bench["a"], may_charge=False)
    walk = reduce(xor, map(Polygon, rings))
    assert label.startswith("Walk") and contains_xy(walk, 24, 14)
    assert not contains_xy(walk, 24, 22.7) and not contains_xy(walk, 24, 20)
