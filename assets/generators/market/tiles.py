"""The market's tilesets: each picture with the shape and properties that the rules read."""

from assets.generators.market import buildings, goods, heaps, markers
from assets.generators.market.goods import FRUIT, SPICES, VEGETABLES
from assets.generators.paint import FINE, svg
from assets.generators.paint.canvas import Canvas
from assets.generators.paint.tilesets import Property, Shape, Tile, rectangle

Footprint = tuple[Shape, int, float]
"""A scenery element's shape, its size in the rules, and its height in inches for the shadow."""
STALLS: Footprint = rectangle("obstructing", *buildings.STALLS), 3, 1.4
STOREHOUSE: Footprint = rectangle("obstructing", *buildings.STOREHOUSE), 4, 2.0
BASKETS: Footprint = Shape("hindering", heaps.ROW), 1, 0.45
SACKS: Footprint = Shape("cluttered", heaps.HEAP), 1, 0.1


def _element(name: str, label: str, footprint: Footprint, canvas: Canvas) -> Tile:
    shape, size, shadow = footprint
    properties: dict[str, Property] = {
        "label": label,
        "placeable": True,
        "shadow": shadow,
        "size": size,
    }
    return Tile(name, canvas.image(FINE), "scenery", [shape], properties)


def _marker(name: str, kind: str, picture: str) -> Tile:
    canvas = Canvas(1.25, 1.25, samples=4)
    canvas.stand(svg.place(picture, scale=0.0245), spread=0.035)
    return Tile(name, canvas.image(FINE), kind, [Shape(kind, [(0, 0)], 0.5)] if kind else [])


def scenery() -> list[Tile]:
    fruit = buildings.stalls(("#c8362e", "#e0a028", "#23888e"), FRUIT + VEGETABLES, 1)
    spice = buildings.stalls(("#7448a4", "#c8362e", "#2f68b4"), SPICES + FRUIT, 2)
    jade = buildings.storehouse("#3f9484", "#c8362e", SPICES, 3)
    blue = buildings.storehouse("#4a78b4", "#2f9260", VEGETABLES, 4)
    rice = heaps.sacks([goods.RICE], "#a8342a", 7)
    grain = heaps.sacks([goods.MILLET, goods.RED_BEANS, goods.RICE], "#2f5c94", 8)
    return [
        _element("stalls-fruit", "fruit stalls", STALLS, fruit),
        _element("stalls-spice", "spice stalls", STALLS, spice),
        _element("storehouse-jade", "jade storehouse", STOREHOUSE, jade),
        _element("storehouse-blue", "blue storehouse", STOREHOUSE, blue),
        _element("baskets-fruit", "fruit baskets", BASKETS, heaps.baskets(FRUIT, 5)),
        _element("baskets-greens", "vegetable baskets", BASKETS, heaps.baskets(VEGETABLES, 6)),
        _element("sacks-rice", "rice sacks", SACKS, rice),
        _element("sacks-grain", "grain sacks", SACKS, grain),
        _marker("vessel", "vessel", markers.vessel()),
        *[
            _marker(f"component-{element}", "component", markers.component(element))
            for element in markers.ELEMENTS
        ],
        _marker("vessel-open", "", markers.vessel(opened=True)),
    ]


def _lantern(name: str, paper: str) -> Tile:
    canvas = Canvas(2.5, 2.5, samples=4)
    canvas.draw(svg.glow(0, 0, 1.1, "#ffa850", 0.55))
    canvas.draw(svg.place(markers.lantern(paper), scale=0.018))
    return Tile(name, canvas.image(FINE))


def lanterns() -> list[Tile]:
    """Overhead decoration. The cord's ends are level with the middle of its picture."""
    cord = Canvas(10, 2)
    sag = "M-5 0 Q0 1.5 5 0"
    cord.draw(svg.path(sag, None, ("#1a1010", 0.055)) + svg.path(sag, None, ("#8a6a48", 0.018)))
    return [
        _lantern("lantern-red", markers.RED_PAPER),
        _lantern("lantern-amber", markers.AMBER_PAPER),
        Tile("cord", cord.image(FINE)),
    ]
