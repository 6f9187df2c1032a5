"""Joins the scenario's rules to the game's, at the points that the game offers."""

from typing import Any

from game.board.hexes import Hex, distance
from game.engine.actions import Action, Option
from game.engine.errors import Refusal
from game.engine.steps import Step
from game.rules.knight_hawks.battle import DEFENSIVE_FIRE, MOVEMENT
from game.rules.knight_hawks.courses import Course
from game.rules.knight_hawks.ships import Ship
from game.scenarios.freighter import grapple, spy, stakes, victory
from game.scenarios.freighter.convoy import CALL_SPY, PIRATES, UPF, Convoy, LetGo
from game.scenarios.freighter.deployment import Deploy

_BOARDER_PRIORITY = 3.0


class FreighterBattle(Convoy):
    def before_turn(self) -> None:
        self.tell("freighter.turn-count", f"Turn {self.state.turn} begins", cue="turn")

    def before_movement(self) -> tuple[Step[Any], ...]:
        seat = self.state.seat
        steps: list[Step[Any]] = []
        if seat == UPF and self.state.turn == self.option("reinforcement_turn"):
            steps.append(Deploy(UPF))
        if seat == self.holder and self.facts.freighter not in self.facts.tracks:
            steps += (grapple.ShakeOff(it.id) for it in self.boarders)
            if seat == UPF:
                steps.append(spy.LastChance())
        return tuple(steps)

    def after_combat(self) -> tuple[Step[Any], ...]:
        return (grapple.Boarding(), spy.AfterBoarding()) if self.facts.docked else ()

    def after_turn(self) -> None:
        if self.state.turn >= int(self.option("max_turns")):
            self.end(victory.out_of_time(self.state.turn))

    def tether(self, ship: Ship) -> Refusal | None:
        if ship.id not in self.state.facts.docked:
            return None
        return Refusal("freighter.joined", f"{ship.id} moves with the freighter until it lets go.")

    def cut_short(self, ship: Ship, path: tuple[Hex, ...]) -> tuple[Hex, ...]:
        if ship.id != self.facts.freighter:
            return path
        step = victory.way_out(self, self.holder, path)
        return path if step is None else path[: step + 1]

    def after_move(self, course: Course) -> None:
        mover, facts = course.ship.id, self.facts
        if mover == facts.freighter:
            grapple.carry(self, course)
            if victory.way_out(self, self.holder, facts.tracks[mover]) is not None:
                victory.get_away(self)
        elif mover in facts.shaken_off:
            self.note(shaken_off=tuple(it for it in facts.shaken_off if it != mover))
        elif grapple.grapples(self, course):
            self.then(grapple.OfferGrapple(mover))

    def after_loss(self, ship: Ship) -> None:
        if ship.id == self.facts.freighter:
            self.note(docked=())
            self.end(victory.verdict(self))
        else:
            self.note(
                docked=tuple(it for it in self.facts.docked if it != ship.id),
                shaken_off=tuple(it for it in self.facts.shaken_off if it != ship.id),
            )

    def has_run_in(self, ship: Ship, target: Ship) -> bool:
        docked = self.facts.docked
        together = ship.id in docked and target.id in docked
        if together and self.track(ship) == self.track(self.freighter):
            return False
        return super().has_run_in(ship, target)

    def bar_shot(self, ship: Ship, target: Ship, at: Hex) -> Refusal | None:
        facts = self.facts
        if ship.id == facts.freighter and target.id in facts.docked and at == ship.at:
            reason = f"{target.id} is docked where the freighter's guns cannot reach it."
            return Refusal("freighter.blind-spot", reason)
        return None

    def further_worth(self, ship: Ship) -> float:
        return stakes.boarding_threat(self, ship)

    def cost_of_weaving(self, ship: Ship) -> str:
        freighter = self.freighter
        reach = sum(it.speed + it.adf for it in (ship, freighter))
        hunts = grapple.may_grapple(self, ship) and distance(ship.hex, freighter.hex) <= reach
        return "That may cost it a grapple." if hunts else ""

    def priority(self, target: Ship) -> float:
        if target.id == self.facts.freighter:
            return 0.0
        boarding = target.id in self.facts.docked and target.seat != self.holder
        return _BOARDER_PRIORITY if boarding else 1.0

    def special_orders(self) -> tuple[Option, ...]:
        seat, facts = self.state.seat, self.facts
        orders = [
            Option(f"{it} lets go", LetGo(it), "It leaves the freighter and makes its own move.")
            for it in facts.docked
            if self.state.phase == MOVEMENT
            and self.pieces[it].seat == seat
            and it not in facts.tracks
        ]
        if seat == PIRATES and spy.spy_is_ready(self):
            orders.append(spy.spy_option(self))
        return tuple(orders)

    def is_special(self, action: Action) -> bool:
        if isinstance(action, LetGo):
            grapple.check_letting_go(self, action.ship)
        elif action != CALL_SPY:
            return False
        elif self.state.seat != PIRATES or self.state.phase == DEFENSIVE_FIRE:
            raise Refusal("freighter.spy", "Only the pirates call the spy, in their own go.")
        else:
            spy.check_spy(self)
        return True

    def obey(self, action: Action) -> None:
        if isinstance(action, LetGo):
            grapple.release(self, action.ship, f"{action.ship} lets go of the freighter")
        else:
            spy.call_spy(self)
