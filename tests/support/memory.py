"""Measures what a repeated action leaves behind."""

import gc
import sys
import tracemalloc
from collections import Counter
from types import FunctionType, ModuleType

import numpy as np


def live_objects():
    Counter([])  # its check for a mapping fills caches, which would count as a gain
    gc.collect()
    return Counter([type(thing).__qualname__ for thing in gc.get_objects()])


def gained_objects(action):
    before = live_objects()
    action()
    return live_objects() - before


def gained_bytes(action):
    """The lesser over a second and a third run. A leak shows in both.

    What replaces an untraced block looks like a gain once, as when a cache rebuilds its table.
    """
    tracemalloc.start()
    try:
        sizes = []
        for _ in range(3):
            action()
            gc.collect()
            sys._clear_type_cache()  # it holds on to the last few thousand attribute names
            sizes.append(tracemalloc.get_traced_memory()[0])
    finally:
        tracemalloc.stop()
    return min(np.diff(sizes))


def reachable_bytes(root):
    """All that an object holds, arrays included. Tracing a long run would make it far slower."""
    seen, waiting, total = set(), [root], 0
    while waiting:
        thing = waiting.pop()
        if id(thing) not in seen and not isinstance(thing, type | ModuleType | FunctionType):
            seen.add(id(thing))
            total += sys.getsizeof(thing)
            waiting += [thing.base] if isinstance(thing, np.ndarray) else gc.get_referents(thing)
    return total
