import pytest

from game.engine.actions import Concede
from tests.rules.mordheim.skirmish import battle, dice, man


def fallen(**fields):
    return man(0, None, 0, fate="out-of-action", **fields)


def sheet(script=None, **pieces):
    """The first side's rows of the result sheet, once the second has conceded."""
    bench = battle(**pieces).act(Concede(1), dice=script)
    sections = bench.engine.scenario.result_sheet(bench.engine.view(bench.state, None))
    return {it.title: dict(it.rows) for it in sections if it.seat == 0}


@pytest.mark.parametrize(
    ("faces", "says", "gains"),
    [
        ([1, 5], "Dead", None),
        ([2, 2], "−1 Movement", 1),
        ([2, 3, 1], "single one-handed", 1),
        ([2, 4, 4], "frenzied", 1),
        ([3, 5, 3], "two games", 1),
        ([4, 1], "full recovery", 1),
        ([5, 6, 2], "hates b", 1),
        ([6, 1], "Captured", 1),
        ([6, 6], "against the odds", 2),
        ([1, 6, 2, 1, 1, 6, 1, 2, 6, 3, 3], "Toughness; shaken nerves", 1),
    ],
)
def test_a_heros_injury_roll(faces, says, gains):
    rows = sheet(
        dice(serious_injury=faces), a=fallen(hero=True, felled_by="b"), b=man(1, 9, 9, hero=True)
    )
    assert says in rows["Injuries"]["a"]
    assert rows["Experience"].get("a", "").split(" ")[0] == (f"+{gains}" if gains else "")


@pytest.mark.parametrize("felled_by", ["b", ""])
def test_a_hero_whom_no_hero_felled_hates_the_enemy_leader(felled_by):
    enemies = {"b": man(1, 9, 9), "chief": man(1, 5, 5, traits=["leader"])}
    rows = sheet(
        dice(serious_injury=[5, 6, 1]), a=fallen(hero=True, felled_by=felled_by), **enemies
    )
    assert rows["Injuries"]["a"].endswith("hates chief")


def test_the_pit_is_won_or_lost():
    swift_win, swift_loss = [6, 1, 6, 1, 5, 6], [1, 6, 5, 1, 1, 5, 6]
    won = sheet(
        dice(serious_injury=[6, 5], pit_fight=swift_win),
        a=fallen(hero=True, gear=["axe", "dagger"]),
    )
    assert "50 GC" in won["Injuries"]["a"] and won["Experience"]["a"].startswith("+3")
    lost = sheet(dice(serious_injury=[6, 5, 4, 1, 2, 2], pit_fight=swift_loss), a=fallen(hero=True))
    assert lost["Injuries"]["a"].endswith("armour; a leg wound: −1 Movement")


def test_a_group_earns_if_one_member_lives():
    pair = {"a": fallen(group="g", kills=2), "c": fallen(group="g")}
    assert sheet(dice(henchman_death=[2, 3]), **pair)["Experience"]["c"] == ("+1 (survives), now 1")
    assert not {"a", "c"} & set(sheet(dice(henchman_death=[2, 1]), **pair)["Experience"])


def test_a_group_earns_as_one_and_a_zombie_earns_nothing():
    pair = {"a": man(0, 9, 9, group="g", experience=2), "c": man(0, 7, 7, group="g", experience=2)}
    text = sheet(zombie=man(0, 5, 5, traits=["no-experience"]), **pair)["Experience"]
    assert text["a, c"] == "+1 (survives), now 3", "the advance at 2 is not due again"
    assert "zombie" not in text


def test_a_winning_leader_is_told_of_his_advances():
    leader = man(0, 9, 9, hero=True, traits=["leader"], kills=3, experience=3)
    text = sheet(a=leader, dog=man(0, 5, 5, traits=["animal"]))["Experience"]
    assert text["a"].startswith("+5") and text["a"].endswith("now 8; 3 advances due")
    assert "dog" not in text


@pytest.mark.parametrize(("gap", "gain"), [(50, 1), (51, 2), (76, 3), (150, 4), (151, 5), (301, 6)])
def test_the_underdog_bonus(gap, gain):
    rows = sheet(a=man(0, 9, 9), b=man(1, 20, 20, experience=gap))
    assert rows["Experience"]["a"].startswith(f"+{gain} ")


def test_the_underdog_is_measured_against_the_next_lowest_warband():
    rivals = {"b": man(1, 20, 20, experience=51), "c": man(2, 30, 30, experience=400)}
    bench = battle(seats=3, a=man(0, 9, 9), **rivals).act(Concede(1), Concede(2))
    assert {(it.seat, it.amount) for it in bench.told("mordheim.underdog")} == {(0, 1)}
