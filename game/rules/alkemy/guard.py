"""Guard: a friend takes the place of a miniature that has been targeted."""

from collections.abc import Collection
from typing import ClassVar, Protocol, runtime_checkable

from game.board.measure import within
from game.engine.actions import Action, Decision, Done, Option, Pick
from game.engine.records import PieceId, RuleId
from game.engine.steps import Ask
from game.rules.alkemy.battle import Battle
from game.rules.alkemy.miniatures import Miniature

GUARD_RANGE = 2


@runtime_checkable
class Declared(Protocol):
    """The step of an action that has named its targets, and has yet to be resolved."""

    def targets(self) -> Collection[PieceId]: ...


class Guarded(Ask[Battle], frozen=True, kw_only=True):
    """The start of a shot, a formula, a charge or an Engage by `piece` at `target`."""

    piece: PieceId
    target: PieceId

    rule: ClassVar[RuleId] = "alkemy.shared-card"
    """Under which a spoiled action is told."""

    def go_on(self, battle: Battle, target: Miniature) -> None:
        """Carry on against whoever now stands in the target's place."""
        raise NotImplementedError

    def targets(self) -> Collection[PieceId]:
        return (self.target,)

    def also_targeted(self, battle: Battle) -> Collection[PieceId]:
        return ()

    def spoiled(self, battle: Battle, own: Miniature, target: Miniature) -> str:
        """How the action of the other miniature on its card has undone this one, if it has."""
        return ""

    def why_stay(self, battle: Battle) -> str:
        """What makes the target safer as it stands, if anything does."""
        return ""

    def forced(self, battle: Battle) -> Action | None:
        return None if self._guards(battle) else Done()

    def decision(self, battle: Battle) -> Decision:
        target, guards = battle.pieces[self.target], self._guards(battle)
        swaps = [Option(f"{it.name} takes its place", Pick(it.id)) for it in guards]
        stay = Option("Stay as they are", Done(), self.why_stay(battle))
        dearer = not stay.hint and target.profile.cost >= 2 * guards[0].profile.cost
        return Decision(
            target.seat,
            "alkemy.guard",
            f"{battle.pieces[self.piece].name} has targeted {target.name}. Swap in a Guard?",
            options=(*swaps, stay) if dearer else (stay, *swaps),
            pieces=(target.id,),
            reaction=target.seat != battle.state.seat,
        )

    def answer(self, battle: Battle, action: Action) -> None:
        if not battle.finds(self.piece, self.target):
            return
        target = battle.pieces[self.target]
        if text := self.spoiled(battle, battle.pieces[self.piece], target):
            battle.tell(self.rule, text, piece=self.piece)
            return
        if isinstance(action, Pick):
            target = _swap(battle, battle.pieces[action.piece], target)
        self.go_on(battle, target)

    def _guards(self, battle: Battle) -> list[Miniature]:
        if not battle.stands(self.piece, self.target):
            return []
        own, target = battle.pieces[self.piece], battle.pieces[self.target]
        if target.seat == own.seat or self.spoiled(battle, own, target):
            return []
        return [
            it
            for it in battle.friends(target)
            if it.has("guard")
            and within(it, target, GUARD_RANGE)
            and not (it.foes or it.down or self._is_targeted(battle, it.id))
        ]

    def _is_targeted(self, battle: Battle, piece: PieceId) -> bool:
        """By this action, or by the one that the card's other miniature is waiting to take."""
        waiting = (step for step in battle.state.steps if isinstance(step, Declared))
        return piece in self.also_targeted(battle) or any(piece in it.targets() for it in waiting)


def _swap(battle: Battle, guard: Miniature, ward: Miniature) -> Miniature:
    battle.change(ward.id, at=guard.at)
    battle.change(guard.id, at=ward.at)
    battle.update_combats(ward.id)
    battle.update_combats(guard.id, ward.foes)
    for piece, at, text in (
        (guard, ward.centre, f"{guard.name} steps in for {ward.name}"),
        (ward, guard.centre, f"{ward.name} falls back to where {guard.name} stood"),
    ):
        battle.tell("alkemy.guard", text, piece=piece.id, path=(at,), radius=piece.radius)
    return battle.pieces[guard.id]
