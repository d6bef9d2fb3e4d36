"""Memory that a world no longer needs is given back."""

import gc
import tracemalloc
import weakref

import pytest
from effects import burst, effect_of

from motefx.engine import World


@pytest.fixture
def world():
    return World()


def traced(action):
    gc.collect()
    before = tracemalloc.get_traced_memory()[0]
    action()
    gc.collect()
    return tracemalloc.get_traced_memory()[0] - before


def test_trim_frees_the_arrays_of_dead_particles(world):
    tracemalloc.start()
    try:
        copy = world.play(effect_of({"max_particles": 100_000})).burst(100_000).clear().burst(2)
        assert traced(world.trim) < -5_000_000
        assert copy.count == 2
    finally:
        tracemalloc.stop()


def test_a_finished_copy_is_freed_without_the_garbage_collector(world):
    shot = effect_of({"counters": burst(5), "lifetime": 0.1}, loop=False, duration=0.1)
    gc.disable()
    try:
        copy = weakref.ref(world.play(shot))
        assert copy().is_emitting
        world.skip(1)
        assert copy() is None
    finally:
        gc.enable()


@pytest.mark.slow
def test_finished_copies_and_forgotten_effects_leave_nothing_behind(world):
    def churn():
        for index in range(150):
            shot = effect_of({"counters": burst(5), "lifetime": 0.1}, loop=False, duration=0.1)
            world.play(shot).burst(1, color=f"#0000{index % 3:02x}").configure(rate=index)
            world.update(0.1)

    churn()
    tracemalloc.start()
    try:
        churn()
        assert traced(churn) < 100_000
    finally:
        tracemalloc.stop()
