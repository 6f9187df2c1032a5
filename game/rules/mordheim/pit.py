"""The bout that a Hero sold to the pits must fight."""

from msgspec.structs import replace

from game.engine.dice import D6, Target
from game.rules.mordheim import attacks
from game.rules.mordheim.attacks import NEVER, Fighter
from game.rules.mordheim.battle import Battle
from game.rules.mordheim.gear import item
from game.rules.mordheim.hands import grips
from game.rules.mordheim.warriors import Profile, Warrior

RULE = "mordheim.pit-fight"
_MOST_ROUNDS = 20
_PIT_FIGHTER = Warrior(
    id="pit-fighter",
    name="The Pit Fighter",
    seat=None,
    art="flail",
    rank="Pit Fighter",
    profile=Profile(4, 4, 3, 4, 4, 1, 4, 2, 7),
    gear=("morning star",),
)


def wins_in_the_pit(battle: Battle, hero: Warrior) -> bool:
    """They trade blows until one has no Wounds left. A Hero who cannot finish it loses."""
    rested = replace(hero, stance="standing", conditions=(), deeds=())
    pair = sorted((_PIT_FIGHTER, rested), key=lambda it: -it.profile.initiative)
    wounds = {it.id: it.profile.wounds for it in pair}
    for _ in range(_MOST_ROUNDS):
        for attacker, defender in (pair, pair[::-1]):
            wounds[defender.id] -= _round(battle, hero, _armed(attacker), _armed(defender))
            if wounds[defender.id] <= 0:
                return attacker.id == hero.id
        pair = [replace(it, conditions=("fighting",)) for it in pair]
    return False


def _armed(warrior: Warrior) -> Fighter:
    held = (tuple(map(item, grip)) for grip in grips(warrior))
    grip = next(it for it in held if not any("sidearm" in each.rules for each in it))
    return Fighter(warrior, grip, warrior.profile.weapon_skill)


def _round(battle: Battle, hero: Warrior, attacker: Fighter, defender: Fighter) -> int:
    """The wounds that one side's attacks cause."""

    def rolls(needs: Target | None, who: Fighter, success: str, failure: str) -> bool:
        if needs is None or needs.needed >= NEVER:
            return needs is None
        text = f"{who.warrior.name} {success}", f"{who.warrior.name} {failure}"
        return bool(battle.roll(RULE, D6, needs, text, seat=hero.seat))

    blows = [attacks.blow(attacker, it, defender) for it in attacks.weapons_struck(attacker)]
    return sum(
        rolls(it.to_hit, attacker, "hits", "misses")
        and rolls(it.to_wound, attacker, "wounds", "fails to wound")
        and not rolls(it.save, defender, "makes the save", "fails the save")
        for it in blows
    )
