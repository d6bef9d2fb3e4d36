"""Both engines play every preset and every compatibility fixture alike."""

import numpy as np
import pytest
from comparing import assert_engines_agree
from games import call
from pinning import FIXTURES

from motefx import presets
from motefx.engine import World, load

FILES = [*map(presets.path, presets.names()), *FIXTURES]
each_file = pytest.mark.parametrize("file", FILES, ids=lambda path: path.stem)


@each_file
def test_it_plays_on_the_player(file):
    assert World().play(load(file), emit=False).engine == "native"


@each_file
def test_it_plays_alike_alone_and_then_hurried_beside_a_placed_copy(file):
    effect = load(file)
    effect = effect.changed(prewarm=min(effect.prewarm, 0.05))
    placement = {"x": 30, "y": -20, "rotation": 25, "scale": 1.5, "flip_x": True, "seed": 5}
    script = [call("play", effect), call("update", 0.1), call("update", 0.1)]
    script += [call("set", copy=0, speed=9), call("play", effect, speed=4, **placement)]
    for turn, dt in enumerate([0.0303, 1 / 144, 0.0611, 0.0417], 1):
        script += [call("set", copy=0, x=9 * turn, rotation=-5 * turn), call("update", dt)]
    assert_engines_agree(script, period=effect.duration if FILES.index(file) % 2 else None)


@pytest.mark.parametrize("name", ["shoal", "hunters", "debris"])
def test_a_chaotic_preset_has_the_same_statistics_after_a_long_run(name):
    effect = load(presets.path(name)).changed(prewarm=0)

    def statistics(engine):
        world = World(engine=engine)
        copies = [world.play(effect, seed=seed) for seed in range(4)]
        world.skip(min(2, effect.duration))
        layers = [copy.particles(layer.name) for copy in copies for layer in effect.emitters]
        position, velocity, age = (
            np.concatenate([getattr(layer, field) for layer in layers])
            for field in ("position", "velocity", "age")
        )
        return [len(age), age.mean(), *position.std(0), np.hypot(*velocity.T).mean()]

    assert statistics("native") == pytest.approx(statistics("python"), rel=0.03)
