"""Defensive and offensive fire: a side declares all its shots, and then they are rolled."""

from collections.abc import Iterator
from random import Random
from typing import Any

from game.engine.actions import Action, Decision, Done, Option
from game.engine.errors import Refusal
from game.engine.steps import Ask, Step
from game.engine.wording import counted
from game.rules.knight_hawks.actions import DONE, SUGGESTED, Fire
from game.rules.knight_hawks.advice import best_volley
from game.rules.knight_hawks.attacks import Evasion, Interception, RollToHit
from game.rules.knight_hawks.battle import DEFENSIVE_FIRE, Battle
from game.rules.knight_hawks.ships import system_name
from game.rules.knight_hawks.tables import weapon_of
from game.rules.knight_hawks.weapons import Aim, firing_seat, possible_shots, take_aim

_OPTIONS = (
    Option("Fire all at best targets", SUGGESTED, "Each weapon fires where it should do most."),
    Option("Hold fire", DONE),
)


class DeclareFire(Ask[Battle], frozen=True, tag="hawks.declare-fire"):
    def forced(self, battle: Battle) -> Action | None:
        return None if next(possible_shots(battle), None) else DONE

    def decision(self, battle: Battle) -> Decision:
        seat = firing_seat(battle)
        ships = tuple(it.ship for it in possible_shots(battle, one_a_ship=True))
        if battle.state.phase == DEFENSIVE_FIRE:
            prompt = "Declare your shots at the ships that moved, anywhere along their paths."
            return Decision(seat, _rule(battle), prompt, "option", _OPTIONS, ships, reaction=True)
        prompt = "Declare all your shots before any is rolled."
        options = _OPTIONS + battle.special_orders()
        return Decision(seat, _rule(battle), prompt, "option", options, ships)

    def check(self, battle: Battle, action: Action) -> None:
        if isinstance(action, Fire):
            volley(battle, action)
        elif not (isinstance(action, Done) or action == SUGGESTED or battle.is_special(action)):
            raise Refusal("hawks.sequence", "That must wait, as shots are being declared now.")

    def answer(self, battle: Battle, action: Action) -> None:
        if isinstance(action, Fire):
            _open_fire(battle, volley(battle, action))
        elif action == SUGGESTED:
            _open_fire(battle, volley(battle, best_volley(battle)))
        elif not isinstance(action, Done):
            battle.then(self)
            battle.obey(action)

    def candidates(self, battle: Battle, rng: Random) -> Iterator[Action]:
        shots = list(possible_shots(battle))
        rng.shuffle(shots)
        one_each = {(it.ship, it.weapon): it for it in shots}.values()
        yield Fire(tuple(it for it in one_each if rng.random() < 0.7))
        yield from (SUGGESTED, DONE)


def volley(battle: Battle, order: Fire) -> list[Aim]:
    """The declared shots as they would be fired, or the `Refusal` of the first illegal one."""
    aimed: dict[tuple[str, str], Aim] = {}
    for shot in order.shots:
        if (shot.ship, shot.weapon) in aimed:
            name = f"{shot.ship}'s {system_name(shot.weapon)}"
            raise Refusal("hawks.declaring", f"{name} can fire only once in a phase.")
        aimed[shot.ship, shot.weapon] = take_aim(battle, shot)
    return list(aimed.values())


def _rule(battle: Battle) -> str:
    defensive = battle.state.phase == DEFENSIVE_FIRE
    return "hawks.defensive-fire" if defensive else "hawks.offensive-fire"


def _open_fire(battle: Battle, aimed: list[Aim]) -> None:
    if not aimed:
        return
    steps: list[Step[Any]] = []
    warned = set()
    for shot, attack in aimed:
        weapon = weapon_of(shot.weapon)
        if "LTD" in weapon.limits:
            battle.change(shot.ship, rounds=battle.pieces[shot.ship].spending(shot.weapon))
        if weapon.evadable and shot.target not in warned:
            warned.add(shot.target)
            steps.append(Evasion(shot, attack.range, attack.head_on))
        next_step = Interception if weapon.interceptor else RollToHit
        steps.append(next_step(shot, attack.range, attack.head_on))
    seat = firing_seat(battle)
    text = f"{battle.state.phase.capitalize()} fire: {counted(len(aimed), 'shot')} declared"
    battle.seal()
    battle.tell(_rule(battle), text, seat=seat, detail=battle.side_name(seat))
    battle.then(*steps)
