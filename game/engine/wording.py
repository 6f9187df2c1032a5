"""Small pieces of English that events, refusals and the window share."""

import re
from collections.abc import Sequence

_SAID_WITH_A_VOWEL = re.compile(r"[aeiou]|8|1[18](?!\d)")
_ORDINALS = "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth"


def counted(number: int, noun: str) -> str:
    """A number with its noun: "1 hex", "2 hexes", "0 chests"."""
    if number == 1:
        return f"1 {noun}"
    if re.search("[^aeiou]y$", noun):
        return f"{number} {noun[:-1]}ies"
    return f"{number} {noun}es" if noun.endswith(("x", "torpedo")) else f"{number} {noun}s"


def with_article(words: str) -> str:
    """As in "a sword", "an axe" and "an 18% chance"."""
    return f"an {words}" if _SAID_WITH_A_VOWEL.match(words) else f"a {words}"


def listed(names: Sequence[str], last: str = "and") -> str:
    """As in "Anna", "Anna and Carl" and "Anna, Carl or Dirk"."""
    return f" {last} ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))


def percent(chance: float) -> str:
    """Never rounds a possible thing to 0% or an uncertain one to 100%."""
    if 0 < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 - 1e-9 else f"{chance:.0%}"


def a_chance(chance: float) -> str:
    return with_article(f"{percent(chance)} chance")


def inches_against(length: float, limit: float) -> str:
    """To a tenth, or more finely where rounding would carry it onto the limit or past it."""
    shown = (round(length, places) for places in (1, 2, 3))
    faithful = (it for it in shown if it == length or (it - limit) * (length - limit) > 0)
    return f"{next(faithful, round(length, 4))}″"


def two_lengths(length: float, limit: float) -> tuple[str, str]:
    """Both to a tenth, or as finely as it takes to tell them apart."""
    places = next((it for it in (1, 2, 3) if round(length, it) != round(limit, it)), 4)
    return f"{round(length, places)}″", f"{round(float(limit), places)}″"


def ordinal(number: int) -> str:
    """As in "second", "ninth", "11th" and "22nd"."""
    if 0 < number <= len(_ORDINALS):
        return _ORDINALS[number - 1]
    ending = {1: "st", 2: "nd", 3: "rd"}.get(0 if number // 10 % 10 == 1 else number % 10, "th")
    return f"{number}{ending}"


def nth(number: int, name: str) -> str:
    """One of several alike: "oasis", "second oasis"."""
    return name if number == 1 else f"{ordinal(number)} {name}"


def signed(value: int, unit: str = "") -> str:
    """As in "+1" and "−5%", with a true minus sign."""
    return f"{value:+}{unit}".replace("-", "−")


def upper_first(words: str) -> str:
    """Unlike `str.capitalize`, it leaves the names further on as they are."""
    return words[:1].upper() + words[1:]


def encodable(path: str) -> str:
    """A file's name may hold bytes that are no text, and can be neither saved nor drawn."""
    return path.encode(errors="replace").decode()
