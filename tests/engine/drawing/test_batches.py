"""The draw list: its order, its instant, and what it adds to the sprites."""

import numpy as np
import pytest
from effects import STEP, burst, effect_of, rate, run
from numpy.testing import assert_allclose, assert_array_equal

from motefx.engine import Ribbons, World

BULLET = {"counters": burst(1), "speed": 600, "lifetime": 9, "spin": 60}


def test_order_is_layer_then_emitter_then_birth():
    world = World()
    layer = {"counters": rate(300), "lifetime": [0.1, 1], "speed": 100}
    effect = effect_of(layer, layer | {"look": {"on_top": "oldest"}})
    top, bottom = world.play(effect, layer=2), world.play(effect, layer=-1)
    run(world, 2)
    batches = world.batches()
    assert [(b.layer, b.emitter) for b in batches] == [(-1, "a"), (-1, "b"), (2, "a"), (2, "b")]
    assert_array_equal(batches[0].position, bottom.particles("a").position)
    assert_array_equal(batches[3].position, top.particles("b").position[::-1])
    top.layer = -1
    assert (len(world.batches(-1)), world.batches(2)) == (2, [])
    assert (np.diff(world.batches()[0].position[:, 0]) <= 1e-3).all()


def test_many_copies_make_one_batch():
    world, effect = World(), effect_of(BULLET)
    for index in range(300):
        world.play(effect, x=index)
    (batch,) = world.batches()
    assert sorted(batch.position[:, 0]) == list(range(300))


def test_a_batch_outlives_the_next_update():
    world = World()
    world.play(effect_of(BULLET))
    (batch,) = world.batches()
    world.update(STEP)
    world.batches()
    assert batch.position.tolist() == [[0, 0]]


@pytest.mark.parametrize("speed", [1, 0.5])
def test_uneven_updates_draw_smoothly_one_step_behind(speed):
    world = World()
    world.play(effect_of(BULLET, duration=9), speed=speed)
    for frame in range(1, 60):
        world.update(1 / 144)
        (batch,) = world.batches()
        time = max(frame / 144 - STEP, 0) * speed
        assert_allclose(
            [batch.position[0, 0], batch.rotation[0]], [600 * time, 60 * time], atol=1e-3
        )


def test_particles_are_not_drawn_before_their_birth():
    world = World()
    world.play(effect_of({"counters": rate(610), "speed": 100}))
    world.update(1.5 * STEP)
    (batch,) = world.batches()
    visible = batch.position[batch.color[:, 3] > 0, 0]
    assert_allclose(visible, 100 * (STEP / 2 - np.arange(1, 6) / 610), atol=1e-4)


def test_exact_shows_the_instant_without_disturbing_the_run():
    layer = {"counters": rate(1000), "speed": 100, "lifetime": 0.0503}
    world = World()
    copy = world.play(effect_of(layer | {"behaviors": [{"type": "gravity", "y": 500}]}))
    world.skip(0.2075)
    before = copy.particles()
    age = 0.2075 - np.arange(158, 208) / 1000
    (batch,) = world.batches(exact=True)
    assert_allclose(batch.position.T, [100 * age, 250 * age**2], atol=1e-4)
    assert_array_equal(copy.particles().position, before.position)


def test_a_ribbon_glows_as_its_particle_does():
    look = {"ribbon": {}, "glow": [0.2, 0.8]}
    world = World()
    world.play(effect_of({"counters": burst(5), "speed": 100, "look": look}))
    world.update(0.1)
    ribbons, sprites = world.batches()
    assert np.ptp(sprites.glow) > 0.1
    assert_allclose(ribbons.glow, sprites.glow)


def ribbon_of(seconds, **layer):
    world = World()
    fade = {"stops": [{"t": 0, "color": "#ff0000"}, {"t": 1, "color": "#0000ff"}]}
    look = {"ribbon": {"seconds": 0.25, "width": {"start": 10, "end": 0}, "color": fade}}
    world.play(effect_of(BULLET | {"look": look | {"alpha": 0.6}} | layer, duration=9))
    world.skip(seconds)
    ribbons, sprites = world.batches(exact=True)
    assert isinstance(ribbons, Ribbons)
    assert_allclose(ribbons.center[:, 0], sprites.position)
    return ribbons


@pytest.mark.parametrize(("seconds", "head", "length"), [(1.01, 606, 150), (0.1, 60, 60)])
def test_a_ribbon_tapers_and_shades_along_its_length(seconds, head, length):
    ribbons = ribbon_of(seconds)
    along = (head - ribbons.center[0, :, 0]) / length
    assert_allclose([along[0], along[-1]], [0, 1], atol=1e-4)
    assert_allclose(abs(ribbons.side[0].T), [0 * along, 5 * (1 - along)], atol=0.02)
    expected = np.array([1 - along, 0 * along, along, 0.6 + 0 * along]) * 255
    assert_allclose(ribbons.color[0].T, expected, atol=1)
    assert_allclose(ribbons.as_quads().size[:, 0].sum(), length, atol=0.01)


def test_a_ribbon_follows_a_curved_path():
    x, y = ribbon_of(1, behaviors=[{"type": "gravity", "y": 800}]).center[0].T
    assert_allclose(y, 400 * (x / 600) ** 2, atol=0.05)


def test_markers_show_reach_heading_and_health():
    hunter = {"counters": burst(1), "speed": 1e-3, "angle": 90, "lifetime": None}
    hunter["behaviors"] = [{"type": "hunt", "prey": "b", "radius": 40, "damage_per_second": 25}]
    hunter["look"] = {"reach_disc": {}, "heading_line": {"length": 20}}
    prey = {"counters": burst(1), "lifetime": None, "x": 30, "behaviors": [{"type": "health"}]}
    prey["look"] = {"health_bar": {"width": 40, "height": 4, "offset": -10}}
    world = World()
    world.play(effect_of(hunter, prey, duration=9))
    run(world, 1)
    disc, _, line, _, back, bar = (
        [*b.position[0], *b.size[0], b.rotation[0]] for b in world.batches()
    )
    assert_allclose([disc, line], [[0, 0, 80, 80, 0], [0, 10, 20, 2, 90]], atol=0.01)
    assert_allclose([back, bar], [[30, -10, 40, 4, 0], [25, -10, 30, 4, 0]], atol=0.01)
