"""The market's floor. All of it is flat, so nothing here is drawn as if it stood up."""

import math
from random import Random

from assets.generators.paint import svg
from assets.generators.paint.canvas import NEUTRAL_SHADE, Canvas
from assets.generators.paint.fields import blend, mix, ramp

WIDTH, DEPTH = 48, 36
PROMENADE = 5
"""The brick strips along the long edges, which are also where the warbands deploy."""
PLAZA = 7.4
COURT, COURT_X = 3.1, 15.5
MORTAR = "#45464a"
JOINT = 0.05

Tones = tuple[str, str]
COBBLE: Tones = "#62676d", "#74777a"
GRANITE: Tones = "#7a7874", "#89857e"
SLATE: Tones = "#555a66", "#636772"
BRICK: Tones = "#756460", "#86736c"
JADE: Tones = "#5c7d76", "#6b8c82"
OCHRE: Tones = "#9a8462", "#a8926c"


class Paver:
    """Lays stones in patterns, each pattern over those before it."""

    def __init__(self, seed: int) -> None:
        self.canvas = Canvas(WIDTH, DEPTH)
        self.chance = Random(seed)

    def lay(self, bed: str, stones: list[str]) -> None:
        self.canvas.draw(bed, height=0)
        colour, mask = self.canvas.render("".join(stones))
        self.canvas.paint(mask, colour, 0.035)

    def tone(self, tones: Tones) -> str:
        return blend(*tones, self.chance.gauss(0.5, 0.33))

    def stone(self, x: float, y: float, width: float, depth: float, tones: Tones) -> str:
        """A block with its corners knocked off unevenly."""
        corners = []
        for u, v in (-1, -1), (1, -1), (1, 1), (-1, 1):
            chip = self.chance.uniform(0.03, 0.09)
            right = x + u * (width - JOINT + self.chance.uniform(-0.02, 0.02)) / 2
            low = y + v * (depth - JOINT + self.chance.uniform(-0.02, 0.02)) / 2
            corners += [(right, low - v * chip), (right - u * chip, low)][:: u * v]
        return svg.polygon(corners, self.tone(tones))

    def courses(
        self, length: float, top: float, count: int, depth: float, tones: Tones
    ) -> list[str]:
        """Rows of random lengths that run across the table."""
        stones = []
        for row in range(count):
            x = -length / 2 - self.chance.random()
            while x < length / 2:
                width = depth * self.chance.uniform(1.15, 2)
                stones.append(
                    self.stone(x + width / 2, top + (row + 0.5) * depth, width, depth, tones)
                )
                x += width
        return stones

    def basketweave(self, top: float, rows: int) -> list[str]:
        """Pairs of bricks in 1" squares, turned this way and that."""
        stones = []
        for row in range(rows):
            for column in range(WIDTH):
                x, y = column + 0.5 - WIDTH / 2, top + row + 0.5
                for shift in -0.25, 0.25:
                    if (row + column) % 2:
                        stones.append(self.stone(x + shift, y, 0.5, 1, BRICK))
                    else:
                        stones.append(self.stone(x, y + shift, 1, 0.5, BRICK))
        return stones

    def ring(self, inner: float, outer: float, tones: Tones) -> list[str]:
        count = round(math.pi * (inner + outer) / 0.68)
        start, stones = self.chance.uniform(0, 360), []
        half = 180 / count - math.degrees(JOINT / (inner + outer))
        for index in range(count):
            turn = start + index * 360 / count
            edge = [svg.polar(outer - JOINT / 2, turn + side * half) for side in (-1, 0, 1)]
            edge += [svg.polar(inner + JOINT / 2, turn + side * half) for side in (1, 0, -1)]
            stones.append(svg.polygon(edge, self.tone(tones)))
        return stones

    def lotus(self, radius: float) -> list[str]:
        """A flower inlaid in coloured stone."""
        petal = "M.2 0 Q.62 -.36 1 0 Q.62 .36 .2 0Z"
        stones = [svg.circle(0, 0, radius - JOINT / 2, self.tone(SLATE))]
        for scale, start, tones in (0.96, 0, JADE), (0.8, 22.5, GRANITE), (0.54, 0, BRICK):
            size = radius * scale
            for turn in range(0, 360, 45):
                inlay = svg.path(petal, self.tone(tones), (MORTAR, 0.04 / size))
                stones.append(svg.place(inlay, angle=start + turn, scale=size))
        return [*stones, svg.circle(0, 0, radius * 0.17, self.tone(OCHRE), (MORTAR, 0.04))]

    def circus(self, x: float, y: float, radius: float, bands: list[Tones]) -> None:
        """Rings of stone, listed from the rim inwards, round a lotus."""
        stones = []
        for index, tones in enumerate(bands):
            stones += self.ring(radius - (index + 1) * 0.42, radius - index * 0.42, tones)
        stones += self.lotus(radius - len(bands) * 0.42)
        self.lay(svg.circle(x, y, radius + JOINT / 2, MORTAR), [svg.place("".join(stones), x, y)])

    def petals(self) -> str:
        """Fallen blossom, in drifts."""
        shapes = []
        for _ in range(26):
            x, y = self.chance.uniform(-23, 23), self.chance.uniform(-17, 17)
            for _ in range(22):
                petal = svg.ellipse(0, 0, 0.06, 0.032, self.tone(("#c08c98", "#dcb8b8")), None, 0.7)
                at = self.chance.gauss(x, 0.9), self.chance.gauss(y, 0.5)
                shapes.append(svg.place(petal, *at, self.chance.uniform(0, 180)))
        return "".join(shapes)


def _streets(paver: Paver) -> None:
    paver.lay(svg.box(0, 0, WIDTH, DEPTH, MORTAR), paver.courses(WIDTH, -13, 62, 0.42, COBBLE))
    for angle, length in (90, DEPTH), (0, WIDTH):
        slabs = paver.courses(length, -1.2, 3, 0.8, GRANITE)
        kerbs = paver.courses(length, -1.55, 1, 0.35, SLATE)
        kerbs += paver.courses(length, 1.2, 1, 0.35, SLATE)
        street = svg.place("".join(slabs + kerbs), angle=angle)
        paver.lay(svg.place(svg.box(0, 0, length, 3.15, MORTAR), angle=angle), [street])
    for angle in 0, 180:
        kerb = DEPTH / 2 - PROMENADE
        bricks = paver.basketweave(kerb + 0.5, PROMENADE) + paver.courses(
            WIDTH, kerb, 1, 0.5, GRANITE
        )
        bed = svg.box(0, kerb + PROMENADE / 2, WIDTH, PROMENADE + JOINT, MORTAR)
        paver.lay(svg.place(bed, angle=angle), [svg.place("".join(bricks), angle=angle)])


def paving() -> Canvas:
    paver = Paver(8)
    _streets(paver)
    paver.circus(0, 0, PLAZA, [SLATE, OCHRE, SLATE, *[GRANITE] * 7, JADE, OCHRE])
    for x in -COURT_X, COURT_X:
        paver.circus(x, 0, COURT, [SLATE, GRANITE, GRANITE, OCHRE])
    canvas = paver.canvas
    joints = ramp(0.03, 0.01, canvas.blur(canvas.height, 0.04))
    moss = ramp(0.4, 1.4, canvas.noise(4, 1, 4)) * ramp(6, 12, canvas.distance())
    canvas.colour = mix(canvas.colour, "#4a5e48", moss * (0.05 + 0.55 * joints))
    canvas.height = canvas.blur(canvas.height, 0.02) + 0.004 * canvas.noise(0.22, 2, 2)
    canvas.light(NEUTRAL_SHADE)
    canvas.tint(1 + 0.035 * canvas.noise(3.5, 3, 4) + 0.015 * canvas.noise(0.05, 4))
    canvas.draw(paver.petals())
    return canvas
