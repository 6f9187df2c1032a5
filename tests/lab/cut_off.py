"""A run whose workers are killed just as they hand in long reports. It prints how many it took."""

import multiprocessing
import sys
import time

from game.catalog import CATALOG
from game.engine.scenario import Request
from game.lab import runs
from game.lab.trials import Trial, classes_of

GAMES = 8


def main(ctrl_c):
    classes = classes_of(CATALOG["chests"])
    planned = [Trial(classes, ("random",) * 4, Request(4, 1), n, logged=True) for n in range(GAMES)]
    taken = []

    def take(_, report):
        assert len(report.log) > 2**16, "it must overfill a pipe"
        taken.append(report)
        if len(taken) == 1:
            kill_the_workers()
            if ctrl_c:
                raise KeyboardInterrupt

    runs.run(planned, take, jobs=2)
    print(len(taken))


def kill_the_workers():
    """Holding the interpreter first keeps the pool's thread from reading what they send."""
    workers, usual = multiprocessing.active_children(), sys.getswitchinterval()
    sys.setswitchinterval(60)
    until = time.monotonic() + 0.5
    while time.monotonic() < until:
        pass
    for worker in workers:
        worker.kill()
    sys.setswitchinterval(usual)


if __name__ == "__main__":
    main(ctrl_c=sys.argv[1] == "ctrl-c")
