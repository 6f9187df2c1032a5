"""How commands print. Text is never read as markup, since names come from players' files."""

import io
import json
import os
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Literal

import click

from game.engine.errors import BadInput
from game.engine.saves import write_whole

if TYPE_CHECKING:
    import pygame

_PICTURE_FORMATS = {".png": "PNG", ".jpg": "JPEG", ".jpeg": "JPEG", ".webp": "WEBP"}


def print_json(value: object) -> None:
    click.echo(json.dumps(value, indent=2))


def print_table(heads: Iterable[str], rows: Iterable[Iterable[object]]) -> None:
    """A heading that starts with ">" puts its column to the right."""
    from rich import box
    from rich.console import Console
    from rich.table import Table

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for head in heads:
        justify_right = head.startswith(">")
        table.add_column(
            head.lstrip(">"), justify="right" if justify_right else "left", overflow="fold"
        )
    for row in rows:
        table.add_row(*map(str, row))
    console = Console(markup=False, highlight=False, emoji=False)
    if not console.is_terminal:
        console.width = 160
    # rich would end the program itself on a closed pipe.
    with console.capture() as drawn:
        console.print(table)
    click.echo(drawn.get())


def check_picture_path(
    option: str, path: Path, suffixes: Collection[str] = _PICTURE_FORMATS
) -> None:
    """Called before the work of drawing, so that a slip in the name wastes none."""
    if path.suffix.lower() not in suffixes:
        raise BadInput(f"--{option}: {path} should end in {' or '.join(suffixes)}")
    if path.is_dir():
        raise BadInput(f"--{option}: {path} is a folder")
    folder = next(it for it in path.absolute().parents if os.path.lexists(it))
    if not (folder.is_dir() and os.access(folder, os.W_OK)):
        raise BadInput(f"--{option}: {path} cannot be written in {folder}")


def write_picture(surface: "pygame.Surface", path: Path) -> None:
    import pygame
    from PIL import Image

    mode: Literal["RGB", "RGBA"] = "RGBA" if surface.get_masks()[3] else "RGB"
    image = Image.frombytes(mode, surface.size, pygame.image.tobytes(surface, mode))
    kind, data = _PICTURE_FORMATS[path.suffix.lower()], io.BytesIO()
    (image.convert("RGB") if kind == "JPEG" else image).save(data, kind, quality=92)
    write_whole(path, data.getvalue())
