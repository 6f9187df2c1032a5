"""Small windows over a dimmed screen: notices, questions and rule cards."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace
from pygame import FRect

from game.engine.records import RuleId
from game.rules.cards import Card, cards
from game.ui.kit import theme, widgets
from game.ui.kit.canvas import Canvas, centred, height_of
from game.ui.kit.commands import Command
from game.ui.kit.text import Rich, Run
from game.ui.screen import Screen, Shell
from game.ui.screens.learn import open_rulebook, watch_commands

PADDING = 32


class Dialog(Screen):
    see_through = True

    def frame(
        self, canvas: Canvas, title: str, size: tuple[float, float], buttons: Sequence[Command]
    ) -> FRect:
        """Draw the window with its title and buttons round a body of this size; give the body."""
        height = min(size[1] + 168, canvas.area.height - 24)
        width = max(size[0], widgets.row_width(buttons))
        area = centred(canvas.area, round(width + 2 * PADDING), round(height))
        canvas.panel(area, theme.OLD_GOLD, floating=True)
        canvas.text(
            title,
            (area.left + PADDING, area.top + 40),
            theme.Style(24, "display"),
            theme.GOLD,
            room=width,
        )
        widgets.button_row(canvas, buttons, (area.right - PADDING, area.bottom - 46))
        return FRect(area.left + PADDING, area.top + 76, width, height - 168)

    def closing(self, command: Command) -> Command:
        """The command, made to close this dialog first."""
        return replace(command, run=partial(self._close_then, command.run))

    def _close_then(self, run: Callable[[], object]) -> None:
        self.close()
        run()


class Notice(Dialog):
    """A few sentences, and buttons that each close it."""

    def __init__(
        self, shell: Shell, title: str, words: Rich, buttons: Sequence[Command] = ()
    ) -> None:
        super().__init__(shell)
        self.title, self.words = title, words
        self.buttons = [self.closing(it) for it in buttons] or [
            Command("OK", self.close, "Enter", True)
        ]

    def draw(self, canvas: Canvas) -> None:
        width = max(600, widgets.row_width(self.buttons))
        size = (width, height_of(self.words, theme.READING, width))
        body = self.frame(canvas, self.title, size, self.buttons)
        canvas.paragraph(self.words, (body.left, body.top + 8), width, theme.READING)


def confirm(shell: Shell, question: str, yes: str, run: Callable[[], object]) -> None:
    """A question that is put again takes the place of the last."""
    if isinstance(top := shell.screens[-1], Notice) and top.words == question:
        top.close()
    buttons = [Command("Go back", lambda: None, "Esc"), Command(yes, run, "Enter", True)]
    shell.open(Notice(shell, f"{yes}?", question, buttons))


def card_text(card: Card) -> Rich:
    """A rule card's text, with our rulings marked as ours."""
    words: list[str | Run] = [card.text]
    for ruling in card.rulings:
        words += [
            Run("\n\nOur ruling. ", theme.GOLD),
            Run(f"{ruling.question} "),
            f"{ruling.answer} ",
        ]
        words.append(Run(ruling.reason, theme.MUTED, bold=False))
    return tuple(words)


class RuleCards(Dialog):
    """The cards of some rules, one at a time."""

    def __init__(self, shell: Shell, rules: Sequence[RuleId]) -> None:
        super().__init__(shell)
        self.cards = [cards()[rule] for rule in dict.fromkeys(rules) if rule in cards()]
        self.index = 0

    def draw(self, canvas: Canvas) -> None:
        card = self.cards[self.index]
        following = self.cards[(self.index + 1) % len(self.cards)]
        buttons = [
            *map(self.closing, watch_commands(self.shell, card.id, "L")),
            self.closing(Command("Rulebook", partial(open_rulebook, self.shell, card.id), "R")),
            Command("Close", self.close, "Enter", True),
        ]
        if len(self.cards) > 1:
            buttons.insert(0, Command(f"Next: {following.title}", self._next, "→"))
        words = card_text(card)
        width = 680 if height_of(words, theme.READING, 680) < 520 else 1100
        width = max(width, round(widgets.row_width(buttons)))
        body = self.frame(
            canvas, card.title, (width, height_of(words, theme.READING, width)), buttons
        )
        with canvas.clipped(body.inflate(8, 8)):
            canvas.paragraph(words, (body.left, body.top + 8), width, theme.READING)

    def _next(self) -> None:
        self.index = (self.index + 1) % len(self.cards)


def explain(shell: Shell, *rules: RuleId) -> None:
    if (dialog := RuleCards(shell, rules)).cards:
        shell.open(dialog)
