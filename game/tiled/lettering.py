"""Draws a text object. Every font is replaced by the game's own, so that a map travels."""

from collections.abc import Iterator

import fontpkg
from PIL import Image, ImageDraw, ImageFont

from game.tiled.model import Text


def lettered(text: Text, size: tuple[int, int]) -> Image.Image:
    """The text within its box, which clips it as in Tiled."""
    font = ImageFont.truetype(fontpkg.path("Inter"), text.pixel_size)
    picture = Image.new("RGBA", size)
    lines = text.words.splitlines()
    if text.wraps:
        lines = [part for line in lines for part in _wrapped(line, font, picture.width)]
    leading = sum(font.getmetrics())
    top = (picture.height - leading * len(lines)) * text.align[1]
    pen = ImageDraw.Draw(picture)
    for row, line in enumerate(lines):
        left = (picture.width - font.getlength(line)) * text.align[0]
        pen.text((left, top + row * leading), line, text.colour, font)
    return picture


def _wrapped(line: str, font: ImageFont.FreeTypeFont, width: int) -> Iterator[str]:
    words: list[str] = []
    used = 0.0
    for word in line.split(" "):
        if words and used + font.getlength(word) > width:
            yield " ".join(words)
            words, used = [], 0.0
        words.append(word)
        used += font.getlength(f"{word} ")
    yield " ".join(words)
