"""Saving under a name, loading, and finding a file."""

import os
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from functools import cache, partial
from pathlib import Path

import pygame
from pygame import FRect

from game.ai.players import HUMAN
from game.engine import saves
from game.engine.errors import BadInput
from game.engine.records import Point
from game.engine.saves import Match
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.commands import Command
from game.ui.kit.lists import Row, ScrollList
from game.ui.play.storage import named, saved_games, saves_folder, unused
from game.ui.screen import Shell
from game.ui.screens.dialogs import Dialog, confirm


class Typing(Dialog):
    """A dialog with one text field."""

    def __init__(self, shell: Shell, text: str = "", placeholder: str = "") -> None:
        # pygame_gui is slow to import, and a battle starts without it.
        from game.ui.kit.fields import TextField

        super().__init__(shell)
        self.field = TextField(text, placeholder)

    def ask(
        self, canvas: Canvas, title: str, height: int, label: str, accept: Callable[[], None]
    ) -> FRect:
        """Draw a frame with the field at its top, and Cancel beside the button that accepts."""
        buttons = [Command("Cancel", self.close, "Esc"), Command(label, accept, "Enter", True)]
        body = self.frame(canvas, title, (600, height), buttons)
        self.field.draw(canvas, FRect(body.topleft, (body.width, 44)))
        return body

    def takes_first(self, event: pygame.Event) -> bool:
        return self.field.takes(event)

    def update(self, seconds: float) -> bool:
        return self.field.update(seconds)

    def close(self) -> None:
        # The field turned key repeat on, under which a held Enter would end phase after phase.
        pygame.key.set_repeat(0)
        super().close()


class SaveAs(Typing):
    def __init__(
        self, shell: Shell, match: Match, saved: Callable[[], None] = lambda: None
    ) -> None:
        history = match.history
        super().__init__(shell)
        self.field.suggest(
            unused(named(f"{history.engine.scenario.id} turn {history.state.turn}")).stem
        )
        self.match, self.saved = match, saved

    def draw(self, canvas: Canvas) -> None:
        body = self.ask(canvas, "Save the game", 72, "Save", self._check)
        canvas.text(
            f"As “{named(self.field.text).stem}”, in {saves_folder()}",
            (body.left, body.top + 62),
            theme.DETAIL,
            theme.MUTED,
            room=body.width,
        )

    def _check(self) -> None:
        path = named(self.field.text)
        if path.exists():
            confirm(
                self.shell,
                f"There is already a save called {path.stem}.",
                "Replace it",
                partial(self._save, path),
            )
        else:
            self._save(path)

    def _save(self, path: Path) -> None:
        saves.save(self.match, path)
        self.saved()
        self.close()
        self.shell.toast.show(f"Saved as “{path.stem}”")


class Load(Dialog):
    def __init__(
        self, shell: Shell, load: Callable[[Path], object], in_play: Path | None = None
    ) -> None:
        super().__init__(shell)
        self.load, self.in_play = load, in_play
        self.list = ScrollList("No saved games yet")
        self._note = cache(partial(_note_on, shell))
        """A save is read only once its row is in view."""
        self._list_the_saves()

    def _list_the_saves(self) -> None:
        self.paths = saved_games()
        self.rows = [(Command(self._name(it), partial(self.load, it)), "") for it in self.paths]

    def _name(self, path: Path) -> str:
        return "This game's autosave" if path == self.in_play else path.stem

    def _delete(self, row: int) -> None:
        ask_to_delete(self.shell, self.paths[row], self._list_the_saves)

    def handle(self, event: pygame.Event, pointer: Point) -> None:
        self.list.handle(event)

    def draw(self, canvas: Canvas) -> None:
        browse = Command("Elsewhere…", self._browse, "B")
        body = self.frame(
            canvas, "Load a game", (1040, 444), [browse, Command("Cancel", self.close, "Esc")]
        )
        for row in self.list.in_view(body, len(self.rows)):
            command, _ = self.rows[row]
            self.rows[row] = command, self._note(self.paths[row])
        self.list.draw(canvas, body, self.rows, self._delete)

    def _browse(self) -> None:
        self.shell.open(Browse(self.shell, "Find a save", {saves.SUFFIX}, self.load))


class Browse(Typing):
    """Walks the folders, or takes a typed path."""

    def __init__(
        self,
        shell: Shell,
        title: str,
        suffixes: set[str],
        choose: Callable[[Path], object],
        start: Path | None = None,
    ) -> None:
        super().__init__(shell)
        self.title, self.suffixes, self.choose = title, suffixes, choose
        self.list = ScrollList()
        self.rows: list[Row] = []
        self._open(start if start and start.is_dir() else Path.cwd())

    def handle(self, event: pygame.Event, pointer: Point) -> None:
        self.list.handle(event)

    def draw(self, canvas: Canvas) -> None:
        buttons = [
            Command("Cancel", self.close, "Esc"),
            Command("Open", self._open_typed, "Enter", True),
        ]
        body = self.frame(canvas, self.title, (720, 464), buttons)
        self.field.draw(canvas, FRect(body.topleft, (body.width, 44)))
        self.list.draw(
            canvas, FRect(body.left, body.top + 56, body.width, body.height - 56), self.rows
        )

    def _open_typed(self) -> None:
        path = Path(self.field.text.strip().strip('"'))
        with suppress(RuntimeError):  # A tilde that names no user is part of the file's name.
            path = path.expanduser()
        self._open(path)

    def _open(self, path: Path) -> None:
        try:
            if path.is_file():
                self._take(path)
                return
            inside = sorted(
                (it for it in path.iterdir() if not it.name.startswith(".")),
                key=lambda it: it.name.lower(),
            )
            folders = [
                (Command(it.name, partial(self._open, it), icon="arrow-right"), "Folder")
                for it in inside
                if it.is_dir()
            ]
            files = [
                (Command(it.name, partial(self._open, it), icon="book"), _modified(it))
                for it in inside
                if it.suffix.lower() in self.suffixes and it.is_file()
            ]
        except OSError as error:
            raise BadInput(f"{path}: {error.strerror}") from error
        up = Command("Up one folder", partial(self._open, path.resolve().parent), icon="chevrons")
        self.rows, self.list.first, self.field.text = (
            [(up, ""), *files, *folders],
            0,
            str(path.resolve()).rstrip(os.sep) + os.sep,
        )

    def _take(self, path: Path) -> None:
        """A file that is refused leaves the player where he was, to pick another."""
        self.close()
        try:
            self.choose(path)
        except BadInput:
            self.shell.open(self)
            raise


def _modified(path: Path) -> str:
    return f"{datetime.fromtimestamp(path.stat().st_mtime):%d %b %Y, %H:%M}"


def _note_on(shell: Shell, path: Path) -> str:
    try:
        glance, when = saves.glance_at(path), _modified(path)
        title = shell.engine_for(glance.scenario).scenario.title
    except (BadInput, OSError):
        return "Cannot be read"
    stage = "Finished" if glance.over else f"Turn {glance.turn}" if glance.turn else "Set-up"
    players = ["person" if it == HUMAN else it for it in glance.players]
    seats = " v ".join(players) if len(players) < 4 else f"{len(players)} sides"
    return f"{title} · {stage} · {seats} · {when}"


def ask_to_delete(shell: Shell, path: Path, then: Callable[[], object] = lambda: None) -> None:
    def delete() -> None:
        try:
            path.unlink(missing_ok=True)
        except OSError as error:
            raise BadInput(f"{path}: {error.strerror}") from error
        then()

    confirm(shell, f"{path.stem} will be gone for good.", "Delete it", delete)
