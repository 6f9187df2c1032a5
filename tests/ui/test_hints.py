from concurrent.futures import Future
from itertools import islice

import pygame
import pytest
from msgspec.structs import replace

from game.ai.goals.mordheim.marching import _as_one_order
from game.ai.goals.mordheim.striking import shoot
from game.ai.players import Choice
from game.catalog import CATALOG
from game.engine.actions import Done, Move, Pick
from game.engine.errors import Refusal
from game.rules.alkemy import charges
from game.rules.alkemy.alchemy import Concentrate
from game.rules.alkemy.casting import Cast
from game.rules.alkemy.movement import Run
from game.rules.alkemy.shooting import Shoot
from game.rules.knight_hawks.actions import Fire, Plot
from game.rules.mordheim import shooting
from game.rules.mordheim.charges import Charge
from game.rules.mordheim.movement import MoveTogether
from game.rules.mordheim.setup import Place
from game.scenarios.freighter.convoy import UPF
from game.scenarios.market.vessels import Check
from game.ui.kit import theme, widgets
from game.ui.panels import floating
from game.ui.panels.layout import Frame
from game.ui.play.hints import Hint
from game.ui.scenes.knight_hawks.geometry import centre
from tests.bench import Bench
from tests.rules.alkemy.table import at, table
from tests.rules.mordheim.skirmish import man
from tests.scenarios.kidnap.camp import camp
from tests.scenarios.kidnap.test_tents import at_the_hole
from tests.scenarios.market.test_vessels import market
from tests.ui.test_freighter import seated, ship
from tests.ui.test_kidnap import ARCHER, CAPTAIN, SHEIKH, at_table
from tests.ui.window import Window

SAND = (12, 4)


def hinted(window, action):
    battle, thought = window.battle, Future()
    thought.set_result(Choice(action, "Why not?"))
    hint = Hint(thought, battle.scene, battle.stage.view, battle.decision, {})
    assert hint.arrives()
    return hint


def is_drawn(window, monkeypatch):
    drawn = []
    monkeypatch.setattr(Hint, "draw", lambda *_: drawn.append(True))
    window.send(pygame.Event(pygame.WINDOWEXPOSED))
    return bool(drawn)


def hints_taken(window):
    """Each hint in turn, which is then followed."""
    while window.battle.tool is not None:
        yield window.key("I").battle.hint
        window.press("Do it")


def test_a_hint_gives_a_reason_and_changes_nothing():
    window = at_table()
    before = window.state
    assert window.key("I").battle.hint.words.startswith("Hint")
    assert window.state is before


def test_a_hint_for_another_warrior_takes_him_in_hand():
    window = at_table().click(ARCHER)
    other = next(it for it in window.battle.tool.ready() if it != ARCHER)
    window.battle.tool.take_up(Charge(other, SHEIKH))
    assert window.battle.selected == [other]


def test_a_hint_for_a_group_takes_in_hand_the_one_that_it_names():
    window = Window().play("chests", ["human", "normal"], 1)
    window.battle.tool.select(["0-rolf"])
    hint = window.key("I").battle.hint
    assert window.battle.selected == [hint.piece] != ["0-rolf"]
    assert window.state.pieces[hint.piece].name in hint.words


def test_a_hint_for_a_group_speaks_of_a_move_that_can_be_seen():
    window = at_table({ARCHER: {"at": (4, 4)}, CAPTAIN: {"at": (4, 8)}, SHEIKH: {"at": (44, 44)}})
    shuffle, march = Move(ARCHER, ((4, 4), (4.4, 4))), Move(CAPTAIN, ((4, 8), (8, 8)))
    thought = Future()
    thought.set_result(_as_one_order({shuffle: "Shuffle.", march: "March."}))
    battle = window.battle
    hint = Hint(thought, battle.scene, battle.stage.view, battle.decision, {})
    assert hint.arrives() and hint.action == MoveTogether((shuffle, march))
    name = window.state.pieces[CAPTAIN].name
    assert hint.words == f"Hint ({name}): March. In all, 2 move as drawn."
    assert hint.marks == [list(march.path), list(shuffle.path)]


@pytest.mark.parametrize("scenario", CATALOG)
def test_hints_keep_one_place_and_never_cover_what_they_mark(scenario):
    window, buttons = Window().play(scenario, ["random", "human"], 2), set()
    for hint in islice(hints_taken(window), 25):
        buttons.add(window.button("Do it").area.center)
        camera = window.battle.stage.camera
        (banner,) = window.battle.banner(Frame.within(window.app.canvas.area).board).areas
        assert not any(banner.collidepoint(camera.to_layout(it)) for it in hint.places)
    assert len(buttons) == 1


def test_the_view_lifts_a_hinted_warrior_from_under_the_hint(monkeypatch):
    window = at_table({ARCHER: {"at": (10, 47.5)}, SHEIKH: {"at": (17, 47.5)}}).key("Home")
    monkeypatch.setattr(Hint, "action", Charge(ARCHER, SHEIKH))
    camera = window.battle.stage.camera
    before = camera.to_layout((10, 47.5))[1]
    top = window.key("I").button("Do it").area.top
    assert before > top > camera.to_layout((10, 47.5))[1] + 20
    camera.pan((0, -5))
    assert top > camera.to_layout((10, 47.5))[1] + 20


def test_a_hinted_check_has_the_gold_button():
    window = Window().play("market", ["human", "normal"], 1)
    choices = 0
    for hint in islice(hints_taken(window), 80):
        can = getattr(window.battle.tool, "can", None)
        if can and isinstance(hint.action, Check):
            checks = [it for it in can.orders if isinstance(it.action, Check)]
            label = next(it.label for it in checks if it.action == hint.action)
            assert [it.label for it in window.battle.commands() if it.primary] == [label]
            window.battle.tool.select(list(window.battle.selected))
            assert [it.label for it in window.battle.commands() if it.primary] == [label]
            choices += checks[0].action != hint.action
    assert choices


def test_a_hint_to_cast_says_what_the_formula_does():
    window = Window().play("market", ["human", "normal"], 451413662).key("1").settle()
    hint = next(it for it in hints_taken(window) if isinstance(it.action, Cast))
    assert hint.action.formula == "uchronia"
    assert hint.words.endswith(". Effect: may re-roll one die.")


@pytest.mark.parametrize(("due", "told"), [(1, True), (0, False)])
def test_a_side_that_has_enough_points_is_told_to_hinder_the_other(due, told):
    bench = market(
        {"knight": at(10), "garlan": at(30), "chinge": at(45, 30)}, banked=(15, 3), due=(due, 0)
    )
    window = Window().sit_at(bench)
    assert ("keep the enemy short" in window.battle.prompt()) == told
    assert ("need no more points" in window.click("knight").battle.prompt()) == told


def test_a_hint_names_its_warrior_once():
    words = Window().play("chests", ["human", "random"], 3).key("I").battle.hint.words
    assert words.startswith("Hint: ")
    assert words.endswith(" races for a chest. In all, 12 move as drawn.")


@pytest.mark.parametrize("scenario", CATALOG)
def test_do_it_gives_the_order_that_was_hinted(scenario):
    window = Window().play(scenario, ["human", "random"]).key("I")
    history, action = window.battle.history, window.battle.hint.action
    expected = history.engine.apply(history.state, action, linger=True).events
    before = len(list(history.events()))
    window.key("J")
    assert tuple(history.events())[before:][: len(expected)] == tuple(expected) != ()
    assert window.battle.hint is None


def test_a_hint_stays_while_the_player_looks_about_and_selects(monkeypatch):
    window = at_table().key("I").hover(SAND)
    window.click(SAND, pygame.BUTTON_WHEELUP).send(pygame.Event(pygame.MOUSEWHEEL, x=0, y=1))
    window.drag(SAND, (10, 6), pygame.BUTTON_RIGHT).click(ARCHER)
    assert "Do it" in window.labels
    assert is_drawn(window, monkeypatch)


def test_a_refusal_stays_through_a_pan_and_the_hint_waits_behind_it(monkeypatch):
    window = at_table().key("I")
    window.battle.refuse(Refusal("mordheim.move", "That is too far."))
    window.click(SAND, pygame.BUTTON_WHEELUP).drag(SAND, (10, 6), pygame.BUTTON_RIGHT)
    assert window.battle.message[0] == "That is too far."
    assert not is_drawn(window, monkeypatch)
    assert is_drawn(window.click(SAND, pygame.BUTTON_RIGHT), monkeypatch)


@pytest.mark.parametrize("key", ["I", "Esc"])
def test_a_hint_can_be_put_away(key, monkeypatch):
    window = at_table().key("I", key)
    assert window.screen is window.battle
    assert not is_drawn(window, monkeypatch)


def test_a_group_move_draws_only_its_moves_and_every_charge_gets_an_arrow():
    window, seen = Window().play("chests", ["human", "normal"], 2), set()
    for hint in hints_taken(window):
        action, pieces = hint.action, hint.view.pieces
        if isinstance(action, MoveTogether):
            starts = [pieces[it.piece].at for it in action.moves]
            assert hint.marks[0][0] == pieces[hint.piece].at
            assert all(it[0] in starts for it in hint.marks)
        elif isinstance(action, Charge):
            assert hint.places[0] == pieces[action.piece].at != hint.places[-1]
        seen.add(type(action))
        if seen >= {MoveTogether, Charge}:
            return
    pytest.fail(f"the game ended after only {seen}")


def test_a_charge_that_may_be_intercepted_points_at_its_target(monkeypatch):
    window = at_table()
    monkeypatch.setattr(Hint, "action", Charge(ARCHER, SHEIKH))
    monkeypatch.setattr(Hint, "_foreseen", lambda *_: [])
    pieces = window.state.pieces
    assert window.key("I").battle.hint.marks == [[pieces[ARCHER].at, pieces[SHEIKH].at]]


def test_a_hint_lies_under_the_labels_of_a_move(monkeypatch):
    window, layers = at_table().click(ARCHER).key("I"), []
    monkeypatch.setattr(Hint, "draw", lambda *_: layers.append("hint"))
    monkeypatch.setattr(window.battle.tool, "draw_over", lambda _: layers.append("labels"))
    window.send(pygame.Event(pygame.WINDOWEXPOSED))
    assert layers == ["hint", "labels"]


def test_a_hint_for_placing_terrain_rings_the_place():
    window = Window().play("chests", ["human", "normal"], 7, options={"quick_setup": False})
    hint = next(it for it in hints_taken(window) if isinstance(it.action, Place))
    assert hint.marks == [[hint.action.at]]


@pytest.mark.parametrize("scenario", ["kidnap", "chests"])
def test_a_hint_for_placing_terrain_puts_that_piece_in_hand(scenario):
    window = Window().play(scenario, ["human", "human"], 7, options={"quick_setup": False})
    places = (it.action for it in hints_taken(window) if isinstance(it.action, Place))
    for place in islice(places, 2):
        assert (window.battle.tool.model.art, window.battle.tool.angle) == (place.art, place.angle)


def test_a_hint_speaks_of_its_own_miniature_and_not_of_the_other_on_its_card():
    pieces = {"archer_1": at(10), "archer_2": at(10, 20), "garlan": at(14), "priest": at(16, 20)}
    bench = table(pieces, seat=1).act(charges.Charge("archer-1", "garlan"))
    hint = hinted(Window().sit_at(bench), Shoot("archer-2", "priest", 5))
    assert hint.words == "Hint (Archer 2): Why not?"
    assert hint.marks == [[(10, 20), (16, 20)]]


@pytest.mark.parametrize(("kind", "words"), [(Move, "Walk, for 1 AP."), (Run, "Run, for 2 AP.")])
def test_a_hint_for_a_move_in_the_market_gives_its_pace_and_cost(kind, words):
    window = Window().play("market", ["human", "random"], 3)
    assert next(it for it in hints_taken(window) if type(it.action) is kind).words.endswith(words)


def test_a_hint_names_the_ship_of_a_course_once_and_none_for_a_volley():
    hints = hints_taken(Window().play("freighter", ["human", "random"], 3))
    assert next(hints).words.startswith("Hint: This lines P7 up")
    assert next(it for it in hints if isinstance(it.action, Fire)).words.startswith("Hint: Each ")


def test_a_hinted_charge_is_drawn_past_the_hole_to_its_target(monkeypatch):
    window = Window().sit_at(at_the_hole())
    monkeypatch.setattr(Hint, "action", Charge("a", "g"))
    *_, hole, end = window.key("I").battle.hint.places
    assert (hole, end) == (pytest.approx((24, 18.8), abs=0.3), window.state.pieces["g"].at)


def test_a_hint_rings_its_own_ship_in_a_shared_hex():
    hint = seated({"P1": ship(20, 10), "F1": ship(20, 10)}).key("I").battle.hint
    assert hint.places[0] == hint.scene.locate(hint.view, hint.action.ship) != centre((20, 10))


def test_a_hint_for_a_choice_of_places_rings_the_place():
    window = Window().play("market", ["human", "human"], 3, options={"quick_setup": False})
    hint = next(it for it in hints_taken(window) if it.sites)
    assert hint.marks == [[hint.sites[hint.action]]]


def test_a_hint_for_a_re_roll_says_why():
    hints = hints_taken(Window().play("market", ["human", "random"], 3))
    rerolls = (it for it in hints if "Re-roll" in it.decision.prompt)
    assert next(rerolls).words.endswith("kept for a check than spent on a scratch.")
    assert next(it for it in rerolls if "scratch" not in it.words).words.endswith("these dice.")


def test_labels_keep_out_from_under_a_notice(monkeypatch):
    window, labels, pill = at_table(), [], widgets.pill
    window.click(ARCHER).hover((8, 7))
    monkeypatch.setattr(widgets, "pill", lambda *it: labels.append(pill(*it)) or labels[-1])
    window.send(pygame.Event(pygame.WINDOWEXPOSED))
    covered = labels[-1]
    monkeypatch.setattr(
        floating, "_places", lambda box, _: [(box.move_to(midbottom=covered.midbottom), 0)]
    )
    window.battle.refuse(Refusal("mordheim.move", "The wall is in the way."))
    window.send(pygame.Event(pygame.WINDOWEXPOSED)).send()
    assert not window.app.frame([], 0)
    labels.clear()
    window.send(pygame.Event(pygame.WINDOWEXPOSED))
    (box,) = window.battle._notice
    assert box.colliderect(covered) and labels and box.collidelist(labels) < 0


def test_a_hinted_course_shows_the_facing_that_it_ends_with():
    window, turned = Window().play("freighter", ["human", "random"], 3), 0
    for _ in range(4):
        hint = window.key("I").battle.hint
        before = window.state.pieces[hint.arrival.id]
        after = window.key("J").state.pieces[before.id]
        assert (hint.arrival.at, hint.arrival.facing) == (after.at, after.facing)
        turned += before.facing != after.facing
    assert turned


def test_a_hint_for_a_turns_last_order_draws_nothing_of_the_next_turn(monkeypatch):
    pieces = {"shaman": at(10, ap=1), "tecumseh": at(20, ap=0, activated=True)}
    window = Window().sit_at(table(pieces | {"chinge": at(30, ap=0, activated=True)}))
    monkeypatch.setattr(Hint, "action", Concentrate("shaman"))
    assert window.key("I").battle.hint.marks == [[window.state.pieces["shaman"].at]]


@pytest.mark.parametrize("scenario", CATALOG)
def test_the_view_goes_to_a_hint_that_is_out_of_sight(scenario):
    window = Window().play(scenario, ["human", "random"])
    places = next(it.places for it in hints_taken(window) if it.marks and len(it.places) > 1)
    camera = window.key("I").battle.stage.camera
    camera.zoom_by(3)
    camera.pan((0, 9000 if places[-1][1] > camera.size[1] / 2 else -9000))
    assert not any(map(camera.shows, places))
    assert window.key("I").battle.hint.places == places
    assert camera.shows(places[-1])


@pytest.mark.parametrize(("below_the_foot", "lifted"), [(-20, True), (200, False)])
def test_a_hint_lifts_the_piece_in_hand_only_if_it_would_hide_it(
    below_the_foot, lifted, monkeypatch
):
    window = at_table({ARCHER: {"at": (10, 30)}, SHEIKH: {"at": (44, 4)}}).click(ARCHER)
    monkeypatch.setattr(Hint, "action", Done())
    camera = window.battle.stage.camera
    camera.frame([(10, 30)], closest=60)
    foot = camera.clear.bottom / camera.scale
    camera.pan((0, foot + below_the_foot - camera.to_layout((10, 30))[1]))
    before = camera.to_layout((10, 30))[1]
    top = window.key("I").button("Do it").area.top
    after = camera.to_layout((10, 30))[1]
    assert after < top - 20 if lifted else after == before


def test_a_hint_never_covers_the_selected_ship():
    window = Window(size=(1280, 720))
    window.shell.settings = replace(window.shell.settings, scale=115)
    window.play("freighter", ["human", "normal"], 3).key("I", "J", "I", "J")
    for _ in range(5):
        table = window.key("Tab", "I").battle
        at = table.stage.camera.to_layout(table.stage.position(table.selected[0]))
        assert not table._notice[0].collidepoint(at)
        window.key("I")


def test_a_signpost_keeps_out_from_under_a_hint(monkeypatch):
    window, labels, pill = Window().play("chests", ["human"] + ["normal"] * 3, 3), {}, widgets.pill
    monkeypatch.setattr(widgets, "pill", lambda *it: labels.setdefault(it[2], pill(*it)))
    window.key("I")
    labels.clear()
    (box,) = window.send(pygame.Event(pygame.WINDOWEXPOSED)).battle._notice
    arrow = labels["To the chests"].move(0, 35)
    assert box.collidelist([arrow, *labels.values()]) < 0 < box.top - arrow.bottom < 60


def test_a_hint_s_ring_stays_on_its_ship_through_a_zoom():
    window = seated({f"P{n}": ship(20, 10) for n in range(1, 7)}).key("I")
    hint, before = window.battle.hint, window.battle.hint.places[0]
    window.key("-", "-", "-")
    assert before != hint.places[0] == hint.scene.locate(hint.view, hint.action.ship)


def test_a_hint_speaks_of_no_other_shot_only_after_one():
    words = []
    for deeds in ([], ["shot"]):
        pieces = {ARCHER: {"at": (4, 4), "deeds": deeds}, SHEIKH: {"at": (44, 44)}}
        bench = Bench(CATALOG["kidnap"].engine, pieces, phase="movement", terrain={})
        tactics = CATALOG["kidnap"].goals.read(bench.engine.view(bench.state, 0), "normal", None)
        words.append(shoot(tactics).reason)
    assert words == ["There is no shot worth taking.", "There is no other shot worth taking."]


@pytest.mark.parametrize("x", [17, 19.5])
def test_an_unmeasured_charge_is_drawn_the_same_whether_or_not_it_would_arrive(x):
    pieces = {ARCHER: {"at": (10, 4)}, SHEIKH: {"at": (x, 4)}}
    window = at_table(pieces, options={"free_measuring": False})
    hint = hinted(window, Charge(ARCHER, SHEIKH))
    assert (hint.marks, hint.arrival) == ([[(10, 4), (x, 4)]], None)


def test_a_hinted_check_is_marked_at_its_own_vessel_and_not_at_the_others_on_its_card():
    pieces = {"archer_1": at(10), "archer_2": at(30), "garlan": at(45, 30)}
    bench = market(pieces, seat=1).act(Check("archer-1", "near"))
    hint = hinted(Window().sit_at(bench), Check("archer-2", "far"))
    assert hint.places == [bench["archer-2"].at, bench.state.terrain["far"].at]


def improving(stones):
    pieces = {
        "oracle": at(10, stones=stones),
        "araoui": at(13),
        "meharist": at(10, 13),
        "chinge": at(45, 30),
    }
    return Window().sit_at(table(pieces).act(Cast("oracle", "uchronia", "araoui")))


def test_a_hint_for_the_last_further_target_points_first_at_that_one():
    assert hinted(improving(5), Pick("meharist")).places == [(10, 10), (10, 13)]


def test_a_hints_ring_shows_round_a_target():
    def green_pixels():
        surface = window.send(pygame.Event(pygame.WINDOWEXPOSED)).app.canvas.surface
        x, y = (it * window.app.canvas.scale for it in camera.to_layout((10, 13)))
        near = surface.subsurface(x - 30, y - 30, 60, 60)
        return pygame.mask.from_threshold(near, theme.GOOD, (12, 12, 12)).count()

    window = improving(8).key("Home")
    camera = window.battle.stage.camera
    assert not green_pixels()
    window.battle._hint = hinted(window, Pick("meharist"))
    assert green_pixels() > 80


def test_a_hint_for_a_guard_shows_him_changing_places():
    pieces = {"knight": at(10), "long_sigh": at(14), "chinge": at(14, 12)}
    bench = table(pieces).act(charges.Charge("knight", "long-sigh"))
    hint = hinted(Window().sit_at(bench), Pick("chinge"))
    assert hint.marks == [[(14, 12), (14, 10)], [(14, 10), (14, 12)]]


def test_a_hint_for_placing_a_ship_puts_it_in_hand_at_that_speed():
    window = Window().play("freighter", ["human", "normal"], options={"quick_setup": False})
    order = window.key("I").battle.hint.action
    assert order.speed > 10 and window.battle.tool.placement.speed == order.speed
    assert window.key("J").battle.tool.placement.speed == order.speed


def test_a_hinted_escape_is_drawn_to_a_hex_that_can_be_clicked():
    window = seated({"F1": ship(52, 10, 8)}, turn=8, seat=UPF, facts={"spy_called": True})
    hint = hinted(window, Plot("F1", "F" * 8))
    end = hint.places[-1]
    assert end == centre((60, 10)) == centre(hint.arrival.at)
    assert window.click(end).click(end).state.outcome.winner == UPF


def test_a_hinted_pivot_is_not_drawn_at_the_end_of_a_move_that_follows_by_itself():
    pieces = {"P5": ship(20, 20, 0), "P6": ship(20, 26, 4, adf=0, mr=0)}
    hint = hinted(seated(pieces, turn=2), Plot("P5", "", 2))
    assert hint.places[-1] == centre(hint.arrival.at)


def test_the_tooltip_of_a_resting_mouse_does_not_cover_a_hint(monkeypatch):
    window, shown = Window().play("freighter", ["human", "normal"], 5), []
    monkeypatch.setattr(widgets, "hint", lambda *given: shown.append(given[-1]))
    button = window.button("Hold course").area.center
    assert window.hover_at(button) and shown
    window.key("I")
    shown.clear()
    assert window.send(pygame.Event(pygame.WINDOWEXPOSED)).battle.hint and not shown
    assert window.hover_at(button) and shown


def test_a_mouse_that_rests_where_the_hint_appears_stops_previewing_a_move():
    window = Window().play("freighter", ["human", "normal"], 5).key("I")
    button = window.button("Do it").area.center
    assert window.key("I").hover_at(button).battle.pointer.aim
    window.send(pygame.Event(pygame.KEYDOWN, key=pygame.K_i, mod=0, unicode="")).send()
    assert window.battle.hint and window.battle.pointer.aim is None


@pytest.mark.parametrize("in_hand", [True, False])
@pytest.mark.parametrize("kind", [charges.Charge, Shoot])
def test_a_click_on_a_hinted_target_gives_the_hinted_attack(kind, in_hand):
    pieces = {"archer_1": at(10, 14), "lee_ping": at(30, 30), "knight": at(10, 10)}
    window = Window().sit_at(table(pieces, seat=1))
    if in_hand:
        window.click("archer-1")
    window.battle.tool.take_up(kind("archer-1", "knight"))
    if not in_hand:
        window.click("archer-1")
    assert window.battle.tool.can.order_at("knight") == kind("archer-1", "knight")


def test_a_hinted_formula_is_taken_in_hand_and_a_hinted_walk_puts_it_back():
    bench = table({"oracle": at(10, 14), "chinge": at(30, 30)})
    tool = Window().sit_at(bench).click("oracle").battle.tool
    tool.take_up(Cast("oracle", "uchronia", "oracle"))
    assert tool.can.way.label == "Uchronia"
    tool.take_up(Move("oracle", ((10, 14), (10, 16))))
    assert tool.can.may_move


@pytest.mark.parametrize("quick", [False, True])
def test_a_slinger_is_readied_for_the_hinted_number_of_shots(quick):
    bench = camp("shooting", a=man(0, 5, 5, "sling"), b=man(1, 5, 10))
    window = Window().sit_at(bench)
    window.battle.tool.take_up(shooting.Shoot("a", "b", "sling", quick))
    assert ("first of two" in window.battle.tool.prompt()) == quick


def test_an_order_that_was_undone_and_put_back_does_not_come_into_hand_again():
    pieces = {"priest": at(10, 14), "knight": at(12, 14), "chinge": at(30, 30)}
    window = Window().sit_at(table(pieces)).click("priest").press("Command").click("knight")
    window.key("Z").click("priest").key("Esc").click("knight").click("priest").click((10, 17))
    assert window.state.pieces["priest"].at == pytest.approx((10, 17), abs=0.1)
