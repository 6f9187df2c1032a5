"""The top of the sidebar: whose card is shown there."""

from collections.abc import Sequence

import pygame
from pygame import FRect

from game.engine.records import PieceId
from game.ui.kit.canvas import Canvas
from game.ui.panels import card
from game.ui.play.stage import Stage
from game.ui.scenes.tool import Aim


def backdrop_of(scenario: str) -> str:
    return f"backdrops/{scenario}.png"


class CardSlot:
    def __init__(self, stage: Stage) -> None:
        self.stage = stage
        self._piece: PieceId | None = None
        self._area = FRect()

    def follow(self, aim: Aim | None, in_hand: Sequence[PieceId]) -> PieceId | None:
        """Turn to the piece pointed at, else the one acting, else the one that is selected or that
        the question is about, else the last of those."""
        event, pieces = self.stage.current, self.stage.view.pieces
        choices = (aim.piece if aim else None, event.piece if event else None, *in_hand[:1])
        self._piece = next((it for it in choices if it in pieces), self._piece)
        return self._piece

    def draw(self, canvas: Canvas, area: FRect) -> None:
        self._area = area
        self._draw_card(canvas, self._piece or "")

    def forget(self) -> None:
        self._piece = None

    def rehearse(self, piece: PieceId) -> None:
        """Draw a card where nobody sees it, so that its lettering is ready when it is wanted."""
        if self._area:
            nowhere = Canvas(pygame.Surface((16, 9), 0, 32))
            nowhere.scale = self.stage.camera.scale
            self._draw_card(nowhere, piece)

    def _draw_card(self, canvas: Canvas, key: PieceId) -> None:
        scene, view = self.stage.scene, self.stage.view
        scenario = scene.engine.scenario
        backdrop = backdrop_of(scenario.id)
        if piece := view.pieces.get(key):
            card.draw_card(canvas, self._area, backdrop, scene.card(view, piece))
        else:
            card.draw_note(canvas, self._area, backdrop, scenario.title, scenario.summary)
