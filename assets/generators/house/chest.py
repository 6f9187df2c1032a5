"""The chest, tipped a little towards the viewer so that it never passes for a token."""

from PIL import Image

from assets.generators.paint import FINE, PIXELS_PER_INCH, svg
from assets.generators.paint.canvas import Canvas
from assets.generators.paint.tilesets import Tile, rectangle

WIDTH, DEPTH = 1.0, 0.7
INK = "#1c0e06"


def shapes() -> str:
    """The chest, `WIDTH` by `DEPTH`, centred on the origin."""
    lid = svg.linear((0, -0.34), (0, 0.1), "#7c3818", "#dd8a44", "#b8602a", "#74341a")
    front = svg.linear((0, 0.1), (0, 0.34), "#4a200e", "#8a4420", "#6a3016")
    brass = svg.linear((0, -0.34), (0, 0.34), "#b98a30", "#fff2b8", "#d8a842", "#c49438", "#8a6018")
    body = svg.box(0, 0.17, 0.94, 0.33, front, (INK, 0.03), corner=0.03)
    body += svg.box(0, -0.115, 0.97, 0.44, lid, (INK, 0.03), corner=0.08)
    for y in (-0.25, -0.14, -0.02, 0.23):
        body += svg.line([(-0.46, y), (0.46, y)], "#3a1a0a", 0.012, 0.6)
    body += svg.box(0, 0.095, 0.96, 0.05, "#d8a842", (INK, 0.012))
    for x in (-0.31, 0.31):
        body += svg.box(x, 0, 0.12, 0.68, brass, (INK, 0.014), corner=0.015)
        body += "".join(svg.circle(x, y, 0.017, "#6a4610") for y in (-0.26, -0.13, 0, 0.17, 0.28))
    plate = "M-.1 .02 H.1 V.18 Q.08 .26 0 .29 Q-.08 .26 -.1 .18Z"
    body += svg.path(plate, svg.linear((0, 0), (0, 0.3), "#fff2b8", "#d8a842"), (INK, 0.016))
    return body + svg.circle(0, 0.12, 0.032, INK) + svg.line([(0, 0.13), (0, 0.2)], INK, 0.028)


def picture(pixels_wide: int, enlarged: int = 1) -> Image.Image:
    canvas = Canvas(WIDTH, DEPTH, pixels_wide / WIDTH, samples=4)
    canvas.draw(shapes())
    canvas.tint(1 + canvas.noise(0.3, 1, 2, 0.02) * 0.03)
    return canvas.image(enlarged)


def tile() -> Tile:
    outline = [rectangle("chest", WIDTH, DEPTH)]
    return Tile("chest", picture(PIXELS_PER_INCH, FINE), "chest", outline, {"shadow": 0.3})
