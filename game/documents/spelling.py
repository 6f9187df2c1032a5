"""Names as people type them: any case, any spacing, British or American."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from game.engine.errors import BadInput, unknown

_BRITISH = {"armor": "armour", "color": "colour", "defense": "defence", "saber": "sabre"}
_LONGEST_QUOTED = 60


@lru_cache(maxsize=4096)
def fold(name: str) -> str:
    """What is left of a name once the ways of typing it are set aside."""
    folded = re.sub(r"[\s_'’‐-―-]+", "", unicodedata.normalize("NFKC", name).casefold())
    for american, british in _BRITISH.items():
        folded = folded.replace(american, british)
    return folded


def look_up(what: str, typed: str, known: Iterable[str]) -> str:
    """The known name that was meant. Otherwise raises `BadInput` with the nearest one."""
    names = list(known)
    if typed in names:
        return typed
    for name in names:
        if fold(name) == fold(typed):
            return name
    raise BadInput(unknown(what, brief(typed), names))


def brief(text: str) -> str:
    """Text fit to be quoted in a one-line message."""
    line = "".join(it if it.isprintable() else " " for it in text.strip()[: _LONGEST_QUOTED + 1])
    return line if len(line) <= _LONGEST_QUOTED else f"{line[:_LONGEST_QUOTED]}..."
