"""What else a step's dice could have done, found by letting the engine play other faces."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile

from game.engine.dice import Dice
from game.engine.events import Event
from game.engine.records import RuleId
from game.lessons.dice import Swap, number_of, throws_in
from game.lessons.playing import Moment, Slide

MOST_TRIES = 30


@dataclass(frozen=True)
class Outcome:
    """One way that a roll can go."""

    event: Event
    results: tuple[Event, ...]
    """What follows from it, up to the next roll."""
    swap: Swap | None
    """What brings it about; nothing, for the outcome that the lesson was written with."""

    @property
    def sequel(self) -> str:
        """What comes next, unless it is about somebody else altogether."""
        if not self.results:
            return ""
        own, next_ones = ({it.piece, it.target} - {""} for it in (self.event, self.results[0]))
        return "" if own and next_ones and own.isdisjoint(next_ones) else self.results[0].text


def key_roll(slide: Slide, rules: Sequence[RuleId]) -> Moment | None:
    """The step's first roll under one of the lesson's rules, or else its first of any."""
    rolls = [it for it in slide.moments if it.event.roll is not None and throws_in(it.state)]
    return next((it for it in rolls if it.event.rule in rules), rolls[0] if rolls else None)


def outcomes(moment: Moment) -> list[Outcome]:
    """The roll as it fell, then one of each other kind. If it only gives a number, its extremes."""
    assert moment.event.roll is not None
    number = number_of(moment.event.roll, moment.state)
    throw = throws_in(moment.state)[number]
    kinds: dict[object, Outcome] = {}
    tried: list[Outcome] = []
    for faces in dict.fromkeys([throw.faces, *_spread(throw.dice)]):
        swap = Swap(number, faces)
        events = _from_the_roll(moment, swap)
        if events and all(events[0] != it.event for it in tried):
            results = tuple(takewhile(lambda it: it.roll is None and it.cue != "turn", events[1:]))
            tried.append(Outcome(events[0], results, swap if faces != throw.faces else None))
            kinds.setdefault(_kind(tried[-1]), tried[-1])
    return list(kinds.values()) if len(kinds) > 1 else [*tried[:2], *tried[2:][-1:]]


def _spread(dice: Dice) -> Iterator[tuple[int, ...]]:
    """Faces for totals from the lowest to the highest."""
    span = dice.count * (dice.sides - 1)
    for extra in sorted({round(span * n / MOST_TRIES) for n in range(MOST_TRIES + 1)}):
        each, higher = divmod(extra, dice.count)
        yield tuple(1 + each + (n < higher) for n in range(dice.count))


def _from_the_roll(moment: Moment, swap: Swap) -> tuple[Event, ...]:
    result = moment.again(swap)
    for at, (event, state) in enumerate(zip(result.events, result.frames, strict=True)):
        told = event.roll is not None and number_of(event.roll, state) >= swap.number
        if told and event.rule == moment.event.rule:
            return result.events[at:]
    return ()


def _kind(outcome: Outcome) -> object:
    """Outcomes are alike if only their numbers differ."""
    sentences = (re.sub(r"\d+", "", it.text) for it in (outcome.event, *outcome.results))
    return bool(outcome.event.roll), *sentences
