"""The software renderer beside OpenGL, over the pixels that either covers."""

import pytest
from scenes import SIZE, comparisons, difference, in_game, material_comparisons

from motefx import presets
from motefx.engine import World, load
from motefx.engine.render import Camera

SCENES, MATERIALS = comparisons(), material_comparisons()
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


@pytest.mark.parametrize(("background", "zoom", "turn"), [(None, 1, 0), ("#506070", 1.7, 25)])
@pytest.mark.parametrize("name", MATERIALS)
def test_materials_and_composites_agree(gl, software, name, background, zoom, turn):
    camera = Camera.centered(SIZE, 3.3, -2.1, zoom, turn)
    ours = in_game(software, [MATERIALS[name]], background, camera=camera)
    theirs = gl.render([MATERIALS[name]], SIZE, camera, background)
    empty = gl.render([], SIZE, None, background)
    covered = ((ours != empty) | (theirs != empty)).any(axis=-1)
    assert abs(ours.astype(int) - theirs)[covered].mean() < 2
    # In each pixel's worst channel. On a grid, a rounding at the threshold flips a whole cell.
    assert difference(ours, theirs, empty)[0] < (2.5 if name == "merged on a grid" else 2)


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
