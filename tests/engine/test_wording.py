import pytest

from game.engine.wording import (
    a_chance,
    counted,
    inches_against,
    ordinal,
    two_lengths,
    with_article,
)


@pytest.mark.parametrize("said", ["a sword", "an axe", "an ithilmar sword", "an assault rocket"])
def test_a_name_takes_its_article(said):
    assert with_article(said.partition(" ")[2]) == said


def test_a_chance_takes_the_article_that_is_spoken():
    with_an = [n for n in range(101) if a_chance(n / 100) == f"an {n}% chance"]
    assert with_an == [8, 11, 18, *range(80, 90)]


def test_a_slim_chance_is_not_called_none():
    assert a_chance(0.002) == "a <1% chance"


def test_ordinals_are_words_and_then_figures():
    said = "first second ninth 10th 11th 12th 21st 22nd 23rd 113th"
    assert " ".join(map(ordinal, (1, 2, 9, 10, 11, 12, 21, 22, 23, 113))) == said


@pytest.mark.parametrize(
    ("length", "limit", "said"),
    [
        (8.26, 8, "8.3″"),
        (8.03, 8, "8.03″"),
        (7.996, 8, "7.996″"),
        (8.0, 8, "8.0″"),
        (4.76, 4.79, "4.76″"),
    ],
)
def test_a_length_is_not_rounded_onto_its_limit_or_past_it(length, limit, said):
    assert inches_against(length, limit) == said


def test_two_lengths_that_differ_are_never_shown_alike():
    assert two_lengths(6.03, 5.96) == ("6.03″", "5.96″")
    assert two_lengths(9.26, 8) == ("9.3″", "8.0″")


@pytest.mark.parametrize(
    ("noun", "plural"),
    [("hex", "hexes"), ("torpedo", "torpedoes"), ("battery", "batteries"), ("decoy", "decoys")],
)
def test_a_count_takes_the_right_plural(noun, plural):
    assert [counted(it, noun) for it in (1, 2)] == [f"1 {noun}", f"2 {plural}"]
