"""A figure, its baseline and its target; and the clocks that time them."""

import os
import time
from dataclasses import asdict, dataclass

BY_CPU = os.environ.get("BENCHMARK_CLOCK") == "cpu"
waited = time.process_time if BY_CPU else time.perf_counter
"""The clock for what a player waits for."""


@dataclass(frozen=True)
class Figure:
    name: str
    measured: float
    unit: str
    target: float
    """In multiples of the baseline if there is one, otherwise in the unit."""
    baseline: float | None = None
    at_least: bool = False

    def plain(self):
        result = self.measured / (self.baseline or 1)
        met = result >= self.target if self.at_least else result <= self.target
        return asdict(self) | {"result": result, "met": met}


def timed(work, *arguments, clock=time.process_time):
    """The seconds that a call takes."""
    began = clock()
    work(*arguments)
    return clock() - began
