import pytest

from game.engine.actions import Done, Move, Pick
from game.engine.errors import Refusal
from game.rules.alkemy.authority import Command
from game.rules.alkemy.charges import Charge
from game.rules.alkemy.combat import Fight
from game.rules.alkemy.movement import Run
from game.rules.alkemy.shooting import Shoot
from game.rules.alkemy.turn import START, WAIT, Activate
from tests.rules.alkemy.table import INACTIVE, MISS, NORMAL, answers, at, block, off, table


def walk(bench, piece, inches=1):
    x, y = bench[piece].at
    return Move(piece, ((x, y), (x, y + inches)))


def test_the_initiative_winner_can_make_the_other_start():
    pieces = {"garlan": at(10), "lee_ping": at(30)}
    bench = table(pieces, {"alkemy.initiative": [6, 6, 1, 1]}, phase="initiative")
    assert bench.pending.seat == 0
    assert bench.act(WAIT).pending.seat == 1
    assert bench.refused(Done()) == "alkemy.initiative"


def test_a_dead_heat_is_rolled_again():
    dice = {"alkemy.initiative": [3, 4, 5, 2, 1, 1, 2, 2]}
    bench = table({"garlan": at(10), "long_sigh": at(30)}, dice, phase="initiative")
    assert len(bench.rolls("alkemy.initiative")) == 4
    assert bench.act(START).pending.seat == 1


def test_a_leader_rolls_white_for_initiative_however_hurt():
    bench = table({"garlan": at(10, damage=10), "chinge": at(30, damage=5)}, phase="initiative")
    assert [it.dice.style for it in bench.rolls("alkemy.initiative")] == ["white", "red"]


def test_the_likeliest_to_win_rolls_for_initiative():
    pieces = {"garlan": at(10), "recruit_1": at(20), "chinge": at(30), "shadow": at(40)}
    rolled = table(pieces, phase="initiative").told("alkemy.initiative")
    assert {it.piece for it in rolled} == {"garlan", "shadow"}


def test_goes_alternate_and_one_who_passed_may_play_later():
    bench = table({"garlan": at(10), "lee_ping": at(30)}).act(Done())
    bench.act(walk(bench, "lee-ping"), Done())
    assert bench.refused(walk(bench, "lee-ping")) == "alkemy.turn"
    assert bench.act(walk(bench, "garlan"))["garlan"].ap == 3


def test_two_passes_end_the_turn_and_action_points_refill():
    bench = table({"garlan": at(10, ap=1, halted=True), "lee_ping": at(30, ap=3, activated=True)})
    bench.act(Done())
    assert (bench.state.turn, bench["garlan"].ap, bench["garlan"].halted) == (2, 4, False)


def test_reactivating_costs_a_point_more():
    pieces = {"garlan": at(10, activated=True), "knight": at(14, activated=True, ap=1)}
    bench = table(pieces | {"lee_ping": at(30)})
    assert bench.refused(walk(bench, "knight")) == "alkemy.reactivation"
    assert bench.act(walk(bench, "garlan"))["garlan"].ap == 2


def test_two_points_reactivate_one_miniature_and_not_its_card():
    pair = {"recruit_1": at(10, activated=True), "recruit_2": at(14, activated=True)}
    bench = table(pair | {"knight": at(20, activated=True, ap=1), "lee_ping": at(30)})
    assert bench.pending.pieces == ("recruit-1", "recruit-2")
    assert bench.refused(Pick("recruit-1")) == "alkemy.turn"
    assert bench.act(Activate("recruit-1")).pending.pieces == ("recruit-1",)


def test_an_action_needs_its_points():
    bench = table({"garlan": at(10, ap=1), "lee_ping": at(30)})
    assert bench.refused(Run("garlan", ((10, 10), (10, 12)))) == "alkemy.action-points"


def test_only_the_active_card_takes_orders():
    bench = table({"garlan": at(10), "knight": at(14), "lee_ping": at(30)}).act(Activate("garlan"))
    assert bench.refused(walk(bench, "knight")) == "alkemy.activation"
    assert bench.refused(Activate("knight")) == "alkemy.activation"


def test_one_that_is_activated_must_act():
    bench = table({"recruit_1": at(10), "recruit_2": at(20), "lee_ping": at(30)})
    bench.act(walk(bench, "recruit-1"), Done())
    assert (bench["recruit-2"].ap, bench["recruit-2"].at) == (1, (20, 10))
    fighting = table({"garlan": at(10), "lee_ping": off(0)}).act(Activate("garlan"))
    assert fighting.refused(Done()) == "alkemy.activation"


def test_both_on_a_card_declare_before_either_resolves():
    pieces = {"recruit_1": at(10), "recruit_2": at(16), "chinge": at(13, ap=0, damage=5)}
    bench = table(pieces | {"lee_ping": at(40)}).act(Charge("recruit-1", "chinge"))
    assert (bench.pending.rule, bench["recruit-1"].at) == ("alkemy.shared-card", (10, 10))
    bench.act(Charge("recruit-2", "chinge"), NORMAL, dice={"alkemy.attack": [5, 5, 5]})
    assert bench["chinge"].at is None
    assert (bench["recruit-2"].ap, bench["recruit-2"].at) == (1, (16, 10))


def test_a_partner_that_has_already_moved_in_this_step_is_not_waited_for():
    bench = table({"crossbowman_1": at(10), "crossbowman_2": at(10, 20), "chinge": at(20, ap=0)})
    bench.act(walk(bench, "crossbowman-2"), Shoot("crossbowman-1", "chinge", 0), dice={"": MISS})
    assert len(bench.rolls("alkemy.shooting")) == 1


def test_a_partner_that_does_not_declare_has_stopped():
    bench = table({"crossbowman_1": at(10), "crossbowman_2": at(10, 20), "chinge": at(20, ap=0)})
    bench.act(Shoot("crossbowman-1", "chinge", 0), Done(), dice={"": MISS})
    assert bench.pending.pieces == ("crossbowman-1",)


def test_a_partner_that_is_a_step_behind_catches_up_before_the_dice():
    bench = table({"crossbowman_1": at(10), "crossbowman_2": at(10, 20), "chinge": at(20, ap=0)})
    bench.act(walk(bench, "crossbowman-1"), Shoot("crossbowman-1", "chinge", 0), dice={"": MISS})
    assert bench.act(walk(bench, "crossbowman-2")).pending.rule == "alkemy.shared-card"
    assert len(bench.act(Shoot("crossbowman-2", "chinge", 0)).rolls("alkemy.shooting")) == 2


def test_a_partner_with_no_action_points_owes_no_action():
    bench = table({"recruit_1": at(10), "recruit_2": at(20, ap=0), "lee_ping": at(30)})
    assert bench.act(walk(bench, "recruit-1"), Done())["recruit-2"].ap == 0


@pytest.mark.parametrize(
    ("kind", "refusal"), [("crossbowman", "alkemy.activation"), ("recruit", None)]
)
def test_one_that_cannot_move_must_act_only_if_something_else_is_open(kind, refusal):
    bench = table({f"{kind}_1": at(10), f"{kind}_2": at(20, halted=True), "lee_ping": at(30)})
    assert bench.act(walk(bench, f"{kind}-1")).refused(Done()) == refusal
    assert (Done() in answers(bench)) == (refusal is None)


@pytest.mark.parametrize("target", ["knight", "chinge", "nobody"])
def test_only_an_enemy_on_the_table_is_a_target(target):
    bench = table({"garlan": at(10), "knight": off(3), "chinge": {"damage": 6}, "lee_ping": at(30)})
    assert bench.refused(Charge("garlan", target)) == "alkemy.charge"


def test_authority_gives_a_friend_one_free_action_once_a_turn():
    pieces = {"priest": at(10), "knight": at(14), "garlan": at(6), "recruit_1": at(30)}
    bench = table(pieces | {"chinge": at(15.2, ap=0)})
    assert bench.refused(Command("priest", "garlan")) == "alkemy.authority"
    assert bench.refused(Command("priest", "recruit-1")) == "alkemy.authority"
    bench.act(Command("priest", "knight"))
    assert bench.refused(Run("knight", ((14, 10), (14, 15)))) == "alkemy.authority"
    bench.act(Fight("knight", "chinge"), NORMAL, dice={"alkemy.attack": MISS})
    assert (bench["priest"].ap, bench["knight"].ap, bench["knight"].activated) == (3, 3, False)
    assert bench.refused(Command("priest", "knight")) == "alkemy.authority"


@pytest.mark.parametrize(
    ("giver", "friend"),
    [
        ("garlan", off(3)),
        ("priest", off(3, down=True)),
        ("priest", off(3, halted=True)),
        ("priest", off(3, like="priest", card="other")),
    ],
)
def test_a_command_needs_authority_and_a_soldier_who_can_act(giver, friend):
    bench = table({giver: at(10), "knight": friend, "chinge": at(30)})
    assert bench.refused(Command(giver, "knight")) == "alkemy.authority"


def test_the_commanded_friend_itself_must_take_a_legal_action():
    bench = table({"priest": at(10), "knight": at(14), "chinge": at(30)})
    bench.act(Command("priest", "knight"))
    assert bench.refused(Done()) == bench.refused(walk(bench, "priest")) == "alkemy.authority"
    assert bench.refused(walk(bench, "knight", 5)) == "alkemy.walk"


def test_two_inactive_cards_end_the_activation():
    bench = table({"garlan": at(10), "lee_ping": off(0)})
    bench.act(Fight("garlan", "lee-ping"), INACTIVE, INACTIVE)
    assert (bench.pending.seat, bench["garlan"].ap, bench["lee-ping"].ap) == (1, 4, 4)


@pytest.mark.parametrize(
    ("garlan", "rule"),
    [
        (at(29.5), "alkemy.terrain"),
        (at(0.2), "alkemy.terrain"),
        (at(20), "alkemy.terrain"),
        (at(10, damage=11), "alkemy.damage"),
        ({}, "alkemy.damage"),
        (at(10, damage=-1), "alkemy.damage"),
        (at(10, damage=12), "alkemy.damage"),
        (at(10, radius=1), "alkemy.measuring"),
        (at(10, seat=2), "alkemy.measuring"),
        (at(10, foes=["nobody"]), "alkemy.fight"),
        (at(10, foes=["garlan"]), "alkemy.fight"),
        ({"damage": 11, "foes": ["lee-ping"]}, "alkemy.fight"),
        (at(10, ap=5), "alkemy.action-points"),
        (at(10, stones=1), "alkemy.cast"),
        (at(10, foes=["lee-ping"]), "alkemy.fight"),
        ({"damage": 11}, "alkemy.turn"),
    ],
)
def test_an_impossible_position_is_refused(garlan, rule):
    with pytest.raises(Refusal) as refusal:
        table({"garlan": garlan, "lee_ping": at(30)}, terrain={"stall": block(20, 10, 2, 2)})
    assert refusal.value.rule == rule


def test_a_position_may_stop_in_the_middle_of_one_activation():
    pieces = {"garlan": at(10, active=True), "knight": at(14), "lee_ping": at(30)}
    bench = table(pieces)
    assert (bench.pending.pieces, bench["garlan"].activated) == (("garlan",), True)
    assert bench.act(Done()).pending.seat == 1


def test_a_miniature_copied_from_a_full_card_gets_a_card_of_its_own():
    pieces = {"recruit_1": at(10), "recruit_2": at(12), "copy": at(14, like="recruit-1")}
    bench = table(pieces | {"lee_ping": at(30)}).act(Activate("recruit-1"))
    assert bench.pending.pieces == ("recruit-1", "recruit-2")


@pytest.mark.parametrize(
    ("knight", "fields"),
    [(at(14, active=True), {}), (at(14), {"seat": 1}), (at(14), {"phase": "score"})],
)
def test_only_one_card_of_the_side_to_go_is_active_in_a_position(knight, fields):
    with pytest.raises(Refusal, match="Only one card"):
        table({"garlan": at(10, active=True), "knight": knight, "lee_ping": at(30)}, **fields)


@pytest.mark.parametrize(
    "first", [Charge("crossbowman-1", "lee-ping"), Shoot("crossbowman-1", "lee-ping", 5)]
)
def test_a_partners_walk_cannot_be_undone_once_the_first_order_has_been_measured(first):
    bench = table({"crossbowman_1": at(10), "crossbowman_2": at(10, 20), "lee_ping": off(25, ap=0)})
    bench.act(first)
    assert bench.engine.apply(bench.state, Move("crossbowman-2", ((10, 20), (12, 20)))).sealed


@pytest.mark.parametrize("order", [Charge, Shoot])
def test_a_declaration_cannot_be_undone_while_it_waits_for_the_partner(order):
    bench = table({"crossbowman_1": at(10), "crossbowman_2": at(10, 20), "lee_ping": off(25)})
    assert bench.engine.apply(bench.state, order("crossbowman-1", "lee-ping")).sealed


def test_a_card_with_no_action_points_cannot_be_activated_to_avoid_passing():
    bench = table({"garlan": at(10, ap=0), "knight": at(14), "lee_ping": at(30)})
    assert bench.refused(Activate("garlan")) == "alkemy.activation"
    assert bench.refused(Activate("knight")) is None
