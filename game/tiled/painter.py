"""Paints a map's pictures as Tiled does. Pillow places turned and scaled tiles exactly."""

from collections.abc import Iterable
from functools import cache, reduce
from math import ceil
from pathlib import Path

from msgspec.structs import replace
from PIL import Image, ImageChops, ImageColor

from game.engine.errors import blaming
from game.tiled import limits
from game.tiled.files import opened_picture
from game.tiled.grid import Box
from game.tiled.model import WHITE, Cutting, Rgba, TiledMap, turned
from game.tiled.placings import HAIR, Lettering, Placer, Placing

_QUARTER_TURNS = {
    90: Image.Transpose.ROTATE_270,
    180: Image.Transpose.ROTATE_180,
    270: Image.Transpose.ROTATE_90,
}
_KEPT_READY = 32


class Sheets:
    """Picture files, each decoded once. A picture is RGB if it is opaque, and otherwise RGBA."""

    def __init__(self) -> None:
        self._decoded = cache(decoded)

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


def decoded(path: Path) -> Image.Image:
    with blaming(f"picture {path.name}"), opened_picture(path) as picture:
        if picture.mode == "I;16":
            return picture.point(lambda value: value / 257).convert("RGB")
        return picture.convert("RGBA" if picture.has_transparency_data else "RGB")


class Painter:
    def __init__(self, *, smooth: bool) -> None:
        self.smooth = smooth
        self._sheets = Sheets()
        self._shaded: dict[tuple[Cutting | Lettering, Rgba], Image.Image] = {}
        self._readied: dict[Placing, Image.Image] = {}

    def paint(self, placings: Iterable[Placing], box: Box) -> Image.Image:
        """The pixels of `box`, with the pictures laid one over another."""
        limits.check_size(box.width, box.height)
        canvas = Image.new("RGBA", (box.width, box.height))
        for placing in placings:
            place = placing.box
            if not place.within(box) or min(map(abs, placing.size)) <= HAIR:
                continue
            picture = self._ready(placing)
            if placing.is_exact:
                _lay(canvas, picture, place.x - box.x, place.y - box.y)
            elif (ink := _inked(picture, placing).within(place)) and (part := ink.within(box)):
                _lay(canvas, self._warped(picture, placing, part), part.x - box.x, part.y - box.y)
        return canvas

    def _ready(self, placing: Placing) -> Image.Image:
        """The last few are kept, since a large picture is painted a part at a time."""
        key = replace(placing, centre=(0, 0))
        if key not in self._readied:
            if len(self._readied) >= _KEPT_READY:
                del self._readied[next(iter(self._readied))]
            self._readied[key] = self._made_ready(placing)
        return self._readied[key]

    def _made_ready(self, placing: Placing) -> Image.Image:
        """The picture, tinted and mirrored; and turned if it is exact, or else shrunk."""
        picture, (width, height) = self._tinted(placing.source, placing.tint), placing.size
        if width < 0:
            picture = picture.transpose(Image.Transpose.FLIP_LEFT_RIGHT)
        if height < 0:
            picture = picture.transpose(Image.Transpose.FLIP_TOP_BOTTOM)
        if placing.is_exact:
            turn = int(placing.angle % 360)
            return picture.transpose(_QUARTER_TURNS[turn]) if turn else picture
        picture, width, height = picture.convert("RGBA"), abs(width), abs(height)
        if self.smooth and width < picture.width and height < picture.height:
            picture = picture.resize((ceil(width), ceil(height)), Image.Resampling.LANCZOS)
        # Pillow blends with the colours multiplied by their alpha, and would convert each time.
        return picture.convert("RGBa") if self.smooth else picture

    def _tinted(self, source: Cutting | Lettering, tint: Rgba) -> Image.Image:
        if (source, tint) not in self._shaded:
            if isinstance(source, Lettering):
                from game.tiled.lettering import lettered  # Slow to import, and seldom needed.

                picture = lettered(source.text, source.size)
            else:
                picture = self._sheets.cut(source)
            self._shaded[source, tint] = _shade(picture, tint)
        return self._shaded[source, tint]

    def _warped(self, picture: Image.Image, placing: Placing, part: Box) -> Image.Image:
        centre, angle = placing.centre, placing.angle
        width, height = map(abs, placing.size)
        across, down = picture.width / width, picture.height / height
        c, s = turned((1, 0), angle)
        x, y = turned((part.x - centre[0], part.y - centre[1]), -angle, (width / 2, height / 2))
        to_picture = (c * across, s * across, x * across, -s * down, c * down, y * down)
        filtering = Image.Resampling.BILINEAR if self.smooth else Image.Resampling.NEAREST
        patch = part.width, part.height
        return picture.transform(patch, Image.Transform.AFFINE, to_picture, filtering).convert(
            "RGBA"
        )


def paint_whole(tiled: TiledMap, milliseconds: int = 0) -> Image.Image:
    """All the visible artwork as Tiled exports it, that far into any tile animations."""
    placings = Placer(tiled, tiled.canvas, True, milliseconds).placings(tiled.layers)
    return Painter(smooth=False).paint(placings, tiled.canvas)


def _inked(picture: Image.Image, placing: Placing) -> Box:
    """The pixels of the map that more than the picture's clear margin touches."""
    left, top, right, bottom = picture.getbbox() or (0, 0, 0, 0)
    across, down = abs(placing.size[0]) / picture.width, abs(placing.size[1]) / picture.height
    x, y = (left + right - picture.width) / 2, (top + bottom - picture.height) / 2
    centre = turned((x * across, y * down), placing.angle, placing.centre)
    size = (right - left + 2.5) * across, (bottom - top + 2.5) * down
    return replace(placing, centre=centre, size=size).box


def _shade(picture: Image.Image, tint: Rgba) -> Image.Image:
    if tint == WHITE:
        return picture
    return picture.convert("RGBA").point([round(v * part) for part in tint for v in range(256)])


def _lay(canvas: Image.Image, picture: Image.Image, x: int, y: int) -> None:
    if picture.mode == "RGB":
        canvas.paste(picture, (x, y))
    else:
        canvas.alpha_composite(picture, (max(x, 0), max(y, 0)), (max(-x, 0), max(-y, 0)))
