"""The chests, and what the scenario keeps track of."""

from typing import Literal, cast

from game.board.bases import Based
from game.engine.records import PieceId, Point, Seat
from game.rules.mordheim.battle import Battle
from game.rules.mordheim.facts import Facts
from game.rules.mordheim.warriors import Warrior

COUNT = 10


class Chest(Based, frozen=True, kw_only=True, tag="chest.chest"):
    """It stands on the floor until the end of the phase in which it is claimed. From then on it
    is in its carriers' hands, and takes up no room."""

    radius: float = 0.45
    trap: Literal["untried", "spent"] = "untried"
    touched_by: PieceId = ""
    """Who has disturbed it in this phase, while its trap is still to be rolled for."""
    carriers: tuple[PieceId, ...] = ()
    moved: bool = False
    """Whether it has been picked up or carried in this player turn."""
    saved_by: Seat | None = None


class HouseFacts(Facts, frozen=True, kw_only=True):
    conceded: tuple[Seat, ...] = ()


def new_chest(number: int) -> Chest:
    return Chest(id=f"chest-{number}", name=f"Chest {number}", seat=None, art="chest")


def chests(battle: Battle) -> list[Chest]:
    return battle.of_things(list).copy()


def unclaimed(battle: Battle) -> list[Chest]:
    return [it for it in chests(battle) if it.at and not it.carriers]


def places(every: list[Chest]) -> tuple[Point, ...]:
    """Of those that stand on the floor."""
    return tuple([it.at for it in every if it.at])


def load_of(battle: Battle, warrior: Warrior) -> Chest | None:
    """The chest that he has hold of."""
    return battle.of_things(loads).get(warrior.id)


def loads(every: list[Chest]) -> dict[PieceId, Chest]:
    """By carrier."""
    return {carrier: chest for chest in reversed(every) for carrier in chest.carriers}


def partner_of(battle: Battle, warrior: Warrior) -> Warrior | None:
    if (chest := load_of(battle, warrior)) is None:
        return None
    return next((battle[it] for it in chest.carriers if it != warrior.id), None)


def saved(battle: Battle, seat: Seat) -> int:
    return sum(it.saved_by == seat for it in chests(battle))


def carried(battle: Battle, seat: Seat) -> list[Chest]:
    return [it for it in battle.of_things(_held) if battle[it.carriers[0]].seat == seat]


def _held(every: list[Chest]) -> list[Chest]:
    """Those that the last warband holds are saved where they are."""
    return [it for it in every if it.carriers and it.saved_by is None]


def has_conceded(battle: Battle, seat: Seat) -> bool:
    return seat in cast("HouseFacts", battle.facts).conceded
