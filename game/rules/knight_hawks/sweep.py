"""Where a ship's move can end, at any speed, without listing the courses that lead there."""

from collections import defaultdict
from collections.abc import Iterator

from game.board.hexes import FACINGS, Facing, Hex, displaced, displacement
from game.rules.knight_hawks.actions import AHEAD, LEFT
from game.rules.knight_hawks.battle import Battle
from game.rules.knight_hawks.courses import TURNS, Course, helm
from game.rules.knight_hawks.reach import STEPS, departures
from game.rules.knight_hawks.ships import Ship

Layer = dict[tuple[int, int], int]
"""The hexes reached, as the bits of a number, for each (left turns in all, turns made)."""


class Sweep:
    """A fast ship has a million endings, so a whole set of hexes takes each step in one shift."""

    def __init__(self, battle: Battle, ship: Ship) -> None:
        self.ship, self.limits = ship, helm(battle, ship)
        self.speeds = range(self.limits.slowest, self.limits.fastest + 1)
        self._radius = self.limits.fastest
        self._width = 2 * self._radius + 1
        self._shifts = [forward + right * self._width for forward, right in STEPS]
        self._layers: list[Layer] = [{(0, 0): 1 << self._bit(0, 0)}]
        for _ in range(self.limits.fastest):
            self._layers.append(self._one_hex_on(self._layers[-1]))

    def facings(self, speed: int | None = None) -> dict[Hex, set[Facing]]:
        """Each hex in which the move can end, at that speed or at any, with its facings."""
        by_turn = [0] * len(FACINGS)
        for hexes in self.speeds if speed is None else (speed,):
            for (turned, _), bits in self._layers[hexes].items():
                by_turn[turned] |= bits
        turns: defaultdict[int, list[int]] = defaultdict(list)
        for turned, bits in enumerate(by_turn):
            for bit in _set_bits(bits):
                turns[bit].append(turned)
        found: defaultdict[Hex, set[Facing]] = defaultdict(set)
        for _, start in departures(self.ship):
            for bit, there in turns.items():
                right, forward = (it - self._radius for it in divmod(bit, self._width))
                at = displaced(self.ship.hex, start, forward, right)
                found[at].update((start + it) % 6 for it in there)
        return dict(found)

    def courses_to(self, at: Hex) -> list[Course]:
        """The gentlest course to a hex for each facing and speed, the least stressful first."""
        best: dict[tuple[Facing, int], Course] = {}
        for course in sorted(self._courses(at), key=lambda it: it.adf_used + it.mr_used):
            best.setdefault((course.facing, course.speed), course)
        return list(best.values())

    def _courses(self, at: Hex) -> Iterator[Course]:
        for pivot, start in departures(self.ship):
            place = displacement(self.ship.hex, start, at)
            if max(map(abs, place)) > self._radius:
                continue
            bit = self._bit(*place)
            for speed in self.speeds:
                for (turned, turns), bits in self._layers[speed].items():
                    if bits >> bit & 1:
                        legs = self._retrace(speed, bit, turned, turns)
                        yield Course(self.ship, legs, pivot, at, (start + turned) % 6)

    def _retrace(self, speed: int, bit: int, turned: int, turns: int) -> str:
        """The legs that lead to an ending, with each turn made as late as it can be."""
        legs = ""
        for layer in reversed(self._layers[:speed]):
            for letter in reversed(TURNS):
                before = (turned - TURNS[letter]) % 6, turns - (letter != AHEAD)
                source = bit - self._shifts[before[0]]
                came = source >= 0 and layer.get(before, 0) >> source & 1
                if came and letter in self._letters(before[1]):
                    legs, bit, (turned, turns) = letter + legs, source, before
                    break
        return legs

    def _one_hex_on(self, layer: Layer) -> Layer:
        further: defaultdict[tuple[int, int], int] = defaultdict(int)
        for (turned, turns), bits in layer.items():
            shift = self._shifts[turned]
            moved = bits << shift if shift > 0 else bits >> -shift
            for letter in self._letters(turns):
                further[(turned + TURNS[letter]) % 6, turns + (letter != AHEAD)] |= moved
        return dict(further)

    def _letters(self, turns: int) -> str:
        return self.limits.letters(LEFT * turns)

    def _bit(self, forward: int, right: int) -> int:
        return (right + self._radius) * self._width + forward + self._radius


def _set_bits(bits: int) -> Iterator[int]:
    return (n for n, digit in enumerate(reversed(f"{bits:b}")) if digit == "1")
