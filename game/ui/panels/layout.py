"""Where the parts of a battle screen go."""

from msgspec import Struct
from pygame import FRect

TOP, BOTTOM, SIDE, MARGIN = 64, 76, 340, 16
CARD, TRAY, CAPTION = 324, 132, 38
_CARD_FOOT = 6


class Frame(Struct, frozen=True):
    top: FRect
    board: FRect
    prompt: FRect
    side: FRect
    card: FRect
    tray: FRect
    log: FRect

    def side_parts(self) -> tuple[FRect, FRect]:
        """The sidebar as far as the foot of the card, and below that."""
        left, top, width, height = self.side
        upper = FRect(left, top, width, self.card.bottom + _CARD_FOOT - top)
        return upper, FRect(left, upper.bottom, width, height - upper.height)

    @classmethod
    def within(cls, area: FRect) -> "Frame":
        side = FRect(area.right - SIDE, TOP, SIDE, area.height - TOP)
        card = FRect(side.left + MARGIN, TOP + MARGIN, SIDE - 2 * MARGIN, CARD)
        tray = FRect(card.left, card.bottom + CAPTION, card.width, TRAY)
        log_top = tray.bottom + CAPTION
        return cls(
            FRect(0, 0, area.width, TOP),
            FRect(0, TOP, side.left, area.height - TOP - BOTTOM),
            FRect(0, area.height - BOTTOM, side.left, BOTTOM),
            side,
            card,
            tray,
            FRect(card.left, log_top, card.width, area.height - MARGIN - log_top),
        )
