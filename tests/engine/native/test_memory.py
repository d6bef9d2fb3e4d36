"""The player frees all that it takes, and running out of memory is an error, never a crash."""

import ctypes
import gc
from contextlib import suppress

import numpy as np
import pytest
from effects import STEP, burst, effect_of, rate

from motefx.engine import World
from motefx.engine.native import api, looks
from motefx.engine.native.effect import load_effect
from motefx.engine.native.writer import Loaded

FLOOR = {"type": "collide", "zone": {"type": "polygon", "y": 90}, "bounce": 0.5}
CHILDREN = [
    {"type": "sub_emitter", "emitter": "b", "on": on, "count": 2, "inherit_color": True}
    for on in ("birth", "travel", "death")
]
BUSY = effect_of(
    {
        "counters": rate(300) + burst(20),
        "lifetime": [0.05, 0.2],
        "speed": 300,
        "angle": [0, 360],
        "look": {"ribbon": {}, "align": "velocity"},
        "behaviors": [FLOOR, {"type": "hunt", "prey": "b", "turn_rate": 90}, *CHILDREN],
    },
    {
        "max_particles": 60,
        "space": "local",
        "tweens": [{"x": 9}],
        "behaviors": [{"type": "health"}],
    },
    prewarm=0.05,
)


class Allocator:
    """Stands in for the host's. It counts blocks, and refuses the requests that `fails` picks."""

    def __init__(self, allocate, release):
        self._allocate = ctypes.CFUNCTYPE(ctypes.c_void_p, ctypes.c_size_t)(allocate)
        self._release = ctypes.CFUNCTYPE(None, ctypes.c_void_p)(release)
        self.allocate = type(self._allocate)(self._counted_allocate)
        self.release = type(self._release)(self._counted_release)
        self.blocks, self.requests, self.refusals = set(), 0, 0
        self.fails = lambda request: False

    def _counted_allocate(self, size):
        self.requests += 1
        if self.fails(self.requests):
            self.refusals += 1
            return None
        self.blocks.add(address := self._allocate(size))
        return address

    def _counted_release(self, address):
        self.blocks.discard(address)
        self._release(address)


@pytest.fixture
def allocator():
    host = api.HOST.contents
    usual = host.allocate, host.release
    stand_in = Allocator(*usual)
    looks.load_look.cache_clear()
    host.allocate = ctypes.cast(stand_in.allocate, ctypes.c_void_p)
    host.release = ctypes.cast(stand_in.release, ctypes.c_void_p)
    yield stand_in
    forget_everything()
    host.allocate, host.release = usual


def forget_everything():
    looks.load_look.cache_clear()
    gc.collect(1)


def play_a_little(world):
    """Does one of everything that takes memory, and gives how many of those raised the error."""
    acts = [
        lambda: world.play(BUSY),
        lambda: world.play(BUSY, 40, scale=2),
        lambda: world.update(2.5 * STEP),
        lambda: [setattr(copy, "rotation", 20) for copy in world.copies[:1]],
        lambda: [copy.configure(color="#ff0000", radius=2) for copy in world.copies[:1]],
        lambda: [copy.burst(30, "a", alpha=0.5) for copy in world.copies[:1]],
        lambda: [copy.add_behavior({"type": "orbit"}) for copy in world.copies[:1]],
        lambda: [copy.skip(STEP) for copy in world.copies[:1]],
        lambda: world.play(BUSY),
        world.batches,
        lambda: world.batches(exact=True),
        lambda: world.update(STEP),
    ]
    succeeded = 0
    for act in acts:
        with suppress(MemoryError):
            act()
            succeeded += 1
    return len(acts) - succeeded


def test_everything_is_freed_with_its_world(allocator):
    assert play_a_little(World()) == 0
    assert allocator.requests > 50
    forget_everything()
    assert not allocator.blocks


@pytest.mark.parametrize("stays_out", [False, True], ids=["once", "from then on"])
def test_any_refusal_raises_an_error_and_leaves_a_world_that_plays_on(allocator, stays_out):
    play_a_little(World())
    forget_everything()
    for refused in range(1, allocator.requests + 1, 1 + 2 * stays_out):
        allocator.requests = allocator.refusals = 0
        allocator.fails = lambda n, refused=refused: n == refused or (stays_out and n > refused)
        world = World()
        assert play_a_little(world) > 0 < allocator.refusals, refused

        allocator.fails = lambda request: False
        world.update(STEP)
        sprites = [batch for batch in world.batches() if hasattr(batch, "position")]
        assert sum(map(len, sprites)) == world.count == sum(copy.count for copy in world.copies)
        assert all(np.isfinite(batch.position).all() for batch in sprites)
        del world
        forget_everything()
        assert not allocator.blocks, refused


def test_data_that_is_cut_short_is_refused(allocator):
    data = load_effect(BUSY, None, {})._data
    for length in range(0, len(data), 8):
        with pytest.raises(RuntimeError, match="does not match"):
            Loaded(api.load_effect, data[:length])
    forget_everything()
    assert not allocator.blocks
