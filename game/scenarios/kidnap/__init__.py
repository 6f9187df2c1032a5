"""The desert camp: find the captive among the tents, free her and escort her off the table."""

from game.scenarios.kidnap.scenario import Kidnap

__all__ = ["Kidnap"]
