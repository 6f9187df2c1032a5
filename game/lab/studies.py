"""A study: one set-up or one saved position, played many times."""

from dataclasses import dataclass, replace
from pathlib import Path

from game.engine import saves
from game.engine.errors import BadInput
from game.engine.options import QUICK_SETUP
from game.engine.records import RuleId
from game.engine.scenario import Request
from game.engine.state import AnyState
from game.engine.terrain import MapSource, Terrain
from game.entry import Entry
from game.lab.playing import after_set_up
from game.lab.trials import Trial, classes_of, game_seed
from game.rules.cards import decks


@dataclass(frozen=True)
class Study:
    name: str
    """The stem of its saves' file names."""
    entry: Entry
    state: AnyState
    """The saved position, or the table and pieces before set-up."""
    first: Trial
    saved: saves.Match | None = None

    @classmethod
    def of_set_up(cls, entry: Entry, request: Request, players: list[str]) -> "Study":
        first = Trial(classes_of(entry), tuple(players), request)
        return cls(entry.engine.scenario.id, entry, entry.engine.muster(request), first)

    @classmethod
    def of_save(
        cls, name: str, entry: Entry, match: saves.Match, players: list[str], seed: int
    ) -> "Study":
        if len(players) != len(match.players):
            raise BadInput(f"--seats: that game has {len(match.players)} seats, not {len(players)}")
        origin = saves.encode(match)
        first = Trial(classes_of(entry), tuple(players), Request(seed=seed), origin=origin)
        return cls(name, entry, match.history.state, first, match)

    def trials(
        self,
        games: int,
        *,
        stop_after: int | None = None,
        save_dir: Path | None = None,
        logged: bool = False,
        tracked: bool = False,
    ) -> list[Trial]:
        first = replace(self.first, stop_after=stop_after, logged=logged, tracked=tracked)
        digits = max(4, len(str(games - 1)))
        return [
            replace(
                first,
                number=number,
                request=replace(first.request, seed=game_seed(first.request.seed, number)),
                save_as=save_dir and save_dir / f"{self.name}-{number:0{digits}}{saves.SUFFIX}",
            )
            for number in range(games)
        ]

    def table(self) -> tuple[MapSource, list[Terrain]]:
        """The map, and the terrain that all its games share: none, if the players place it."""
        match = self.saved or after_set_up(self.entry, self.first.request, list(self.first.players))
        return match.map, list(match.history.state.terrain.values()) if self.shares_terrain else []

    @property
    def shares_terrain(self) -> bool:
        return bool(self.saved or self.state.setup.options.get(QUICK_SETUP.name, True))

    @property
    def own_rules(self) -> list[RuleId]:
        """Those of the scenario, and not of the game that it is played with."""
        scenario = self.entry.engine.scenario
        deck = decks().get(scenario.id)
        return sorted({*scenario.special_rules, *(it.id for it in (deck.cards if deck else ()))})

    @property
    def start(self) -> str:
        """Where its games begin, in words; empty unless that is a save."""
        return f"from turn {self.state.turn} of {self.name}" if self.saved else ""

    @property
    def variant(self) -> list[str]:
        """The options that differ from the scenario's own, as they are typed, and any own map."""
        chosen, own = self.state.setup.options, self.first.request.map
        return [
            f"{it.name}={str(chosen[it.name]).lower()}"
            for it in self.entry.engine.scenario.settings
            if chosen.get(it.name, it.default) != it.default
        ] + ([own.name] if own else [])

    def seat_name(self, seat: int | None) -> str:
        return "Draw" if seat is None else self.state.setup.sides[seat].name
