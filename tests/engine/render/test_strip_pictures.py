"""Ribbons and beams as they are played, seen in either renderer's picture."""

import numpy as np
import pytest
from effects import burst, effect_of
from numpy.testing import assert_array_equal

from motefx.engine import World
from motefx.engine.images import embed_image
from motefx.engine.render import Camera

QUARTERS = np.array(
    [[(255, 0, 0, 255), (0, 255, 0, 255)], [(0, 0, 255, 255), (255, 255, 0, 255)]], np.uint8
)


@pytest.mark.parametrize("strip", ["ribbon", "beam"])
def test_a_strip_that_runs_right_shows_its_picture_as_it_is(renderer, strip):
    own = {"width": 20, "sprite": {"image": embed_image(QUARTERS), "smooth": False}}
    own |= {"seconds": 0.5} if strip == "ribbon" else {"length": 40}
    layer = {"counters": burst(1), "speed": 80, "angle": 0, "look": {"scale_y": 0, strip: own}}
    world = World()
    world.play(effect_of(layer), 0, 10)
    world.skip(0.5)
    picture = renderer.render(world.batches(), (40, 20), Camera())
    assert_array_equal(picture[5::10, 10::20], QUARTERS)
