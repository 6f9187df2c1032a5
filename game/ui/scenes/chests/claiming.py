"""Taking hold of a chest, and the odds of its trap."""

from collections.abc import Sequence
from functools import cached_property

from msgspec.structs import replace

from game.board.measure import gap, touching, within
from game.engine.actions import Move
from game.engine.errors import Refusal
from game.engine.records import Point
from game.engine.wording import percent
from game.rules.mordheim import previews
from game.rules.mordheim.battle import BESIDE
from game.rules.mordheim.warriors import Warrior
from game.scenarios.chests.claims import Claim, plan_claim, why_not_claim
from game.scenarios.chests.pieces import Chest, load_of, unclaimed
from game.scenarios.chests.traps import BEATING_FLAMES, BLAST, FIRE, TRAP, trap_odds
from game.ui.kit import theme
from game.ui.panels.tips import Tip, TipRow
from game.ui.scenes.marks import inches
from game.ui.scenes.mordheim.forfeits import is_a_run, strung
from game.ui.scenes.mordheim.moving import MoveTool
from game.ui.scenes.mordheim.preview import Preview
from game.ui.scenes.placing import refusal_tip
from game.ui.scenes.tool import Aim

_AT_HIS_SIDE = 0.75
"""The inches from a carrier within which a click may have been meant as help."""


def trap_tip(warrior: Warrior, others: int, *, harsh: bool) -> Tip:
    odds = trap_odds(warrior, others)
    fire = "He burns until he is put out" if harsh else "He catches fire and loses a turn"
    rows = [
        TipRow("The trap goes off on 1 or 2", percent(odds.explodes), True, rule=TRAP),
        TipRow(fire, percent(odds.catches_fire), rule=FIRE),
        TipRow("The blast wounds him", percent(odds.wounded), rule=BLAST),
        TipRow("It puts him out of action", percent(odds.out_of_action)),
    ]
    return Tip("Claim this chest", "Chance of a blast", percent(odds.explodes), rows)


class ClaimTool(MoveTool):
    """With a warrior selected, a click on a chest or on a lone carrier takes hold of it."""

    @property
    def load(self) -> Chest | None:
        return load_of(self.battle, self.warrior) if self.warrior else None

    @cached_property
    def loose(self) -> list[Chest]:
        return unclaimed(self.battle)

    def within_grasp(self) -> list[Chest]:
        warrior = self.warrior
        if warrior is None or self.load or warrior.id not in self.ready():
            return []
        most = previews.allowances(self.battle, warrior).move
        near = (it for it in self.loose if gap(warrior, it) <= most)
        return [it for it in near if why_not_claim(self.battle, warrior, it) is None]

    def targets(self) -> Sequence[Point]:
        return [*super().targets(), *self.nearest_first(it.centre for it in self.within_grasp())]

    def aim(self, pointer: Aim | None) -> None:
        chest = self._chest_under(pointer)
        if chest is None or self.warrior is None:
            super().aim(pointer)
            return
        most = previews.allowances(self.battle, self.warrior).move
        claim = plan_claim(self.battle, self.warrior, chest, most)
        self.pointer, self.avoid, self.preview = pointer, claim.path, self._claiming(claim, chest)

    def _claiming(self, claim: Claim, chest: Chest) -> Preview:
        """It sets the tip too."""
        moves = [Move(claim.piece, claim.path)] if claim.path and self.battle.free_measuring else []
        label = ""
        if moves:
            gait = "Run" if is_a_run(self.battle, moves[0]) else "Walk"
            label = strung(
                f"{gait} {inches(self.battle.table().cost(claim.path))}", *self.remarks(moves)
            )
        refusal = self.refusal(claim)
        self.tip = refusal_tip(refusal, "Cannot take it") or self._claim_tip(
            self.battle[claim.piece], chest, bool(claim.path)
        )
        return Preview(claim, moves, label, theme.BAD if refusal else theme.GOLD)

    def _claim_tip(self, warrior: Warrior, chest: Chest, moving: bool) -> Tip:
        if chest.carriers:
            title = f"Help {self.battle[chest.carriers[0]].name} carry"
            if chest.trap == "untried":
                odds = trap_odds(warrior, len(self._beside(chest, warrior)))
                rows = [TipRow("The blast wounds him", percent(odds.wounded), rule=BLAST)]
                return Tip(
                    title, "Its trap may still go off", percent(odds.explodes), rows, rule=TRAP
                )
            if self.battle[chest.carriers[0]].has(BEATING_FLAMES):
                note = "He is beating out flames, so neither of them could move it this turn."
                return Tip(title, "Not this turn", note=note, rule=FIRE)
            wait = "Going to it takes his move, so the chest stays put this turn." * moving
            if chest.moved:
                wait = "It has moved this turn, and goes no further until the next."
            return Tip(title, "Two can run with a chest", note=wait)
        if chest.trap == "spent":
            return Tip("Claim this chest", "Its trap is spent")
        harsh = bool(self.battle.option("harsh_fire"))
        return trap_tip(warrior, len(self._beside(chest, warrior)), harsh=harsh)

    def _beside(self, chest: Chest, warrior: Warrior) -> list[Warrior]:
        """The others whom its blast could catch."""
        near = self.battle.near(chest, BESIDE) if chest.at else ()
        return [it for it in near if it.id != warrior.id]

    def _chest_under(self, pointer: Aim | None) -> Chest | None:
        """The chest pointed at, or the one that a friend pointed at could use help with."""
        piece = self.battle.pieces.get(pointer.piece or "") if pointer else None
        if self.warrior is None or self.load or self.warrior.id not in self.ready():
            return None
        if isinstance(piece, Warrior) and piece.seat == self.warrior.seat:
            chest = load_of(self.battle, piece)
            most = previews.allowances(self.battle, self.warrior).move
            helps = chest and not self.refusal(plan_claim(self.battle, self.warrior, chest, most))
            return chest if helps else None
        return piece if isinstance(piece, Chest) else None

    def _chest_beside(self, warrior: Warrior, at: Point) -> Chest | None:
        """One on the floor that he could claim from there."""
        near = (it for it in self.loose if within(warrior.placed(at), it, BESIDE))
        return next((it for it in near if why_not_claim(self.battle, warrior, it) is None), None)

    def _left_unhelped(self, move: Move) -> Warrior | None:
        """A lone carrier beside whom the move ends, and whom the mover could help instead."""
        there = self.battle[move.piece].placed(move.path[-1])
        for friend in self.battle.near(there, _AT_HIS_SIDE):
            chest = self._chest_under(Aim(friend.centre, friend.id))
            if chest and not (chest.at and touching(there, chest)):
                return friend
        return None

    def outcome(self, move: Move) -> tuple[object, ...]:
        return *super().outcome(move), self._chest_beside(self.battle[move.piece], move.path[-1])

    def move_to(self, warrior: Warrior, pointer: Aim) -> Preview:
        """A click beside a chest claims it, as it would on the table. One beside a carrier does
        not, since a guard stands there too, and a helper could not shoot or intercept."""
        preview = super().move_to(warrior, pointer)
        move = preview.action
        if isinstance(move, Move) and (aimed := self._chest_beside(warrior, pointer.at)):
            chest = self._chest_beside(warrior, move.path[-1])
            if chest and not self.refusal(claim := Claim(warrior.id, chest.id, move.path)):
                return self._claiming(claim, chest)
            if not self.battle.free_measuring:  # The want of a tip would measure the move.
                self.tip = self._claim_tip(warrior, aimed, moving=True)
        if isinstance(move, Move) and preview.label and (friend := self._left_unhelped(move)):
            return replace(
                preview, label=strung(preview.label, f"to help carry, click {friend.name}")
            )
        return preview

    def click(self, pointer: Aim, adding: bool = False) -> None:
        if not adding and self._chest_under(pointer) and self.preview and self.preview.action:
            self.order(self.preview.action)
        elif not adding and (why := self._why_not_help(self.pointed(pointer))):
            self.desk.refuse(why)
        else:
            super().click(pointer, adding)

    def _why_not_help(self, friend: Warrior | None) -> Refusal | None:
        """A click on a carrier who has no order left to give can only be meant as help."""
        warrior = self.warrior
        if warrior is None or self.load or warrior.id not in self.ready():
            return None
        if friend is None or friend.seat != warrior.seat or friend.id in self._active():
            return None
        if (chest := load_of(self.battle, friend)) is None:
            return None
        most = previews.allowances(self.battle, warrior).move
        return self.refusal(plan_claim(self.battle, warrior, chest, most))
