"""Draws a map's layers as Tiled does. Pillow places turned and scaled tiles exactly."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache, reduce
from itertools import product
from math import ceil, floor
from pathlib import Path

from PIL import Image, ImageChops, ImageColor

from game.engine.errors import blaming
from game.engine.records import Point
from game.tiled import limits
from game.tiled.files import opened_picture
from game.tiled.grid import Box
from game.tiled.lettering import lettered
from game.tiled.model import WHITE, Cutting, Layer, MapObject, Rgba, Stamp, TiledMap, turned
from game.tiled.stamps import moved

_QUARTER_TURNS = {
    90: Image.Transpose.ROTATE_270,
    180: Image.Transpose.ROTATE_180,
    270: Image.Transpose.ROTATE_90,
}
_HAIR = 0.001


class Sheets:
    """Picture files, each decoded once. A picture is RGB if it is opaque, and otherwise RGBA."""

    def __init__(self) -> None:
        self._decoded = cache(_decoded)

    def cut(self, cutting: Cutting) -> Image.Image:
        x, y, width, height = cutting.box
        picture = self._decoded(cutting.path).crop((x, y, x + width, y + height))
        if cutting.colour_key:
            picture = picture.convert("RGBA")
            key = ImageColor.getrgb(cutting.colour_key)[:3]
            difference = ImageChops.difference(
                picture.convert("RGB"), Image.new("RGB", picture.size, key)
            )
            kept = reduce(ImageChops.lighter, difference.split()).point(lambda it: 255 * bool(it))
            picture.putalpha(ImageChops.darker(picture.getchannel("A"), kept))
        return picture


def _decoded(path: Path) -> Image.Image:
    with blaming(f"picture {path.name}"), opened_picture(path) as picture:
        if picture.mode == "I;16":
            return picture.point(lambda value: value / 257).convert("RGB")
        return picture.convert("RGBA" if picture.has_transparency_data else "RGB")


@dataclass
class Painter:
    """Paints the pixels of `box`, one layer after another."""

    tiled: TiledMap
    sheets: Sheets
    box: Box
    smooth: bool
    with_terrain: bool = True
    milliseconds: int = 0
    _shaded: dict[tuple[Cutting, Rgba], Image.Image] = field(default_factory=dict)

    def paint(self, layers: Iterable[Layer], background: str = "") -> Image.Image:
        limits.check_size(self.box.width, self.box.height)
        canvas = Image.new("RGBA", (self.box.width, self.box.height), background or 0)
        for layer in layers:
            if layer.visible:
                self._layer(canvas, layer)
        return canvas

    def _layer(self, canvas: Image.Image, layer: Layer) -> None:
        tint = _faded(layer.tint, layer.opacity)
        if layer.picture:
            picture = _shade(self.sheets.cut(layer.picture), tint)
            for x, y in self._repeats(layer, picture.size):
                _lay(canvas, picture, x, y)
        elif layer.cells:
            for cell in self.tiled.grid.in_drawing_order(layer.cells):
                brush = self.tiled.brushes[layer.cells[cell]]
                if self.with_terrain or not brush.tile.stands:
                    x, y = self.tiled.grid.corner(*cell)
                    self._stamp(
                        canvas, moved(brush, x + layer.offset[0], y + layer.offset[1]), tint
                    )
        else:
            for it in sorted(layer.objects, key=lambda it: it.origin[1] * layer.sorted_by_y):
                if it.visible:
                    self._object(canvas, it, _faded(tint, it.opacity))

    def _repeats(self, layer: Layer, size: tuple[int, int]) -> Iterator[tuple[int, ...]]:
        places: list[Iterable[int]] = []
        for axis, length in enumerate(size):
            start = _nearest(layer.offset[axis]) - self.box[axis]
            every = range(start % length - length, self.box[axis + 2], length)
            places.append(every if layer.repeats[axis] else [start])
        return product(*places)

    def _object(self, canvas: Image.Image, it: MapObject, tint: Rgba) -> None:
        if it.stamp:
            if self.with_terrain or not it.is_terrain:
                self._stamp(canvas, it.stamp, tint)
        elif it.text:
            picture = _shade(lettered(it.text, it.size), tint)
            centre = turned((picture.width / 2, picture.height / 2), it.angle, it.origin)
            self._place(canvas, picture, centre, picture.size, it.angle)

    def _stamp(self, canvas: Image.Image, stamp: Stamp, tint: Rgba) -> None:
        key = stamp.tile.showing(self.milliseconds), tint
        if key not in self._shaded:
            self._shaded[key] = _shade(self.sheets.cut(key[0]), tint)
        self._place(canvas, self._shaded[key], stamp.centre, stamp.size, stamp.angle)

    def _place(
        self, canvas: Image.Image, picture: Image.Image, centre: Point, size: Point, angle: float
    ) -> None:
        x, y = centre[0] - self.box.x, centre[1] - self.box.y
        if size[0] < 0:
            picture = picture.transpose(Image.Transpose.FLIP_LEFT_RIGHT)
        if size[1] < 0:
            picture = picture.transpose(Image.Transpose.FLIP_TOP_BOTTOM)
        size = abs(size[0]), abs(size[1])
        if size == picture.size and angle % 90 == 0:
            if turn := int(angle % 360):
                picture = picture.transpose(_QUARTER_TURNS[turn])
                # Tiled rounds a half pixel down along each axis that the turn reverses.
                x, y = x - _HAIR * (turn != 270), y - _HAIR * (turn != 90)
            _lay(canvas, picture, _nearest(x - picture.width / 2), _nearest(y - picture.height / 2))
        elif min(size) > _HAIR:
            self._warp(canvas, picture.convert("RGBA"), (x, y), size, angle)

    def _warp(
        self, canvas: Image.Image, picture: Image.Image, centre: Point, size: Point, angle: float
    ) -> None:
        corners = product((-size[0] / 2, size[0] / 2), (-size[1] / 2, size[1] / 2))
        xs, ys = zip(*(turned(corner, angle, centre) for corner in corners), strict=True)
        left, top = max(0, floor(min(xs))), max(0, floor(min(ys)))
        right, bottom = min(canvas.width, ceil(max(xs))), min(canvas.height, ceil(max(ys)))
        if left >= right or top >= bottom:
            return
        if self.smooth and size[0] < picture.width and size[1] < picture.height:
            picture = picture.resize((ceil(size[0]), ceil(size[1])), Image.Resampling.LANCZOS)
        across, down = picture.width / size[0], picture.height / size[1]
        c, s = turned((1, 0), angle)
        x, y = turned((left - centre[0], top - centre[1]), -angle, (size[0] / 2, size[1] / 2))
        to_picture = (c * across, s * across, x * across, -s * down, c * down, y * down)
        filtering = Image.Resampling.BILINEAR if self.smooth else Image.Resampling.NEAREST
        patch = (right - left, bottom - top)
        warped = picture.transform(patch, Image.Transform.AFFINE, to_picture, filtering)
        _lay(canvas, warped, left, top)


def _nearest(value: float) -> int:
    return floor(value + 0.5)


def _faded(tint: Rgba, opacity: float) -> Rgba:
    return tint[0], tint[1], tint[2], tint[3] * opacity


def _shade(picture: Image.Image, tint: Rgba) -> Image.Image:
    if tint == WHITE:
        return picture
    return picture.convert("RGBA").point([round(v * part) for part in tint for v in range(256)])


def _lay(canvas: Image.Image, picture: Image.Image, x: int, y: int) -> None:
    if not (-picture.width < x < canvas.width and -picture.height < y < canvas.height):
        return
    if picture.mode == "RGB":
        canvas.paste(picture, (x, y))
    else:
        canvas.alpha_composite(picture, (max(x, 0), max(y, 0)), (max(-x, 0), max(-y, 0)))
