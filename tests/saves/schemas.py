"""Snapshots of every saved type. `python -m tests.saves.schemas` writes them afresh."""

import re
import sys
from pathlib import Path

import msgspec
from msgspec import inspect as types

from game.catalog import CATALOG
from game.engine import saves

FOLDER = Path(__file__).parent / "snapshots"


def schema(engine):
    """A line for each record: its tag or its name, and its fields with their types and defaults."""
    records = {}
    roots = saves.SavedGame, engine.codec.state_type, engine.codec.action_type
    for root in types.multi_type_info(roots):
        _spelled(root, records)
    options = ", ".join(
        f"{it.name}: {type(it.default).__name__}" for it in engine.scenario.settings
    )
    return "\n".join(
        [f"format {saves.version()}", f"options({options})", *sorted(records.values()), ""]
    )


def _spelled(kind, records):
    match kind:
        case types.StructType():
            name = kind.tag or kind.cls.__name__
            if kind.cls not in records:
                records[kind.cls] = ""
                records[kind.cls] = (
                    f"{name}({', '.join(_field(it, records) for it in kind.fields)})"
                )
            return name
        case types.UnionType():
            members = sorted(_spelled(it, records) for it in kind.types)
            return " | ".join(members) if len(members) < 8 else "any of its kind"
        case types.DictType():
            return f"{{{_spelled(kind.key_type, records)}: {_spelled(kind.value_type, records)}}}"
        case types.CollectionType():
            return f"[{_spelled(kind.item_type, records)}]"
        case types.TupleType():
            return f"({', '.join(_spelled(it, records) for it in kind.item_types)})"
        case types.LiteralType():
            return " | ".join(map(repr, kind.values))
        case types.EnumType():
            return " | ".join(repr(it.value) for it in kind.cls)
        case types.Metadata():
            return _spelled(kind.type, records)
    return type(kind).__name__.removesuffix("Type").lower()


def _field(field, records):
    spelled = f"{field.encode_name}: {_spelled(field.type, records)}"
    if field.required:
        return spelled
    default = field.default_factory() if field.default is msgspec.NODEFAULT else field.default
    return f"{spelled} = {msgspec.json.encode(default, order='deterministic').decode()}"


def dropped(old, new):
    """The tags and fields that saves of the same format would lose. A class's name is not saved."""
    if old.splitlines()[:1] != new.splitlines()[:1]:
        return []
    was, now = (
        {it.partition("(")[0]: re.findall(r"[(,] ?(\w+): ", it) for it in text.splitlines()}
        for text in (old, new)
    )
    tags = [name for name in was if "." in name and name not in now]
    return tags + [
        f"{name}: {it}" for name in now for it in was.get(name, ()) if it not in now[name]
    ]


if __name__ == "__main__":
    for scenario, entry in CATALOG.items():
        path, present = FOLDER / f"{scenario}.txt", schema(entry.engine)
        if path.exists() and (gone := dropped(path.read_text("utf-8"), present)):
            sys.exit(f"Older saves hold {', '.join(gone)}. First append to `saves.UPGRADES`.")
        saves.write_whole(path, present.encode())
