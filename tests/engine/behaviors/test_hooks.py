"""What a behavior written outside the engine can rely on."""

from typing import Literal

import numpy as np
import pytest
from effects import burst, effect_of, played, rate, run
from plugins import only_built_in_parts

from motefx.engine import Behavior, World


@pytest.fixture(autouse=True)
def _forget_declared_parts():
    with only_built_in_parts():
        yield


@pytest.fixture
def tally():
    class Tally(Behavior):
        """Counts its own steps, and shows the count in one attribute."""

        type: Literal["tally"] = "tally"
        by: float = 1
        into: str = "energy"

        def setup(self, particles):
            particles.data("count")[:] += 100

        def update(self, particles, dt):
            particles.data("count")[:] += self.by
            setattr(particles, self.into, particles.data("count"))

    return Tally


def test_hooks_run_in_order():
    calls = []

    def recorder(hook):
        return lambda self, particles, dt=None: calls.append(f"{hook} {self.name} {len(particles)}")

    class Spy(Behavior):
        type: Literal["spy"] = "spy"
        name: str
        activity, setup = recorder("activity"), recorder("setup")
        update, late_update = recorder("update"), recorder("late_update")
        dispose = recorder("dispose")

    spies = [Spy(name="x"), Spy(name="off", enabled=False), Spy(name="y")]
    played(
        effect_of({"counters": burst(3, time=0.001), "lifetime": 0.01, "behaviors": spies}), 1 / 60
    )
    hooks = {"activity": 0, "setup": 3, "update": 3, "late_update": 3, "dispose": 3}
    assert calls == [f"{hook} {name} {count}" for hook, count in hooks.items() for name in "xy"]


def test_two_of_one_class_keep_their_data_apart(tally):
    effect = effect_of({"counters": burst(1), "behaviors": [tally(), tally(by=10, into="radius")]})
    state = played(effect, 0.1).particles()
    assert (state.energy[0], state.radius[0]) == (106, 160)


@pytest.mark.parametrize("blend", ["normal", "add"])
def test_a_reused_slot_carries_nothing_over(tally, blend):
    layer = {"counters": rate(60), "lifetime": [0.1, 0.3], "look": {"blend": blend}}
    state = played(effect_of(layer | {"behaviors": [tally()]}), 2).particles()
    assert state.energy == pytest.approx(101 + state.age * 60, abs=1e-3)


def test_adding_and_removing_reach_old_particles_and_leave_others_data(tally):
    world, first = World(), tally(into="radius")
    effect = effect_of({"counters": burst(1), "behaviors": [first]})
    copy, other = world.play(effect), world.play(effect)
    run(world, 0.1)
    copy.add_behavior(tally(by=10))
    run(world, 0.1)
    copy.remove_behavior(first)
    run(world, 0.1)
    assert (copy.particles().radius[0], copy.particles().energy[0]) == (112, 220)
    assert (other.particles().radius[0], other.particles().energy[0]) == (118, 1)


def test_a_behavior_reads_and_writes_every_attribute():
    seen = {}

    class Meddle(Behavior):
        type: Literal["meddle"] = "meddle"

        def update(self, p, dt):
            seen.update(age=p.age[0], previous=p.previous_position[0, 0], energy=p.energy[0])
            p.position, p.velocity, p.scale = [[1], [2]], [[3], [4]], [[5], [6]]
            p.lifetime, p.energy, p.radius, p.rotation = 7, 8, 9, 10
            p.tint, p.alpha, p.glow, p.sprite_frame = [[1], [0.5], [0]], 0.25, 1, 2
            p.dead[1] = True

    s = played(effect_of({"counters": burst(2), "behaviors": [Meddle()]}), 1 / 60, x=50).particles()
    assert seen == pytest.approx({"age": 1 / 60, "previous": 50, "energy": 1})
    written = (s.position, s.velocity, s.scale, s.lifetime, s.energy, s.radius, s.rotation, s.color)
    assert np.concatenate(written, axis=None).tolist() == [*range(1, 11), 1, 0.5, 0, 0.25]
