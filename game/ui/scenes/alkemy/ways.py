"""The ways in which a miniature can act on another, one of which a click on that other takes."""

from collections.abc import Callable, Iterator
from functools import partial

from msgspec import Struct

from game.engine.actions import Action
from game.engine.records import PieceId
from game.rules.alkemy.authority import Command
from game.rules.alkemy.battle import REACH, Battle
from game.rules.alkemy.blows import held_off
from game.rules.alkemy.casting import Cast
from game.rules.alkemy.charges import STEALTH_RANGE, Charge, Engage
from game.rules.alkemy.combat import Fight
from game.rules.alkemy.formulas import FORMULAS
from game.rules.alkemy.miniatures import Miniature
from game.rules.alkemy.shooting import Shoot
from game.ui.scenes.alkemy.intents import Aimed
from game.ui.scenes.marks import inches


class Way(Struct, frozen=True):
    label: str
    deed: str
    """Ends the prompt: "click a ringed enemy to charge it"."""
    hint: str
    order: Callable[[PieceId], Aimed]
    on: str = "enemy"
    """Or "friend"; or "aura", for a formula that needs no target."""

    @property
    def is_attack(self) -> bool:
        return self.label in ("Charge", "Shoot", "Fight", "Engage")

    def gives(self, order: Action) -> bool:
        """Whether that is an order of its kind, at any target."""
        own = self.order("")
        if isinstance(own, Cast) and isinstance(order, Cast):
            return own.formula == order.formula
        return type(own) is type(order)

    @property
    def verb(self) -> str:
        return self.label.lower() if self.is_attack or self.label == "Command" else "cast it"


def ways_of(battle: Battle, miniature: Miniature) -> list[Way]:
    """The usual one comes first."""
    attacks = _in_combat(battle, miniature) if miniature.foes else _at_a_distance(battle, miniature)
    return [*attacks, *_arts(miniature)]


def _in_combat(battle: Battle, miniature: Miniature) -> list[Way]:
    hint = "One exchange of combat cards"
    fight = Way("Fight", "fight it", hint, partial(Fight, miniature.id))
    hint = "Close into base contact, with a free combat card"
    engage = Way("Engage", "engage it", hint, partial(Engage, miniature.id))
    held = all(held_off(miniature, it) for it in battle.adversaries(miniature))
    return [engage, fight] if held and not miniature.halted else [fight, engage]


def to_charge(battle: Battle, miniature: Miniature, *, contact: bool = False) -> str:
    """The deed of a charge. Reach adds nothing to one that goes on into contact."""
    furthest = miniature.profile.charge + REACH * (miniature.has("reach") and not contact)
    proviso = "it is" if battle.free_measuring else "you judge it"
    deed = f"charge it, if {proviso} within {inches(furthest)}"
    stealthy = any(it.has("stealth") for it in battle.on_table(1 - miniature.seat))
    if stealthy and furthest > STEALTH_RANGE:
        deed += f" ({inches(STEALTH_RANGE)} if it has Stealth)"
    return deed


def _at_a_distance(battle: Battle, miniature: Miniature) -> list[Way]:
    profile, hint = miniature.profile, "Into combat, for a free attack with a bonus die"
    charge = Way("Charge", to_charge(battle, miniature), hint, partial(Charge, miniature.id))
    if profile.weapon is None:
        return [charge]
    hint = f"{profile.weapon.name.capitalize()}, range {inches(profile.weapon.range)}"
    shoot = Way("Shoot", "shoot it", hint, partial(Shoot, miniature.id))
    shooter = profile.weapon.range > profile.run or miniature.halted
    return [shoot, charge] if shooter else [charge, shoot]


def _arts(miniature: Miniature) -> Iterator[Way]:
    for key in miniature.profile.alchemy.formulas if miniature.profile.alchemy else ():
        formula = FORMULAS[key]
        hint = (
            f"{formula.summary}. {inches(formula.range)}; concentration {formula.level}; "
            f"components {formula.components}, or stones in their place"
        )
        order = partial(Cast, miniature.id, key)
        yield Way(formula.name, f"cast {formula.name} on it", hint, order, formula.on)
    if miniature.has("authority"):
        hint = "A friend takes one action, and neither pays for it"
        yield Way(
            "Command", "give it a free action", hint, partial(Command, miniature.id), "friend"
        )
