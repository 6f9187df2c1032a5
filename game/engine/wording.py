"""Small pieces of English that events, refusals and the window share."""


def counted(number: int, noun: str) -> str:
    """A number with its noun: "1 hex", "2 hexes", "0 chests"."""
    if number == 1:
        return f"1 {noun}"
    return f"{number} {noun}es" if noun.endswith("x") else f"{number} {noun}s"
