"""The shooting phase, in which a tent may be fired or the captive dug out."""

from collections.abc import Sequence

import shapely

from game.board.measure import within
from game.engine.actions import Decision, Done, Option
from game.engine.errors import Refusal
from game.engine.records import PieceId, Point, TerrainId
from game.engine.terrain import Terrain
from game.engine.wording import percent
from game.rules.mordheim import fire
from game.rules.mordheim.battle import Battle
from game.rules.mordheim.warriors import Warrior
from game.scenarios.kidnap.damage import CUT, FIRE, SCORCH, WOUNDS, DigOut, Torch, why_not_dig
from game.scenarios.kidnap.facts import ATTACKER, DEFENDER, camp, her_wreck
from game.scenarios.kidnap.tents import floor, tents
from game.ui.board.pen import Pen, rings_of
from game.ui.kit import theme, tokens
from game.ui.kit.commands import Command
from game.ui.panels.tips import Tip, TipRow, itemised
from game.ui.scenes.base import Scene
from game.ui.scenes.kidnap.cutting import at_risk
from game.ui.scenes.marks import draw_mark
from game.ui.scenes.mordheim.shooting import ShootTool
from game.ui.scenes.placing import refusal_tip
from game.ui.scenes.tool import Aim, Desk

_BY_THE_WRECK = 1.0
"""A raider who is clicked within so many inches of it was probably meant to dig."""

_RIM = 0.2
"""The inches by which a tent's highlight is wider than the tent."""


def _under(pointer: Aim, among: Sequence[Terrain]) -> Terrain | None:
    """An enemy in a tent is aimed at before the tent itself."""
    point = shapely.Point(pointer.at)
    under = (it for it in among if floor(it).outline.dwithin(point, _RIM))
    return None if pointer.piece else next(under, None)


def only_own_tents(battle: Battle, decision: Decision) -> bool:
    """Whether a shooting phase waits only because the defender could burn his own camp."""
    others = [it.action for it in decision.options if it.action != Done()]
    idle = decision.seat == DEFENDER and not (decision.pieces or battle.expects_shots())
    return idle and bool(others) and all(isinstance(it, Torch) for it in others)


class TorchTool(ShootTool):
    """A warrior with a fire weapon shoots at a tent as he does at an enemy."""

    def __init__(self, desk: Desk, scene: Scene) -> None:
        super().__init__(desk, scene)
        if self._offered(DigOut):
            self.unused = "Still to dig or shoot"

    def _offered(self, kind: type[DigOut | Torch]) -> list[PieceId]:
        return [it.action.piece for it in self.decision.options if isinstance(it.action, kind)]

    def unspent(self) -> Sequence[PieceId]:
        return list(dict.fromkeys((*self._offered(DigOut), *super().ready())))

    def ready(self) -> Sequence[PieceId]:
        """Diggers first. The defender is not urged to burn his own camp."""
        torches = self._offered(Torch) if self.decision.seat == ATTACKER else []
        return list(dict.fromkeys((*self.unspent(), *torches)))

    def _wreck(self) -> Terrain | None:
        """The one that the selected warrior can dig her out of."""
        digs = self.warrior is not None and self.warrior.id in self._offered(DigOut)
        return her_wreck(self.battle) if digs else None

    def why_idle(self, warrior: Warrior) -> Refusal:
        wreck = her_wreck(self.battle) if warrior.seat == ATTACKER else None
        near = wreck is not None and within(warrior, floor(wreck), _BY_THE_WRECK)
        return (why_not_dig(self.battle, warrior) if near else None) or super().why_idle(warrior)

    def _torches(self) -> list[Torch]:
        actions = (it.action for it in self.decision.options)
        return [it for it in actions if isinstance(it, Torch) and it.piece in self.desk.selected]

    def _torch_at(self, pointer: Aim | None) -> Torch | None:
        torches = self._torches()
        tent = _under(pointer, tents(self.battle)) if pointer and torches else None
        return Torch(torches[0].piece, tent.id) if tent else None

    def buttoned(self) -> list[Option]:
        return [it for it in super().buttoned() if not isinstance(it.action, Torch)]

    def commands(self) -> list[Command]:
        if not only_own_tents(self.battle, self.decision):
            return super().commands()
        return [self.scene.standing.button(self.desk, "Stop asking", CUT), *super().commands()]

    def targets(self) -> Sequence[Point]:
        wreck = [self._spot_on(it.id) for it in [self._wreck()] if it]
        return [*wreck, *super().targets(), *(self._spot_on(it.tent) for it in self._torches())]

    def _spot_on(self, key: TerrainId) -> Point:
        """A point of the tent that nobody stands on."""
        bases = (shapely.Point(it.centre).buffer(it.radius + 0.4) for it in self.battle.warriors())
        tent = self.battle.terrain[key]
        bare = floor(tent).outline - shapely.union_all(list(bases))
        return tent.at if bare.is_empty else (bare.point_on_surface().x, bare.point_on_surface().y)

    def prompt(self) -> str:
        if self.warrior and self._wreck():
            shot = ", or a marked enemy to shoot" * bool(self.enemies)
            return f"Click the fallen tent for {self.warrior.name} to dig her out{shot}."
        if self.warrior is None or not self._torches():
            return super().prompt()
        if self.decision.seat != ATTACKER:
            idle = (
                f"{self.warrior.name} has no enemy to shoot at; only your own tents are in range."
            )
            return super().prompt() if self.enemies else idle
        marked = "enemy or tent" if self.enemies else "tent"
        return f"Click a marked {marked} for {self.warrior.name} to fire at."

    def aim(self, pointer: Aim | None) -> None:
        super().aim(pointer)
        if (torch := self._torch_at(pointer)) is not None:
            tent = self.battle.terrain[torch.tent]
            self.avoid = [self.battle[torch.piece].centre, tent.at, *floor(tent).points]
            title = f"Cannot fire the {tent.name}"
            self.tip = refusal_tip(self.refusal(torch), title) or self._odds(torch)

    def _odds(self, torch: Torch) -> Tip:
        title = f"Fire the {self.battle.terrain[torch.tent].name}"
        if not self.battle.free_measuring:
            note = f"{self._warning(torch)} The range is measured once the shot is declared."
            return Tip(title, note=note.strip(), rule=FIRE)
        hit, wound, catches = torch.needs(self.battle), torch.wounds(self.battle), fire.CATCHES
        facts = camp(self.battle)
        falls = facts.damage.get(torch.tent, 0) + SCORCH >= WOUNDS
        harm = "It collapses" if falls else f"It loses {SCORCH} Wounds"
        rows = [
            TipRow(f"Hit on {hit}", percent(hit.chance()), True, rule="mordheim.shoot"),
            *itemised(hit),
            TipRow(f"{harm} on {wound}", percent(wound.chance()), True),
        ]
        if torch.tent in facts.burning:
            aim, chance = "bring it down" if falls else "damage it", wound.chance()
        else:
            label = f"{'If not, it' if falls else 'It'} catches on {catches}"
            rows.append(TipRow(label, percent(catches.chance()), True))
            aim, chance = "set it ablaze", (1 - falls * wound.chance()) * catches.chance()
        figure = percent(hit.chance() * chance)
        return Tip(title, f"Chance to {aim}", figure, rows, self._warning(torch), FIRE)

    def _warning(self, torch: Torch) -> str:
        tent = self.battle.terrain[torch.tent]
        names = at_risk(self.battle, tent)
        return f"The {tent.name} may burn down on {names}." * bool(names)

    def click(self, pointer: Aim, adding: bool = False) -> None:
        """One on a tent is put to the referee, who says why if nothing can be done to it."""
        wreck, warrior = her_wreck(self.battle), self.warrior
        tent = _under(pointer, [*filter(None, [wreck]), *tents(self.battle)])
        if tent is None:
            super().click(pointer, adding)
        elif warrior is None:
            self.ask_for_a_warrior()
        elif tent == wreck:
            self.order(DigOut(warrior.id))
        else:
            self._light(Torch(warrior.id, tent.id))

    def _light(self, torch: Torch) -> None:
        # A defender's click that was meant for a guard inside could easily land on the canvas.
        own = f"The {self.battle.terrain[torch.tent].name} is your own."
        question = self._warning(torch) or own * (self.decision.seat != ATTACKER)
        self.act_or_ask(torch, "" if self.refusal(torch) else question, "Fire it")

    def draw_under(self, pen: Pen) -> None:
        if wreck := self._wreck():
            pen.glass(rings_of(floor(wreck).outline.buffer(_RIM)), theme.GOLD, 0.2)
        aimed = self._torch_at(self.pointer)
        badge = tokens.badge("flame", theme.FIRE, pen.canvas.px(22))
        for torch in self._torches():
            if self.decision.seat != ATTACKER and torch != aimed:
                continue
            outline = rings_of(floor(self.battle.terrain[torch.tent]).outline.buffer(_RIM))
            pen.glass(outline, theme.FIRE, 0.3 if torch == aimed else 0.08)
            draw_mark(pen, badge, self._spot_on(torch.tent))
        super().draw_under(pen)
