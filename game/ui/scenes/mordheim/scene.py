"""The scene that Mordheim's scenarios share."""

import math
from collections.abc import Sequence
from functools import partial
from itertools import chain
from typing import Any, get_args

import pygame

from game.engine.actions import Action
from game.engine.errors import BadInput
from game.engine.position import Fields
from game.engine.records import PieceId, Point, RuleId
from game.engine.state import AnyView
from game.rules.mordheim import charges
from game.rules.mordheim.charges import Intercept
from game.rules.mordheim.combat import ChooseTarget
from game.rules.mordheim.phases import MovementPhase, ShootingPhase
from game.rules.mordheim.setup import MAKE_DO, Deploy, NoRoom, Placing
from game.rules.mordheim.warriors import Stance, Warrior
from game.ui.board.pen import Pen
from game.ui.kit import svg, theme, tokens
from game.ui.kit.latest import keeping_the_latest
from game.ui.panels.card import CardRow, PieceCard
from game.ui.scenes.base import IN_COMBAT, Badge, Scene
from game.ui.scenes.dials import Dial, field_dial, mark_dial, named
from game.ui.scenes.mordheim.card import rows_of, stats_of
from game.ui.scenes.mordheim.choices import InterceptTool, StrikeTool
from game.ui.scenes.mordheim.moving import MoveTool
from game.ui.scenes.mordheim.setup import DeployTool, PlaceTool
from game.ui.scenes.mordheim.shooting import ShootTool
from game.ui.scenes.tool import Desk, Tool

ROUTED = Badge("flag", theme.TEXT, "Quits the field")


def draw_flames(pen: Pen, at: Point, radius: float, clock: float) -> None:
    """Tongues of fire that rise and fade, over a glow."""
    pen.glow(at, radius * 1.4, theme.FIRE, 0.6)
    for n in range(6):
        rise = (clock * 0.9 + n / 6) % 1
        spot = (at[0] + math.sin(n * 2.4) * radius * 0.7, at[1] - (rise - 0.1) * radius)
        size = radius * 1.1 * math.sin(math.pi * (0.15 + 0.8 * rise))
        for colour, share, drop in (
            ("#C92F10", 1, 0),
            ("#FF9A24", 0.78, 0.1),
            ("#FFF0A8", 0.42, 0.24),
        ):
            tongue = svg.emblem("flame", 2 * max(1, pen.px(size * share) // 2), colour)
            pen.sprite(tongue, (spot[0], spot[1] + size * drop))


class MordheimScene(Scene):
    charges = (charges.RULE, charges.FAILED)
    losses = ("mordheim.out-of-action",)
    news: Sequence[str] = ("mordheim.rout",)
    fateful: Sequence[RuleId] = ("mordheim.rout-test",)
    moves_groups = True
    states: dict[str, tuple[Badge, str]] = {
        "knocked-down": (Badge("arrow-down", theme.TEXT, "Knocked down"), "Stands up next turn"),
        "stunned": (Badge("star", "#F5DE55", "Stunned"), "Helpless; one blow ends him"),
        "fleeing": (Badge("run", theme.BAD, "Fleeing"), "Runs until he rallies"),
        "ablaze": (Badge("flame", theme.FIRE, "On fire"), "May only move"),
        "hidden": (Badge("leaf", theme.GOOD, "Hiding"), "Cannot be shot or charged"),
        "stupefied": (Badge("question", theme.MUTED, "In a stupor"), "Takes no orders"),
        "stood-up": (Badge("hourglass", theme.MUTED, "Just risen"), "Half a move; strikes last"),
        "afraid": (Badge("skull", theme.MUTED, "Afraid"), "Hits only on a 6"),
    }
    """The badge of each stance, condition or deed, and its note on the card."""

    settable: tuple[str, ...] = ("hidden", "ablaze")
    """The conditions that the sandbox offers."""

    def states_of(self, warrior: Warrior) -> list[str]:
        marks = warrior.stance, *warrior.conditions, *warrior.deeds
        return [it for it in marks if it in self.states]

    def badges(self, view: AnyView, piece: Any) -> Sequence[Badge]:
        if not isinstance(piece, Warrior):
            return []
        # The last warband to rout is left standing, so that the final table can be studied.
        routed = [ROUTED] * (piece.seat in view.facts.routed and view.outcome is not None)
        return routed + [self.states[it][0] for it in self.states_of(piece)]

    def portrait(self, piece: Any, radius: int) -> pygame.Surface:
        fallen = isinstance(piece, Warrior) and (piece.fallen or piece.fate == "out-of-action")
        return tokens.token(self.team(piece.seat), piece.art, radius, fallen)

    def card(self, view: AnyView, piece: Any) -> PieceCard:
        if not isinstance(piece, Warrior):
            return super().card(view, piece)
        rows = rows_of(self.referee(view), piece, self.state_rows(view, piece))
        side = "" if piece.seat is None else f" · {view.setup.sides[piece.seat].name}"
        portrait = partial(self.portrait, piece)
        return PieceCard(piece.name, piece.rank + side, portrait, stats_of(piece), rows)

    def state_rows(self, view: AnyView, warrior: Warrior) -> list[CardRow]:
        states = map(self.states.__getitem__, self.states_of(warrior))
        return [CardRow(badge.icon, badge.label, note, badge.colour) for badge, note in states]

    def is_alight(self, warrior: Warrior) -> bool:
        return "ablaze" in warrior.conditions

    @keeping_the_latest
    def _burning(self, view: AnyView) -> list[Warrior]:
        warriors = (it for it in view.pieces.values() if isinstance(it, Warrior))
        return [it for it in warriors if it.at and self.is_alight(it)]

    def flickers(self, view: AnyView) -> bool:
        return bool(self._burning(view))

    def legend(self, view: AnyView) -> list[Badge]:
        return super().legend(view) + ([IN_COMBAT] if _fights(view) else [])

    def draw_pieces(self, pen: Pen, view: AnyView, places: dict[PieceId, Point]) -> None:
        """A fighter's state matters more than the mark of his fight, so it comes last."""
        super().draw_pieces(pen, view, places)
        fights = [it for it in _fights(view) if places.keys() >= set(it)]
        self.draw_fights(pen, ((places[one], places[other]) for one, other in fights))
        for key in dict.fromkeys(chain.from_iterable(fights)):
            self.draw_badges(pen, view, view.pieces[key], places[key])

    def draw_labels(self, pen: Pen, view: AnyView, clock: float) -> None:
        super().draw_labels(pen, view, clock)
        for warrior in self._burning(view):
            x, y = self.position(view, warrior.id) or warrior.centre
            draw_flames(pen, (x, y - warrior.radius * 0.7), warrior.radius * 1.2, clock)

    def dials(self, view: AnyView, thing: str) -> list[Dial]:
        warrior = view.pieces.get(thing)
        if not isinstance(warrior, Warrior):
            return []
        lost: Fields = {"pieces": {thing: {"at": None, "fate": "out-of-action"}}}
        return [
            field_dial("Stance", warrior, "stance", get_args(Stance)),
            field_dial("Wounds lost", warrior, "wounds_lost", range(warrior.profile.wounds + 1)),
            *(
                mark_dial(warrior, "conditions", it, self.states[it][0].label)
                for it in self.settable
            ),
            *(mark_dial(warrior, "deeds", it) for it in ("moved", "ran", "charged")),
            Dial("Out of action", named(bool(warrior.fate)), {"No": {}, "Yes": lost}),
        ]

    def way_on(self, error: BadInput) -> Action | None:
        return MAKE_DO if isinstance(error, NoRoom) and error.way_on else None

    def tool(self, desk: Desk) -> Tool:
        match desk.view.steps[-1]:
            case MovementPhase():
                return MoveTool(desk, self)
            case ShootingPhase():
                return ShootTool(desk, self)
            case Intercept() as step:
                return InterceptTool(desk, self, step)
            case ChooseTarget() as step:
                return StrikeTool(desk, self, step)
            case Placing() as step if step.stock(self.engine.scenario.referee(desk.state)):
                return PlaceTool(desk, self, step)
            case Deploy() as step:
                return DeployTool(desk, self, step)
        return Tool(desk)


@keeping_the_latest
def _fights(view: AnyView) -> list[tuple[PieceId, PieceId]]:
    warriors = (it for it in view.pieces.values() if isinstance(it, Warrior))
    return [(it.id, other) for it in warriors for other in it.touching if other > it.id]
