"""Captioning what was played, and saving it as a lesson."""

from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

import pygame
from pygame import FRect

from game.engine.errors import BadInput
from game.engine.records import Point
from game.engine.saves import Match
from game.lessons.files import SUFFIX, write_lesson
from game.lessons.format import LONGEST_CAPTION, LONGEST_TITLE, Lesson
from game.lessons.library import own_folder
from game.lessons.recording import Take, record
from game.ui.kit.canvas import Canvas
from game.ui.kit.commands import Command
from game.ui.kit.lists import ScrollList
from game.ui.play.storage import named, unused
from game.ui.screen import Shell
from game.ui.screens.dialogs import Notice, confirm
from game.ui.screens.files import Typing
from game.ui.screens.learn import open_lesson


@dataclass
class Wording:
    """What has been typed in one sandbox. It outlives the dialog and the play."""

    title: str = "My lesson"
    opening: str = ""
    captions: dict[tuple[int, str], str] = field(default_factory=dict)
    """By an action's place in the history and its sentence, since an undo may put another there."""
    saved_as: dict[str, Path] = field(default_factory=dict)
    """By title. Saving under the same one again revises that lesson."""


class Captions(Typing):
    """The title, the opening caption and one caption for each action, edited a line at a time."""

    def __init__(self, shell: Shell, match: Match, wording: Wording) -> None:
        super().__init__(shell, wording.title, "Left empty, the game's own sentences are shown")
        self.match, self.list, self.line = match, ScrollList(), 0
        entries = match.history.entries
        self.played = [n for n, entry in enumerate(entries) if entry.action is not None]
        told = [
            next((it.event.text for it in entries[n].beats), "The phase ends") for n in self.played
        ]
        self.prompts = ["Title", "The position, before anything moves", *told]
        self.wording, self.keys = wording, list(zip(self.played, told, strict=True))
        captions = (wording.captions.get(it, "") for it in self.keys)
        self.texts = [wording.title, wording.opening, *captions]

    def close(self) -> None:
        self.texts[self.line] = self.field.text
        self.wording.title, self.wording.opening, *captions = self.texts
        self.wording.captions.update(zip(self.keys, captions, strict=True))
        super().close()

    def shortcuts(self) -> list[Command]:
        return [Command("Step", partial(self._step, by), key) for key, by in (("↑", -1), ("↓", 1))]

    def handle(self, event: pygame.Event, pointer: Point) -> None:
        self.list.handle(event)

    def draw(self, canvas: Canvas) -> None:
        self.texts[self.line] = self.field.text
        last = self.line == len(self.texts) - 1
        buttons = [
            Command("Back to the play", self.close, "Esc", hint="What you have typed is kept"),
            Command("Next line", partial(self._step, 1), "↓" if last else "Enter"),
            Command("Save the lesson", self._save, "Enter" if last else "", True),
        ]
        body = self.frame(canvas, "Caption the lesson", (860, 428), buttons)
        self.field.draw(canvas, FRect(body.topleft, (body.width, 44)))
        rows = [
            (
                Command(text or prompt, partial(self._go_to, n), chosen=n == self.line),
                prompt if text else "",
            )
            for n, (prompt, text) in enumerate(zip(self.prompts, self.texts, strict=True))
        ]
        self.list.draw(canvas, FRect(body.left, body.top + 56, body.width, body.height - 56), rows)

    def _step(self, by: int) -> None:
        self._go_to((self.line + by) % len(self.texts))

    def _go_to(self, line: int) -> None:
        self.texts[self.line] = self.field.text
        self.line, self.field.text = line, self.texts[line]
        self.list.reveal(line)

    def _save(self) -> None:
        self.texts[self.line] = self.field.text
        (title, opening, *captions), history = self.texts, self.match.history
        if (
            not 0 < len(title.strip()) <= LONGEST_TITLE
            or max(map(len, self.texts)) > LONGEST_CAPTION
        ):
            raise BadInput(
                f"A title takes 1 to {LONGEST_TITLE} letters; a caption, up to {LONGEST_CAPTION}."
            )
        takes = [
            Take(
                history.state_after(n),
                history.engine.codec.action(history.entries[n].action),
                caption,
            )
            for n, caption in zip(self.played, captions, strict=True)
        ]
        lesson = record(history.engine, self.match.map, title, takes, opening)
        if path := self.wording.saved_as.get(title):
            question = f"You have saved {path.stem} already. To keep both, change the title."
            confirm(self.shell, question, "Replace it", partial(self._write, lesson, path))
        else:
            self._write(lesson, unused(own_folder() / f"{named(title).stem}{SUFFIX}"))

    def _write(self, lesson: Lesson, path: Path) -> None:
        write_lesson(lesson, path)
        self.wording.saved_as[self.texts[0]] = path
        self.close()
        buttons = [
            Command("Watch it", partial(open_lesson, self.shell, path), "W"),
            Command("OK", lambda: None, "Enter", True),
        ]
        self.shell.open(Notice(self.shell, "Lesson saved", str(path), buttons))
