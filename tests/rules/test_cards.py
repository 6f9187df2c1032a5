from game.rules.cards import card, cards


def test_one_card_is_the_same_as_in_its_deck():
    assert all(card(rule) == it for rule, it in cards().items())
    assert card("no.such-rule") is None
