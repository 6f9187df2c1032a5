"""Small maps written on the spot, and pictures as arrays."""

from pathlib import Path

import numpy as np
import pygame
from PIL import Image

CASES = Path(__file__).parent / "cases"
TILES = f'<tileset firstgid="1" source="{CASES}/sets/tiles.tsx"/>'


def write_map(folder, body="", name="map.tmx", **attributes):
    """Ten cells of 16 pixels each way, so a table of ten inches, unless told otherwise."""
    settings = {"orientation": "orthogonal", "width": 10, "height": 10}
    settings |= {"tilewidth": 16, "tileheight": 16} | attributes
    folder.mkdir(parents=True, exist_ok=True)
    head = " ".join(f'{key}="{value}"' for key, value in settings.items())
    (folder / name).write_text(f"<map {head}>{body}</map>", "utf-8")
    return folder / name


def objects(*elements, **attributes):
    head = " ".join(f'{key}="{value}"' for key, value in attributes.items())
    return f"<objectgroup {head}>{''.join(elements)}</objectgroup>"


def properties(**values):
    inner = "".join(f'<property name="{key}" value="{value}"/>' for key, value in values.items())
    return f"<properties>{inner}</properties>"


def pixels(picture):
    """Rows of premultiplied RGBA, so that all fully transparent pixels are equal."""
    if isinstance(picture, pygame.Surface):
        picture = Image.frombytes("RGBA", picture.size, pygame.image.tobytes(picture, "RGBA"))
    elif isinstance(picture, Path):
        picture = Image.open(picture)
    return np.asarray(picture.convert("RGBA").convert("RGBa")).astype(np.int16)


def differing(first, second, tolerance=2):
    """The share of pixels that differ."""
    assert first.shape == second.shape
    channels = np.ascontiguousarray(abs(first - second) > tolerance)
    return (channels.view(np.uint32) != 0).mean()
