import pytest

from game.engine.errors import BadInput, Refusal
from game.rules.knight_hawks.fleets import read_fleet
from tests.rules.knight_hawks.space import ship, space


def fleet(tmp_path, *ships):
    path = tmp_path / "fleet.toml"
    path.write_text(f'name = "Mine"\nships = [{", ".join(f"{{ {it} }}" for it in ships)}]')
    return read_fleet(str(path))


def test_the_shipped_fleets_are_as_printed():
    ships = read_fleet("pirates").ships + read_fleet("upf").ships
    printed = {
        "P1 P2 P3 P4 U1 U2 U5 U6": (8, 4, 5, 30, ("AR",), {"AR": 3}),
        "P5 P6 U3": (15, 5, 4, 50, ("LB", "AR"), {"AR": 4}),
        "P7": (40, 4, 3, 70, ("LC", "LB", "RB", "T"), {"RB": 4, "T": 2, "MS": 2, "ICM": 4}),
        "U4 U7": (
            50,
            3,
            3,
            75,
            ("LC", "LB", "EB", "RB", "T"),
            {"RB": 4, "T": 2, "MS": 2, "ICM": 5},
        ),
        "F1": (50, 1, 3, 50, ("LB",), {}),
    }
    assert {
        it.id: (it.hull, it.adf, it.mr, it.dcr, it.profile.weapons, it.rounds) for it in ships
    } == {code: figures for codes, figures in printed.items() for code in codes.split()}


def test_a_ship_may_have_its_own_profile_in_any_case(tmp_path):
    own = 'code = "x1", hp = 60, adf = 2, mr = 2, dcr = 90, weapons = ["lb", "LB", "t x3"]'
    built, scout = fleet(tmp_path, own, 'code = "X2", class = "Assault Scout"').ships
    assert (built.id, built.profile.weapons, built.rounds) == ("X1", ("LB", "LB2", "T"), {"T": 3})
    assert scout.art == "scout"


@pytest.mark.parametrize(
    ("fields", "complaint"),
    [
        ('class = "frigat"', "did you mean 'frigate'"),
        ("hp = 5", "adf, mr, dcr"),
        ('class = "frigate", hp = 0', "hp"),
        ('class = "frigate", art = "boat"', "unknown art"),
        ('class = "frigate", weapons = ["ZZ"]', "unknown weapon"),
        ('class = "frigate", weapons = ["T"]', "needs a supply"),
        ('class = "frigate", weapons = ["LBx2"]', "never runs out"),
        ('class = "frigate", weapons = ["Tx1", "Tx2"]', "twice"),
        ('class = "frigate", defenses = ["RH", "RH"]', "twice"),
        ('class = "frigate", weapons = ["Mx20"]', "not played"),
    ],
)
def test_a_bad_roster_is_named_with_its_cause(tmp_path, fields, complaint):
    with pytest.raises(BadInput, match=f"fleet.toml.*{complaint}"):
        fleet(tmp_path, f'code = "X1", {fields}')


def test_codes_are_short_and_unique(tmp_path):
    with pytest.raises(BadInput, match="two ships"):
        fleet(tmp_path, 'code = "X1", class = "fighter"', 'code = "x1", class = "fighter"')
    for code in ("Black Hook", "HOOK1", "X-1"):
        with pytest.raises(BadInput, match="one to four"):
            fleet(tmp_path, f'code = "{code}", class = "fighter"')
    assert fleet(tmp_path, 'code = "HOOK", class = "fighter"').ships[0].name == "HOOK"


@pytest.mark.parametrize(
    ("state", "fields", "rule"),
    [
        ({"hull": 0}, {}, "hawks.hull"),
        ({"speed": -1}, {}, "hawks.speed"),
        ({"adf": 9}, {}, "hawks.drive-hit"),
        ({"mr": 9}, {}, "hawks.drive-hit"),
        ({"fate": "destroyed"}, {}, "hawks.hull"),
        ({"seat": 2}, {}, "hawks.sequence"),
        ({"beyond_repair": ["EB"]}, {}, "hawks.repair"),
        ({"screen": "ES"}, {}, "hawks.energy-screen"),
        ({"screen": "MS"}, {}, "hawks.energy-screen"),
        ({"rounds": {"T": 3}}, {}, "hawks.ammunition"),
        ({"like": "P5", "profile": {"defenses": ["ICM"]}}, {}, "hawks.ammunition"),
        ({"faults": ["RH"]}, {}, "hawks.system-hit"),
        ({"profile": {"weapons": ["ZZ"]}}, {}, "hawks.ships"),
        ({"profile": {"weapons": ["LB", "ZZ"]}}, {}, "hawks.ships"),
        ({"profile": {"defenses": ["RH", "ZZ"]}}, {}, "hawks.ships"),
        ({"evading": True}, {}, "hawks.evasion"),
        ({"at": [99, 0]}, {}, "hawks.off-map"),
        ({}, {"phase": "repair"}, "hawks.repair"),
        ({}, {"facts": {"tracks": {"P7": [[1, 1], [10, 10]]}}}, "hawks.speed"),
        ({}, {"facts": {"tracks": {"P7": [[1, 1], [9, 10], [10, 10]]}}}, "hawks.speed"),
        ({}, {"facts": {"tracks": {"P7": [[8, 10], [9, 10]]}}}, "hawks.speed"),
        ({}, {"facts": {"veers": {"P7": "L"}}}, "hawks.navigation"),
        ({"faults": ["navigation"]}, {"facts": {"veers": {"P7": "F"}}}, "hawks.navigation"),
    ],
)
def test_a_position_that_could_not_arise_is_refused(state, fields, rule):
    with pytest.raises(Refusal) as refusal:
        space({"P7": ship(10, 10) | state}, **fields)
    assert refusal.value.rule == rule
