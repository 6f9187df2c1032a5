from game.engine.options import Setting


def test_the_least_number_can_be_stepped_to_though_it_is_not_round():
    setting = Setting("turns", "Turns", "How long it lasts.", 30, bounds=(23, 40))
    assert setting.round_values == [23, 25, 30, 35, 40]
