"""The weights of the desert camp's players: for each side, `normal`'s and then `hard`'s."""

from dataclasses import replace

from game.ai.goals.mordheim.temper import Temper

_GUARD = Temper(
    shaken=0.5,
    marksman=0.6,
    shots=1.8,
    fire=0.9,
    charges=1.1,
    hidden=0.2,
    crowded=0.013,
    skirmishes=True,
    reluctance=0.08,
    outnumbered=0.12,
    ripostes=1.6,
    counters=1.15,
)
_RAIDER = Temper(
    caution=1.8,
    lead=1.4,
    shaken=0.4,
    marksman=0.4,
    shots=1.1,
    fire=0.6,
    hidden=0.2,
    crowded=0.007,
    skirmishes=True,
    reluctance=0.05,
    outnumbered=0.07,
    ripostes=1.1,
    counters=1.35,
)
GUARDS = (
    _GUARD,
    replace(_GUARD, poise=0.8, fire=0.65, crowded=0.007, outnumbered=0.04, ripostes=1.9),
)
RAIDERS = _RAIDER, _RAIDER
