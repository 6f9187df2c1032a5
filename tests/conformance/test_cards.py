from collections import Counter

import pytest

from game.rules.cards import cards, decks

# People script against these ids, so they are fixed.
PUBLISHED = {
    "kidnap": """
        camp.setup tent.cost tent.secret tent.reveal tent.shooting tent.cramped tent.drag
        tent.cut tent.tangle tent.collapse tent.escape tent.fire victim.free victim.recapture
        victim.dig-out victim.escort victim.death kidnap.reward kidnap.experience
    """,
    "chests": """
        chest.placement chest.claim chest.trap chest.fire chest.blast chest.carry
        chest.carry-pair chest.drop chest.exit chest.rout chest.victory chest.reward
        chest.merchant chest.loot chest.experience
    """,
    "market": """
        market.scenery market.components market.deployment vessel.check vessel.sample
        vessel.secure vessel.latch vessel.balm vessel.limit market.score market.victory
    """,
    "freighter": """
        freighter.setup freighter.turn-count freighter.grapple freighter.joined
        freighter.blind-spot freighter.board freighter.shake-off freighter.spy
        freighter.reinforcements freighter.victory
    """,
}


@pytest.mark.parametrize("scenario", PUBLISHED)
def test_every_published_rule_has_a_card(scenario):
    assert set(PUBLISHED[scenario].split()) - set(cards()) == set()


def test_no_two_cards_share_an_id():
    ids = Counter(card.id for deck in decks().values() for card in deck.cards)
    assert [rule for rule, count in ids.items() if count > 1] == []


def test_every_card_has_a_title_and_a_text():
    assert [it.id for it in cards().values() if not (it.title and len(it.text) > 20)] == []
