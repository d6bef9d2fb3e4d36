from typing import Annotated, Literal

import numpy as np
import pytest
from effects import effect_of, rate
from foreign import image_bytes

from motefx.editor.edits import get_at
from motefx.editor.handles import layer_overlay
from motefx.engine import Behavior, Slider, Zone
from motefx.engine.images import embed_image

LAYER = ("emitters", 0)


def handles(effect, zoom=1.0, **where):
    return {one.label: one for one in reversed(layer_overlay(effect, 0, zoom, **where).handles)}


def every_part():
    yield from ({"zone": {"type": name, "x": 7}} for name in Zone.types)
    yield from ({"behaviors": [{"type": name}]} for name in Behavior.types)
    yield {"zone": {"type": "disc", "inner_radius": 20, "arc": 90, "aspect": 0.5}, "aim": "outward"}
    yield {"speed": [-200, -50], "angle": [-400, 400], "tweens": [{"x": 80}]}
    yield {"speed": [-50, 200], "angle": [10, 50]}


@pytest.mark.parametrize("layer", list(every_part()), ids=str)
def test_any_drag_of_any_handle_gives_a_valid_effect(layer):
    effect = effect_of({"counters": rate(1)} | layer)
    for zoom in (0.05, 1, 30):
        for handle in layer_overlay(effect, 0, zoom).handles:
            assert handle.dragged(effect, 0, zoom) is effect
            moves = (-handle.point, 77 + 31j, -500 - 900j, 1e8j)
            assert {handle.dragged(effect, by, zoom) for by in moves} != {effect}


@pytest.mark.parametrize("layer", list(every_part()), ids=str)
def test_no_handle_jumps_when_it_is_barely_moved_or_hides_under_another(layer):
    effect = effect_of(layer)
    overlay = layer_overlay(effect, 0, 1)
    for handle in overlay.handles:
        assert overlay.handle_at(handle.spot) is handle
        after = layer_overlay(handle.dragged(effect, 0.01, 1), 0, 1).handles
        siblings = [other for other in after if other.path == handle.path]
        assert min(abs(other.point - handle.point) for other in siblings) < 1.5


def test_a_thin_ring_stays_thin_and_a_hole_stays_inside():
    effect = effect_of({"zone": {"type": "disc", "radius": 50, "inner_radius": 50}})
    zone = handles(effect)["Zone radius"].dragged(effect, 20, 1).emitters[0].zone
    assert (zone.radius, zone.inner_radius) == (70, 70)
    assert handles(effect)["Zone inner radius"].dragged(effect, -90, 1) == effect


def test_handles_follow_the_stage_and_tweens_except_where_pinned():
    floor = {"type": "collide", "pinned": True, "zone": {"type": "rect", "y": 200}}
    tween = {"duration": 1, "x": 100, "rotation": 180, "scale": 3}
    effect = effect_of({"zone": {"type": "disc"}, "tweens": [tween], "behaviors": [floor]})
    found = handles(effect, origin=10j, time=0.5)
    assert found["Position"].point == 10j
    assert found["Zone radius"].point == pytest.approx(50 + 110j)
    assert found["Collide zone position"].point == 200j
    assert found["Zone radius"].dragged(effect, 20j, 1).emitters[0].zone.radius == 60


@pytest.mark.parametrize("side", [8, 300])
def test_a_mask_is_scaled_by_its_corner_and_has_one_guide(side):
    pixels = np.full((side, side, 4), 255, np.uint8)
    pixels[::2, ::2] = 0
    effect = effect_of({"zone": {"type": "mask", "image": embed_image(pixels), "scale": 10}})
    corner = handles(effect)["Zone scale"]
    assert corner.dragged(effect, corner.point, 1).emitters[0].zone.scale == 20
    (guide,) = [one for one in layer_overlay(effect, 0, 1).guides if one.owner[-1] == "zone"]
    assert len(guide.points) <= 4000


def test_a_cone_that_points_backward_keeps_its_signs():
    effect = effect_of({"speed": [-200, -100], "angle": 0})
    tip = handles(effect)["Direction and speed"]
    assert tip.point.real < 0
    layer = tip.dragged(effect, -80, 1).emitters[0]
    assert (layer.speed, layer.angle) == ((-400, -200), 0)


def test_a_plug_in_gets_handles_from_its_declaration(monkeypatch):
    monkeypatch.setattr(Behavior, "types", dict(Behavior.types))

    class Magnet(Behavior):
        type: Literal["magnet"] = "magnet"
        pole_x: Annotated[float, Slider(-99, 99, "px", (-99, 99))] = 60.0
        pole_y: Annotated[float, Slider(-99, 99, "px")] = 60.0
        grab_radius: Annotated[float, Slider(0, 99, "px")] = 90.0

    effect = effect_of({"behaviors": [{"type": "magnet"}]})
    found, path = handles(effect), (*LAYER, "behaviors", 0)
    moved = get_at(found["Magnet pole"].dragged(effect, 500 - 10j, 1), path)
    assert (moved.pole_x, moved.pole_y) == (99, 50)
    assert get_at(found["Magnet grab radius"].dragged(effect, 5, 1), path).grab_radius == 95


def test_a_masks_outline_comes_from_the_image_beside_the_effect(tmp_path):
    (tmp_path / "mask.png").write_bytes(image_bytes(size=(80, 40)))
    effect = effect_of({"zone": {"type": "mask", "image": "mask.png"}}).rebased(tmp_path)
    guides = layer_overlay(effect, 0, 1).guides
    (outline,) = [guide for guide in guides if guide.style == "segments"]
    assert set(outline.points) == {40 + 20j, 40 - 20j, -40 + 20j, -40 - 20j}
