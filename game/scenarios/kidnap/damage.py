"""Damaging tents: cutting, fire, collapse, and getting out from under the canvas."""

from functools import cache, partial
from math import dist
from typing import ClassVar

from msgspec.structs import replace

from game.board.bases import Disc
from game.board.measure import gap, nearest, within
from game.board.sight import sees
from game.board.spots import nearest_free, rim
from game.engine.actions import Action, Decision, Done, Option, Pick
from game.engine.dice import D6, Modifier, Target
from game.engine.errors import Refusal
from game.engine.records import PieceId, Point, RuleId, TerrainId
from game.engine.steps import Ask
from game.engine.terrain import Terrain
from game.rules.mordheim import aiming, fire, shooting
from game.rules.mordheim.attacks import (
    Fighter,
    initiative_test,
    strength_bonus,
    weapons_struck,
    wound_target,
)
from game.rules.mordheim.battle import BESIDE, Battle, refuse
from game.rules.mordheim.gear import Item, item
from game.rules.mordheim.hands import Grip, grips
from game.rules.mordheim.hiding import spot_the_hidden
from game.rules.mordheim.movement import note_who_is_wary
from game.rules.mordheim.orders import Order
from game.rules.mordheim.warriors import Warrior
from game.scenarios.kidnap.canvas import pitched, with_hole
from game.scenarios.kidnap.facts import ATTACKER, VICTIM, camp, her_wreck
from game.scenarios.kidnap.secrets import lay_open, look_around
from game.scenarios.kidnap.tents import clear_of_tents, floor, is_closed, openings, tents
from game.scenarios.kidnap.victim import victim

CUT, FIRE, ESCAPE, DIG_OUT = "tent.cut", "tent.fire", "tent.escape", "victim.dig-out"
TOUGHNESS, WOUNDS = 2, 4
SCORCH = 2
"""The Wounds that fire takes at a time: canvas is flammable, so each counts double."""
_BUSY = frozenset(("fought", "cut", "stupefied", "burning", "tangled"))


def blades(battle: Battle, warrior: Warrior) -> list[Item]:
    """The weapon of each attack that he can make on canvas, armed as best he can be for it."""
    best: list[Item] = []
    for held in _bladed(grips(warrior)):
        cuts = [it for it in weapons_struck(Fighter(warrior, held, 0)) if "cuts" in it.rules]
        if len(cuts) > len(best) and not any(battle.bars_weapon(warrior, it) for it in held):
            best = cuts
    return best


@cache
def _bladed(ways: tuple[Grip, ...]) -> list[tuple[Item, ...]]:
    held = (tuple(map(item, grip)) for grip in ways)
    return [each for each in held if any("cuts" in it.rules for it in each)]


def slashes(battle: Battle, warrior: Warrior) -> list[Target]:
    """What each of those attacks needs to wound a tent."""
    return [
        wound_target(warrior.profile.strength, TOUGHNESS, strength_bonus(warrior, it), it.label)
        for it in blades(battle, warrior)
    ]


def chance_of_cuts(battle: Battle, warrior: Warrior, at_least: int) -> float:
    counts = [1.0]
    for chance in (it.chance() for it in slashes(battle, warrior)):
        pairs = zip([*counts, 0.0], [0.0, *counts], strict=True)
        counts = [same * (1 - chance) + fewer * chance for same, fewer in pairs]
    return sum(counts[at_least:])


def canvas_beside(battle: Battle, warrior: Warrior) -> Terrain | None:
    """The tent that he would slash: the nearest, but an unsearched one for a raider who still
    seeks the captive."""
    nearest_open = None
    for part in battle.land.screens_near(warrior, BESIDE):
        if part.kind == "canvas":
            tent = battle.terrain[part.id]
            if warrior.seat != ATTACKER or is_closed(tent) or victim(battle):
                return tent
            nearest_open = nearest_open or tent
    return nearest_open


def is_fit_to_cut(warrior: Warrior) -> bool:
    return warrior.standing and not warrior.has_any(_BUSY)


def cutters(battle: Battle) -> list[Warrior]:
    """Those who could slash a tent now. The unseen do not: asking would give them away."""
    return [
        it
        for it in battle.warriors(battle.state.seat)
        if is_fit_to_cut(it)
        and not (it.touching or it.secret)
        and canvas_beside(battle, it)
        and blades(battle, it)
    ]


class CutCanvas(Ask[Battle], frozen=True, tag="tent.cut-canvas"):
    def decision(self, battle: Battle) -> Decision:
        able = cutters(battle)
        cuts = (Option(f"{it.name} cuts", Pick(it.id)) for it in able)
        return Decision(
            battle.state.seat,
            CUT,
            "A warrior with a blade who stands against a tent may slash it open.",
            "piece",
            (Option("Leave the tents", Done()), *cuts),
            tuple(it.id for it in able),
        )

    def answer(self, battle: Battle, action: Action) -> None:
        if isinstance(action, Pick) and (tent := canvas_beside(battle, battle[action.piece])):
            battle.then(self)
            _cut(battle, battle[action.piece], tent.id)


def _cut(battle: Battle, warrior: Warrior, key: TerrainId) -> None:
    """Each blow hits. All of his wounds open the canvas at the same place."""
    battle.did(warrior.id, "cut")
    battle.unmark(warrior.id, "hidden")
    name = battle.terrain[key].name
    text = f"{warrior.name} slashes the {name}", f"{warrior.name} fails to cut the {name}"
    for needs in slashes(battle, warrior):
        if battle.terrain[key].look == "collapsed":
            return
        if battle.roll(CUT, D6, needs, text, piece=warrior.id, target=key, cue="blow"):
            battle.put_terrain(with_hole(battle.terrain[key], warrior.centre))
            _damage(battle, key, 1, CUT)
            text = f"{warrior.name} slashes the {name} again", f"{warrior.name} cuts no further"
            for other in (warrior, *battle.warriors(ATTACKER)):
                look_around(battle, other)


def _damage(battle: Battle, key: TerrainId, wounds: int, rule: RuleId) -> None:
    lost = min(camp(battle).damage.get(key, 0) + wounds, WOUNDS)
    battle.note(damage=camp(battle).damage | {key: lost})
    if lost < WOUNDS:
        text = f"The {battle.terrain[key].name} has {WOUNDS - lost} of {WOUNDS} Wounds left"
        battle.tell(rule, text, target=key)
    else:
        collapse(battle, battle.terrain[key])
    spot_the_hidden(battle)


def collapse(battle: Battle, tent: Terrain) -> None:
    inside = lay_open(battle, tent)
    battle.put_terrain(pitched(replace(tent, look="collapsed")))
    battle.note(burning=tuple(it for it in camp(battle).burning if it != tent.id))
    battle.tell("tent.collapse", f"The {tent.name} collapses", target=tent.id, cue="collapse")
    for warrior in inside:
        stance = "standing" if warrior.stance == "fleeing" else warrior.stance
        battle.place(warrior.id, None, stance=stance)
        battle.unmark(warrior.id, "hidden", "tangled")
        battle.mark(warrior.id, "trapped")
        battle.note(trapped=camp(battle).trapped | {warrior.id: tent.id})
        text = f"{warrior.name} is trapped under the canvas"
        battle.tell("tent.collapse", text, piece=warrior.id, removed=True)


def try_to_escape(battle: Battle) -> None:
    """In his own recovery phase, each warrior under a fallen tent tests to crawl out."""
    for piece in camp(battle).trapped:
        warrior = battle[piece]
        if piece == VICTIM or warrior.seat != battle.state.seat or warrior.fate or warrior.fallen:
            continue
        needs = initiative_test(warrior)
        text = f"{warrior.name} finds a way out", f"{warrior.name} stays trapped"
        if battle.roll(ESCAPE, D6, needs, text, piece=piece):
            _emerge(battle, warrior, None, ESCAPE, f"{warrior.name} crawls free")


def _emerge(battle: Battle, warrior: Warrior, near: Point | None, rule: RuleId, text: str) -> None:
    """Place him beside the wreck: by its door, unless another point is given."""
    wreck = battle.terrain[camp(battle).trapped[warrior.id]]
    near = near or openings(wreck)[0].at
    table = battle.table()

    def allowed(at: Point) -> bool:
        clear = table.fits(warrior.placed(at)) and clear_of_tents(battle, warrior.placed(at))
        return clear and not any(table.touching(warrior.placed(at)))

    beside = sorted(rim(floor(wreck), warrior.radius + 0.02, near), key=partial(dist, near))
    at = next(filter(allowed, beside), None)
    at = at or nearest_free(table, warrior.placed(near), near, table.width, allowed=allowed)
    if at is not None:
        battle.note(trapped={k: it for k, it in camp(battle).trapped.items() if k != warrior.id})
        battle.unmark(warrior.id, "trapped")
        battle.station(warrior.id, at, rule, text)
        if rule == ESCAPE:
            note_who_is_wary(battle, [battle[warrior.id]])
        spot_the_hidden(battle)
        battle.after_move(battle[warrior.id])


class DigOut(Order, frozen=True, tag="victim.dig-out"):
    """Pull the captive from under a fallen tent, instead of shooting."""

    phase: ClassVar[str] = "shooting"

    piece: PieceId

    def check(self, battle: Battle) -> None:
        refuse(why_not_dig(battle, battle.own(self.piece, DIG_OUT)))

    def carry_out(self, battle: Battle) -> None:
        digger, victim = battle[self.piece], battle[VICTIM]
        battle.did(digger.id, "shot")
        battle.unmark(digger.id, "hidden")
        text = f"{digger.name} pulls {victim.name} from the wreck"
        _emerge(battle, victim, digger.centre, DIG_OUT, text)


def why_not_dig(battle: Battle, warrior: Warrior) -> Refusal | None:
    if (wreck := her_wreck(battle)) is None:
        return Refusal(DIG_OUT, "The captive is not under a fallen tent.")
    if warrior.has("animal"):
        return Refusal(DIG_OUT, f"{warrior.name} has no hands to dig with.")
    if warrior.secret or warrior.has("quick-shot") or shooting.why_not_shoot(battle, warrior):
        return Refusal(DIG_OUT, f"Digging takes a shot, and {warrior.name} has none to give up.")
    if not within(warrior, floor(wreck), BESIDE):
        return Refusal(DIG_OUT, f"{warrior.name} must touch the fallen tent to dig.")
    return None


class Torch(Order, frozen=True, tag="tent.torch"):
    """Shoot a fire weapon at a tent."""

    phase: ClassVar[str] = "shooting"

    piece: PieceId
    tent: TerrainId

    def check(self, battle: Battle) -> None:
        shooter = battle.own(self.piece, FIRE)
        refuse(shooting.why_not_shoot(battle, shooter))
        refuse(why_not_torch(battle, shooter, self.tent))

    def needs(self, battle: Battle) -> Target:
        shooter, tent = battle[self.piece], battle.terrain[self.tent]
        large = Modifier(1, "Large target", aiming.RULE)
        weapon = _fire_weapons(battle, shooter)[0]
        return aiming.shot_target(shooter, weapon, gap(shooter, floor(tent)), large)

    def wounds(self, battle: Battle) -> Target:
        return wound_target(_fire_weapons(battle, battle[self.piece])[0].own_strength, TOUGHNESS)

    def carry_out(self, battle: Battle) -> None:
        shooter, tent, needs = battle[self.piece], battle.terrain[self.tent], self.needs(battle)
        weapon, wounds = _fire_weapons(battle, shooter)[0], self.wounds(battle)
        shooting.discharge(battle, shooter, weapon)
        if not within(shooter, floor(tent), weapon.range):
            text = f"{shooter.name}'s shot falls short of the {tent.name}"
            battle.tell(FIRE, text, piece=shooter.id, target=tent.id, cue="miss")
        elif shooting.roll_to_hit(battle, shooter, tent.id, needs):
            _scorch(battle, tent, wounds)
            if battle.terrain[tent.id].look != "collapsed" and tent.id not in camp(battle).burning:
                _ignite(battle, tent)


def _fire_weapons(battle: Battle, warrior: Warrior) -> list[Item]:
    return [it for it in shooting.ready_weapons(battle, warrior) if "fire" in it.rules]


@cache
def _carries_fire(gear: tuple[str, ...]) -> bool:
    return any("fire" in item(name).rules for name in gear)


def why_not_torch(battle: Battle, shooter: Warrior, key: TerrainId) -> Refusal | None:
    tent = next((it for it in tents(battle) if it.id == key), None)
    if tent is None or not battle.option("tent_damage"):
        return Refusal(
            FIRE, "Only a standing tent can be set alight, and only with tent damage on."
        )
    if not (weapons := _fire_weapons(battle, shooter)):
        return Refusal(FIRE, f"{shooter.name} has no fire weapon ready; other shots do nothing.")
    if battle.free_measuring and not within(shooter, floor(tent), weapons[0].range):
        return Refusal(FIRE, f"The {tent.name} is out of range.")
    question = "sees a tent", shooter.at, shooter.radius, key
    if not battle.recall(question, _sees_tent, battle, shooter, tent):
        return Refusal(FIRE, f"{shooter.name} cannot see the {tent.name}.")
    return None


def _sees_tent(battle: Battle, shooter: Warrior, tent: Terrain) -> bool:
    marks = nearest(shooter.centre, floor(tent)).point, *floor(tent).points
    return any(sees(battle.land, shooter, Disc(it), ignore=(tent.id,)) for it in marks)


def _ignite(battle: Battle, tent: Terrain) -> None:
    text = f"The flames take hold of the {tent.name}", f"The {tent.name} does not catch"
    if battle.roll(FIRE, D6, fire.CATCHES, text, seat=battle.state.seat, target=tent.id):
        battle.note(burning=(*camp(battle).burning, tent.id))
        battle.tell(FIRE, f"The {tent.name} is ablaze", target=tent.id, cue="fire")


def _scorch(battle: Battle, tent: Terrain, needs: Target) -> None:
    """A hit from fire."""
    text = f"Fire eats into the {tent.name}", f"The {tent.name} is only singed"
    if battle.roll("mordheim.wound", D6, needs, text, target=tent.id, cue="fire"):
        _damage(battle, tent.id, SCORCH, FIRE)


def burn_tents(battle: Battle) -> None:
    """In the defender's recovery phase, each fire goes out or does its harm."""
    for key in camp(battle).burning:
        tent = battle.terrain[key]
        text = f"The fire on the {tent.name} goes out", f"The {tent.name} burns on"
        if battle.roll("mordheim.douse", D6, fire.GOES_OUT, text, target=key):
            battle.note(burning=tuple(it for it in camp(battle).burning if it != key))
        else:
            _scorch(battle, tent, wound_target(fire.STRENGTH, TOUGHNESS))


def shooting_options(battle: Battle) -> list[Option]:
    own = battle.warriors(battle.state.seat)
    options = []
    if VICTIM in camp(battle).trapped:
        diggers = (it for it in own if why_not_dig(battle, it) is None)
        options += [Option(f"{it.name} digs her out", DigOut(it.id)) for it in diggers]
    for shooter in [it for it in own if _carries_fire(it.gear) and _fire_weapons(battle, it)]:
        for tent in tents(battle):
            if why_not_torch(battle, shooter, tent.id) is None:
                label = f"{shooter.name} fires the {tent.name}"
                options.append(Option(label, Torch(shooter.id, tent.id), "Try to burn it down."))
    return options
