"""How effects are drawn among Godot's own nodes, with both of its rendering drivers."""

import numpy as np
import pytest
from godot_host import RENDERERS, Results, errors_in, make_project

from motefx.editor.packs.writing import pack_bytes
from motefx.engine import Effect, World
from motefx.engine.render import Camera, open_renderer

SIZE = 400, 400
CLEAR = [32, 32, 48]
WHITE, RED, GREEN = [255, 255, 255], [255, 0, 0], [0, 255, 0]


def effect(look, count=30, speed=(0, 120)):
    layer = {
        "name": "dots",
        "counters": [{"type": "burst", "count": count}],
        "speed": speed,
        "angle": [0, 360],
        "lifetime": 2,
        "look": {"sprite": {"shape": "soft_circle", "size": 60}, "color": "#e08030"} | look,
    }
    return Effect.from_dict({"format": "motefx", "version": 1, "emitters": [layer]})


MERGE = {"merge": {"threshold": 0.5}}
RIBBON = {"ribbon": {"width": 12, "soft": False}, "snap": 4, "sprite": {"shape": "pixel"}}
LOOKS = {blend: effect({"blend": blend}) for blend in ("normal", "add", "multiply", "screen")} | {
    "merge": effect(MERGE),
    "merge_screen": effect(MERGE | {"blend": "screen"}),
    "merge_multiply": effect(MERGE | {"blend": "multiply"}),
    "grid": effect(RIBBON),
    "grid_screen": effect(RIBBON | {"blend": "screen"}),
}
DISC = effect({"sprite": {"shape": "circle", "size": 80}, "color": "#ffffff"}, 1, 0)
ORANGE = effect({"sprite": {"shape": "circle", "size": 80}}, 1, 0)


@pytest.fixture(scope="module")
def project(imported, tmp_path_factory):
    packs = {"looks": pack_bytes(LOOKS | {"disc": DISC, "orange": ORANGE})}
    return make_project(tmp_path_factory.mktemp("drawing") / "game", imported, packs)


@pytest.fixture(scope="module", params=RENDERERS)
def drawn(project, request):
    results = Results(project, "drawing", list(LOOKS), renderer=request.param)
    assert not errors_in(results.output)
    return results


@pytest.fixture(scope="module")
def renderer():
    return open_renderer()


def difference(picture, renderer, name, x, camera, background, seconds=0.5):
    world = World()
    world.play(LOOKS[name], x, 200, seed=3)
    world.skip(seconds)
    wanted = renderer.render(world.batches(), SIZE, camera, background)[..., :3]
    covered = (wanted != wanted[0, 0]).any(2) | (picture != wanted[0, 0]).any(2)
    assert covered.sum() > 500
    return abs(picture - wanted)[covered].mean()


@pytest.mark.parametrize("name", LOOKS)
def test_each_blend_is_the_editors(drawn, renderer, name):
    assert difference(drawn.picture(name), renderer, name, 200, Camera(), "#406080") < 2


@pytest.mark.parametrize("name", ["normal", "merge"])
def test_the_camera_sees_particles_that_their_node_has_left_behind(drawn, renderer, name):
    camera = Camera.centered(SIZE, 5010, 220, zoom=2, rotation=30)
    assert difference(drawn.picture(f"camera_{name}"), renderer, name, 5000, camera, "#202030") < 2


def test_a_merged_shape_has_no_specks_under_a_turned_camera(drawn):
    red = drawn.picture("camera_merge")[..., 0]
    around = np.minimum.reduce([np.roll(red, by, axis) for by in (-2, 2) for axis in (0, 1)])
    assert (around - red).max() < 20


def test_the_picture_keeps_up_as_frames_pass(drawn, renderer):
    assert difference(drawn.picture("running"), renderer, "normal", 200, Camera(), "#202030", 1) < 2


def test_it_is_drawn_in_tree_order_under_its_children_and_harms_none(drawn):
    picture = drawn.picture("order")
    seen = picture[190, 190], picture[190, 210], picture[210, 190]
    np.testing.assert_allclose(seen, [WHITE, [128, 128, 255], GREEN], atol=1)


def test_z_index_puts_it_behind(drawn):
    picture = drawn.picture("behind")
    np.testing.assert_allclose([picture[190, 190], picture[210, 210]], [RED, WHITE], atol=1)


@pytest.mark.parametrize(
    ("name", "color"),
    [
        ("modulated", [16, 144, 24]),
        ("hidden", CLEAR),
        ("dark", [0, 0, 0]),
        ("unshaded", WHITE),
        ("cleared", CLEAR),
    ],
)
def test_it_takes_its_nodes_color_and_visibility(drawn, name, color):
    np.testing.assert_allclose(drawn.picture(name)[200, 200], color, atol=1)


def test_a_color_stays_the_same_with_hdr_2d(drawn):
    np.testing.assert_allclose(drawn.picture("hdr")[200, 200], [0xE0, 0x80, 0x30], atol=4)
