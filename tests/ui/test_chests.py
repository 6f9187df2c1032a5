from math import pi

import pygame
import pytest
import shapely

from game.board.lines import polar
from game.board.reach import reach
from game.catalog import engine_for
from game.engine.actions import Done
from game.engine.events import Event
from game.scenarios.chests.pieces import chests
from game.scenarios.chests.traps import BEATING_FLAMES
from game.ui.kit import theme, tokens
from game.ui.panels.log import rows_of
from game.ui.play.recap import recap
from game.ui.scenes.chests.hauling import shared_reach
from game.ui.scenes.mordheim.scene import ROUTED
from game.ui.screens.result import ResultSheet
from tests.bench import Bench
from tests.ui.window import Window

ENGINE = engine_for("chests")
DIETER, GUNTHER, HANS, RIVAL = "0-dieter", "0-gunther", "0-hans", "1-kemal"
ROSTERS = ("reikland", "arabian")
SPARE = {RIVAL: {"at": (40, 40)}, "chest-2": {"at": (26, 26)}}


def in_the_house(pieces, **fields):
    bench = Bench(
        ENGINE, pieces | SPARE, phase="movement", seats=2, rosters=ROSTERS, terrain={}, **fields
    )
    return Window().sit_at(bench)


def take_a_go(window):
    """Carriers head out, everyone else makes for the middle and takes a chest if he can."""
    tool, played = window.battle.tool, len(window.battle.history.entries)
    if window.screen is not window.battle:
        return window.key("Enter")
    if tool.selects_several and tool.ready():
        window.click(tool.ready()[0])
        if heads_out := [it for it in window.labels if it.endswith("heads out")]:
            return window.press(heads_out[0])
        if tool.targets():
            window.click(tool.targets()[-1])
        else:
            window.key("A").click((24, 24))
        if len(window.battle.history.entries) > played:
            return window
    return window.key("Enter" if any(it.key == "Enter" for it in tool.commands()) else "1")


def test_a_solo_game_is_played_from_the_menu_to_the_result(monkeypatch):
    monkeypatch.setattr("secrets.randbits", lambda _: 1)
    window = Window().press("The Trapped Chests")

    def step_back(chooser):
        arrows = [it for it in window.app.canvas.spots if it.command.label == "‹"]
        window.click_at(arrows[chooser].area.center)

    while window.screen.request.seats > 2:
        step_back(0)
    # A better opponent routs so artless a player before he reaches a chest.
    step_back(3)
    assert window.screen.players[1] == "easy"
    window.press("Start the battle")
    for _ in range(600):
        if isinstance(window.screen, ResultSheet):
            break
        take_a_go(window)
    assert window.state.over
    assert any(it.rule == "chest.claim" and it.seat == 0 for it in window.battle.history.events())


def test_pointing_at_a_chest_gives_its_dangers_and_a_click_claims_it():
    window = in_the_house(
        {DIETER: {"at": (20, 24)}, GUNTHER: {"at": (5, 5)}, "chest-1": {"at": (23, 24)}}
    )
    tip = window.click(DIETER).hover("chest-1").battle.tool.tip
    assert [row.value for row in tip.rows] == ["33%", "17%", "19%", "6%"]
    assert window.click("chest-1").state.pieces["chest-1"].carriers == (DIETER,)


@pytest.mark.parametrize(
    ("others", "goal"), [({}, "an exit"), ({GUNTHER: {"at": (5, 5)}}, "the chests")]
)
def test_carriers_alone_are_not_sent_back_to_the_chests(others, goal):
    chests = {"chest-1": {"carriers": [DIETER]}, "chest-2": {"at": (24, 24)}}
    window = in_the_house({DIETER: {"at": (20, 24)}} | others | chests)
    window.battle.tool.select(())
    assert window.battle.prompt().endswith(f"make for {goal}.")


def test_one_click_pairs_two_carriers_and_shows_their_shared_reach():
    window = in_the_house(
        {DIETER: {"at": (20, 24)}, GUNTHER: {"at": (20.9, 24)}, "chest-1": {"carriers": [DIETER]}}
    )
    window.click(GUNTHER).click(DIETER)
    assert window.state.pieces["chest-1"].carriers == (DIETER, GUNTHER)
    assert window.battle.tool.reaches[0][1] == "Run together 8″"
    window.click((13, 24))
    assert window.state.pieces[DIETER].at == pytest.approx((13, 24), abs=0.05)
    assert window.state.pieces[GUNTHER].at[0] < 15


def test_a_move_to_a_lone_carriers_side_says_how_to_help_him_instead():
    window = in_the_house(
        {DIETER: {"at": (20, 24)}, GUNTHER: {"at": (20, 20)}, "chest-1": {"carriers": [DIETER]}}
    )
    tool = window.click(GUNTHER).battle.tool
    assert window.hover((20, 23.1)) and tool.preview.label.endswith("to help carry, click Dieter")
    for elsewhere in ((20, 22), DIETER):
        assert window.hover(elsewhere) and "help" not in tool.preview.label
    assert window.click((20, 23.1)).state.pieces["chest-1"].carriers == (DIETER,)
    assert window.key("Z").click(DIETER).state.pieces["chest-1"].carriers == (DIETER, GUNTHER)


def test_leaving_warns_of_the_rout_tests_that_it_will_force():
    window = in_the_house(
        {DIETER: {"at": (3, 24)}, GUNTHER: {"at": (9, 9)}, "chest-1": {"carriers": [DIETER]}}
    )
    assert "rout test" in window.click(DIETER).click((0, 24)).screen.words
    assert window.state.pieces["chest-1"].saved_by is None
    assert window.press("Leave with the chest").state.pieces["chest-1"].saved_by == 0


def test_a_played_set_up_is_done_by_clicking():
    window = Window().play("chests", ["human", "random"], options={"quick_setup": False})
    while "Pass" in window.labels:
        window.press("Pass")
    assert window.click((24, 31)).battle.message[1] == "chest.placement"
    window.click((24, 24))
    while "Place it for me" in window.labels:
        window.press("Place it for me")
    assert chests(window.battle.engine.scenario.referee(window.state))[0].at == pytest.approx(
        (24, 24), abs=0.05
    )
    window.click(window.battle.tool.targets()[0]).press("Deploy the rest for me").press("Ready")
    assert window.state.turn == 1


def test_what_is_placed_for_a_player_is_the_piece_in_hand_and_differs_from_game_to_game():
    def placed(seed):
        window = Window().play("chests", ["human", "normal"], seed, options={"quick_setup": False})
        before, model = set(window.state.terrain), window.press("Next piece").battle.tool.model
        terrain = window.press("Place one for me").state.terrain
        assert next(it for it in terrain.values() if it.id not in before).art == model.art
        while "Pass" in window.labels:
            window.press("Pass")
        window.press("Place it for me")
        return {it.at for it in chests(window.battle.tool.battle) if it.at}

    first, second = placed(1), placed(2)
    assert len(first) == 2 and not first & second


def test_a_deployed_warrior_who_is_picked_up_is_said_to_be_moved():
    window = Window().play("chests", ["human", "random"], options={"quick_setup": False})
    for label in ("Pass", "Place it for me"):
        while label in window.labels:
            window.press(label)
    window.click(window.battle.tool.targets()[0]).press("Deploy the rest for me")
    assert window.click(DIETER).battle.prompt() == "Click where Dieter should stand instead."


def test_six_sides_differ_in_shape_alone():
    def grey(team):
        return pygame.image.tobytes(
            tokens.token(theme.Team("#808080", team.shape), "sword", 12), "RGBA"
        )

    assert len(set(map(grey, theme.TEAMS))) == 6


def test_a_pairs_reach_ends_where_a_wide_follower_is_left_behind():
    pieces = {DIETER: {"at": (20, 24)}, GUNTHER: {"at": (21.5, 24), "radius": 1.0}}
    fence = {f"post-{n}": {"like": DIETER, "at": (18, 24.9 + n * 1.8)} for n in range(-8, 8)}
    battle = in_the_house(pieces | fence).battle.tool.battle
    table, pair = battle.table(), (battle[DIETER], battle[GUNTHER])
    assert reach(table, battle[DIETER], 8).contains(shapely.Point(13, 24))
    assert not shared_reach(table, pair, 8).contains(shapely.Point(13, 24))
    assert shared_reach(table, pair, 8).contains(shapely.Point(17, 24))


@pytest.mark.parametrize("zoom_keys", [(), ("-",)])
def test_a_turn_opens_with_the_whole_warband_in_view_and_nobody_selected(zoom_keys):
    window = in_the_house({DIETER: {"at": (20, 24)}, "1-omar": {"at": (28, 28)}}).key(*zoom_keys)
    window.click(DIETER).key("Enter", "Enter")
    camera = window.battle.stage.camera
    assert (window.state.seat, window.battle.selected) == (1, [])
    assert all(camera.clear.collidepoint(camera.to_pixels(it)) for it in ((28, 28), (40, 40)))


def test_a_recap_says_each_thing_once_and_is_not_shown_for_moves_alone():
    window = in_the_house({DIETER: {"at": (20, 24)}})
    fall = Event("mordheim.injury", "Dieter falls", 1, 0, piece=DIETER, removed=True)
    run = Event("mordheim.run", "Kemal runs", 1, 1, piece=RIVAL, path=((0, 0), (1, 1)))
    out = Event("mordheim.out-of-action", "Kemal is out", 1, 1, piece=RIVAL, removed=True)
    scene, view = window.battle.scene, window.battle.stage.view
    assert recap(scene, view, [run]) == ""
    told = recap(scene, view, [run, fall, fall, out])
    assert told == "Reik Company: Dieter falls.\nDune Riders: 1 moved. Lost Kemal."


def test_skipped_turns_are_told_without_a_click_to_dismiss_them():
    pieces = {DIETER: {"at": (5, 5)}, "1-omar": {"at": (29, 26)}}
    bench = Bench(ENGINE, pieces | SPARE, phase="movement", seats=2, rosters=ROSTERS, terrain={})
    window = Window().sit_at(bench, ("human", "easy"))
    window.battle.act(Done())
    window.send(pygame.Event(pygame.WINDOWEXPOSED)).key("Space")
    assert window.screen is window.battle and "claims a chest" in window.battle.message[0]
    assert (window.click(DIETER).battle.selected, window.battle.message) == ([DIETER], None)


def test_a_carrier_is_picked_by_his_chest_and_his_card_names_it():
    window = in_the_house({DIETER: {"at": (20, 24)}, "chest-1": {"carriers": [DIETER]}})
    assert window.click((19.4, 24.6)).battle.selected == [DIETER]
    view = window.battle.stage.view
    assert window.battle.scene.card(view, view.pieces[DIETER]).rows[0].label == "Carries a chest"


def test_a_chest_explodes_before_anyone_burns_and_an_injury_is_logged_once():
    dice = {"chest.trap": [1], "chest.fire": [6], "chest.blast": [6]}
    dice |= {"mordheim.wound": [5], "mordheim.injury": [1]}
    window = in_the_house({GUNTHER: {"at": (20, 24)}, "chest-1": {"at": (23, 24)}}, dice=dice)
    window.click(GUNTHER).click("chest-1")
    scene, view = window.battle.scene, window.battle.stage.view
    events = list(window.press("End movement").battle.history.events())
    shown = [(it.rule, getattr(scene.effect(it, view, view), "sound", "")) for it in events]
    assert [it for it in shown if it[0] in dice and it[1]][:2] == [
        ("chest.trap", "blast"),
        ("chest.fire", "cloth"),
    ]
    rows = [(it.text, detail) for it, detail in rows_of(events, []) if "knocked down" in it.text]
    assert rows == [("Gunther is knocked down", "Injury roll: 1")]


def test_a_warrior_in_the_thick_of_his_warband_is_said_to_be_hemmed_in():
    ring = ("0-albrecht", "0-ulli", "0-hans", GUNTHER)
    places = ((19, 20), (21, 20), (20, 19), (20, 21))
    pieces = {key: {"at": at} for key, at in zip(ring, places, strict=True)}
    window = in_the_house(pieces | {DIETER: {"at": (20, 20)}})
    assert "hemmed in" in window.click(DIETER).battle.prompt()
    assert "hemmed in" not in window.click(GUNTHER).battle.prompt()


def test_pointing_at_heads_out_shows_the_way_that_it_then_takes():
    window = in_the_house(
        {DIETER: {"at": (20, 24)}, GUNTHER: {"at": (9, 9)}, "chest-1": {"carriers": [DIETER]}}
    )
    button = next(it for it in window.app.canvas.spots if it.command and it.command.gives)
    (shown,) = window.hover_at(button.area.center).battle.tool.preview.moves
    assert window.hover((30, 30)).battle.tool.preview is None
    assert window.press("Dieter heads out").state.pieces[DIETER].at == shown.path[-1]


def test_among_many_carriers_either_of_a_pair_may_head_out():
    pieces = {DIETER: {"at": (20, 24)}, GUNTHER: {"at": (21, 24)}}
    pieces["chest-1"] = {"carriers": [DIETER, GUNTHER]}
    for n in (3, 4, 5):
        pieces[f"man-{n}"] = {"like": DIETER, "at": (10, 3 * n)}
        pieces[f"chest-{n}"] = {"like": "chest-1", "carriers": [f"man-{n}"]}
    labels = in_the_house(pieces).click(GUNTHER).labels
    assert [it for it in labels if it.endswith("heads out")] == ["Dieter heads out"]


def test_a_group_that_ends_beside_a_chest_claims_it():
    pieces = {DIETER: {"at": (18, 24)}, GUNTHER: {"at": (18, 26)}, "chest-1": {"at": (23, 24)}}
    window = in_the_house(pieces).key("A").hover((22.05, 25))
    assert window.battle.tool.preview.label.startswith("All run · 1 claim")
    assert window.click((22.05, 25)).state.pieces["chest-1"].carriers == (DIETER,)


def test_a_pair_that_is_selected_together_carries_its_chest():
    pieces = {DIETER: {"at": (20, 24)}, GUNTHER: {"at": (21, 24)}}
    window = in_the_house(pieces | {"chest-1": {"carriers": [DIETER, GUNTHER]}})
    assert window.key("A").click((15, 24)).state.pieces[GUNTHER].at[0] < 17


def test_a_pair_goes_with_the_rest_and_one_undo_takes_them_all_back():
    pieces = {DIETER: {"at": (20, 24)}, GUNTHER: {"at": (21, 24)}, HANS: {"at": (20, 26)}}
    window = in_the_house(pieces | {"chest-1": {"carriers": [DIETER, GUNTHER]}})
    before, shown = window.state, window.key("A").hover((14, 24)).battle.tool.preview.moves
    after = window.click((14, 24)).state.pieces
    assert {it.piece: it.path[-1] for it in shown} == {it: after[it].at for it in pieces}
    assert all(after[it].at[0] < 16 for it in pieces)
    assert window.key("Z").state.pieces == before.pieces


def test_a_group_move_says_when_a_pair_cannot_come():
    pieces = {DIETER: {"at": (20, 24)}, GUNTHER: {"at": (21, 24), "deeds": ["moved"]}}
    pieces |= {HANS: {"at": (20, 27)}, "chest-1": {"carriers": [DIETER, GUNTHER]}}
    assert "pair cannot" in in_the_house(pieces).key("A").hover((14, 24)).battle.tool.preview.label


def test_a_group_move_that_would_force_rout_tests_asks_first():
    pieces = {DIETER: {"at": (3, 24)}, GUNTHER: {"at": (3, 26)}, HANS: {"at": (30, 26)}}
    held = {"chest-1": {"carriers": [DIETER]}, "chest-3": {"carriers": [GUNTHER]}}
    window = in_the_house(pieces | held)
    window.battle.tool.select([DIETER, GUNTHER])
    assert "2 chests saved" in window.hover((0.1, 25)).battle.tool.preview.label
    assert window.click((0.1, 25)).state.pieces["chest-1"].saved_by is None
    after = window.press("Leave with the chests").state.pieces
    assert after["chest-1"].saved_by == after["chest-3"].saved_by == 0


def test_an_unmeasured_carry_keeps_to_a_walk_when_asked():
    pieces = {DIETER: {"at": (20, 24)}, GUNTHER: {"at": (21, 24)}}
    pieces["chest-1"] = {"carriers": [DIETER, GUNTHER]}
    window = in_the_house(pieces, options={"free_measuring": False})
    assert window.click(DIETER).key("R").click((10, 24)).state.pieces[DIETER].at[0] == 16


def test_a_carry_names_the_charges_that_it_gives_up():
    pieces = {DIETER: {"at": (20, 24)}, GUNTHER: {"at": (36, 40)}}
    window = in_the_house(pieces | {"chest-1": {"carriers": [DIETER]}})
    assert "gives up 1 charge" in window.click(DIETER).hover((17, 24)).battle.tool.preview.label


def test_heading_out_with_no_way_to_go_is_refused_and_costs_nothing():
    pieces = {DIETER: {"at": (20, 24)}, "chest-1": {"carriers": [DIETER]}}
    for n in range(6):
        pieces[f"friend-{n}"] = {"like": DIETER, "at": polar((20, 24), n * pi / 3, 0.79)}
    window = in_the_house(pieces).press("Dieter heads out")
    assert "blocked" in window.battle.message[0] and not window.state.pieces[DIETER].deeds


@pytest.mark.parametrize("fields", [{"traits": ["animal"]}, {"traits": ["cannot-run"]}])
def test_no_claim_is_offered_that_he_could_not_make(fields):
    window = in_the_house({DIETER: {"at": (16, 24)} | fields, "chest-1": {"at": (23, 24)}})
    assert "claim" not in window.click(DIETER).battle.prompt()
    assert window.hover("chest-1").battle.tool.preview.colour == theme.BAD


def test_one_who_would_help_is_warned_of_a_trap_still_to_be_rolled():
    pieces = {DIETER: {"at": (20, 24)}, GUNTHER: {"at": (20, 27)}, "chest-1": {"at": (23, 24)}}
    window = in_the_house(pieces).click(DIETER).click("chest-1").click(GUNTHER).hover("chest-1")
    assert (window.battle.tool.tip.title, window.battle.tool.tip.figure) == (
        "Help Dieter carry",
        "33%",
    )


def test_a_redo_may_take_away_the_carrier_whose_button_is_pointed_at():
    pieces = {f"friend-{n}": {"like": GUNTHER, "at": (9, 9 + n)} for n in range(6)}
    window = in_the_house(pieces | {DIETER: {"at": (3, 24)}, "chest-1": {"carriers": [DIETER]}})
    window.press("Dieter heads out").key("Z")
    button = next(it for it in window.app.canvas.spots if it.command and it.command.gives)
    assert window.hover_at(button.area.center).key("Y").state.pieces["chest-1"].saved_by == 0


@pytest.mark.parametrize(
    ("victory", "words"), [("warband", "lose the battle"), ("chests", "still count")]
)
def test_withdrawing_says_what_it_costs(victory, words):
    window = in_the_house({DIETER: {"at": (20, 24)}}, options={"victory": victory})
    assert words in window.battle.tool.withdrawal()


@pytest.mark.parametrize("side", [-1, 1])
def test_a_lone_carrier_holds_his_chest_away_from_a_neighbour(side):
    pieces = {
        DIETER: {"at": (20, 20)},
        GUNTHER: {"at": (20 + side * 0.7, 20.5)},
        "chest-1": {"at": None, "carriers": [DIETER], "trap": "spent"},
    }
    table = in_the_house(pieces).battle
    assert table.scene.piece_at(table.stage.view, (20 - side * 0.5, 20.5), 0) == DIETER


def test_a_helper_is_told_that_a_burning_carrier_cannot_move():
    pieces = {
        DIETER: {"at": (20, 20), "deeds": [BEATING_FLAMES]},
        GUNTHER: {"at": (22, 20)},
        "chest-1": {"at": None, "carriers": [DIETER], "trap": "spent"},
    }
    assert "beating out" in in_the_house(pieces).click(GUNTHER).hover(DIETER).battle.tool.tip.note


def test_those_who_have_moved_and_may_only_hide_do_not_stay_a_group():
    window = Window().play("chests", ["human", "normal", "normal"], seed=3).key("A")
    x, y = window.state.pieces["0-albrecht"].at
    tool = window.click((x + 2, y + 4)).battle.tool
    assert not tool.ready() and len(tool.selectable()) > 1
    assert tool.prompt().startswith("Nobody is left to move")


def test_the_result_tells_who_routed_and_puts_the_person_before_the_computer():
    pieces = {DIETER: {"at": (10, 10)}, RIVAL: {"at": (40, 40)}, "chest-2": {"at": (26, 26)}}
    pieces |= {"1-omar": {"at": None, "fate": "fled"}}
    bench = Bench(ENGINE, pieces, phase="movement", seat=1, seats=2, rosters=ROSTERS, terrain={})
    window = Window().sit_at(bench, ("normal", "human")).key("X", "Enter").settle()
    assert window.state.outcome.reason.endswith("after the rout of Dune Riders")
    left, _ = window.screen._columns(500)
    assert {section.seat for section, _ in left} - {None} == {1}
    badges = [
        window.screen.scene.badges(window.screen.view, window.state.pieces[it])
        for it in (DIETER, RIVAL)
    ]
    assert badges == [[], [ROUTED]]


def test_the_last_carrier_to_move_is_told_that_he_can_let_go_to_shoot():
    pieces = {"0-ulli": {"at": (30, 30)}, "chest-1": {"at": None, "carriers": ["0-ulli"]}}
    window = in_the_house(pieces).click("0-ulli").click((32, 30))
    assert window.battle.tool.prompt().startswith("To shoot with Ulli")
    window.click("0-ulli")
    assert "Let go" in window.labels and "Ulli lets go" not in window.labels
    assert window.key("D").state.pieces["chest-1"].carriers == ()


def test_a_declined_draw_is_told_and_leaves_a_finished_phase_waiting():
    window = Window().play("chests", ["normal", "human"], seed=5)
    while window.battle.tool.ready():
        window.key("I", "J")
    before = window.state
    window.press("Menu").press("Offer a draw")
    assert "declined the draw" in window.battle.message[0]
    assert (window.state.turn, window.state.steps) == (before.turn, before.steps)
