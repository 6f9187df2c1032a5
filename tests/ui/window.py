"""Drives the real app through its own mouse and key events."""

from concurrent.futures import Future

import pygame
from msgspec.structs import replace

from game.ai.players import choose
from game.catalog import CATALOG
from game.engine.history import History
from game.engine.saves import Match
from game.engine.scenario import Request
from game.engine.terrain import MapSource
from game.matches import new_match
from game.resources import user_folder
from game.ui import launch
from game.ui.screens.battle import Battle, open_match

KEYS = {"Enter": "return", "Esc": "escape", "PgUp": "page up", "PgDn": "page down"}
KEYS |= {"←": "left", "→": "right", "↑": "up", "↓": "down", "+": "="}


class ThinksAtOnce:
    def prepare(self, entry):
        pass

    def think(self, entry, view, player, seed):
        thought = Future()
        thought.set_result(choose(entry.engine, entry.goals, view, player, seed))
        return thought

    def close(self):
        pass


class Window:
    def __init__(self, catalog=CATALOG, size=(960, 540), speed=100):
        self.app = launch.start(catalog)
        self.app.window.size = size
        self.shell = self.app.shell
        self.shell.thinker = ThinksAtOnce()
        self.shell.settings = replace(self.shell.settings, speed=speed)
        self.shell.sounds.volume = 0
        self.send()

    @property
    def screen(self):
        return self.shell.screens[-1]

    @property
    def battle(self):
        return next(it for it in self.shell.screens if isinstance(it, Battle))

    @property
    def state(self):
        return self.battle.history.state

    @property
    def labels(self):
        return [spot.command.label for spot in self.app.canvas.spots if spot.command]

    def play(self, scenario, players, seed=1, **request):
        engine = self.shell.catalog[scenario].engine
        match = new_match(engine, Request(len(players), seed, **request), list(players))
        open_match(self.shell, match)
        return self.settle()

    def sit_at(self, bench, players=("human", "human")):
        """Open the battle screen on a rule test's position."""
        engine = bench.engine
        history = History.standing_at(engine, bench.state)
        source = MapSource(engine.scenario.map_name(len(players)))
        open_match(self.shell, Match(history, list(players), source, 0))
        return self.settle()

    def send(self, *events, seconds=0.0):
        self.app.frame(list(events), seconds)
        assert getattr(self.shell.screens and self.screen, "title", "") != "Something went wrong", (
            max((user_folder() / "reports").iterdir()).read_text()
        )
        self._check_the_keys()
        return self

    def _check_the_keys(self):
        """No key stands on two buttons that do different things. Every E opens the same card."""
        buttons = {
            (it.key, it.label)
            for spot in self.app.canvas.spots
            if (it := spot.command) and it.key not in ("", "E") and it.enabled
        }
        assert len(dict(buttons)) == len(buttons), sorted(buttons)

    def settle(self):
        """Let time pass, without drawing, until the screen waits for a person."""
        self.app.doubles.update(10)
        for _ in range(20_000):
            screen = self.screen
            changed = screen.update(0.5)
            stage = getattr(screen, "stage", None)
            halted = getattr(screen, "tool", None) or getattr(screen, "paused", False)
            waiting = halted or not (stage and stage.busy)
            if screen is self.screen and waiting and (not changed or self._only_flickers(stage)):
                return self.send(pygame.Event(pygame.WINDOWEXPOSED))
        raise AssertionError("the screen never came to rest")

    def _only_flickers(self, stage):
        resting = stage and not stage.camera.update(10) and stage.scene.flickers(stage.view)
        return resting and (self.screen.tool or stage.view.over)

    def hover_at(self, layout):
        self.send(self._mouse(pygame.MOUSEMOTION, layout))
        while (pointer := getattr(self.screen, "pointer", None)) and pointer.trails:
            self.send()
        return self

    def click_at(self, layout, button=pygame.BUTTON_LEFT):
        down = self._mouse(pygame.MOUSEBUTTONDOWN, layout, button=button)
        up = self._mouse(pygame.MOUSEBUTTONUP, layout, button=button)
        return self.send(self._mouse(pygame.MOUSEMOTION, layout), down, up).settle()

    def button(self, label):
        """The topmost with this label."""
        spots = [it for it in self.app.canvas.spots if it.command and it.command.label == label]
        assert spots, f"no {label!r} among {self.labels}"
        return spots[-1]

    def press(self, label):
        return self.click_at(self.button(label).area.center)

    def hover(self, thing):
        return self.hover_at(self._on_screen(thing))

    def click(self, thing, button=pygame.BUTTON_LEFT):
        """Click a piece, a piece of terrain or a point of the board."""
        return self.click_at(self._on_screen(thing), button)

    def drag(self, start, end, button=pygame.BUTTON_LEFT):
        first = self._on_screen(start)
        last = self.screen.stage.camera.to_layout(end)
        self.send(self._mouse(pygame.MOUSEBUTTONDOWN, first, button=button))
        self.send(self._mouse(pygame.MOUSEMOTION, last))
        return self.send(self._mouse(pygame.MOUSEBUTTONUP, last, button=button)).settle()

    def key(self, *keys):
        for key in keys:
            *held, name = key.split("+") if len(key) > 1 else [key]
            mod = ("Ctrl" in held) * pygame.KMOD_CTRL | ("Shift" in held) * pygame.KMOD_SHIFT
            code = pygame.key.key_code(KEYS.get(name, name.lower()))
            self.send(pygame.Event(pygame.KEYDOWN, key=code, mod=mod, unicode=""))
            if self.shell.screens:
                self.settle()
        return self

    def type(self, text):
        for letter in text:
            pressed = pygame.Event(pygame.KEYDOWN, key=pygame.K_UNKNOWN, mod=0, unicode=letter)
            self.send(pressed, pygame.Event(pygame.TEXTINPUT, text=letter))
        return self

    def picture(self, path):
        pygame.image.save(self.app.canvas.surface, path)
        return self

    def _on_screen(self, thing):
        """Where it is in the layout, having panned to it if a panel or the edge is in the way."""
        screen = self.screen
        at = screen.scene.locate(screen.stage.view, thing) if isinstance(thing, str) else thing
        camera, canvas = screen.stage.camera, self.app.canvas
        if not canvas.area.collidepoint(camera.to_layout(at)) or canvas.spot_at(
            camera.to_layout(at)
        ):
            camera.frame([at], closest=camera.zoom / camera.scale)
            self.send(pygame.Event(pygame.WINDOWEXPOSED))
        return camera.to_layout(at)

    def _mouse(self, kind, layout, **fields):
        scale = self.app.canvas.scale
        return pygame.Event(kind, pos=(layout[0] * scale, layout[1] * scale), **fields)
