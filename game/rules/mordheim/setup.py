"""Setting up: placing terrain in turn, rolling for order, and deploying."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import count
from math import isfinite
from random import Random

from msgspec.structs import replace

from game.board.measure import EPSILON
from game.board.placing import crowded_by, edge_gap
from game.board.spots import nearest_free
from game.engine.actions import Action, Choose, Decision, Done, Option
from game.engine.dice import D6, Roll
from game.engine.errors import BadInput, Refusal
from game.engine.records import PieceId, Point, RuleId, Seat
from game.engine.steps import Ask, Step
from game.engine.terrain import Terrain
from game.engine.wording import nth
from game.rules.mordheim.battle import Battle, refuse
from game.rules.mordheim.facts import Area, middle_of
from game.rules.mordheim.warriors import ABSENT, Warrior
from game.rules.roll_offs import ranked

AUTO = Choose("auto")
MAKE_DO = Choose("make-do")
"""As `AUTO`, but it gets by where that raises `NoRoom`. It is never listed among the options."""
_TRIES = 40
_FILE, _RANK = 1.65, 1.3
"""Files are wide enough apart for the rear rank to pass between them."""


class NoRoom(BadInput):
    """Something does not fit. `way_on` tells a player so, and what `MAKE_DO` would do about it."""

    def __init__(self, message: str, way_on: str = "", piece: PieceId = "") -> None:
        super().__init__(message)
        self.way_on, self.piece = way_on, piece


class Place(Action, frozen=True, tag="mordheim.place"):
    """Put down the piece of terrain that has this picture, turned so many degrees clockwise."""

    art: str
    at: Point
    angle: float = 0.0


class Station(Action, frozen=True, tag="mordheim.station"):
    """Deploy a warrior, or move one who is already deployed."""

    piece: PieceId
    at: Point


def roll_off(battle: Battle, seats: Sequence[Seat], rule: RuleId, what: str) -> Iterator[Seat]:
    """The seats in descending order of a D6 each. Those who tie roll again."""

    def roll_for(seat: Seat) -> int:
        def text(roll: Roll) -> str:
            return f"{battle.side_name(seat)} roll {roll.total} {what}"

        return battle.roll(rule, D6, None, text, seat=seat).total

    return ranked(seats, roll_for)


class TurnOf(Step[Battle], frozen=True, tag="mordheim.turn-of"):
    """The set-up passes to a seat."""

    seat: Seat

    def run(self, battle: Battle) -> None:
        battle.state.seat = self.seat


def _anywhere(area: Area, rng: Random) -> Point:
    left, top, right, bottom = area
    return round(rng.uniform(left, right), 2), round(rng.uniform(top, bottom), 2)


class Placing(Ask[Battle], frozen=True):
    """A question that is answered by putting down terrain."""

    def stock(self, battle: Battle) -> Sequence[Terrain]:
        return battle.stock()

    def area(self, battle: Battle) -> Area:
        """The rectangle that a piece must lie within."""
        layout = battle.state.setup.layout
        return 0, 0, layout.width, layout.height

    def terrain(self, battle: Battle, place: Place) -> Terrain:
        """The piece as it would stand."""
        model = next((it for it in self.stock(battle) if it.art == place.art), None)
        if model is None or not isfinite(sum(place.at) + place.angle):
            raise Refusal(battle.terrain_rule, "Choose one of the pieces on offer, and a place.")
        number = next(n for n in count(1) if f"{model.art}-{n}" not in battle.terrain)
        key, angle = f"{model.art}-{number}", place.angle % 360
        return replace(model, id=key, name=nth(number, model.name), at=place.at, angle=angle)

    def why_not_place(self, battle: Battle, terrain: Terrain) -> Refusal | None:
        if edge_gap(battle.state.setup.layout, terrain) < -EPSILON:
            return Refusal(battle.terrain_rule, "Terrain must lie wholly on the table.")
        if other := crowded_by(terrain, battle.terrain.values(), 0):
            return Refusal(
                battle.terrain_rule, f"It would overlap the {battle.terrain[other].name}."
            )
        return battle.bars_terrain(terrain)

    def check(self, battle: Battle, action: Action) -> None:
        if isinstance(action, Place):
            refuse(self.why_not_place(battle, self.terrain(battle, action)))
        else:
            super().check(battle, action)

    def places(
        self, battle: Battle, rng: Random, tries: int = _TRIES, stock: Sequence[Terrain] = ()
    ) -> Iterator[Place]:
        """Legal placements, found by chance: of those pieces, or else of any on offer."""
        stock = stock or self.stock(battle)
        for _ in range(tries if stock else 0):
            at = _anywhere(self.area(battle), rng)
            place = Place(rng.choice(stock).art, at, rng.randrange(0, 360, 15))
            if self.why_not_place(battle, self.terrain(battle, place)) is None:
                yield place


class PlaceTerrain(Placing, frozen=True, tag="mordheim.place-terrain"):
    """Each entry of `waiting` is that seat's go to place one piece."""

    waiting: tuple[Seat, ...]

    def decision(self, battle: Battle) -> Decision:
        seat = self.waiting[0]
        prompt = f"Place a piece of terrain; you have {self.waiting.count(seat)} left."
        options = Option("Place one for me", AUTO), Option("Pass", Done())
        return Decision(seat, battle.terrain_rule, prompt, options=options)

    def forced(self, battle: Battle) -> Action | None:
        return None if self.stock(battle) and self.waiting[0] in battle.contenders else Done()

    def answer(self, battle: Battle, action: Action) -> None:
        seat, *others = self.waiting
        side = battle.side_name(seat)
        if action == AUTO:
            rng = Random(repr([it.at for it in battle.terrain.values()]))
            action = next(self.places(battle, rng, 10 * _TRIES), Done())
        if isinstance(action, Place):
            battle.put_terrain(terrain := self.terrain(battle, action))
            text = f"{side} place the {terrain.name}"
            battle.tell(battle.terrain_rule, text, seat=seat, target=terrain.id)
        else:
            battle.tell(battle.terrain_rule, f"{side} place nothing", seat=seat)
        if others:
            battle.state.seat = others[0]
            battle.then(PlaceTerrain(tuple(others)))

    def candidates(self, battle: Battle, rng: Random) -> Iterator[Action]:
        yield from self.places(battle, rng)
        yield Done()


def why_not_station(battle: Battle, seat: Seat, warrior: Warrior, at: Point) -> Refusal | None:
    rule, (x, y), reach = battle.deployment_rule, at, warrior.radius - EPSILON
    left, top, right, bottom = battle.facts.zones[seat]
    if not (left + reach <= x <= right - reach and top + reach <= y <= bottom - reach):
        return Refusal(rule, f"{warrior.name} must deploy wholly inside the marked area.")
    return why_not_stand(battle, seat, warrior, at)


def why_not_stand(battle: Battle, seat: Seat, warrior: Warrior, at: Point) -> Refusal | None:
    """What bars a place at deployment, inside the marked area or out."""
    if not battle.table(seat).fits(warrior.placed(at)) or battle.enemies_touched(warrior, at):
        return Refusal(battle.deployment_rule, f"There is no room for {warrior.name} there.")
    return battle.bars_station(warrior, at)


def room_near(battle: Battle, seat: Seat, warrior: Warrior, point: Point) -> Point | None:
    """The place nearest a point where a warrior may deploy."""
    left, top, right, bottom = battle.facts.zones[seat]

    def allowed(at: Point) -> bool:
        return why_not_station(battle, seat, warrior, at) is None

    limit = right - left + bottom - top
    return nearest_free(battle.table(seat), warrior.placed(point), point, limit, allowed=allowed)


def deploy_near(battle: Battle, seat: Seat, piece: PieceId, point: Point, secret: bool) -> None:
    warrior = battle[piece]
    if (at := room_near(battle, seat, warrior, point)) is None:
        left, top, right, bottom = battle.facts.zones[seat]
        raise NoRoom(
            f"map: there is no room to deploy {warrior.name} of {battle.side_name(seat)}"
            f" between {left:g}″, {top:g}″ and {right:g}″, {bottom:g}″."
            " The ground there is walled off, or too full for so many bases of that size.",
            f"There is no room for {warrior.name} in the marked area. Those who do not fit take"
            " the nearest place outside it. Any who find none miss the battle, and count as lost.",
            piece,
        )
    deploy_at(battle, seat, warrior, at, secret)


def deploy_at(battle: Battle, seat: Seat, warrior: Warrior, at: Point, secret: bool) -> None:
    text, keeper = f"{warrior.name} takes position", seat if secret else None
    battle.station(warrior.id, at, battle.deployment_rule, text, known_to=keeper)


def ranks(battle: Battle, seat: Seat, warriors: int) -> Iterator[Point]:
    """Places in two ranks along the side of a warband's zone that faces the table's centre."""
    left, top, right, bottom = battle.facts.zones[seat]
    layout, x, y = battle.state.setup.layout, (left + right) / 2, (top + bottom) / 2
    files = (warriors + 1) // 2
    for n in range(warriors):
        rank, file = divmod(n, files)
        across = ((file + 1) // 2 * (-1) ** file + rank / 2) * _FILE
        back = 0.6 + rank * _RANK
        if right - left >= bottom - top:
            yield x + across, bottom - back if y < layout.height / 2 else top + back
        else:
            yield right - back if x < layout.width / 2 else left + back, y + across


class Deploy(Ask[Battle], frozen=True, tag="mordheim.deploy"):
    """A seat sets out its warband in its zone. If `secret`, nobody sees until it has finished."""

    seat: Seat
    secret: bool = False

    def area(self, battle: Battle) -> Area:
        return battle.facts.zones[self.seat]

    def warriors(self, battle: Battle) -> list[Warrior]:
        return [it for it in battle.warband(self.seat) if not it.fate]

    def waiting(self, battle: Battle) -> list[Warrior]:
        return [it for it in self.warriors(battle) if it.at is None]

    def prompt(self) -> str:
        return "Place your warriors inside the marked area."

    def decision(self, battle: Battle) -> Decision:
        waiting = tuple(it.id for it in self.waiting(battle))
        option = Option("Deploy the rest for me", AUTO) if waiting else Option("Ready", Done())
        prompt = (
            self.prompt() if waiting else "Click a warrior to move him, or say that you are ready."
        )
        rule = battle.deployment_rule
        return Decision(self.seat, rule, prompt, "option", (option,), waiting, secret=self.secret)

    def forced(self, battle: Battle) -> Action | None:
        return None if self.warriors(battle) else Done()

    def check(self, battle: Battle, action: Action) -> None:
        if action == MAKE_DO:
            self.check(battle, AUTO)
        elif not isinstance(action, Station):
            super().check(battle, action)
        elif all(it.id != action.piece for it in self.warriors(battle)):
            raise Refusal(battle.deployment_rule, "Choose one of your own warriors.")
        else:
            refuse(why_not_station(battle, self.seat, battle[action.piece], action.at))

    def answer(self, battle: Battle, action: Action) -> None:
        if isinstance(action, Station):
            deploy_at(battle, self.seat, battle[action.piece], action.at, self.secret)
        elif action == AUTO:
            self.deploy_the_rest(battle)
        elif action == MAKE_DO:
            self._make_do(battle)
        else:
            self.show(battle)
            return
        battle.then(self)

    def deploy_the_rest(self, battle: Battle) -> None:
        waiting = self.waiting(battle)
        for warrior, point in zip(waiting, ranks(battle, self.seat, len(waiting)), strict=True):
            deploy_near(battle, self.seat, warrior.id, point, self.secret)

    def _make_do(self, battle: Battle) -> None:
        while self.waiting(battle):
            try:
                self.deploy_the_rest(battle)
            except NoRoom as full:
                warrior = battle[full.piece]
                if spot := self.place_outside(battle, warrior):
                    deploy_at(battle, self.seat, warrior, spot, self.secret)
                    continue
                for other in (it for it in self.waiting(battle) if it.radius >= warrior.radius):
                    text = f"There is no room for {other.name}, who misses the battle"
                    battle.mark(other.id, ABSENT)
                    battle.remove(other.id, "left", battle.deployment_rule, text)

    def place_outside(self, battle: Battle, warrior: Warrior) -> Point | None:
        """The nearest place to a full zone. If there is one, the log tells of it."""
        layout, home = battle.state.setup.layout, middle_of(self.area(battle))
        table, limit = battle.table(self.seat), layout.width + layout.height
        allowed = partial(self.may_overflow_to, battle, warrior)
        if spot := nearest_free(table, warrior.placed(home), home, limit, allowed=allowed):
            text = f"There is no room for {warrior.name}, who takes the nearest place outside"
            battle.tell(battle.deployment_rule, text, seat=self.seat)
        return spot

    def may_overflow_to(self, battle: Battle, warrior: Warrior, at: Point) -> bool:
        return why_not_stand(battle, self.seat, warrior, at) is None

    def show(self, battle: Battle) -> None:
        """Let everyone see those who stand in the open."""
        for warrior in self.warriors(battle):
            if warrior.secret and not battle.stays_secret(warrior, (warrior.centre,)):
                battle.unveil(warrior.id, battle.deployment_rule, f"{warrior.name} stands guard")

    def candidates(self, battle: Battle, rng: Random) -> Iterator[Action]:
        if waiting := self.waiting(battle):
            piece = waiting[0].id
            yield from (Station(piece, _anywhere(self.area(battle), rng)) for _ in range(_TRIES))
        yield AUTO if waiting else Done()
