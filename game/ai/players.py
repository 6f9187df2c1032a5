"""The computer's seats: how a level and a scenario's goals become an action."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from random import Random
from typing import Literal, TypeAlias, cast, get_args

from game.engine.actions import Action
from game.engine.dice import derive_seed
from game.engine.draws import ACCEPT, DECLINE, DrawOffered
from game.engine.engine import Engine
from game.engine.errors import BadInput, unknown
from game.engine.records import PieceId
from game.engine.state import AnyView

Level: TypeAlias = Literal["easy", "normal", "hard"]
HUMAN = "human"
LEVELS: tuple[str, ...] = get_args(Level)
PLAYERS = (HUMAN, *LEVELS, "random")


@dataclass(frozen=True)
class Choice:
    action: Action
    reason: str = ""
    """One line for a person who asked for a hint."""
    piece: PieceId = ""
    """The one that the reason speaks of, where the action moves several."""


class Goals(ABC):
    """How to play one scenario well. A choice depends on its arguments alone: nothing is
    remembered between calls, except in caches that never change an answer."""

    def __init__(self, engine: Engine) -> None:
        self.engine = engine

    @abstractmethod
    def choose(self, view: AnyView, level: Level, rng: Random) -> Choice:
        """A legal answer to the decision pending for `view.viewer`."""

    def is_losing(self, view: AnyView) -> bool:
        """Whether the viewer stands badly enough to accept a draw."""
        return False


def choose(engine: Engine, goals: Goals | None, view: AnyView, player: str, seed: int) -> Choice:
    """What a computer seat does. Without goals, every level plays at random."""
    rng = Random(seed)
    if isinstance(view.steps[-1], DrawOffered):
        if goals is not None and goals.is_losing(view):
            return Choice(ACCEPT, "A draw is better than the likely result.")
        return Choice(DECLINE, "There is still a game to win.")
    if goals is None or player not in LEVELS:
        return Choice(next(engine.candidates(engine.imagine(view), rng)))
    return goals.choose(view, cast("Level", player), rng)


def thinking_seed(game_seed: int, decision_number: int) -> int:
    """The players' own random stream, which tells nothing of the dice."""
    return derive_seed(game_seed, "players", decision_number)


def read_players(names: str) -> list[str]:
    """The seats named in a list such as "human,normal"."""
    players = [name.strip().lower() for name in names.split(",")]
    for player in players:
        if player not in PLAYERS:
            raise BadInput(f"seats: {unknown('player', player, PLAYERS)}")
    return players
