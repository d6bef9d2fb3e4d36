"""The presets whose numbers are promised."""

import numpy as np
import pytest
from effects import STEP, played

from motefx import presets
from motefx.engine import World, load
from motefx.engine.render import open_renderer


def test_pixel_trail_leaves_still_red_squares_for_a_second_and_a_half():
    world = World()
    trail = world.play(load(presets.path("pixel_trail")))
    for step in range(1, 31):
        trail.move_to(step * 4, 0)
        world.update(STEP)
    trail.stop()
    left = trail.particles("trail")
    assert np.diff(np.sort(left.position[:, 0]), prepend=0, append=120).max() <= 8
    assert (left.lifetime == 1.5).all()
    assert (left.color[:, :3] == (1, 0, 0)).all()

    world.skip(0.9)
    assert np.array_equal(trail.particles("trail").position, left.position)
    world.skip(0.6)
    assert trail.finished


def test_a_pixel_trail_square_is_four_by_four():
    world = World()
    world.play(load(presets.path("pixel_trail")))
    world.skip(0.15)
    with open_renderer("software") as renderer:
        picture = renderer.render(world.batches(exact=True), (8, 8))
    expected = np.zeros((8, 8, 4))
    expected[2:6, 2:6] = 255, 0, 0, 255
    assert np.array_equal(picture, expected)


@pytest.fixture(scope="module")
def hunters():
    return load(presets.path("hunters"))


def test_hunters_has_its_cast(hunters):
    prey, hunter = hunters.emitters
    assert (prey.name, hunter.name) == ("prey", "hunter")
    assert (prey.radius, prey.behaviors[0].points) == (10, 100)
    assert (hunter.behaviors[0].radius, hunter.behaviors[0].damage_per_second) == (50, 50)
    copy = played(hunters, 0)
    assert copy.particles("prey").color[:, :3].argmax(axis=1).tolist() == [2] * 9
    assert copy.particles("hunter").color[:, :3].argmax(axis=1).tolist() == [0]


@pytest.mark.parametrize("layer", ["prey", "hunter"])
def test_hunters_start_at_random_places_and_headings(hunters, layer):
    starts = [played(hunters, 0, seed=seed).particles(layer) for seed in range(24)]
    for field in ("position", "velocity"):
        values = np.concatenate([getattr(start, field) for start in starts])
        assert len(np.unique(values, axis=0)) == len(values)
        assert len(np.unique(values > 0, axis=0)) == 4


def test_hunters_keep_their_speed_in_the_arena_and_the_dead_return_at_the_center(hunters):
    world = World()
    copy = world.play(hunters)
    returns = 0
    for _ in range(120):
        world.skip(0.25)
        for layer, speed in (("hunter", 32), ("prey", 16)):
            p = copy.particles(layer)
            assert np.hypot(*p.velocity.T) == pytest.approx(speed, rel=1e-3)
            assert (abs(p.position) <= (150.01, 110.01)).all()
        assert len(copy.particles("hunter").age) == 1
        assert 7 <= len(p.age) <= 9
        new = p.age < 0.24
        assert np.hypot(*p.position[new].T) == pytest.approx(16 * p.age[new], abs=0.01)
        returns += new.sum()
    assert returns >= 2


def test_hunters_prey_return_one_a_step(hunters):
    world = World()
    copy = world.play(hunters)
    world.skip(0.5)
    copy.clear()
    counts = []
    for _ in range(11):
        world.update(STEP)
        counts.append(len(copy.particles("prey").age))
    assert counts == [1, 2, 3, 4, 5, 6, 7, 8, 9, 9, 9]
