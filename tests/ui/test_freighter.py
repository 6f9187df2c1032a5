import math
from itertools import combinations, product

import pygame
import pytest
from msgspec.structs import replace

from game.board.hexes import EAST, NORTH_EAST, SOUTH_EAST, WEST, within
from game.catalog import CATALOG
from game.engine.dice import D6, Roll
from game.engine.events import Event
from game.engine.scenario import Request
from game.lab.playing import after_set_up
from game.rules.knight_hawks.courses import chart, held_course
from game.rules.knight_hawks.reach import reachable
from game.scenarios.freighter.convoy import PIRATES, UPF
from game.ui.launch import picture
from game.ui.panels import floating
from game.ui.play.recap import recap
from game.ui.scenes.freighter.track import relief_caption, spy_caption
from game.ui.scenes.knight_hawks import card, effects, forecast, labels, plotting, starfield
from game.ui.scenes.knight_hawks.geometry import centre, hex_at, outline
from game.ui.scenes.knight_hawks.overlays import Arc
from game.ui.scenes.knight_hawks.plotting import Plotting
from tests.bench import Bench
from tests.ui.window import Window

ENTRY = CATALOG["freighter"]
FAR_OFF = {"F1": {"at": (5, 35), "speed": 5}}


def ship(col, row, speed=5, **fields):
    return {"at": (col, row), "speed": speed, **fields}


def seated(ships, dice=None, **position):
    bench = Bench(ENTRY.engine, FAR_OFF | ships, dice, **position)
    return Window({"freighter": ENTRY}, size=(640, 360)).sit_at(bench).settle()


def click(window, *hexes):
    for at in hexes:
        window.click(centre(at))
    return window


def flight(window, name):
    piece = window.state.pieces[name]
    return piece.at, piece.facing, piece.speed


def told(window, rule):
    return [it for it in window.battle.history.events() if it.rule == rule]


def test_a_battle_is_played_from_the_menu_to_the_result():
    window = Window({"freighter": ENTRY}, size=(640, 360))
    window.press("The East Indiaman").press("Start the battle")
    for _ in range(200):
        if window.state.over:
            break
        if "All hold" in window.labels:
            window.press("All hold")
            if "Go back" in window.labels:
                window.press("Hold course")
        elif passes := {"Wait", "Let it go"} & set(window.labels):
            window.press(*passes)
        else:
            window.key("O" if "Always as suggested" in window.labels else "Enter")
    assert window.state.outcome.rule == "freighter.victory"
    assert "Main menu" in window.labels


def test_every_point_of_a_hex_finds_it_even_off_the_map():
    for at, (dx, dy) in product(product((-20, -1, 0, 7), (-3, 0, 1, 58)), ((0.48, 0), (0, -0.55))):
        x, y = centre(at)
        assert hex_at((x + dx, y + dy)) == hex_at((x - dx, y - dy)) == at


def test_a_move_is_two_clicks_its_end_and_its_facing():
    window = seated({"P7": ship(10, 10), "P1": ship(10, 20)})
    tool = window.battle.tool
    courses = reachable(tool.battle, tool.helm.ship)
    shown = {(at, it) for at, facings in tool.helm.endings.facings.items() for it in facings}
    assert shown == {(it.at, it.facing) for it in courses}
    click(window, (16, 10))
    assert forecast.cost(tool.shown) == "Speed 6 · thrust 1 of 4 · turns 0 of 3"
    window.click(tool.helm.handles()[2])
    assert flight(window, "P7") == ((16, 10), NORTH_EAST, 6)
    assert window.battle.selected == ["P1"]


def test_a_move_can_be_made_and_adjusted_by_keys_alone():
    window = seated({"P7": ship(10, 10), "P1": ship(10, 20)})
    window.key("N", "Space", "W", "W", "S", "D", "Enter")
    assert flight(window, "P7") == ((16, 10), SOUTH_EAST, 6)


def test_a_hex_out_of_reach_is_refused_with_the_reason():
    window = click(seated({"P7": ship(10, 10)}), (22, 10))
    reason = "P7 cannot get there: it must fly 1 to 9 hexes, and may turn 3 times."
    assert window.battle.message == (reason, "hawks.speed")


def test_a_move_can_be_traced_hex_by_hex():
    window = seated({"P7": ship(10, 10, 7), "P1": ship(10, 20)}).press("Hex by hex")
    window.key("W", "Enter")
    assert window.battle.message[1] == "hawks.speed"
    click(window, (13, 10), (14, 8)).key("A", "W", "W", "S", "A", "W", "Enter")
    assert flight(window, "P7") == ((12, 7), WEST, 7)


@pytest.mark.parametrize("keys", [("N", "Space"), ("H", "W", "W", "W", "W")])
def test_an_evading_ship_is_offered_only_a_weave(keys):
    window = seated({"P5": ship(10, 10, evading=True), "P1": ship(10, 20)}).key(*keys)
    assert "F" not in window.battle.tool.helm.course.legs[:4]
    assert "P5" in window.key("Enter").state.facts.tracks


def test_a_stopped_ship_pivots_where_it_lies():
    window = click(seated({"P7": ship(10, 10, 0), "P1": ship(10, 20)}), (10, 10))
    window.click(min(window.battle.tool.helm.handles()))
    assert flight(window, "P7") == ((10, 10), WEST, 0)


def test_hull_stress_is_warned_of_with_its_chance():
    window = seated({"P7": ship(10, 10, hull=13)}).hover(centre((17, 10)))
    tool = window.battle.tool
    assert forecast.warnings(tool.battle, tool.shown) == ["Hull stress: 14% to break up"]


def test_a_click_on_the_freighter_matches_its_course_and_the_rider_can_let_go():
    ships = {"F1": ship(16, 10, 6), "P7": ship(10, 10), "U1": ship(40, 30)}
    window = seated(ships, {"freighter.board": [99], "freighter.shake-off": [9]})
    tool = window.battle.tool
    assert list(tool.helm.prizes) == [(16, 10)]
    window.press("Freighter's next move")
    assert (23, 10) in tool.next_positions.facings
    click(window, (16, 10), (16, 10))
    assert window.state.facts.docked == ("P7",)
    while "P7 lets go" not in window.labels:
        window.key("Enter")
    assert window.press("P7 lets go").battle.selected == ["P7"]


def test_the_last_move_warns_that_a_rider_must_let_go_before_it():
    ships = {"F1": ship(16, 10), "P7": ship(16, 10), "P1": ship(8, 8), "P2": ship(8, 12)}
    window = seated(ships, facts={"docked": ["P7"]})
    assert "let go" not in window.battle.tool.prompt()
    assert "P7 can let go only now" in window.key("Enter").settle().battle.tool.prompt()
    assert "let go" not in window.press("P7 lets go").settle().battle.tool.prompt()


def test_each_ship_of_a_stack_can_be_picked_and_so_can_one_off_the_map():
    ships = {name: ship(10, 10) for name in ("P1", "P2", "P5", "P6", "P7")}
    window = seated(ships | {"P3": ship(-19, 8, 1)})
    for name in ("P7", "P2", "P3", "P6", "P1", "P5"):
        assert window.click(name).settle().battle.selected == [name]


def test_a_screen_is_raised_and_the_spy_called_from_their_buttons():
    window = seated({"P7": ship(10, 10), "U7": {}}, {"freighter.spy": [1, 1]}, turn=7)
    view = window.battle.stage.view
    assert spy_caption(view) == ("Spy: 15% now", "21% next turn")
    assert spy_caption(ENTRY.engine.view(window.state, UPF)) is None
    assert relief_caption(view) == ("UPF relief on turn 20", "1 destroyer")
    assert window.press("P7: masking screen").state.pieces["P7"].masked
    assert not window.press("Call the spy (15%)").state.facts.spy_called
    assert window.press("Call the spy").state.pieces["F1"].seat == PIRATES


def test_the_spy_s_button_says_that_it_goes_with_the_last_move():
    button = seated({"P7": ship(10, 10)}, turn=7).button("Call the spy (15%)")
    assert "before the last ship moves" in button.command.hint


def test_fire_orders_give_ammunition_as_what_is_left():
    window = seated({"P7": ship(10, 10), "U4": ship(12, 10)}, phase="offensive")
    assert {"Laser cannon", "Rocket battery (4 left)", "Torpedo (2 left)"} <= set(window.labels)


def test_fire_orders_start_as_suggested_and_can_be_changed():
    ships = {"P7": ship(10, 10), "U4": ship(14, 10), "U1": ship(10, 16)}
    window = seated(ships, phase="offensive")
    tool = window.battle.tool
    suggested = dict(tool.orders)
    window.press("Laser cannon").hover("U4")
    rows = [(it.label, it.value) for it in tool.tip.rows]
    assert tool.tip.figure == "50%"
    assert rows[:3] == [
        ("Against a reflective hull", "60%"),
        ("Range, 4 hexes", "−20%"),
        ("Head-on shot", "+10%"),
    ]
    assert window.click("U1").battle.message[1] == "hawks.arc"
    window.press("Hold P7 LC").press("The suggested targets")
    assert tool.orders == suggested
    window.press("Hold P7 T").press("Hold P7 LC").press("Laser battery").click("U1")
    window.press("Fire 1 shot")
    assert [it.target for it in told(window, "hawks.to-hit")] == ["U1"]


def test_defensive_fire_is_aimed_at_any_hex_of_the_path():
    window = seated({"P1": ship(5, 8, 10), "U4": ship(10, 10)}).key("Enter").settle()
    assert window.battle.tool.orders["U4", "LB"].needs.needed == 40
    click(window.press("Laser battery"), (6, 8))
    assert window.battle.tool.orders["U4", "LB"].needs.needed == 25


@pytest.mark.parametrize(("others", "noted"), [({}, (9, 12)), ({"U1": ship(8, 12)}, (8, 12))])
def test_a_ship_that_is_caught_in_passing_is_named_there(monkeypatch, others, noted):
    ships = {"P1": ship(5, 8, 10), "P5": ship(5, 12, 10), "U4": ship(10, 10), "U3": ship(8, 13)}
    ships |= others
    window, notes, tags = seated(ships).key("X").settle(), {}, {}
    tool = window.battle.tool
    monkeypatch.setattr(tool, "note", lambda _, at, words, *__: notes.update({at: words}))
    tag = "game.ui.scenes.knight_hawks.gunnery.draw_ghost_tag"
    monkeypatch.setattr(tag, lambda pen, camera, at, words: tags.update({at: words}))
    window.send(pygame.Event(pygame.WINDOWEXPOSED))
    assert tags == {centre(it.shot.at): it.shot.target for it in tool.orders.values()}
    assert len(tags) > 1
    assert [at for at in notes if notes[at] == "P5, fired on in passing"] == [centre(noted)]


def test_only_the_path_of_the_ship_in_mind_is_lit_and_it_keeps_a_shared_hex(monkeypatch):
    ships = {"P1": ship(5, 8, 10), "P2": ship(7, 8, 10), "U4": ship(10, 10)}
    window, figures = seated(ships).key("X").settle().press("Laser battery").settle(), []
    monkeypatch.setattr(Arc, "draw", lambda *given: figures.append(given[-1]))
    tool = window.battle.tool
    for target, own_hex in (("P1", (6, 8)), ("P2", (16, 8)), ("P1", (6, 8))):
        window.hover(centre(own_hex))
        assert set(figures[-1]) == set(tool.battle.track(tool.battle.pieces[target]))
        assert window.hover(centre((10, 8))).battle.tool.tip.title.endswith(target)


def test_a_standing_order_answers_for_the_interceptors():
    ships = {"P1": ship(10, 10), "P2": ship(11, 10), "U4": ship(13, 10)}
    window = seated(ships, {"hawks.to-hit": [99, 99]}, phase="offensive").key("Enter")
    assert window.battle.decision.rule == "hawks.interceptors"
    window.press("Always as suggested")
    assert len(told(window, "hawks.to-hit")) == 2
    switches = [window.battle.scene.standing_orders(seat) for seat in (PIRATES, UPF)]
    assert [sum(it.chosen for it in each) for each in switches] == [0, 1]


def test_the_repair_plan_is_filled_in_and_points_move_between_jobs():
    window = seated({"P7": ship(10, 10, hull=30, faults=["fire"])}, turn=3, phase="repair")
    assert window.battle.tool.points == [70, 0]
    window.press("Hull +1d10").key("D", "D", "D", "A").press("Repair")
    tried = [it.roll.target.needed for it in told(window, "hawks.repair") if it.roll is not None]
    assert tried == [55, 10]


def test_a_repair_plan_with_no_points_is_asked_about():
    window = seated({"P7": ship(10, 10, hull=30, faults=["fire"])}, turn=3, phase="repair")
    window.key(*"A" * 14).press("Repair")
    assert window.state.phase == "repair"
    assert window.press("Repair nothing").state.turn == 4


def test_set_up_is_played_with_hexes_facings_and_speeds():
    window = Window({"freighter": ENTRY}, size=(640, 360))
    window.play("freighter", ["human", "human"], options={"quick_setup": False}).settle()
    assert click(window, (20, 20)).battle.message[1] == "freighter.setup"
    click(window.press("F1 East Indiaman").press("Left"), (0, 12))
    assert flight(window, "F1") == ((0, 12), NORTH_EAST, 5)
    click(window.press("Usual formation").press("Speed +10").press("Slower"), (53, 25))
    assert flight(window, "P1") == ((54, 25), WEST, 19)
    assert flight(click(window, (54, 27)), "P2") == ((54, 27), WEST, 19)


def test_reinforcements_are_placed_when_they_arrive():
    window = seated({"P1": ship(20, 5), "U7": {}}, turn=20, seat=UPF)
    assert window.battle.prompt().startswith("Reinforcements arrive")
    assert "Usual formation, speed 10" in window.press("Faster").labels
    assert flight(click(window.press("Slower"), (54, 20)), "U7") == ((54, 20), WEST, 10)


def test_the_convoys_fixed_speed_is_not_kept_for_the_relief():
    window = Window({"freighter": ENTRY}, size=(640, 360))
    window.play("freighter", ["human", "human"], options={"quick_setup": False}).settle()
    assert not click(window, (0, 12)).key("Ctrl+Z").battle.scene.console.entry_speeds


def test_the_card_lists_ammunition_and_damage():
    bench = Bench(ENTRY.engine, FAR_OFF | {"U4": ship(9, 9, faults=["EB", "fire"])}, seat=UPF)
    listed = {it.name: it.rounds or it.icon for it in card.entries(bench["U4"])}
    assert listed["Laser cannon"] == "check"
    assert (listed["Torpedo"], listed["Electron battery"]) == ("×2", "cross")
    assert listed["On fire"] == "flame"


def test_a_ship_swings_through_its_turns():
    path = tuple(map(centre, ((0, 2), (1, 2), (1, 1))))
    move = effects.Flight(path, 120)
    assert [move.place(t) for t in (0, 0.5, 1)] == [pytest.approx(it) for it in path]
    assert [round(move.heading(t)) for t in (0, 0.5, 1)] == [0, 30, 120]


def test_shots_and_explosions_are_animated():
    dice = {"hawks.to-hit": [1, 99, 99, 99], "hawks.damage": [1], "hawks.hull": [9, 9]}
    ships = {"P7": ship(10, 10), "U1": ship(12, 10, 0, mr=0), "U3": ship(10, 13, 0, mr=0)}
    window = seated(ships, dice, phase="offensive")
    window.shell.settings = replace(window.shell.settings, speed=1)
    window.send(pygame.Event(pygame.KEYDOWN, key=pygame.K_RETURN, mod=0))
    stage, seen = window.battle.stage, set()
    while stage.busy:
        window.send(seconds=0.25)
        seen |= {type(it.effect) for it in stage.playing}
    assert {effects.Beam, effects.Rocket, effects.Explosion} <= seen


def test_the_ruler_counts_hexes_and_the_scaled_map_stays_within_its_bound(monkeypatch):
    monkeypatch.setattr(starfield, "SCALED_BYTES", 1_200_000)
    window = seated({"P7": ship(10, 10)}).key("+", "+", "+", "-", "Home")
    scene = window.battle.scene
    assert scene.measure(window.battle.stage.view, centre((10, 10)), centre((13, 11))) == "4 hexes"
    held = sum(4 * it.width * it.height for it in scene.starfield.scaled.values())
    assert 0 < held <= 1_200_000


def test_a_very_fast_ship_is_moved_with_the_same_two_clicks():
    window = seated({"P1": ship(54, 19, 55, facing=WEST), "P2": ship(50, 30)})
    assert click(window, (20, 5), (20, 5)).state.pieces["P1"].at == (20, 5)


def test_the_pirates_are_warned_off_the_freighter():
    window = seated({"P7": ship(3, 35)}, phase="offensive").hover("F1")
    assert not window.battle.tool.orders
    assert "nobody wins" in window.battle.tool.tip.note


def test_the_defender_chooses_how_many_interceptors_and_whether_to_evade():
    ships = {"P7": ship(10, 10, faults=["LC", "LB", "RB"]), "U4": ship(13, 10)}
    window = seated(ships, {"hawks.to-hit": [99]}, phase="offensive").key("Enter")
    window.key(*"SSSSS", "W", "W").press("Launch 2: 30% to be hit")
    assert window.state.pieces["U4"].rounds["ICM"] == 3
    ships = {"P7": ships["P7"], "U3": ship(13, 10)}
    window = seated(ships, {"hawks.to-hit": [99]}, phase="offensive").key("Enter", "Enter")
    assert window.state.pieces["U3"].evading


@pytest.mark.parametrize(("keys", "spender"), [("", "U4"), ("F", "U7"), ("FF", "U4")])
def test_the_defender_chooses_whose_interceptors_are_spent(keys, spender):
    ships = {"P7": ship(10, 10, faults=["LC", "LB", "RB"]), "U4": ship(13, 10), "U7": ship(13, 10)}
    window = seated(ships, {"hawks.to-hit": [99]}, phase="offensive").key("Enter")
    before = window.state.pieces
    assert f"Spend {spender}'s first" in window.key(*keys).labels
    after = window.key(*"SSSSSS", "W", "Enter").state.pieces
    spent = {it: before[it].interceptors - after[it].interceptors for it in ("U4", "U7")}
    assert spent == {"U4": 0, "U7": 0, spender: 1}


def test_the_freighter_is_shown_its_way_out_and_wins_by_it():
    window = seated({"F1": ship(45, 10), "P1": ship(5, 5)}, seat=UPF)
    assert window.battle.prompt().endswith("Its way out is 10 hexes to the east.")
    window.key("Enter").settle().key("Enter").settle()
    assert (55, 10) in window.battle.tool.helm.prizes
    assert window.key("N", "Space", "Enter").state.outcome.winner == UPF


MELEE = {
    **{name: ship(30, 19, 9) for name in ("F1", "U4", "U1", "P5", "P7")},
    **{name: ship(29, 19, 9) for name in ("U2", "P1", "P2")},
    "U3": ship(31, 20),
    "P6": ship(24, 19),
}


@pytest.mark.parametrize("keys", [["Home"], [], ["+"] * 8])
def test_no_ship_hides_another_at_any_zoom(keys):
    window = seated(MELEE).key(*keys)
    scene, view = window.battle.scene, window.battle.stage.view
    assert set(scene.drawn) == set(MELEE)
    for one, other in combinations(scene.drawn.values(), 2):
        assert math.dist(one.at, other.at) >= 0.4 * (one.span + other.span)
    assert scene.locate(view, "F1") == centre((30, 19))
    assert all(scene.piece_at(view, it.at, 0) == name for name, it in scene.drawn.items())


def test_labels_keep_off_the_course_being_plotted(monkeypatch):
    areas = []
    window = seated({"P7": ship(10, 10, 9), "P1": ship(13, 9), "U4": ship(15, 11)})
    window.hover(centre((19, 10)))
    monkeypatch.setattr(labels, "_draw_label", lambda canvas, area, label: areas.append(area))
    window.send(pygame.Event(pygame.WINDOWEXPOSED))
    ends = [window.battle.stage.camera.to_layout(centre(it)) for it in ((10, 10), (19, 10))]
    assert len(areas) >= 3
    assert not any(it.inflate(8, 8).clipline(*ends) for it in areas)


def test_an_outline_follows_the_hexes_round_a_hole():
    ring = [it for it in within((4, 5), 1) if it != (4, 5)]
    assert sorted(len(set(it)) for it in outline([*ring, (9, 5)])) == [6, 6, 18]


def test_a_ship_that_matches_course_may_stay_clear():
    window = seated({"F1": ship(16, 10, 6), "P7": ship(10, 10), "P1": ship(5, 5)}).click("F1")
    assert "Grapple" in window.labels
    assert flight(window.press("Stay clear"), "P7") == flight(window, "F1")
    assert (window.state.facts.docked, window.battle.selected) == ((), ["P1"])


def test_a_course_that_lines_up_a_grapple_says_so_and_is_right():
    window = seated({"F1": ship(20, 10, 6), "P7": ship(30, 12, 8, facing=WEST)})
    tool = window.hover(centre((22, 13))).battle.tool
    assert (22, 13) in tool.approaches
    assert tool.promise(tool.shown) == "Can grapple next turn, if F1 runs flat out"
    click(window, (22, 13), (22, 13))
    while window.state.turn == 1:
        running = window.battle.selected == ["F1"]
        click(window, (27, 10), (27, 10)) if running else window.key("Enter")
    assert list(window.battle.tool.helm.prizes) == [(27, 10)]


@pytest.mark.parametrize(
    ("ships", "asked"),
    [({}, False), ({"P1": ship(52, 5)}, True), ({"F1": ship(16, 10, 6)}, True)],
)
def test_holding_every_course_asks_only_if_something_would_be_lost(ships, asked):
    window = seated({"P7": ship(10, 10), "P1": ship(30, 5)} | ships).press("All hold")
    assert ("Go back" in window.labels) == asked


def test_free_shots_at_a_single_target_and_a_single_repair_are_not_asked_about():
    window = seated({"P1": ship(5, 8, 10), "U3": ship(10, 10)}, {"hawks.to-hit": [99]}).key("Enter")
    assert told(window, "hawks.to-hit")[0].roll.target.needed == 40
    assert told(seated({"P7": ship(10, 10, hull=30)}, turn=3, phase="repair"), "hawks.repair")


def test_the_freighter_is_never_fired_on_unasked():
    window = seated({"P5": ship(8, 33)}, seat=UPF).key("Enter")
    assert window.battle.prompt().endswith("If the freighter is destroyed, nobody wins.")
    assert not told(window, "hawks.to-hit")


@pytest.mark.parametrize(("end", "flown"), [((17, 8), (EAST, 8)), ((14, 4), (NORTH_EAST, 7))])
def test_a_sidestep_keeps_its_heading_and_a_wider_move_turns(end, flown):
    window = seated({"P1": ship(10, 10, 9), "P2": ship(40, 30)})
    assert flight(click(window, end, end), "P1") == (end, *flown)


def test_the_arrows_of_a_move_that_ends_at_the_rim_are_brought_into_view():
    window = seated({"P1": ship(20, 20, 12), "P2": ship(40, 30)})
    tool = window.battle.tool
    hexes = (it for it in map(centre, tool.helm.endings.facings) if tool.camera.shows(it))
    window.click(min(hexes, key=lambda it: (it[1], abs(it[0] - 25))))
    assert all(map(tool.camera.shows, tool.helm.handles()))


def test_enter_after_a_failed_boarding_keeps_the_spy():
    ships, dice = {"F1": ship(16, 10), "P7": ship(16, 10)}, {"freighter.board": [99]}
    window = seated(ships, dice, turn=5, phase="offensive", facts={"docked": ["P7"]}).key("Enter")
    assert window.battle.decision.rule == "freighter.spy"
    assert not window.key("Enter").state.facts.spy_called


def test_the_last_ship_is_said_to_end_the_phase(monkeypatch):
    window, notes = seated({"P7": ship(10, 10), "P1": ship(10, 14)}), []
    monkeypatch.setattr(Plotting, "note", lambda _, pen, at, words, *look: notes.append(words))
    window.hover(centre((15, 10))).press("Hold course")
    assert notes and not any("ends the phase" in it for it in notes)
    window.hover(centre((15, 14)))
    assert notes[-1].endswith("ends the phase") and "Hold course, and end" in window.labels


def test_a_picture_shows_the_lit_hexes_that_its_prompt_speaks_of(monkeypatch):
    drawn = []
    monkeypatch.setattr(Plotting, "draw_plan", lambda self, pen: drawn.append(pen))
    match = after_set_up(CATALOG["freighter"], Request(2, 3), ["human", "normal"])
    picture(CATALOG, match, (1280, 720), 0)
    assert drawn


def test_a_signpost_stands_at_the_edge_where_no_button_is_in_its_way():
    window = seated({"P7": ship(40, 20), "P1": ship(41, 20), "F1": ship(2, 22)}).click("P7")
    window.battle.stage.camera.frame([centre((40, 20))], closest=26)
    spots = window.settle().app.canvas.spots
    assert window.battle.stage.camera.inset > 50
    assert next(it.area for it in spots if it.command and it.command.label == "F1").left < 30


@pytest.mark.parametrize("cover", ["Laser cannon", "The suggested targets"])
def test_a_ship_under_the_sheet_or_its_buttons_is_signposted(cover):
    ships = {"P7": ship(30, 20), "U4": ship(33, 20), "F1": ship(24, 18)}
    window = seated(ships, phase="offensive")
    camera, panel = window.battle.stage.camera, window.button(cover).area

    def put_the_freighter(at):
        camera.pan(pygame.Vector2(at) - camera.to_layout(centre((24, 18))))
        return window.settle()

    assert "F1" not in put_the_freighter((panel.centerx, panel.bottom + 300)).labels
    assert put_the_freighter(panel.center).button("F1").area.left > panel.right
    window.press("F1").hover_at((0, 0))
    assert camera.open_area.collidepoint(camera.to_layout(centre((24, 18))))


def test_a_wake_is_as_sharp_in_the_first_frame_of_a_zoom_as_in_the_last():
    bench = Bench(ENTRY.engine, FAR_OFF | {"P5": ship(20, 20, 8), "P6": ship(20, 26)})
    window = Window({"freighter": ENTRY}, size=(1600, 900)).sit_at(bench)
    window.battle.act(held_course(window.battle.tool.battle, window.state.pieces["P5"]).plot)
    camera, middle = window.settle().battle.stage.camera, centre((24, 20))
    camera.frame([middle], closest=12)
    window.settle()
    camera.zoom_by(6)
    window.send(pygame.Event(pygame.WINDOWEXPOSED))

    def across_it():
        x, y = map(round, camera.to_pixels(middle))
        column = (window.app.canvas.surface.get_at((x, y + n)) for n in range(-6, 7))
        return [it.r > it.b for it in column]

    assert camera.has_just_zoomed and 0 < sum(rough := across_it()) < 5
    window.settle()
    assert across_it() == rough


def test_the_key_that_calls_the_spy_never_passes_him_over():
    window = seated({"F1": ship(52, 10)}, turn=8, seat=UPF)
    keys = {it.label.partition(" (")[0]: it.key for it in window.battle.tool.commands()}
    assert keys == {"Let it go": "X", "Call the spy": "Enter"}


@pytest.mark.parametrize("escort", ["U2", "U3", "U4"])
def test_the_hinted_volley_is_the_one_in_the_list(escort):
    ships = {"P7": ship(10, 10), escort: ship(12, 10), "U1": ship(12, 11)}
    window = seated(ships, phase="offensive").key("I")
    listed = {it.shot for it in window.battle.tool.orders.values()}
    assert listed and set(window.battle.hint.action.shots) == listed


def test_the_forecast_of_a_move_keeps_out_from_under_a_notice(monkeypatch):
    window, tips = seated({"P7": ship(10, 10), "U4": ship(17, 10)}), []
    monkeypatch.setattr(plotting, "draw_tip", lambda canvas, tip, at, area: tips.append(area))
    window.hover(centre((15, 10)))
    usual = tips[-1]
    monkeypatch.setattr(
        floating, "_places", lambda box, _: [(box.move_to(midright=usual.center), 0)]
    )
    window.battle.tell("The UPF declined the draw.")
    window.send(pygame.Event(pygame.WINDOWEXPOSED)).send()
    assert not tips[-1].colliderect(window.battle._notice[0])


@pytest.mark.parametrize("rule", ["hawks.hull", "hawks.stress"])
def test_a_recap_names_a_ship_that_was_destroyed(rule):
    battle = seated({"P7": ship(10, 10)}).battle
    wreck = Event(rule, "P7 is gone", 1, PIRATES, piece="P7", removed=True, cue="blast")
    assert recap(battle.scene, battle.stage.view, [wreck]) == "Pirates: Lost P7 Black Hook."


@pytest.mark.parametrize(("col", "too_late"), [(20, False), (49, True)])
def test_no_grapple_is_promised_for_a_turn_that_may_not_come(col, too_late):
    tool = seated({"F1": ship(col, 10, 6), "P7": ship(col + 10, 12, 8, facing=WEST)}).battle.tool
    assert ("can get away with its next move" in tool.prompt()) == too_late
    assert bool(tool.approaches) != too_late


def test_the_forecast_of_a_grapple_allows_for_the_freighters_blind_spot():
    window = seated({"F1": ship(20, 10, 8), "P7": ship(13, 8, 10)}).click("F1")
    (foreseen,) = (
        it.value for it in window.battle.tool._forecast.rows if it.label.endswith("of F1")
    )
    (shot,) = told(window.press("Grapple"), "hawks.to-hit")
    assert (foreseen, shot.roll.target.needed) == ("45%", 45)


def test_a_ship_whose_move_is_undone_is_in_hand_again():
    window = Window().play("freighter", ["human", "random"], 3)
    (first,) = window.battle.selected
    assert window.key("Enter").battle.selected != [first]
    assert window.key("Z").battle.selected == [first]


def test_a_turn_before_the_first_hex_is_refused_for_that_reason():
    window = seated({"P1": ship(20, 10, speed=3), "F1": ship(30, 10)}).key("H", "D")
    assert "hex ahead before it turns" in window.battle.message[0]


def test_a_question_about_one_ship_shows_its_card():
    ships = {"P1": ship(10, 10), "P2": ship(11, 10), "U4": ship(13, 10)}
    window = seated(ships, {"hawks.to-hit": [99, 99]}, phase="offensive").key("Enter")
    assert window.battle.decision.rule == "hawks.interceptors"
    assert window.battle._card.follow(None, ()) == "U4"


def test_the_spy_s_odds_go_while_the_pirates_hold_the_freighter():
    window = seated({"F1": ship(20, 10, seat=PIRATES), "P7": ship(10, 10)}, turn=7)
    assert spy_caption(window.battle.stage.view) == ("The spy", "Is not needed now")


def test_the_freighter_s_forecast_takes_a_docked_ship_along():
    ships = {"F1": ship(20, 10, speed=3), "P7": ship(20, 10, speed=3)}
    window = seated(ships, {"freighter.shake-off": [10]}, facts={"docked": ["P7"]}, seat=UPF)
    course = chart(window.state.pieces["F1"], "FFF")
    tip = forecast.forecast(window.battle.tool.battle_after(course), course)
    assert [it.label for it in tip.rows if " at P7" in it.label or "cannon" in it.label] == []
    assert any("of P7" in it.label for it in tip.rows)


def test_a_winning_course_is_shown_with_no_risk():
    ships = {"F1": ship(51, 10, speed=5, hull=5), "P7": ship(50, 12, speed=0)}
    window = seated(ships, seat=UPF).click("F1")
    tool = window.battle.tool
    window.hover(centre(next(iter(tool.helm.prizes))))
    assert tool.wins(tool.shown) and tool._forecast is None


@pytest.mark.parametrize(("faults", "promised"), [([], True), (["navigation"], False)])
def test_no_grapple_is_promised_to_a_ship_that_cannot_steer(faults, promised):
    ships = {"F1": ship(20, 15, speed=5), "P7": ship(14, 15, speed=4, faults=faults)}
    tool = seated(ships).click("P7").battle.tool
    assert any(map(tool.promise, reachable(tool.battle, tool.helm.ship))) == promised


def test_the_goal_on_a_shared_screen_is_that_of_the_side_asked():
    window = seated({"P1": ship(5, 8, 10), "U4": ship(10, 10)})
    assert window.battle._headline().objective.goal == "Seize the freighter"
    headline = window.key("Enter").settle().battle._headline()
    assert (headline.caption, window.state.seat) == ("Your call", PIRATES)
    assert headline.objective.goal == "Get the freighter off the east edge"


def test_a_course_that_ends_off_the_map_is_marked():
    def warnings(col):
        battle = seated({"P1": ship(col, 20, facing=EAST)}).battle.tool.battle
        return forecast.warnings(battle, held_course(battle, battle.pieces["P1"]))

    assert (warnings(40), warnings(52)) == ([], ["Ends off the map"])


def test_the_ships_beside_a_fast_one_are_in_view_while_it_is_plotted():
    window = seated(
        {"P5": ship(30, 20, 13, facing=NORTH_EAST), "U1": ship(30, 21), "U2": ship(30, 26)}
    )
    camera = window.battle.stage.camera
    assert camera.open_area.collidepoint(camera.to_layout(centre((30, 26))))


def test_the_spy_does_not_share_the_tray_with_the_last_shot():
    stage = seated({"P1": ship(30, 20)}).battle.stage
    roll = Roll(D6, (3,))
    for rule, piece in (("hawks.hull", "P1"), ("hawks.damage", "P1"), ("freighter.spy", "")):
        stage.queue.append((Event(rule, "", 1, roll=roll, piece=piece, target="F1"), stage.view))
        stage.skip()
        assert len(stage.tray) == (2 if rule == "hawks.damage" else 1)


def test_a_miss_does_not_share_the_tray_with_the_damage_of_the_shot_before():
    ships = {"P5": ship(10, 10), "P6": ship(11, 10), "U3": ship(16, 10)}
    dice = {"hawks.to-hit": [1, 99], "hawks.damage": [30], "hawks.hull": [1]}
    window = seated(ships, dice, phase="offensive").key("Enter")
    assert len(told(window, "hawks.to-hit")) == 2
    assert [(it.piece, it.rule) for it in window.battle.stage.tray] == [("P6", "hawks.to-hit")]


def test_a_label_and_a_signpost_stay_by_the_left_edge_beside_a_ship():
    window = seated({"P7": ship(40, 20), "U3": ship(30, 22), "F1": ship(2, 22)}).click("P7")
    camera, drawn = window.battle.stage.camera, {}
    camera.frame([centre((40, 20))], closest=26)
    camera.pan((50 - camera.to_layout(centre((30, 22)))[0], 0))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(labels, "_draw_label", lambda _, area, it: drawn.update({it.ship.id: area}))
        window.send(pygame.Event(pygame.WINDOWEXPOSED))
    assert camera.inset > 150
    assert drawn["U3"].left < 100 and window.button("F1").area.left < 30


def test_the_forward_arc_of_a_plot_names_its_weapon(monkeypatch):
    window, notes = click(seated({"P5": ship(20, 20)}).click("P5"), (25, 20)), []
    monkeypatch.setattr(window.battle.tool, "note", lambda _, at, words, *__: notes.append(words))
    window.send(pygame.Event(pygame.WINDOWEXPOSED))
    assert "Assault rocket: chance to hit" in notes


def test_the_pirates_see_the_whole_convoy_while_they_choose_their_entry():
    window = Window().play("freighter", ["human", "normal"], options={"quick_setup": False})
    camera = window.battle.stage.camera
    while camera.update(1):
        pass
    convoy = [it.at for it in window.state.pieces.values() if it.at]
    assert len(convoy) == 5
    assert all(camera.open_area.collidepoint(camera.to_layout(centre(it))) for it in convoy)


def test_the_ghost_comes_back_to_its_hex_after_a_speed_that_cannot_end_there():
    window = click(seated({"P1": ship(20, 20, 7, facing=EAST)}), (22, 16))
    helm = window.battle.tool.helm
    while helm.course.facing != SOUTH_EAST:
        window.key("A")
    courses = [window.key(key).battle.tool.helm.course for key in "SSWWWWWWW"]
    assert {it.speed for it in courses if it.at == (22, 16)} == {6, 8, 9, 10, 11}


def test_the_card_says_which_energy_screen_is_up_and_the_buttons_what_the_others_do():
    window = seated({"P7": ship(10, 10, profile={"defenses": ["ES", "SS"]}, screen="ES")})

    def screens():
        return [it.rounds for it in card.entries(window.state.pieces["P7"]) if "screen" in it.name]

    assert screens() == ["up", "off"]
    (button,) = (it for it in window.battle.tool.side_commands() if "stasis" in it.label)
    assert "draws the torpedo" in button.hint
    window.press(button.label)
    assert screens() == ["off", "up"]


@pytest.mark.parametrize("start", [ship(55, 19, 7), ship(53, -1, 5)])
def test_a_way_out_that_dips_onto_the_map_is_starred(start):
    window = seated({"F1": start}, turn=8, seat=UPF, facts={"spy_called": True})
    starred = next(iter(window.battle.tool.helm.prizes))
    assert click(window, starred, starred).state.outcome.winner == UPF


def test_ships_that_would_stray_are_named_in_one_sentence():
    window = seated({"P1": ship(2, 8, 5, facing=3), "P2": ship(2, 12, 5, facing=3)})
    asked = []
    window.battle.tool.end_after_asking = lambda question, _: asked.append(question)
    window.key("X")
    assert asked == ["P1 and P2 will end off the map."]


def test_a_signpost_keeps_away_from_a_ship_that_is_in_view():
    window = seated({"P7": ship(40, 20), "U3": ship(30, 22), "F1": ship(2, 22)}).click("P7")
    camera = window.battle.stage.camera
    camera.frame([centre((40, 20))], closest=26)
    camera.pan((-100, 0))
    gaps = []
    for _ in range(12):
        x, y = camera.to_layout(centre((30, 22)))
        spots = window.send(pygame.Event(pygame.WINDOWEXPOSED)).app.canvas.spots
        post = next(it.area for it in spots if it.command and it.command.label.startswith("F1"))
        if "U3" not in window.labels and x > 60:
            gaps.append(math.dist(pygame.FRect(x, y, 0, 0).clamp(post).topleft, (x, y)))
        camera.pan((-10, 0))
    assert len(gaps) > 3 and min(gaps) > 45
