"""The way on from a set-up that has run out of room."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from game.rules.mordheim.setup import MAKE_DO, NoRoom
from game.ui.scenes.tool import Desk


@contextmanager
def offering_to_make_do(desk: Desk) -> Iterator[None]:
    """Goes round an order that leaves the placing to the referee."""
    try:
        yield
    except NoRoom as full:
        if full.way_on:
            desk.confirm(full.way_on, "Make do", partial(desk.act, MAKE_DO))
        else:
            desk.tell(f"This battle cannot be set up ({full}). Open the menu to leave.")
