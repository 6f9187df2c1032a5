import pytest

from game.engine.errors import BadInput
from game.rules.alkemy.profiles import FormulaId, Skill
from game.rules.alkemy.rosters import Audit, audit, muster, read_roster
from game.rules.cards import cards

OWN = """
name = "Smugglers"
faction = "Avalon"
[[miniatures]]
profile = "bosun"
names = ["Meg"]
[[miniatures]]
profile = "Recruit"
count = 3
[profiles.bosun]
name = "Bosun"
hero = true
cost = 40
ap = 3
move = [4, 6, 10]
mind = 7
reflexes = 4
combat = 4
defence = 10
life = [3, 3, 3]
damage = [2, 2, 3, 3, 4, 4]
skills = ["leader"]
"""


@pytest.fixture
def written(tmp_path):
    def write(text):
        (tmp_path / "own.toml").write_text(text)
        return read_roster(str(tmp_path / "own.toml"))

    return write


@pytest.mark.parametrize(
    ("name", "cost"), [("jade", 175), ("avalon", 173), ("aurlok", 180), ("khaliman", 171)]
)
def test_the_shipped_warbands_cost_what_is_printed(name, cost):
    assert audit(read_roster(name)) == Audit(cost, ())


def test_a_roster_may_bring_its_own_profile_and_fills_each_card_first(written):
    roster = written(OWN)
    assert audit(roster) == Audit(70, ())
    assert [(it.id, it.name, it.card) for it in muster(roster, 0)] == [
        ("bosun", "Meg", "bosun"),
        ("recruit-1", "Recruit 1", "recruit-1"),
        ("recruit-2", "Recruit 2", "recruit-1"),
        ("recruit-3", "Recruit 3", "recruit-3"),
    ]


def test_ids_stay_unique_across_warbands(written):
    assert muster(written(OWN), 1, taken=["bosun"])[0].id == "bosun-b"


@pytest.mark.parametrize(
    ("old", "new", "warning"),
    [
        ("cost = 40", "cost = 151", "181 points"),
        ("hero = true", "", "exactly 1 hero"),
        ("count = 3", "count = 5", "most allowed is 4"),
        ('"Recruit"', '"jaraya"', "khaliman faction"),
    ],
)
def test_a_broken_limit_is_a_warning(written, old, new, warning):
    (found,) = audit(written(OWN.replace(old, new))).warnings
    assert warning in found


@pytest.mark.parametrize(
    ("points", "heroes", "legal"),
    [(200, 2, False), (201, 2, True), (300, 1, True), (301, 1, False)],
)
def test_a_larger_game_takes_more_heroes(written, points, heroes, legal):
    text = OWN.replace('names = ["Meg"]', f"count = {heroes}") + "limit = 2"
    assert (not audit(written(f"points = {points}{text}")).warnings) == legal


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ('"Recruit"', '"recrut"', "did you mean 'recruit'"),
        ('["Meg"]', '["Meg", "Peg"]', "more names"),
        ("count = 3", 'count = 30\n[[miniatures]]\nprofile = "knight"\ncount = 10', "at most 40"),
        ("hero = true", 'art = "swrod"', "did you mean 'sword'"),
        ('["leader"]', '["flying"]', "flying"),
        ("life = [3, 3, 3]", "life = [0, 3, 3]", "life"),
    ],
)
def test_a_bad_roster_names_the_file_and_the_cause(written, old, new, complaint):
    with pytest.raises(BadInput, match=rf"own\.toml.*{complaint}"):
        written(OWN.replace(old, new))


def test_every_skill_and_formula_has_a_card():
    assert {f"alkemy.{it}" for it in (*Skill.__args__, *FormulaId.__args__)} <= set(cards())
