"""The sequence of play: side A moves and fights, then side B; every third turn both repair."""

from game.engine.records import Seat
from game.engine.steps import Step
from game.rules.knight_hawks.battle import DEFENSIVE_FIRE, MOVEMENT, OFFENSIVE_FIRE, REPAIR, Battle
from game.rules.knight_hawks.combat import DeclareFire
from game.rules.knight_hawks.damage import fires
from game.rules.knight_hawks.movement import Movement, Steering
from game.rules.knight_hawks.repair import PlanRepairs, is_repair_turn

PHASES = {
    MOVEMENT: "Movement",
    DEFENSIVE_FIRE: "Defensive fire",
    OFFENSIVE_FIRE: "Offensive fire",
    REPAIR: "Repairs",
}


class NewTurn(Step[Battle], frozen=True, tag="hawks.new-turn"):
    def run(self, battle: Battle) -> None:
        if battle.state.turn:
            battle.after_turn()
        if battle.state.outcome is None:
            battle.state.turn += 1
            _open_half(battle, 0)


class SecondHalf(Step[Battle], frozen=True, tag="hawks.second-half"):
    def run(self, battle: Battle) -> None:
        _open_half(battle, 1)


class Phase(Step[Battle], frozen=True, tag="hawks.phase"):
    """Opens a phase of one seat's half, and lines up the next."""

    seat: Seat
    phase: str

    def run(self, battle: Battle) -> None:
        seat = battle.state.seat = self.seat
        battle.state.phase = self.phase
        if self.phase == MOVEMENT:
            opening = battle.before_movement()
            battle.then(Steering(), *opening, Movement(), Phase(seat, DEFENSIVE_FIRE))
        elif self.phase == DEFENSIVE_FIRE:
            battle.then(*fires(battle), DeclareFire(), Phase(seat, OFFENSIVE_FIRE))
        elif self.phase == OFFENSIVE_FIRE:
            battle.then(DeclareFire(), *battle.after_combat(), self._after_half(battle))
        else:
            battle.note(tracks={}, veers={})
            battle.then(PlanRepairs(), NewTurn() if seat else Phase(1, REPAIR))

    def _after_half(self, battle: Battle) -> Step[Battle]:
        if self.seat == 0:
            return SecondHalf()
        return Phase(0, REPAIR) if is_repair_turn(battle.state.turn) else NewTurn()


def _open_half(battle: Battle, seat: Seat) -> None:
    battle.state.seat, battle.state.phase = seat, MOVEMENT
    battle.note(tracks={}, veers={}, aimed_at=None)
    if seat == 0:
        battle.before_turn()
    battle.tell("hawks.sequence", f"{battle.side_name(seat)} to move", seat=seat, cue="turn")
    battle.then(Phase(seat, MOVEMENT))
