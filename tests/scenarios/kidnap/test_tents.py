from math import pi, radians

import pytest
from msgspec.structs import replace

from game.board.lines import polar
from game.board.measure import CONTACT, SLACK, gap
from game.engine.actions import Choose, Done, Move, Pick
from game.engine.errors import Refusal
from game.engine.piecemeal import finished
from game.rules.mordheim import previews
from game.rules.mordheim.charges import Charge
from game.rules.mordheim.fleeing import flee
from game.rules.mordheim.hiding import Hide
from game.rules.mordheim.shooting import Shoot
from game.scenarios.kidnap.canvas import with_hole
from game.scenarios.kidnap.damage import DigOut, Torch, canvas_beside
from game.scenarios.kidnap.tents import floor, openings, tent_at
from tests.rules.mordheim.skirmish import WIDE, dice, man, needed, scenery
from tests.scenarios.kidnap.camp import AT_THE_BACK, DOOR, ENGINE, FACING, INSIDE, camp, captive

SIX = {f"g{n}": man(1, 23 + n % 3, 19.3 + 0.8 * (n // 3)) for n in range(6)}


def test_a_move_pauses_on_revealing_a_tent_and_may_become_a_charge():
    bench = camp(a=man(0, 24, 25.5), g=man(1, *INSIDE))
    assert bench.refused(Charge("a", "g")) == bench.refused(Charge("a", "nobody"))
    bench.act(Move("a", ((24, 25.5), INSIDE)))
    assert bench["a"].at == pytest.approx((24, 23.2 + WIDE / 2), abs=0.01)
    assert (bench.state.terrain["red"].look, bench["g"].secret) == ("open", False)
    assert not bench["a"].has("ran")
    assert bench.act(Charge("a", "g"))["a"].touching == ("g",)


def test_a_move_past_two_doors_pauses_at_the_first_and_cannot_be_taken_back():
    bench = camp(blue={"at": (28, 20)}, a=man(0, 21, 22), g=man(1, 23, 20), victim=captive(25, 20))
    result = ENGINE.apply(bench.state, Move("a", ((21, 22), (28, 22))))
    assert [it.detail for it in result.events if it.rule == "tent.reveal"] == [
        "Inside: the captive, g"
    ]
    assert result.sealed


def test_nothing_is_seen_from_behind_the_door():
    bench = camp(a=man(0, 26.2, 18), g=man(1, *INSIDE)).act(Move("a", ((26.2, 18), (26.1, 21))))
    assert bench["g"].secret and bench["a"].at == (26.1, 21)


def test_what_closed_tents_hold_changes_nothing_for_the_attacker():
    def as_the_attacker_knows_it(guard, victim):
        bench = camp(a=man(0, 28, 24), g=man(1, *guard, "sling"), victim=captive(*victim))
        run = bench.refused(Move("a", ((28, 24), (34, 24))))
        bench.act(Done(), Done())
        asked = bench.pending.seat, bench.pending.rule
        return (
            run,
            asked,
            ENGINE.view(bench.state, 0),
            [it for it in bench.events if it.known_to(0)],
        )

    one = as_the_attacker_knows_it((24, 20.7), (24, 28))
    assert one == as_the_attacker_knows_it((23, 27.5), INSIDE)
    assert one[:2] == (None, (1, "mordheim.shoot"))
    assert one[2].pieces["victim"].at is None


def test_an_occupant_is_secret_until_he_steps_out():
    bench = camp(seat=1, g=man(1, *INSIDE), h=man(1, 24, 20.6))
    bench.act(Move("g", (INSIDE, (23, 19.5))), Move("h", ((24, 20.6), (24, 22))))
    assert {it.piece for it in bench.events if it.known_to(0)} == {"h"}
    assert (bench["g"].secret, bench["h"].secret) == (True, False)
    assert ENGINE.scenario.holds_secrets(bench.state)


def test_a_secret_move_never_waits_behind_a_charge_where_it_could_be_read():
    wild = man(1, 10, 10, traits=["frenzied"])
    bench = camp(seat=1, g=man(1, *INSIDE), wild=wild, a=man(0, 17, 10), b=man(0, 13, 12))
    move = Move("g", (INSIDE, (23, 19.5)))
    assert bench.refused(move) == "mordheim.frenzy"
    assert bench.act(Charge("wild", "a"), Done(), move)["g"].at == (23, 19.5)


def test_a_guess_puts_the_unseen_in_closed_tents():
    view = ENGINE.view(camp(g=man(1, 23, 20), victim=captive(*INSIDE)).state, 0)
    guesses = [ENGINE.imagine(view, seed, guess=True).pieces["victim"].at for seed in range(8)]
    assert {round(y / 4) for _, y in guesses} == {5, 7}


def test_a_tent_holds_six():
    bench = camp(seat=1, a=man(1, 24, 22), **SIX)
    assert bench.refused(Move("a", ((24, 22), (24, 21)))) == "tent.secret"
    with pytest.raises(Refusal, match="no more than 6"):
        camp(a=man(1, 24, 21), **SIX)


def test_a_full_tent_may_be_passed_by_and_has_no_room_for_an_attacker_either():
    bench = camp(look="open", a=man(0, 24, 22.5), **SIX)
    assert bench.refused(Move("a", ((24, 22.5), (24, 21.1)))) == "tent.secret"
    assert bench.act(Move("a", ((24, 22.5), (27, 21.5))))["a"].at == (27, 21.5)


def test_the_unseen_who_fill_a_tent_cause_no_refusal():
    assert camp(a=man(0, 24, 25), **SIX).refused(Move("a", ((24, 25), (24, 21)))) is None


def test_one_who_blunders_into_a_full_tent_stops_at_its_door():
    dazed = man(1, 24, 23, conditions=["stupefied"], heading=-pi / 2)
    bench = camp(seat=1, a=dazed, **SIX).act(Done(), dice=dice(shamble=[1]))
    assert DOOR[1] < bench["a"].at[1] < DOOR[1] + 0.01


def test_canvas_and_the_narrow_door_stop_bases():
    bench = camp(look="open", a=man(0, 24, 17), ogre=man(0, 24, 23, radius=0.78))
    assert bench.refused(Move("a", ((24, 17), INSIDE))) == "mordheim.move"
    assert bench.refused(Move("ogre", ((24, 23), (24, 20)))) == "mordheim.move"


def test_one_warrior_shoots_from_a_tent_with_one_hand():
    bench = camp(
        "shooting",
        seat=1,
        a=man(0, 24, 25),
        g=man(1, 23.6, 20.7, "sling", "bow"),
        h=man(1, 24.4, 20.7, "sling"),
        back=man(1, 24, 19.3, "sling"),
    )
    assert bench.refused(Shoot("g", "a", "bow")) == "tent.cramped"
    assert bench.refused(Shoot("back", "a")) == "tent.shooting"
    bench.act(Shoot("g", "a"), dice=dice(shoot=[1]))
    assert (bench.refused(Shoot("h", "a")), bench["g"].secret, bench["h"].secret) == (
        "tent.shooting",
        False,
        True,
    )


def test_a_tent_has_one_shot_in_each_turn_from_its_door_or_a_hole():
    bench = with_holes(camp(seat=1, a=man(0, 24, 10), g=man(1, *INSIDE, "sling")), 24)
    bench.act(Done(), Shoot("g", "a"), dice=dice(shoot=[1]))
    while (bench.state.turn, bench.state.seat) != (2, 1):
        bench.act(Done())
    assert bench.act(Done()).refused(Shoot("g", "a")) is None


def test_a_shot_within_a_tent_needs_no_opening_and_leaves_the_one_shot_out():
    inside = {"a": man(0, 25.1, 19.3), "back": man(1, 22.9, 19.3, "sling", "bow")}
    inside |= {"g": man(1, 24, 20.7, "sling"), "late": man(1, 22.9, 20.2, "sling")}
    bench = camp("shooting", look="open", seat=1, far=man(0, 24, 25, traits=["large"]), **inside)
    assert bench.refused(Shoot("back", "a", "bow")) == "tent.cramped"
    assert bench.refused(Shoot("back", "far", "sling")) == "tent.shooting"
    bench.act(Shoot("back", "a", "sling"), Shoot("g", "far"), dice=dice(shoot=[1, 1]))
    assert (bench.pending.pieces, bench.refused(Shoot("late", "a"))) == (("late",), None)


def test_a_slingers_first_shot_within_a_tent_earns_him_no_shot_out_of_it():
    inside = {
        "a": man(0, 25.1, 19.3),
        "g": man(1, 23.6, 20.7, "sling"),
        "h": man(1, 24.4, 20.7, "sling"),
    }
    bench = camp("shooting", look="open", seat=1, far=man(0, 24, 25, traits=["large"]), **inside)
    bench.act(Shoot("g", "far", quick=True), Shoot("h", "a", quick=True), dice=dice(shoot=[1, 1]))
    assert [bench.refused(Shoot(it, "far")) for it in "gh"] == [None, "tent.shooting"]


@pytest.mark.parametrize(("y", "weapon", "needs"), [(25, "bow", 5), (19.3, "sling", 4)])
def test_one_inside_a_tent_is_in_cover_from_those_outside(y, weapon, needs):
    bench = camp("shooting", look="open", a=man(0, 24, y, weapon), g=man(1, 24, 20.7))
    assert needed(bench.act(Shoot("a", "g")), "shoot") == [needs]


def test_a_halberdier_inside_draws_his_dagger():
    bench = camp(
        "combat",
        dice(hit=[1, 1]),
        look="open",
        a=man(0, 24, 20.5, "halberd", "dagger", i=5),
        g=man(1, 24, 20.5 - WIDE),
    )
    assert bench.told("tent.cramped") and bench.told("mordheim.hit")[0].text.endswith("dagger")


def test_the_stunned_are_dragged_to_the_side_their_player_picks():
    script = dice(hit=[6], wound=[4], injury=[3])
    bench = camp(
        "combat", script, look="open", a=man(0, 24, 21.2 + WIDE, "mace", i=5), g=man(1, *DOOR)
    )
    assert (bench.pending.seat, bench.pending.rule) == (0, "tent.drag")
    bench.act(Choose("drag"))
    assert (bench.pending.seat, bench.refused(Done())) == (1, "tent.drag")
    x, y = bench.act(Choose("left"))["g"].at
    assert 24.9 < x < 26 and y > 21.6 and not bench["a"].touching


def lying(at=DOOR, **others):
    """The attacker's turn ends with his own `a` stunned."""
    stunned = man(0, *at, stance="stunned")
    return camp("combat", look="open", options={"tent_damage": False}, a=stunned, **others)


@pytest.mark.parametrize(
    ("others", "asked"),
    [
        ({"b": man(0, 24, 22.1), "g": man(1, 24, 20.3)}, [0, 1]),
        ({"g": man(1, 24, 20.3)}, [1]),
        ({"b": man(0, 24, 22.1, stance="knocked-down")}, []),
        ({"b": man(0, 24, 22.1, conditions=["tangled"])}, []),
        ({"victim": captive(24, 20.3)}, []),
        ({"at": (24, 22.5), "b": man(0, 24, 23.4)}, []),
    ],
    ids=["both sides", "an enemy", "one who is down", "tangled", "the captive", "clear already"],
)
def test_each_side_with_a_warrior_standing_by_may_clear_the_doorway(others, asked):
    bench, seats = lying(**others), []
    while bench.pending.rule == "tent.drag":
        seats.append(bench.pending.seat)
        bench.act(Done())
    assert seats == asked


def test_the_stunned_are_dragged_only_to_free_ground_within_two_inches():
    bench = lying((24, 20.8), b=man(0, 24, 19.9), ogre=man(0, 22.7, 22.1, radius=0.78))
    assert bench.act(Choose("drag"))["a"].at[0] > 24.9, "there is no choice of side"


def test_nobody_is_dragged_into_contact_with_an_enemy():
    bench = lying(b=man(0, 24, 20.3), g=man(1, 25.71, 21.65)).act(Choose("drag"), Choose("left"))
    assert bench["a"].at[0] > 24.9 and not bench["a"].touching


def test_an_attacker_who_is_dragged_up_to_another_door_sees_in():
    bench = lying(b=man(0, 24, 20.3), blue={"at": (28.2, 22.2), "angle": 90}).act(Choose("drag"))
    assert bench.state.terrain["blue"].look == ""
    assert bench.act(Choose("left")).state.terrain["blue"].look == "open"


def test_nobody_is_dragged_onto_one_who_waits_unseen_in_the_next_doorway():
    beside = {"at": (26.4, 22.85), "angle": 90}
    pieces = {"b": man(1, 24, 20.3), "g": man(1, 25.6, 22.85)}
    bench = camp("combat", look="open", blue=beside, a=man(1, *DOOR, stance="stunned"), **pieces)
    assert bench["g"].secret and bench.act(Choose("drag"))["a"].at[0] < 24, "no choice of side"


def cutter(*gear, **more):
    return camp("combat", a=man(0, *AT_THE_BACK, *gear), **more)


def test_only_a_blade_cuts_and_only_with_the_option_on():
    assert cutter("sword").pending.rule == "tent.cut"
    assert cutter("bow", "mace").pending.seat == 1
    assert cutter("sword", options={"tent_damage": False}).pending.seat == 1


@pytest.mark.parametrize(
    ("at", "gear", "needs"),
    [
        (AT_THE_BACK, ("mace", "dagger"), [3]),
        (AT_THE_BACK, ("halberd",), [2]),
        ((24, 19.3), ("halberd", "dagger"), [3]),
    ],
)
def test_he_cuts_once_a_turn_with_the_blades_that_he_has_room_for(at, gear, needs):
    bench = camp("combat", a=man(0, *at, *gear)).act(Pick("a"), dice={"tent.cut": [1]})
    assert [it.target.needed for it in bench.rolls("tent.cut")] == needs
    assert bench.state.seat == 1


@pytest.mark.parametrize(("look", "stance"), [("", "standing"), ("open", "knocked-down")])
def test_neither_the_unseen_nor_the_fallen_cut(look, stance):
    assert camp("combat", look=look, seat=1, g=man(1, 24, 19.3, stance=stance)).state.seat == 0


def test_even_a_cut_that_fails_ends_his_hiding():
    bench = camp("combat", a=man(0, *AT_THE_BACK, conditions=["hidden"]))
    assert not bench.act(Pick("a"), dice={"tent.cut": [1]})["a"].has("hidden")


def test_a_wound_opens_a_hole_and_shows_the_inside():
    bench = cutter("sword", "dagger", g=man(1, 23, 20)).act(Pick("a"), dice={"tent.cut": [2, 3]})
    assert [(it.target.needed, it.happened) for it in bench.rolls("tent.cut")] == [
        (3, False),
        (3, True),
    ]
    assert openings(bench.state.terrain["red"])[1].at == pytest.approx((24, 18.8))
    assert (bench.state.facts.damage, bench["g"].secret) == ({"red": 1}, False)


def at_the_hole():
    return cutter("sword", g=man(1, 23, 20, "mace")).act(Pick("a"), Done(), dice={"tent.cut": [6]})


def through_the_hole(die):
    return at_the_hole().act(Move("a", (AT_THE_BACK, (24, 20.5))), dice={"tent.tangle": [die]})


def test_the_odds_of_a_charge_allow_for_the_hole_on_its_way():
    bench = at_the_hole()
    odds = previews.charge_odds(bench.referee, bench["a"], bench["g"])
    unhindered = previews.blow_odds(bench.referee, bench["a"], bench["g"])
    assert odds.tests[-1].label == "Slip through the hole"
    assert odds.wounded == pytest.approx(unhindered.wounded / 2), "Initiative 3"


def test_a_passed_test_takes_him_through_the_hole():
    bench = through_the_hole(3)
    assert (bench["a"].at, bench.rolls("tent.tangle")[0].happened) == ((24, 20.5), False)


@pytest.mark.parametrize(
    ("path", "rolls", "end"),
    [
        (((23, 18.7),), [], (23, 18.7)),
        (((23, 18.799),), [], (23, 18.799)),
        (((23, 18.8),), [1], (23, 18.8)),
        (((23, 19.5), (23, 18)), [1, 1], (23, 18)),
        (((23, 19.5), (25, 19.5), (25, 18)), [6], (23, 18.8)),
        (((23, 19.5), (25, 19.5), (25, 18)), [1, 6], (25, 18.8)),
    ],
    ids=[
        "up to it",
        "a hair short",
        "into it",
        "in and out",
        "caught in the first",
        "caught in the second",
    ],
)
def test_each_passage_of_a_hole_takes_its_own_test(path, rolls, end):
    bench = with_holes(camp(look="open", a=man(0, 23, 18)), 23, 25)
    if 6 not in rolls:
        assert len(bench.referee.hurdles(bench["a"], ((23, 18), *path))) == len(rolls)
    bench.act(Move("a", ((23, 18), *path)), dice={"tent.tangle": rolls})
    assert (len(bench.rolls("tent.tangle")), bench["a"].at) == (len(rolls), pytest.approx(end))


def test_the_tangled_defend_at_half_skill_until_their_next_turn():
    bench = through_the_hole(4)
    assert bench["a"].at == pytest.approx((24, 18.8))
    bench.act(Done(), Charge("g", "a"), Done(), dice=dice(hit=[1]))
    assert [(it.piece, it.roll.target.needed) for it in bench.told("mordheim.hit")] == [("g", 3)]
    assert "against 2 (halved)" in repr(bench.told("mordheim.hit")[0].roll.target)
    assert not bench["a"].has("tangled")


def collapsed(escape):
    bench = cutter("sword", facts={"damage": {"red": 3}}, g=man(1, 23, 20), victim=captive(25, 20))
    return bench.act(Pick("a"), dice={"tent.cut": [6], "tent.escape": [escape]})


def test_a_collapse_traps_those_inside_until_they_pass_a_test():
    bench = collapsed(escape=4)
    assert bench.state.terrain["red"].look == "collapsed"
    assert bench.state.facts.trapped == {"g": "red", "victim": "red"}
    assert bench.act(Done()).refused(Charge("a", "g"))
    free = collapsed(escape=3)
    assert "g" in free.pending.pieces and free["g"].at[1] > 21.2
    assert len(free.rolls("tent.escape")) == 1, "the captive takes no test"


@pytest.mark.parametrize("angle", [0, 127, 240, 330])
def test_one_tangled_in_a_hole_is_trapped_however_the_tent_is_turned(angle):
    def behind(inches):
        return polar((24, 28), radians(angle - 90), inches)

    pieces = {"a": man(0, *behind(2)), "b": man(0, *polar((24, 28), radians(angle), 2.05))}
    bench = camp(blue={"angle": angle, "look": "open"}, facts={"damage": {"blue": 3}}, **pieces)
    bench.referee.put_terrain(with_hole(bench.state.terrain["blue"], behind(2)))
    bench.act(Move("a", (behind(2), behind(0))), Done(), dice={"tent.tangle": [6]})
    bench.act(Pick("b"), dice={"tent.cut": [6]})
    assert (bench["a"].has("trapped"), bench["a"].has("tangled")) == (True, False)


def round_tent(*cuts, **pieces):
    """The blue tent is round and open, with holes so many inches east of the middle of its back."""
    bench = camp(blue={"like": "teal-tent", "look": "open"}, **pieces)
    for east in cuts:
        bench.referee.put_terrain(with_hole(bench.state.terrain["blue"], (24 + east, 26)))
    return bench


@pytest.mark.parametrize("x", [23.7, 24, 24.2])
def test_a_wide_gap_in_a_round_tent_takes_one_test_and_holds_him_inside(x):
    def entering(die):
        bench = round_tent(-0.5, 0.5, a=man(0, x, 25.5))
        return bench.act(Move("a", ((x, 25.5), (x, 28))), dice={"tent.tangle": [die]})

    assert len(entering(1).rolls("tent.tangle")) == 1
    caught = entering(6)
    assert caught["a"].has("tangled") and tent_at(caught.referee, caught["a"].at)


def test_one_turned_back_at_a_hole_has_its_test_still_to_take():
    dazed = man(1, 24, 18, conditions=["stupefied"], heading=pi / 2)
    guards = SIX | {"g1": man(1, 24, 20.9)}
    bench = with_holes(camp(look="open", seat=1, a=dazed, **guards), 24)
    bench.act(Done(), dice=dice(shamble=[1]))
    assert bench.told("tent.cramped") and not bench.rolls("tent.tangle")
    assert len(bench.referee.hurdles(bench["a"], (bench["a"].at, INSIDE))) == 1


def under_the_wreck(phase, blue=FACING, seat=0, **pieces):
    trapped = {key: "red" for key, it in pieces.items() if it["at"] is None}
    script = {"tent.escape": [1]}
    return camp(phase, script, "collapsed", blue, seat=seat, facts={"trapped": trapped}, **pieces)


def test_neither_the_fallen_the_dead_nor_the_freed_captive_crawl_out():
    down, free = man(0, None, None, stance="stunned"), captive(None, None, free=True)
    bench = under_the_wreck(
        "recovery", a=down, victim=free, b=man(0, None, None, fate="out-of-action")
    )
    assert bench["b"].at is None
    assert bench["a"].has("trapped") and bench["victim"].has("trapped")


@pytest.mark.parametrize("y", [21.6, 21.62 + WIDE])
def test_one_who_crawls_out_touches_no_enemy_and_looks_about_him(y):
    bench = under_the_wreck("recovery", a=man(0, None, None), g=man(1, 24, y))
    assert gap(bench["a"], bench["g"]) > CONTACT and not bench["a"].has("trapped")
    assert bench.state.terrain["blue"].look == "open"


@pytest.mark.parametrize(
    "neighbour", [{"at": (24, 22.4)}, scenery("wall", 23, 21.3, 25, 22)], ids=["a tent", "a wall"]
)
def test_he_crawls_out_beside_the_wreck_and_clear_of_what_stands_at_its_door(neighbour):
    bench = under_the_wreck("recovery", neighbour, a=man(0, None, None))
    assert 0 < gap(bench["a"], floor(bench.state.terrain["red"])) < 0.25
    assert gap(bench["a"], bench.state.terrain["blue"]) > -SLACK


def test_enemies_all_round_the_wreck_do_not_keep_him_under_it():
    ring = [(x, y) for x in (22.6, 24, 25.4) for y in (18.35, 21.65)]
    ring += [(x, y) for x in (21.95, 26.05) for y in (19.3, 20.7)]
    guards = {f"g{n}": man(1, *at) for n, at in enumerate(ring)}
    bench = under_the_wreck("recovery", a=man(0, None, None), **guards)
    assert bench["a"].at and all(gap(bench["a"], bench[it]) > CONTACT for it in guards)


@pytest.mark.parametrize(("y", "wary"), [(27, True), (35, False)])
def test_one_who_crawls_out_near_an_enemy_may_not_run(y, wary):
    bench = under_the_wreck("recovery", a=man(0, None, None), g=man(1, 28, y))
    assert bench["a"].at and bench["a"].has("wary") == wary


def test_one_who_crawls_out_spots_the_hidden():
    lurker = man(1, 26.1, 24, conditions=["hidden"])
    bench = under_the_wreck("recovery", a=man(0, None, None), g=lurker)
    assert [(it.piece, it.target) for it in bench.told("mordheim.hide")] == [("a", "g")]
    assert not bench["a"].has("wary")


def test_an_enemy_spotted_by_the_first_to_crawl_out_does_not_keep_the_second_from_running():
    pieces = {"a": man(0, None, None), "b": man(0, None, None)}
    pieces["g"] = man(1, 26.1, 24, conditions=["hidden"])
    trapped = {"trapped": {"a": "red", "b": "red"}}
    bench = camp("recovery", {"tent.escape": [1, 1]}, "collapsed", FACING, facts=trapped, **pieces)
    assert not bench["g"].has("hidden") and gap(bench["b"], bench["g"]) < 8
    assert not bench["b"].has("wary")


def test_digging_ends_his_hiding_with_no_need_to_spot_him():
    digger = man(0, *AT_THE_BACK, conditions=["hidden"])
    bench = under_the_wreck("shooting", a=digger, victim=captive(None, None)).act(DigOut("a"))
    assert not bench["a"].has("hidden") and not bench.told("mordheim.hide")


def test_a_collapse_ends_the_hiding_of_those_inside():
    lurker = man(1, 23, 20, conditions=["hidden"])
    bench = cutter("sword", look="open", facts={"damage": {"red": 3}}, g=lurker)
    bench.act(Pick("a"), dice={"tent.cut": [6], "tent.escape": [6]})
    assert bench["g"].conditions == ("trapped",)


@pytest.mark.parametrize(("look", "refusal"), [("", "victim.dig-out"), ("open", None)])
def test_the_unseen_do_not_dig_from_the_next_doorway(look, refusal):
    pieces = {"victim": captive(None, None), "g": man(1, 24, 21.62), "h": man(1, *AT_THE_BACK)}
    bench = under_the_wreck("shooting", FACING | {"at": (24, 22.4), "look": look}, 1, **pieces)
    assert bench.refused(DigOut("g")) == refusal


def test_digging_takes_hands_and_a_whole_shot():
    diggers = {"a": man(0, *AT_THE_BACK, "bow"), "b": man(0, 22, 20, "sling")}
    diggers |= {"c": man(0, 22, 19), "dog": man(0, 26, 20, traits=["animal"])}
    bench = under_the_wreck("shooting", victim=captive(None, None), g=man(1, 20, 14), **diggers)
    bench.act(Shoot("b", "g", quick=True), dice=dice(shoot=[1]))
    assert bench.refused(DigOut("b")) == bench.refused(DigOut("dog")) == "victim.dig-out"
    assert bench.act(DigOut("a")).refused(Shoot("a", "g")) == "mordheim.shoot"
    assert bench.refused(DigOut("c")) == "victim.dig-out"


def test_the_captive_is_dug_out_by_one_who_touches_the_wreck():
    bench = collapsed(escape=6).act(Done(), Done())
    assert bench.refused(DigOut("spare-0-0")) == "victim.dig-out"
    bench.act(DigOut("a"))
    assert bench["victim"].seat == 0 and "victim" not in bench.state.facts.trapped


@pytest.mark.parametrize(("start", "refusal"), [(15, None), (13, "victim.dig-out")])
def test_one_who_ran_has_no_shot_to_give_up_for_digging(start, refusal):
    trapped = {"trapped": {"victim": "red"}}
    bench = camp(
        look="collapsed",
        facts=trapped,
        victim=captive(None, None),
        a=man(0, 24, start),
        b=man(0, 22, 20),
    )
    bench.act(Move("a", ((24, start), AT_THE_BACK)), Done())
    assert (bench.refused(DigOut("a")), bench.refused(DigOut("b"))) == (refusal, None)


def test_fire_wounds_a_tent_twice_and_burns_in_the_defenders_recovery():
    bench = camp("shooting", a=man(0, 24, 15, "tufenk"), c=man(0, 22, 15, "bow"), g=man(1, *INSIDE))
    assert bench.refused(Torch("c", "red")) == "tent.fire"
    script = dice(shoot=[3], wound=[4, 2], douse=[3]) | {"tent.fire": [4], "tent.escape": [6]}
    bench.act(Torch("a", "red"), dice=script)
    assert needed(bench, "wound") == [4, 2]
    assert (bench["g"].has("trapped"), bench["g"].wounds_lost) == (True, 0)


def torcher(y=15, **more):
    """`c` has a shot at `g`, which keeps the phase open."""
    return camp(
        "shooting", a=man(0, 24, y, "tufenk"), c=man(0, 5, 5, "bow"), g=man(1, 9, 5), **more
    )


@pytest.mark.parametrize(
    ("tent", "more"),
    [
        ("nowhere", {}),
        ("red", {"y": 10}),
        ("red", {"look": "collapsed"}),
        ("red", {"options": {"tent_damage": False}}),
        ("blue", {"y": 18, "blue": FACING}),
    ],
    ids=["no such tent", "out of range", "fallen", "no tent damage", "out of sight"],
)
def test_tents_that_cannot_be_set_alight(tent, more):
    assert torcher(**more).refused(Torch("a", tent)) == "tent.fire"


def test_a_tent_that_is_partly_in_sight_can_be_set_alight():
    assert torcher(18, blue={"at": (29, 22)}).refused(Torch("a", "blue")) is None


def test_an_unmeasured_shot_at_a_tent_may_fall_short_and_is_spent():
    bench = torcher(10, options={"free_measuring": False}).act(Torch("a", "red"))
    assert (bench.rolls("mordheim.shoot"), bench.refused(Torch("a", "red"))) == (
        [],
        "mordheim.shoot",
    )


@pytest.mark.parametrize("facts", [{"burning": ["red"]}, {"damage": {"red": 2}}])
def test_a_tent_that_burns_already_or_has_just_fallen_does_not_catch(facts):
    bench = torcher(facts=facts).act(Torch("a", "red"), dice=dice(shoot=[6], wound=[6]))
    assert bench.state.facts.damage["red"] and not bench.rolls("tent.fire")


@pytest.mark.parametrize(("douse", "wounds", "look"), [(4, [1], ""), (3, [6, 1], "collapsed")])
def test_a_fire_ends_when_it_goes_out_or_its_own_tent_falls(douse, wounds, look):
    facts = {"burning": ["red", "blue"], "damage": {"red": 2}}
    bench = camp("recovery", dice(douse=[douse, 3], wound=wounds), seat=1, facts=facts)
    assert (bench.state.facts.burning, bench.state.terrain["red"].look) == (("blue",), look)


def test_one_who_hid_behind_a_tent_is_seen_as_it_falls():
    pieces = {"a": man(0, 20, 23, "tufenk"), "c": man(0, 19, 23, "bow"), "e": man(1, 9, 5)}
    bench = camp(seat=1, facts={"damage": {"red": 2}}, g=man(1, 26.1, 19), **pieces)
    assert bench.act(Hide("g"), Done(), Done(), Done())["g"].has("hidden")
    bench.act(Torch("a", "red"), dice=dice(shoot=[6], wound=[6]))
    assert bench.refused(Shoot("c", "g")) is None


def test_a_preview_shows_where_a_move_will_pause():
    bench = camp(a=man(0, 24, 25.5))
    plan = previews.plan_move(bench.referee, bench["a"], INSIDE)
    assert bench.act(plan.action)["a"].at == plan.halt


def cut_open():
    """He stands at a hole in the back of an empty tent, whose door is on the far side."""
    return cutter("sword").act(Pick("a"), Done(), dice={"tent.cut": [6]}).referee


@pytest.mark.parametrize(("goal", "tests"), [((24, 22), 0), ((24, 40), 0), ((24, 20.5), 1)])
def test_a_suggested_move_goes_round_a_hole_unless_that_is_far_longer(goal, tests):
    battle = cut_open()
    plan = previews.plan_move(battle, battle["a"], goal)
    assert len(battle.hurdles(battle["a"], plan.path)) == tests
    assert plan.reaches == (goal[1] < 30)


def test_a_group_goes_round_a_hole():
    battle = cut_open()
    (move,) = finished(previews.plan_group(battle, ["a"], (24, 24))).moves
    assert not battle.hurdles(battle["a"], move.path) and move.path[-1][1] > 21.2


@pytest.mark.parametrize("walk_only", [False, True])
def test_a_click_against_the_canvas_just_inside_a_hole_is_a_short_walk(walk_only):
    battle, goal = cut_open(), (23, 19.15)
    alone = previews.plan_move(battle, battle["a"], goal, walk_only=walk_only)
    (in_company,) = finished(previews.plan_group(battle, ["a"], goal, walk_only=walk_only)).moves
    assert alone.cost < 2 and in_company.path[-1] == pytest.approx(alone.path[-1], abs=0.1)


@pytest.mark.parametrize(
    ("seat", "found", "slashed"), [(0, False, "blue"), (0, True, "red"), (1, False, "red")]
)
def test_a_raider_who_touches_two_tents_cuts_the_unsearched_one(seat, found, slashed):
    inside = {"victim": captive(*INSIDE)} if found else {}
    battle = camp(look="open", a=man(seat, *AT_THE_BACK), **inside).referee
    beside = 24, AT_THE_BACK[1] - (20 - AT_THE_BACK[1]) - 0.02
    battle.put_terrain(replace(battle.terrain["red"], id="blue", look="", at=beside, angle=180))
    assert canvas_beside(battle, battle["a"]).id == slashed


def with_a_double_hole(comer, **options):
    """Two have cut the back of the red tent side by side, and stood aside for `c`."""
    cutters = {"a": man(0, 23.6, 18.35), "b": man(0, 24.4, 18.35)}
    bench = camp("combat", look="open", c=comer, options=options, **cutters)
    bench.act(Pick("a"), Pick("b"), dice={"tent.cut": [6, 6]})
    while (bench.state.seat, bench.state.phase) != (0, "movement"):
        bench.act(Done())
    bench.referee.place("a", (21, 17))
    bench.referee.place("b", (27, 17))
    return bench


def test_holes_that_overlap_take_one_test_and_are_previewed_so():
    bench, move = with_a_double_hole(man(0, 24, 16)), Move("c", ((24, 16), (24, 20)))
    previewed = bench.referee.hurdles(bench["c"], move.path)
    assert (
        len(previewed) == len(bench.act(move, dice={"tent.tangle": [1]}).rolls("tent.tangle")) == 1
    )


def test_a_large_model_gets_in_by_no_hole_however_wide():
    bench, path = with_a_double_hole(man(0, 24, 16, radius=0.7874)), ((24, 16), (24, 20))
    assert bench.refused(Move("c", path)) == "tent.cramped"
    assert not bench.act(dice={"tent.tangle": [1]}).referee.halt(bench["c"], path).passes()


def before_an_open_way_through(radius, inside, **others):
    places = [
        (24 + side * x, y) for side in (-1, 1) for x, y in ((1.15, 19.25), (0.9, 20), (1.15, 20.75))
    ]
    aside = {f"g{n}": man(1, *at) for n, at in enumerate(places[:inside])}
    bench = camp(look="open", seat=1, a=man(1, 24, 17.9, radius=radius, m=5), **aside, **others)
    for cut in ((23.6, 18), (24.4, 18), (23.6, 22), (24.4, 22)):
        bench.referee.put_terrain(with_hole(bench.state.terrain["red"], cut))
    return bench


NO_ROOM = pytest.mark.parametrize(
    ("radius", "inside"), [(WIDE / 2, 6), (0.7874, 0)], ids=["a seventh", "a large model"]
)


@NO_ROOM
def test_one_who_has_no_room_in_a_tent_is_routed_round_it(radius, inside):
    bench = before_an_open_way_through(radius, inside, e=man(0, 24, 23.5))
    assert bench.refused(previews.plan_move(bench.referee, bench["a"], (24, 30)).action) is None
    assert bench.act(Charge("a", "e"))["a"].touching == ("e",)


@NO_ROOM
def test_one_who_has_no_room_in_a_tent_charges_round_it_at_an_enemy_by_its_far_side(radius, inside):
    bench = before_an_open_way_through(radius, inside, e=man(0, 24, 21.7))
    assert bench.act(Charge("a", "e"))["a"].touching == ("e",)


@NO_ROOM
def test_one_who_has_no_room_in_a_tent_flees_round_it(radius, inside):
    bench = before_an_open_way_through(radius, inside).act(dice={"mordheim.flee": [3, 4]})
    flee(bench.referee, "a", away_from=((24, 17),))
    assert bench["a"].at[1] > 21.2


@NO_ROOM
def test_one_who_has_no_room_in_a_tent_cannot_pass_through_it(radius, inside):
    bench, through = before_an_open_way_through(radius, inside), ((24, 17.9), (24, 22.5))
    rule = "tent.secret" if inside else "tent.cramped"
    assert bench.refused(Move("a", through)) == rule
    halt = bench.referee.halt(bench["a"], through)
    assert halt.inches < 0.9 and not halt.passes(), "nor if the move is not his choice"


def test_a_miss_after_a_cut_does_not_deny_the_hole():
    bench = cutter("sword", "dagger").act(Pick("a"), dice={"tent.cut": [6, 1]})
    first, second = (
        it.text for it in bench.events if it.rule == "tent.cut" and it.roll is not None
    )
    assert first.endswith("slashes the red tent") and second.endswith("cuts no further")


def with_holes(bench, *places):
    referee = bench.referee
    for x in places:
        referee.put_terrain(with_hole(referee.terrain["red"], (x, 18.35)))
    return bench


def test_the_seam_of_two_holes_takes_a_test_too():
    bench = with_holes(camp(look="open", a=man(0, 24, 17.5)), 23.46, 24.54)
    assert len(bench.act(Move("a", ((24, 17.5), (24, 19.6)))).rolls("tent.tangle")) == 1


@pytest.mark.parametrize(("die", "freed"), [(6, False), (1, True)])
def test_one_who_is_tangled_cannot_free_the_captive(die, freed):
    pieces = {"victim": captive(24, 20.2), "a": man(0, 24, 17.5)}
    bench = with_holes(camp(look="open", dice={"tent.tangle": [die]}, **pieces), 24)
    bench.act(Move("a", ((24, 17.5), (24, 19.3))))
    while bench.state.seat == 0:
        bench.act(Done())
    assert bool(bench.told("victim.free")) == freed


@pytest.mark.parametrize("named", [(), ("fearsome",)])
def test_a_charge_that_runs_into_a_hidden_horror_takes_one_fear_test(named):
    inside = {"e": man(1, 24, 19.4, traits=named), "g": man(1, 24, 20.6, traits=("fearsome",))}
    bench = camp(dice={"mordheim.fear-test": [1, 1]}, a=man(0, 24, 25), **inside)
    bench.referee.change("e", known_to=None)
    assert bench.act(Charge("a", "e"))["a"].touching == ("g",)
    assert len(bench.rolls("mordheim.fear-test")) == 1


@pytest.mark.parametrize(
    ("fields", "rule"),
    [
        ({"victim": captive(10, 10, seat=1)}, "victim.free"),
        ({"look": "collapsed", "facts": {"burning": ["red"]}}, "tent.fire"),
        ({"facts": {"trapped": {"g": "red"}}}, "tent.collapse"),
        ({"facts": {"trapped": {"g": "nowhere"}}}, "tent.collapse"),
        ({"look": "collapsed", "facts": {"trapped": {"nobody": "red"}}}, "tent.collapse"),
        ({"look": "collapsed", "facts": {"trapped": {"a": "red"}}}, "tent.collapse"),
    ],
)
def test_an_impossible_position_is_refused(fields, rule):
    with pytest.raises(Refusal) as refusal:
        camp(a=man(0, 5, 5), g=man(1, None, None), **fields)
    assert refusal.value.rule == rule


def test_a_position_with_an_attacker_in_a_tent_keeps_no_secret_of_it():
    bench = camp(a=man(0, 23, 19.5), g=man(1, 25, 19.5))
    assert (bench.state.terrain["red"].look, bench["g"].secret) == ("open", False)


@pytest.mark.parametrize("angle", [0, 8, 82, 278])
def test_one_in_the_very_doorway_sees_in_however_the_tent_is_turned(angle):
    door = polar((24, 28), radians(angle + 90), 1.55)
    bench = camp(blue={"like": "teal-tent", "angle": angle}, a=man(0, *door))
    assert bench.state.terrain["blue"].look == "open"
