"""Godot's particle settings, against values worked out from its formulas.

tests/hosts/godot compares pictures with Godot 4 itself.
"""

import math

import numpy as np
import pytest
from foreign import at, drawn, opened, said
from godot_rules import write_images
from godot_scenes import (
    File,
    Sub,
    between,
    cpu,
    curve,
    curve_texture,
    gpu,
    gradient,
    image_texture,
    node,
    packed,
    scene,
)

from motefx.engine import World
from motefx.engine.model.values import value_band
from motefx.engine.render import Camera, open_renderer

RED, BLUE = (1, 0, 0, 1), (0, 0, 1, 1)
STRAIGHT = curve((0, 0, 0, 1), (1, 1, 1, 0))
SHOT = {"amount": 1, "lifetime": 4, "spread": 0} | between("initial_velocity", 100)
CROWD = {"amount": 2000, "explosiveness": 1}


@pytest.fixture
def read(tmp_path):
    return lambda *nodes, **options: opened(tmp_path / "a.tscn", scene(*nodes, **options))


def near(*values, within=0.1):
    return pytest.approx(values, abs=within)


def counts(effect, *times, layer=0):
    return [len(at(effect, time, layer)) for time in times]


def test_a_bare_node_is_eight_falling_pixels_a_second(read):
    imported = read(node("CPUParticles2D", emitting=False))
    assert not imported.notes and imported.format_name == "godot"
    assert counts(imported.effect, 0.05, 0.55, 3.3) == [1, 5, 8]
    assert at(imported.effect, 0.5).position[0] == near(0, 980 / 8)
    assert drawn(imported.effect, 0.5).size[0] == near(1, 1)


def test_explosiveness_one_shot_and_speed_scale(read):
    pulsed = read(cpu(amount=10, explosiveness=0.5, lifetime_randomness=0)).effect
    assert counts(pulsed, 0.22, 0.7, 1.22) == [5, 10, 10] and pulsed.loop
    once = read(cpu(amount=10, one_shot=True, lifetime=2, speed_scale=2)).effect
    assert counts(once, 0.45, 0.95, 1.45, 2) == [5, 10, 5, 0] and not once.loop
    hurried = read(cpu(**SHOT, speed_scale=2, gravity=(0, 10))).effect
    assert at(hurried, 1).position[0] == near(200, 20)


def test_nodes_keep_their_own_periods_and_preprocess(read):
    imported = read(
        cpu("A", explosiveness=1, lifetime=0.6),
        cpu("B", explosiveness=0.5, lifetime=0.9, preprocess=0.1),
        cpu("C", explosiveness=1, lifetime=0.5, one_shot=True, preprocess=0.3),
    )
    effect = imported.effect
    assert not imported.notes and effect.duration == pytest.approx(1.8)
    assert at(effect, 4.5, 0).age == pytest.approx([0.3] * 8, abs=1e-3)
    assert at(effect, 4.9, 1).age.max() == pytest.approx(0.5, abs=1e-3)
    assert counts(effect, 0.1, 0.3, 1.9, layer=2) == [8, 0, 0]


def test_what_one_cycle_cannot_hold_is_noted(read):
    bursts = (cpu(f"N{t}", explosiveness=1, lifetime=t) for t in (0.31, 7, 9.7))
    assert "to fit the cycle" in said(read(*bursts).notes)
    assert "B: preprocess: approximated" in said(read(cpu(preprocess=1), cpu("B")).notes)


@pytest.mark.parametrize(
    ("settings", "place"),
    [
        (between("damping", 200), (25, 0)),
        (between("linear_accel", 50), (125, 0)),
        (between("radial_accel", -40), (80, 0)),
        (between("orbit_velocity", 0.25), (200 / math.pi, -200 / math.pi)),
        ({"direction": (0, -3), "position": (5, 0)}, (5, -100)),
        ({"rotation": math.pi / 2, "scale": (2, 2), "gravity": (10, 0)}, (5, 200)),
        (
            {"rotation": math.pi / 2, "scale": (2, 2), "gravity": (10, 0), "local_coords": True},
            (0, 210),
        ),
    ],
)
def test_where_a_particle_is_after_a_second(read, settings, place):
    assert at(read(cpu(**SHOT | settings)).effect, 1).position[0] == near(*place, within=1.5)


def test_angles_turn_anticlockwise_and_a_spin_curve_multiplies_the_whole_age(read):
    spin = between("angle", 10) | between("angular_velocity", 80)
    assert at(read(cpu(**SHOT | spin)).effect, 1).rotation == near(-90)
    curved = read(cpu(**SHOT | spin, angular_velocity_curve=STRAIGHT)).effect
    assert at(curved, 2).rotation == near(-10 - 2 * 40, within=1)


@pytest.mark.parametrize(
    ("shape", "spread"),
    [
        ({"emission_shape": 1, "emission_sphere_radius": 60}, [60 / 6**0.5] * 2),
        ({"emission_shape": 2, "emission_sphere_radius": 60}, [60 / 3**0.5] * 2),
        ({"emission_shape": 3, "emission_rect_extents": (60, 0), "rotation": 0.9273}, [20.8, 27.7]),
        ({"emission_shape": 4, "emission_points": packed("Vector2", [(0, 0), (20, 8)])}, [10, 4]),
    ],
)
def test_shapes_have_godots_spread(read, shape, spread):
    places = at(read(cpu(**CROWD | shape)).effect, 0.1).position
    assert places.std(axis=0) == pytest.approx(spread, rel=0.05)


def test_only_the_counted_points_of_a_texture_are_used(read):
    points = np.full((2, 100, 2), np.nan, "<f4")
    points[0] = np.column_stack([np.arange(100) + 50, np.full(100, -20)])
    shape = {
        "emission_point_texture": image_texture(points, "RGFloat"),
        "emission_point_count": 100,
    }
    places = at(read(gpu(shape | {"emission_shape": 4}, **CROWD)).effect, 0.1).position
    assert [*places.min(axis=0), *places.max(axis=0)] == near(50, -20, 149, -20, within=0.6)


def test_a_curve_with_level_tangents_is_an_s(read):
    sized = cpu(**between("scale_amount", 2, 4), scale_amount_curve=curve((0, 0), (1, 1)))
    low, high = value_band(read(sized).effect.emitters[0].look.scale, np.array([0.25]))
    assert [*low, *high] == near(2 * 5 / 32, 4 * 5 / 32, within=0.01)


def test_colors_multiply_down_the_tree_but_self_modulate_does_not(read):
    group = node("Node2D", "G", modulate=(0.5, 1, 1, 0.8), self_modulate=(0, 0, 0, 0))
    own = cpu("P", "G", color=(1, 1, 0.5, 1), color_ramp=gradient(RED, BLUE), lifetime=2)
    assert at(read(group, own).effect, 0.5).color[0] == near(0.375, 0, 0.125, 0.8, within=0.01)


def test_an_initial_ramp_is_drawn_once_and_still_fades(read):
    colors = {
        "color_initial_ramp": gradient(RED, BLUE),
        "color_ramp": gradient((1,) * 4, (1, 1, 1, 0)),
    }
    imported = read(cpu(**CROWD | colors))
    red, _, blue, alpha = at(imported.effect, 0.75).color.T
    assert red + blue == pytest.approx(1, abs=0.01) and red.std() == pytest.approx(0.29, abs=0.02)
    assert alpha == pytest.approx(0.25, abs=0.01) and not imported.notes


@pytest.mark.parametrize(
    ("settings", "frames"),
    [
        (between("anim_speed", 0.25), {0}),
        (between("anim_speed", 1), {2}),
        (between("anim_speed", 3), {3}),
        (between("anim_offset", 0, 1), {0, 1, 2, 3}),
    ],
)
def test_flipbooks(read, tmp_path, settings, frames):
    write_images(tmp_path)
    grid = {"particles_anim_h_frames": 2, "particles_anim_v_frames": 2, "blend_mode": 1}
    material = Sub("CanvasItemMaterial", particles_animation=True, **grid)
    sprite = cpu(**CROWD | settings, texture=File("res://sheet.png"), material=material)
    batch = drawn(read(sprite).effect, 0.55)
    assert set(batch.frame.tolist()) == frames and batch.blend == "add"


def test_a_sub_emitter_makes_particles_only_for_its_parent(read):
    process = {"sub_emitter_mode": 2, "sub_emitter_amount_at_end": 3, "spread": 0}
    process |= between("initial_velocity", 50)
    parent = gpu(process, amount=2, one_shot=True, explosiveness=1, sub_emitter='NodePath("C")')
    child = gpu({}, "C", "P", amount=5, position=(0, 99))
    effect = read(parent, child).effect
    assert counts(effect, 0.9, 1.1, layer=1) == [0, 5]
    assert at(effect, 1.1, 1).position[0] == near(50, 0)


def test_a_prewarm_that_does_more_than_godots_preprocess_is_noted(read):
    for preprocess in (0, 1):
        parent = gpu({"sub_emitter_mode": 2}, preprocess=preprocess, sub_emitter='NodePath("C")')
        notes = said(read(parent, gpu({}, "C", "P")).notes)
        assert ("also act during the prewarm" in notes) == bool(preprocess)


def test_sub_emitters_in_a_cycle_still_open(read):
    nodes = (
        gpu({"sub_emitter_mode": 1}, a, sub_emitter=f'NodePath("../{b}")') for a, b in ("AB", "BA")
    )
    imported = read(*nodes)
    assert "cycle" in said(imported.notes) and counts(imported.effect, 0.3, layer=1) == [1]


def test_occluders_stand_in_for_the_level(read):
    floor = Sub("OccluderPolygon2D", polygon=packed("Vector2", [(-9, 0), (9, 0), (9, 9), (-9, 9)]))
    falling = gpu({"collision_mode": 1, "gravity": (0, 500, 0)}, position=(0, 10), lifetime=2)
    effect = read(falling, node("LightOccluder2D", "L", occluder=floor, position=(0, 60))).effect
    assert at(effect, 1.5).position[0] == near(0, 59)


@pytest.mark.parametrize(
    ("settings", "steps"),
    [({}, 8), ({"trail_sections": 2}, 6), ({"trail_lifetime": 0.2}, 5), ({"speed_scale": 2}, 4)],
)
def test_a_trail_spans_fewer_steps_than_its_lifetime(read, settings, steps):
    ribbon = read(gpu({}, trail_enabled=True, **settings)).effect.emitters[0].look.ribbon
    assert ribbon.seconds == pytest.approx(steps / 30)


def test_the_top_of_a_trails_texture_is_its_head(read):
    red_over_blue = image_texture(np.uint8([[[255, 0, 0]], [[0, 0, 255]]]), "RGB8")
    thrown = between("initial_velocity", 100) | {"spread": 0}
    trail = {"trail_enabled": True, "texture": red_over_blue, "texture_filter": 1}
    effect = read(gpu(thrown, amount=1, **trail)).effect
    world = World()
    world.play(effect)
    world.skip(0.5)
    with open_renderer("software") as renderer:
        row = renderer.render(world.batches(exact=True), (60, 1), Camera(0, -0.5))[0]
    assert row[[33, 41], :3].tolist() == [[0, 0, 255], [255, 0, 0]]


def test_speed_scale_makes_turbulence_stop_particles_sooner_but_no_nearer(read):
    process = between("initial_velocity", 300) | {"spread": 0, "turbulence_enabled": True}
    for speed_scale in (1, 3):
        effect = read(gpu(process, **CROWD, lifetime=4, speed_scale=speed_scale)).effect
        # Each of Godot's 30 steps a second keeps 0.9 of the speed: 300 / 30 × (0.9 + 0.81 + …).
        drag = effect.emitters[0].behaviors[-1]
        assert effect.emitters[0].speed / drag.strength == pytest.approx(90)


def test_godot_3_has_other_defaults_shapes_and_randomness(read):
    settings = {"initial_velocity": 100, "initial_velocity_random": 0.25, "emission_shape": 2}
    settings |= {"angular_velocity": 60, "angular_velocity_random": 1}
    settings |= {"scale_amount": 3, "scale_amount_random": 0.5}
    imported = read(node("CPUParticles2D", **settings), version=3)
    layer = imported.effect.emitters[0]
    assert (layer.speed, layer.spin, layer.look.scale) == ((75, 100), (-60, 60), (2, 3))
    assert (layer.space, layer.zone.type, layer.behaviors[0].y) == ("local", "rect", 98)
    assert not imported.notes


def test_godot_3_adds_its_curves(read):
    process = {"linear_accel": 10, "linear_accel_curve": curve_texture((0, 40)), "spread": 0}
    material = Sub("ParticlesMaterial", **process, initial_velocity=100)
    effect = read(node("Particles2D", process_material=material, lifetime=2), version=3).effect
    assert [each.type for each in effect.emitters[0].behaviors] == ["gravity", "thrust"]
    assert effect.emitters[0].behaviors[1].strength == 50
