"""Playing on from a position: whether it could arise, and the steps that take it up."""

from game.board.measure import within
from game.engine.errors import Refusal
from game.rules.alkemy.activation import Act
from game.rules.alkemy.alchemy import MOST_CONCENTRATION, capacity
from game.rules.alkemy.battle import REACH, Battle
from game.rules.alkemy.miniatures import RADIUS, Miniature
from game.rules.alkemy.sight import name_of
from game.rules.alkemy.turn import EndTurn, Go, NextGo, roll_initiative


def take_up(battle: Battle) -> None:
    """Enemies in contact are in combat. At Reach, it is enough that one lists the other."""
    for miniature in battle.pieces.values():
        _check_figures(battle, miniature)
    for miniature in battle.pieces.values():
        _check_place(battle, miniature)
    _check_cards(battle)
    for piece, foes in [(it.id, it.foes) for it in battle.pieces.values() if it.at is not None]:
        listed_by = [it.id for it in battle.pieces.values() if piece in it.foes]
        battle.update_combats(piece, (*foes, *listed_by))
    if battle.state.phase == "initiative":
        roll_initiative(battle)
    elif battle.state.phase == "score":
        battle.then(EndTurn())
    elif battle.active():
        for miniature in battle.active():
            battle.change(miniature.id, activated=True)
        battle.then(Act(), NextGo())
    else:
        battle.then(Go())


def _check_figures(battle: Battle, miniature: Miniature) -> None:
    name, profile = miniature.name, miniature.profile
    if miniature.seat not in battle.seats or miniature.radius != RADIUS:
        raise Refusal("alkemy.measuring", f"{name} must belong to a side and have a 1.2″ base.")
    if miniature.damage < 0 or miniature.life < 0 or (miniature.at is None) == bool(miniature.life):
        reason = f"{name} must be on the table while it has life left, and off it once it has none."
        raise Refusal("alkemy.damage", reason)
    if not 0 <= miniature.ap <= profile.ap:
        raise Refusal("alkemy.action-points", f"{name} has from 0 to {profile.ap} action points.")
    alchemy = profile.alchemy
    stores = (
        ("stones", miniature.stones, alchemy.stones if alchemy else 0),
        ("components", miniature.components, capacity(miniature)),
        ("concentration", miniature.concentration, MOST_CONCENTRATION if alchemy else 0),
    )
    for what, held, most in stores:
        if not 0 <= held <= most:
            raise Refusal("alkemy.cast", f"{name} cannot have {held} {what}: the most is {most}.")


def _check_place(battle: Battle, miniature: Miniature) -> None:
    name = miniature.name
    if miniature.at is not None:
        if not battle.table.on_table(miniature):
            raise Refusal("alkemy.terrain", f"{name} is not wholly on the table.")
        if overlapped := battle.table.overlaps(miniature):
            raise Refusal("alkemy.terrain", f"{name} overlaps {name_of(battle, overlapped[0])}.")
    for key in miniature.foes:
        foe = battle.pieces.get(key)
        standing = foe is not None and battle.stands(key, miniature.id)
        if not (foe and standing and foe.seat != miniature.seat and within(miniature, foe, REACH)):
            raise Refusal("alkemy.fight", f"{name} cannot be in combat with {key}.")


def _check_cards(battle: Battle) -> None:
    for seat in battle.seats:
        if not battle.on_table(seat):
            reason = f"{battle.side_name(seat)} needs at least one miniature on the table."
            raise Refusal("alkemy.turn", reason)
        cards = [it.card for it in battle.on_table(seat)]
        for miniature in reversed(battle.on_table(seat)):
            if cards.count(miniature.card) > miniature.profile.per_card:
                # A miniature copied in a position brings the original's card with it.
                cards.remove(miniature.card)
                battle.change(miniature.id, card=f"{miniature.id}-own")
    active = battle.active()
    acting = battle.state.phase == "actions"
    strays = any(it.seat != battle.state.seat or it.at is None for it in active)
    if active and (strays or not acting or len({it.card for it in active}) > 1):
        raise Refusal("alkemy.activation", "Only one card, of the side to go, can be active.")
