from collections import Counter

import pytest
from msgspec.structs import replace

from game.engine.actions import Choose, Done, Pick
from game.engine.dice import DiceSource
from game.rules.alkemy import blows, odds
from game.rules.alkemy.blows import Exchange
from game.rules.alkemy.charges import Charge
from game.rules.alkemy.combat import Fight
from game.rules.alkemy.forecast import forecast
from game.rules.alkemy.rolls import Keep, Reroll
from tests.rules.alkemy.table import (
    BRUTAL,
    ENGINE,
    INACTIVE,
    MISS,
    NORMAL,
    PARRY,
    QUICK,
    answers,
    at,
    off,
    table,
    usual,
)


def duel(one, other, first=(), second=(), seat=0, **others):
    pieces = {one: at(10, **dict(first)), other: off(0, **dict(second)), **others}
    return table(pieces, seat=seat).act(Fight(one, other))


def recruit_and_ghulam():
    """They are of two attacking warbands, so the Recruit's figures go on a Jade base."""
    recruit = {"reflexes": 2, "combat": 3, "defence": 9, "skills": [], "damage": [2, 2, 3, 3, 4, 4]}
    return duel("spearman-1", "ghulam", {"profile": recruit}, seat=1)


def test_a_tied_total_goes_to_the_higher_characteristic():
    dice = {"alkemy.reflexes": [4, 4, 1, 4], "alkemy.attack": MISS}
    bench = recruit_and_ghulam().act(NORMAL, NORMAL, dice=dice)
    assert [it.piece for it in bench.told("alkemy.attack")] == ["ghulam", "spearman-1"]


def test_a_whole_exchange():
    dice = {
        "alkemy.reflexes": [6, 3, 2, 5, 4, 1],
        "alkemy.attack": [4, 6, 1, 4, 5, 2],
        "alkemy.follow-up": [2, 3],
    }
    bench = table({"garlan": at(10), "lee_ping": off(4)}, dice)
    bench.act(Charge("garlan", "lee-ping"), BRUTAL, QUICK)
    assert [it.total for it in bench.rolls("alkemy.reflexes")] == [5, 9]
    assert [it.text for it in bench.told("alkemy.damage")] == [
        "Garlan takes 2 damage",
        "Garlan takes 1 damage",
    ]
    assert bench.pending.options[0].action == Keep((0, 1))
    assert bench.engine.apply(bench.state, Keep((1, 2))).state.pieces["lee-ping"].damage == 4
    reply = usual(bench).rolls("alkemy.attack")[-1]
    assert (reply.dice.style, reply.faces, reply.dropped) == ("yellow", (1, 4, 5, 2), (2, 3))
    assert (bench["lee-ping"].life, bench["lee-ping"].colour) == (4, "yellow")
    assert (bench["garlan"].ap, bench["lee-ping"].ap) == (3, 3)


def test_bonus_dice_offer_the_pairs_that_hit_and_no_reroll():
    bench = table({"garlan": at(10), "lee_ping": off(4, ap=0)}, {"alkemy.attack": [6, 2, 1]})
    bench.act(Charge("garlan", "lee-ping"), NORMAL)
    assert answers(bench) == [Keep((0, 2)), Keep((0, 1))]
    assert bench.refused(Keep((0, 0))) == bench.refused(Reroll(2)) == "alkemy.bonus-dice"


@pytest.mark.parametrize(
    ("knight", "chinge", "order"), [({}, {"damage": 4}, 1), ({"damage": 9}, {"thorns": 1}, -1)]
)
def test_a_striker_may_keep_a_miss_to_spare_the_last_enemy_or_itself(knight, chinge, order):
    """The miss comes first only where the hit would kill the striker and not its victim."""
    bench = table({"knight": at(10, **knight), "chinge": off(4, ap=0, **chinge)})
    bench.act(Charge("knight", "chinge"), NORMAL, dice={"alkemy.attack": [3, 3, 2]})
    assert answers(bench) == [Keep((0, 1)), Keep((0, 2))][::order]
    assert bench.act(Keep((0, 2))).told("alkemy.damage") == []


def facing_deadly_thorns(foe, **knight):
    pieces = {"knight": at(10, damage=9, **knight), "chinge": foe | {"thorns": 1}}
    return table(pieces | {"lee_ping": at(30)})


@pytest.mark.parametrize(
    ("faces", "wounds", "advice"), [([1, 3], 0, Done), ([3, 4], 0, Reroll), ([1, 3], 5, Reroll)]
)
def test_a_re_roll_is_advised_away_from_a_hit_that_kills_only_the_striker(faces, wounds, advice):
    bench = facing_deadly_thorns(off(0, ap=0, damage=wounds), uchronia="this-turn")
    bench.act(Fight("knight", "chinge"), NORMAL, dice={"alkemy.attack": faces})
    assert bench.pending.rule == "alkemy.uchronia" and isinstance(answers(bench)[0], advice)


@pytest.mark.parametrize("faces", [[1, 1, 3], [1, 1, 4]])
def test_the_pair_likeliest_to_be_parried_is_advised_where_a_hit_kills_only_the_striker(faces):
    bench = facing_deadly_thorns(off(4)).act(Charge("knight", "chinge"))
    while bench.pending.rule != "alkemy.combat-cards":
        bench.act(answers(bench)[0])
    assert answers(bench.act(NORMAL, PARRY, dice={"alkemy.parry": faces}))[0] == Keep((0, 1))


@pytest.mark.parametrize(("life", "first"), [(9, Keep((0, 1))), (4, Keep((0, 2)))])
def test_against_a_parry_the_striker_trades_its_total_only_for_damage_that_tells(life, first):
    foes = {"lee_ping": off(4, profile={"life": [life, 0, 0]}), "chinge": at(30)}
    bench = table({"garlan": at(10), **foes}, {"alkemy.parry": [6, 4, 5]})
    bench.act(Charge("garlan", "lee-ping"), NORMAL, PARRY)
    assert answers(bench)[0] == first
    assert set(answers(bench)) == {Keep((0, 1)), Keep((0, 2)), Keep((1, 2))}


def test_the_forecast_against_a_parry_counts_no_damage_beyond_a_kill():
    bench = table({"jaraya_1": at(10), "chinge": off(0, profile={"life": [1, 0, 0]})})
    exchange = Exchange("jaraya-1", "chinge", "charge")
    blow = blows.attack(
        bench.referee, bench["jaraya-1"], bench["chinge"], ("normal", "parry"), True
    )
    kills = forecast(bench.referee, exchange, "jaraya-1", "normal", "parry").dealt[1]
    assert kills == pytest.approx(odds.opposed(blow.throw, blows.parry(bench["chinge"])))


def test_a_re_roll_with_nothing_to_gain_can_still_be_answered():
    """A save may have been made at one by a version that offered it."""
    bench = table({"ghulam": at(10, uchronia="once"), "chinge": off(0, ap=0), "lee_ping": at(30)})
    bench.act(Fight("ghulam", "chinge"), NORMAL, dice={"alkemy.attack": [2, 3]})
    bench.referee.change("chinge", damage=bench["chinge"].life - 1)
    assert answers(bench) == [Done()]
    assert bench.act(Done())["chinge"].at is None


def test_a_parry_that_wins_by_three_counters():
    dice = {"alkemy.parry": [3, 4, 5, 3, 1], "alkemy.counter": [2, 4]}
    bench = recruit_and_ghulam().act(NORMAL, PARRY, dice=dice)
    assert (bench["spearman-1"].damage, bench["spearman-1"].colour) == (3, "yellow")


def test_a_narrow_parry_only_stops_the_blow():
    bench = recruit_and_ghulam().act(NORMAL, PARRY, dice={"alkemy.parry": [3, 4, 5, 2, 1]})
    assert bench.told("alkemy.counter") == bench.told("alkemy.damage") == []


def test_beating_a_parry_ignores_defence():
    bench = duel("knight", "long-sigh").act(NORMAL, PARRY, dice={"alkemy.parry": [1, 2, 1, 1, 1]})
    assert bench["long-sigh"].damage == 3


def test_a_parry_that_meets_no_attack_is_still_paid():
    bench = duel("knight", "lee-ping").act(PARRY, INACTIVE)
    assert (bench["knight"].ap, bench["lee-ping"].ap, bench["knight"].active) == (2, 4, True)


def test_inactive_against_a_paid_parry_does_not_end_the_activation():
    assert duel("knight", "lee-ping").act(INACTIVE, PARRY)["knight"].active


@pytest.mark.parametrize("action", [Done(), Choose("kick")])
def test_only_a_combat_card_answers_a_fight(action):
    assert duel("knight", "lee-ping").refused(action) == "alkemy.combat-cards"


@pytest.mark.parametrize(
    ("card", "against", "counts"),
    [(QUICK, NORMAL, [3, 2]), (QUICK, BRUTAL, [2, 3]), (NORMAL, BRUTAL, [3, 2])],
)
def test_each_attack_has_a_bonus_die_against_one_other(card, against, counts):
    bench = duel("knight", "chinge").act(card, against, dice={"alkemy.attack": MISS})
    rolled = {it.piece: it.roll.dice.count for it in bench.told("alkemy.attack")}
    assert [rolled["knight"], rolled["chinge"]] == counts


@pytest.mark.parametrize(("card", "damage"), [(QUICK, 3), (NORMAL, 4), (BRUTAL, 5)])
def test_the_card_shifts_the_column(card, damage):
    bench = duel("garlan", "lee-ping", second={"ap": 0}).act(card, dice={"alkemy.attack": [6, 2]})
    assert bench["lee-ping"].damage == damage


def test_the_fallen_do_not_answer():
    dice = {"alkemy.reflexes": [6, 6, 1, 1], "alkemy.attack": [6, 6]}
    bench = duel("garlan", "chinge", lee_ping=at(30)).act(NORMAL, NORMAL, dice=dice)
    assert (len(bench.rolls("alkemy.attack")), bench["garlan"].foes) == (1, ())
    assert bench.told("alkemy.damage")[-1].removed


def test_the_first_card_is_hidden_from_the_other_seat():
    bench = duel("knight", "lee-ping")
    assert bench.pending.secret
    quick, brutal = (ENGINE.apply(bench.state, card) for card in (QUICK, BRUTAL))
    assert quick.events == brutal.events
    assert ENGINE.view(quick.state, 1) == ENGINE.view(brutal.state, 1)
    assert ENGINE.view(quick.state, 0) != ENGINE.view(brutal.state, 0)
    guesses = {
        ENGINE.imagine(ENGINE.view(quick.state, 1), seed, guess=True).secrets["combat-card"].value
        for seed in range(40)
    }
    assert len(guesses) == 5


def test_one_held_at_reach_can_only_parry_and_gets_no_counter():
    bench = table({"ghulam": at(10, foes=["lee-ping"]), "lee_ping": off(0.5)})
    bench.act(Fight("ghulam", "lee-ping"), NORMAL)
    assert (answers(bench), bench.refused(QUICK)) == ([PARRY, INACTIVE], "alkemy.reach")
    assert bench.act(PARRY, dice={"alkemy.parry": [1, 1, 6, 6, 6]}).told("alkemy.counter") == []


def test_tough_never_takes_the_last_point():
    bench = duel("chinge", "knight", second={"ap": 0}, seat=1)
    assert bench.act(NORMAL, dice={"alkemy.attack": [5, 5]})["knight"].damage == 1


def test_prescience_chooses_last_and_knowing():
    bench = duel("oracle", "lee-ping")
    assert (bench.pending.seat, bench.pending.secret) == (1, False)
    assert "who plays Brutal" in bench.act(BRUTAL).pending.prompt


def test_a_card_that_prescience_has_seen_is_played_and_cannot_be_taken_back():
    bench = duel("oracle", "lee-ping")
    assert ENGINE.apply(bench.state, PARRY).sealed
    assert not bench.act(PARRY).pending.secret
    assert (bench.act(INACTIVE)["lee-ping"].ap, bench.rolls("alkemy.attack")) == (3, [])


def test_two_with_prescience_both_choose_in_secret():
    bench = duel("oracle", "lee-ping", second={"profile": {"skills": ["prescience"]}})
    assert bench.pending.secret and bench.act(QUICK).pending.secret


def test_a_feint_saves_the_action_point():
    bench = duel("meharist", "lee-ping").act(PARRY, PARRY)
    assert answers(bench)[0] == Choose("feint")
    assert (usual(bench)["meharist"].ap, bench["lee-ping"].ap) == (2, 3)


@pytest.mark.parametrize(("ap", "feints"), [(2, False), (1, True)])
def test_no_feint_is_suggested_that_would_end_an_activation_early(ap, feints):
    bench = duel("meharist", "lee-ping", {"ap": ap}).act(PARRY, INACTIVE)
    (switch,) = (it for it in bench.pending.options if it.action == Choose("feint"))
    assert "activation ends" in switch.hint
    assert (answers(bench)[0] == switch.action) == feints
    assert not bench.act(switch.action)["meharist"].active


@pytest.mark.parametrize(("cards", "asked"), [((NORMAL, PARRY), True), ((PARRY, INACTIVE), False)])
def test_a_defender_may_feint_out_of_any_card_but_inactive(cards, asked):
    bench = duel("lee-ping", "meharist", seat=1).act(*cards)
    assert (bench.pending.rule == "alkemy.feint") == asked


@pytest.mark.parametrize("fight", [("oracle", "chinge"), ("chinge", "oracle")])
def test_a_card_that_prescience_has_seen_may_still_be_a_feint(fight):
    pieces = {"oracle": at(10), "chinge": off(0, profile={"skills": ["feint"]})}
    bench = table(pieces, seat=fight.index("oracle")).act(Fight(*fight), NORMAL, PARRY)
    assert (bench.act(Choose("feint"))["chinge"].ap, bench["oracle"].ap) == (2, 2)


def test_a_charger_cannot_feint():
    bench = table({"meharist": at(10), "chinge": off(3)}).act(Charge("meharist", "chinge"))
    bench.act(NORMAL, INACTIVE, dice={"alkemy.attack": MISS})
    assert len(bench.rolls("alkemy.attack")) == 1


@pytest.mark.parametrize(("damage", "cards", "dice"), [(0, 3, 3), (6, 5, 2)])
def test_the_drum_drives_friends_until_it_is_red(damage, cards, dice):
    bench = duel("crow-warrior", "chinge", second={"ap": 0}, rain_dancer=at(4, damage=damage))
    assert len(answers(bench)) == cards
    assert (
        bench.act(NORMAL, dice={"alkemy.attack": MISS}).rolls("alkemy.attack")[0].dice.count == dice
    )


def test_the_drum_leaves_every_card_to_one_who_is_attacked():
    assert len(answers(duel("chinge", "rain-dancer", seat=1).act(NORMAL))) == 5


def test_the_drum_adds_nothing_to_a_charge():
    bench = table({"rain_dancer": at(10), "chinge": off(2, ap=0)}, {"alkemy.attack": MISS})
    bench.act(Charge("rain-dancer", "chinge"), NORMAL)
    assert bench.rolls("alkemy.attack")[0].dice.count == 3


def test_empathy_takes_a_point_and_keeps_concentration():
    bench = duel(
        "shadow", "totem-warrior", second={"ap": 0}, seat=1, shaman=at(16, concentration=2)
    )
    bench.act(NORMAL, dice={"alkemy.attack": [5, 5]})
    assert set(answers(bench)) == {Pick("shaman"), Done()}
    bench.act(Pick("shaman"))
    shaman = bench["shaman"]
    assert (bench["totem-warrior"].damage, shaman.damage, shaman.concentration) == (3, 1, 2)


def test_empathy_keeps_its_last_box():
    bench = duel("shadow", "totem-warrior", second={"ap": 0}, seat=1, shaman=at(16, damage=9))
    assert bench.act(NORMAL, dice={"alkemy.attack": [5, 5]})["totem-warrior"].damage == 4


@pytest.mark.parametrize(
    ("victim", "friend"), [("totem-warrior", "shaman"), ("shaman", "tecumseh")]
)
def test_empathy_is_only_for_a_friend_within_six_inches(victim, friend):
    bench = duel("shadow", victim, second={"ap": 0}, seat=1, **{friend: at(18.5)})
    assert bench.act(NORMAL, dice={"alkemy.attack": [5, 5]})[victim].damage


@pytest.mark.parametrize(("card", "against"), [(BRUTAL, QUICK), (PARRY, NORMAL)])
def test_the_forecast_matches_the_engines_own_rolls(card, against):
    bench = duel("knight", "lee-ping").act(card)
    exchange = Exchange("knight", "lee-ping")
    expected = forecast(bench.referee, exchange, "knight", card.option, against.option)
    dealt, taken, games = Counter(), Counter(), 700
    for seed in range(games):
        state = ENGINE.apply(replace(bench.state, dice=DiceSource(seed)), against).state
        while (decision := ENGINE.pending(state)) and decision.rule == "alkemy.bonus-dice":
            state = ENGINE.apply(state, decision.options[0].action).state
        dealt[state.pieces["lee-ping"].damage] += 1 / games
        taken[state.pieces["knight"].damage] += 1 / games
    for seen, exact in ((dealt, expected.dealt), (taken, expected.taken)):
        assert sum(exact.values()) == pytest.approx(1)
        assert odds.mean(seen) == pytest.approx(odds.mean(exact), abs=0.15)
        assert all(seen[amount] == pytest.approx(it, abs=0.05) for amount, it in exact.items())


def test_a_blow_that_breaks_through_a_parry_shows_its_column():
    bench = table({"ghulam": at(10), "lee_ping": off(0)}, {"alkemy.parry": [6, 4, 1, 1, 1]})
    bench.act(Fight("ghulam", "lee-ping"), BRUTAL, PARRY)
    assert "Column 6, Brutal +1" in [it.detail for it in bench.events]


@pytest.mark.parametrize(("thorns", "dies"), [(1, False), (2, True)])
def test_thorns_are_not_called_deadly_where_empathy_would_save_the_striker(thorns, dies):
    empath = at(8, like="knight", profile={"skills": ["empathy"]})
    pieces = {"knight": at(10, damage=9), "chinge": off(4, ap=0, thorns=thorns), "e": empath}
    bench = table(pieces | {"lee_ping": at(30)})
    bench.act(Charge("knight", "chinge"), NORMAL, dice={"alkemy.attack": [1, 6, 6]})
    assert any("death by thorns" in it.hint for it in bench.pending.options) == dies
