"""Drawing onto a game's Surface."""

import gc

import numpy as np
import pygame
import pytest
from effects import burst, effect_of
from numpy.testing import assert_allclose, assert_array_equal
from scenes import BLENDS, SIZE, SOLID, flags, in_game, pixels_of, quads, ribbons, scatter

from motefx.engine import World
from motefx.engine.drawing.textures import shape_texture
from motefx.engine.render import Camera, PygameRenderer

SOFT, STAR = shape_texture("soft_circle", (16, 16)), shape_texture("star", (16, 16))


class Spy(pygame.Surface):
    """A real Surface that notes what is blitted onto it."""

    def __init__(self, size=SIZE):
        super().__init__(size, 0, 32)
        self.blitted, self.calls = [], 0

    def fblits(self, sequence, flags):
        super().fblits(self._noted(sequence), flags)

    def blits(self, sequence, doreturn):
        super().blits(self._noted(sequence), doreturn)

    def _noted(self, sequence):
        sequence = list(sequence)
        self.blitted += [(sprite, sprite.get_rect(topleft=at)) for sprite, at, *_ in sequence]
        self.calls += 1
        return sequence

    @property
    def distinct(self):
        return len({id(sprite) for sprite, _ in self.blitted})


def spied(renderer, batch):
    surface = Spy()
    renderer.draw(surface, [batch], Camera.centered(SIZE))
    return surface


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


@pytest.mark.parametrize("blend", BLENDS)
@pytest.mark.parametrize("spread", [1.3, 4])
def test_nothing_off_screen_is_blitted(software, blend, spread):
    batch = scatter(STAR, blend, count=400, sides=(4, 30))
    batch.position *= spread
    surface = spied(software, batch)
    assert all(rect.colliderect(surface.get_rect()) for _, rect in surface.blitted)
    centered_inside = (abs(batch.position) < np.divide(SIZE, 2)).all(axis=1).sum()
    assert len(surface.blitted) >= centered_inside > 10


def test_a_batch_is_one_call(software):
    assert spied(software, scatter(SOFT, "add", count=5000, sides=(4, 16))).calls == 1


@pytest.mark.parametrize(
    ("shape", "size", "turns"),
    [
        ("soft_circle", (24, 24), False),
        ("circle", (24, 24), False),
        ("ring", (24, 24), False),
        ("soft_circle", (24, 8), True),
        *((shape, (24, 24), True) for shape in ("star", "diamond", "soft_diamond", "puff", "line")),
    ],
)
def test_only_round_sprites_ignore_rotation(software, shape, size, turns):
    batch = quads(shape_texture(shape, (24, 24)), [(0, 0)] * 8, size, rotation=np.arange(8) * 10)
    assert (spied(software, batch).distinct > 1) == turns


def test_first_use_makes_few_sprites_and_later_frames_refine_them(software):
    batch = scatter(SOFT, count=1500, sides=(15, 16), turned=False)
    batch.color[:, :3] = np.linspace((255, 255, 0), (255, 0, 0), 1500)
    batch.color[:, 3] = 255
    first = spied(software, batch)
    assert len(first.blitted) == 1500 and first.distinct <= 300
    for _ in range(10):
        last = spied(software, batch)
    assert last.distinct > first.distinct
    assert_array_equal(pixels_of(last), software.render([batch], SIZE, None, "#000000"))


def test_the_cache_is_bounded_and_eviction_changes_nothing():
    small, roomy = PygameRenderer(cache_megabytes=1), PygameRenderer()
    for seed in [0, 1, 2, 3, 0, 2]:
        scene = [scatter(STAR, count=150, seed=seed), scatter(flags(), "screen", seed=seed)]
        assert_array_equal(in_game(small, scene, "#203040"), in_game(roomy, scene, "#203040"))
        assert small.cached_bytes <= 2**20
    assert roomy.cached_bytes > 4 * 2**20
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
    surface = spied(software, quads(SOFT, (0, 0), 200_000, rotation=30))
    assert [rect for _, rect in surface.blitted] == [surface.get_rect()]
    assert pixels_of(surface).min() > 240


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


def test_a_subsurface_is_a_viewport(software):
    scene, whole = [ribbons(), scatter(STAR)], pygame.Surface((300, 200), 0, 32)
    software.draw(whole.subsurface((108, 40), SIZE), scene, Camera.centered(SIZE))
    pixels = pixels_of(whole)
    assert_array_equal(pixels[40:, 108:], in_game(software, scene, "#000000"))
    assert not pixels[:40, :, :3].any() and not pixels[:, :108, :3].any()
    assert not whole.get_locked()


def test_many_ribbons_drawn_in_parts_match_opengl(gl, software):
    scene = [ribbons(soft=False, count=400)]
    ours, theirs = (one.render(scene, SIZE, None, "#000000") for one in (software, gl))
    assert abs(ours.astype(int) - theirs).mean() < 0.5
