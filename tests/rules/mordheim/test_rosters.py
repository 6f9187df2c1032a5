import pytest

from game.engine.errors import BadInput, Refusal
from game.engine.scenario import Request
from game.resources import ASSETS
from game.rules.mordheim.rosters import read_roster
from tests.rules.mordheim.skirmish import ENGINE, battle, man, scenery


@pytest.mark.parametrize(
    ("name", "cost", "models"),
    [
        ("reikland", 496, 12),
        ("middenheim", 500, 12),
        ("arabian", 490, 11),
        ("undead", 490, 14),
        ("witch-hunters", 489, 12),
        ("skaven", 487, 16),
    ],
)
def test_the_shipped_warbands(name, cost, models):
    warband = read_roster(name)
    assert (warband.cost, len(warband.warriors), warband.warnings) == (cost, models, ())
    assert all((ASSETS / "art" / "emblems" / f"{it.art}.svg").exists() for it in warband.warriors)


@pytest.fixture
def roster(tmp_path):
    def read(entry):
        path = tmp_path / "own.toml"
        path.write_text(f'name = "Own"\nlist = "Witch Hunters"\n[[warriors]]\n{entry}')
        return read_roster(str(path))

    return read


def test_a_rank_of_ones_own(roster):
    entry = 'rank = "Ogre"\nnames = ["Ug", "Ug"]\nprofile = "6 3 2 4 4 3 3 2 7"\ntraits = ["Large"]'
    first, second = roster(entry).warriors
    assert (first.profile.wounds, first.traits) == (3, ("large",)) and first.id != second.id


def test_broken_limits_are_warnings(roster):
    warband = roster(
        'rank = "captain"\nnames = ["A", "B"]\ngear = ["Hochland Rifle", "axe", "mace", "sword"]'
    )
    for complaint in (
        "556 GC",
        "2 warriors",
        "2 leaders",
        "allows 1",
        "at most two close",
        "rifle",
    ):
        assert any(complaint in it for it in warband.warnings), complaint


@pytest.mark.parametrize(
    ("names", "gear", "complaint", "broken"),
    [
        ("ABCDE", [], "henchmen", False),
        ("ABCDEF", [], "henchmen", True),
        ("ABC", ["dagger", "axe", "mace"], "Zealot", False),
        ("A", ["pistol", "pistol", "bow"], "missile", False),
        ("A", ["pistol", "sling", "bow"], "missile", True),
        ("A", ["bow", "bow"], "missile", True),
        ("A", ["light armour", "heavy armour"], "one suit", True),
    ],
)
def test_the_limits_on_a_group_and_its_gear(roster, names, gear, complaint, broken):
    warband = roster(f'rank = "Zealot"\nnames = {list(names)}\ngear = {gear}')
    assert any(complaint in it for it in warband.warnings) == broken


@pytest.mark.parametrize(
    ("rank", "gear", "daggers"),
    [("Zealot", [], 1), ("Zealot", ["dagger"], 1), ("Flagellant", [], 0)],
)
def test_the_free_dagger(roster, rank, gear, daggers):
    (warrior,) = roster(f'rank = "{rank}"\nnames = ["A"]\ngear = {gear}').warriors
    assert warrior.gear.count("dagger") == daggers


@pytest.mark.parametrize(
    ("entry", "complaint"),
    [
        ('rank = "Zealot"\ngear = ["sord"]', r"own.toml: warriors entry 1 \(Zealot\).*'sword'"),
        ('rank = "Zelot"', "did you mean 'Zealot'"),
        ('rank = "Zealot"\nCount = 3', "'Count'; there is one warrior for each name"),
        ('rank = "Zealot"\nprofile = "4 3 3"', "nine numbers"),
        ('rank = "Zealot"\nprofile = "4 3 3 3 3 1 3 1 x"', "nine numbers"),
        ('rank = "Zealot"\nprofile = "4 3 3 3 3 0 3 1 7"', "at least 1"),
        ('rank = "Zealot"\nprofile = "4 3 3 0 3 1 3 1 7"', "at least 1"),
        ('rank = "Zealot"\nprofile = "4 3 3 3 0 1 3 1 7"', "at least 1"),
        ('rank = "Zealot"\nemblem = "sord"', "'sword'"),
        ('rank = "Zealot"\ntraits = ["frenzy"]', "frenzied"),
    ],
)
def test_a_mistake_is_placed_and_explained(roster, entry, complaint):
    with pytest.raises(BadInput, match=complaint):
        roster(f'names = ["A"]\n{entry}')


def test_the_table_takes_forty_a_side(roster):
    assert len(roster(f'rank = "Zealot"\nnames = {["A"] * 40}').warriors) == 40
    with pytest.raises(BadInput, match="41 warriors"):
        roster(f'rank = "Zealot"\nnames = {["A"] * 41}')


@pytest.mark.parametrize("held", ["gear", "grip"])
def test_unknown_gear_in_a_position_is_refused(held):
    with pytest.raises(BadInput, match="'sword'"):
        battle(a=man(0, 10, 10, **{held: ["sord"]}))


def test_one_roster_in_several_seats():
    state = ENGINE.muster(Request(3))
    assert (len(state.pieces), len({it.name for it in state.setup.sides})) == (36, 3)


@pytest.mark.parametrize(
    "other",
    [
        man(1, 10.5, 10),
        man(1, 0.1, 10),
        man(1, 20, 20),
        man(5, 30, 30),
        man(1, 30, 30, fate="fled"),
        man(1, 30, 30, wounds_lost=2),
    ],
)
def test_an_impossible_position_is_refused(other):
    with pytest.raises(Refusal):
        battle(terrain={"w": scenery("wall", 19, 19, 21, 21)}, a=man(0, 10, 10), b=other)
