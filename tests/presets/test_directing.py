"""What a game can direct in the presets, and that they play as released when it does not."""

import numpy as np
import pytest

from motefx import presets
from motefx.engine import Batch, Tiles, World, load

AS_RELEASED = {
    "coin_burst": (86, 9.490, -23.538, 16.332, 225.985, 163),
    "debris": (216, -6.953, -7.566, 25.006, 130.938, 141),
    "dust_landing": (36, -11.533, -14.452, 62.917, 136.215, 88),
    "explosion": (479, -1.339, -36.856, 23.900, 84.360, 138),
    "falling_leaves": (88, -10.998, -51.667, -0.151, 129.122, 572),
    "flamethrower": (95, 109.720, 0.636, 69.473, 129.782, 136),
    "fog": (36, -10.950, 60.596, 358.834, 146.757, 528),
    "fountain": (1299, 0.696, 26.135, 16.059, 178.070, 205),
    "magic_projectile": (67, -67.644, 3.553, 54.867, 160.392, 104),
    "rain": (436, -21.437, 39.736, 30.636, 169.612, 196),
    "snow": (401, -12.906, 0.766, 9.385, 210.850, 530),
    "sparks": (64, -6.212, 67.061, 9.589, 150.051, 99),
    "torch": (41, 0.083, -69.847, 60.594, 121.994, 198),
    "water_splash": (134, 12.840, 32.493, 31.413, 176.172, 102),
}
"""Each one's `summary` under commit 65c6d8f."""


def summary(name):
    """The sprites' number, mean x, y, width and channel at 0.9 s, and the step of its finish.

    A loop is stopped at that moment.
    """
    effect, world = load(presets.path(name)), World()
    copy, steps = world.play(effect), 54
    world.skip(0.9)
    drawn = [batch for batch in world.batches(exact=True) if isinstance(batch, Batch)]
    place, size, color = (
        np.concatenate([getattr(batch, key) for batch in drawn]).astype(float)
        for key in ("position", "size", "color")
    )
    if effect.loop:
        copy.stop()
    while not copy.finished and steps < 1000:
        world.update(1 / 60)
        steps += 1
    return len(place), *place.mean(axis=0), size[:, 0].mean(), color.mean(), steps


def play(name, world=None, **options):
    world = world or World()
    return world, world.play(load(presets.path(name)), **options)


def heard(world, name):
    return [event for event in world.events if event.name == name]


@pytest.mark.parametrize("name", AS_RELEASED)
def test_left_alone_it_plays_as_released(name):
    assert summary(name) == pytest.approx(AS_RELEASED[name], abs=0.01)


@pytest.mark.parametrize("name", presets.names())
def test_no_one_shot_waits_and_no_loop_is_kept_awake(name):
    effect = load(presets.path(name))
    reports = [b for layer in effect.emitters for b in layer.behaviors if b.type == "report"]
    assert not (effect.markers or reports) if effect.loop else not effect.triggers


@pytest.mark.parametrize(("name", "layers"), [("torch", 6), ("magic_projectile", 7)])
def test_a_burst_leaves_out_the_layers_that_wait(name, layers):
    _, copy = play(name, emit=False)
    assert copy.burst(3).count == 3 * layers


@pytest.mark.parametrize("engine", ["native", "python"])
def test_a_bolt_that_hits_drops_its_head_finishes_its_trail_and_bursts(engine):
    world, bolt = play("magic_projectile", World(engine=engine))
    world.skip(1)
    trail = len(bolt.particles("vapor"))
    bolt.trigger("hit")
    assert [len(bolt.particles(name)) for name in ("core", "vapor", "shards")] == [0, trail, 20]
    world.skip(2.1)
    assert trail and bolt.finished


@pytest.mark.parametrize("quality", [1, 0.2])
@pytest.mark.parametrize("target", [(-900, -500), (200, -40)])
def test_every_coin_reaches_the_target(target, quality):
    world = World()
    world.quality = quality
    play("coin_burst", world, scale=0.7, target=target)
    world.skip(3)
    places = np.array([(event.x, event.y) for event in heard(world, "coin")])
    assert len(places) == 26 and np.hypot(*(places - target).T).max() < 18


@pytest.mark.parametrize("name", ["explosion", "pixel_explosion", "toon_explosion"])
def test_an_explosion_booms_once(name):
    world, _ = play(name, x=30, y=40)
    world.skip(3)
    assert [(event.name, event.x, event.y) for event in world.events] == [("boom", 30, 40)]


@pytest.mark.parametrize(
    ("name", "layer"),
    [("debris", "chunks"), ("coin_burst", "coins"), ("sparks", "sparks"), ("fountain", "drops")],
)
def test_the_level_takes_the_place_of_its_floor(name, layer):
    world = World()
    world.level = Tiles(["#" * 40], size=100, x=-2000, y=290)
    _, copy = play(name, world, y=-20)
    lowest = 0
    for _ in range(40):
        world.skip(0.05)
        lowest = copy.particles(layer).position[:, 1].max(initial=lowest)
    assert 200 < lowest < 290


@pytest.mark.parametrize(("name", "layer"), [("rain", "far drops"), ("snow", "middle")])
def test_weather_has_an_intensity_and_a_wind(name, layer):
    def falling(**parameters):
        world, copy = play(name, parameters=parameters)
        world.skip(0.1)
        return copy.particles(layer).velocity

    assert not len(falling(intensity=0))
    assert len(falling(intensity=2)) == pytest.approx(2 * len(falling()), rel=0.1)
    left, calm, right = (falling(wind=wind)[:, 0].mean() for wind in (-1, 0, 1))
    assert left < -25 and abs(calm) < 10 and right > 25


def test_a_magic_torch_burns_in_its_color_alone():
    world, torch = play("torch", parameters={"magic": 1, "magic_color": "#00ff00"})
    world.skip(0.1)
    red, green, blue, _ = torch.particles("magic flames").color.mean(axis=0)
    assert red == blue == 0 and green > 0.5 and not len(torch.particles("flames"))


@pytest.mark.parametrize(("name", "layer"), [("slime_splat", "goo"), ("blood_hit", "stains")])
def test_a_liquid_comes_to_rest_on_the_level_in_its_color(name, layer):
    world = World()
    world.level = Tiles(["#" * 40], size=100, x=-2000, y=40)
    _, copy = play(name, world, parameters={"color": "#0000ff"})
    world.skip(1.1)
    resting = copy.particles(layer)
    assert len(resting) > 5 and resting.position[:, 1] == pytest.approx(40, abs=7)
    assert (resting.color[:, :3] == (0, 0, 1)).all()


def test_the_gloss_stays_on_the_slime():
    world, slime = play("slime_splat", seed=12, parameters={"power": 0.8})
    world.skip(0.5)
    gloss, goo = (slime.particles(name).position for name in ("gloss", "goo"))
    assert len(gloss) and np.linalg.norm(gloss[:, None] - goo, axis=2).min(axis=1).max() < 0.01


def test_a_waterfall_foams_where_it_meets_the_level_and_runs_dry():
    world = World()
    world.level = Tiles(["#" * 40], size=100, x=-2000, y=400)
    _, waterfall = play("waterfall", world)
    world.skip(0.5)
    assert np.median(waterfall.particles("foam").position[:, 1]) == pytest.approx(400, abs=40)
    waterfall.stop()
    world.skip(3)
    assert waterfall.finished
