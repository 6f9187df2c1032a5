"""What a run of games adds up to."""

from collections import Counter
from collections.abc import Sequence
from math import sqrt
from statistics import NormalDist, fmean, median
from typing import Any, NamedTuple

from game.engine.records import RuleId, Seat
from game.engine.state import Outcome
from game.lab.heat import Cell
from game.lab.trials import Report, Trial

_Z = NormalDist().inv_cdf(0.975)


class Share(NamedTuple):
    """So many out of so many."""

    part: int
    whole: int

    @property
    def rate(self) -> float:
        return self.part / self.whole if self.whole else 0.0

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval, which stays sound near 0% and 100% and for few games."""
        if not self.whole:
            return 0.0, 1.0
        part, whole = self
        centre = part + _Z**2 / 2
        spread = _Z * sqrt(part * (whole - part) / whole + _Z**2 / 4)
        low, high = ((centre + it) / (whole + _Z**2) for it in (-spread, spread))
        return max(low, 0.0), min(high, 1.0)

    def as_json(self) -> dict[str, Any]:
        return {"rate": round(self.rate, 4), "interval": [round(it, 4) for it in self.interval]}

    def __str__(self) -> str:
        low, high = self.interval
        return f"{self.rate:.1%} ({low:.1%} to {high:.1%})" if self.whole else "-"


class Ending(NamedTuple):
    rule: RuleId
    winner: Seat | None
    capped: bool


class Way(NamedTuple):
    """An ending as a person would tell it."""

    winner: Seat | None
    how: str


def _told(report: Report, outcome: Outcome) -> str:
    if outcome.capped:
        return f"{report.ending}, at the turn limit" if report.ending else "the turn limit"
    return report.ending or outcome.rule


class Failure(NamedTuple):
    trial: Trial
    traceback: str

    @property
    def cause(self) -> str:
        return self.traceback.splitlines()[-1]

    def as_json(self) -> dict[str, Any]:
        return {"game": self.trial.number, "seed": self.trial.request.seed, "error": self.cause}


class Tally:
    """A game that failed counts as a failure and towards nothing else."""

    def __init__(self, seats: int) -> None:
        self.seats = seats
        self.games = 0
        self.decisions = 0
        self.endings: Counter[Ending] = Counter()
        self.ways: Counter[Way] = Counter()
        self.turns: list[int] = []
        self.rules: Counter[RuleId] = Counter()
        self.games_with: Counter[RuleId] = Counter()
        self.movement: Counter[Cell] = Counter()
        self.losses: Counter[Cell] = Counter()
        self.failures: list[Failure] = []

    def add(self, trial: Trial, report: Report) -> None:
        if report.failure:
            self.failures.append(Failure(trial, report.failure))
            return
        self.games += 1
        self.decisions += report.decisions
        self.rules.update(report.rules)
        self.games_with.update(list(report.rules))
        self.movement.update(dict(report.movement))
        self.losses.update(dict(report.losses))
        if (outcome := report.outcome) is not None:
            self.endings[Ending(outcome.rule, outcome.winner, outcome.capped)] += 1
            self.ways[Way(outcome.winner, _told(report, outcome))] += 1
            self.turns.append(report.turns)

    @property
    def finished(self) -> int:
        return self.endings.total()

    @property
    def stopped(self) -> int:
        """Before a result."""
        return self.games - self.finished

    @property
    def capped(self) -> int:
        return sum(games for ending, games in self.endings.items() if ending.capped)

    def won(self, seat: Seat | None) -> Share:
        """The seat's wins, or the draws, among the games that reached a result."""
        games = sum(games for ending, games in self.endings.items() if ending.winner == seat)
        return Share(games, self.finished)

    def as_json(self) -> dict[str, Any]:
        seats = range(self.seats)
        return {
            "games": self.games,
            "wins": [self.won(seat).part for seat in seats],
            "draws": self.won(None).part,
            "capped": self.capped,
            "stopped": self.stopped,
            "decisions": self.decisions,
            "win_rates": [self.won(seat).as_json() for seat in seats],
            "draw_rate": self.won(None).as_json(),
            "turns": spread(self.turns),
            "endings": [it._asdict() | {"games": n} for it, n in self.endings.most_common()],
            "ways": [it._asdict() | {"games": n} for it, n in self.ways.most_common()],
            "rules": dict(sorted(self.rules.items())),
            "games_with_rule": dict(sorted(self.games_with.items())),
            "failures": [failure.as_json() for failure in self.failures],
        }


def spread(values: Sequence[int]) -> dict[str, float] | None:
    if not values:
        return None
    return {
        "mean": round(fmean(values), 2),
        "median": median(values),
        "least": min(values),
        "most": max(values),
    }
