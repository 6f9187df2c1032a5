"""Setting up the camp: tents, decoys, secret deployment and the attacker's edge."""

from collections.abc import Iterator, Sequence
from itertools import cycle, islice
from math import ceil, dist, tau
from random import Random

from msgspec.structs import replace

from game.board.lines import polar
from game.board.measure import EPSILON
from game.board.placing import connected, crowded_by
from game.board.table import Table
from game.engine.actions import Action, Choose, Decision, Done, Option
from game.engine.dice import TWO_D6, Dice, Roll, at_most
from game.engine.errors import BadInput, Refusal
from game.engine.records import Point
from game.engine.steps import Ask
from game.engine.terrain import Layout, Terrain
from game.rules.mordheim.battle import Battle
from game.rules.mordheim.facts import Area, middle_of
from game.rules.mordheim.gear import carried
from game.rules.mordheim.setup import (
    AUTO,
    MAKE_DO,
    Deploy,
    NoRoom,
    Place,
    Placing,
    Station,
    deploy_near,
)
from game.rules.mordheim.warriors import Warrior, base_radius
from game.scenarios.kidnap.facts import ATTACKER, DEFENDER, VICTIM, camp
from game.scenarios.kidnap.secrets import room_inside
from game.scenarios.kidnap.tents import fits_the_door, floor, occupants, openings, tents

RULE, SECRET, COST = "camp.setup", "tent.secret", "tent.cost"
MARGIN, ATTACKER_DEPTH = 18.0, 8.0
FEWEST_TENTS, TENT_PRICE = 2, 20
EDGES = ("west", "north", "east", "south")
_CHOICES = 12
_MOST_REQUIRED = 7
"""As many as are sure to fit the camp of a 48″ table with every door in reach."""


def camp_area(layout: Layout) -> Area:
    return MARGIN, MARGIN, layout.width - MARGIN, layout.height - MARGIN


def edge_area(layout: Layout, edge: str) -> Area:
    width, height, depth = layout.width, layout.height, ATTACKER_DEPTH
    return {
        "west": (0.0, 0.0, depth, height),
        "north": (0.0, 0.0, width, depth),
        "east": (width - depth, 0.0, width, height),
        "south": (0.0, height - depth, width, height),
    }[edge]


def tents_needed(warband: Sequence[Warrior]) -> int:
    """One for every three who sleep: animals and Undead henchmen do not."""
    sleepers = sum(not it.has("animal") and (it.hero or not it.has("undead")) for it in warband)
    return min(max(FEWEST_TENTS, ceil(sleepers / 3)), _MOST_REQUIRED)


def in_the_camp(layout: Layout, tent: Terrain) -> bool:
    left, top, right, bottom = floor(tent).bounds
    return min(left, top, layout.width - right, layout.height - bottom) >= MARGIN - EPSILON


class PitchCamp(Placing, frozen=True, tag="camp.pitch"):
    """The defender pitches the tents that he needs, then any decoys that he can afford."""

    def stock(self, battle: Battle) -> Sequence[Terrain]:
        return [it for it in battle.state.setup.layout.stock if it.kind == "tent"]

    def area(self, battle: Battle) -> Area:
        return camp_area(battle.state.setup.layout)

    def owed(self, battle: Battle) -> int:
        return max(tents_needed(battle.warband(DEFENDER)) - len(tents(battle)), 0)

    def decision(self, battle: Battle) -> Decision:
        if owed := self.owed(battle):
            prompt = f"Pitch your camp inside the marked square: {owed} more to place."
            hint = "If the rest do not fit, the camp is laid out afresh."
            return Decision(
                DEFENDER, RULE, prompt, options=(Option("Pitch it for me", AUTO, hint),)
            )
        prompt = f"Add decoy tents at 20+2D6 GC each from your {camp(battle).purse} GC, or go on."
        return Decision(DEFENDER, COST, prompt, options=(Option("The camp is ready", Done()),))

    def forced(self, battle: Battle) -> Action | None:
        return None if self.owed(battle) or camp(battle).purse >= TENT_PRICE + 2 else Done()

    def why_not_place(self, battle: Battle, terrain: Terrain) -> Refusal | None:
        layout = battle.state.setup.layout
        if not in_the_camp(layout, terrain):
            return Refusal(RULE, "A tent must be wholly 18″ or more from every table edge.")
        if other := crowded_by(terrain, battle.terrain.values(), 0):
            return Refusal(RULE, f"It would overlap the {battle.terrain[other].name}.")
        table = Table(layout, battle.ground, {**battle.terrain, terrain.id: terrain})
        insides = [openings(it)[0].spot(-0.6) for it in (*tents(battle), terrain)]
        if not connected(table, [(1.0, 1.0), *insides], base_radius(25)):
            return Refusal(RULE, "Every tent's door must stay within reach.")
        return None

    def check(self, battle: Battle, action: Action) -> None:
        super().check(battle, AUTO if action == MAKE_DO else action)

    def answer(self, battle: Battle, action: Action) -> None:
        if action == MAKE_DO:
            self.pitch_the_rest(battle, making_do=True)
            if self.owed(battle):
                text = f"{battle.side_name(DEFENDER)} have no room for more tents"
                battle.tell(RULE, text, seat=DEFENDER)
                return
        elif action == AUTO:
            self.pitch_the_rest(battle)
        elif isinstance(action, Place) and (self.owed(battle) or _buys_a_decoy(battle)):
            self._pitch(battle, action)
        else:
            return
        battle.then(self)

    def _pitch(self, battle: Battle, place: Place) -> None:
        battle.put_terrain(tent := self.terrain(battle, place))
        text = f"{battle.side_name(DEFENDER)} pitch the {tent.name}"
        battle.tell(RULE, text, seat=DEFENDER, target=tent.id)

    def pitch_the_rest(self, battle: Battle, *, making_do: bool = False) -> None:
        """Keep what stands if the rest fit round it; otherwise strike the camp and start over."""
        most, afresh, places = self._fullest_camp(battle)
        needed = tents_needed(battle.warband(DEFENDER))
        if most < (1 if making_do else needed):
            raise NoRoom(
                "map: the tents that the defender needs do not fit 18″ from every edge",
                f"There is room for only {most} of the {needed} tents. The rest will be left out."
                * bool(most),
            )
        if afresh:
            _strike_camp(battle)
        for place in places:
            self._pitch(battle, place)

    def _fullest_camp(self, battle: Battle) -> tuple[int, bool, list[Place]]:
        """How many tents it has, whether it is laid out afresh, and those to pitch."""
        best: tuple[int, bool, list[Place]] = len(tents(battle)), False, []
        for attempt in range(_MOST_REQUIRED * 3):
            trial, chosen, afresh = battle.imagined(), [], attempt > 2
            if afresh:
                _strike_camp(trial)
            while self.owed(trial) and (place := self._next_place(trial, Random(attempt))):
                chosen.append(place)
                self._pitch(trial, place)
            if len(tents(trial)) > best[0]:
                best = len(tents(trial)), afresh, chosen
            if not self.owed(trial):
                break
        return best

    def _next_place(self, battle: Battle, rng: Random) -> Place | None:
        """In a ring with its door to the middle if there is room, or else wherever it fits."""
        if not (stock := self.stock(battle)):
            return None
        art = min((it.art for it in stock), key=[it.art for it in tents(battle)].count)
        middle, count = middle_of(self.area(battle)), tents_needed(battle.warband(DEFENDER))
        for n in range(count):
            place = Place(art, polar(middle, tau * n / count, 4.3), 90 + 360 * n / count)
            if self.why_not_place(battle, self.terrain(battle, place)) is None:
                return place
        return self.distinct_place(battle, rng)

    def distinct_place(self, battle: Battle, rng: Random) -> Place | None:
        """Anywhere that fits: for a tent unlike those that stand, and clear of their doors, if
        such a place can be found."""
        standing = [it.art for it in tents(battle)]
        doors = [openings(it)[0].at for it in tents(battle)]
        arts = sorted((it.art for it in self.stock(battle)), key=standing.count)

        def elbow_room(place: Place) -> float:
            return min((dist(place.at, it) for it in doors), default=0)

        places = sorted(islice(self.places(battle, rng), _CHOICES), key=elbow_room, reverse=True)
        others = (replace(place, art=art) for art in arts for place in places)
        fitting = (it for it in others if not self.why_not_place(battle, self.terrain(battle, it)))
        return next(fitting, None)

    def candidates(self, battle: Battle, rng: Random) -> Iterator[Action]:
        owed = self.owed(battle)
        if owed or rng.random() < 0.5:
            yield from self.places(battle, rng)
        yield AUTO if owed else Done()


def _strike_camp(battle: Battle) -> None:
    others = [it for it in battle.terrain.values() if it.kind != "tent"]
    battle.clear_terrain()
    for terrain in others:
        battle.put_terrain(terrain)


def _buys_a_decoy(battle: Battle) -> bool:
    """A price beyond the purse buys nothing, and ends the buying."""
    purse, side = camp(battle).purse, battle.side_name(DEFENDER)
    faces = battle.throw(COST, TWO_D6)
    price, affordable = (
        TENT_PRICE + sum(faces),
        at_most(purse - TENT_PRICE, "What the purse allows"),
    )
    roll = Roll(TWO_D6, faces, price <= purse, affordable, affordable.chance(TWO_D6))
    if roll:
        battle.note(purse=purse - price)
        battle.tell(COST, f"{side} buy a tent for {price} GC", roll, seat=DEFENDER, amount=price)
    else:
        battle.tell(COST, f"{side} cannot afford a tent at {price} GC", roll, seat=DEFENDER)
    return bool(roll)


class DeployDefenders(Deploy, frozen=True, tag="camp.deploy-defenders"):
    """The defender's warband and the captive, all placed unseen."""

    def warriors(self, battle: Battle) -> list[Warrior]:
        return [battle[VICTIM], *super().warriors(battle)]

    def prompt(self) -> str:
        return "Hide the captive in a tent, and place your warriors in the camp or its tents."

    def check(self, battle: Battle, action: Action) -> None:
        super().check(battle, action)
        if action == AUTO and not any(_back_of(battle, it) for it in tents(battle)):
            raise Refusal(SECRET, "Make room for the captive in one of the tents first.")

    def deploy_the_rest(self, battle: Battle) -> None:
        if battle[VICTIM].at is None:
            roomy = [it for it in tents(battle) if _back_of(battle, it)]
            dice = Dice(1, len(roomy))

            def text(roll: Roll) -> str:
                return f"The lot falls on the {roomy[roll.total - 1].name}"

            lot = battle.roll(SECRET, dice, None, text, seat=DEFENDER, seen_by=(DEFENDER,))
            hide_victim(battle, roomy[lot.total - 1])
        post_guards(battle, [it for it in self.waiting(battle) if it.id != VICTIM])

    def candidates(self, battle: Battle, rng: Random) -> Iterator[Action]:
        if battle[VICTIM].at is None and (spot := _back_of(battle, rng.choice(tents(battle)))):
            yield Station(VICTIM, spot)
        yield from super().candidates(battle, rng)


def _back_of(battle: Battle, tent: Terrain) -> Point | None:
    """A place for the captive, as far from the door as there is room."""
    door = openings(tent)[0].at
    back = 1.6 * tent.at[0] - 0.6 * door[0], 1.6 * tent.at[1] - 0.6 * door[1]
    return room_inside(battle, tent, battle[VICTIM], back)


def hide_victim(battle: Battle, tent: Terrain) -> None:
    if (spot := _back_of(battle, tent)) is None:
        raise BadInput(f"map: the {tent.name} is too small to hold the captive")
    text = f"{battle[VICTIM].name} is hidden in the {tent.name}"
    battle.station(VICTIM, spot, SECRET, text, known_to=DEFENDER)


def post_guards(battle: Battle, warriors: list[Warrior]) -> None:
    """One guard in each tent, wherever the captive is, so that none of them points to her. The
    others stand before the doors."""
    indoors = sorted((it for it in warriors if _suits_a_tent(it)), key=lambda it: it.hero)
    indoors = indoors[: len(warriors) // 2]
    for tent, guard in zip(tents(battle), indoors, strict=False):
        unguarded = all(it.id == VICTIM for it in occupants(battle, tent))
        if unguarded and (spot := room_inside(battle, tent, guard, openings(tent)[0].spot(-0.7))):
            text = f"{guard.name} waits in the {tent.name}"
            battle.station(guard.id, spot, SECRET, text, known_to=DEFENDER)
    doors = [openings(it)[0] for it in tents(battle)]
    posts = [door.spot(out, along) for out, along in _POSTS for door in doors]
    outdoors = [it for it in warriors if battle[it.id].at is None]
    for warrior, post in zip(outdoors, cycle(posts)):
        deploy_near(battle, DEFENDER, warrior.id, post, secret=True)


_POSTS = (1.5, 0.7), (2.6, -0.7), (3.6, 0.5)


def _suits_a_tent(warrior: Warrior) -> bool:
    weapons = carried(warrior, "missile") + carried(warrior, "melee")
    handy = all(it.hands == 1 for it in weapons) and fits_the_door(warrior)
    return handy and not warrior.has("leader") and not warrior.has("animal")


class ChooseEdge(Ask[Battle], frozen=True, tag="camp.choose-edge"):
    def decision(self, battle: Battle) -> Decision:
        options = tuple(Option(it.capitalize(), Choose(it)) for it in EDGES)
        return Decision(ATTACKER, RULE, "Choose the table edge to attack from.", options=options)

    def answer(self, battle: Battle, action: Action) -> None:
        for edge in EDGES:
            if action == Choose(edge):
                attack_from(battle, edge)


def attack_from(battle: Battle, edge: str) -> None:
    battle.note(zones=battle.facts.zones | {ATTACKER: edge_area(battle.state.setup.layout, edge)})
    battle.tell(RULE, f"{battle.side_name(ATTACKER)} come from the {edge}", seat=ATTACKER)


class HideVictim(Ask[Battle], frozen=True, tag="camp.hide-victim"):
    """The one decision of a quick set-up."""

    def decision(self, battle: Battle) -> Decision:
        options = tuple(Option(it.name.capitalize(), Choose(it.id)) for it in tents(battle))
        prompt = "Choose, unseen, the tent in which to hide the captive."
        return Decision(DEFENDER, SECRET, prompt, options=options, secret=True)

    def answer(self, battle: Battle, action: Action) -> None:
        for tent in tents(battle):
            if action == Choose(tent.id):
                hide_victim(battle, tent)


def set_up_quickly(battle: Battle) -> None:
    """Keep the map's scenery and its first tents, and deploy both warbands."""
    kept = tents(battle)[: tents_needed(battle.warband(DEFENDER))]
    _strike_camp(battle)
    for tent in kept:
        battle.put_terrain(tent)
    PitchCamp().pitch_the_rest(battle)
    text = f"{battle.side_name(DEFENDER)} have a camp of {len(tents(battle))} tents"
    battle.tell(RULE, text, seat=DEFENDER)
    post_guards(battle, battle.warband(DEFENDER))
    Deploy(DEFENDER).show(battle)
    attack_from(battle, EDGES[0])
    Deploy(ATTACKER).deploy_the_rest(battle)
