"""The two phases in which a player gives orders: movement and shooting."""

from collections.abc import Iterator
from itertools import islice
from math import tau
from random import Random

from game.board.bases import Disc
from game.board.lines import length, polar, step
from game.board.measure import EPSILON, within
from game.engine.actions import Action, Choose, Decision, Done, Move, Option
from game.engine.errors import Refusal
from game.engine.steps import Ask, Step
from game.rules.mordheim.battle import Battle
from game.rules.mordheim.charges import Charge, must_charge
from game.rules.mordheim.fleeing import flee, shamble
from game.rules.mordheim.gear import carried
from game.rules.mordheim.hiding import Hide, why_not_hide
from game.rules.mordheim.movement import (
    MoveTogether,
    check_move,
    double_allowance,
    make_move,
    walk_allowance,
    why_not_move,
    why_not_run,
)
from game.rules.mordheim.orders import Order
from game.rules.mordheim.routing import Rout, may_rout
from game.rules.mordheim.shooting import legal_shots
from game.rules.mordheim.travel import short_of_enemies, way_toward
from game.rules.mordheim.warriors import Warrior

END_CHARGES = Choose("end-charges")
_OF_EVERY_SCENARIO = Done(), END_CHARGES, Rout()


def _check_order(battle: Battle, action: Action, phase: str) -> None:
    if isinstance(action, Order) and action.phase == phase:
        action.check(battle)
    elif action != Done():
        raise Refusal("mordheim.turn", f"That cannot be done in the {phase} phase.")


def _own_orders(decision: Decision) -> list[Action]:
    """Those among its options that come from the scenario."""
    return [it.action for it in decision.options if it.action not in _OF_EVERY_SCENARIO]


def movers(battle: Battle) -> list[Warrior]:
    own = battle.warriors(battle.state.seat)
    return [it for it in own if "moved" not in it.deeds and why_not_move(battle, it) is None]


def _compelled(battle: Battle) -> list[Warrior]:
    """Those who have a compulsory move still to come."""
    if battle.facts.charges_over:
        return []
    own = battle.warriors(battle.state.seat)
    return [it for it in own if it.stance == "fleeing" or "stupefied" in it.conditions]


class CompulsoryMoves(Step[Battle], frozen=True, tag="mordheim.compulsory-moves"):
    """The charges end: first with those of the frenzied, then the fleeing and the stupid move."""

    def run(self, battle: Battle) -> None:
        for warrior in battle.warriors(battle.state.seat):
            if target := must_charge(battle, warrior):
                text = f"{warrior.name} is frenzied and must charge"
                battle.tell("mordheim.frenzy", text, piece=warrior.id)
                battle.then(self)
                Charge(warrior.id, target.id).carry_out(battle)
                return
        compelled = _compelled(battle)
        battle.note(charges_over=True)
        for warrior in compelled:
            if not battle.decided:
                (flee if warrior.stance == "fleeing" else shamble)(battle, warrior.id)


class MovementPhase(Ask[Battle], frozen=True, tag="mordheim.movement-phase"):
    def decision(self, battle: Battle) -> Decision:
        able = tuple([it.id for it in movers(battle)])
        options = [Option("End movement", Done()), *battle.options("movement")]
        if _compelled(battle):
            hint = "Warriors who are fleeing or in a stupor then make their moves."
            options.append(Option("No more charges", END_CHARGES, hint))
        if may_withdraw := may_rout(battle):
            options.append(Option("Withdraw", Rout(), "Rout by choice, and leave the table."))
        if not able and may_withdraw:
            prompt = "Nobody is free to move; withdraw, or end the phase and fight on."
        elif not able:
            prompt = "Everyone has moved; hide those behind cover, or end the phase."
        elif battle.facts.charges_over:
            prompt = "Move your remaining warriors, or end the phase."
        else:
            prompt = "Make any charges first, then move your other warriors."
        return Decision(battle.state.seat, "mordheim.move", prompt, "path", tuple(options), able)

    def forced(self, battle: Battle) -> Action | None:
        decision = self.as_put(battle)
        if decision.pieces or _own_orders(decision) or may_rout(battle):
            return None
        own = battle.warriors(battle.state.seat)
        return None if any(why_not_hide(battle, it) is None for it in own) else Done()

    def check(self, battle: Battle, action: Action) -> None:
        if isinstance(action, Move):
            check_move(battle, action)
        elif action != END_CHARGES or not _compelled(battle):
            _check_order(battle, action, "movement")
        moved = battle.each(_moved_by(action))
        if battle.lineup.keepers and any(it.secret for it in moved):
            # A move that waited for a charge would lie among the steps, for an interceptor to read.
            moved = battle.warriors(battle.state.seat)
        for warrior in moved:
            if must_charge(battle, warrior):
                raise Refusal("mordheim.frenzy", f"{warrior.name} is frenzied and must charge.")

    def answer(self, battle: Battle, action: Action) -> None:
        ends_charges = action.is_move if isinstance(action, Order) else True
        ends_charges &= not battle.facts.charges_over
        if not isinstance(action, Done):
            battle.then(self)
        if ends_charges and not _anything_compulsory(battle):
            battle.note(charges_over=True)
        if isinstance(action, Move) and battle.facts.charges_over:
            make_move(battle, action)
        elif isinstance(action, Move):
            MoveTogether((action,)).carry_out(battle)
        elif isinstance(action, Order):
            action.carry_out(battle)
        if ends_charges and not battle.facts.charges_over:
            battle.then(CompulsoryMoves())

    def candidates(self, battle: Battle, rng: Random) -> Iterator[Action]:
        decision = self.as_put(battle)
        able = battle.each(decision.pieces)
        rng.shuffle(able)
        if not battle.facts.charges_over:
            for warrior in able[:3]:
                near = filter(warrior.opposes, battle.near(warrior, double_allowance(warrior)))
                for enemy in islice(near, 1):
                    if battle.sees(warrior, enemy) or rng.random() < 0.15:
                        yield Charge(warrior.id, enemy.id)
        if rng.random() < 0.3:
            yield from _own_orders(decision)
        if rng.random() < 0.9:
            for warrior in able:
                if rng.random() < 0.05:
                    yield Hide(warrior.id)
                if move := _wander(battle, warrior, rng):
                    yield move
        yield Done()


def _moved_by(action: Action) -> list[str]:
    if isinstance(action, MoveTogether):
        return [it.piece for it in action.moves]
    return [action.piece] if isinstance(action, (Move, Hide)) else []


def _anything_compulsory(battle: Battle) -> bool:
    return bool(_compelled(battle)) or any(it.frenzied for it in battle.warriors(battle.state.seat))


def _wander(battle: Battle, warrior: Warrior, rng: Random) -> Move | None:
    """Toward a landmark or an enemy; now and then, anywhere. None if he is up against something."""
    runs = rng.random() < 0.7 and why_not_run(battle, warrior) is None
    allowance = max(double_allowance(warrior) if runs else walk_allowance(warrior), 0)
    goals = battle.landmarks(warrior) if rng.random() < 0.4 else ()
    if goals and within(warrior, landmark := Disc(rng.choice(goals)), allowance):
        return Move(warrior.id, way_toward(battle, warrior, landmark, allowance))
    enemies = battle.lineup.side(battle.state.seat).enemies
    if (goals or enemies) and rng.random() < 0.75:
        toward = rng.choice(goals) if goals else battle[rng.choice(enemies)].centre
        goal = step(warrior.centre, toward, allowance)
    else:
        goal = polar(warrior.centre, rng.uniform(0, tau), allowance)
    table = battle.table(warrior.seat)
    path = table.until_blocked(warrior, (warrior.centre, goal))
    if length(path) <= EPSILON:
        return None
    return Move(warrior.id, short_of_enemies(battle, warrior, table.until_spent(path, allowance)))


class ShootingPhase(Ask[Battle], frozen=True, tag="mordheim.shooting-phase"):
    def decision(self, battle: Battle) -> Decision:
        own = battle.warriors(battle.state.seat)
        armed = [it for it in own if carried(it, "missile")]
        able = tuple([it.id for it in armed if any(legal_shots(battle, it))])
        others = tuple(battle.options("shooting"))
        prompt = "Choose a warrior and his target, or end the phase."
        if not able:
            prompt = f"Nobody has a shot; {'choose an action or ' if others else ''}end the phase."
        options = (Option("End shooting", Done()), *others)
        return Decision(battle.state.seat, "mordheim.shoot", prompt, "option", options, able)

    def forced(self, battle: Battle) -> Action | None:
        decision = self.as_put(battle)
        asks = decision.pieces or _own_orders(decision) or battle.expects_shots()
        return None if asks else Done()

    def check(self, battle: Battle, action: Action) -> None:
        _check_order(battle, action, "shooting")

    def answer(self, battle: Battle, action: Action) -> None:
        if isinstance(action, Order):
            battle.then(self)
            action.carry_out(battle)

    def candidates(self, battle: Battle, rng: Random) -> Iterator[Action]:
        decision, own = self.as_put(battle), battle.warriors(battle.state.seat)
        rng.shuffle(own)
        if rng.random() < 0.5:
            yield from _own_orders(decision)
        if rng.random() < 0.9:
            for warrior in own:
                if warrior.id in decision.pieces:
                    yield from islice(legal_shots(battle, warrior), 2)
        yield Done()
