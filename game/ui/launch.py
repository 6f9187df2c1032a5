"""The two ways in: a real window, and a picture of one."""

import os
import signal
from collections import deque
from pathlib import Path

import pygame

from game.engine.errors import BadInput
from game.engine.records import Seat
from game.engine.saves import Match
from game.engine.scenario import AnyScenario, Request
from game.entry import Catalog
from game.resources import MAPS
from game.tiled.loader import read_map
from game.tiled.surfaces import fetch_all
from game.ui.app import App, draw_screens
from game.ui.board.close_up import LARGE_WINDOW
from game.ui.kit import art, theme, tokens
from game.ui.kit.canvas import LAYOUT, Canvas
from game.ui.play.card_slot import backdrop_of
from game.ui.play.storage import kind_for
from game.ui.screen import Shell
from game.ui.screens.battle import Battle, open_match
from game.ui.screens.dialogs import Notice
from game.ui.screens.menu import Menu
from game.ui.settings import load_settings
from game.ui.sounds import hushed

SMALLEST = (960, 540)
_A_WHOLE_GLIDE = 10.0
NO_DISPLAY = (
    "no display is available for the window. These commands need none: "
    "simulate, render, rules, lessons, lesson --export, odds, new and check"
)


def fetch_pictures(scenario: AnyScenario, request: Request) -> None:
    """Start to decode what a new game's first frame will show, while the game is set up."""
    # A player's own map is drawn from the copy that is made for the game.
    if request.map is None:
        fetch_all(read_map(MAPS / scenario.map_name(request.seats)))
    art.fetch(backdrop_of(scenario.id))


def run(catalog: Catalog, match: Match | None = None, opened_from: Path | None = None) -> None:
    """Open the window on the menu, or on a game, and run until it is closed."""
    app = start(catalog)
    if match is not None:
        open_match(app.shell, match, kept_as=kind_for(opened_from))
    run_to_the_end(app)


def start(catalog: Catalog) -> App:
    """The window, open on the menu and not yet running."""
    shell = Shell(catalog)
    app = App(shell, _window())
    shell.open(Menu(shell))
    try:
        shell.settings = load_settings()
    except BadInput as error:
        shell.settings_kept = False
        shell.open(Notice(shell, "The settings are damaged", str(error)))
    shell.sounds.volume = shell.settings.volume
    return app


def run_to_the_end(app: App) -> None:
    # SDL does as much for SIGTERM. Closing the terminal would end the game unsaved.
    if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) == signal.SIG_DFL:
        signal.signal(signal.SIGHUP, lambda *_: pygame.event.post(pygame.Event(pygame.QUIT)))
    try:
        app.run()
    finally:
        app.shell.quit()
        app.shell.thinker.close()
        pygame.display.quit()


def picture(
    catalog: Catalog, match: Match, size: tuple[int, int], seat: Seat | None
) -> pygame.Surface:
    """The battle screen as a seat sees it; with no seat, as everyone may."""
    battle = Battle(Shell(catalog), match)
    canvas = Canvas(pygame.Surface(size, 0, 32))
    battle.pose_for(seat)
    draw_screens(canvas, [battle])
    # The first frame may set the camera gliding to the piece in hand.
    if battle.stage.camera.update(_A_WHOLE_GLIDE):
        draw_screens(canvas, [battle])
    if canvas.scale >= LARGE_WINDOW:
        deque(battle.scene.work_ahead(), maxlen=0)
        draw_screens(canvas, [battle])
    return canvas.surface


def _window() -> pygame.Window:
    try:
        with hushed():
            pygame.display.init()
    except pygame.error as error:
        raise BadInput(NO_DISPLAY) from error
    # Left to itself SDL falls back on a driver that shows nothing, and the game would hang unseen.
    if pygame.display.get_driver() in ("offscreen", "dummy") and not os.environ.get(
        "SDL_VIDEODRIVER"
    ):
        raise BadInput(NO_DISPLAY)
    desktop = pygame.display.get_desktop_sizes()[0]
    share = min(desktop[0] / LAYOUT[0], desktop[1] / LAYOUT[1]) * 0.9
    size = (max(SMALLEST[0], round(LAYOUT[0] * share)), max(SMALLEST[1], round(LAYOUT[1] * share)))
    window = pygame.Window("Sandtable", size, resizable=True, allow_high_dpi=False)
    window.minimum_size = SMALLEST
    window.set_icon(tokens.token(theme.NOBODY, "flag", 24))
    return window
