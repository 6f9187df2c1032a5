"""From a file's bytes to TOML tables, whichever editor saved it."""

import codecs
import re
import tomllib
from typing import Any

from game.engine.errors import BadInput

DEEPEST = 20

# UTF-32's little-endian mark begins with UTF-16's, so it is tried first.
_MARKS = (
    ((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE), "utf-32"),
    ((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE), "utf-16"),
    ((codecs.BOM_UTF8,), "utf-8-sig"),
)
_STRING_OR_COMMENT = r"""
    "{3}(?:\\.|[^\\])*?(?:"{3,5}|\Z) | '{3}.*?(?:'{3,5}|\Z)
    | "(?:\\.|[^"\\\n])*+"? | '[^'\n]*+'? | \#[^\n]*
"""
_SLIPS = re.compile(
    rf"""(?P<sound>{_STRING_OR_COMMENT})
    | (?:[“”„](?P<curly>[^“”"\n]*+)[“”"] | ‘(?P<single>[^‘\n]*?)’(?!\w))
    | (?P<switch>\b(?i:true|false)\b)
    | (?<![\w.+-])(?P<sign>[+-]?)0+(?P<digits>\d+)(?![\w.:-])
    | ^[ \t]*+(?P<key>\w[\w-]*+(?:[ ]\w[\w-]*+)++)(?=[ \t]*+=)
    | (?P<space>[^\S \t\n]|[\u200b\ufeff\x1a])
    """,
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)


def parse(data: bytes) -> dict[str, Any]:
    text = re.sub(r"\r+\n?", "\n", _decode(data))
    try:
        try:
            return _load(text)
        except tomllib.TOMLDecodeError:
            return _load(_SLIPS.sub(_mended, text))
    except tomllib.TOMLDecodeError as error:
        raise BadInput(f"not valid TOML: {error}") from error
    except ValueError as error:
        raise BadInput("a number is far too long") from error


def _decode(data: bytes) -> str:
    marked = [encoding for marks, encoding in _MARKS if data.startswith(marks)]
    if not marked and b"\0" in data:
        high_first = data[::2].count(0) > data[1::2].count(0)
        marked = ["utf-16-be" if high_first else "utf-16-le"]
    for encoding in marked[:1] or ["utf-8", "cp1252"]:
        try:
            return data.decode(encoding)
        except UnicodeDecodeError:
            continue
    raise BadInput("not a text file in UTF-8, UTF-16 or Windows-1252")


def _load(text: str) -> dict[str, Any]:
    """Nesting is checked first, since the parser's time and memory grow with its square."""
    bare = re.sub(_STRING_OR_COMMENT, "", text, flags=re.VERBOSE | re.DOTALL)
    depth = deepest = 0
    for bracket in re.findall(r"[\[\]{}]", bare):
        depth += 1 if bracket in "[{" else -1
        deepest = max(deepest, depth)
    if max(deepest, *(key.count(".") for key in re.split(r"[=,\n]", bare))) > DEEPEST:
        raise BadInput(f"nested more than {DEEPEST} deep")
    return tomllib.loads(text)


def _mended(slip: re.Match[str]) -> str:
    """Outside strings: curly quotes, `True`, `04`, a key of two words, and unusual spaces."""
    match slip.lastgroup:
        case "curly" | "single" | "key" as kind:
            return f'"{slip[kind]}"'
        case "switch":
            return slip[0].lower()
        case "digits":
            return slip["sign"] + slip["digits"]
        case "space":
            return " "
    return slip[0]
