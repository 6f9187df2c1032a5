"""Handling Ctrl-C where the code that it lands in would swallow it, or be left half done."""

import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import current_thread, main_thread


@contextmanager
def on_interrupt(handler: Callable[..., object] | signal.Handlers | None) -> Iterator[None]:
    """A process that was started with Ctrl-C ignored goes on ignoring it."""
    ignored = signal.getsignal(signal.SIGINT) is signal.SIG_IGN
    if handler is None or ignored or current_thread() is not main_thread():
        yield
        return
    previous = signal.signal(signal.SIGINT, handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, previous)


@contextmanager
def interrupt_noted(*, at_once: bool) -> Iterator[None]:
    """A Ctrl-C is raised at the end of the block, and if `at_once` also as it comes."""
    pressed = []

    def note(*_: object) -> None:
        pressed.append(True)
        if at_once:
            raise KeyboardInterrupt

    try:
        with on_interrupt(note):
            yield
    except ImportError:
        # An extension module, such as numpy's, reports an interrupted import as a failed one.
        if not pressed:
            raise
    if pressed:
        raise KeyboardInterrupt
