"""The seeded games that the suite plays. A scenario joins by being in the catalog."""

import os
from dataclasses import dataclass
from itertools import islice

from game.catalog import CATALOG
from game.engine.scenario import Request
from game.lab.playing import play_on
from game.matches import new_match

SEEDS = range(int(os.environ.get("CONFORMANCE_SEEDS", "1")))
PLAYER = os.environ.get("CONFORMANCE_PLAYER")
SHORT = 4


@dataclass(frozen=True)
class SetUp:
    scenario: str
    rosters: tuple[str, ...] = ()
    seats: int = 0
    quick: bool = True
    max_turns: int | None = None
    player: str = "random"

    def __str__(self):
        set_up = "quick" if self.quick else "played"
        parts = self.scenario, self.seats, *self.rosters, set_up, self.player
        return "-".join(str(part) for part in parts if part)

    def request(self, seed):
        options = {"quick_setup": self.quick}
        if self.max_turns:
            options["max_turns"] = self.max_turns
        known = {it.name for it in CATALOG[self.scenario].engine.scenario.settings}
        options = {name: value for name, value in options.items() if name in known}
        return Request(self.seats, seed, rosters=self.rosters, options=options)


SET_UPS = [
    *(SetUp(scenario) for scenario in CATALOG),
    *(SetUp(scenario, quick=False, max_turns=SHORT) for scenario in CATALOG),
    *(SetUp(scenario, max_turns=SHORT, player="normal") for scenario in CATALOG),
    SetUp("kidnap", ("undead", "witch-hunters"), max_turns=SHORT),
    SetUp("kidnap", ("skaven", "middenheim"), quick=False, max_turns=SHORT),
    SetUp("chests", seats=2, max_turns=SHORT),
    SetUp("chests", seats=3, quick=False, max_turns=2),
    SetUp("chests", seats=4, max_turns=2),
    SetUp(
        "chests",
        ("reikland", "middenheim", "arabian", "undead", "witch-hunters", "skaven"),
        seats=6,
        max_turns=2,
    ),
    *(SetUp("market", (it,), max_turns=SHORT) for it in ("avalon", "aurlok", "khaliman")),
]


class Played:
    """A game with its save, and each decision as (state, action, filmed result)."""

    def __init__(self, entry, request, player="random", stop_after=None):
        self.entry, self.engine = entry, entry.engine
        players = [player] * (request.seats or self.engine.scenario.default_seats)
        self.match = new_match(self.engine, request, players)
        self.opening = self.engine.start(self.engine.muster(request), request.seed, film=True)
        self.goes = []
        history = self.match.history
        state = history.state
        for action, result in islice(play_on(entry, history, players, request.seed), stop_after):
            self.goes.append((state, action, result))
            state = result.state

    @property
    def results(self):
        return [self.opening, *(result for _, _, result in self.goes)]

    def some_goes(self, count):
        """An even sample, and the first of each kind of decision, for the dearer checks."""
        stride, kinds = max(1, len(self.goes) // count), set()
        for number, go in enumerate(self.goes):
            kind = type(go[0].steps[-1]), type(go[1])
            if number % stride == 0 or kind not in kinds:
                yield go
            kinds.add(kind)
