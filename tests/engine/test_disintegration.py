"""The `pixels` counter, and the image that a game hands to it."""

import numpy as np
import pygame
import pytest
from effects import STEP, burst, effect_of, run
from numpy.testing import assert_allclose, assert_array_equal
from PIL import Image
from plugins import only_built_in_parts

from motefx.engine import Behavior, EffectError, World
from motefx.engine.images import embed_image
from motefx.engine.model.describe import describe
from motefx.engine.render import Camera, RendererError, open_renderer

ART = np.random.default_rng(1).integers(0, 256, (6, 8, 4), np.uint8)
ART[..., 3] = 255
ART[0, :3] = ART[4, 5] = 0
WHITE = np.full((20, 30, 4), 255, np.uint8)
with only_built_in_parts():
    BEHAVIORS = list(Behavior.types.values())


def crumbling(pixels=ART, counter=None, look=None, others=(), **layer):
    counter = {"type": "pixels", "image": embed_image(pixels)} | (counter or {})
    look = {"sprite": {"shape": "pixel"}} | (look or {})
    return effect_of(
        {"counters": [counter], "look": look, "lifetime": 5} | layer, *others, duration=9
    )


def image_of(copy):
    """The 8×6 image that a copy's particles make up."""
    particles, image = copy.particles(), np.zeros_like(ART)
    column, row = np.floor(particles.position + np.array([4, 3])).astype(int).T
    image[row, column] = np.rint(particles.color * 255)
    return image


@pytest.fixture(scope="module", params=["gl", "software"])
def renderer(request):
    try:
        opened = open_renderer(request.param)
    except RendererError as error:
        pytest.skip(str(error))
    with opened:
        yield opened


@pytest.mark.parametrize(
    ("counter", "look", "placement", "expected"),
    [
        ({}, {}, {}, ART),
        ({"scale": 3}, {}, {}, ART.repeat(3, 0).repeat(3, 1)),
        ({}, {}, {"scale": 2, "flip_x": True}, ART[:, ::-1].repeat(2, 0).repeat(2, 1)),
        ({}, {}, {"flip_y": True}, ART[::-1]),
        ({}, {}, {"rotation": 90}, np.rot90(ART, -1)),
        ({"scale": 2}, {"stretch": 0.05}, {"flip_x": True}, ART[:, ::-1].repeat(2, 0).repeat(2, 1)),
    ],
)
def test_until_the_first_release_the_picture_is_the_image(
    renderer, counter, look, placement, expected
):
    flight = {"speed": 300, "angle": [0, 360], "spin": 400, "behaviors": [{"type": "gravity"}]}
    world, size = World(), expected.shape[1::-1]
    world.play(crumbling(ART, counter, look, **flight), size[0] / 2, size[1] / 2, **placement)
    for _ in range(3):
        assert_array_equal(renderer.render(world.batches(), size, Camera()), expected)
        world.update(0.04)


def release_times(counter):
    """Each particle's place in the image, and when it was released."""
    world = World()
    copy = world.play(crumbling(WHITE, {"hold": 0.1, "release": 0.5} | counter))
    world.skip(1)
    return copy.particles().position, 1 - copy.particles().age


@pytest.mark.parametrize(("angle", "way"), [(0, (1 / 29, 0)), (-90, (0, -1 / 19))])
def test_a_sweep_releases_from_one_side_to_the_other(angle, way):
    places, times = release_times({"noise": 0, "angle": angle})
    assert_allclose(times, 0.35 + 0.5 * places @ way, atol=1e-4)


def test_noise_releases_in_blobs_over_the_same_time():
    places, times = release_times({"noise": 1, "noise_size": 4})
    assert (times.min(), times.max()) == pytest.approx((0.1, 0.6), abs=1e-4)
    assert abs(np.corrcoef(places[:, 0], times)[0, 1]) < 0.4
    rows = times[np.lexsort(places.T)].reshape(20, 30)
    assert abs(np.diff(rows)).mean() < abs(rows[:, 8:] - rows[:, :-8]).mean() / 2


@pytest.mark.parametrize("fps", [30, 144])
def test_a_particle_falls_from_the_instant_of_its_release(fps):
    counter = {"hold": 0.105, "release": 0}
    effect = crumbling(WHITE[:1, :1], counter, behaviors=[{"type": "gravity", "y": 200}])
    world = World()
    copy = world.play(effect)
    run(world, 0.5, fps)
    assert_allclose(copy.particles().position, [(0, 100 * 0.395**2)], atol=1e-3)


ACROSS = {"zone": {"type": "rect", "x": 20, "width": 40, "height": 40}, "pinned": True}
FORCEFUL = {
    **dict.fromkeys(("collide", "confine", "kill"), ACROSS),
    "bounds": ACROSS | {"kill": True, "skip_births": False},
    "hunt": {"turn_rate": 500},
    "rotation_over_life": {"acceleration": 200},
    "sub_emitter": {"on": "travel", "interval": 0.01},
    "seek": {"radius": 50},
}


@pytest.mark.parametrize("part", BEHAVIORS)
def test_no_behavior_moves_or_ends_a_held_particle(part):
    layers = {name: "b" for name, spec in describe(part).items() if spec.kind == "layer"}
    behavior = part(**layers | FORCEFUL.get(part().type, {}))
    flight = {"speed": 200, "angle": [0, 360], "behaviors": [behavior]}
    other = {"counters": burst(5), "behaviors": [{"type": "health"}]}
    world = World()
    copy = world.play(crumbling(ART, {"hold": 1}, others=[other], **flight), target=(5, 5))
    before = copy.particles("a")
    run(world, 0.25)
    for name in ("position", "velocity", "rotation", "scale", "color", "age"):
        assert_allclose(getattr(copy.particles("a"), name), getattr(before, name), atol=1e-4)
    assert copy.particles("b").health.tolist() == [100] * 5


def test_no_hunter_harms_a_held_particle():
    hunter = {"counters": burst(1), "behaviors": [{"type": "hunt", "prey": "a"}]}
    counter = {"hold": 0.5, "release": 0}
    world = World()
    copy = world.play(crumbling(ART, counter, others=[hunter], behaviors=[{"type": "health"}]))
    run(world, 0.7)
    assert_allclose(copy.particles("a").health, 90, atol=1)


@pytest.mark.parametrize(("most", "side"), [(600, 1), (599, 2), (150, 2), (24, 5), (1, 30)])
def test_cells_grow_until_the_layer_has_room(most, side):
    world = World()
    world.play(crumbling(WHITE, max_particles=most))
    (batch,) = world.batches()
    assert len(batch) <= most
    assert batch.size[0, 0] == pytest.approx(side, rel=0.1)
    assert (batch.size.prod(1) * batch.color[:, 3] / 255).sum() == pytest.approx(600, rel=0.01)


def test_a_cell_takes_the_color_of_its_visible_pixels():
    pixels = np.array([[(200, 0, 0, 255), (0, 100, 0, 255)], [(0, 0, 255, 0)] * 2], np.uint8)
    color = World().play(crumbling(pixels, {"cell": 2})).particles().color
    assert_allclose(color * 255, [(100, 50, 0, 127.5)], atol=0.01)


def test_a_clear_image_makes_nothing():
    world = World()
    copy = world.play(crumbling(), image=np.zeros((4, 4, 4), np.uint8))
    world.update(STEP)
    assert (copy.count, world.batches()) == (0, [])


def test_low_quality_makes_no_holes():
    world = World()
    world.quality = 0.1
    assert world.play(crumbling(WHITE)).count == 600


def test_a_triggered_image_falls_apart_once_in_a_looping_effect():
    world = World()
    copy = world.play(crumbling(starts_on="die", lifetime=0.1).changed(duration=0.5, loop=True))
    copy.trigger("die")
    assert_array_equal(image_of(copy), ART)
    run(world, 0.9)
    assert copy.finished


def test_a_changed_file_is_cut_up_anew(tmp_path):
    Image.fromarray(WHITE).save(path := tmp_path / "hero.png")
    world = World()
    copy = world.play(crumbling(counter={"image": path.as_posix()}))
    assert copy.count == 600
    Image.fromarray(ART).save(path)
    world.reload_images()
    assert_array_equal(image_of(copy.restart()), ART)


def surface(kind):
    whole = pygame.image.frombytes(ART.tobytes(), (8, 6), "RGBA")
    if kind == "alpha":
        return whole
    if kind == "part of a sheet":
        sheet = pygame.Surface((30, 20), pygame.SRCALPHA)
        return sheet.subsurface(sheet.blit(whole, (5, 7)))
    keyed = pygame.Surface((8, 6), depth=kind)
    if kind == 8:
        keyed.set_palette(
            [(255, 0, 255), *(tuple(c) for c in ART[..., :3].reshape(-1, 3).tolist())]
        )
    keyed.fill((255, 0, 255))
    for row, column in np.argwhere(ART[..., 3]).tolist():
        keyed.set_at((column, row), ART[row, column].tolist())
    keyed.set_colorkey((255, 0, 255), pygame.RLEACCEL if kind == 24 else 0)
    return keyed


@pytest.mark.parametrize("kind", ["alpha", "part of a sheet", 8, 24, 32])
def test_a_game_hands_in_a_surface(kind):
    assert_array_equal(image_of(World().play(crumbling(WHITE), image=surface(kind))), ART)


def test_a_translucent_surface_keeps_its_colors():
    ghost = surface("alpha")
    ghost.set_alpha(128)
    expected = ART * (1, 1, 1, 128 / 255)
    assert_allclose(image_of(World().play(crumbling(WHITE), image=ghost)), expected, atol=1)


def test_a_game_hands_in_a_pillow_image_an_array_or_a_path(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Image.fromarray(ART).save("héro.png")
    world, effect = World(), crumbling(WHITE)
    for image in (
        Image.fromarray(ART),
        ART,
        np.asfortranarray(ART),
        "héro.png",
        tmp_path / "héro.png",
    ):
        assert_array_equal(image_of(world.play(effect, image=image)), ART)
    for opaque in (ART[..., :3], Image.fromarray(ART[..., :3]).convert("P")):
        assert world.play(effect, image=opaque).count == 48
    assert world.play(effect).count == 600


@pytest.mark.parametrize(
    ("image", "message"),
    [
        (ART / 255, "RGBA bytes"),
        (ART[..., 0], "RGBA bytes"),
        ([[1, 2], [3]], "RGBA bytes"),
        (7, "RGBA bytes"),
        (pygame.Surface((0, 0)), "RGBA bytes"),
        (np.zeros((1, 9000, 3), np.uint8), "9000×1 is not allowed"),
        ("no such hero.png", "no such file"),
    ],
)
def test_a_bad_image_is_refused_and_nothing_is_played(image, message):
    world = World()
    with pytest.raises(EffectError, match=f"image: .*{message}"):
        world.play(crumbling(), image=image)
    assert world.copies == []


def test_an_effect_with_no_use_for_an_image_says_so():
    with pytest.raises(EffectError, match='no "pixels" counter'):
        World().play(effect_of({"counters": burst(1)}), image=ART)


def test_enemies_that_look_alike_are_drawn_as_one_batch():
    world, effect = World(), crumbling(WHITE)
    for x in range(5):
        world.play(effect, x, image=surface("alpha"))
    assert [len(batch) for batch in world.batches()] == [5 * 44]


def test_a_copy_keeps_its_image_through_changes_and_reloads():
    world, effect, edited = World(), crumbling(WHITE), crumbling(WHITE, lifetime=2)
    given, plain = world.play(effect, image=ART), world.play(effect)
    assert given.effect is effect
    given.configure(gravity=(0, 90))
    world.replace(effect, edited)
    assert given.effect is edited
    assert_array_equal(image_of(given.restart()), ART)
    assert set(given.particles().lifetime) == {2}
    assert plain.restart().count == 600
