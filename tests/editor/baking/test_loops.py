import numpy as np
import pytest
from baking import baked, spray, square
from effects import burst, effect_of

from motefx import presets
from motefx.editor.baking.loops import make_periodic
from motefx.engine import World, load
from motefx.engine.render import open_renderer

NOISE = {"type": "noise", "strength": 60, "size": 20, "speed": 0.7}
FLOOR = {"type": "collide", "zone": {"type": "rect", "y": 20, "width": 200, "height": 20}}
CURVE = {"start": 0.2, "end": 1.7, "easing": "smooth_step"}
CHILD = spray(counters=[], lifetime=0.3, look={"color": {"palette": ["#ff0000", "#00ff00"]}})


def spawning(on, **look):
    behavior = {"type": "sub_emitter", "emitter": "b", "on": on, "count": 2, "interval": 0.13}
    return effect_of(spray(look=look, behaviors=[behavior, FLOOR]), CHILD)


LOOPABLE = {
    "stream": effect_of(spray()),
    "long lives": effect_of(spray(9, lifetime=[1, 2], speed=[2, 12])),
    "noise": effect_of(spray(behaviors=[NOISE, {"type": "jitter"}])),
    "delay": effect_of(spray(delay=0.2)),
    "ribbons": effect_of(spray(look={"ribbon": {}})),
    "rate curve": effect_of(spray(rate_curve=CURVE, delay=0.1, length=0.5), duration=0.77),
    "bursts": effect_of(spray(counters=burst(5, time=0.1, repeat=3, interval=0.07)), duration=0.4),
    "one-shot": effect_of(spray(counters=burst(20, once=True)), loop=False, duration=0.2),
    "maintain": effect_of(spray(counters=[{"type": "maintain", "count": 20}])),
    "tween": effect_of(spray(counters=[{"type": "distance", "spacing": 3}], tweens=[{"x": 20}])),
    "death": spawning("death"),
    "collision": spawning("collision"),
    "travel of light": spawning("travel", blend="add"),
}


@pytest.mark.parametrize(("frames", "fps"), [(6, 12), (5, 7)], ids=["whole steps", "odd steps"])
@pytest.mark.parametrize("name", LOOPABLE)
def test_the_seam_is_exact(name, frames, fps):
    result = baked(LOOPABLE[name], size=96, frames=frames, fps=fps, loop=True)
    assert result.seam.worst <= 1
    assert not any("loop" in warning for warning in result.warnings)
    assert all((frame != result.frames[0]).any() for frame in result.frames[1:])


def test_a_fresh_world_many_periods_later_shows_the_same_frames():
    effect = effect_of(spray(behaviors=[NOISE]), duration=2)
    result = baked(effect, size=64, frames=4, fps=8, loop=True, alpha="premultiplied")
    world = World(period=0.5)
    world.play(make_periodic(effect, 0.5)[0])
    world.skip(6)
    with open_renderer() as renderer:
        for frame in [*result.frames, result.frames[0]]:
            live = renderer.render(world.batches(exact=True), (64, 64))
            assert live.any()
            assert np.abs(live.astype(int) - frame).max() <= 1
            world.skip(1 / 8)


def test_births_stay_evenly_spaced_across_the_seam():
    world = World(period=0.5)
    copy = world.play(make_periodic(effect_of(spray(37, lifetime=1.2)), 0.5)[0])
    world.skip(2.1)
    assert -np.diff(copy.particles().age) == pytest.approx(1 / 36, abs=1e-4)


def test_a_one_shot_keeps_its_pace_in_a_longer_loop():
    effect = effect_of(spray(20, lifetime=5), loop=False, duration=0.5)
    world = World(period=2)
    copy = world.play(make_periodic(effect, 2)[0])
    world.skip(1.9)
    assert copy.count == 10


def test_the_shortest_cycle_can_loop():
    result = baked(effect_of(spray(), duration=0.001), size=64, frames=1, fps=15, loop=True)
    assert result.seam.worst <= 1


def test_what_was_adjusted_is_reported():
    effect = effect_of(spray(10, behaviors=[NOISE]), spray(counters=burst(3)), duration=1)
    notes = "\n".join(baked(effect, size=64, frames=5, fps=7, loop=True).notes)
    assert "the cycle was changed from 1 s to 0.7143 s" in notes
    assert "layer 'a': the rate was changed from 10 to 9.8 a second, for 7 a loop" in notes
    assert "the speed of noise was changed from 0.7 to 1.4" in notes
    assert "43 steps" in notes
    assert "seam error: 0.000/255" in notes


HUNT = {"type": "hunt", "prey": "b", "radius": 2, "turn_rate": 900, "damage_per_second": 300}
FIELD = {"type": "disc", "radius": 15}
FLEE = [{"type": "health"}, {"type": "flee", "hunter": "a", "turn_rate": 900}]


@pytest.mark.parametrize(
    ("layers", "cause"),
    [
        ([spray(4, lifetime=None, speed=[1, 3])], "layer 'a' has an endless lifetime"),
        ([spray(max_particles=9, lifetime=[0.5, 1.7])], "layer 'a' has a full pool"),
        ([spray(behaviors=[HUNT]), spray(behaviors=FLEE, zone=FIELD)], "layer 'a' hunts"),
    ],
)
def test_an_effect_that_cannot_loop_says_why(layers, cause):
    result = baked(effect_of(*layers), size=128, frames=3, fps=6, loop=True)
    assert result.seam.worst > 2
    assert any("cannot loop exactly" in warning and cause in warning for warning in result.warnings)


def test_an_endless_particle_that_stands_still_loops():
    still = square() | {"lifetime": None}
    result = baked(effect_of(still), size=16, frames=2, fps=2, loop=True)
    assert result.frames[..., 3].any()
    assert (result.seam, result.warnings) == ((0, 0), ())


@pytest.mark.parametrize("name", ["fire", "fountain", "explosion"])
def test_presets_loop(name):
    result = baked(load(presets.path(name)), size=64, zoom=0.2, frames=4, fps=4, loop=True)
    assert result.frames.any()
    assert result.seam.worst <= 2
