"""The opaque screen behind which one player gives way to another."""

from collections.abc import Callable

from game.engine.records import Seat
from game.ui.kit import art, theme, tokens, widgets
from game.ui.kit.canvas import CENTRE, Canvas, centred
from game.ui.kit.commands import Command
from game.ui.scenes.base import Scene
from game.ui.screen import Screen, Shell

SETTLING = 0.35
"""Seconds before it can be dismissed, so that the key that ended a turn cannot also lift it."""
LOOK_AWAY = "There are secrets on the table. Everyone else, please look away."
PUT_AWAY = "The secrets are put away. Everyone may look."


class HandOver(Screen):
    def __init__(
        self, shell: Shell, scene: Scene, seat: Seat, lift: Callable[[], None], *, private: bool
    ) -> None:
        super().__init__(shell)
        self.scene, self.seat, self.lift = scene, seat, lift
        self.words = LOOK_AWAY if private else PUT_AWAY
        self._age = 0.0

    def update(self, seconds: float) -> bool:
        settling = self._age < SETTLING
        self._age += seconds
        return settling

    def shortcuts(self) -> list[Command]:
        return []

    def draw(self, canvas: Canvas) -> None:
        side, team = self.scene.setup.sides[self.seat], self.scene.team(self.seat)
        cover = art.covering(f"covers/{self.scene.engine.scenario.id}.jpg", canvas.surface.size)
        canvas.surface.blit(cover, (0, 0))
        area = centred(canvas.area, 640, 380)
        canvas.panel(area, theme.OLD_GOLD, floating=True)
        canvas.picture(tokens.token(team, "eye-off", canvas.px(44)), (area.centerx, area.top + 78))
        canvas.text(
            f"Over to the {side.role}",
            (area.centerx, area.top + 156),
            theme.CAPS,
            theme.MUTED,
            CENTRE,
        )
        canvas.text(
            side.name, (area.centerx, area.top + 192), theme.HEADING, team.colour, CENTRE, 580
        )
        canvas.paragraph(
            self.words, (area.centerx, area.top + 240), 560, theme.PROMPT, align=CENTRE
        )
        ready = Command("Show my view", self._lift, "Enter", True, self._age >= SETTLING)
        widgets.button_row(canvas, [ready], (area.centerx, area.bottom - 64), CENTRE)

    def _lift(self) -> None:
        self.close()
        self.lift()
