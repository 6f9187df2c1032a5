"""The palette, the type scale and the teams' marks. Sizes are in units of a 1600 by 900 window."""

from typing import Literal, NamedTuple, TypeAlias

import pygame

Colour: TypeAlias = str
"""'#RRGGBB' or '#RRGGBBAA'."""

FRAME, PANEL, RAISED, LINE = "#11151C", "#1A202A", "#262E3B", "#364050"
TEXT, MUTED, FAINT = "#F3ECDC", "#A6AFBD", "#667082"
GOOD, BAD, GOLD, OLD_GOLD = "#7FDCB0", "#FF9078", "#E6BC6A", "#8A7040"
INK, WHITE, WALK, POISON, FIRE = "#0B0D12", "#FFFFFF", "#39B4FF", "#C3F25C", "#FF9A3C"
PLATE = "#141820EB"
"""Behind words that lie over the board."""


class Style(NamedTuple):
    size: float
    face: Literal["regular", "bold", "display"] = "regular"
    spacing: float = 0
    """Extra room between letters; spaced text is set in capitals."""

    @property
    def leading(self) -> float:
        return self.size * 1.42

    def bolder(self) -> "Style":
        return Style(self.size, "bold", self.spacing)


BANNER, HEADING, TITLE = Style(64, "display"), Style(32, "display"), Style(20, "display")
FIGURE, NUMBER = Style(28, "bold"), Style(22, "bold")
PROMPT, STAT = Style(17), Style(17, "bold")
BUTTON, BODY, STRONG = Style(15, "bold"), Style(14), Style(14, "bold")
READING = Style(15.5)
DETAIL, TAG = Style(12.5), Style(12.5, "bold")
KEY, CAPS = Style(11, "bold"), Style(11, "bold", 1.1)

Shape: TypeAlias = Literal["circle", "notched", "diamond", "hexagon", "cog", "square"]


class Team(NamedTuple):
    """A side's colour, and the shape that tells it apart without colour."""

    colour: Colour
    shape: Shape


TEAMS = (
    Team("#4AA8F5", "circle"),
    Team("#F0642D", "notched"),
    Team("#F5DE55", "diamond"),
    Team("#E9DCF2", "cog"),
    Team("#2FC79A", "hexagon"),
    Team("#8440D8", "square"),
)
NOBODY = Team(GOLD, "circle")


def mix(colour: Colour, other: Colour, share: float) -> Colour:
    blend = pygame.Color(colour).lerp(other, share)
    return f"#{blend.r:02X}{blend.g:02X}{blend.b:02X}"


def darker(colour: Colour, share: float) -> Colour:
    return mix(colour, "#0A0810", share)


def lighter(colour: Colour, share: float) -> Colour:
    return mix(colour, "#FFFAF0", share)


def faded(colour: Colour, opacity: float) -> Colour:
    return f"{colour[:7]}{round(255 * min(max(opacity, 0), 1)):02X}"
