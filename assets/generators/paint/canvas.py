"""A supersampled picture with a height map, lit by one sun in the upper left."""

import io
import math

import numpy as np
import pygame
from PIL import Image

from assets.generators.paint import PIXELS_PER_INCH
from assets.generators.paint.fields import Field, blur, mix, noise, ramp, rgb
from assets.generators.paint.svg import polar

WARM_SHADE = "#9e8080"
NEUTRAL_SHADE = "#8a8790"
SUN_SLOPE = 0.75
"""How far a sunbeam falls for each unit that it travels over the table."""


class Canvas:
    """Lengths are in units (inches, on a map) from the picture's centre, with y downwards.

    `x` and `y` hold each sample's position; `colour`, `alpha` and `height` are what is painted.
    """

    def __init__(
        self, width: float, height: float, pixels: float = PIXELS_PER_INCH, samples: int = 2
    ) -> None:
        self.size = round(width * pixels), round(height * pixels)
        self.scale = pixels * samples
        columns, rows = self.size[0] * samples, self.size[1] * samples
        across = (np.arange(columns, dtype=np.float32) + 0.5 - columns / 2) / self.scale
        down = (np.arange(rows, dtype=np.float32) + 0.5 - rows / 2) / self.scale
        self.x: Field = np.broadcast_to(across, (rows, columns))
        self.y: Field = np.broadcast_to(down[:, None], (rows, columns))
        self.colour: Field = np.zeros((rows, columns, 3), np.float32)
        self.alpha: Field = np.zeros((rows, columns), np.float32)
        self.height: Field = np.zeros((rows, columns), np.float32)

    def noise(self, across: float, seed: int, octaves: int = 1, down: float = 0) -> Field:
        """Noise with features `across` units wide, and as high unless `down` is given."""
        cell = across * self.scale, (down or across) * self.scale
        return noise(self.x.shape, cell, seed, octaves)

    def blur(self, field: Field, radius: float) -> Field:
        return blur(field, radius * self.scale)

    def distance(self, x: float = 0, y: float = 0) -> Field:
        lengths: Field = np.hypot(self.x - x, self.y - y)
        return lengths

    def inside(self, depth: Field) -> Field:
        """A crisp mask of where `depth`, a distance in units, is positive."""
        return ramp(-1 / self.scale, 1 / self.scale, depth)

    def render(self, shapes: str) -> tuple[Field, Field]:
        """The colour and the coverage of SVG shapes, without painting them."""
        rows, columns = self.x.shape
        document = (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{columns}" height="{rows}">'
            f'<g transform="translate({columns / 2} {rows / 2}) scale({self.scale})">'
            f"{shapes}</g></svg>"
        )
        surface = pygame.image.load_sized_svg(io.BytesIO(document.encode()), (columns, rows))
        raw = np.frombuffer(pygame.image.tobytes(surface, "RGBA"), np.uint8)
        samples = raw.reshape(rows, columns, 4).astype(np.float32) / 255
        return samples[..., :3], samples[..., 3]

    def paint(self, mask: Field, colour: Field | str, height: Field | float | None = None) -> None:
        """Lay colour over the picture, and set the height there if one is given."""
        self.alpha = self.alpha + mask * (1 - self.alpha)
        self.colour = mix(self.colour, colour, mask / np.maximum(self.alpha, 1e-6))
        if height is not None:
            self.height = self.height + (height - self.height) * mask

    def draw(self, shapes: str, height: float | None = None, bevel: float = 0) -> Field:
        """Paint SVG shapes, their edges rounded over `bevel` units. Returns their coverage."""
        colour, mask = self.render(shapes)
        if height is not None and bevel:
            self.paint(mask, colour, height + 2 * bevel * (self.blur(mask, bevel) - 1))
        else:
            self.paint(mask, colour, height)
        return mask

    def stand(
        self, shapes: str, height: float | None = None, bevel: float = 0, spread: float = 0.05
    ) -> Field:
        """Draw shapes over the soft darkness that gathers where they meet what lies below."""
        self.paint(self.blur(self.render(shapes)[1], spread) * 0.7, "#1c0f0a")
        return self.draw(shapes, height, bevel)

    def tint(self, factor: Field) -> None:
        """Multiply the brightness, sample by sample."""
        self.colour = self.colour * factor[..., None]

    def light(self, shade: str = WARM_SHADE, cast: float = 0, turned: float = 0) -> None:
        """Shade the slopes, and cast shadows up to `cast` units long. Level ground is unchanged.

        `shade` multiplies whatever the sun does not reach. Slopes are lit for a picture that
        will be shown `turned` degrees clockwise.
        """
        down, across = np.gradient(self.height, 1 / self.scale)
        down, across = down.clip(-1.4, 1.4), across.clip(-1.4, 1.4)
        east, south = polar(1.22, 42 - turned)
        sun = (1 + east * across + south * down).clip(0) / np.sqrt(1 + across**2 + down**2)
        if cast:
            sun = sun * (1 - 0.85 * self._shadows(cast))
        self.colour = self.colour * (rgb(shade) + (1 - rgb(shade)) * sun[..., None])

    def _shadows(self, length: float) -> Field:
        rows, columns = self.height.shape
        reach = round(length * self.scale / math.sqrt(2))
        padded = np.pad(self.height, ((reach, 0), (reach, 0)), "edge")
        depth = np.zeros_like(self.height)
        for step in range(2, reach, max(1, reach // 40)):
            upwind = padded[reach - step :, reach - step :][:rows, :columns]
            fall = step * math.sqrt(2) / self.scale * SUN_SLOPE
            depth = np.maximum(depth, upwind - self.height - fall)
        return self.blur(ramp(0, 0.08, depth), 0.025)

    def image(self, enlarged: int = 1) -> Image.Image:
        """The finished RGBA picture, shrunk to its true size or to a multiple of that."""
        samples = np.dstack([self.colour, self.alpha]).clip(0, 1)
        large = Image.fromarray((samples * 255 + 0.5).astype(np.uint8))
        return large.resize(
            (self.size[0] * enlarged, self.size[1] * enlarged), Image.Resampling.HAMMING
        )
