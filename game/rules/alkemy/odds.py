"""Exact chances, from the same throws and blows that are rolled. Re-rolls are left out."""

from collections import Counter
from collections.abc import Mapping
from functools import cache, lru_cache
from itertools import product

from game.engine.dice import Modifier
from game.rules.alkemy.dice import COLUMNS, NUMBERS, Blow, Colour, Faces, Throw, column, picked


def bare_throw(colour: Colour, bonus: int, value: int, difficulty: int | None) -> Throw:
    """A throw from figures alone. A negative bonus is a number of penalty dice."""
    extras = (Modifier(bonus, "Bonus dice" if bonus > 0 else "Penalty dice", "alkemy.bonus-dice"),)
    adds = (Modifier(value, "Characteristic", "alkemy.dice"),)
    return Throw(colour, adds, extras if bonus else (), difficulty, "Difficulty")


def totals(throw: Throw) -> dict[int, float]:
    """The chance of each total, for a player who keeps the highest dice that the rules allow."""
    sums = _sums(throw.colour, throw.keep, throw.extra)
    return {total + throw.value: chance for total, chance in sums.items()}


def success(throw: Throw) -> float:
    if throw.difficulty is None:
        return 1.0
    return _at_least(throw.colour, throw.keep, throw.extra, throw.difficulty - throw.value)


def beats(total: int, own: Throw, rival: Throw) -> float:
    """The chance that a total already rolled wins an opposed roll, a dead heat counting half."""
    higher = _at_least(rival.colour, rival.keep, rival.extra, total + 1 - rival.value)
    level = _at_least(rival.colour, rival.keep, rival.extra, total - rival.value) - higher
    share = 0.5 if own.value == rival.value else float(own.value > rival.value)
    return max(0.0, 1 - higher - level * (1 - share))


@lru_cache(maxsize=4096)
def opposed(own: Throw, rival: Throw) -> float:
    """The chance of winning an opposed roll, with dead heats rolled again."""
    theirs = totals(rival)
    won = lost = 0.0
    for mine, chance in totals(own).items():
        for other, also in theirs.items():
            won += chance * also * ((mine, own.value) > (other, rival.value))
            lost += chance * also * ((mine, own.value) < (other, rival.value))
    return won / (won + lost)


@lru_cache(maxsize=4096)
def damage(blow: Blow) -> Mapping[int, float]:
    """The chance of each amount of damage, 0 being a miss, when the best dice are kept."""
    throw = blow.throw
    by_column = [0, *(blow.damage_from(n + 1) for n in range(len(COLUMNS)))]
    needed = 0 if throw.difficulty is None else throw.difficulty - throw.value
    chances: dict[int, float] = {}
    for columns, chance in _columns(throw.colour, throw.extra, needed).items():
        dealt = max(map(by_column.__getitem__, columns), default=0)
        chances[dealt] = chances.get(dealt, 0.0) + chance
    return dict(sorted(chances.items()))


@lru_cache(maxsize=4096)
def parried(
    blow: Blow, parry: Throw, margin: int, enough: int
) -> tuple[Mapping[int, float], float]:
    """Against a Parry: the chance of each damage, and that the Parry wins by the margin or more.
    The striker keeps the dice that promise the most damage, counted as far as `enough`."""
    throw = blow.throw
    theirs, own = totals(parry), totals(throw)
    level = {total: theirs.get(total, 0.0) * (throw.value == parry.value) for total in own}
    wins = {total: beats(total, throw, parry) for total in own}
    chances, routed, again = {0: 0.0}, 0.0, 0.0

    @cache
    def promise(kept: Faces) -> tuple[float, int, int]:
        total, dealt = throw.total(kept), blow.damage(kept)
        return beats(total, throw, parry) * min(dealt, enough), total, dealt

    for pairs, chance in _hands(throw.colour, throw.keep, throw.extra):
        _, total, dealt = max(map(promise, pairs))
        won = wins[total] - level[total] / 2
        chances[dealt] = chances.get(dealt, 0.0) + chance * won
        chances[0] += chance * (1 - won - level[total])
        again += chance * level[total]
        routed += chance * _at_least(parry.colour, 2, parry.extra, total + margin - parry.value)
    settled = 1 - again
    return {n: it / settled for n, it in sorted(chances.items()) if it}, routed / settled


def mean(chances: Mapping[int, float]) -> float:
    return sum(amount * chance for amount, chance in chances.items())


@cache
def _hands(colour: Colour, keep: int, extra: int) -> tuple[tuple[tuple[Faces, ...], float], ...]:
    """Every way that the dice can fall: what may then be kept, and how likely it is."""
    throw = Throw(colour, extras=(Modifier(extra, ""),), keep=keep)
    every = product(NUMBERS[colour], repeat=throw.dice.count)
    falls = Counter(tuple(sorted(faces)) for faces in every)
    return tuple(
        (
            tuple(dict.fromkeys(picked(faces, kept) for kept in throw.keepable(faces))),
            ways / falls.total(),
        )
        for faces, ways in sorted(falls.items())
    )


@lru_cache(maxsize=1024)
def _columns(colour: Colour, extra: int, needed: int) -> dict[frozenset[int], float]:
    """The chance of each choice of columns among the pairs that hit."""
    choices: dict[frozenset[int], float] = {}
    for pairs, chance in _hands(colour, 2, extra):
        hitting = frozenset(column(colour, kept) for kept in pairs if sum(kept) >= needed)
        choices[hitting] = choices.get(hitting, 0.0) + chance
    return choices


@cache
def _sums(colour: Colour, keep: int, extra: int) -> dict[int, float]:
    sums: dict[int, float] = {}
    for pairs, chance in _hands(colour, keep, extra):
        best = max(map(sum, pairs))
        sums[best] = sums.get(best, 0.0) + chance
    return dict(sorted(sums.items()))


@lru_cache(maxsize=4096)
def _at_least(colour: Colour, keep: int, extra: int, needed: int) -> float:
    sums = _sums(colour, keep, extra)
    if needed <= min(sums):
        return 1.0
    return sum((chance for total, chance in sums.items() if total >= needed), 0.0)
