"""A small Godot 4 scene for each rule of the import, for both kinds of node where both have it."""

import numpy as np
from godot_scenes import (
    File,
    Sub,
    animation,
    between,
    cpu,
    curve,
    curve_texture,
    gpu,
    gradient,
    gradient_texture,
    image_texture,
    node,
    packed,
    player,
    scene,
)
from PIL import Image

RED, GREEN, BLUE, CLEAR = (1, 0.1, 0.1, 1), (0.1, 1, 0.1, 1), (0.1, 0.2, 1, 1), (1, 1, 1, 0)
FLAG, SHEET = File("res://flag.png"), File("res://sheet.png")
_ON_THE_NODE = {
    *("amount", "lifetime", "explosiveness", "one_shot", "preprocess", "speed_scale", "randomness"),
    *("local_coords", "texture", "material", "position", "rotation", "scale", "modulate"),
    *("emitting", "draw_order"),
}
_GPU_NAMES = {"scale_amount": "scale", "emission_rect": "emission_box"}


def write_images(folder):
    """A flag that shows which way it is turned, and four frames of different sizes and colors."""
    flag, sheet = np.zeros((48, 48, 4), np.uint8), np.zeros((64, 64, 4), np.uint8)
    flag[24:, 20:28], flag[40:, 28:] = (255, 255, 255, 255), (255, 160, 0, 255)
    for k, color in enumerate((RED, GREEN, BLUE, (1, 1, 1, 1))):
        top, left = k // 2 * 32 + 2, k % 2 * 32 + 2
        sheet[top : top + 10 + 6 * k, left : left + 28] = np.multiply(color, 255)
    Image.fromarray(flag).save(folder / "flag.png")
    Image.fromarray(sheet).save(folder / "sheet.png")


def _as_gpu(settings):
    process = {}
    for key, value in settings.items():
        if key in _ON_THE_NODE:
            continue
        if isinstance(value, Sub):
            holder = {"Curve": "CurveTexture", "Gradient": "GradientTexture1D"}[value.kind]
            value = Sub(holder, **{value.kind.lower(): value})
        elif isinstance(value, tuple) and len(value) == 2:
            value = (*value, 0)
        for old, new in _GPU_NAMES.items():
            key = key.replace(old, new)
        process[key] = value
    return gpu(process, **{key: settings[key] for key in settings.keys() & _ON_THE_NODE})


def _sheet(loop=False):
    frames = {"particles_anim_h_frames": 2, "particles_anim_v_frames": 2}
    material = Sub(
        "CanvasItemMaterial", particles_animation=True, particles_anim_loop=loop, **frames
    )
    return {"texture": SHEET, "material": material}


def _speed(low, high=None):
    return between("initial_velocity", low, high)


def _blended(mode):
    return {"material": Sub("CanvasItemMaterial", blend_mode=mode), "color": (0.5, 0.2, 0.1, 0.6)}


DOTS = {"amount": 100, "lifetime": 1.3} | between("scale_amount", 4)
CROWD = DOTS | {"amount": 300}
FAN = DOTS | _speed(60, 100) | {"spread": 30}
BOX = DOTS | {"emission_shape": 3, "emission_rect_extents": (70, 30)}
BURST = FAN | {"explosiveness": 1, "lifetime": 2}
ONE = {"amount": 1, "lifetime": 2, "texture": FLAG}
TURNED = {"position": (30, -20), "rotation": 1.0, "scale": (1.5, 1.5)}
RISE = curve((0, 0.2, 0, 2), (1, 1))
FOR_BOTH = {
    "stream": FAN | {"emitting": False, "randomness": 1},
    "explosiveness": FAN | {"explosiveness": 0.6, "lifetime": 0.7},
    "one_shot": FAN | {"one_shot": True, "lifetime": 0.9, "explosiveness": 0.3},
    "preprocess": FAN | {"preprocess": 0.6, "explosiveness": 0.5},
    "speed_scale": FAN | {"speed_scale": 2, "lifetime": 4, "preprocess": 0.5, "gravity": (0, 40)},
    "lifetime_randomness": BURST | {"lifetime_randomness": 0.8},
    "stream_lifetime_randomness": FAN | {"lifetime_randomness": 0.6, "preprocess": 3},
    "sphere": CROWD | {"emission_shape": 1, "emission_sphere_radius": 80},
    "sphere_surface": CROWD | {"emission_shape": 2, "emission_sphere_radius": 80},
    "ring": CROWD
    | {"emission_shape": 6, "emission_ring_radius": 80, "emission_ring_inner_radius": 50},
    "gravity": FAN | {"gravity": (-40, 200), "direction": (1, -2)},
    "linear_accel": BURST | between("linear_accel", 50, 150) | {"linear_accel_curve": RISE},
    "damping": BURST | between("damping", 80, 120),
    "radial_accel": BOX | between("radial_accel", 100, 200),
    "tangential_accel": BURST | between("tangential_accel", 100),
    "orbit": BURST | between("orbit_velocity", 0.2, 0.3),
    "angle": ONE | between("angle", 60) | between("angular_velocity", 45),
    "angle_curves": ONE
    | between("angle", 90)
    | between("angular_velocity", 90)
    | {"angle_curve": RISE, "angular_velocity_curve": RISE},
    "align": ONE
    | _speed(40)
    | {"particle_flag_align_y": True, "spread": 0, "gravity": (0, -30)}
    | between("angle", 60),
    "scale_curve": FAN | between("scale_amount", 2, 9) | {"scale_amount_curve": RISE},
    "color_ramp": FAN | {"color": (1, 0.8, 1, 1), "color_ramp": gradient(RED, BLUE, CLEAR)},
    "initial_ramp": BOX | {"color_initial_ramp": gradient(RED, GREEN, interpolation_color_space=2)},
    "both_ramps": BURST
    | {"color_initial_ramp": gradient(RED, BLUE), "color_ramp": gradient((1, 1, 1, 1), GREEN)},
    "hue": BOX | {"color": RED} | between("hue_variation", 0.05, 0.2),
    "hue_curve": BURST
    | {"color": RED, "hue_variation_curve": RISE}
    | between("hue_variation", 0.3),
    "world_transform": BOX | FAN | TURNED | {"gravity": (0, 100)},
    "local_transform": BOX | FAN | TURNED | {"gravity": (0, 100), "local_coords": True},
    "world_sprite": ONE | TURNED,
    "aligned_at_rest": ONE | TURNED | {"particle_flag_align_y": True},
    "mirrored_sprite": ONE
    | TURNED
    | between("angular_velocity", 60)
    | {"local_coords": True, "scale": (-1.5, 1.5)},
    "uneven_scale": FAN | {"local_coords": True, "scale": (2, 0.7), "spread": 15},
    "add": FAN | _blended(1) | between("scale_amount", 12),
    "flipbook": ONE | _sheet() | between("anim_speed", 1),
    "flipbook_loop": ONE | _sheet(True) | between("anim_speed", 2) | between("anim_offset", 0.3),
    "random_frames": BOX | _sheet() | between("anim_offset", 0.5, 1) | between("scale_amount", 0.7),
    "draw_order": FAN
    | between("scale_amount", 30)
    | {"draw_order": 1, "color_ramp": gradient(RED, BLUE), "spread": 5, "initial_velocity_max": 60},
}

_TURNS = np.linspace(0, 4, 200)
_NORMALS = np.column_stack([np.cos(_TURNS), np.sin(_TURNS)])
_CORNERS = [(-50, 10), (40, 40), (70, -30)]
_SQUARES = {"scale_min": 4, "scale_max": 4}
_STREAM = {"amount": 100, "lifetime": 1.3}
_THROWN = _SQUARES | _speed(60, 100) | {"spread": 30}
_GLOW = {"gradient": gradient((1, 1, 0, 1), RED, CLEAR), "fill": 1, "fill_from": (0.4, 0.5)}


def _points(rows):
    return image_texture(np.array([rows], "<f4"), "RGFloat")


def _gpu(process, **properties):
    return [gpu(_SQUARES | process, **_STREAM | properties)]


def _family(mode, **process):
    """Particles whose children are red."""
    process = _THROWN | process | {"sub_emitter_mode": mode}
    child = _SQUARES | _speed(30) | {"color": RED, "direction": (0, 1, 0), "spread": 20}
    return [
        gpu(process, amount=20, lifetime=0.6, sub_emitter='NodePath("../Child")'),
        gpu(child, "Child", amount=500, lifetime=2),
    ]


def _trail(process, **properties):
    process = _THROWN | _speed(80) | process
    return scene(*_gpu(process, **{"amount": 10, "trail_enabled": True} | properties))


def _turbulence(speed, **properties):
    """Faint particles fly right from a line that is long enough to cross many swirls."""
    process = {"emission_shape": 3, "emission_box_extents": (0, 150, 0), "spread": 0}
    process |= _speed(speed) | {"turbulence_enabled": True, "color": (1, 1, 1, 0.15)}
    added = Sub("CanvasItemMaterial", blend_mode=1)
    return scene(*_gpu(process, amount=400, material=added, **properties))


def _animated():
    """A stream that stops, pulses that start late, and a one-shot that has a head start."""
    off = {"emitting": False}
    pulses = FAN | off | {"explosiveness": 0.6, "lifetime": 0.5, "color": GREEN, "rotation": 2}
    shot = BURST | off | {"one_shot": True, "preprocess": 0.3, "color": BLUE, "rotation": 4}
    tracks = {
        "Stream:emitting": {1.0: False},
        "Pulses:emitting": {0.4: True, 1.6: False},
        "P:emitting": {0: False, 1.4: True},
    }
    return [
        cpu("Stream", **FAN | {"color": RED, "amount": 200}),
        cpu("Pulses", **pulses),
        _as_gpu(shot),
        player({"boom": animation(tracks, length=3)}, autoplay='"boom"', speed_scale=2),
    ]


OTHERS = {
    "cpu_points": [cpu(**DOTS, emission_shape=4, emission_points=packed("Vector2", _CORNERS))],
    "cpu_directed_points": [
        cpu(
            **FAN | {"spread": 5, "emission_shape": 5},
            emission_points=packed("Vector2", _NORMALS * 50),
            emission_normals=packed("Vector2", _NORMALS),
        )
    ],
    "cpu_split_scale": [cpu(**ONE, split_scale=True, scale_curve_x=RISE)],
    "cpu_gradient_sprite": [cpu(**ONE | {"texture": Sub("GradientTexture2D", **_GLOW, width=90)})],
    "cpu_atlas": [
        cpu(**ONE | {"texture": Sub("AtlasTexture", atlas=SHEET, region="Rect2(32, 0, 32, 64)")})
    ],
    "cpu_tree": [
        node("Node2D", "Arm", **TURNED, modulate=(1, 0.5, 1, 1), self_modulate=BLUE),
        cpu("Top", "Arm", **ONE, position=(20, 0), z_index=1, color=RED),
        cpu("Under", "Arm", **ONE, position=(22, 0), self_modulate=GREEN),
    ],
    "cpu_periods": [
        cpu("A", **BURST | {"lifetime": 0.7, "color": RED}),
        cpu("B", **FAN | {"lifetime": 1.05, "explosiveness": 0.5, "preprocess": 0.2}, rotation=2),
        cpu("C", **BURST | {"one_shot": True, "color": BLUE}, rotation=4),
    ],
    "gpu_animation": _animated(),
    "gpu_new_material": [
        node(
            "GPUParticles2D",
            process_material=Sub("ParticleProcessMaterial", **_THROWN),
            **_STREAM,
        )
    ],
    "gpu_in_space": _gpu(_THROWN | {"particle_flag_disable_z": False, "spread": 70}),
    "gpu_sprite_in_space": [
        gpu({"particle_flag_disable_z": False} | between("angle", 90), **ONE | TURNED)
    ],
    "gpu_point_texture": _gpu(
        {"emission_shape": 4, "emission_point_count": 150}
        | {"emission_point_texture": _points(_NORMALS * 70)}
    ),
    "gpu_shape_offset": _gpu(
        {"emission_shape": 1, "emission_sphere_radius": 30}
        | {"emission_shape_offset": (40, 20, 0), "emission_shape_scale": (3, 1, 1)}
    ),
    "gpu_radial_velocity": _gpu(between("radial_velocity", 40, 90) | {"spread": 0}),
    "gpu_directional_velocity": _gpu(
        between("directional_velocity", 80)
        | {
            "directional_velocity_curve": Sub(
                "CurveXYZTexture", curve_x=RISE, curve_y=curve((0, -1))
            )
        }
    ),
    "gpu_friction": _gpu(
        _THROWN | between("damping", 0.5) | {"particle_flag_damping_as_friction": True}
    ),
    "gpu_velocity_limit": _gpu(_THROWN | {"velocity_limit_curve": curve_texture((0, 70), (1, 10))}),
    "gpu_alpha_curve": _gpu(
        _THROWN
        | {"alpha_curve": curve_texture((0, 1), (1, 0)), "color_ramp": gradient_texture(RED, BLUE)},
        amount_ratio=0.5,
    ),
    "gpu_scale_over_velocity": _gpu(
        _THROWN
        | between("scale_over_velocity", 0, 300)
        | {"scale_over_velocity_curve": curve_texture((0, 1), (1, 5))}
    ),
}
RULES = {
    **{f"cpu_{name}": scene(cpu(**settings)) for name, settings in FOR_BOTH.items()},
    **{f"gpu_{name}": scene(_as_gpu(settings)) for name, settings in FOR_BOTH.items()},
    **{name: scene(*nodes) for name, nodes in OTHERS.items()},
    "gpu_sub_emitter_at_end": scene(*_family(2, sub_emitter_amount_at_end=3)),
    "gpu_sub_emitter_constant": scene(*_family(1, sub_emitter_frequency=4.1)),
    "gpu_sub_emitter_velocity": scene(*_family(2, sub_emitter_keep_velocity=True)),
    "gpu_trail": scene(*_gpu(_THROWN, amount=10, trail_enabled=True, trail_lifetime=0.2)),
    "gpu_trail_sections": _trail({}, trail_sections=2),
    # A burst, so that each trail has its full length: a growing one shows its texture differently.
    "gpu_trail_texture": _trail(between("scale", 0.5), amount=1, explosiveness=1, texture=SHEET),
    "gpu_turbulence": _turbulence(300),
    "gpu_turbulence_speed_scale": _turbulence(150, speed_scale=2),
}
