"""What a check has to say."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Findings:
    summary: str
    errors: tuple[str, ...] = ()
    """What keeps the file from being played as its author meant."""
    warnings: tuple[str, ...] = ()
    """What players who agree may overlook."""
    slips: tuple[str, ...] = ()
    """What breaks no rule, but is probably not what was meant."""
