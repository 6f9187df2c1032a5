"""What bears on the next decision is on a piece's card, or in the tip of an attack."""

import pytest

from game.ui.scenes.alkemy import card as alkemy_card
from tests.bench import Bench
from tests.rules.alkemy.table import at, table
from tests.rules.mordheim.skirmish import WIDE, man
from tests.scenarios.chests.hall import chest, hall
from tests.scenarios.kidnap.camp import ENGINE, camp, captive
from tests.ui.window import Window


def seated(bench):
    return Window().sit_at(bench, ("human", "normal"))


def card_of(bench, piece="a"):
    battle = seated(bench).battle
    card = battle.scene.card(battle.stage.view, battle.stage.view.pieces[piece])
    return dict(card.stats) | {it.label: it.note for it in card.rows}


def rows(tip):
    return {it.label: it.value for it in tip.rows}


def test_a_full_card_keeps_the_lost_wounds_and_the_traits():
    pieces = {"0-vorlag": {"at": (10, 4), "wounds_lost": 1}, "1-kemal": {"at": (40, 40)}}
    bench = Bench(ENGINE, pieces, phase="movement", rosters=("undead", "arabian"), terrain={})
    card = card_of(bench, "0-vorlag")
    assert card["Hurt"] == "1 of 2 Wounds" and any("fear" in it for it in card)


@pytest.mark.parametrize(
    ("weapon", "fired", "note"),
    [
        ("handgun", 3, "Empty until turn 5"),
        ("handgun", 2, "Empty until turn 4"),
        ("handgun", 1, "24″, Strength 4, reloads"),
        ("blunderbuss", 1, "Fired, for good"),
    ],
)
def test_the_card_of_a_gun_says_when_it_is_empty(weapon, fired, note):
    bench = hall(turn=3, a=man(0, 20, 20, weapon, fired={weapon: fired}))
    assert card_of(bench)[weapon.capitalize()] == note


@pytest.mark.parametrize(
    ("gear", "fields", "row", "note"),
    [
        (("heavy armour", "shield"), {}, "M", "3"),
        (("pistol",), {"conditions": ["pistol-spent"]}, "Pistol", "Fired in this fight"),
        ((), {"deeds": ["stood-up"]}, "Just risen", "Half a move; strikes last"),
        ((), {"deeds": ["afraid"]}, "Afraid", "Hits only on a 6"),
        ((), {"traits": ["frenzied"], "conditions": ["calmed"]}, "No longer frenzied", ""),
        (("halberd",), {}, "In hand", "Halberd"),
    ],
)
def test_a_card_shows_how_a_warrior_stands_in_his_fight(gear, fields, row, note):
    bench = hall(a=man(0, 20, 20, *gear, **fields), e=man(1, 20 + WIDE, 20), b=man(0, 5, 5))
    assert card_of(bench)[row] == note


@pytest.mark.parametrize(
    ("gear", "initiative", "warning"),
    [
        ("mace", 4, None),
        ("spear", 2, None),
        ("spear", 4, "e strikes first"),
        ("spear", 3, "e may strike first"),
        ("crossbow pistol", 3, "e shoots first"),
    ],
)
def test_a_charge_warns_of_an_enemy_who_gets_in_first(gear, initiative, warning):
    bench = hall(a=man(0, 20, 20, "sword"), e=man(1, 25, 20, gear, i=initiative))
    note = seated(bench).click("a").hover("e").battle.tool.tip.note
    assert note.startswith(warning) if warning else not note


def test_a_sling_s_two_shots_are_shown_together():
    window = seated(hall("shooting", a=man(0, 20, 20, "sling"), e=man(1, 26, 20))).hover("e")
    once = window.battle.tool.tip
    twice = window.key("W").battle.tool.tip
    assert (once.figure, twice.figure) == ("25%", "17%")
    assert rows(twice)["Injured by either of two shots"] == "31%"
    assert window.battle.prompt().endswith("the first of two.")


def test_a_fire_weapon_shows_its_chance_to_set_alight():
    window = seated(hall("shooting", a=man(0, 20, 20, "tufenk"), e=man(1, 23, 20))).hover("e")
    assert rows(window.battle.tool.tip)["Set alight, by a hit and a 4+"] == "25%"


@pytest.mark.parametrize(("harsh", "words"), [(False, "loses a turn"), (True, "until he is put")])
def test_a_trap_s_tip_follows_the_fire_option(harsh, words):
    bench = hall(a=man(0, 20, 20), c=chest(23, 20), options={"harsh_fire": harsh})
    assert any(words in it for it in rows(seated(bench).click("a").hover("c").battle.tool.tip))


@pytest.mark.parametrize(
    ("behind", "asks"), [(man(1, 16, 10), False), (man(0, 16, 10), True), (None, True)]
)
def test_a_blunderbuss_names_all_on_its_line_and_asks_before_it_hits_a_friend(behind, asks):
    """With nobody else there, it is the captive."""
    pieces = {"b": behind} if behind else {"victim": captive(16, 10, free=True)}
    seat = int(behind is None)
    bench = camp(
        "shooting", seat=seat, a=man(seat, 10, 10, "blunderbuss"), e=man(1 - seat, 13, 10), **pieces
    )
    window = Window().sit_at(bench, ("human", "normal")[:: 1 - 2 * seat]).hover("e")
    assert window.battle.tool.tip.note.startswith(f"It also hits {next(iter(pieces))}.")
    assert ("Go back" in window.click("e").labels) == asks
    assert bool(window.state.pieces["a"].fired) != asks


def test_a_click_on_one_who_cannot_shoot_says_why():
    gunner = man(0, 20, 22, "handgun", fired={"handgun": 2})
    window = seated(hall("shooting", turn=3, a=man(0, 20, 20, "bow"), b=gunner, e=man(1, 30, 20)))
    assert window.click("b").battle.message[0] == "b's handgun takes a turn to reload."


@pytest.mark.parametrize(
    ("fields", "chip"),
    [
        ({}, "Marksman"),
        ({"used": ["marksman"]}, "Marksman ×1"),
        ({"used": ["marksman"] * 2}, "Marksman used"),
        ({"has_struck": True}, "Immunity lost"),
    ],
)
def test_a_miniature_s_card_shows_what_is_left_of_a_skill(fields, chip):
    miniature = table({"araoui": at(10, **fields), "lee_ping": at(20)})["araoui"]
    assert chip in [label for label, *_ in alkemy_card._chips(miniature)]
