"""The camp at dusk, seen from the side: the menu's cover and the piece card's backdrop."""

from random import Random

import numpy as np
from PIL import Image

from assets.generators.desert.oasis import frond
from assets.generators.desert.tents import GOLD, TENTS
from assets.generators.paint import Point, svg
from assets.generators.paint.canvas import Canvas
from assets.generators.paint.fields import bell, blend, darken, mix, ramp

NIGHT = "#1c1220"
SKY = ("#141c40", "#2c3868", "#6c4c7c", "#c8706c", "#f4a060", "#ffd890")


def _sky(canvas: Canvas, horizon: float, sun: Point) -> None:
    top = float(canvas.y[0, 0])
    canvas.draw(svg.box(0, 0, 20, 12, svg.linear((0, top), (0, horizon), *SKY)))
    random, stars = Random(2), ""
    for _ in range(140):
        x, drop = random.uniform(-8, 8), random.random() * 0.45
        size = random.uniform(0.006, 0.018)
        stars += svg.circle(x, top + drop * (horizon - top), size, "#fff4e0", None, 0.9 - 2 * drop)
    canvas.draw(stars + svg.glow(*sun, 5, "#ffc070", 0.75) + svg.circle(*sun, 0.62, "#fff3cc"))
    streaks = ramp(0.3, 1.7, canvas.noise(4, 3, 5, 0.32)) * bell(canvas.y - horizon + 1.9, 1.1)
    canvas.paint(streaks * 0.6, mix("#b8687c", "#ffd8a0", bell(canvas.distance(*sun), 4.5)))


def _pyramid(x: float, y: float, size: float) -> str:
    faces = svg.polygon(
        [(-1.15, 0), (0, -1), (1.15, 0)], svg.linear((0, -1), (0, 0), "#5c3c60", "#a86468")
    )
    faces += svg.polygon([(0.45, 0), (0, -1), (1.15, 0)], "#e0906a", opacity=0.75)
    return svg.place(faces, x, y, scale=size)


def _ridge(canvas: Canvas, level: float, swell: float, seed: int, lit: str, shade: str) -> None:
    """A line of dunes. Faces that fall away towards the sun, on the right, are lit."""
    wave = canvas.x * 0.42 / swell**0.5 + seed
    peaks = np.sqrt(np.sin(wave) ** 2 + 0.012)
    below = canvas.y - level - swell * (peaks - 0.5 * peaks**2) - 0.3 * swell * np.sin(wave * 0.7)
    spur = np.sin(2 * (wave + 0.22 * np.sin(below * 2.6 / swell**0.5) - below * 0.35))
    sunny = ramp(-0.02, 0.02, spur) * ramp(0, 0.9, np.cos(2 * wave) + 1) * bell(below, swell * 1.7)
    colour = mix(shade, lit, (0.7 * sunny + 0.25 * bell(below, 0.5) + 0.3 * bell(below, 0.025)))
    ripples = np.sin(below * 46 / swell**0.5 + canvas.noise(0.9, seed, 2, 0.35) * 4)
    canvas.paint(canvas.inside(below), colour * (1 + 0.03 * swell * ripples)[..., None])


def _pavilion(dye: str) -> str:
    """A lamplit tent, two units wide, standing on the origin."""
    shapes = svg.ellipse(-0.3, 0.02, 1.6, 0.13, NIGHT, opacity=0.4)
    for side in (-1, 1):
        shapes += svg.line([(side, -0.8), (side * 1.55, 0.03)], NIGHT, 0.014)
    for index in range(12):
        left, right = (float(np.sin((edge / 12 - 0.5) * 2.6)) * 1.04 for edge in (index, index + 1))
        cloth = blend((dye, "#f4d8b0")[index % 2], "#3c2440", 0.62 - index * 0.045)
        wall = [(left * 0.94, -0.8), (right * 0.94, -0.8), (right, 0), (left, 0)]
        shapes += svg.polygon(wall, svg.linear((0, -0.8), (0, -0.2), darken(cloth, 0.5), cloth))
        roof = f"M0 -1.7 Q{left * 0.3} -1.1 {left * 1.08} -.82 H{right * 1.08}"
        shapes += svg.path(f"{roof} Q{right * 0.3} -1.1 0 -1.7Z", cloth, (cloth, 0.006))
        shapes += svg.ellipse(
            (left + right) * 0.54, -0.79, (right - left) * 0.54, 0.09, darken(dye, 0.35)
        )
    lamplight = svg.linear((0, -0.7), (0, 0), "#e8782c", "#ffe9a8")
    shapes += svg.line([(-1.08, -0.83), (1.08, -0.83)], GOLD, 0.03) + svg.glow(
        0, -0.2, 0.9, "#ffb050", 0.6
    )
    shapes += svg.path("M0 -.7 Q-.08 -.25 -.3 0 H.3 Q.08 -.25 0 -.7Z", lamplight)
    shapes += svg.polygon(
        [(-0.3, 0), (0.3, 0), (0.6, 0.5), (-0.8, 0.5)],
        svg.linear((0, 0), (0, 0.5), ("#ffc068", 0.6), ("#ffc068", 0)),
    )
    shapes += svg.path("M0 -2.05 Q.2 -2.08 .45 -1.94 Q.2 -1.94 0 -1.86Z", dye)
    return shapes + svg.line([(0, -1.66), (0, -2.08)], NIGHT, 0.025)


def _palm(random: Random, x: float, y: float, height: float, lean: float) -> str:
    trunk = f"M-.035 0 Q{-lean * 0.1} -.6 {lean - 0.015} -1 h.03 Q{0.05 - lean * 0.1} -.6 .035 0Z"
    crown = "".join(
        svg.place(frond(random, random.uniform(0.33, 0.44), "#16201e", "#3c4428"), lean, -1, angle)
        for angle in range(130, 420, 22)
    )
    return svg.place(svg.path(trunk, NIGHT) + crown, x, y, scale=height)


def _warrior(spear: bool) -> str:
    """A cloaked silhouette, one unit tall, looking right."""
    cloak = (
        "M-.02 -.84 Q-.15 -.8 -.17 -.62 Q-.22 -.36 -.42 -.2 Q-.26 -.14 -.13 -.19 L-.16 .04 H-.05"
    )
    cloak += " L0 -.2 L.08 -.18 L.09 .04 H.22 L.17 -.02 L.16 -.3 L.11 -.56 L.27 -.52 L.29 -.58"
    cloak += " L.16 -.65 Q.14 -.8 .06 -.83Z"
    scarf = "M-.04 -.95 Q-.16 -.86 -.32 -.9 Q-.2 -.78 -.02 -.86Z"
    shapes = (
        svg.path(cloak, NIGHT) + svg.path(scarf, NIGHT) + svg.circle(0.025, -0.88, 0.062, NIGHT)
    )
    shapes += svg.ellipse(0.015, -0.94, 0.082, 0.058, NIGHT)
    if spear:
        shapes += svg.line([(0.25, 0.04), (0.3, -1.2)], NIGHT, 0.02)
        return shapes + svg.path("M.307 -1.38 L.335 -1.22 L.298 -1.16 L.267 -1.22Z", NIGHT)
    return shapes + svg.path("M.26 -.55 Q.48 -.7 .5 -1.02 Q.6 -.7 .28 -.52Z", "#e8c8a8")


def cover() -> Image.Image:
    canvas, random = Canvas(16, 9, 100), Random(1)
    _sky(canvas, 0.7, (4.3, -0.35))
    canvas.draw(_pyramid(-0.3, 1, 1.5) + _pyramid(-2.4, 1, 2.4) + _pyramid(-4.7, 1, 1.5))
    _ridge(canvas, 0.25, 0.4, 1, "#f8b878", "#b46c68")
    _ridge(canvas, 0.6, 0.8, 5, "#f4a860", "#8c5058")
    _ridge(canvas, 1.45, 0.5, 3, "#c8804c", "#74444c")
    camp = _palm(random, 6.2, 2.2, 3.3, 0.12) + _palm(random, 7.1, 2.4, 2.5, 0.2)
    for tent, x, y, size in ((1, 0.1, 2.1, 0.7), (2, 5.2, 2.3, 0.85), (0, 2.6, 2.6, 1.25)):
        camp += svg.place(_pavilion(TENTS[tent].dye), x, y, scale=size)
    captive = "M-.13 0 Q-.14 -.16 -.05 -.25 H.05 L.08 -.14 L.16 -.15 L.22 0Z"
    camp += svg.place(
        svg.path(captive, "#4a2420") + svg.circle(0.02, -0.3, 0.055, "#4a2420"),
        2.56,
        2.6,
        scale=1.2,
    )
    canvas.draw(camp + svg.place(_warrior(True), 3.4, 2.85, scale=0.85))
    brow = "M-8.1 2.2 Q-4.5 2.1 -2.4 3 T3 4.1 Q6 4.2 8.1 3.7 V4.6 H-8.1Z"
    dusk = svg.linear((0, 2), (0, 4.5), "#38223a", "#140e1a")
    rescuers = svg.place(_warrior(True), -4.5, 2.5, scale=2.1) + svg.place(
        _warrior(False), -2.9, 2.9, scale=1.9
    )
    canvas.draw(svg.path(brow, dusk, ("#a8644c", 0.02)) + rescuers)
    canvas.tint(1 - 0.35 * ramp(4.5, 10, canvas.distance(1, 0)))
    return canvas.image()


def backdrop() -> Image.Image:
    """Empty in the middle, for the token, and dark along the bottom, for the name."""
    canvas, random = Canvas(12.32, 5.2, 75), Random(1)
    _sky(canvas, 0.9, (3.7, 0.05))
    canvas.draw(_pyramid(-4, 1.2, 2.1) + _pyramid(-2.1, 1.2, 1.3))
    _ridge(canvas, 0.4, 0.4, 1, "#f0ac70", "#a86060")
    _ridge(canvas, 0.8, 0.8, 5, "#c88050", "#64384a")
    canvas.draw(_palm(random, 5.2, 1.7, 2.1, 0.1))
    canvas.paint(ramp(0.8, 2.7, canvas.y) * 0.9, "#1a202a")
    return canvas.image().convert("RGB")
