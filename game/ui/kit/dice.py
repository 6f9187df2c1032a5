"""Pictures of dice."""

from functools import lru_cache

import pygame

from game.engine.dice import Dice
from game.ui.kit import svg, text, theme
from game.ui.kit.theme import Colour, Style, darker, lighter

IVORY = "#EFE7D4"
COLOURS = {"red": "#D9492F", "fire": "#D9492F", "yellow": "#F2CE4B"}
_BOX = (-60, -60, 120, 120)
_CORNERS, _SIDES = ((-1, -1), (1, 1), (1, -1), (-1, 1)), ((-1, 0), (1, 0))
_PIPS = {
    1: ((0, 0),),
    2: _CORNERS[2:],
    3: (*_CORNERS[2:], (0, 0)),
    4: _CORNERS,
    5: (*_CORNERS, (0, 0)),
    6: (*_CORNERS, *_SIDES),
}


def pictures(dice: Dice, face: int, pixels: int) -> list[pygame.Surface]:
    """One die showing a face. A d100 is a pair of ten-sided dice: tens, then units."""
    if dice.sides == 100:
        tens, units = divmod(face % 100, 10)
        return [_ten_sided(f"{tens}0", "#EE8A4E", pixels), _ten_sided(str(units), IVORY, pixels)]
    if dice.sides > 6:
        return [_ten_sided(str(face), IVORY, pixels)]
    return [_pipped(face, COLOURS.get(dice.style, IVORY), pixels)]


def ink_on(colour: Colour) -> Colour:
    return theme.TEXT if pygame.Color(colour).grayscale().r < 140 else "#221C1C"


def blank(colour: Colour, pixels: int, marks: str = "") -> pygame.Surface:
    """A six-sided die with these SVG marks on a face that spans -46 to 46."""
    body = (
        svg.rect((-44, -38, 94, 94), 22, svg.paint("#00000055"))
        + svg.rect((-46, -42, 92, 92), 20, svg.paint(darker(colour, 0.32)))
        + svg.linear("f", (-40, -46), (40, 46), lighter(colour, 0.45), colour, darker(colour, 0.08))
        + svg.rect((-46, -48, 92, 90), 20, svg.paint("url(#f)"))
    )
    return svg.draw(body + marks, (pixels, pixels), _BOX)


@lru_cache(maxsize=64)
def _pipped(face: int, colour: Colour, pixels: int) -> pygame.Surface:
    ink = svg.paint(ink_on(colour))
    pips = (svg.circle(x * 23, y * 23 - 3, 9, ink) for x, y in _PIPS[face])
    return blank(colour, pixels, "".join(pips))


@lru_cache(maxsize=64)
def _ten_sided(label: str, colour: Colour, pixels: int) -> pygame.Surface:
    top, bottom, low = (0, -56), (0, 56), (0, 38)
    body = svg.path([[(4, -48), (56, -8), (54, 28), (4, 60), (-46, 26)]], svg.paint("#00000055"))
    for side, shade in ((-1, 0.1), (1, 0.26)):
        upper = [top, (52 * side, -14), (50 * side, 20), (33 * side, 16)]
        lower = [(50 * side, 20), bottom, low, (33 * side, 16)]
        body += svg.path([upper], svg.paint(darker(colour, shade)))
        body += svg.path([lower], svg.paint(darker(colour, shade + 0.2)))
    body += svg.path(
        [[top, (33, 16), low, (-33, 16)]], svg.paint(lighter(colour, 0.2), lighter(colour, 0.6), 2)
    )
    picture = svg.draw(body, (pixels, pixels), _BOX)
    number = text.picture(label, Style(pixels * 0.29, "bold"), "#221C1C", 1)
    picture.blit(number, number.get_rect(center=(pixels // 2 + 1, round(pixels * 0.53))))
    return picture
