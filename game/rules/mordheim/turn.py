"""The turn sequence: rout and stupidity tests, recovery, movement, shooting and combat."""

from game.engine.records import PieceId, Seat
from game.engine.steps import Step
from game.rules.mordheim.aftermath import finish
from game.rules.mordheim.battle import Battle
from game.rules.mordheim.combat import begin_combat
from game.rules.mordheim.fire import burn
from game.rules.mordheim.hiding import spot_the_hidden
from game.rules.mordheim.movement import note_who_is_wary
from game.rules.mordheim.phases import MovementPhase, ShootingPhase
from game.rules.mordheim.psychology import (
    check_stupidity,
    rout_the_wiped_out,
    take_rout_test,
    try_to_rally,
)

PHASES = {
    "recovery": "Recovery",
    "movement": "Movement",
    "shooting": "Shooting",
    "combat": "Combat",
}
_DULL = frozenset(("stupid", "needs-a-handler"))
_AFTER = dict(zip(PHASES, list(PHASES)[1:], strict=False))


class BeginBattle(Step[Battle], frozen=True, tag="mordheim.begin-battle"):
    """Set-up is over, and `facts.first_seat` has the first turn."""

    def run(self, battle: Battle) -> None:
        battle.state.turn = 1
        _hand_over(battle, battle.facts.first_seat)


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
                _recover_all(battle, seat)
            case "movement":
                note_who_is_wary(battle)
                battle.then(MovementPhase())
            case "shooting":
                battle.then(ShootingPhase())
            case "combat":
                begin_combat(battle)


def _recover_all(battle: Battle, seat: Seat) -> None:
    """The fallen rise before the fleeing test, so that a leader who stands up can rally them."""
    own = [it for it in battle.everyone() if it.seat == seat and not it.fate]
    for warrior in own:
        if warrior.has_any(_DULL):
            check_stupidity(battle, warrior.id)
    ailing = [it for it in own if it.stance != "standing" or "ablaze" in it.conditions]
    for warrior in sorted(ailing, key=lambda it: it.stance == "fleeing"):
        if not battle.decided:
            recover(battle, warrior.id)
    spot_the_hidden(battle)


def recover(battle: Battle, piece: PieceId) -> None:
    warrior = battle[piece]
    match warrior.stance:
        case "stunned":
            battle.change(piece, stance="knocked-down")
            battle.tell("mordheim.recovery", f"{warrior.name} comes round, still down", piece=piece)
        case "knocked-down":
            battle.change(piece, stance="standing")
            battle.did(piece, "stood-up")
            battle.tell("mordheim.recovery", f"{warrior.name} stands up", piece=piece)
        case "fleeing" if warrior.at:
            try_to_rally(battle, piece)
    if "ablaze" in warrior.conditions:
        burn(battle, piece)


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
        for warrior in battle.everyone():
            if warrior.deeds or warrior.spent:
                battle.change(warrior.id, deeds=(), spent=0.0)
        battle.note(charges_over=False)
        seat = (battle.state.seat + 1) % len(battle.seats)
        if seat == battle.facts.first_seat:
            if battle.state.turn >= int(battle.option("max_turns")):
                finish(battle, battle.time_up())
                return
            battle.state.turn += 1
        _hand_over(battle, seat)
