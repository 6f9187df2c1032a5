from random import Random

import pytest

from game.engine.errors import BadInput
from game.odds import CALCULATORS

MORDHEIM = "odds mordheim --ws 3 --strength 3 --attacks 1 --enemy-ws 3 --toughness 3"


def test_an_axe_against_light_armour_and_a_shield(sandtable):
    odds = sandtable(f"{MORDHEIM} --weapon axe --armour light,shield --json").json
    assert (odds["to_hit"], odds["to_wound"], odds["save"]) == (4, 4, 6)
    assert 5 / 6 / 9 < odds["out_of_action"] < 1 / 9


def test_no_armour_is_no_save(sandtable):
    odds = sandtable(f"{MORDHEIM} --weapon Axe --armour none --json").json
    assert (odds["save"], odds["out_of_action"]) == (None, pytest.approx(1 / 9))


def test_a_laser_cannon_into_a_masking_screen(sandtable):
    line = "odds knight-hawks --weapon LC --range 4 --head-on --defenses RH,MS --icm 0 --json"
    assert sandtable(line).json["hit_percent"] == 25 - 4 * 5 + 10


def test_what_does_not_bear_on_a_shot_is_said_to_have_no_effect(sandtable):
    def ignored(weapon):
        out = sandtable(f"odds knight-hawks --weapon {weapon} --icm 2 --head-on").out
        return [it.split()[0] for it in out.splitlines() if it.endswith("no effect")]

    assert ignored("LB") == ignored("laser-battery") == ["Head-on", "Interceptors"]
    assert ignored("AR") == []


def test_unknown_armour_is_not_answered_with_every_kind_of_gear(sandtable):
    complaint = sandtable("odds mordheim --armour zzz").complaint
    assert "heavy armour" in complaint and "crossbow" not in complaint


@pytest.mark.parametrize(("bonus", "ways"), [(0, 126), (1, 174), (-1, 69)])
def test_an_alkemy_roll_that_needs_seven(sandtable, bonus, ways):
    line = f"odds alkemy --colour White --bonus {bonus} --value 3 --difficulty 10"
    assert sandtable(f"{line} --json").json["success"] == pytest.approx(ways / 216)
    assert f"{ways / 216:.1%}" in sandtable(line).out


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("odds mordhiem", "did you mean 'mordheim'"),
        ("odds mordheim --ws 0", "ws: expected a whole number from 1 to 10"),
        ("odds mordheim --weapon axxe", "did you mean 'axe'"),
        ("odds mordheim --colour red", "--colour"),
        ("odds alkemy --colour whit", "colour: unknown value 'whit'; did you mean 'white'"),
        ("odds knight-hawks --weapon AR --range 9", "range"),
    ],
)
def test_figures_that_cannot_be_are_refused(sandtable, line, named):
    assert named in sandtable(line).complaint


@pytest.mark.parametrize("game", CALCULATORS)
def test_whatever_the_fields_offer_the_outcomes_add_up(game):
    calculator, rng, answered = CALCULATORS[game], Random(0), 0
    for field in calculator.fields * 8:
        match field.default:
            case bool():
                value = True
            case int():
                value = rng.randint(*field.bounds)
            case str():
                value = rng.choice(field.choices)
            case _:
                value = tuple(rng.sample(field.choices, 2))
        try:
            outcomes = dict(calculator.answer({field.name: value}).outcomes)
        except BadInput:
            continue
        answered += 1
        assert sum(outcomes.values()) == pytest.approx(1)
        assert min(outcomes.values()) > -1e-12
    assert answered > len(calculator.fields) * 6
