"""Seeded damage to parsed files, for tests that each either loads or gets a clear error."""

from copy import deepcopy

ODD_VALUES = (0, -1, 7, 10**12, 0.5, -1e30, True, "", "x", "3", [], [[]], [0], {}, {"x": 1})


def mutated(data, rng, values=ODD_VALUES):
    """A copy with one thing, at any depth, changed, removed, doubled or renamed."""
    data = deepcopy(data)
    holder, key = rng.choice(list(_places(data)))
    match rng.randrange(5):
        case 0:
            del holder[key]
        case 1 if isinstance(holder, list):
            holder.insert(key, deepcopy(holder[key]))
        case 1:
            holder[f"{key}x"] = holder.pop(key)
        case _:
            holder[key] = deepcopy(rng.choice(values))
    return data


def _places(holder):
    for key, value in holder.items() if isinstance(holder, dict) else enumerate(holder):
        yield holder, key
        if isinstance(value, dict | list):
            yield from _places(value)
