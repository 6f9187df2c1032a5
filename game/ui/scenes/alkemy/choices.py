"""The questions that come up while an action is resolved: dice, reactions, guesses, formulas."""

import math
from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace
from pygame import FRect

from game.board.lines import between
from game.engine.actions import Count, Done, Pick
from game.engine.records import PieceId, Point
from game.rules.alkemy import previews
from game.rules.alkemy.battle import Battle
from game.rules.alkemy.casting import Improve
from game.rules.alkemy.charges import Engage
from game.rules.alkemy.escapes import Dodge
from game.rules.alkemy.formulas import FORMULAS
from game.rules.alkemy.guard import Guarded
from game.rules.alkemy.miniatures import RADIUS, Miniature
from game.rules.alkemy.rolls import Keep, Reroll, Rolling
from game.rules.alkemy.shots import weapon_of
from game.rules.cards import cards
from game.ui.board.pen import Pen
from game.ui.kit import theme, widgets
from game.ui.kit.art import ghostly
from game.ui.kit.canvas import CENTRE, Canvas
from game.ui.kit.commands import Command
from game.ui.kit.theme import Colour
from game.ui.scenes import marks
from game.ui.scenes.alkemy.adjutant import KEEPING, ROUTINE
from game.ui.scenes.alkemy.dice import die
from game.ui.scenes.alkemy.intents import Intent, aimed
from game.ui.scenes.alkemy.moving import MoveTool
from game.ui.scenes.alkemy.states import draw_aura
from game.ui.scenes.base import Scene
from game.ui.scenes.standing import StandingOrders
from game.ui.scenes.tool import Aim, Desk, Tool

_COLUMNS = 8
"""Of the buttons for a range guess."""


def open_panel(
    pen: Pen, size: Point, clear_of: Sequence[Point], title: str, ink: Colour = theme.GOLD
) -> FRect:
    """A titled panel along the board's foot or head, wherever it hides least of these points."""
    clear, within = pen.clear, pen.free
    xs = (clear.centerx - size[0] / 2, within.left, within.right - size[0])
    ys = (within.bottom - size[1], within.top)
    places = [FRect((round(x), round(y)), size) for x in xs for y in ys]
    points = [pen.camera.to_layout(it) for it in clear_of]

    def hidden(place: FRect) -> int:
        return sum(place.inflate(rim, rim).collidepoint(it) for it in points for rim in (0, 40, 80))

    area = min(places, key=hidden)
    pen.taken.append(area)
    pen.canvas.spot(area)
    pen.canvas.panel(area, theme.OLD_GOLD, floating=True)
    at = (area.centerx, area.top + 24)
    pen.canvas.text(title, at, theme.TITLE, ink, CENTRE, area.width - 24)
    return area


class ChoiceTool(Tool):
    """Options with the recommended one in gold, and the miniatures concerned marked out."""

    def __init__(self, desk: Desk, standing: StandingOrders) -> None:
        super().__init__(desk)
        self.standing = standing
        self.battle: Battle = desk.engine.scenario.referee(desk.state)
        step = desk.view.steps[-1]
        named = *self.decision.pieces, *([step.piece] if isinstance(step, Guarded) else [])
        self.places = [at for it in named if (at := desk.where(it)) is not None]
        self._threatened = (
            self.decision.rule in ("alkemy.reaction", "alkemy.guard") and len(self.places) == 2
        )
        """Whether the second of `places` is an enemy who has picked on the first."""
        self.select(self.ready())

    def ready(self) -> Sequence[PieceId]:
        return self.decision.pieces[:1]

    def must_see(self) -> Sequence[Point]:
        return self.places[::-1] if self._threatened else ()

    def cancel(self) -> bool:
        return False

    def end_is_gold(self) -> bool:
        return self.decision.options[0].action == Done()

    def commands(self) -> list[Command]:
        routine = self.decision.rule in ROUTINE
        always = [self.standing.button(self.desk, "Always as suggested")] if routine else []
        return [*always, *super().commands()]

    def draw_under(self, pen: Pen) -> None:
        if self._threatened:
            pen.line(self.places, theme.BAD, 2.2, dash=7)
            marks.draw_target(pen, self.places[1], RADIUS)


class DiceTool(ChoiceTool):
    """Each way to keep or re-roll the dice in hand is a tile. The best one is preselected."""

    def __init__(self, desk: Desk, standing: StandingOrders) -> None:
        super().__init__(desk, standing)
        hand = previews.dice_in_hand(self.battle)
        assert hand is not None
        self.throw, self.faces = hand[0], [number for number, _ in hand[1]]
        self.keeping = self.decision.rule == KEEPING
        step = desk.view.steps[-1]
        others = (getattr(step, it, "") for it in ("target", "rival"))
        self.places += [at for it in others if it and (at := desk.where(it))]

    def prompt(self) -> str:
        name = self.battle.pieces[self.decision.pieces[0]].name
        throw, step = self.throw, self.desk.view.steps[-1]
        assert isinstance(step, Rolling)
        if self.keeping:
            numbers = "must hit" if throw.difficulty else "must beat the Parry"
            return f"{name} keeps two dice: the numbers {numbers}, and the symbols set the damage."
        if throw.difficulty is not None:
            name += f" needs {throw.difficulty - throw.value} on the dice, and"
        return f"{cards()[step.rule].title}: {name} may re-roll one die, thanks to Uchronia."

    def commands(self) -> list[Command]:
        best = self.decision.options[0]
        words = "Always keep the best" if self.keeping else "Always as suggested"
        label = "Keep the best" if self.keeping else best.label
        return [
            self.standing.button(self.desk, words),
            Command(label, partial(self.order, best.action), "Enter", True),
        ]

    def draw_over(self, pen: Pen) -> None:
        options, width = self.decision.options, max(196, 48 * len(self.faces) + 24)
        size = (max(300, len(options) * (width + 8) + 24), 184)
        area = open_panel(pen, size, self.places, "Keep two dice" if self.keeping else "Re-roll?")
        left = area.centerx - (len(options) * (width + 8) - 8) / 2
        for n in range(len(options)):
            self._draw_tile(pen.canvas, FRect(left + n * (width + 8), area.top + 46, width, 124), n)

    def _draw_tile(self, canvas: Canvas, tile: FRect, n: int) -> None:
        option = self.decision.options[n]
        lit = canvas.spot(
            tile, Command(option.label, partial(self.order, option.action), str(n + 1))
        )
        border = theme.WHITE if lit else theme.LINE if n else theme.GOLD
        canvas.box(tile, theme.RAISED if lit or not n else theme.FRAME, border, 8)
        canvas.text("" if n else "Best", (tile.left + 10, tile.top + 15), theme.CAPS, theme.GOLD)
        widgets.key_cap(canvas, str(n + 1), tile.right - 5, tile.top + 15)
        for i, face in enumerate(self.faces):
            picture = die(self.throw.colour, face, canvas.px(52))
            dropped = isinstance(option.action, Keep) and i not in option.action.dice
            if dropped or option.action == Reroll(i):
                picture = ghostly(picture, 0.22)
            canvas.picture(
                picture, (tile.centerx + 48 * (i - (len(self.faces) - 1) / 2), tile.top + 52)
            )
        words = (option.hint or option.label).removesuffix(".")
        at = (tile.centerx, tile.top + 87)
        canvas.paragraph(words, at, tile.width - 16, theme.DETAIL, align=CENTRE)


class GuessTool(Tool):
    """The range guess. Nothing that it draws on the board has a length to read."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.shooter, self.target = (desk.view.pieces[it] for it in self.decision.pieces)
        # A base is over an inch across, so some whole number always lands on it.
        self.most = math.ceil(min(weapon_of(self.shooter).range + 1, self.decision.bounds[1]))
        self.number = self.most // 2
        self.select(self.ready())

    def ready(self) -> Sequence[PieceId]:
        return self.decision.pieces[:1]

    def draw_under(self, pen: Pen) -> None:
        pen.line([self.shooter.centre, self.target.centre], theme.GOLD, 2.2)
        marks.draw_target(pen, self.target.centre, self.target.radius, aimed=True)

    def draw_over(self, pen: Pen) -> None:
        columns, ends = _COLUMNS, (self.shooter.centre, self.target.centre)
        size = (42 * columns + 28, 84 + 42 * math.ceil(self.most / columns))
        area = open_panel(
            pen, size, [between(*ends, n / 12) for n in range(13)], "How many inches?"
        )
        words = f"From your edge to its middle. A base is {marks.inches(2 * RADIUS)} across."
        pen.canvas.text(words, (area.centerx, area.top + 48), theme.DETAIL, theme.MUTED, CENTRE)
        for guess in range(1, self.most + 1):
            row, column = divmod(guess - 1, columns)
            x = area.centerx + 42 * (column - columns / 2) + 2
            say = partial(self.order, Count(guess))
            command = Command(str(guess), say, chosen=guess == self.number)
            widgets.icon_button(pen.canvas, FRect(x, area.top + 70 + 42 * row, 38, 38), command)


class ImproveTool(ChoiceTool):
    """Further targets are clicked on the board."""

    def __init__(self, desk: Desk, standing: StandingOrders, step: Improve) -> None:
        super().__init__(desk, standing)
        picks = ((it.action, it.label) for it in self.decision.options)
        self.further = {it.piece: label for it, label in picks if isinstance(it, Pick)}
        self.chosen, formula = step.targets, FORMULAS[step.formula]
        unmeasured = formula.on == "enemy" and not self.battle.free_measuring
        self.warning = f" · wasted if beyond {marks.inches(formula.range)}" * unmeasured
        self.aura = formula.spread(step.boosts) if formula.on == "aura" else 0.0
        """How far it would spread as it stands."""

    def prompt(self) -> str:
        return self.decision.prompt + (
            " Click a ringed miniature to add it." if self.further else ""
        )

    def targets(self) -> Sequence[Point]:
        return [self.battle.pieces[it].centre for it in self.further]

    def commands(self) -> list[Command]:
        options = self.decision.options
        return self.option_commands([it for it in options if not isinstance(it.action, Pick)])

    def click(self, pointer: Aim, adding: bool = False) -> None:
        if pointer.piece:
            self.order(Pick(pointer.piece))

    def draw_under(self, pen: Pen) -> None:
        for key in self.chosen if self.aura else ():
            draw_aura(pen, self.battle.pieces[key], self.aura)

    def draw_over(self, pen: Pen) -> None:
        taken = [it.at for it in self.battle.pieces.values() if it.at]
        for key in self.chosen if self.further else ():
            at = self.battle.pieces[key].centre
            marks.draw_move_label(pen, at, "Chosen", (theme.GOOD, theme.PLATE), taken)
        for key, label in self.further.items():
            at, pointed = self.battle.pieces[key].centre, self.pointer and self.pointer.piece == key
            marks.draw_target(pen, at, RADIUS, aimed=bool(pointed))
            if pointed:
                pen.pill(at, label + self.warning, *marks.ON_GOLD, below=-36)


class DodgeTool(MoveTool):
    """The walk into shelter that follows a shot, or the rush at the shooter."""

    def __init__(self, desk: Desk, scene: Scene, step: Dodge) -> None:
        super().__init__(desk, scene)
        self.step, self.shooter = step, self.battle.pieces[step.shooter]

    def intend(self, own: Miniature, pointer: Aim) -> Intent | None:
        if self.step.may_engage and pointer.piece == self.shooter.id:
            return aimed(self.battle, Engage(own.id, self.shooter.id), self.shooter)
        return super().intend(own, pointer)

    def shows_reach(self) -> bool:
        return bool(self.step.refuge)

    def commands(self) -> list[Command]:
        usual, *others = super().commands()
        return [replace(usual, primary=True), *others]

    def draw_under(self, pen: Pen) -> None:
        super().draw_under(pen)
        marks.draw_target(pen, self.shooter.centre, self.shooter.radius)

    def cancel(self) -> bool:
        return False
