"""The odds calculator: figures on the left, a bar chart of what may happen on the right."""

from collections.abc import Sequence
from functools import partial

from pygame import FRect

from game.engine.errors import BadInput
from game.engine.wording import percent, upper_first
from game.odds import CALCULATORS
from game.odds.calculators import Answer, Field, Figure
from game.ui.kit import text, theme, widgets
from game.ui.kit.canvas import CENTRE, LEFT, RIGHT, Canvas, height_of
from game.ui.kit.commands import Command
from game.ui.screen import Shell
from game.ui.screens.dialogs import Dialog

FORM = 500


class Odds(Dialog):
    def __init__(self, shell: Shell, game: str = "") -> None:
        """`game` is a game's name as printed."""
        super().__init__(shell)
        own = (key for key, it in CALCULATORS.items() if it.game == game)
        self.key = next(own, next(iter(CALCULATORS)))
        self.given: dict[str, dict[str, Figure]] = {key: {} for key in CALCULATORS}

    def draw(self, canvas: Canvas) -> None:
        calculator, given = CALCULATORS[self.key], self.given[self.key]
        body = self.frame(
            canvas, "The odds", (1140, 420), [Command("Close", self.close, "Esc", True)]
        )
        tabs = [
            Command(it.game, partial(setattr, self, "key", key), str(n), chosen=key == self.key)
            for n, (key, it) in enumerate(CALCULATORS.items(), 1)
        ]
        widgets.button_row(canvas, tabs, (body.right, body.top - 36))
        y = body.top + 4
        for field in calculator.fields:
            y += self._draw_field(
                canvas, FRect(body.left, y, FORM, 32), field, given.get(field.name, field.default)
            )
        chart = FRect(body.left + FORM + 40, body.top + 4, body.width - FORM - 40, body.height - 4)
        canvas.box(chart, theme.FRAME, theme.LINE)
        try:
            _draw_chart(
                canvas, chart.inflate(-48, -32), calculator.question, calculator.answer(given)
            )
        except BadInput as error:
            reason = str(error).partition(": ")[2]
            canvas.paragraph(
                f"{upper_first(reason)}.",
                chart.center,
                chart.width - 60,
                theme.READING,
                theme.BAD,
                CENTRE,
            )

    def _draw_field(self, canvas: Canvas, row: FRect, field: Field, value: Figure) -> float:
        choose = partial(self.given[self.key].__setitem__, field.name)
        canvas.text(field.label, row.midleft, theme.READING, room=row.width - 230)
        if isinstance(value, bool):
            widgets.switch(
                canvas, row, Command(field.label, partial(choose, not value), chosen=value)
            )
        elif isinstance(value, tuple):
            return 38 + self._draw_chips(canvas, row.move(0, 34), field, value)
        else:
            values: Sequence[Figure] = field.choices or range(field.bounds[0], field.bounds[1] + 1)
            area = FRect(row.right - 220, row.top, 220, row.height)
            widgets.chooser(canvas, area, values, value, choose, partial(_label, field))
        return 38

    def _draw_chips(
        self, canvas: Canvas, row: FRect, field: Field, chosen: tuple[str, ...]
    ) -> float:
        x, y = row.topleft
        for choice, name in field.offered.items():
            width = text.width(name, theme.BUTTON) + 22
            if x + width > row.right:
                x, y = row.left, y + 36
            toggled = field.toggled(chosen, choice)
            toggle = partial(self.given[self.key].__setitem__, field.name, toggled)
            widgets.button(
                canvas, FRect(x, y, width, 30), Command(name, toggle, primary=choice in chosen)
            )
            x += width + 6
        return y + 36 - row.top


def _label(field: Field, value: Figure) -> str:
    return upper_first(field.offered.get(str(value), str(value)))


def _draw_chart(canvas: Canvas, area: FRect, question: str, answer: Answer) -> None:
    y = (
        area.top
        + 10
        + canvas.paragraph(question, (area.left, area.top + 10), area.width, theme.STAT, theme.GOLD)
    )
    for label, value in answer.working:
        used = canvas.text(
            value, (area.right, y + 6), theme.STRONG, theme.TEXT, RIGHT, area.width - 130
        )
        canvas.text(label, (area.left, y + 6), theme.BODY, theme.MUTED, room=area.width - used - 12)
        y += 23
    canvas.fill(FRect(area.left, y + 2, area.width, 1), theme.LINE)
    count, most = len(answer.outcomes), max(chance for _, chance in answer.outcomes)
    pitch = min(48, (area.bottom - y - 14) / count)
    for n, (label, chance) in enumerate(answer.outcomes):
        middle = y + 14 + (n + 0.5) * pitch
        raised = (height_of(label, theme.BODY, 170) - theme.BODY.leading) / 2
        canvas.paragraph(label, (area.left + 170, middle - raised), 170, align=RIGHT)
        bar = FRect(
            area.left + 182,
            middle - pitch * 0.34,
            max(2, (area.width - 236) * chance / most),
            pitch * 0.68,
        )
        canvas.fill(bar, theme.mix("#52607A", theme.GOLD, n / max(1, count - 1)))
        canvas.text(percent(chance), (bar.right + 8, middle), theme.STRONG, theme.TEXT, LEFT)
