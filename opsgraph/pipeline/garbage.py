"""Holds Python's cycle collector back during bulk work.

At its default pace, a large import spends a quarter of its time looking for cycles among claims,
which have none. The pace is the whole process's, so it is put back when the last thread is done.
"""

import gc
import threading
from collections.abc import Iterator
from contextlib import contextmanager

_OBJECTS_PER_COLLECTION = 3_000_000
_lock = threading.Lock()
_earlier: list[int] = []  # the pace that each entrant found


@contextmanager
def seldom_collected() -> Iterator[None]:
    with _lock:
        _earlier.append(gc.get_threshold()[0])
        gc.set_threshold(_OBJECTS_PER_COLLECTION)
    try:
        yield
    finally:
        with _lock:
            gc.set_threshold(_earlier.pop())
