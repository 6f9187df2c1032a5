"""Type: cached pictures of plain text, and wrapping. No text is ever read as markup."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path
from string import ascii_letters, digits
from typing import NamedTuple, TypeAlias

import pygame
import pygame.freetype

from game.ui.kit.scripts import from_the_left, shaped
from game.ui.kit.svg import for_blitting
from game.ui.kit.theme import Colour, Style

# Both families are variable fonts; a named instance is chosen by the font index's high word.
_FACES = {
    "regular": ("fontpkg_inter", "files/Inter[opsz,wght].ttf", 4),
    "bold": ("fontpkg_inter", "files/Inter[opsz,wght].ttf", 6),
    "display": ("fontpkg_cinzel", "files/Cinzel[wght].ttf", 2),
}
_OTHER_SCRIPTS = (
    "NotoSansSC-Regular.otf",
    "NotoSansJP-Regular.otf",
    "NotoSansKR-Regular.ttf",
    "NotoSansArabic-Regular.ttf",
    "NotoSansHebrew-Regular.ttf",
    "NotoSansGeorgian-Regular.ttf",
)
_MEASURING_SIZE = 200
_LEAST_SHARE, _LEAST_SIZE = 0.8, 10


class Run(NamedTuple):
    """A stretch of a sentence that stands out."""

    text: str
    colour: Colour = ""
    bold: bool = True


Rich: TypeAlias = str | tuple[str | Run, ...]


def package_file(package: str, name: str) -> Path:
    """A data file of an installed package, found without importing it."""
    spec = find_spec(package)
    assert spec is not None and spec.origin is not None
    return Path(spec.origin).parent / name


@cache
def _font(face: str) -> pygame.freetype.Font:
    pygame.freetype.init(cache_size=1024)
    package, name, instance = _FACES.get(face, ("pygame_gui", f"data/{face}", 0))
    font = pygame.freetype.Font(package_file(package, name), 20, font_index=instance << 16)
    font.origin = True
    return font


@lru_cache(maxsize=4)
def font_file(text: str) -> str:
    """For a widget that has only one font: that which lacks fewest of these letters."""
    text = "".join(filter(str.isprintable, text))
    faces = ["regular", *sorted({_glyph(it, "regular")[0] for it in text})]
    face = min(faces, key=lambda it: sum(not each for each in _font(it).get_metrics(text, 20)))
    return str(_font(face).path)


@cache
def _glyph(letter: str, face: str) -> tuple[str, float]:
    """The face that has this letter, and the letter's advance at size 1."""
    for name in (face, "bold", *_OTHER_SCRIPTS):
        if metrics := _font(name).get_metrics(letter, size=_MEASURING_SIZE)[0]:
            return name, metrics[4] / _MEASURING_SIZE
    return face, 0.6


def measure_ahead() -> Iterator[None]:
    """A letter's first measuring can take 3 ms. Each holds 20 kB, so these are the commonest."""
    for face in ("regular", "bold"):
        for letter in f"{ascii_letters}{digits}%":
            _glyph(letter, face)
        yield


def _as_set(text: str, style: Style) -> str:
    text = shaped("".join(letter if letter.isprintable() else " " for letter in text))
    return text.upper() if style.spacing else text


@lru_cache(maxsize=8192)
def width(text: str, style: Style) -> float:
    letters = _as_set(text, style)
    return sum(_glyph(it, style.face)[1] * style.size + style.spacing for it in letters)


def shortened(text: str, style: Style, room: float) -> str:
    """The text, cut with an ellipsis if it is wider than the room. A number at its end stays,
    as that may be all that tells it from another."""
    if width(text, style) <= room + 0.01:
        return text
    found = re.search(r" (×?\d{1,2}(?:\+\d{1,2})?|[IV]{1,3})$", text)
    number = found[0] if found and width(f"…{found[0]}", style) < room / 2 else ""
    text = text.removesuffix(number)[: int(room / style.size * 5)]
    while text and width(f"{text}…{number}", style) > room:
        text = text[:-1]
    return f"{text.rstrip()}…{number}"


def fitted(text: str, style: Style, room: float) -> Style:
    """The style, a little smaller if the text would otherwise be cut."""
    need = width(text, style)
    if need <= room:
        return style
    size = max(style.size * room / need, style.size * _LEAST_SHARE, _LEAST_SIZE)
    return Style(min(int(2 * size) / 2, style.size), style.face, style.spacing)


@lru_cache(maxsize=1024)
def picture(text: str, style: Style, colour: Colour, scale: float) -> pygame.Surface:
    """The text with the middle of its capitals on the picture's middle line.

    Small text is drawn large and shrunk, since hinting at screen size spaces letters unevenly.
    """
    pixels = style.size * scale
    over = 3 if pixels < 30 else 1
    size = (int(width(text, style) * scale) + 3, 2 * round(pixels * 0.8))
    large = pygame.Surface((size[0] * over, size[1] * over), pygame.SRCALPHA)
    large.fill(f"{colour[:7]}00")
    x, baseline = 0.0, round(size[1] / 2 + pixels * 0.36) * over
    opacity = pygame.Color(colour).a
    for letter in from_the_left(_as_set(text, style)):
        face, advance = _glyph(letter, style.face)
        if letter != " ":
            stencil, bearing = _stencil(letter, face, pixels * over, opacity)
            corner = round(x) + bearing.x, baseline - bearing.y
            large.blit(stencil, corner, special_flags=pygame.BLEND_RGBA_MAX)
        x += (advance * style.size + style.spacing) * scale * over
    return pygame.transform.smoothscale(large, size) if over > 1 else large


@lru_cache(maxsize=512)
def _stencil(
    letter: str, face: str, size: float, opacity: int
) -> tuple[pygame.Surface, pygame.Rect]:
    """A letter in black, so that only its alpha counts, and where it stands from the pen."""
    stencil, bearing = _font(face).render(letter, (0, 0, 0, opacity), size=size)
    return for_blitting(stencil), bearing


def runs(text: Rich) -> list[Run]:
    parts = (text,) if isinstance(text, str) else text
    return [Run(part, bold=False) if isinstance(part, str) else part for part in parts]


def style_of(run: Run, style: Style) -> Style:
    return style.bolder() if run.bold else style


@lru_cache(maxsize=1024)
def wrapped(text: Rich, style: Style, room: float) -> tuple[tuple[Run, ...], ...]:
    """The text broken into lines no wider than the room."""
    lines: list[list[Run]] = [[]]
    used = 0.0
    for run in runs(text):
        own = style_of(run, style)
        for word, broken in _words(run.text, own, room):
            # Punctuation that hangs on the word before stays with it.
            apart = word[0].isalnum() or any(it.text.endswith(" ") for it in lines[-1][-1:])
            overflows = (apart or broken) and used + width(word.rstrip(), own) > room
            if word == "\n" or (overflows and used):
                lines.append([])
                used = 0
            if word != "\n":
                _append(lines[-1], Run(word, run.colour, run.bold))
                used += width(word, own)
    return tuple(map(tuple, lines))


def _words(text: str, style: Style, room: float) -> Iterator[tuple[str, bool]]:
    """Each with whether it is a piece of one that no line could hold, such as a path."""
    for word in re.findall(r"\n|[^\s]+ *| +", text):
        if width(word.rstrip(), style) <= room:
            yield word, False
            continue
        for part in re.findall(r"[^/\\-]*[/\\-] *|.+", word):
            fits = width(part.rstrip(), style) <= room
            yield from ((it, True) for it in ([part] if fits else re.findall(r". *", part)))


def _append(line: list[Run], word: Run) -> None:
    if line and (line[-1].colour, line[-1].bold) == (word.colour, word.bold):
        word = Run(line.pop().text + word.text, word.colour, word.bold)
    line.append(word)


def line_width(line: Sequence[Run], style: Style) -> float:
    return sum(width(run.text, style_of(run, style)) for run in line)


def naming(sentence: str, names: Iterable[str], colour: Colour = "") -> Rich:
    """The sentence with these names made to stand out."""
    present = sorted({name for name in names if name and name in sentence}, key=len, reverse=True)
    if not present:
        return sentence
    parts = re.split(rf"(?<!\w)({'|'.join(map(re.escape, present))})(?!\w)", sentence)
    return tuple(Run(part, colour) if i % 2 else part for i, part in enumerate(parts) if part)
