"""Computer players at the table, with or without a history."""

from collections.abc import Callable, Iterator, Sequence
from itertools import count

from game.ai.players import HUMAN, LEVELS, choose, thinking_seed
from game.engine.actions import Action
from game.engine.engine import Result
from game.engine.history import History
from game.engine.saves import Match
from game.engine.scenario import Request
from game.engine.state import AnyState
from game.entry import Entry
from game.matches import new_match

MOST_DECISIONS_A_TURN = 5_000
MOST_DECISIONS = 200_000


class Stalled(Exception):
    """The game has stopped getting anywhere."""


def play_on(
    entry: Entry,
    game: AnyState | History,
    players: Sequence[str],
    seed: int,
) -> Iterator[tuple[Action, Result]]:
    """Each answer and its result, to the game's end. A history records them as they come."""
    engine = entry.engine
    goals = entry.goals if any(player in LEVELS for player in players) else None
    state = game.state if isinstance(game, History) else game
    apply: Callable[[Action], Result] = (
        game.play if isinstance(game, History) else lambda action: engine.apply(state, action)
    )
    turn_began = 0
    for number in count(1):
        if (decision := engine.pending(state)) is None:
            break
        if number - turn_began > MOST_DECISIONS_A_TURN or number > MOST_DECISIONS:
            raise Stalled(f"no end in sight after {number} decisions, at {decision.rule}")
        view = engine.view(state, decision.seat)
        player = players[decision.seat]
        try:
            action = choose(engine, goals, view, player, thinking_seed(seed, number)).action
        except StopIteration:
            raise Stalled(f"{decision.rule} has no legal answer: {decision.prompt}") from None
        result = apply(action)
        if result.state.turn != state.turn:
            turn_began = number
        state = result.state
        yield action, result
    if not state.over:
        raise Stalled("no decision is pending, yet the game has no result")


def after_set_up(entry: Entry, request: Request, players: list[str]) -> Match:
    """A new game at its first turn. The computer has set up for any person too."""
    match = new_match(entry.engine, request, players)
    computers = ["normal" if player == HUMAN else player for player in players]
    answers = play_on(entry, match.history, computers, request.seed)
    while match.history.state.phase == "setup":
        next(answers)
    return match
