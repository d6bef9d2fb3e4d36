"""An hour of a game: a fountain that never stops, and one-shots that come and go."""

from itertools import count

import numpy as np
from effects import STEP, burst, effect_of, rate
from memory import gained_objects, reachable_bytes

from motefx.engine import Tween, World

FOUNTAIN = effect_of({"counters": rate(2), "speed": 50, "angle": -90, "lifetime": 0.9})
SHOT = effect_of(
    {
        "counters": burst(5),
        "lifetime": [0.05, 0.1],
        "behaviors": [{"type": "sub_emitter", "emitter": "b", "count": 2}],
    },
    {"lifetime": 0.1, "look": {"ribbon": {}}},
    duration=0.1,
    loop=False,
)


def test_an_hour_of_play_holds_memory_flat_and_keeps_time():
    world = World()
    fountain, colors = world.play(FOUNTAIN), count()

    def play(minutes):
        for turn in range(minutes * 6):
            shot = world.play(SHOT, x=turn).burst(1, color=f"#{next(colors) % 50:06x}")
            world.animate(Tween(shot, {"y": 9}, duration=0.05))
            for step in range(600):
                world.update(STEP)
                if step % 300 == 3:
                    assert world.batches()

    play(10)
    early, size = fountain.particles(), reachable_bytes(world)
    gained = gained_objects(lambda: play(50))
    assert gained.total() < 100, gained  # 300 one-shots have gone by
    assert reachable_bytes(world) < size + 2000
    assert list(world.copies) == [fountain]
    np.testing.assert_allclose(fountain.particles().position, early.position, atol=1e-3)
