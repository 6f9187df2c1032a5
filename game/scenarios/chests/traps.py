"""The traps, and the fire that they start."""

from statistics import fmean

from msgspec import Struct

from game.engine.dice import D6, Dice, Roll, at_least, at_most, risking
from game.engine.records import PieceId
from game.engine.steps import Step
from game.rules.mordheim.battle import BESIDE, Battle
from game.rules.mordheim.damage import suffer_hit
from game.rules.mordheim.odds import hit_odds
from game.rules.mordheim.warriors import Warrior
from game.scenarios.chests.claims import lift_claimed
from game.scenarios.chests.pieces import Chest

TRAP, FIRE, BLAST, CAUGHT = "chest.trap", "chest.fire", "chest.blast", "chest.caught-in-blast"
GOES_OFF = risking("explodes", at_most(2, "An unstable trap"))
CATCHES = risking("catches fire", at_least(4, "A fire trap"))
ALIGHT, BEATING_FLAMES = "alight", "beating-flames"


def try_the_traps(battle: Battle) -> None:
    """At the end of a phase. Whatever is still held afterwards is lifted."""
    if handled := battle.of_things(_handled):
        due = [ChestTrap(it.id, it.touched_by) for it in handled if it.touched_by]
        battle.then(*due, Lift())


def _handled(every: list[Chest]) -> list[Chest]:
    return [it for it in every if it.touched_by or (it.at and it.carriers)]


class ChestTrap(Step[Battle], frozen=True, tag="chest.trap"):
    """Rolled once for each chest, against whoever disturbed it."""

    chest: PieceId
    warrior: PieceId

    def run(self, battle: Battle) -> None:
        name = battle[self.warrior].name
        text = f"{name} springs the trap, and it explodes", f"{name} finds the trap already spent"
        goes_off = battle.roll(TRAP, D6, GOES_OFF, text, piece=self.warrior, target=self.chest)
        battle.change(self.chest, trap="spent", touched_by="")
        if goes_off:
            battle.then(CatchFire(self.warrior), Blast(self.chest))


class CatchFire(Step[Battle], frozen=True, tag="chest.catch-fire"):
    warrior: PieceId

    def run(self, battle: Battle) -> None:
        warrior = battle[self.warrior]
        text = f"{warrior.name} catches fire", f"{warrior.name} escapes the flames"
        if warrior.at and battle.roll(FIRE, Dice(1, 6, "fire"), CATCHES, text, piece=warrior.id):
            battle.mark(warrior.id, "ablaze" if battle.option("harsh_fire") else ALIGHT)


class Blast(Step[Battle], frozen=True, tag="chest.blast"):
    """One hit of Strength D6, on one of those in contact."""

    chest: PieceId

    def run(self, battle: Battle) -> None:
        near = sorted(battle.near(battle.pieces[self.chest], BESIDE), key=lambda it: it.id)

        def strength(roll: Roll) -> str:
            return f"The blast has Strength {roll.total}"

        def lot(roll: Roll) -> str:
            return f"The blast catches {near[roll.total - 1].name}"

        force = battle.roll(
            BLAST, D6, None, strength, seat=battle.state.seat, target=self.chest, cue="blast"
        )
        if len(near) > 1:
            caught = battle.roll(CAUGHT, Dice(1, len(near)), None, lot, target=self.chest)
            near = [near[caught.total - 1]]
        for warrior in near:
            suffer_hit(battle, warrior.id, force.total, "blast", fire=True)


class Lift(Step[Battle], frozen=True, tag="chest.lift"):
    def run(self, battle: Battle) -> None:
        lift_claimed(battle)


def begin_beating_flames(battle: Battle) -> None:
    """Whoever is alight as his turn begins spends it on the flames."""
    for warrior in battle.warriors(battle.state.seat):
        if ALIGHT in warrior.conditions:
            battle.did(warrior.id, BEATING_FLAMES)
            text = f"{warrior.name} spends the turn beating out the flames"
            battle.tell(FIRE, text, piece=warrior.id, cue="fire")


def finish_beating_flames(battle: Battle) -> None:
    for warrior in battle.everyone():
        if BEATING_FLAMES in warrior.deeds:
            battle.unmark(warrior.id, ALIGHT)


class TrapOdds(Struct, frozen=True):
    explodes: float
    catches_fire: float
    wounded: float
    out_of_action: float


def trap_odds(warrior: Warrior, others: int = 0) -> TrapOdds:
    """What trying a chest may do to a warrior, with so many others in contact with it."""
    explodes = GOES_OFF.chance()
    hits = [hit_odds(strength, warrior, "blast") for strength in range(1, 7)]
    caught = explodes / (1 + others)
    return TrapOdds(
        explodes,
        explodes * CATCHES.chance(),
        caught * fmean(it.wounded for it in hits),
        caught * fmean(it.out_of_action for it in hits),
    )
