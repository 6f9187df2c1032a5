"""Which energy screen to have up. The scenario's fleets have none, but a player's own may."""

from msgspec.structs import replace

from game.ai.players import Choice
from game.rules.knight_hawks.actions import RaiseScreen
from game.rules.knight_hawks.battle import Battle
from game.rules.knight_hawks.screens import screens_to_raise, working_defenses
from game.rules.knight_hawks.ships import Ship, system_name
from game.rules.knight_hawks.tables import MASK, WEAPONS, code_of
from game.rules.knight_hawks.to_hit import Attack, is_halved, percent


def change_screen(battle: Battle, ship: Ship) -> Choice | None:
    """To the one that stops most of what the enemy can still fire, if that is not up."""
    spare = [it for it in screens_to_raise(ship) if it != MASK]
    if not spare:
        return None
    enemies = battle.fleet(1 - battle.state.seat)
    weapons = [code_of(system) for it in enemies for system in it.ready_weapons]

    def harm(screen: str) -> float:
        defenses = working_defenses(replace(ship, screen=screen))
        attacks = (Attack(it, defenses=defenses) for it in weapons)
        return sum(
            percent(it) * WEAPONS[it.weapon].mean_damage / (1 + is_halved(it)) for it in attacks
        )

    if (best := min((ship.screen, *spare), key=harm)) == ship.screen:
        return None
    reason = f"The {system_name(best)} does most against the enemy's weapons."
    return Choice(RaiseScreen(ship.id, best), reason)
