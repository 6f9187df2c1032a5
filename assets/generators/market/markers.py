"""Things drawn side-on, since from above they would pass for tokens.

Each is an SVG fragment about 40 units high, centred on the origin.
"""

from assets.generators.paint import svg
from assets.generators.paint.fields import blend, darken, lighten

INK = "#10141f"
COBALT = "#24489a"
GOLD = "#e6bc6a"
RED_PAPER, AMBER_PAPER = "#ee3a22", "#f7a026"

ELEMENTS = {
    "air": ("#b9a8f5", "M-6 3 H2 Q6 3 5.4 -.2 Q4 -2.4 2 -.6 M-7 7 H5 M-5 11 H1 Q4.4 11.4 3 13.6"),
    "earth": ("#6fbf45", "M-7 11 L-2.4 1 L1 7.4 L3.2 4 L7 11Z"),
    "water": ("#35a8f0", "M-7 4 Q-3.5 0 0 4 T7 4 M-7 10 Q-3.5 6 0 10 T7 10"),
    "fire": (
        "#f2622a",
        "M0 -1.5 Q7 6 4.4 10.4 Q0 15 -4.4 10.4 Q-6 7 -2.8 3.6 L-1.4 6.4 Q1 3 0 -1.5Z",
    ),
}
"""Each component's colour and sign."""


def _blossom() -> str:
    petals = "".join(svg.circle(x, y, 1.8, COBALT) for x, y in svg.ring(5, 3, -90))
    return petals + svg.circle(0, 0, 1.1, "#ffffff")


def vessel(opened: bool = False) -> str:
    """A blue and white rice jar, lidded or showing its grain."""
    belly = "M-10 -15 Q-22 -11 -20.5 1 Q-19 13 -11 19.5 "
    belly += "Q0 23.5 11 19.5 Q19 13 20.5 1 Q22 -11 10 -15Z"
    glaze = svg.radial(-7, -4, 32, "#ffffff", "#e6eef8", "#aebdd8", "#566a98")
    shapes = svg.path(belly, glaze, (INK, 1.5))
    shapes += svg.path("M-18 -7.5 Q0 2 18 -7.5 M-13.5 15 Q0 21.5 13.5 15", None, (COBALT, 2.6))
    shapes += svg.path("M-19 1 Q-12 12 -6.5 6 T0 8 T6.5 6 T19 1", None, (COBALT, 0.7))
    for x, y, scale in (-13, 4, 0.8), (0, 8, 1.15), (13, 4, 0.8):
        shapes += svg.place(_blossom(), x, y, scale=scale)
    shapes += svg.ellipse(0, -14.5, 13, 6.5, "#e9eff7", (INK, 1.2))
    if opened:
        rice = svg.radial(-2, -20, 14, "#fffdf2", "#dcc994")
        heap = "M-9.5 -14 Q-5 -23.5 0 -24 Q5 -23.5 9.5 -14 Q0 -8.5 -9.5 -14Z"
        return shapes + svg.ellipse(0, -14.5, 11.5, 5.4, COBALT) + svg.path(heap, rice)
    lacquer = svg.radial(-3, -19, 14, "#f06450", "#8e1e1a")
    shapes += svg.ellipse(0, -15.8, 11.5, 5.8, lacquer, ("#3a0a08", 0.8))
    shapes += svg.box(0, -8, 4.4, 6.4, GOLD, ("#4a3008", 0.7), corner=1)
    return shapes + svg.circle(0, -19, 2.8, GOLD, ("#4a3008", 0.7))


def component(element: str) -> str:
    """A stoppered flask with its element's sign."""
    colour, sign = ELEMENTS[element]
    flask = "M-4 -15 V-7.5 Q-13.5 -3.5 -13.5 6 Q-13 18.5 0 19 "
    flask += "Q13 18.5 13.5 6 Q13.5 -3.5 4 -7.5 V-15Z"
    essence = svg.radial(-2, 3, 17, lighten(colour, 0.25), colour, darken(colour, 0.45))
    return (
        svg.path(flask, None, (INK, 7.4))
        + svg.path(flask, None, ("#fff6e0", 5.4))
        + svg.box(0, -17.5, 7.4, 7, "#b98a52", (INK, 1.2), corner=1.4)
        + svg.path(flask, essence, (INK, 1.6))
        + svg.box(0, -13.6, 14, 3.4, GOLD, (INK, 1.1), corner=1.4)
        + svg.path(sign, None, (darken(colour, 0.6), 3.8))
        + svg.path(sign, None, ("#ffffff", 1.9))
        + svg.path("M-10.6 3 Q-9.6 -2.4 -4.6 -4.6", None, ("#ffffff", 1.3), 0.6)
    )


def lantern(paper: str) -> str:
    """A lit paper lantern with its tassel."""
    flame = "#fff8d8", lighten(blend(paper, "#ffc040", 0.7), 0.2), paper, darken(paper, 0.12)
    shapes = svg.line([(0, 12), (0, 18)], GOLD, 1) + svg.line([(0, 18), (0, 23)], "#d8362a", 2.8)
    shapes += svg.ellipse(0, 0, 15, 12.5, svg.radial(0, 0, 16, *flame), (darken(paper, 0.55), 0.9))
    for rib in 3, 8, 12:
        shapes += svg.ellipse(0, 0, rib, 12.3, None, (darken(paper, 0.3), 0.55), 0.55)
    for y in -12.6, 12.4:
        shapes += svg.box(0, y, 11.5, 3.4, "#3a1e0e", (GOLD, 0.5), corner=1)
    return shapes
