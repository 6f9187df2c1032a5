import pytest

from game.engine.errors import BadInput
from game.rules.knight_hawks.to_hit import attack_from_figures, is_halved, to_hit


@pytest.mark.parametrize(
    ("weapon", "hexes", "figures", "chance", "halved"),
    [
        ("LC", 4, {"head_on": True, "defenses": ["RH"]}, 50, False),
        ("LC", 2, {"head_on": True, "defenses": ["RH", "MS"]}, 25, True),
        ("EB", 4, {"defenses": ["RH"]}, 40, False),
        ("LC", 4, {"defenses": ["none"]}, 55, False),
        ("RB", 1, {"defenses": ["RH", "ICM"]}, 40, False),
        ("LB", 9, {"defenses": ["MS"]}, 5, True),
        ("T", 4, {"defenses": ["RH"], "interceptors": 2}, 30, False),
        ("T", 1, {"defenses": ["RH"], "evading_mr": 4}, 30, False),
        ("AR", 4, {"head_on": True, "interceptors": 1, "evading_mr": 4}, 65, False),
        ("RB", 3, {"interceptors": 2, "bad_control": True}, 24, False),
        ("lb", 0, {"head_on": True, "interceptors": 3}, 65, False),
        ("LB", 0, {"defenses": ["RH"], "from_mask": True}, 20, True),
        ("EB", 0, {"defenses": ["RH"], "from_mask": True}, 60, False),
        ("EB", 0, {"defenses": ["MS", "PS"]}, 70, False),
        ("EB", 0, {"defenses": ["RH", "ES"]}, 25, True),
        ("T", 0, {"defenses": ["RH", "SS"]}, 75, False),
        ("S", 30, {"defenses": ["SS", "ICM"], "interceptors": 1}, 82, False),
    ],
)
def test_chances(weapon, hexes, figures, chance, halved):
    attack = attack_from_figures(weapon, hexes, **figures)
    assert (to_hit(attack).needed, is_halved(attack)) == (chance, halved)


def test_the_chance_is_itemised():
    target = to_hit(attack_from_figures("LC", 4, head_on=True, defenses=["RH"]))
    assert (target.base, target.reason) == (60, "Against a reflective hull")
    assert [(it.value, it.reason) for it in target.modifiers] == [
        (-20, "Range, 4 hexes"),
        (10, "Head-on shot"),
    ]


@pytest.mark.parametrize(
    ("weapon", "hexes", "figures", "complaint"),
    [
        ("XX", 1, {}, "unknown weapon"),
        ("LB", 10, {}, "0 to 9 hexes"),
        ("LB", 1, {"defenses": ["ZZ"]}, "unknown defense"),
        ("LB", 1, {"defenses": ["PS", "ES"]}, "only one"),
        ("T", 1, {"interceptors": -1}, "negative"),
        ("T", 1, {"evading_mr": -1}, "negative"),
    ],
)
def test_impossible_figures(weapon, hexes, figures, complaint):
    with pytest.raises(BadInput, match=complaint):
        attack_from_figures(weapon, hexes, **figures)
