"""The weights by which a side trades one risk against another."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Temper:
    """Values are in warriors. A factor of 1 takes the odds as they are."""

    caution: float = 2.5
    """How many enemies one of his own is worth while time is on his side."""
    poise: float = 1.2
    """The same while he waits for the enemy's mistake."""
    nerve: float = 1.2
    """The same once he storms in."""
    lead: float = 1.0
    """The factor on all three while the enemy tests for rout and he does not."""
    shaken: float = 0.35
    """The factor on an enemy whose warband tests for rout already."""
    marksman: float = 0.0
    """What an enemy is worth extra for a weapon of long range."""

    shots: float = 1.0
    """The factor on a shot that a place offers."""
    fire: float = 1.0
    """The factor on being shot at there."""
    charges: float = 1.0
    """The factor on being charged there."""
    hidden: float = 1.0
    """The share of both that is left if he can hide there."""
    crowded: float = 0.003
    """The cost of each inch nearer to an enemy's reach."""
    breathing_space: float = 6.0
    """The inches outside that reach at which the cost begins."""
    shared: float = 0.15
    """The share of a threat that counts although the enemy has others to choose from."""
    straying: float = 0.02
    """The cost of each inch beyond the warband's huddle."""
    huddle: float = 3.0
    """The inches from the heart of the warband that cost nothing."""
    regroups: bool = True
    """Whether he gives ground to rejoin it. That keeps a raid together in the open, but where the
    warband stands still for long, he would gain by stepping out and back for ever."""
    settled: float = 0.04
    """What a move must gain, so that nobody shuffles about for nothing."""
    standoff: float = 16.0
    """The inches at which he waits for the enemy while time is on his side."""
    skirmishes: bool = False
    """Whether a shooter who is in no danger looks about for a line of fire."""

    reluctance: float = 0.0
    """What a charge must be worth while time is on his side."""
    outnumbered: float = 0.0
    """The cost of a charge for each of its target's friends near by, per friend of the charger."""
    rescue: float = 0.6
    """The share of a fallen friend that is saved by giving his enemy someone else to fight."""
    ripostes: float = 1.0
    """The factor on the blows that are struck back."""
    counters: float = 1.0
    """The factor on the charges that a plan leaves to the enemy."""
