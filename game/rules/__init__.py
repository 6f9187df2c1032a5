"""The rules of the three games. None names a scenario or imports another."""
