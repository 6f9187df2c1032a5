"""A lesson as an animated GIF, drawn without a display."""

import io
from collections.abc import Iterator

import pygame
from msgspec import Struct
from PIL import Image
from pygame import FRect

from game.engine.errors import BadInput
from game.entry import Catalog
from game.lessons.demonstration import Demonstration
from game.ui.kit.canvas import Canvas
from game.ui.kit.commands import Command
from game.ui.panels import bars
from game.ui.screen import Shell
from game.ui.screens.learn.lesson import LessonScreen

LARGEST = 4_900_000
MOST_PIXELS = 400_000_000
"""Of all the frames together, which the GIF writer holds at once."""
TICK = 0.08


class Quality(Struct, frozen=True):
    size: tuple[int, int]
    moving: bool
    """Otherwise each step is one still."""


QUALITIES = (
    Quality((1280, 720), True),
    Quality((960, 540), True),
    Quality((960, 540), False),
    Quality((640, 360), False),
)


class _Filmed(LessonScreen):
    """Has no buttons, and cuts where the screen would glide: a moving ground fills a GIF."""

    def corner_commands(self) -> list[Command]:
        return []

    def aim_camera(self) -> None:
        super().aim_camera()
        self.stage.camera.update(10)

    def draw_bottom(self, canvas: Canvas, area: FRect) -> None:
        bars.draw_bar(canvas, area)
        self.draw_dots(canvas, area)


def film(catalog: Catalog, shown: Demonstration) -> bytes:
    """The best animation that stays under 5 MB."""
    for quality in QUALITIES:
        data = _film(_Filmed(Shell(catalog), shown), quality)
        if data is not None and len(data) <= LARGEST:
            return data
    raise BadInput(f"{shown.lesson.title}: too many steps for an animation under 5 MB")


def stills(screen: LessonScreen, size: tuple[int, int]) -> Iterator[Image.Image]:
    """Each step as it stands when it has been played."""
    for number in range(len(screen.slides)):
        screen.go_to(number)
        screen.stage.skip()
        yield _picture(screen, size)


def _film(screen: _Filmed, quality: Quality) -> bytes | None:
    palette = _palette(screen, quality.size)
    frames, durations = [], []
    for seconds in _ticks(screen, quality):
        picture = _picture(screen, quality.size)
        frames.append(picture.quantize(palette=palette, dither=Image.Dither.NONE))
        durations.append(round(seconds * 100) * 10)
        if len(frames) * picture.width * picture.height > MOST_PIXELS:
            return None
    file = io.BytesIO()
    frames[0].save(file, "GIF", save_all=True, append_images=frames[1:], duration=durations, loop=0)
    return file.getvalue()


def _ticks(screen: _Filmed, quality: Quality) -> Iterator[float]:
    """Moves the screen on to each frame in turn, and gives how long that frame stands."""
    for number in range(len(screen.slides)):
        screen.go_to(number)
        while quality.moving and screen.stage.busy:
            yield TICK
            screen.update(TICK)
            screen.stage.camera.update(10)
        screen.stage.skip()
        yield screen.time_left()


def _palette(screen: _Filmed, size: tuple[int, int]) -> Image.Image:
    """One for the whole film, so that only what moves is stored. A place is left for that mask."""
    width, height = size[0] // 2, size[1] // 2
    sheet = Image.new("RGB", (width, height * len(screen.slides)))
    for number, still in enumerate(stills(screen, size)):
        sheet.paste(still.resize((width, height), Image.Resampling.NEAREST), (0, number * height))
    return sheet.quantize(255, Image.Quantize.FASTOCTREE)


def _picture(screen: LessonScreen, size: tuple[int, int]) -> Image.Image:
    canvas = Canvas(pygame.Surface(size, 0, 32))
    screen.draw(canvas)
    return Image.frombytes("RGB", size, pygame.image.tobytes(canvas.surface, "RGB"))
