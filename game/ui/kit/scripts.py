"""What other scripts need before their letters can be drawn one by one, from the left."""

import re
import unicodedata

_ARABIC = re.compile("[\u0620-\u064a\u0671-\u06d3]")
_LETTERS = "\u0590-\u06ff\ufb50-\ufdff\ufe70-\ufefc"
_RIGHT_TO_LEFT = re.compile(f"[{_LETTERS}]+(?: +[{_LETTERS}]+)*")


def shaped(text: str) -> str:
    """With each accent on its letter, and Arabic in its joined forms."""
    text = unicodedata.normalize("NFC", text)
    if not _ARABIC.search(text):
        return text
    from arabic_reshaper import reshape  # It takes 8 ms to import.

    return str(reshape(text))


def from_the_left(text: str) -> str:
    """Hebrew and Arabic are turned round, but not the numbers in them."""
    return _RIGHT_TO_LEFT.sub(lambda run: "".join(re.findall(r"\d+|.", run[0])[::-1]), text)


def word_count(text: str) -> float:
    """Chinese and Japanese have no spaces, and about two signs to a word."""
    return len(text.split()) + sum(unicodedata.east_asian_width(it) == "W" for it in text) / 2
