"""The questions that a person is spared: those with one plainly best answer, and routine ones."""

from typing import Literal, TypeAlias

from msgspec.structs import replace

from game.board.measure import gap
from game.engine.actions import Action, Choose, Count, Decision
from game.engine.records import Point, Seat
from game.rules.alkemy.battle import Battle
from game.rules.alkemy.blows import ATTACKS, CombatCard, Exchange, playable
from game.rules.alkemy.combat import ChooseCard
from game.rules.alkemy.dice import picked
from game.rules.alkemy.forecast import Chances, forecast
from game.rules.alkemy.miniatures import Miniature
from game.rules.alkemy.rolls import Keep, Rolling
from game.rules.alkemy.shooting import Volley, longest_guess
from game.rules.alkemy.strikes import Hitting
from game.rules.eye import EYE, stretch
from game.ui.kit.commands import Command
from game.ui.scenes.standing import StandingOrders
from game.ui.scenes.tool import Desk

KEEPING, REROLLING, GUESSING = "alkemy.bonus-dice", "alkemy.uchronia", "alkemy.aim"
_REACTIONS = ("reaction", "guard", "cover", "empathy", "feint", "mastery")
ROUTINE = {
    KEEPING: "Always keep the best dice",
    REROLLING: "Re-roll as suggested",
    **{f"alkemy.{it}": "React and use skills as suggested" for it in _REACTIONS},
    GUESSING: "Guess ranges myself",
}
"""The standing orders. The last works the other way: it asks for a question to be put."""
Guess: TypeAlias = Literal["the player's", "by eye", "exact"]
"""How a range will be guessed."""


class Adjutant:
    """Answers for a person, where that needs no thought or he has said that it may."""

    def __init__(self, standing: StandingOrders) -> None:
        self.standing = standing
        self._measured: set[tuple[Point, Point]] = set()
        """The ends of the shots so far, whose lengths both players have been told."""

    def guessing(self, seat: Seat) -> Command:
        """The switch that takes the range guess out of the shooter's hands."""
        switch = next(it for it in self.standing.switches(seat) if it.label == ROUTINE[GUESSING])
        hint = f"Otherwise the shooter guesses by eye, and may be out by {EYE:.0%}"
        return replace(switch, key="G", hint=hint)

    def answer(self, desk: Desk) -> Action | None:
        battle: Battle = desk.engine.scenario.referee(desk.state)
        decision = desk.decision
        match desk.view.steps[-1]:
            case Volley() if decision.kind == "number":
                return (
                    None if self.guessing(decision.seat).chosen else self._by_eye(battle, decision)
                )
            case ChooseCard(exchange, piece, shown="inactive") if piece == exchange.attacker:
                card = free_hit(battle, exchange)
                return None if card is None else Choose(card)
            case Rolling(keeping=True) as step if _first_pair_is_best(battle, step, decision):
                return decision.options[0].action
        return self.standing.answer(decision)

    def guess_at(self, shooter: Miniature, target: Miniature) -> Guess:
        if self.guessing(shooter.seat).chosen:
            return "the player's"
        return "exact" if (shooter.centre, target.centre) in self._measured else "by eye"

    def _by_eye(self, battle: Battle, decision: Decision) -> Count:
        shooter, target = (battle.pieces[it] for it in decision.pieces)
        ends = (shooter.centre, target.centre)
        factor = 1 if ends in self._measured else stretch(shooter, target)
        self._measured |= {ends, (target.centre, shooter.centre)}
        guess = (gap(shooter, target) + target.radius) * factor
        return Count(min(round(guess, 1), longest_guess(battle)))


def free_hit(battle: Battle, exchange: Exchange) -> CombatCard | None:
    """Against an Inactive foe, the attack that is likeliest to deal each amount, if one is."""
    striker = battle.pieces[exchange.attacker]
    cards = [it for it in playable(battle, exchange, striker.id) if it in ATTACKS]
    if _might_spare(battle, striker.seat):
        return None
    dealt = {it: forecast(battle, exchange, striker.id, it, "inactive").dealt for it in cards}
    best = (it for it in cards[::-1] if all(_no_less(dealt[it], dealt[other]) for other in cards))
    return next(best, None)


def _no_less(one: Chances, other: Chances) -> bool:
    def reaches(chances: Chances, amount: int) -> float:
        return sum(chance for dealt, chance in chances.items() if dealt >= amount)

    return all(reaches(one, amount) > reaches(other, amount) - 1e-9 for amount in other)


def _first_pair_is_best(battle: Battle, step: Rolling, decision: Decision) -> bool:
    """Against a Parry the total matters as well as the damage, and a hit may be unwelcome."""
    keeps = (it.action for it in decision.options if isinstance(it.action, Keep))
    first, *others = (picked(step.faces, it.dice) for it in keeps)
    return not _might_spare(battle, decision.seat) and all(
        step.damage(battle, first) >= step.damage(battle, it)
        and step.risk(battle, first) <= step.risk(battle, it)
        and (isinstance(step, Hitting) or sum(first) >= sum(it))
        for it in others
    )


def _might_spare(battle: Battle, seat: Seat) -> bool:
    """Killing the last enemy may end the game in a draw, so less damage can be the better."""
    return len(list(battle.on_table(1 - seat))) == 1
