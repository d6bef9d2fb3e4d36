"""Drawing onto a game's Surface."""

import gc
from unittest.mock import Mock

import numpy as np
import pygame
import pytest
from effects import burst, effect_of
from numpy.testing import assert_allclose, assert_array_equal
from scenes import SIZE, SOLID, flags, in_game, pixels_of, quads, ribbons, scatter

from motefx.engine import World
from motefx.engine.drawing.textures import shape_texture
from motefx.engine.native.raster import RasterTexture
from motefx.engine.render import Camera, PygameRenderer

SOFT, STAR = shape_texture("soft_circle", (16, 16)), shape_texture("star", (16, 16))


def test_layers_are_drawn_apart_with_no_display(software):
    def square(color):
        look = {"sprite": {"shape": "pixel", "size": 4}, "color": color}
        return effect_of({"counters": burst(1), "look": look})

    world, surface = World(), pygame.Surface((20, 10), 0, 32)
    world.play(square("#ff0000"), 5, 5, layer=0)
    world.play(square("#00ff00"), 15, 5, layer=1)
    software.draw(surface, world.batches(1))
    assert surface.get_at((5, 5)) == pygame.Color("black")
    assert surface.get_at((15, 5)) == pygame.Color("#00ff00")
    assert pygame.display.get_surface() is None


def test_the_cache_is_bounded_and_eviction_changes_nothing():
    small, roomy = PygameRenderer(cache_megabytes=1), PygameRenderer()
    for side in [200, 210, 220, 230, 240, 250, 260, 200, 220]:
        scene = [scatter(shape_texture("star", (side, side))), scatter(flags(), "screen")]
        assert_array_equal(in_game(small, scene, "#203040"), in_game(roomy, scene, "#203040"))
        assert 0 < small.cached_bytes <= 2**20
    assert roomy.cached_bytes > 1.5 * 2**20
    roomy.close()
    assert roomy.cached_bytes == 0


def test_a_new_texture_never_gets_an_old_ones_sprites(software):
    for channel in range(3):
        texture = flags()
        texture.frames[0] = texture.frames[channel]
        pixel = in_game(software, [quads(texture, (0, 0), 16)], "#000000", (16, 16))[6, 9]
        assert pixel[:3].tolist() == [255 * (index == channel) for index in range(3)]
        del texture
        gc.collect()


def test_a_huge_sprite_costs_only_the_screen(software):
    assert in_game(software, [quads(SOFT, (0, 0), 200_000, rotation=30)], "#000000").min() > 240


def test_glow_saturates_on_an_opaque_surface(software):
    batch = quads(SOLID, (0, 0), 30, (200, 100, 0, 255), glow=1.0)
    pixels = in_game(software, [batch], "#c8c8c8", (21, 3))
    assert (pixels == (255, 255, 200, 255)).all()


@pytest.mark.parametrize("depth", [16, 24, 32])
def test_any_depth_keeps_to_its_clip(software, depth):
    scene = [scatter(SOFT), ribbons("add"), quads(SOFT, (0, 0), 2000, (0, 0, 255, 80), "screen")]
    expected = in_game(software, scene, "#000000").copy()
    expected[:50, :, :3] = 0
    surface = pygame.Surface(SIZE, 0, depth)
    surface.set_clip(0, 50, *SIZE)
    software.draw(surface, scene, Camera.centered(SIZE))
    assert_allclose(pixels_of(surface), expected, atol=8 if depth == 16 else 1)


@pytest.mark.parametrize(
    ("depth", "masks", "tolerance"),
    [
        (32, (0xFF, 0xFF00, 0xFF0000, 0xFF000000), 0),
        (32, (0xFF000000, 0xFF0000, 0xFF00, 0xFF), 0),
        (16, (0xF00, 0xF0, 0xF, 0xF000), 17),
    ],
)
def test_any_order_of_channels_keeps_its_alpha(software, depth, masks, tolerance):
    scene, under = [scatter(flags()), ribbons()], (34, 68, 102, 136)
    surface = pygame.Surface(SIZE, pygame.SRCALPHA, depth, masks)
    surface.fill(under)
    software.draw(surface, scene, Camera.centered(SIZE))
    expected = software.render(scene, SIZE, None, np.full((*SIZE[::-1], 4), under, np.uint8))
    assert_allclose(pixels_of(surface), expected, atol=tolerance)


def test_textures_that_overfill_the_cache_are_not_made_for_every_frame(monkeypatch):
    made = Mock(side_effect=RasterTexture)
    monkeypatch.setattr("motefx.engine.render.software.RasterTexture", made)
    renderer, scene = PygameRenderer(cache_megabytes=0), [scatter(SOFT), scatter(STAR)]
    for _ in range(3):
        renderer.render(scene, SIZE)
    assert made.call_count == 2


def test_a_batch_whose_arrays_disagree_is_refused_and_unlocks_the_surface(software):
    batch, surface = scatter(SOFT), pygame.Surface(SIZE, 0, 32)
    batch.color = batch.color[:-1]
    with pytest.raises(ValueError, match="shape") as caught:
        software.draw(surface, [batch])
    assert caught.traceback and not surface.get_locked()


def test_a_subsurface_is_a_viewport(software):
    scene, whole = [ribbons(), scatter(STAR)], pygame.Surface((300, 200), 0, 32)
    software.draw(whole.subsurface((108, 40), SIZE), scene, Camera.centered(SIZE))
    pixels = pixels_of(whole)
    assert_array_equal(pixels[40:, 108:], in_game(software, scene, "#000000"))
    assert not pixels[:40, :, :3].any() and not pixels[:, :108, :3].any()
    assert not whole.get_locked()


def test_many_ribbons_match_opengl(gl, software):
    scene = [ribbons(soft=False, count=400)]
    ours, theirs = (one.render(scene, SIZE, None, "#000000") for one in (software, gl))
    assert abs(ours.astype(int) - theirs).mean() < 0.5
