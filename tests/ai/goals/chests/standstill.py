"""How `normal` fares against a warband that shoots and fights back, but never moves.

python -m tests.ai.goals.chests.standstill [GAMES [SEED [SEATS]]]
"""

import sys
from collections import Counter

from game.ai.goals.chests import ChestsGoals
from game.ai.players import Choice
from game.engine.actions import Done
from game.engine.scenario import Request
from game.entry import Entry
from game.lab.playing import play_on
from game.lab.trials import game_seed
from game.rules.mordheim.charges import Intercept
from game.rules.mordheim.phases import MovementPhase
from game.rules.mordheim.rosters import SHIPPED

STILL = "easy"
"""The level whose seat stands still."""


class StandingStill(ChestsGoals):
    def choose(self, view, level, rng):
        if level == STILL and isinstance(view.steps[-1], MovementPhase | Intercept):
            return Choice(Done())
        return super().choose(view, "normal", rng)


ENTRY = Entry("game.scenarios.chests:Chests", f"{__spec__.name}:StandingStill")


def play(seed, seat=0, roster="reikland", options=(), seats=2):
    """The last state of a game with the same warband on every side. The one after `seat` stands
    still."""
    engine, players = ENTRY.engine, ["normal"] * seats
    players[(seat + 1) % seats] = STILL
    state = engine.muster(Request(seats, seed, rosters=(roster,) * seats, options=dict(options)))
    *_, (_, result) = play_on(ENTRY, engine.start(state, seed).state, players, seed)
    return result.state


def main(games=200, seed=0, seats=2):
    """It takes each seat and each warband in turn."""
    played, wins, capped = Counter(), Counter(), 0
    for number in range(games):
        seat, roster = number % seats, SHIPPED[number // seats % len(SHIPPED)]
        outcome = play(game_seed(seed, number), seat, roster, seats=seats).outcome
        played[roster] += 1
        wins[roster] += outcome.winner != (seat + 1) % seats
        capped += outcome.capped
    print(f"normal wins {wins.total()} of {games}; {capped} reach the turn limit")
    print(", ".join(f"{name} {wins[name]} of {count}" for name, count in played.items()))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
