"""Pivots, beams, images that fall apart and merged layers on the canvas."""

import numpy as np
import pytest
from benches import EMPTY, WHITE, block
from effects import burst, effect_of
from pointing import color_at, drag_handle, handle_spot

from motefx.editor.preview.view import View
from motefx.engine import World
from motefx.engine.images import embed_image
from motefx.engine.render import PygameRenderer
from motefx.engine.render.base import Camera
from motefx.ui.canvas import frames
from motefx.ui.canvas.backdrop import Backdrop

IMAGE = embed_image(np.full((10, 20, 4), 255, np.uint8))


@pytest.mark.parametrize(
    ("rotation", "by", "pivot", "inside", "outside"),
    [(0, -40, (1, 1), -70 - 70j, 30 - 30j), (90, 20j, (0.25, 1), 15 + 50j, 30 - 30j)],
)
def test_dragging_the_pivot_is_one_step_that_moves_the_sprite(
    open_bench, rotation, by, pivot, inside, outside
):
    bench = open_bench(block(40, rotation=rotation, look={"pivot": [0.5, 1], "scale": 2}))
    canvas = bench.canvas
    assert (color_at(canvas, inside), color_at(canvas, outside)) == (EMPTY, WHITE)
    drag_handle(canvas, "Sprite pivot", by)
    assert (bench.layer.look.pivot, bench.document.undo_stack.count()) == (pivot, 1)
    assert (color_at(canvas, inside), color_at(canvas, outside)) == (WHITE, EMPTY)
    bench.document.undo()
    assert bench.layer.look.pivot == (0.5, 1)


def test_a_beam_follows_the_target_s_handle(open_bench):
    bench = open_bench(block(1, look={"beam": {"width": 20, "soft": False, "branches": 0}}))
    drag_handle(bench.canvas, "Drag to give the effect a target", -200 + 150j)
    assert (color_at(bench.canvas, 5 + 100j), color_at(bench.canvas, 100 + 5j)) == (WHITE, EMPTY)


def test_the_corner_of_an_image_s_outline_scales_it(open_bench):
    counter = {"type": "pixels", "image": IMAGE, "scale": 4, "hold": 5}
    bench = open_bench(block(1, counters=[counter], max_particles=200))
    outline = next(g.points for g in bench.canvas.overlay.guides if "counters" in g.owner)
    assert set(outline) == {-40 - 20j, 40 - 20j, 40 + 20j, -40 + 20j}
    drag_handle(bench.canvas, "Pixels scale", 40 + 20j)
    assert bench.layer.counters[0].scale == 8
    assert color_at(bench.canvas, -70 - 30j) == WHITE


def test_strips_are_not_counted_as_particles(open_bench):
    look = {"beam": {"branches": 3}, "ribbon": {"run_out": True, "seconds": 1}}
    dying = {"counters": burst(5), "lifetime": 0.3, "speed": 99, "look": {"ribbon": look["ribbon"]}}
    bench = open_bench(block(look=look), dying)
    assert dict(bench.playback.frame.counts) == {"a": 1}


def played(layers):
    world = World()
    world.play(effect_of(*layers))
    world.update(0.5)
    return world.batches()


def drawn(layers, checkpoint=lambda: None, **options):
    view = View(size=200 + 200j, center=0j, zoom=1)
    options = frames.FrameOptions(Backdrop(), software_only=True, **options)
    return frames.FrameRenderer().draw(played(layers), view, 1, options, checkpoint).pixels


# Enough large sprites to need several passes. Most are out of view, so they draw quickly.
CROWD = {
    "counters": burst(4000),
    "max_particles": 4000,
    "zone": {"type": "disc", "radius": 4000},
    "speed": [0, 120],
    "angle": [0, 360],
}


@pytest.mark.parametrize("look", [{"erode": {"noise": 1}}, {"merge": {}, "ribbon": {}}])
def test_a_frame_drawn_in_passes_is_the_same(look):
    layers, passes = [CROWD | {"look": {"sprite": {"size": 200}} | look}] * 2, []
    shown = drawn(layers, checkpoint=lambda: passes.append(None))
    camera = Camera.centered((200, 200), 0, 0)
    whole = PygameRenderer().render(played(layers), (200, 200), camera, Backdrop().fill)
    assert len(passes) > 1 and np.ptp(whole[..., 0]) > 100
    np.testing.assert_allclose(shown[..., :3], whole[..., :3], atol=2)


def test_overdraw_counts_what_erosion_and_merging_hide():
    look = {"erode": {"amount": 1}, "merge": {}, "beam": {"sprite": {"shape": "ring"}, "width": 9}}
    counts = drawn([block(look=look)], overdraw=True)
    assert (counts[85, 85], counts[100, 110], counts[100, 160]) == (1, 2, 1)


def test_a_first_beam_brings_its_target_into_view(open_bench):
    bench = open_bench(block())
    bench.canvas.set_view(0j, 4)
    bench.document.set(("emitters", 0, "look", "beam"), {})
    assert 0 < handle_spot(bench.canvas, "Target").real < bench.canvas.width()
