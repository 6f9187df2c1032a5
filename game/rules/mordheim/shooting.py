"""Shooting: who may fire, at whom, and what comes of it."""

from collections.abc import Iterable, Iterator
from math import dist
from typing import ClassVar

from game.board.bases import Disc
from game.board.lines import step
from game.board.measure import CONTACT, EPSILON, first_within, gap, within
from game.engine.dice import D6, Dice, Roll, Target
from game.engine.errors import Refusal
from game.engine.records import PieceId
from game.engine.wording import inches_against
from game.rules.mordheim.aiming import RULE, Aim, aim, missile, name_of, needed_to_hit
from game.rules.mordheim.attacks import NEVER, WEAPONS
from game.rules.mordheim.battle import Battle, refuse
from game.rules.mordheim.damage import suffer
from game.rules.mordheim.fire import ignite
from game.rules.mordheim.gear import Item, carried
from game.rules.mordheim.hiding import spot_the_hidden
from game.rules.mordheim.orders import Order
from game.rules.mordheim.warriors import Warrior

TARGET = "mordheim.target"
_SCATTER_WIDTH = 1.0

_NO_SHOT_AFTER = {
    "shot": (RULE, "has already shot this turn"),
    "ran": ("mordheim.run", "ran, and cannot shoot this turn"),
    "charged": ("mordheim.charge", "charged, and cannot shoot this turn"),
    "failed-charge": ("mordheim.failed-charge", "failed a charge, and cannot shoot this turn"),
    "rallied": ("mordheim.rally", "has just rallied, and cannot shoot this turn"),
    "stupefied": ("mordheim.stupidity", "is in a stupor and cannot shoot"),
    "burning": ("mordheim.fire", "is on fire and may only move"),
}


def why_not_shoot(battle: Battle, warrior: Warrior) -> Refusal | None:
    if not warrior.standing:
        return Refusal(
            RULE, f"{warrior.name} cannot shoot while {warrior.stance.replace('-', ' ')}."
        )
    if warrior.touching:
        return Refusal(RULE, f"{warrior.name} cannot shoot with an enemy in base contact.")
    for mark in warrior.deeds + warrior.conditions:
        if mark in _NO_SHOT_AFTER:
            rule, reason = _NO_SHOT_AFTER[mark]
            return Refusal(rule, f"{warrior.name} {reason}.")
    return battle.bars(warrior, "shoot")


def why_unloaded(warrior: Warrior, weapon: Item, turn: int) -> Refusal | None:
    last = warrior.fired.get(weapon.name)
    if last is not None and "scatter" in weapon.rules:
        return Refusal(WEAPONS, f"{warrior.name}'s {weapon.name} fires only once a battle.")
    if last == turn - 1 and warrior.gear.count(weapon.name) == 1:
        return Refusal(WEAPONS, f"{warrior.name}'s {weapon.name} takes a turn to reload.")
    return None


def why_not_fire(battle: Battle, warrior: Warrior, weapon: Item) -> Refusal | None:
    if warrior.fired and (unloaded := why_unloaded(warrior, weapon, battle.state.turn)):
        return unloaded
    if warrior.spent and "move-or-fire" in weapon.rules:
        return Refusal(WEAPONS, f"{warrior.name}'s {weapon.name} cannot be fired after moving.")
    if warrior.has("quick-shot") and "quick" not in weapon.rules:
        return Refusal(RULE, f"{warrior.name} may use only one weapon a turn.")
    return battle.bars_weapon(warrior, weapon)


def ready_weapons(battle: Battle, warrior: Warrior) -> list[Item]:
    weapons = carried(warrior, "missile")
    if not weapons or why_not_shoot(battle, warrior):
        return []
    return [it for it in dict.fromkeys(weapons) if not why_not_fire(battle, warrior, it)]


def combat_of(battle: Battle, warrior: Warrior) -> list[Warrior]:
    """Everyone linked to him by base contact, himself first."""
    members = [warrior.id]
    for member in members:
        members += [it for it in battle[member].touching if it not in members]
    return [battle[it] for it in members]


def _fights_a_friend(battle: Battle, shooter: Warrior, target: Warrior) -> bool:
    if not target.touching:
        return False
    if battle[target.touching[0]].seat == shooter.seat:
        return True
    return any(it.seat == shooter.seat for it in combat_of(battle, target))


def _open_targets(battle: Battle, shooter: Warrior, inches: float) -> Iterator[Warrior]:
    """The enemies within so many inches that he sees and could shoot at, nearest first."""
    at, within_reach = shooter.centre, []
    for enemy in battle.enemies(shooter):
        apart = dist(at, enemy.centre) - enemy.radius - shooter.radius
        if apart <= inches + EPSILON and "hidden" not in enemy.conditions:
            within_reach.append((apart, enemy.id, enemy))
    for _, _, enemy in sorted(within_reach):
        in_view = not _fights_a_friend(battle, shooter, enemy) and battle.sees(shooter, enemy)
        if in_view and battle.bars_shot(shooter, enemy) is None:
            yield enemy


def _takes_priority(
    battle: Battle,
    shooter: Warrior,
    weapon: Item,
    target: Warrior,
    quick: bool,
    others: Iterable[Warrior],
) -> Warrior | None:
    """A nearer enemy that he must shoot at instead, among his open targets in order."""
    if target.has("large") or "picks-target" in weapon.rules or "scatter" in weapon.rules:
        return None

    def needed(enemy: Warrior) -> int:
        return aim(battle, shooter, weapon, enemy, quick).to_hit.needed

    for enemy in others:
        if not within(shooter, enemy, gap(shooter, target) - CONTACT):
            break
        free = enemy.standing and not enemy.touching and not battle.may_spare(enemy)
        if free and needed(enemy) <= needed(target):
            return enemy
    return None


class Shoot(Order, frozen=True, tag="mordheim.shoot"):
    """Fire a weapon, by default the first that can. `quick` is one of a sling's two shots."""

    phase: ClassVar[str] = "shooting"

    piece: PieceId
    target: PieceId
    weapon: str = ""
    quick: bool = False

    def aim(self, battle: Battle, stretch: float = 1) -> Aim:
        shooter, target = battle[self.piece], battle[self.target]
        weapons = [it for it in carried(shooter, "missile") if self.weapon in ("", it.name)]
        if not weapons:
            raise Refusal(RULE, f"{shooter.name} has no {self.weapon or 'missile weapon'}.")

        def drawbacks(weapon: Item) -> tuple[bool, bool]:
            too_far = battle.free_measuring and not within(shooter, target, weapon.range)
            return why_not_fire(battle, shooter, weapon) is not None, too_far

        weapon = min(weapons, key=drawbacks) if len(weapons) > 1 else weapons[0]
        return aim(battle, shooter, weapon, target, self._is_quick(shooter), stretch)

    def _is_quick(self, shooter: Warrior) -> bool:
        return self.quick or shooter.has("quick-shot")

    def check(self, battle: Battle) -> None:
        shooter = battle.own(self.piece, RULE)
        refuse(why_not_shoot(battle, shooter))
        target = battle.enemy(shooter, self.target, TARGET)
        shot, quick = self.aim(battle), self._is_quick(shooter)
        refuse(why_not_fire(battle, shooter, shot.weapon) or battle.bars_shot(shooter, target))
        if quick and ("quick" not in shot.weapon.rules or shooter.spent):
            raise Refusal(WEAPONS, "Only a slinger who has not moved may shoot twice.")
        if shot.sight.blocker is not None:
            hidden_by = name_of(battle, shot.sight.blocker)
            raise Refusal(RULE, f"{shooter.name} cannot see {target.name} past {hidden_by}.")
        if _fights_a_friend(battle, shooter, target):
            raise Refusal(TARGET, f"{target.name} is fighting one of your own warriors.")
        if battle.free_measuring and shot.inches > (reach := _reach(shot.weapon, quick)) + EPSILON:
            away = f"{target.name} is {inches_against(shot.inches, reach)} away"
            raise Refusal(RULE, f"{away}, and that shot carries {reach:g}″.")
        others = _open_targets(battle, shooter, shot.inches - CONTACT)
        if nearer := _takes_priority(battle, shooter, shot.weapon, target, quick, others):
            raise Refusal(TARGET, f"{nearer.name} is nearer and no harder to hit, so comes first.")

    def carry_out(self, battle: Battle) -> None:
        shot, quick = self.aim(battle), self._is_quick(battle[self.piece])
        discharge(battle, shot.shooter, shot.weapon, shot.target, quick=quick)
        if shot.scatters:
            _scatter(battle, shot)
        elif shot.inches > _reach(shot.weapon, quick) + EPSILON:
            text = f"{shot.shooter.name}'s shot falls short of {shot.target.name}"
            battle.tell(RULE, text, piece=self.piece, target=self.target, cue="miss")
        elif roll_to_hit(battle, shot.shooter, shot.target.id, shot.to_hit, shot.cover):
            land(battle, shot.shooter, shot.weapon, _whoever_is_hit(battle, shot.target))


def _reach(weapon: Item, quick: bool) -> float:
    return weapon.range / (2 if quick else 1)


def discharge(
    battle: Battle,
    shooter: Warrior,
    weapon: Item,
    target: Warrior | None = None,
    *,
    quick: bool = False,
) -> None:
    """Spend his shot, which gives him away."""
    battle.seal()
    battle.unveil(shooter.id, RULE, f"{shooter.name} shows himself to shoot")
    battle.unmark(shooter.id, "hidden")
    if shooter.secret:  # As he was: until now he has spotted nobody.
        spot_the_hidden(battle)
    battle.did(shooter.id, "quick-shot" if quick and not shooter.has("quick-shot") else "shot")
    if "reload" in weapon.rules or "scatter" in weapon.rules:
        battle.change(shooter.id, fired=shooter.fired | {weapon.name: battle.state.turn})
    battle.after_shot(battle[shooter.id], target)


def roll_to_hit(
    battle: Battle, shooter: Warrior, target: str, needs: Target, cover: str = ""
) -> bool:
    """Roll for a shot at a piece or at terrain."""
    whom = battle[target].name if target in battle.pieces else f"the {battle.terrain[target].name}"
    (face,) = battle.throw(RULE, D6)
    roll = Roll(D6, (face,), needs.met_by(face), needs, needs.chance())
    text = f"{shooter.name} shoots and {'hits' if roll else 'misses'} {whom}"
    if cover and face == needs.needed - 1:
        text = f"{shooter.name} shoots at {whom}, but the cover stops it"
    battle.tell(RULE, text, roll, piece=shooter.id, target=target, cue="shot" if roll else "miss")
    return bool(roll)


def _whoever_is_hit(battle: Battle, target: Warrior) -> PieceId:
    """A shot into other warbands' combat hits the target or one of his opponents, at random."""
    crowd = (target.id, *target.touching)
    if len(crowd) == 1:
        return target.id

    def text(roll: Roll) -> str:
        return f"In the press, the shot finds {battle[crowd[roll.total - 1]].name}"

    return crowd[battle.roll("mordheim.multiplayer", Dice(1, len(crowd)), None, text).total - 1]


def land(battle: Battle, shooter: Warrior, weapon: Item, piece: PieceId) -> None:
    attack = missile(shooter, weapon, battle[piece], None)
    suffer(battle, piece, [attack], shooter.id)
    if attack.fire:
        ignite(battle, piece)


def in_the_blast(battle: Battle, shot: Aim) -> list[Warrior]:
    """Everyone, friend or foe, on the line of a blunderbuss and not behind scenery."""
    start, toward = shot.shooter.centre, shot.target.centre
    half = _SCATTER_WIDTH / 2
    line = step(start, toward, shot.shooter.radius + half), step(start, toward, shot.weapon.range)
    return [
        it
        for it in battle.near(shot.shooter, shot.weapon.range)
        if it.seat is not None
        and first_within(Disc(line[0], half), line, it, 0)
        and battle.sees(shot.shooter, it)
    ]


def _scatter(battle: Battle, shot: Aim) -> None:
    shooter, hit = shot.shooter, in_the_blast(battle, shot)
    detail = f"It hits {', '.join(it.name for it in hit) or 'nobody'}"
    text = f"{shooter.name} fires the {shot.weapon.name}"
    battle.tell(RULE, text, detail=detail, piece=shooter.id, target=shot.target.id, cue="shot")
    for warrior in hit:
        if not battle.decided:
            land(battle, shooter, shot.weapon, warrior.id)


def legal_shots(battle: Battle, shooter: Warrior) -> Iterator[Shoot]:
    """Each shot that he may take and that is not known to be hopeless, nearest target first."""
    for weapon in ready_weapons(battle, shooter):
        measured, layout = battle.free_measuring, battle.state.setup.layout
        speeds = (False, True) if "quick" in weapon.rules and not shooter.spent else (False,)
        reach = weapon.range if measured else layout.width + layout.height
        passed: list[Warrior] = []
        for target in _open_targets(battle, shooter, reach):
            for quick in (True,) if shooter.has("quick-shot") else speeds:
                worth_it = not measured or _could_hit(battle, shooter, weapon, target, quick)
                if worth_it and not _takes_priority(battle, shooter, weapon, target, quick, passed):
                    yield Shoot(shooter.id, target.id, weapon.name, quick)
            passed.append(target)


def _could_hit(
    battle: Battle, shooter: Warrior, weapon: Item, target: Warrior, quick: bool
) -> bool:
    """Finding cover takes a careful look, so it is left until it makes the difference."""
    if not within(shooter, target, _reach(weapon, quick)):
        return False
    in_cover = needed_to_hit(shooter, weapon, target, gap(shooter, target), "any", quick)
    if "scatter" in weapon.rules or in_cover.needed < NEVER:
        return True
    return aim(battle, shooter, weapon, target, quick).to_hit.needed < NEVER
