"""Alkemy's dice: a number and a symbol, in white, yellow or red."""

from functools import lru_cache

import pygame

from game.rules.alkemy.dice import NUMBERS, Colour, symbol
from game.ui.kit import dice, svg, text
from game.ui.kit.theme import Style

PAINTS: dict[Colour, str] = {"white": dice.IVORY, "yellow": "#F2CE4B", "red": "#C93A26"}


@lru_cache(maxsize=96)
def die(colour: Colour, number: int, pixels: int) -> pygame.Surface:
    """A number that this die lacks is read as a side, as it is while the die tumbles."""
    number = number if number in NUMBERS[colour] else NUMBERS[colour][number - 1]
    sign, ink = symbol(colour, number), dice.ink_on(PAINTS[colour])
    picture = dice.blank(PAINTS[colour], pixels)
    figure = text.picture(str(number), Style(pixels * 0.33, "bold"), ink, 1)
    picture.blit(figure, figure.get_rect(center=(pixels * 0.32, pixels * 0.31)))
    tint = "#B3261A" if sign == "axe" and colour != "red" else ink
    emblem = svg.emblem(sign, round(pixels * 0.42), tint)
    picture.blit(emblem, emblem.get_rect(center=(pixels * 0.6, pixels * 0.58)))
    return picture
