"""The weights of the desert camp's players. Each pair is `normal`'s and then `hard`'s."""

from dataclasses import replace

from game.ai.goals.mordheim.temper import Temper

_GUARD = Temper(
    caution=3.0,
    lead=1.4,
    shaken=0.5,
    marksman=0.6,
    shots=2.5,
    fire=1.2,
    charges=0.9,
    hidden=0.1,
    crowded=0.015,
    shared=0.08,
    straying=0.04,
    settled=0.08,
    skirmishes=True,
    reluctance=0.08,
    outnumbered=0.12,
    rescue=0.9,
    ripostes=1.6,
    counters=1.15,
)
_SHREWD_GUARD = replace(
    _GUARD,
    shots=3.0,
    breathing_space=2.8,
    straying=0.02,
    huddle=2.0,
    outnumbered=0.06,
    counters=1.3,
)
GUARDS = _GUARD, _SHREWD_GUARD
ROUSED_GUARDS = (
    replace(_GUARD, caution=2.2, crowded=0.001, outnumbered=0.05),
    replace(_SHREWD_GUARD, caution=1.8, crowded=0.001),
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
_SHREWD_RAIDER = replace(
    _RAIDER,
    caution=2.0,
    poise=1.0,
    nerve=1.6,
    marksman=0.2,
    shots=3.3,
    fire=0.4,
    charges=1.8,
    crowded=0.004,
    breathing_space=2.4,
    shared=0.1,
    straying=0.027,
    huddle=2.0,
    standoff=11.0,
    reluctance=0.14,
    outnumbered=0.03,
    rescue=0.5,
)
RAIDERS = _RAIDER, _SHREWD_RAIDER
