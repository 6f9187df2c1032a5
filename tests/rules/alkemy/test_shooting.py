from math import inf

import pytest

from game.engine.actions import Choose, Count, Done, Move, Pick
from game.rules.alkemy.charges import Charge, Engage
from game.rules.alkemy.rolls import Keep
from game.rules.alkemy.shooting import Shoot
from tests.rules.alkemy.table import MISS, answers, at, block, off, table, usual

SHOOTER = "crossbowman-1"
HIT = {"alkemy.shooting": [5, 5]}
ANOTHER = {"chinge": at(30, 30)}
MOVE, SHOOT_BACK = Choose("move"), Choose("shoot")


def hedge(x, size=2):
    return {"hedge": block(x, 10, 0.4, 6, "hindering", size)}


@pytest.mark.parametrize(("cover", "damage"), [([3, 4], 5), ([4, 4], 0)])
def test_an_aimed_shot_at_point_blank_into_cover(cover, damage):
    bench = table({SHOOTER: at(10), "spearman_1": off(5.5, ap=0)}, terrain=hedge(15.5))
    bench.act(Shoot(SHOOTER, "spearman-1", 6), dice={"alkemy.shooting": [2, 4, 6]})
    assert answers(bench)[0] == Keep((1, 2))
    assert usual(bench, {"alkemy.cover": cover})["spearman-1"].damage == damage
    assert bench.rolls("alkemy.cover")[0].target.needed == 8


@pytest.mark.parametrize(("guess", "dice"), [(7.9, 2), (8, 3), (9.2, 3), (9.3, 2)])
def test_aim_needs_a_guess_on_the_base(guess, dice):
    bench = table({SHOOTER: at(10), "chinge": off(8, ap=0)}, {"alkemy.shooting": MISS})
    assert bench.act(Shoot(SHOOTER, "chinge")).pending.kind == "number"
    assert bench.act(Count(guess)).rolls("alkemy.shooting")[0].dice.count == dice


@pytest.mark.parametrize("guess", [-1, inf])
def test_a_guess_is_a_distance(guess):
    bench = table({SHOOTER: at(10), "chinge": off(8)})
    assert bench.refused(Shoot(SHOOTER, "chinge", guess)) == "alkemy.aim"


def test_a_shot_needs_a_weapon():
    bench = table({"knight": at(10), "chinge": off(8)})
    assert bench.refused(Shoot("knight", "chinge")) == "alkemy.shooting"


def test_beyond_point_blank_the_column_is_not_shifted():
    bench = table({SHOOTER: at(10), "lee_ping": off(6.1, ap=0)}, HIT)
    assert bench.act(Shoot(SHOOTER, "lee-ping", 0))["lee-ping"].damage == 2


def test_a_shot_out_of_range_is_legal_and_misses():
    pieces = {SHOOTER: at(10), "chinge": off(20.1, ap=0)}
    bench = table(pieces).act(Shoot(SHOOTER, "chinge", 20))
    assert (bench.rolls("alkemy.shooting"), bench[SHOOTER].ap) == ([], 1)
    measured = table(pieces, options={"free_measuring": True})
    assert measured.refused(Shoot(SHOOTER, "chinge")) == "alkemy.shooting"


def test_with_free_measuring_every_shot_is_aimed():
    bench = table({SHOOTER: at(10), "chinge": off(8, ap=0)}, options={"free_measuring": True})
    bench.act(Shoot(SHOOTER, "chinge"), dice={"alkemy.shooting": MISS})
    assert bench.rolls("alkemy.shooting")[0].dice.count == 3


@pytest.mark.parametrize(
    ("kind", "size", "refusal"),
    [
        ("hindering", 2, None),
        ("obstructing", 3, "alkemy.sight"),
        ("lake", 3, None),
        ("hill", 1, "alkemy.sight"),
    ],
)
def test_only_what_is_taller_than_both_blocks_sight(kind, size, refusal):
    bench = table(
        {SHOOTER: at(10), "chinge": at(20)}, terrain={"it": block(15, 10, 1, 6, kind, size)}
    )
    assert bench.refused(Shoot(SHOOTER, "chinge", 9)) == refusal


@pytest.mark.parametrize(("size", "refusal"), [(3, None), (4, "alkemy.sight")])
def test_standing_on_scenery_adds_a_size(size, refusal):
    terrain = {"it": block(15, 10, 1, 6, size=size), "crates": block(10, 10, 2, 2, "hindering", 1)}
    bench = table({SHOOTER: at(10), "chinge": at(20)}, terrain=terrain)
    assert bench.refused(Shoot(SHOOTER, "chinge", 9)) == refusal


def test_size_four_blocks_even_the_tallest_who_stands_on_scenery():
    terrain = {"it": block(15, 10, 1, 6, size=4), "crates": block(10, 10, 2, 2, "hindering", 1)}
    bench = table({SHOOTER: at(10, profile={"size": 3}), "chinge": at(20)}, terrain=terrain)
    assert bench.refused(Shoot(SHOOTER, "chinge", 9)) == "alkemy.sight"


def test_there_is_no_shooting_from_combat():
    bench = table({SHOOTER: at(10), "chinge": off(0), "lee_ping": at(10, 20)})
    assert bench.refused(Shoot(SHOOTER, "lee-ping", 9)) == "alkemy.shooting"


@pytest.mark.parametrize(("x", "needed"), [(18.3, [6]), (18.1, [])])
def test_cover_must_be_within_an_inch(x, needed):
    bench = table({SHOOTER: at(10), "chinge": at(20, ap=0)}, HIT, terrain=hedge(x))
    rolls = bench.act(Shoot(SHOOTER, "chinge", 0)).rolls("alkemy.cover")
    assert [it.target.needed for it in rolls] == needed


@pytest.mark.parametrize(
    ("hill", "covered"),
    [
        (block(18, 12, 2, 4, "hill"), True),
        (block(17, 12, 2, 4, "hill"), False),
        (block(19, 10, 4, 4, "hill"), False),
        (block(14, 10, 10, 4, "hill"), False),
    ],
    ids=["just behind", "far behind", "target on it", "shooter on it"],
)
def test_a_hill_covers_only_one_who_is_partly_hidden_just_behind_it(hill, covered):
    bench = table({SHOOTER: at(10), "lee_ping": at(20, ap=0)}, HIT, terrain={"hill": hill})
    assert bool(bench.act(Shoot(SHOOTER, "lee-ping", 0)).rolls("alkemy.cover")) == covered


def test_a_friend_who_gives_cover_takes_the_damage():
    bench = table({SHOOTER: at(10), "lee_ping": at(20, ap=0), "spearman_1": at(18.5)}, HIT)
    bench.act(Shoot(SHOOTER, "lee-ping", 0))
    assert set(answers(bench)) == {Choose("spearman-1"), Done()}
    bench.act(Choose("spearman-1"), dice={"alkemy.cover": [6, 6]})
    assert (bench["lee-ping"].damage, bench["spearman-1"].damage) == (0, 2)


@pytest.mark.parametrize("friend", ["spearman-1", "spearman-2"])
def test_the_target_picks_which_of_two_friends_covers_it(friend):
    screen = {"spearman_1": at(18.5, 9.4), "spearman_2": at(18.5, 10.6)}
    bench = table({SHOOTER: at(10), "lee_ping": at(20, ap=0), **screen}, HIT)
    bench.act(Shoot(SHOOTER, "lee-ping", 0), Choose(friend), dice={"alkemy.cover": [6, 6]})
    assert [it.id for it in bench.state.pieces.values() if it.damage] == [friend]


@pytest.mark.parametrize(("lot", "hurt"), [(1, "garlan"), (2, "knight")])
def test_a_shot_into_a_combat_strays_to_the_nearest_adversary(lot, hurt):
    pieces = {"lee_ping": at(20), "garlan": at(20, 8.8), "knight": at(20, 11.2), "priest": at(21.2)}
    bench = table({SHOOTER: at(10), **pieces}, HIT | {"alkemy.cover": [6, 6, lot]})
    bench.act(Shoot(SHOOTER, "lee-ping", 0))
    assert {it.id: it.damage for it in bench.state.pieces.values() if it.damage} == {hurt: 1}


@pytest.mark.parametrize(
    ("others", "cover", "hurt"),
    [
        ({"priest": at(21.2), "recruit_1": at(20, 11.2)}, [6, 6], ["recruit-1"]),
        ({"priest": at(21.2)}, [1, 1], ["lee-ping"]),
        ({"priest": at(22, foes=["lee-ping"])}, [6, 6], ["lee-ping"]),
    ],
)
def test_a_combat_is_cover_only_in_contact_and_on_a_successful_roll(others, cover, hurt):
    bench = table({SHOOTER: at(10), "lee_ping": at(20), **others}, HIT | {"alkemy.cover": cover})
    bench.act(Shoot(SHOOTER, "lee-ping", 0))
    assert [it.id for it in bench.state.pieces.values() if it.damage] == hurt
    assert len(bench.rolls("alkemy.cover")) <= 1


def test_of_pairs_that_are_alike_to_the_target_the_shooter_keeps_the_kinder_to_a_friend():
    pieces = {"archer_1": at(10), "lee_ping": at(18.8), "knight": at(20)}
    bench = table(pieces, {"alkemy.shooting": [4, 5, 3], "alkemy.cover": [6, 6]}, seat=1)
    assert bench.act(Shoot("archer-1", "knight", 9))["lee-ping"].damage == 1


@pytest.mark.parametrize(("screen", "hurt"), [("priest", True), ("spearman-1", False)])
def test_cover_is_an_enemy_before_scenery_and_scenery_before_a_friend(screen, hurt):
    pieces = {SHOOTER: at(10), "lee_ping": at(20, ap=0), screen: at(18.5)}
    bench = table(pieces, HIT | {"alkemy.cover": [6, 6]}, terrain=hedge(19))
    bench.act(Shoot(SHOOTER, "lee-ping", 0))
    assert (bench.pending.rule, bool(bench[screen].damage)) == ("alkemy.activation", hurt)


def test_shooting_back_is_simultaneous_and_cancels_aim():
    pieces = {SHOOTER: at(10), "archer_1": off(5, damage=5), "lee_ping": at(40)}
    bench = table(pieces, {"alkemy.shooting": [5, 5, 5, 5]}).act(Shoot(SHOOTER, "archer-1", 5.5))
    bench.act(SHOOT_BACK)
    assert [it.dice.count for it in bench.rolls("alkemy.shooting")] == [2, 2]
    assert (bench["archer-1"].at, bench[SHOOTER].damage) == (None, 1)


def test_two_shooters_on_a_card_fire_together():
    pieces = {SHOOTER: at(10), "crossbowman_2": at(10, 14), "chinge": at(20, ap=0, damage=5)}
    bench = table(pieces | {"lee_ping": at(40)}, {"alkemy.shooting": [5] * 4})
    bench.act(Shoot(SHOOTER, "chinge", 0), Shoot("crossbowman-2", "chinge", 0))
    assert len(bench.rolls("alkemy.shooting")) == 2
    assert sum(it.removed for it in bench.told("alkemy.damage")) == 1


def test_the_reaction_move_comes_after_the_shot_and_must_find_shelter():
    bench = table({SHOOTER: at(10), "lee_ping": at(20)}, HIT, terrain={"it": block(19, 13, 1, 3)})
    bench.act(Shoot(SHOOTER, "lee-ping", 9), MOVE)
    assert (bench["lee-ping"].damage, bench["lee-ping"].ap) == (2, 3)
    assert bench.refused(Move("lee-ping", ((20, 10), (20, 7)))) == "alkemy.reaction"
    assert bench.act(Move("lee-ping", ((20, 10), (20.5, 13))))["lee-ping"].at == (20.5, 13)


def test_the_reaction_move_is_a_walk_by_the_target():
    bench = table({SHOOTER: at(10), "lee_ping": at(20)}, HIT, terrain={"it": block(19, 13, 1, 3)})
    bench.act(Shoot(SHOOTER, "lee-ping", 9), MOVE)
    assert bench.refused(Move("lee-ping", ((20, 10), (23, 14)))) == "alkemy.reaction"
    assert bench.refused(Move(SHOOTER, ((20, 10), (20.5, 13)))) == "alkemy.reaction"


def test_the_reaction_move_may_leave_the_shooters_range():
    bench = table({SHOOTER: at(10), "lee_ping": off(17)}, HIT)
    bench.act(Shoot(SHOOTER, "lee-ping", 0), MOVE)
    assert usual(bench)["lee-ping"].at[0] > 31.2


def test_the_reaction_move_may_stay_in_cover():
    bench = table({SHOOTER: at(10), "lee_ping": at(20)}, HIT, terrain=hedge(19))
    assert answers(bench.act(Shoot(SHOOTER, "lee-ping", 0), MOVE)) == [
        Move("lee-ping", ((20, 10),))
    ]


def test_the_fallen_make_no_reaction_move():
    bench = table({SHOOTER: at(10), "chinge": off(3, damage=5), "lee_ping": at(40)}, HIT)
    assert bench.act(Shoot(SHOOTER, "chinge", 0), MOVE).pending.rule == "alkemy.activation"


@pytest.mark.parametrize("thing", [block(14, 14, 6, 1, size=2), block(23, 15, 6, 2, "hindering")])
def test_the_reaction_move_is_offered_for_shelter_in_an_unlikely_place(thing):
    pieces = {SHOOTER: at(10), "lee_ping": at(20)}
    bench = table(pieces, {"alkemy.shooting": MISS}, terrain={"it": thing})
    (shelter,) = bench.act(Shoot(SHOOTER, "lee-ping", 0), MOVE).pending.options
    assert bench.act(shelter.action)["lee-ping"].at[1] > 13


@pytest.mark.parametrize("target", [at(20), off(3, halted=True), off(3, down=True)])
def test_no_reaction_is_offered_where_none_is_possible(target):
    bench = table({SHOOTER: at(10), "lee_ping": target}, {"alkemy.shooting": MISS})
    assert len(bench.act(Shoot(SHOOTER, "lee-ping", 0)).rolls("alkemy.shooting")) == 1


def test_the_reaction_move_may_engage_the_shooter():
    bench = table({SHOOTER: at(10), "lee_ping": off(3)}, {"alkemy.shooting": MISS})
    bench.act(Shoot(SHOOTER, "lee-ping", 0), MOVE)
    bench.act(Engage("lee-ping", SHOOTER))
    assert (bench[SHOOTER].foes, bench.pending.rule) == (("lee-ping",), "alkemy.combat-cards")


def test_a_shot_before_a_charge_can_stop_it():
    pieces = {"priest": at(10, damage=8), "garlan": at(30), "archer_1": off(5)}
    bench = table(pieces, HIT).act(Charge("priest", "archer-1"), SHOOT_BACK)
    assert (bench["priest"].at, bench["archer-1"].foes, bench["archer-1"].ap) == (None, (), 1)


def test_a_shot_before_a_charge_ignores_range():
    bench = table({"shadow": at(10), "wolf_warrior": off(6.8)}, {"alkemy.shooting": MISS}, seat=1)
    assert bench.act(Charge("shadow", "wolf-warrior"), SHOOT_BACK).rolls("alkemy.shooting")


@pytest.mark.parametrize(
    ("chinge", "terrain"), [(at(18.2), {}), (at(40), {"wall": block(12.5, 10, 2, 19)})]
)
def test_there_is_no_shot_at_a_charger_from_combat_or_without_sight(chinge, terrain):
    bench = table({"shadow": at(10), SHOOTER: at(17), "chinge": chinge}, terrain=terrain, seat=1)
    assert bench.act(Charge("shadow", SHOOTER))["shadow"].foes == (SHOOTER,)


def test_stealth_is_always_in_cover_and_may_duck():
    bench = table({SHOOTER: at(10), "shadow": off(8)}, HIT | {"alkemy.cover": [4, 4]})
    bench.act(Shoot(SHOOTER, "shadow", 8.5), Choose("duck"))
    assert (bench.rolls("alkemy.shooting")[0].dice.count, bench["shadow"].damage) == (2, 0)


def test_marksman_ignores_cover_twice_a_turn():
    bench = table({"araoui": at(10), "shadow": off(8, ap=0)}, {"alkemy.shooting": [4, 3] * 4})
    bench.act(Shoot("araoui", "shadow", 0, marksman=False), dice={"alkemy.cover": [6] * 4})
    bench.act(*[Shoot("araoui", "shadow", 0)] * 3)
    assert (len(bench.told("alkemy.marksman")), len(bench.rolls("alkemy.cover"))) == (2, 2)


def test_marksman_is_not_spent_on_a_target_in_the_open():
    bench = table({"araoui": at(10), "lee_ping": off(8, ap=0)}, HIT)
    assert bench.act(Shoot("araoui", "lee-ping", 0))["araoui"].used == ()


def test_a_guard_takes_a_shot_and_cannot_then_move():
    bench = table({SHOOTER: at(10), "long_sigh": off(3), "chinge": off(3, y=12)}, HIT)
    bench.act(Shoot(SHOOTER, "long-sigh", 0), Pick("chinge"))
    assert (bench["chinge"].damage, bench["long-sigh"].damage) == (3, 0)


def test_a_guard_takes_a_shot_and_cannot_then_shoot_back():
    guard = off(3, y=12, profile={"skills": ["guard"]})
    bench = table({SHOOTER: at(10), "long_sigh": off(3), "archer_1": guard}, HIT)
    assert bench.act(Shoot(SHOOTER, "long-sigh", 0), Pick("archer-1"))["archer-1"].damage


@pytest.mark.parametrize(("shooter_x", "refusal"), [(4, "alkemy.sight"), (8.5, None)])
def test_miniatures_on_scenery_block_the_view_of_one_who_is_not_up_there(shooter_x, refusal):
    line = {"spearman_1": at(10, 9.4), "spearman_2": at(10, 10.6)}
    pieces = {"araoui": at(shooter_x), **line, "lee_ping": at(16)}
    shot = Shoot("araoui", "lee-ping", 10)
    assert table(pieces).refused(shot) is None
    stall = {"stall": block(10, 10, 4, 3, "hindering", 1)}
    assert table(pieces, terrain=stall).refused(shot) == refusal


def test_a_guess_that_is_a_hair_short_is_shown_to_be():
    bench = table({"araoui": at(10), "lee_ping": off(10.04, ap=0)})
    bench.act(Shoot("araoui", "lee-ping", 10))
    (event,) = (it for it in bench.events if it.rule == "alkemy.aim")
    assert event.detail == "Guessed 10″; the base lies from 10.04″ to 11.2″"


def test_a_shot_that_is_passed_on_names_its_victim():
    pieces = {"araoui": at(2), "ghulam": at(10, 11.2), "lee_ping": at(10, ap=0)}
    bench = table(pieces, {"alkemy.shooting": [6, 6], "alkemy.cover": [6, 6]})
    bench.act(Shoot("araoui", "lee-ping", 1, False))
    assert "The shot strikes Ghulam instead" in [it.text for it in bench.events]


@pytest.mark.parametrize(("ap", "price"), [(0, "Free."), (2, "1 AP.")])
def test_a_shot_at_a_charger_gives_its_true_price(ap, price):
    oracle = at(8, concentration=2, premonition=4)
    pieces = {"araoui": at(10, ap=ap, has_struck=True), "oracle": oracle, "lee_ping": off(3)}
    bench = table(pieces | ANOTHER, seat=1).act(Charge("lee-ping", "araoui"))
    assert bench.pending.options[0].hint.startswith(price)


def two_arrows(pieces, targets, dice):
    """Both land together, and every question about them gets its first answer."""
    bench = table({"archer_1": at(10, 9), "archer_2": at(10, 11)} | pieces, dice, seat=1)
    bench.act(*(Shoot(f"archer-{n}", it, 0) for n, it in enumerate(targets, 1)))
    while bench.pending.rule in ("alkemy.empathy", "alkemy.cover"):
        usual(bench)
    return bench


@pytest.mark.parametrize(
    ("life", "dice", "left"),
    [(3, [5, 4, 5, 4], (1, 8)), (4, [6, 6, 5, 4], (1, 8)), (3, [6, 6, 6, 6], (0, 10))],
)
def test_empathy_is_suggested_if_it_saves_a_life_from_the_whole_volley(life, dice, left):
    pieces = {"crow_warrior": at(25, damage=8 - life, ap=0), "shaman": at(29)}
    bench = two_arrows(pieces, ["crow-warrior"] * 2, {"alkemy.shooting": dice})
    assert (bench["crow-warrior"].life, bench["shaman"].life) == left


def test_an_empath_who_is_hit_too_is_not_told_to_die_for_a_lesser_friend():
    pieces = {"crow_warrior": at(25, 7, damage=6, ap=0), "shaman": at(25, 12, damage=7, ap=0)}
    bench = two_arrows(pieces, ["crow-warrior", "shaman"], {"alkemy.shooting": [5, 4, 5, 4]})
    assert (bench["crow-warrior"].life, bench["shaman"].life) == (0, 1)


def test_one_whom_the_first_arrow_kills_is_not_told_to_put_a_friend_before_the_second():
    pieces = {"garlan": at(25, damage=10, ap=0), "recruit_1": at(23.5, ap=0)}
    dice = {"alkemy.shooting": [6] * 4, "alkemy.cover": [1, 1, 6, 6]}
    bench = two_arrows(pieces, ["garlan"] * 2, dice)
    assert (bench["garlan"].life, bench["recruit-1"].damage) == (0, 0)


@pytest.mark.parametrize(
    ("measured", "x", "first"), [(True, 30, MOVE), (True, 16, SHOOT_BACK), (False, 30, SHOOT_BACK)]
)
def test_a_reply_that_is_known_to_fall_short_is_not_suggested(measured, x, first):
    bench = table(
        {"archer_1": at(10), "wolf_warrior": at(x, activated=True, ap=1)} | ANOTHER,
        terrain={"stall": block(x + 1, 12.5, 3, 1)},
        options={"free_measuring": measured},
        seat=1,
    )
    assert answers(bench.act(Shoot("archer-1", "wolf-warrior", 0)))[0] == first


@pytest.mark.parametrize("targets", [("shaman", "crow-warrior"), ("crow-warrior", "shaman")])
def test_an_empath_who_falls_in_a_volley_shares_it_whoever_was_shot_first(targets):
    pieces = {"crow_warrior": at(25, 7, damage=6, ap=0), "shaman": at(25, 12, damage=8, ap=0)}
    bench = two_arrows(pieces, targets, {"alkemy.shooting": [5, 4, 5, 4]})
    assert (bench["crow-warrior"].life, bench["shaman"].life) == (1, 0)


@pytest.mark.parametrize(("others", "shoots"), [({}, False), (ANOTHER, True)])
def test_no_reply_is_suggested_that_could_kill_the_last_enemy(others, shoots):
    archer = {"archer_1": at(10), "wolf_warrior": at(16, activated=True, ap=1)}
    shot_at = table(archer | others, seat=1).act(Shoot("archer-1", "wolf-warrior", 0))
    charger = {"wolf_warrior": at(10, ap=2), "lee_ping": off(3)}
    charged = table(charger | others, seat=1).act(Charge("lee-ping", "wolf-warrior"))
    for bench in (shot_at, charged):
        (reply,) = (it for it in bench.pending.options if it.action == SHOOT_BACK)
        assert (answers(bench)[0] == SHOOT_BACK, "draw" in reply.hint) == (shoots, not shoots)
