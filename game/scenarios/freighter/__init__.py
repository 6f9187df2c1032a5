"""The East Indiaman: pirates against a UPF escort, for a freighter that both want whole."""

from game.scenarios.freighter.scenario import Freighter

__all__ = ["Freighter"]
