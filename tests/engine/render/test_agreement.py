"""The software renderer beside OpenGL, over the pixels that either covers."""

import pytest
from scenes import SIZE, comparisons, difference, in_game

from motefx import presets
from motefx.engine import World, load

SCENES = comparisons()
BACKGROUNDS = pytest.mark.parametrize("background", [None, "#506070"])


@BACKGROUNDS
@pytest.mark.parametrize("name", SCENES)
def test_off_screen_pictures_agree(gl, software, name, background):
    ours, theirs = (one.render([SCENES[name]], SIZE, None, background) for one in (software, gl))
    mean, worst = difference(ours, theirs, gl.render([], SIZE, None, background))
    assert mean < 1 and worst <= 3


@BACKGROUNDS
@pytest.mark.parametrize("name", SCENES)
def test_a_games_surface_agrees(gl, software, name, background):
    ours = in_game(software, [SCENES[name]], background)
    theirs = gl.render([SCENES[name]], SIZE, None, background)
    mean, worst = difference(ours, theirs, gl.render([], SIZE, None, background))
    assert mean < 1 and worst <= 3


@pytest.mark.parametrize("name", ["fire", "explosion", "magic_projectile"])
def test_presets_agree(gl, software, name):
    world = World()
    world.play(load(presets.path(name)))
    world.skip(0.25)
    batches, size = world.batches(), (320, 320)
    theirs, empty = (gl.render(drawn, size, None, "#203040") for drawn in (batches, []))
    for ours in (
        software.render(batches, size, None, "#203040"),
        in_game(software, batches, "#203040", size),
    ):
        assert difference(ours, theirs, empty)[0] < 1.2
