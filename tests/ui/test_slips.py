"""In Mordheim, a click that misses by a hair does what it was meant to, and says what it gains."""

import pytest

from game.scenarios.chests.pieces import load_of
from game.scenarios.kidnap.damage import canvas_beside
from game.ui.kit.theme import BAD
from tests.rules.mordheim.skirmish import man
from tests.scenarios.chests.hall import chest, hall, held, wall
from tests.scenarios.kidnap.camp import AT_THE_BACK, camp, captive
from tests.ui.window import Window


def holding(bench, piece="a", players=("human", "normal")):
    return Window().sit_at(bench, players).click(piece)


def by_the_east_door():
    pieces = {"a": man(0, 45, 32.4), "c": held("a"), "e": man(1, 24, 25.5)}
    return holding(hall(terrain=None, reserves=False, **pieces))


def label(window, at):
    return window.hover(at).battle.tool.preview.label


@pytest.mark.parametrize("free_measuring", [True, False])
@pytest.mark.parametrize(
    ("at", "claims"), [((22.25, 20), True), ((23, 21), True), ((21.7, 20), False)]
)
def test_a_click_beside_a_chest_claims_it(at, claims, free_measuring):
    options = {"free_measuring": free_measuring}
    window = holding(hall(a=man(0, 20, 20), c=chest(23, 20), options=options)).hover(at)
    assert bool(window.battle.tool.tip) == claims
    battle = window.click(at).battle.tool.battle
    assert bool(load_of(battle, battle["a"])) == claims


def test_a_running_claim_says_that_it_is_one():
    window = holding(hall(a=man(0, 20, 20, "bow"), c=chest(27, 20), e=man(1, 40, 20)))
    assert label(window, "c") == "Run 6.2″ · gives up 1 shot"


@pytest.mark.parametrize(("x", "gait"), [(24.1, "Walk 4″"), (24.4, "Run 4.4″")])
def test_a_click_a_hair_past_a_walk_is_a_walk(x, gait):
    assert label(holding(hall(a=man(0, 20, 20))), (x, 20)) == gait


def test_it_stays_a_run_if_only_that_reaches_a_chest():
    window = holding(hall(a=man(0, 20, 20), c=chest(25.1, 20)))
    assert label(window, (24.15, 20)).startswith("Run")


@pytest.mark.parametrize(("x", "gait"), [(24.1, "Carry 4″"), (25, "Run together 5″")])
def test_a_pair_is_told_when_it_would_run(x, gait):
    window = holding(hall(a=man(0, 20, 20), b=man(0, 19, 20), c=held("a", "b")))
    assert label(window, (x, 20)) == gait


@pytest.mark.parametrize(("x", "leaves"), [(47.3, True), (46.7, True), (46.4, False)])
def test_a_click_on_the_threshold_takes_a_chest_out(x, leaves):
    window = by_the_east_door()
    assert (label(window, (x, 32.4)) == "Leave with the chest") == leaves


@pytest.mark.parametrize(("y", "wins"), [(0.7, True), (1, False)])
def test_a_click_by_the_edge_takes_the_captive_off(y, wins):
    bench = camp(victim=captive(10, 3, free=True), a=man(0, 11, 0.9))
    window = holding(bench, "victim").click((10, y))
    assert window.state.over == wins
    view = window.battle.stage.view
    assert wins or "under 1″ from the edge" in str(bench.engine.scenario.objective(view))


@pytest.mark.parametrize(("y", "slashes"), [(18, False), (18.3, True), (19, True)])
def test_a_move_says_whether_it_ends_against_the_canvas(y, slashes):
    """The last click is inside the tent, whose door is too far."""
    window = holding(camp(a=man(0, 24, 15.5, "sword"), victim=captive(24, 28, known_to=1)))
    assert label(window, (24, y)).endswith("can slash the tent · may hide here") == slashes
    battle = window.click((24, y)).battle.tool.battle
    assert bool(canvas_beside(battle, battle["a"])) == slashes


def test_one_who_stopped_short_of_cover_is_told_why_he_cannot_hide():
    pieces = {"a": man(0, 18, 20), "b": man(0, 15, 20), "e": man(1, 35, 20)}
    window = holding(hall(terrain={"w": wall(22, 18, 22.5, 22)}, **pieces)).click((20.5, 20))
    assert window.click("a").battle.message[0].endswith("must be within 1″ of cover to hide.")


def test_it_stays_a_run_if_only_that_keeps_the_captive_from_a_guard():
    bench = camp(a=man(0, 3.1, 10), victim=captive(10, 10, free=True), e=man(1, 12, 10))
    assert label(holding(bench), (7.27, 10)) == "Run 4.2″"


def test_it_stays_a_run_if_only_that_looks_into_a_tent():
    bench = camp(a=man(0, 17.55, 21.6), victim=captive(24, 28, known_to=1))
    assert holding(bench).click((21.7, 21.6)).state.terrain["red"].look == "open"


def test_a_burning_raider_is_promised_no_slash():
    raider = man(0, 24, 15.5, "sword", conditions=["ablaze"], deeds=["burning"])
    window = holding(camp(a=raider, victim=captive(24, 28, known_to=1)))
    assert label(window, (24, 18.3)) == "Walk 2.8″"


@pytest.mark.parametrize("x", [24.5, 26])
def test_without_measuring_the_tip_by_a_chest_does_not_tell_whether_a_walk_reaches(x):
    window = holding(hall(a=man(0, 20, 20), c=chest(x, 20), options={"free_measuring": False}))
    assert window.key("R").hover((x - 0.95, 20)).battle.tool.tip.title == "Claim this chest"


def test_a_carrier_who_has_moved_can_still_hand_his_chest_over():
    window = holding(hall(a=man(0, 20, 20), b=man(0, 23.8, 20), c=held("a"))).click((22.9, 20))
    assert "goes no further" in window.click("b").hover("a").battle.tool.tip.note
    window.click("a").click("a").press("Let go")
    assert window.state.pieces["c"].carriers == ("b",)


def test_a_carrier_in_combat_can_leave_the_chest_to_his_partner():
    pieces = {"a": man(0, 20, 20), "b": man(0, 19.1, 20), "e": man(1, 20.79, 20)}
    window = holding(hall(c=held("a", "b"), **pieces)).press("Let go")
    assert window.state.pieces["c"].carriers == ("b",)


def test_a_carrier_who_has_moved_is_put_down_like_anyone_else():
    window = holding(hall(a=man(0, 20, 20), c=held("a"), reserves=False, e=man(1, 40, 40)))
    assert not window.click((22, 20)).battle.selected
    assert window.battle.prompt().startswith("Nobody is left to move")
    assert "may let go" in window.click("a").battle.prompt()


@pytest.mark.parametrize(("start", "at"), [((8.7, 25.2), (9.8, 29.1)), ((2.5, 30), (8.9, 30))])
def test_a_click_on_a_round_tent_ends_near_enough_to_slash_it(start, at):
    pieces = {"a": man(0, *start, "sword"), "victim": captive(24, 20, known_to=1)}
    bench = camp(blue={"like": "teal-tent", "at": (10, 30)}, **pieces)
    battle = holding(bench).click(at).battle.tool.battle
    assert canvas_beside(battle, battle["a"]).id == "blue"


def test_a_click_on_a_carrier_who_is_too_far_to_help_says_so():
    pieces = {"a": man(0, 10, 20), "b": man(0, 30, 20, deeds=["moved"]), "c": held("b")}
    window = holding(hall(**pieces)).click("b")
    assert window.battle.tool.desk.selected == ["a"] and "chest" in window.battle.message[0]


def unseen_guards():
    guards = {"g": man(1, 24, 20, known_to=1), "h": man(1, 20, 23)}
    bench = camp(seat=1, victim=captive(24, 28, known_to=1), **guards)
    return holding(bench, "g", ("normal", "human"))


@pytest.mark.parametrize(("to", "shown"), [((24, 23), True), ((23.2, 19.5), False)])
def test_a_guard_is_told_when_a_move_would_show_him(to, shown):
    assert ("no longer unseen" in label(unseen_guards(), to)) == shown


def test_a_group_does_not_bring_an_unseen_guard_out_unasked():
    window = unseen_guards().press("Everyone").click((20, 25))
    assert "out into view" in window.screen.words and window.state.pieces["g"].secret
    assert not window.press("Move").state.pieces["g"].secret


@pytest.mark.parametrize(("look", "asks"), [("", True), ("open", False)])
def test_enter_asks_before_it_wastes_a_slash_at_an_unsearched_tent(look, asks):
    pieces = {"a": man(0, *AT_THE_BACK, "sword"), "victim": captive(24, 28, known_to=1)}
    window = Window().sit_at(camp("combat", look=look, **pieces), ("human", "normal"))
    assert window.battle.tool.decision.rule == "tent.cut"
    assert ("could still slash" in getattr(window.key("Enter").screen, "words", "")) == asks


@pytest.mark.parametrize(("deeds", "warned"), [(["wary"], True), ([], False)])
def test_a_group_is_told_when_it_would_outrun_the_captive(deeds, warned):
    pieces = {"a": man(0, 11, 10), "victim": captive(10, 10, free=True) | {"deeds": deeds}}
    window = holding(camp(**pieces))
    window.battle.tool.select(["a", "victim"])
    assert (
        "without an escort" in window.hover((19, 10)).settle().battle.tool.preview.label
    ) == warned


@pytest.mark.parametrize(("deeds", "warned"), [(["moved"], True), ([], False)])
def test_an_escort_may_go_ahead_of_a_captive_who_can_still_follow(deeds, warned):
    pieces = {"a": man(0, 11, 10), "victim": captive(10, 10, free=True) | {"deeds": deeds}}
    assert ("without an escort" in label(holding(camp(**pieces)), (15, 10))) == warned


@pytest.mark.parametrize(("deeds", "warned"), [(["moved"], True), ([], False)])
def test_the_captive_may_go_ahead_of_an_escort_who_can_still_follow(deeds, warned):
    bench = camp(a=man(0, 11, 10, deeds=deeds), victim=captive(10, 10, free=True))
    assert ("without an escort" in label(holding(bench, "victim"), (6.5, 10))) == warned


def test_an_escort_is_told_that_a_stunned_captive_cannot_follow():
    stunned = captive(10, 10, free=True) | {"stance": "stunned"}
    assert "without an escort" in label(holding(camp(a=man(0, 11, 10), victim=stunned)), (15, 10))


def test_a_move_that_would_be_refused_is_not_labelled_as_a_walk():
    six = {f"g{n}": man(1, 23 + n % 3, 19.35 + n // 3) for n in range(6)}
    full = camp(look="open", seat=1, a=man(1, 24, 23), **six)
    tool = holding(full, players=("human", "human")).hover((24.6, 20.9)).battle.tool
    assert (tool.tip.rule, tool.preview.label, tool.preview.colour) == ("tent.secret", "", BAD)


def test_the_place_where_he_stands_is_not_too_far():
    window = holding(hall(a=man(0, 20, 20)))
    assert [label(window, at) for at in [(22, 20), (20, 20)]] == ["Walk 2″", ""]
