"""Which pictures a map's layers lay down, where and in what order."""

from collections.abc import Iterable, Iterator
from itertools import product
from math import ceil, floor

from msgspec import Struct

from game.engine.records import Point
from game.tiled.grid import Box
from game.tiled.model import Cutting, Layer, MapObject, Rgba, Stamp, Text, TiledMap, turned

HAIR = 0.001


class Lettering(Struct, frozen=True):
    """Text within a box, which clips it."""

    text: Text
    size: tuple[int, int]


class Placing(Struct, frozen=True, gc=False):
    """A picture: tinted, scaled to `size` (negative where mirrored), then turned clockwise."""

    source: Cutting | Lettering
    tint: Rgba
    centre: Point
    size: Point
    angle: float = 0

    @property
    def is_exact(self) -> bool:
        """Whether each pixel of the picture falls on one of the map."""
        return self.angle % 90 == 0 and (abs(self.size[0]), abs(self.size[1])) == self.source.size

    @property
    def box(self) -> Box:
        """The pixels of the map that it may touch."""
        (x, y), (width, height) = self.centre, self.size
        if self.is_exact:
            width, height = self.source.size[:: -1 if self.angle % 180 else 1]
            if turn := self.angle % 360:
                # Tiled rounds a half pixel down along each axis that the turn reverses.
                x, y = x - HAIR * (turn != 270), y - HAIR * (turn != 90)
            return Box(_nearest(x - width / 2), _nearest(y - height / 2), width, height)
        corners = product((-width / 2, width / 2), (-height / 2, height / 2))
        xs, ys = zip(*(turned(it, self.angle, self.centre) for it in corners), strict=True)
        left, top = floor(min(xs)), floor(min(ys))
        return Box(left, top, ceil(max(xs)) - left, ceil(max(ys)) - top)


class Placer(Struct, frozen=True):
    """Lists the pictures of a map. A repeating one is repeated all over `box`."""

    tiled: TiledMap
    box: Box
    with_terrain: bool = True
    milliseconds: int = 0

    def placings(self, layers: Iterable[Layer]) -> Iterator[Placing]:
        for layer in (it for it in layers if it.visible):
            tint = _faded(layer.tint, layer.opacity)
            if layer.picture:
                yield from self._repeats(layer, layer.picture, tint)
            elif layer.cells:
                yield from _joined(self._cells(layer, tint))
            else:
                for it in sorted(layer.objects, key=lambda it: it.origin[1] * layer.sorted_by_y):
                    if it.visible:
                        yield from self._object(it, _faded(tint, it.opacity))

    def _repeats(self, layer: Layer, picture: Cutting, tint: Rgba) -> Iterator[Placing]:
        middles: list[list[float]] = []
        for axis, length in enumerate(picture.size):
            start, edge = _nearest(layer.offset[axis]), self.box[axis]
            every = range(
                edge + (start - edge) % length - length, edge + self.box[axis + 2], length
            )
            middles.append([it + length / 2 for it in (every if layer.repeats[axis] else [start])])
        return (Placing(picture, tint, (x, y), picture.size) for x, y in product(*middles))

    def _cells(self, layer: Layer, tint: Rgba) -> Iterator[Placing]:
        grid, (right, down) = self.tiled.grid, layer.offset
        for cell in grid.in_drawing_order(layer.cells):
            brush = self.tiled.brushes[layer.cells[cell]]
            if self.with_terrain or not brush.tile.stands:
                x, y = grid.corner(*cell)
                yield self._stamped(brush, tint, x + right, y + down)

    def _object(self, it: MapObject, tint: Rgba) -> Iterator[Placing]:
        if it.stamp:
            if self.with_terrain or not it.is_terrain:
                yield self._stamped(it.stamp, tint)
        elif it.text:
            size = max(1, ceil(it.size[0])), max(1, ceil(it.size[1]))
            centre = turned((size[0] / 2, size[1] / 2), it.angle, it.origin)
            yield Placing(Lettering(it.text, size), tint, centre, size, it.angle)

    def _stamped(self, stamp: Stamp, tint: Rgba, right: float = 0, down: float = 0) -> Placing:
        centre = stamp.centre[0] + right, stamp.centre[1] + down
        return Placing(stamp.tile.showing(self.milliseconds), tint, centre, stamp.size, stamp.angle)


def _joined(placings: Iterable[Placing]) -> Iterator[Placing]:
    """Tiles that lie side by side just as they do in their sheet are placed as one strip."""
    run: list[Placing] = []
    for it in placings:
        if run and not _continues(run[-1], it):
            yield _as_one(run)
            run = []
        run.append(it)
    if run:
        yield _as_one(run)


def _continues(one: Placing, other: Placing) -> bool:
    left, right = one.source, other.source
    assert isinstance(left, Cutting) and isinstance(right, Cutting)
    x, y, width, height = left.box
    return (
        right.box == (x + width, y, width, height)
        and other.centre == (one.centre[0] + width, one.centre[1])
        and one.size == other.size == (width, height)
        and one.angle == other.angle == 0
        and (left.path, left.colour_key) == (right.path, right.colour_key)
    )


def _as_one(run: list[Placing]) -> Placing:
    first, last = run[0], run[-1]
    if first is last or not isinstance(first.source, Cutting):
        return first
    box = first.source.box._replace(width=len(run) * first.source.box.width)
    centre = (first.centre[0] + last.centre[0]) / 2, first.centre[1]
    return Placing(first.source._replace(box=box), first.tint, centre, (box.width, box.height))


def _nearest(value: float) -> int:
    return floor(value + 0.5)


def _faded(tint: Rgba, opacity: float) -> Rgba:
    return tint[0], tint[1], tint[2], tint[3] * opacity
