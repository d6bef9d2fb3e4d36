"""How many particles each counter makes, and when."""

from typing import Literal

import numpy as np
import pytest
from effects import burst, effect_of, played, rate, run
from plugins import only_built_in_parts

from motefx.engine import Counter, World


def birth_times(counters, seconds, **settings):
    effect = effect_of({"counters": counters, "lifetime": None}, **settings)
    return seconds - played(effect, seconds).particles().age


@pytest.mark.parametrize("per_second", [0.75, 7, 333])
def test_a_rates_kth_birth_is_at_k_over_the_rate(per_second):
    expected = np.arange(1, int(2 * per_second) + 1) / per_second
    assert birth_times(rate(per_second), 2) == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize(
    ("fields", "times"),
    [
        ({"time": 0.25}, [0.25, 1.25]),
        ({"time": 0.25, "once": True}, [0.25]),
        ({"repeat": 3, "interval": 0.004}, [0, 0.004, 0.008, 1, 1.004, 1.008]),
        ({"repeat": None, "interval": 0.4}, [0, 0.4, 0.8, 1, 1.4]),
        ({"enabled": False}, []),
    ],
)
def test_bursts_fall_at_their_instants_in_each_cycle(fields, times):
    assert birth_times(burst(2, **fields), 1.5) == pytest.approx(np.repeat(times, 2), abs=1e-5)


@pytest.mark.parametrize(("angle", "expected"), [(10, [10, 130, -110]), ([-30, 30], [-30, 0, 30])])
def test_even_bursts_share_out_their_angles(angle, expected):
    effect = effect_of({"counters": burst(3, even=True), "speed": 1, "angle": angle})
    x, y = played(effect, 0).particles().velocity.T
    assert np.degrees(np.arctan2(y, x)) == pytest.approx(expected, abs=1e-3)


def test_distance_leaves_an_even_line_at_any_speed():
    world = World()
    copy = world.play(effect_of({"counters": [{"type": "distance", "spacing": 5}]}))
    for x in (3, 4, 4, 41, 52):
        copy.move_to(x, 0)
        world.update(1 / 60)
    assert copy.particles().position[:, 0] == pytest.approx(range(5, 51, 5), abs=1e-3)


def test_maintain_refills_each_copy_at_once_or_at_its_rate():
    world, layer = World(), {"lifetime": [0.1, 0.3]}
    effect = effect_of(layer | {"counters": [{"type": "maintain", "count": 20}]})
    copies = [world.play(effect), world.play(effect, speed=2)]
    slow = {"type": "maintain", "count": 20, "per_second": 30}
    filling = world.play(effect_of({"counters": [slow], "lifetime": None}))
    for step in range(1, 70):
        world.update(1 / 60)
        assert [copy.count for copy in copies] == [20, 20]
        assert filling.count == min(step // 2, 20)


def test_a_counter_has_its_own_zone_and_can_be_replaced_while_running():
    world = World()
    copy = world.play(effect_of({"counters": burst(2, zone={"type": "point", "x": 9})}))
    copy.configure(counters=rate(10))
    run(world, 0.3)
    assert copy.particles().position[:, 0].tolist() == [9, 9, 0, 0, 0]


def test_a_users_counter_returns_plain_numbers():
    with only_built_in_parts():

        class Drip(Counter):
            type: Literal["drip"] = "drip"

            def start(self, tick):
                return 2

            def step(self, tick):
                return 0.25

    assert birth_times([Drip()], 0.15) == pytest.approx([0, 0, 4 / 60, 8 / 60], abs=1e-5)
