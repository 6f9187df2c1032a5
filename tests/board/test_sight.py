import random
from itertools import combinations

from pytest import approx

from game.board.sight import in_plain_view, sees, sight
from tests.board.tables import ELL, R, box, man, scatter, shape, table_of

A, B = man("a", 5, 5), man("b", 15, 5)


def look(*terrain, others=(), **how):
    return sight(table_of(terrain, [A, B, *others]), A, B, **how)


def test_open_ground_shows_the_whole_model_from_rim_to_rim():
    seen = look()
    assert seen.clear and seen.whole and not seen.masked
    assert seen.line == (approx((5 + R, 5)), approx((15 - R, 5)))


def test_the_first_wall_is_the_blocker():
    seen = look(box("far", "wall", 12, 0, 13, 9), box("near", "wall", 9, 0, 10, 9, size=3))
    assert not seen.clear and not seen.masked and not seen.whole
    assert (seen.blocker.id, seen.blocker.height, seen.blocker.point) == ("near", 3, (9, 5))
    assert [hit.id for hit in seen.blockers] == ["near", "far"]


def test_a_corner_masks_the_target_but_the_viewer_leans_round_his_own():
    seen = look(box("w", "wall", 14, 4.9, 14.4, 9))
    assert seen.masked
    assert seen.line[1][1] < 4.9
    assert look(box("w", "wall", 5.5, 4.9, 6, 9)).whole


def test_cover_masks_without_stopping():
    assert look(box("c", "crate", 9, 0, 10, 9)).masked


def test_a_base_blocks_unless_ignored_or_let_through():
    ogre = [man("ogre", 10, 5, 0.79)]
    assert look(others=ogre).blocker.id == "ogre"
    assert look(others=ogre, ignore={"ogre"}).whole
    assert look(others=ogre, blocks=lambda obstacle: obstacle.height > 2).masked


def test_a_dune_hides_what_is_behind_it_but_not_what_is_on_it():
    assert not look(box("d", "dune", 9, 0, 12, 9)).clear
    assert look(box("d", "dune", 9, 0, 16, 9)).whole
    assert look(box("d", "dune", 4, 0, 12, 9)).whole


def test_sight_crosses_the_hollow_of_an_l():
    one, other = man("a", 1, 3), man("b", 3, 1)
    assert sight(table_of([shape("l", "wall", ELL)]), one, other).whole


def test_sight_is_mutual_and_a_clear_line_is_clear():
    table = scatter(random.Random(2), 20, 40, side=24, slow=False)
    verdicts = set()
    for one, other in combinations(table.bases.values(), 2):
        seen = sight(table, one, other)
        assert seen.clear == sees(table, one, other) == sees(table, other, one)
        verdicts.add((seen.clear, seen.whole))
        if seen.clear:
            crates = {item.id for item in table.scenery.terrain if item.kind == "crate"}
            eye = man(one.id, *seen.line[0], 0)
            assert table.sweep(eye, seen.line, {other.id, *crates}) is None
    assert len(verdicts) == 3


def test_the_quick_answers_agree_with_the_full_one():
    crowded = scatter(random.Random(8), bases=24, side=36)
    answers = set()
    for table in (crowded, crowded.without_bases()):
        for one, other in combinations(crowded.bases.values(), 2):
            seen = sight(table, one, other)
            quick = sees(table, one, other), in_plain_view(table, one, other)
            assert quick == (seen.clear, seen.whole)
            answers.add(quick)
    assert len(answers) == 3
