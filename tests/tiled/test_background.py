import threading

import pytest

from game.tiled.background import Fetchable


def test_a_fetched_call_is_made_once_on_the_other_thread_and_then_let_go():
    begun, threads = threading.Event(), []

    @Fetchable
    def doubled(number):
        threads.append(threading.current_thread())
        begun.set()
        return 2 * number

    doubled.fetch(4)
    doubled.fetch(4)
    assert begun.wait(30)
    assert [doubled(4), doubled(4)] == [8, 8]
    assert [it is threading.current_thread() for it in threads] == [False, True]


def test_a_call_does_not_wait_in_the_queue_behind_another():
    gate = threading.Event()
    slow, whose = Fetchable(gate.wait), Fetchable(threading.current_thread)
    slow.fetch(30)
    whose.fetch()
    assert whose() is threading.current_thread()
    gate.set()
    assert slow(30)


def test_an_error_reaches_the_caller():
    begun = threading.Event()

    @Fetchable
    def broken():
        begun.set()
        raise OSError("unreadable")

    broken.fetch()
    assert begun.wait(30)
    with pytest.raises(OSError, match="unreadable"):
        broken()
