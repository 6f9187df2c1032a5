"""The turn sequence: the rout test, recovery, movement, shooting and combat."""

from game.engine.records import Seat
from game.engine.steps import Step
from game.rules.mordheim.aftermath import finish
from game.rules.mordheim.battle import Battle
from game.rules.mordheim.combat import begin_combat
from game.rules.mordheim.movement import note_who_is_wary
from game.rules.mordheim.phases import MovementPhase, ShootingPhase
from game.rules.mordheim.recovery import recover_all
from game.rules.mordheim.routing import rout_the_wiped_out, take_rout_test

PHASES = {
    "recovery": "Recovery",
    "movement": "Movement",
    "shooting": "Shooting",
    "combat": "Combat",
}
_AFTER = dict(zip(PHASES, list(PHASES)[1:], strict=False))


class BeginBattle(Step[Battle], frozen=True, tag="mordheim.begin-battle"):
    """Set-up is over, and `facts.first_seat` has the first turn."""

    def run(self, battle: Battle) -> None:
        battle.state.turn = 1
        _hand_over(battle, battle.facts.first_seat)


class JoinTurn(Step[Battle], frozen=True, tag="mordheim.join-turn"):
    """Play begins from an arranged position, which stands for the start of the turn too."""

    def run(self, battle: Battle) -> None:
        if battle.state.phase == "movement":
            note_who_is_wary(battle, battle.warriors(battle.state.seat))
        battle.then(Phase(battle.state.phase))


def _hand_over(battle: Battle, seat: Seat) -> None:
    battle.state.seat, battle.state.phase = seat, "recovery"
    if seat in battle.contenders:
        text = f"Turn {battle.state.turn}: {battle.side_name(seat)}"
        battle.tell("mordheim.turn", text, seat=seat, cue="turn")
        battle.then(Phase("recovery"))
    else:
        battle.then(NextTurn())


class Phase(Step[Battle], frozen=True, tag="mordheim.phase"):
    name: str

    def run(self, battle: Battle) -> None:
        seat = battle.state.seat
        battle.state.phase = self.name
        if self.name == "recovery":
            take_rout_test(battle, seat)
        if battle.decided:
            return
        battle.then(EndPhase(self.name))
        match self.name:
            case "recovery":
                note_who_is_wary(battle, battle.warriors(seat))
                recover_all(battle, seat)
            case "movement":
                battle.then(MovementPhase())
            case "shooting":
                battle.then(ShootingPhase())
            case "combat":
                begin_combat(battle)


class EndPhase(Step[Battle], frozen=True, tag="mordheim.end-phase"):
    """Its name is a phase's, or "turn"."""

    name: str

    def run(self, battle: Battle) -> None:
        if self.name == "turn":
            battle.then(CountHeads(), NextTurn())
        elif self.name in _AFTER:
            battle.then(CountHeads(), Phase(_AFTER[self.name]))
        else:
            battle.then(CountHeads(), EndPhase("turn"))
        battle.after_phase(self.name)


class CountHeads(Step[Battle], frozen=True, tag="mordheim.count-heads"):
    def run(self, battle: Battle) -> None:
        rout_the_wiped_out(battle)


class NextTurn(Step[Battle], frozen=True, tag="mordheim.next-turn"):
    def run(self, battle: Battle) -> None:
        battle.forget_deeds()
        battle.note(charges_over=False)
        seat = (battle.state.seat + 1) % len(battle.seats)
        if seat == battle.facts.first_seat:
            if battle.state.turn >= int(battle.option("max_turns")):
                finish(battle, battle.time_up())
                return
            battle.state.turn += 1
        _hand_over(battle, seat)
