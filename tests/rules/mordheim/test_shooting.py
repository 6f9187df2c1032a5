import pytest

from game.engine.actions import Done
from game.rules.mordheim import previews
from game.rules.mordheim.shooting import Shoot
from tests.rules.mordheim.skirmish import WIDE, battle, dice, man, needed, scenery

MOVED = {"spent": 1}
LOW_WALL = {"w": scenery("low-wall", 22, 5, 22.3, 15)}
SHOT = Shoot("a", "b")


def range_of(inches, *gear, terrain=None, target=None, **shooter):
    """Another archer, with a shot of his own, keeps the phase open."""
    return battle(
        "shooting",
        terrain=terrain,
        a=man(0, 10, 10, *gear, **shooter),
        b=man(1, 10 + WIDE + inches, 10, **target or {}),
        archer=man(0, 16, 42, "bow"),
    )


@pytest.mark.parametrize(
    ("inches", "weapon", "more", "needs"),
    [
        (12, "bow", {}, 4),
        (13, "bow", MOVED, 6),
        (13, "bow", MOVED | {"terrain": LOW_WALL}, 7),
        (12, "bow", {"target": {"traits": ["large"]}}, 3),
        (5, "throwing knives", MOVED, 4),
        (5, "duelling pistol", {}, 3),
        (5, "bow", {"bs": 6}, 1),
    ],
)
def test_the_number_needed(inches, weapon, more, needs):
    bench = range_of(inches, weapon, **more)
    assert previews.shot_odds(bench.referee, SHOT).attacks[0].to_hit.needed == needs
    assert needed(bench.act(SHOT), "shoot") == [needs]


def test_a_miss_by_one_strikes_the_cover():
    bench = range_of(13, "bow", terrain=LOW_WALL).act(SHOT, dice=dice(shoot=[5]))
    assert "cover stops it" in bench.told("mordheim.shoot")[0].text


def test_his_own_low_wall_gives_the_target_no_cover():
    bench = range_of(10, "bow", terrain={"w": scenery("low-wall", 10.6, 5, 11, 15)})
    assert needed(bench.act(SHOT), "shoot") == [4]


@pytest.mark.parametrize(
    ("inches", "mask"),
    [(1.5, scenery("low-wall", 11, 5, 11.3, 15)), (10, scenery("wall", 11, 9.7, 11.3, 15))],
)
def test_he_leans_over_no_high_wall_nor_a_low_one_that_the_target_is_near(inches, mask):
    assert needed(range_of(inches, "bow", terrain={"w": mask}).act(SHOT), "shoot") == [5]


@pytest.mark.parametrize(
    ("weapon", "more", "rule"),
    [
        ("bow", {"deeds": ["ran"]}, "run"),
        ("bow", {"deeds": ["rallied"]}, "rally"),
        ("bow", {"stance": "knocked-down"}, "shoot"),
        ("bow", {"terrain": {"w": scenery("wall", 12, 5, 13, 15)}}, "shoot"),
        ("bow", {"terrain": {"w": scenery("dune", 12, 5, 13, 15)}}, "shoot"),
        ("crossbow", MOVED, "weapons"),
        ("handgun", {"fired": {"handgun": 0}}, "weapons"),
        ("blunderbuss", {"fired": {"blunderbuss": -5}}, "weapons"),
        ("pistol", {}, "shoot"),
        ("sword", {}, "shoot"),
    ],
)
def test_what_bars_a_shot(weapon, more, rule):
    assert range_of(7, weapon, **more).refused(SHOT) == f"mordheim.{rule}"


def test_he_cannot_shoot_out_of_a_fight():
    pieces = {
        "a": man(0, 10, 10, "bow"),
        "b": man(1, 20, 10),
        "c": man(1, 10, 10 + WIDE, stance="stunned"),
    }
    assert (
        battle("shooting", archer=man(0, 16, 42, "bow"), **pieces).refused(SHOT) == "mordheim.shoot"
    )


@pytest.mark.parametrize(
    ("weapon", "third_turn"), [("handgun", None), ("blunderbuss", "mordheim.weapons")]
)
def test_a_handgun_fires_every_other_turn_and_a_blunderbuss_once(weapon, third_turn):
    bench = range_of(7, weapon).act(SHOT, dice=dice(shoot=[1], wound=[1]))
    next_turn = Done(), Done(), Done()
    assert bench.act(*next_turn).refused(SHOT) == "mordheim.weapons"
    assert bench.act(*next_turn).refused(SHOT) == third_turn


def test_he_shoots_with_the_first_weapon_that_is_loaded_and_reaches():
    assert range_of(7, "pistol", "bow").refused(SHOT) is None
    assert range_of(7, "handgun", "blunderbuss", fired={"handgun": 0}).refused(SHOT) is None


def test_a_brace_fires_every_turn_but_once():
    bench = range_of(
        3, "pistol", "pistol", fired={"pistol": 0}, target={"gear": ["gromril armour"]}
    )
    bench.act(SHOT, dice=dice(shoot=[6], wound=[4], save=[6]))
    assert (needed(bench, "save"), bench.refused(SHOT)) == ([6], "mordheim.shoot")


def test_a_sling_shoots_twice_within_half_range():
    quick = Shoot("a", "b", quick=True)
    assert range_of(9.1, "sling").refused(quick) and range_of(5, "sling", **MOVED).refused(quick)
    assert range_of(5, "bow").refused(quick) == "mordheim.weapons"
    bench = range_of(9, "sling").act(quick, SHOT, dice=dice(shoot=[1, 1]))
    assert (needed(bench, "shoot"), bench.refused(SHOT)) == ([5, 5], "mordheim.shoot")


@pytest.mark.parametrize(
    ("weapon", "near", "far", "terrain", "rule"),
    [
        ("bow", {}, {}, None, "mordheim.target"),
        ("bow", {"stance": "knocked-down"}, {}, None, None),
        ("bow", {}, {"traits": ["large"]}, None, None),
        ("bow", {}, {}, {"w": scenery("low-wall", 8, 13, 12, 13.3)}, None),
        ("hunting rifle", {}, {}, None, None),
        ("blunderbuss", {}, {}, None, None),
        ("bow", {"traits": ["large"]}, {"traits": ["large"]}, None, None),
        ("bow", {"conditions": ["hidden"]}, {}, None, None),
        ("bow", {"traits": ["large"]}, {}, {"w": scenery("wall", 8, 13, 12, 13.3)}, None),
    ],
)
def test_the_nearest_enemy_comes_first(weapon, near, far, terrain, rule):
    bench = battle(
        "shooting",
        terrain=terrain,
        a=man(0, 10, 10, weapon),
        b=man(1, 20, 10, **far),
        c=man(1, 10, 14, **near),
    )
    assert bench.refused(SHOT) == rule
    assert ("b" in {it.target for it in previews.shots(bench.referee, bench["a"])}) == (
        rule is None
    )


@pytest.mark.parametrize(
    ("inches", "weapon", "more", "quick"),
    [
        (9, "sling", {}, [False, True]),
        (9.1, "sling", {}, [False]),
        (5, "sling", MOVED, [False]),
        (5, "bow", {}, [False]),
        (13, "bow", MOVED, [False]),
        (13, "bow", MOVED | {"terrain": LOW_WALL}, []),
        (5, "blunderbuss", {"bs": 0}, [False]),
    ],
)
def test_the_shots_offered_are_those_that_could_hit(inches, weapon, more, quick):
    bench = range_of(inches, weapon, **more)
    assert [it.quick for it in previews.shots(bench.referee, bench["a"])] == quick


def test_he_never_shoots_into_a_friends_fight():
    bench = battle(
        "shooting",
        a=man(0, 10, 10, "bow"),
        b=man(1, 15, 10),
        c=man(0, 15, 10 + WIDE),
        d=man(1, 10, 20),
    )
    assert (bench.refused(SHOT), bench.refused(Shoot("a", "d"))) == ("mordheim.target", None)
    assert [it.target for it in previews.shots(bench.referee, bench["a"])] == ["d"]


def test_a_friends_fight_takes_in_those_linked_to_it_through_a_third_warband():
    chain = {"b": man(1, 15, 10), "c": man(2, 15 + WIDE, 10), "d": man(0, 15 + 2 * WIDE, 10)}
    bench = battle("shooting", seats=3, a=man(0, 10, 10, "bow"), far=man(1, 10, 20), **chain)
    assert bench.refused(SHOT) == "mordheim.target"


def test_a_shot_into_others_fight_hits_either_of_them():
    bench = battle(
        "shooting", seats=3, a=man(0, 10, 10, "bow"), b=man(1, 15, 10), c=man(2, 15 + WIDE, 10)
    )
    bench.act(SHOT, dice=dice(shoot=[6], multiplayer=[2], wound=[4], injury=[6]))
    assert (bench["b"].fate, bench["c"].fate) == ("", "out-of-action")


def test_a_blunderbuss_hits_everyone_on_its_line_up_to_a_wall():
    bench = battle(
        "shooting",
        terrain={"w": scenery("wall", 20, 5, 21, 15)},
        a=man(0, 10, 10, "blunderbuss"),
        friend=man(0, 13, 10.8),
        b=man(1, 16, 10),
        aside=man(1, 18, 11),
        behind=man(1, 23, 10),
    ).act(SHOT, dice=dice(wound=[1, 1]))
    assert [it.target for it in bench.told("mordheim.wound")] == ["friend", "b"]


def test_each_hit_of_a_shot_may_be_critical_and_a_friend_is_no_kill():
    pieces = {"a": man(0, 10, 10, "blunderbuss"), "friend": man(0, 13, 10.8), "b": man(1, 16, 10)}
    script = dice(wound=[6, 6], critical=[5, 5], injury=[6] * 4)
    bench = battle("shooting", script, **pieces).act(SHOT)
    assert len(bench.rolls("mordheim.critical")) == 2
    assert bench["friend"].fate and bench["a"].kills == 1


def test_an_unmeasured_shot_out_of_range_misses():
    bench = battle(
        "shooting", options={"free_measuring": False}, a=man(0, 10, 10, "pistol"), b=man(1, 20, 10)
    )
    assert bench.engine.apply(bench.state, SHOT).sealed
    assert [it.cue for it in bench.act(SHOT).told("mordheim.shoot")] == ["miss"]


def test_fire_catches_then_burns_until_it_is_put_out():
    bench = range_of(3, "tufenk", target={"gear": ["bow"]})
    bench.act(SHOT, Done(), dice=dice(shoot=[6], wound=[1, 1], fire=[4], douse=[3]))
    assert needed(bench, "wound") == [5, 3]
    assert bench["b"].has("burning") and not previews.shots(bench.referee, bench["b"])


def test_a_friend_may_douse_him():
    bench = battle(
        "recovery", dice(douse=[1, 4]), a=man(0, 10, 10, conditions=["ablaze"]), c=man(0, 10.9, 10)
    )
    assert not bench["a"].has("ablaze") and not bench.told("mordheim.wound")


@pytest.mark.parametrize("stance", ["knocked-down", "fleeing"])
@pytest.mark.parametrize("listed", [list, reversed])
def test_a_friend_who_has_just_risen_or_rallied_may_douse_him(stance, listed):
    pair = {"a": man(0, 10, 10, conditions=["ablaze"]), "c": man(0, 10.9, 10, stance=stance)}
    bench = battle("recovery", dice(douse=[1, 4], rally=[1, 1]), **dict(listed(pair.items())))
    assert not bench["a"].has("ablaze")


@pytest.mark.parametrize(
    "others",
    [
        {"c": man(1, 10.9, 10)},
        {"c": man(0, 10.9, 10, stance="stunned")},
        {"c": man(0, 10.9, 10, traits=["animal"])},
        {"c": man(0, 10.9, 10), "his-foe": man(1, 10.9 + WIDE, 10)},
    ],
)
def test_no_enemy_or_animal_douses_him_nor_a_friend_who_is_down_or_fighting(others):
    torch = man(0, 10, 10, conditions=["ablaze"])
    assert battle("recovery", dice(douse=[1, 6], wound=[1]), a=torch, **others)["a"].has("ablaze")


@pytest.mark.parametrize(("target", "wound"), [({}, 5), ({"conditions": ["ablaze"]}, 1)])
def test_nobody_catches_fire_who_is_out_of_action_or_alight_already(target, wound):
    bench = range_of(3, "tufenk", target=target)
    assert not bench.act(SHOT, dice=dice(shoot=[6], wound=[wound], injury=[6])).told(
        "mordheim.fire"
    )


def test_fire_wounds_the_flammable_twice():
    torch = man(0, 10, 10, w=3, traits=["flammable"], conditions=["ablaze"])
    assert battle("recovery", dice(douse=[1], wound=[6]), a=torch)["a"].wounds_lost == 2
