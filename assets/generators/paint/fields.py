"""Arithmetic on pictures held as arrays: (rows, columns), or (rows, columns, 3) for colour."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageColor

Field = NDArray[np.floating[Any]]


def rgb(colour: str) -> Field:
    """A "#RRGGBB" colour as three numbers from 0 to 1."""
    return np.array(ImageColor.getrgb(colour)[:3], np.float32) / 255


def blend(first: str, second: str, share: float) -> str:
    """The colour that lies `share` of the way from `first` to `second`."""
    channels = (rgb(first) + (rgb(second) - rgb(first)) * share) * 255
    return "#" + "".join(f"{round(float(channel)):02x}" for channel in channels.clip(0, 255))


def darken(colour: str, share: float) -> str:
    return blend(colour, "#0d0810", share)


def lighten(colour: str, share: float) -> str:
    return blend(colour, "#fffaf0", share)


def ramp(start: float, end: float, field: Field) -> Field:
    """0 where the field is at `start`, easing to 1 at `end`, which may be the lower."""
    share = np.clip((field - start) / (end - start), 0, 1)
    eased: Field = share * share * (3 - 2 * share)
    return eased


def bell(field: Field, width: float) -> Field:
    """1 where the field is zero, fading over about `width` on either side."""
    curve: Field = np.exp(-np.square(field / width))
    return curve


def mix(under: Field | str, over: Field | str, mask: Field) -> Field:
    """Colour that is `over` where the mask is 1 and `under` where it is 0."""
    low = rgb(under) if isinstance(under, str) else under
    high = rgb(over) if isinstance(over, str) else over
    mixed: Field = low + (high - low) * mask[..., None]
    return mixed


def blur(field: Field, pixels: float) -> Field:
    """Two box blurs each way, which is close to a Gaussian and costs the same at any radius."""
    radius = max(1, round(pixels))
    span = 2 * radius + 1
    for _ in range(4):
        sums = np.pad(field, ((radius + 1, radius), (0, 0)), "edge").cumsum(0, np.float64)
        field = ((sums[span:] - sums[:-span]) / span).astype(np.float32).T
    return field


def noise(shape: tuple[int, ...], cell: tuple[float, float], seed: int, octaves: int = 1) -> Field:
    """Smooth noise, mostly within ±2, whose largest features are `cell` pixels wide and high."""
    rows, columns = shape[:2]
    random = np.random.default_rng(seed)
    total = np.zeros((rows, columns), np.float32)
    for octave in range(octaves):
        across, down = columns / cell[0] * 2**octave, rows / cell[1] * 2**octave
        knots = random.standard_normal((int(down) + 5, int(across) + 5), np.float32)
        window = (2, 2, across + 2, down + 2)
        smooth = Image.fromarray(knots).resize((columns, rows), Image.Resampling.BICUBIC, window)
        total += np.asarray(smooth) * 0.5**octave
    return total
