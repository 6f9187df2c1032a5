"""Frames of the real window, beside one alpha blit of its whole area."""

import time
from itertools import chain, cycle, islice
from math import cos, sin, tau
from statistics import median, quantiles

import pygame

from game.catalog import CATALOG
from game.engine.scenario import Request
from game.lab.playing import play_on
from game.matches import new_match
from game.rules.knight_hawks.battle import DEFENSIVE_FIRE, MOVEMENT
from game.rules.mordheim.phases import MovementPhase, movers
from game.scenarios.kidnap.facts import ATTACKER, DEFENDER
from game.ui.play.thinker import Thinker
from game.ui.screens.battle import open_match
from tests.benchmarks.figures import Figure, timed, waited
from tests.ui.window import Window

SIZE, SEATS, LOG_LINES = (1920, 1080), 6, 2_000
FRAME = 1 / 60
MIDDLE = (760, 560)
"""A pixel near the middle of the board."""


def late_battle():
    """Six-seat chests in mid-game, with a long history and a warrior selected."""
    entry = CATALOG["chests"]
    request = Request(SEATS, 1)
    match, lines = new_match(entry.engine, request, ["hard"] * SEATS), 0
    for _, result in play_on(entry, match.history, ["random"] * SEATS, request.seed):
        lines += len(result.events)
        if 3 * lines >= LOG_LINES and (warrior := _one_to_move(entry.engine, result.state)):
            # Few games run so long, and none with a full table, so its history is told thrice.
            match.history.entries *= 3
            return _sit_down(match, warrior)
    raise RuntimeError(f"the game ended after {lines} lines")


def _one_to_move(engine, state):
    if state.steps[-1:] != [MovementPhase()]:
        return None
    able = movers(engine.scenario.referee(state))
    return next((it for it in able if it.standing and len(able) > 4), None)


def _sit_down(match, warrior):
    match.players[warrior.seat] = "human"
    window = Window(size=SIZE, speed=1)
    window.shell.thinker = Thinker()
    open_match(window.shell, match)
    # A game that has come so far has been autosaved before.
    window.battle.autosave.write()
    window.settle().click(warrior.id)
    assert window.battle.tool.reaches and len(window.battle.stage.log) >= LOG_LINES
    window.battle.stage.camera.frame([warrior.centre])
    window.send(_motion(MIDDLE))
    while window.battle.idle():
        pass
    return window


def _blit():
    veil, ground = pygame.Surface(SIZE, pygame.SRCALPHA), pygame.Surface(SIZE, 0, 32)
    veil.fill((40, 60, 80, 128))
    return median(timed(ground.blit, veil, (0, 0), clock=waited) for _ in range(60)) * 1000


def _figure(name, window, frames, summary, target):
    """`frames` yields each frame's events, and is timed too: it may act on the game."""
    before, lengths, frames = _blit(), [], iter(frames)
    while True:
        began = waited()
        if (events := next(frames, None)) is None:
            break
        window.send(*events, seconds=FRAME)
        lengths.append((waited() - began) * 1000)
        time.sleep(0.002)
    return Figure(name, summary(lengths), "ms", target, (before + _blit()) / 2)


def _motion(pixel):
    return pygame.Event(pygame.MOUSEMOTION, pos=pixel)


def _circling(frames, across, down):
    turns = (tau * n / 120 for n in range(frames))
    return [(MIDDLE[0] + across * cos(it), MIDDLE[1] + down * sin(it)) for it in turns]


def panning():
    window, pixels = late_battle(), _circling(360, 420, 300)
    grip = pygame.Event(pygame.MOUSEBUTTONDOWN, pos=pixels[0], button=pygame.BUTTON_RIGHT)
    window.send(grip)
    frames = ([_motion(it)] for it in pixels)
    name = "Frame while panning, 95th percentile"
    yield _figure(name, window, frames, lambda it: quantiles(it, n=20)[-1], 7)
    window.shell.thinker.close()


def worst():
    window = late_battle()
    warrior = window.battle.tool.warrior
    for doing in (hovering, zooming, autosaving, hovering_with_a_group, thinking):
        window.battle.stage.camera.frame([warrior.centre])
        for _ in range(20):
            window.send(_motion(MIDDLE))
        name = f"Worst frame while {doing.__name__.replace('_', ' ')}"
        yield _figure(name, window, doing(window), max, 28)
    window.shell.thinker.close()


POSITIONS = {
    "kidnap": lambda state: state.turn >= 3,
    "kidnap, as the defender": lambda state: state.turn and state.seat == DEFENDER,
    "kidnap, by a cut tent": lambda state: (
        state.facts.damage and state.seat == ATTACKER and state.steps[-1:] == [MovementPhase()]
    ),
    "market": lambda state: state.turn >= 3,
    "freighter": lambda state: state.turn >= 3,
    "freighter, grappled": lambda state: state.facts.docked and state.phase == MOVEMENT,
    "freighter, firing": lambda state: state.turn >= 4 and state.phase == DEFENSIVE_FIRE,
}
"""Each is the first such position of a game in which a piece is to act."""


def elsewhere():
    """The other tables, with the first piece that can act selected."""
    for position, is_reached in POSITIONS.items():
        entry = CATALOG[position.partition(",")[0]]
        match = new_match(entry.engine, Request(2, 1), ["human"] * 2)
        for _, result in play_on(entry, match.history, ["normal"] * 2, 1):
            if is_reached(result.state) and entry.engine.pending(result.state).pieces:
                break
        match.players[1 - entry.engine.pending(result.state).seat] = "normal"
        window = Window(size=SIZE, speed=1)
        open_match(window.shell, match)
        window.settle().click(window.battle.tool.ready()[0])
        assert window.battle.selected
        while window.battle.idle():
            pass
        for doing in (hovering, zooming):
            name = f"Worst frame while {doing.__name__}, {position}"
            yield _figure(name, window, doing(window), max, 28)


def hovering(window):
    """Over the floor in and out of reach, then over each piece in view."""
    camera, view = window.battle.stage.camera, window.battle.stage.view
    pieces = [camera.to_pixels(it.at) for it in view.pieces.values() if it.at]
    floor = _circling(120, 200, 160) + _circling(120, 560, 340)
    return [[_motion(it)] for it in chain(floor, filter(camera.clear.collidepoint, pieces))]


def hovering_with_a_group(window):
    window.key("A")
    assert len(window.battle.selected) > 4
    return hovering(window)


def zooming(window):
    """A notch of the wheel in every third frame: right in, right out, and back."""
    window.send(_motion(MIDDLE))
    notches = [1] * 5 + [-1] * 14 + [1] * 9
    wheel = (pygame.Event(pygame.MOUSEWHEEL, x=0, y=it) for it in notches)
    return [events for it in wheel for events in ([it], [], [])]


def autosaving(window):
    for n, pixel in enumerate(islice(cycle(_circling(120, 40, 40)), 100)):
        if n % 20 == 0:
            window.battle.autosave.write()
        yield [_motion(pixel)]


def thinking(window):
    """`hard` takes over the person's seat too, and plays on in its own process."""
    battle = window.battle
    battle.match.players[:] = ["hard"] * SEATS
    battle.rethink()
    enough = len(battle.history.entries) + 40
    while len(battle.history.entries) < enough and battle.decision is not None:
        yield []
