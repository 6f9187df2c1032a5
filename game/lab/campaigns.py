"""The long runs: the ladder of computer levels, and the soak over mixed set-ups."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from random import Random
from typing import Any

from game.ai.players import LEVELS
from game.engine.dice import derive_seed
from game.engine.options import Setting
from game.engine.records import Value
from game.engine.scenario import Request
from game.entry import Entry
from game.lab.tally import Share, Tally
from game.lab.trials import Trial, classes_of, game_seed

TARGETS = {
    ("normal", "random"): (0.95, 0.70),
    ("normal", "easy"): (0.65, 0.0),
    ("hard", "normal"): (0.60, 0.0),
}
"""A pairing's least share of the decided games, and the least share of games to be decided."""


@dataclass
class Rung:
    """One pairing in one scenario, with a tally for each seat that the stronger player takes."""

    entry: Entry
    stronger: str
    weaker: str
    seatings: tuple[Tally, Tally] = field(default_factory=lambda: (Tally(2), Tally(2)))

    def trials(
        self, games: int, seed: int, options: dict[str, str]
    ) -> Iterator[tuple[Trial, Tally]]:
        """The seats alternate, so a run that is cut short is still even."""
        for number in range(games):
            seat = number % 2
            players = (self.weaker, self.stronger) if seat else (self.stronger, self.weaker)
            request = Request(2, game_seed(seed, number), options=options)
            yield Trial(classes_of(self.entry), players, request, number), self.seatings[seat]

    def share_in(self, seat: int) -> Share:
        """The stronger player's share of the decided games that it played from this seat."""
        tally = self.seatings[seat]
        return Share(tally.won(seat).part, tally.finished - tally.won(None).part)

    @property
    def share(self) -> Share:
        first, second = self.share_in(0), self.share_in(1)
        return Share(first.part + second.part, first.whole + second.whole)

    @property
    def decided(self) -> Share:
        return Share(self.share.whole, sum(tally.games for tally in self.seatings))

    @property
    def met(self) -> bool:
        share, decided = TARGETS[self.stronger, self.weaker]
        return self.share.rate >= share and self.decided.rate >= decided

    @property
    def verdict(self) -> str:
        return "met" if self.met else "missed" if self.decided.whole else "not played"

    def as_json(self) -> dict[str, Any]:
        def counted(share: Share) -> dict[str, Any]:
            return {"wins": share.part, "decided": share.whole} | share.as_json()

        return {
            "scenario": self.entry.engine.scenario.id,
            "stronger": self.stronger,
            "weaker": self.weaker,
            "games": self.decided.whole,
            **counted(self.share),
            "by_seat": [counted(self.share_in(seat)) for seat in (0, 1)],
            "capped": sum(tally.capped for tally in self.seatings),
            "target": TARGETS[self.stronger, self.weaker][0],
            "met": self.met,
            "failures": [it.as_json() for tally in self.seatings for it in tally.failures],
        }


def mixed_trial(entry: Entry, seed: int, number: int) -> Trial:
    """A game whose seats, players, rosters and options are all drawn by lot."""
    scenario = entry.engine.scenario
    rng = Random(derive_seed(seed, scenario.id, "soak", number))
    seats = rng.randint(scenario.fewest_seats, len(scenario.roles))
    players = tuple(rng.choice((*LEVELS, "random")) for _ in range(seats))
    choices = [scenario.roster_choices(seat) for seat in range(seats)]
    rosters = tuple(map(rng.choice, choices)) if all(choices) else ()
    options = {setting.name: _drawn(setting, rng) for setting in scenario.settings}
    request = Request(seats, game_seed(seed, number), rosters=rosters, options=options)
    return Trial(classes_of(entry), players, request, number)


def _drawn(setting: Setting, rng: Random) -> Value:
    """Numbers keep their defaults: most are limits, whose extremes only make games long."""
    if isinstance(setting.default, bool):
        return rng.random() < 0.5
    return rng.choice(setting.choices) if setting.choices else setting.default
