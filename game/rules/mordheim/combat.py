"""The combat phase: who fights, in what order, and against whom."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from msgspec.structs import replace

from game.engine.actions import Action, Choose, Decision, Done, Option, Pick
from game.engine.dice import D6, Modifier, Roll
from game.engine.records import PieceId
from game.engine.steps import Ask, Step
from game.rules.mordheim.aiming import missile, shot_target, size_of
from game.rules.mordheim.attacks import WEAPONS, weapons_struck
from game.rules.mordheim.battle import Battle
from game.rules.mordheim.blows import can_fight, fighter, free_hit, strike
from game.rules.mordheim.fleeing import flee
from game.rules.mordheim.gear import Item, carried
from game.rules.mordheim.hands import grip_of
from game.rules.mordheim.psychology import COMPANY, keeps_nerve
from game.rules.mordheim.shooting import combat_of, land, roll_to_hit
from game.rules.mordheim.warriors import Warrior
from game.rules.roll_offs import ranked

ORDER, ALONE = "mordheim.strike-order", "mordheim.all-alone-test"


def begin_combat(battle: Battle) -> None:
    """Fight each combat of the side whose turn it is, then test those who fight all alone."""
    seat = battle.state.seat
    fights: list[Fight] = []
    for warrior in battle.warriors(seat):
        if warrior.touching and not any(warrior.id in it.warriors for it in fights):
            involved = (
                it.id
                for it in combat_of(battle, warrior)
                if it.seat == seat or any(foe.seat == seat for foe in battle.foes(it))
            )
            fights.append(Fight(tuple(involved)))
    if fights:
        battle.then(*fights, AllAlone())


def targets(battle: Battle, warrior: Warrior) -> list[Warrior]:
    """Whom he may attack: not the fallen while another enemy stands, nor one he has himself just
    floored, and in another player's turn only that player's warriors."""
    foes, seat = battle.foes(warrior), battle.state.seat
    if any(not it.fallen and not battle.may_spare(it) for it in foes):
        foes = [it for it in foes if not it.fallen]
    return [it for it in foes if seat in (warrior.seat, it.seat) and not warrior.has(_floored(it))]


def precedence(battle: Battle, warrior: Warrior) -> tuple[int, int]:
    """The lower strikes earlier."""
    grip = grip_of(battle, warrior)
    if warrior.has("stood-up"):
        band = 4
    elif "strikes-last" in grip[0].rules:
        band = 3
    elif warrior.first_round and (warrior.has("charged") or "strikes-first" in grip[0].rules):
        band = 1
    else:
        band = 2
    return band, -warrior.profile.initiative - max(it.initiative for it in grip)


class Fight(Step[Battle], frozen=True, tag="mordheim.fight"):
    """One round of one combat."""

    warriors: tuple[PieceId, ...]

    def run(self, battle: Battle) -> None:
        for piece in self.warriors:
            battle.did(piece, "fought")
        shooters = filter(opening_weapon, battle.each(self.warriors))
        for piece in _in_order(battle, shooters, "shoot"):
            if not battle.decided:
                _opening_shot(battle, battle[piece])
        if not battle.decided:
            battle.then(*map(ChooseTarget, _in_order(battle, battle.each(self.warriors), "strike")))


def _in_order(battle: Battle, warriors: Iterable[Warrior], verb: str) -> list[PieceId]:
    """Those of them who can fight, the quickest first."""
    able = [it for it in warriors if can_fight(battle, it)]
    ranks = {it.id: precedence(battle, it) for it in able}
    able.sort(key=lambda it: ranks[it.id])
    bands = groupby(able, key=lambda it: ranks[it.id])
    return [it.id for _, tied in bands for it in _roll_off(battle, list(tied), verb)]


def opening_weapon(warrior: Warrior) -> Item | None:
    """One that he fires before the first blows of a combat."""
    weapons = carried(warrior, "missile") if warrior.first_round else ()
    return next((it for it in weapons if "opening-shot" in it.rules), None)


def _opening_shot(battle: Battle, warrior: Warrior) -> None:
    if (weapon := opening_weapon(warrior)) is None or not can_fight(battle, warrior):
        return

    def chance_to_harm(foe: Warrior) -> float:
        hit = missile(warrior, weapon, foe, None)
        return hit.to_wound.chance() * (1 - hit.save.chance())

    if foes := [it for it in targets(battle, warrior) if not battle.may_spare(it)]:
        foe = max(foes, key=chance_to_harm)
        unmoved = replace(warrior, spent=0.0)
        hurried = Modifier(-2, "Fired as they close", WEAPONS)
        needs = shot_target(unmoved, weapon, 0, hurried, size_of(foe))
        if roll_to_hit(battle, warrior, foe.id, needs):
            land(battle, warrior, weapon, foe.id)
            struck = battle[foe.id]
            if struck.fallen and struck.stance != foe.stance:
                battle.did(warrior.id, _floored(struck))


def _floored(foe: Warrior) -> str:
    return f"floored {foe.id}"


def _roll_off(battle: Battle, tied: list[Warrior], verb: str) -> list[Warrior]:
    """Dice order equals on opposing sides; comrades need none."""

    def roll_for(warrior: Warrior) -> int:
        def text(roll: Roll) -> str:
            return f"{warrior.name} rolls {roll.total} to {verb} first"

        return battle.roll(ORDER, D6, None, text, piece=warrior.id).total

    return list(ranked(tied, roll_for, side=lambda it: it.seat))


class ChooseTarget(Ask[Battle], frozen=True, tag="mordheim.choose-target"):
    """A warrior's turn to strike. He shares out all his attacks before rolling any."""

    warrior: PieceId
    chosen: tuple[PieceId, ...] = ()

    def _targets(self, battle: Battle) -> list[Warrior]:
        warrior = battle[self.warrior]
        able = can_fight(battle, warrior) and weapons_struck(fighter(battle, warrior))
        return targets(battle, warrior) if able else []

    def forced(self, battle: Battle) -> Action | None:
        foes = self._targets(battle)
        if len(foes) == 1 and not battle.may_spare(foes[0]):
            return Choose(foes[0].id)
        return None if foes else Done()

    def decision(self, battle: Battle) -> Decision:
        warrior, foes = battle[self.warrior], self._targets(battle)
        weapons = weapons_struck(fighter(battle, warrior))
        made = len(self.chosen)
        verb = "Attack" if len(weapons) - made == 1 else "The rest at" if made else "All at"
        options = [Option(f"{verb} {it.name}", Choose(it.id)) for it in foes]
        if all(map(battle.may_spare, foes)):
            options.insert(0, Option("Hold back", Done()))
        which = f"attack {made + 1} of {len(weapons)}" if len(weapons) > 1 else "attack"
        seat = battle.state.seat if warrior.seat is None else warrior.seat
        return Decision(
            seat,
            "mordheim.hit",
            f"Choose the target of {warrior.name}'s {which}, with the {weapons[made].name}.",
            "piece",
            tuple(options),
            tuple(it.id for it in foes),
            reaction=seat != battle.state.seat,
        )

    def answer(self, battle: Battle, action: Action) -> None:
        count = len(weapons_struck(fighter(battle, battle[self.warrior])))
        chosen: Sequence[PieceId] = self.chosen
        match action:
            case Pick(target) if len(chosen) + 1 < count:
                battle.then(ChooseTarget(self.warrior, (*chosen, target)))
                return
            case Pick(target) | Choose(target):
                chosen = (*chosen, *(target,) * (count - len(chosen)))
        if chosen:
            strike(battle, self.warrior, chosen)


class RoundFought(Step[Battle], frozen=True, tag="mordheim.round-fought"):
    """Only now is a fired pistol swapped, so that it never shares a round with a shield."""

    warriors: tuple[PieceId, ...]

    def run(self, battle: Battle) -> None:
        for warrior in battle.each(self.warriors):
            if warrior.touching:
                if warrior.has("fired-pistol"):
                    battle.mark(warrior.id, "pistol-spent")
                battle.mark(warrior.id, "fighting")


def is_all_alone(battle: Battle, warrior: Warrior) -> bool:
    if not warrior.standing or sum(it.standing for it in battle.foes(warrior)) < 2:
        return False
    return not any(it.seat == warrior.seat and it.standing for it in battle.near(warrior, COMPANY))


def must_test_alone(battle: Battle, warrior: Warrior) -> bool:
    """One who could not run takes no test."""
    return is_all_alone(battle, warrior) and not battle.bars(warrior, "move")


class AllAlone(Step[Battle], frozen=True, tag="mordheim.all-alone"):
    """The tests belong to the round, which ends only after them."""

    def run(self, battle: Battle) -> None:
        for piece in [it.id for it in battle.warriors(battle.state.seat)]:
            if must_test_alone(battle, battle[piece]) and not keeps_nerve(
                battle, piece, ALONE, "fights on alone", "breaks and runs"
            ):
                _break_off(battle, piece)
        battle.then(RoundFought(tuple(it.id for it in battle.warriors() if it.has("fought"))))


def _break_off(battle: Battle, piece: PieceId) -> None:
    was = battle[piece]
    foes = [it for it in battle.foes(was) if it.standing]
    for foe in foes:
        if not battle[piece].fate and can_fight(battle, foe):
            free_hit(battle, foe.id, piece)
    if not battle[piece].fate and battle[piece].standing:
        battle.change(piece, stance="fleeing")
        battle.after_fall(was)
        flee(battle, piece, tuple(it.centre for it in foes))
