import re
from random import Random
from statistics import median

import pytest

from game.ai.goals.freighter import FreighterGoals
from game.ai.goals.freighter.forecast import can_match, fix_of
from game.ai.goals.freighter.skills import SKILLS
from game.ai.goals.freighter.strikes import strike
from game.ai.goals.freighter.warship import Captain
from game.ai.goals.freighter.worth import Guns
from game.ai.players import LEVELS
from game.board.hexes import EAST, WEST
from game.rules.knight_hawks.actions import DONE, Intercept, Plot
from game.rules.knight_hawks.courses import chart
from game.scenarios.freighter.convoy import CALL_SPY, PIRATES, UPF, Place
from game.scenarios.freighter.stakes import capture_chance
from tests.bench import mustered
from tests.rules.knight_hawks.space import ENGINE, MISS, fire, ship, space

GOALS = FreighterGoals(ENGINE)


def choice(bench, level="normal", seed=0):
    return GOALS.choose(ENGINE.view(bench.state, bench.pending.seat), level, Random(seed))


def test_a_frigate_that_stays_on_captures_69_times_in_100():
    bench = space({"P7": ship(9, 9)})
    assert capture_chance(bench.referee, bench["P7"]) == pytest.approx(0.4 / 0.58)


@pytest.mark.parametrize(
    ("level", "least", "most"), [("easy", 2, 10), ("normal", 20, 20), ("hard", 20, 20)]
)
def test_a_grapple_in_reach_is_taken_unless_a_beginner_overlooks_it(level, least, most):
    def grapples(seed):
        bench = space({"F1": ship(20, 10, speed=8), "P7": ship(13, 8, speed=10)})
        bench.act(choice(bench, level, seed).action)
        return bench.act(choice(bench, level).action).state.facts.docked == ("P7",)

    assert least <= sum(map(grapples, range(20))) <= most


def test_a_beginner_often_catches_a_freighter_that_holds_its_course():
    def catches(seed):
        bench, rng = space({"F1": ship(12, 15, speed=5), "P7": ship(3, 13, speed=5)}), Random(seed)
        while bench.state.turn < 7 and not bench.state.facts.docked:
            steers = (bench.pending.seat, bench.state.phase) == (PIRATES, "movement")
            bench.act(choice(bench, "easy", rng.random()).action if steers else DONE)
        return bool(bench.state.facts.docked)

    assert sum(map(catches, range(10))) >= 3


@pytest.mark.parametrize("level", LEVELS)
def test_a_winning_exit_is_taken(level):
    bench = space({"F1": ship(5, 10, WEST, 5, seat=PIRATES)})
    assert bench.act(choice(bench, level).action).state.outcome.winner == PIRATES


@pytest.mark.parametrize(
    "start", [ship(50, 10, EAST, 11), ship(-6, 10, WEST, 6), ship(30, -9, 1, 7)]
)
def test_the_prize_is_flown_home_from_anywhere(start):
    bench = space({"F1": start | {"seat": PIRATES}})
    while not bench.state.over:
        bench.act(choice(bench).action)
    assert bench.state.outcome.winner == PIRATES
    assert bench.state.turn <= 8


def test_normal_spares_the_freighter():
    bench = space({"F1": ship(12, 10), "P7": ship(10, 10)}, phase="offensive")
    assert choice(bench).action == DONE


def test_normal_keeps_the_spy_for_the_last_moment_but_easy_does_not():
    early = space({"F1": ship(20, 10, speed=5), "P1": ship(30, 30)}, turn=8)
    assert choice(early).action != CALL_SPY == choice(early, "easy").action
    assert choice(space({"F1": ship(52, 10, speed=5)}, turn=8, seat=UPF)).action == CALL_SPY


def test_hard_steers_the_freighter_out_of_a_grapple_that_normal_flies_into():
    def exposed(level):
        bench = space({"F1": ship(20, 10, speed=8), "P7": ship(21, 12, speed=8)}, seat=UPF)
        bench.act(choice(bench, level).action)
        return can_match(bench["P7"], fix_of(bench["P7"]), fix_of(bench["F1"]))

    assert (exposed("normal"), exposed("hard")) == (True, False)


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_the_scout_does_not_take_on_the_pirates_alone(level):
    pirates = {f"P{n}": ship(44, 13 + n, WEST, 10) for n in range(1, 8)}
    bench = space(pirates | {"F1": ship(0, 19, speed=5), "U3": ship(27, 19, speed=5)}, seat=UPF)
    bench.act(choice(bench, level).action).act(choice(bench, level).action)
    assert bench["U3"].at[0] < 27


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_a_ship_that_can_hardly_steer_brakes_to_come_round(level):
    bench = space({"F1": ship(30, 19, speed=9), "P7": ship(18, 25, WEST, 12, mr=1)})
    assert len(choice(bench, level).action.legs) == 8


def test_a_strike_is_foreseen_as_far_as_a_move_and_a_rocket_reach():
    bench = space({"U1": ship(10, 10, speed=6), "P5": ship(40, 10)})
    fighter, guns = bench["U1"], Guns(bench["U1"], bench["P5"], 1)
    foreseen = [strike(fighter, fix_of(fighter), guns, (col, 10)) > 0 for col in (8, 24, 25)]
    assert foreseen == [True, True, False]


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_interceptors_are_kept_for_the_torpedo(level):
    bench = space({"P1": ship(9, 10), "P7": ship(10, 10), "U4": ship(12, 10)}, phase="offensive")
    bench.act(fire(("P1", "AR", "U4"), ("P7", "T", "U4")), dice=MISS)
    made = choice(bench, level)
    assert made.action == Intercept() and "better kept" in made.reason
    assert choice(bench.act(Intercept()), level).action.launchers


def test_only_a_side_about_to_lose_takes_a_draw():
    state = space({"F1": ship(50, 10, speed=8)}, facts={"spy_called": True}).state
    assert [GOALS.is_losing(ENGINE.view(state, it)) for it in (PIRATES, UPF)] == [True, False]


@pytest.mark.parametrize("levels", [("easy", "normal"), ("hard", "easy")])
def test_a_whole_game_is_legal_and_every_choice_has_a_reason(levels):
    state = ENGINE.start(mustered(ENGINE), 1).state
    while decision := ENGINE.pending(state):
        made = GOALS.choose(ENGINE.view(state, decision.seat), levels[decision.seat], Random(1))
        assert made.reason.endswith(".")
        state = ENGINE.apply(state, made.action).state
    assert not state.outcome.capped


@pytest.mark.parametrize("hull", [15, 40])
def test_a_reason_owns_up_to_the_strain_on_a_damaged_hull(hull):
    bench = space({"F1": ship(20, 10, speed=8), "P7": ship(13, 8, speed=10, hull=hull)})
    found = choice(bench)
    risks = [it.target.needed for it in bench.act(found.action).rolls("hawks.stress")]
    told = [int(it) for it in re.findall(r"(\d+)% chance of breaking up", found.reason)]
    assert told == risks and bool(risks) is (hull == 15)


def test_a_good_shot_names_the_best_target_and_not_the_nearest():
    bench = space({"F1": ship(50, 35), "P7": ship(10, 10), "U1": ship(14, 10), "U7": ship(15, 10)})
    captain = Captain(bench.referee, bench["P7"], SKILLS["normal"])
    captain.exchange.targets["U1"] = 0.01
    assert "on U7" in captain.choose(Random(0)).reason


def test_the_reason_for_a_grapple_gives_the_chance_a_turn_and_in_all():
    reason = choice(space({"F1": ship(20, 10, speed=8), "P7": ship(13, 8, speed=10)})).reason
    assert "40% a turn to seize the freighter, or 69% before it is shaken off" in reason


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_a_far_escort_hurries_to_a_boarded_freighter(level):
    ships = {"F1": ship(12, 10), "P7": ship(12, 10), "U7": ship(38, 10, WEST, 10, adf=1)}
    battle = space(ships, seat=UPF, facts={"docked": ["P7"]}).referee
    found = Captain(battle, battle.pieces["U7"], SKILLS[level]).choose(Random(0))
    assert found.action.legs == "F" * 11 and "boarders" in found.reason


@pytest.mark.parametrize(
    ("facing", "damage", "brakes"),
    [
        (WEST, {"mr": 1, "faults": ["navigation"]}, True),
        (EAST, {"mr": 0}, True),
        (WEST, {"mr": 0}, False),
    ],
)
def test_a_prize_that_cannot_be_steered_home_slows_down(facing, damage, brakes):
    bench = space({"F1": ship(28, 16, facing, 6, seat=PIRATES, **damage)})
    assert (len(choice(bench).action.legs) < 6) == brakes


@pytest.mark.parametrize(
    ("lost", "words"), [([], "until it is repaired"), (["navigation"], "for good")]
)
def test_no_repair_is_promised_that_can_never_be_made(lost, words):
    prize = ship(28, 16, seat=PIRATES, faults=["navigation"], beyond_repair=lost)
    assert words in choice(space({"F1": prize})).reason


@pytest.mark.parametrize(("mr", "words"), [(0, "cannot turn"), (3, "lines P7 up")])
def test_only_a_ship_that_can_turn_is_said_to_line_up(mr, words):
    ships = {"F1": ship(30, 10, speed=8), "P7": ship(3, 20, speed=4, mr=mr)}
    assert words in choice(space(ships)).reason


@pytest.mark.parametrize("level", ["normal", "hard"])
@pytest.mark.parametrize("start", [ship(21, 10), ship(14, 12, 1, 4), ship(24, 10, WEST, 3)])
def test_a_freighter_that_lies_still_is_grappled(level, start):
    bench = space({"F1": ship(20, 10), "P6": start}, facts={"spy_called": True})
    while bench.state.turn <= 4 and not bench.told("freighter.grapple"):
        own = bench.pending.seat == PIRATES
        bench.act(choice(bench, level).action if own else bench.pending.options[0].action)
    assert bench.told("freighter.grapple")


@pytest.mark.parametrize("row", [0, 1, 16])
def test_a_prize_that_can_never_be_steered_creeps_home(row):
    lame = {"faults": ["navigation"], "beyond_repair": ["navigation"]}
    bench = space({"F1": ship(4, row, seat=PIRATES, **lame)})
    while not bench.state.over and bench.state.turn < 19:
        bench.act(choice(bench).action)
    assert bench.state.outcome.winner == PIRATES


@pytest.mark.parametrize(
    ("name", "shaken", "words"),
    [("P1", (), "has no good shot"), ("P7", ("P7",), "shaken off"), ("P7", (), "cannot grapple")],
)
def test_at_the_last_go_a_reason_says_what_keeps_each_ship_off(name, shaken, words):
    ships = {"F1": ship(53, 10, speed=8), name: ship(10, 10, speed=4)}
    reason = choice(space(ships, facts={"shaken_off": shaken})).reason
    assert words in reason and "can get away" in reason


def test_an_escort_that_would_come_too_late_does_not_risk_its_hull():
    freighter = ship(16, 17, WEST, 14, seat=PIRATES)
    bench = space({"F1": freighter, "P7": ship(19, 10, 2, 7, hull=10)})
    reason = Captain(bench.referee, bench["P7"], SKILLS["normal"]).choose(Random(0)).reason
    assert "further on" in reason and "breaking up" not in reason


def test_hard_calls_the_spy_before_it_shoots_the_freighter_down():
    bench = space({"F1": ship(52, 10, speed=8), "P7": ship(50, 10)}, phase="offensive", turn=7)
    assert choice(bench, "hard").action == CALL_SPY
    bench.act(CALL_SPY, dice={"freighter.spy": [10, 10]})
    assert {it.target for it in choice(bench, "hard").action.shots} == {"F1"}


@pytest.mark.parametrize(
    ("speed", "docked", "fires"), [(5, [], True), (0, [], False), (5, ["P7"], False)]
)
def test_hard_spares_a_freighter_that_is_stopped_or_boarded(speed, docked, fires):
    ships = {"F1": ship(12, 10, speed=speed), "P7": ship(12, 10, speed=speed)}
    bench = space(ships, phase="offensive", facts={"docked": docked})
    assert (choice(bench, "hard").action != DONE) == fires


def test_a_boarder_that_flies_away_is_not_said_to_line_up():
    bench = space({"F1": ship(10, 19), "P7": ship(19, 9, 1, 7, hull=4)})
    found = choice(bench)
    assert "spare its damaged hull" in found.reason


@pytest.mark.parametrize(("hull", "calls"), [(40, False), (4, True)])
def test_hard_spends_the_spy_early_only_on_a_volley_that_may_destroy(hull, calls):
    ships = {"F1": ship(30, 10, speed=6, hull=hull), "P7": ship(28, 10, mr=0)}
    bench = space(ships, phase="offensive", turn=4)
    assert (choice(bench, "hard").action == CALL_SPY) == calls


@pytest.mark.parametrize("called", [False, True])
def test_hard_s_defensive_fire_leaves_a_frail_freighter_to_the_spy(called):
    ships = {"F1": ship(36, 10, speed=8, hull=4), "P7": ship(46, 11, WEST, mr=0)}
    bench = space(ships, seat=UPF, turn=5, facts={"spy_called": called})
    assert (choice(bench.act(Plot("F1", "F" * 8)), "hard").action != DONE) == called


def test_a_course_that_strains_a_hull_is_not_said_to_spare_it():
    reason = choice(
        space({"F1": ship(18, 27, speed=8), "P7": ship(26, 24, WEST, 11, hull=16)})
    ).reason
    assert "breaking up" in reason and "spare" not in reason


def test_hard_s_escort_does_not_flee_from_pirates_who_wait_ahead():
    pirates = {
        "P1": ship(35, 25, 3, 8),
        "P2": ship(37, 22, 2, 8),
        "P3": ship(34, 27, 2, 6),
        "P4": ship(35, 12, 4, 10),
        "P5": ship(34, 25, 3, 12),
        "P6": ship(35, 15, 2, 6),
        "P7": ship(35, 13, 3, 13),
    }
    escort = {it: ship(19, 19, EAST, 6) for it in ("U1", "U2", "U3", "U4")}
    bench = space(pirates | escort | {"F1": ship(20, 19, EAST, 7)}, seat=UPF, turn=4)
    while bench.state.phase == "movement":
        bench.act(choice(bench, "hard").action)
    assert all(bench[it].at[0] > 19 for it in escort)


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_a_crippled_ship_does_not_risk_its_hull_merely_to_slow_down(level):
    cripple = ship(52, 21, EAST, 9, hull=5, adf=2, mr=1, faults=["navigation"])
    bench = space({"F1": ship(40, 21, EAST, 5), "P7": cripple}, facts={"veers": {"P7": "R"}})
    captain = Captain(bench.referee, bench["P7"], SKILLS[level])
    safest = min(it.stress for it in captain._courses())
    assert f" {safest}% " in choice(bench, level).reason


def test_a_ship_that_flies_away_is_not_said_to_close_in():
    bench = space({"F1": ship(20, 20, EAST, 1), "P1": ship(14, 20, WEST, 30)})
    assert choice(bench).reason.startswith("P1 needs room to come round")


def test_with_no_ship_to_fly_the_reason_speaks_only_of_the_orders_on_offer():
    bench = space({"F1": ship(20, 20, EAST, 1)}, turn=5)
    assert [it.label.partition(" (")[0] for it in bench.pending.options] == [
        "End movement",
        "Call the spy",
    ]
    assert choice(bench).reason.startswith("The spy can wait")


@pytest.mark.parametrize("seat", [0, 1])
def test_only_its_enemies_are_said_to_spare_the_freighter(seat):
    ships = {"F1": ship(20, 20), "U1": ship(24, 20), "P7": ship(26, 20, WEST)}
    reason = choice(space(ships, phase="offensive", seat=seat)).reason
    assert reason.startswith("Each weapon") and ("sparing" in reason) == (seat == PIRATES)


@pytest.mark.parametrize(
    ("level", "speeds", "row"), [("easy", {10}, 19), ("normal", {17, 18, 19, 20}, 11)]
)
def test_pirates_come_on_fast_and_toward_the_freighter(level, speeds, row):
    state = ENGINE.start(mustered(ENGINE, 2, (), (("quick_setup", False),)), 0).state
    for action in (Place("F1", (0, 3), EAST, 5), DONE):
        state = ENGINE.apply(state, action).state
    rng = Random(0)
    while state.phase == "setup":
        state = ENGINE.apply(state, GOALS.choose(ENGINE.view(state, 0), level, rng).action).state
    pirates = [it for it in state.pieces.values() if it.seat == PIRATES]
    (speed,) = {it.speed for it in pirates}
    assert speed in speeds and median(it.at[1] for it in pirates) == row


@pytest.mark.parametrize(
    ("weapon", "fields", "raised"),
    [
        ("EB", {}, "ES"),
        ("PB", {}, "PS"),
        ("DC", {}, None),
        ("DC", {"faults": ["SS"]}, "ES"),
        ("LB", {}, None),
    ],
)
def test_the_energy_screen_suits_the_enemy_s_weapons(weapon, fields, raised):
    own = ship(10, 10, profile={"defenses": ["RH", "ES", "PS", "SS"]}, screen="SS", **fields)
    bench = space({"P7": own, "U4": ship(30, 10, profile={"weapons": [weapon]})})
    if raised:
        assert bench.act(choice(bench).action)["P7"].screen == raised
    assert isinstance(choice(bench).action, Plot)


@pytest.mark.parametrize(("level", "facing"), [("easy", EAST), ("normal", WEST), ("hard", WEST)])
def test_the_lone_scout_is_turned_toward_the_convoy(level, facing):
    state = ENGINE.start(mustered(ENGINE, 2, (), (("quick_setup", False),)), 0).state
    while ENGINE.pending(state).seat == UPF:
        order = GOALS.choose(ENGINE.view(state, UPF), level, Random(0)).action
        state = ENGINE.apply(state, order).state
    assert state.pieces["U3"].facing == facing


@pytest.mark.parametrize(("rockets", "weapons"), [(1, {"AR", "LB"}), (0, {"LB"})])
def test_no_ammunition_goes_on_a_fighter_that_has_none(rockets, weapons):
    ships = {"U3": ship(10, 10), "P3": ship(12, 10, WEST, rounds={"AR": rockets})}
    bench = space(ships, seat=UPF, phase="offensive")
    assert {it.weapon for it in choice(bench).action.shots} == weapons


@pytest.mark.parametrize(
    ("own", "freighter", "words"),
    [
        (ship(14, 17, EAST, 14), ship(38, 17, EAST, 9), "should follow the freighter"),
        (ship(50, 17, WEST, 10), ship(3, 17, EAST, 5), "has time in hand"),
    ],
)
def test_a_far_fighter_has_time_in_hand_only_if_the_freighter_is_coming(own, freighter, words):
    bench = space({"F1": freighter, "P1": own})
    captain = Captain(bench.referee, bench["P1"], SKILLS["normal"])
    assert words in captain._reason(chart(bench["P1"], "F" * (own["speed"] - 1)))


@pytest.mark.parametrize(("column", "words"), [(20, "keep with"), (26, "fall in with")])
def test_an_escort_keeps_with_the_freighter_only_if_it_ends_near_it(column, words):
    bench = space({"F1": ship(22, 17, EAST, 12), "U1": ship(column, 17, EAST, 8)}, seat=UPF)
    captain = Captain(bench.referee, bench["U1"], SKILLS["normal"])
    assert words in captain._reason(chart(bench["U1"], "F" * 8))


@pytest.mark.parametrize("level", ["normal", "hard"])
@pytest.mark.parametrize(("column", "dares"), [(30, False), (50, True)])
def test_a_wreck_dares_a_hopeless_grapple_only_as_the_last_chance(level, column, dares):
    wreck = ship(column - 6, 22, 1, 12, hull=4)
    found = choice(space({"F1": ship(column, 19, EAST, 9), "P7": wreck}, turn=2), level)
    assert ("96% chance of breaking up" in found.reason) == dares


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_a_shot_does_not_excuse_braking_that_would_break_the_hull(level):
    wreck = ship(22, 15, EAST, 9, hull=4, adf=3, faults=["navigation"])
    escort = {"U1": ship(22, 20), "U3": ship(24, 18, hull=4), "U4": ship(26, 15)}
    bench = space({"F1": ship(29, 17, EAST, 9), "P7": wreck} | escort, facts={"veers": {"P7": "R"}})
    assert "48% chance of breaking up" in choice(bench, level).reason


def test_a_spent_fighter_turns_back_to_a_freighter_that_is_nearly_home():
    fighter = ship(29, 19, WEST, 13, rounds={"AR": 0})
    bench = space({"F1": ship(39, 19, speed=9), "U1": fighter}, seat=UPF, turn=6)
    bench.act(Plot("F1", "F" * 9))
    assert bench.act(choice(bench).action)["U1"].hex[0] > 29


@pytest.mark.parametrize(
    ("state", "words"), [({"mr": 0}, "cannot turn"), ({"hull": 3}, "spare its"), ({}, "come round")]
)
def test_an_escort_that_flies_away_is_not_said_to_fall_in(state, words):
    bench = space({"F1": ship(35, 19, speed=5), "U3": ship(15, 19, WEST, 9, **state)}, seat=UPF)
    captain = Captain(bench.referee, bench["U3"], SKILLS["normal"])
    assert words in captain._reason(chart(bench["U3"], "F" * 9))


@pytest.mark.parametrize(("limit", "warned"), [(8, False), (9, True)])
def test_the_freighter_is_not_said_to_get_away_after_the_last_turn(limit, warned):
    ships = {"F1": ship(3, 19, WEST, 5, seat=PIRATES), "U3": ship(40, 19, WEST, 5)}
    bench = space(ships, seat=UPF, turn=8, options={"max_turns": limit})
    assert ("get away next move" in choice(bench).reason) == warned
