"""Godot's scene trees, the files that they use, and scenes that are odd or damaged."""

import base64
import re

import numpy as np
import pytest
from foreign import at, drawn, image_bytes, opened, said
from godot_rules import write_images
from godot_scenes import File, Sub, between, cpu, gpu, gradient, image_texture, node, scene
from hypothesis import given, settings
from hypothesis import strategies as st

from motefx.editor.formats import is_foreign
from motefx.editor.formats.converting import convert_file, effects_in
from motefx.editor.formats.reading.godot import text, tree
from motefx.engine import EffectError

MATERIAL = """[gd_resource type="ParticleProcessMaterial" format=3]
[resource]
initial_velocity_min = 70.0
"""


@pytest.fixture
def game(tmp_path):
    (tmp_path / "project.godot").write_text("config_version=5\n")
    write_images(tmp_path)
    return tmp_path


def layers(path, *nodes, **options):
    return opened(path / "fx" / "a.tscn", scene(*nodes, **options)).effect.emitters


def test_layers_are_in_draw_order_and_have_names_of_their_own(game):
    found = layers(
        game,
        cpu("Top", z_index=1),
        cpu("A"),
        cpu("Dust", "A"),
        cpu("Behind", "A", show_behind_parent=True),
        node("Node2D", "B", z_index=-1),
        cpu("Dust", "B"),
    )
    assert [layer.name for layer in found] == ["B Dust", "Behind", "A", "A Dust", "Top"]


def test_transforms_add_up_as_far_as_a_plain_node_but_the_roots_position_is_left_out(game):
    found = layers(
        game,
        node("Node2D", "Arm", position=(10, 0), rotation=np.pi / 2),
        cpu("Hand", "Arm", position=(5, 0)),
        node("Node", "Plain", "Arm"),
        cpu("Free", "Arm/Plain", position=(5, 0)),
        root={"position": (500, 500), "scale": (2, 2)},
    )
    assert [(layer.x, layer.y) for layer in found] == [(20, 10), (5, 0)]


def test_hidden_nodes_are_switched_off_unless_all_are(game):
    assert [e.enabled for e in layers(game, cpu("A", visible=False), cpu("B"))] == [False, True]
    assert layers(game, cpu(), root={"visible": False})[0].enabled


def test_a_hidden_stream_does_not_make_a_one_shot_loop_or_wait(game):
    nodes = cpu("Blast", one_shot=True), cpu("Smoke", visible=False, preprocess=2)
    effect = opened(game / "a.tscn", scene(*nodes)).effect
    assert (effect.loop, effect.prewarm, effect.duration) == (False, 0, 1)


def test_canvas_layers_order_and_hide_their_nodes(game):
    found = layers(
        game,
        node("CanvasLayer", "Hud", visible=False),
        cpu("Confetti", "Hud"),
        cpu("Dust"),
        node("ParallaxBackground", "Sky"),
        cpu("Stars", "Sky"),
    )
    assert [layer.name for layer in found] == ["Stars", "Dust", "Confetti"]
    assert [layer.enabled for layer in found] == [True, True, False]


def test_instances_are_read_with_their_overrides(game):
    (game / "spark.tscn").write_text(scene(cpu(texture=File("res://flag.png"), lifetime=3)))
    spark = File("res://spark.tscn")
    one, two = layers(
        game,
        node(spark, "One", position=(9, 0)),
        node(spark, "Two"),
        node("", "P", "Two", lifetime=5),
    )
    assert (one.name, one.x, one.lifetime, two.lifetime) == ("One P", 9, 3, 5)
    assert one.look.sprite.image == two.look.sprite.image == "../flag.png"


def test_res_paths_start_at_the_project_and_what_is_read_is_never_replaced(game):
    (game / "m.tres").write_text(MATERIAL)
    (game / "fx").mkdir()
    (game / "fx" / "m.tres").write_text(MATERIAL.replace("70", "1"))
    (layer,) = layers(game, node("GPUParticles2D", process_material=File("res://m.tres")))
    assert (layer.speed, layer.behaviors[0].y) == (70, 98)
    for output in (game / "m.tres", game / "fx" / "a.tscn"):
        with pytest.raises(EffectError):
            convert_file(game / "fx" / "a.tscn", output, "motefx")
    assert (game / "m.tres").read_text() == MATERIAL and is_foreign(game / "fx" / "a.tscn")


def test_filtering_comes_from_the_node_its_parents_the_project_or_the_import_file(game):
    def is_smooth(root=None, version=4, **own):
        sprite = cpu(texture=File("res://flag.png"), **own)
        return layers(game, sprite, root=root, version=version)[0].look.sprite.smooth

    assert is_smooth() and is_smooth(version=3) and not is_smooth({"texture_filter": 1})
    nearest = "; A comment\n[rendering]\ntextures/canvas_textures/default_texture_filter=0\n"
    (game / "project.godot").write_text(nearest)
    (game / "flag.png.import").write_text("[params]\nflags/filter=false\n")
    assert not is_smooth() and not is_smooth(version=3) and is_smooth(texture_filter=2)


def test_a_gpu_nodes_color_is_as_dark_as_the_projects_renderer_shows_it(game):
    gray = gpu({"color": (0.6, 0.6, 0.6, 1)})
    assert layers(game, gray)[0].look.color == "#515151"
    (game / "project.godot").write_text('renderer/rendering_method="gl_compatibility"')
    assert layers(game, gray)[0].look.color == "#999999"


_BLUE = base64.b64encode(bytes([0, 0, 255] * 2)).decode()
_DATA = f'{{"data": PackedByteArray("{_BLUE}"), "format": "RGB8", "height": 1, "width": 2}}'
_RADIAL = {"fill": 1, "fill_from": (0.5, 0.5), "width": 9, "height": 5}


@pytest.mark.parametrize(
    ("texture", "shape", "middle"),
    [
        (
            Sub("AtlasTexture", atlas=File("res://sheet.png"), region="Rect2(34, 2, 8, 6)"),
            (6, 8),
            1,
        ),
        (Sub("GradientTexture2D", gradient=gradient((1, 0, 0, 1), (0,) * 4), **_RADIAL), (5, 9), 0),
        (Sub("ImageTexture", image=Sub("Image", data=_DATA)), (1, 2), 2),
        (
            Sub("CanvasTexture", diffuse_texture=image_texture(np.uint8([[[0, 255, 0]]]), "RGB8")),
            (1, 1),
            1,
        ),
    ],
)
def test_kinds_of_texture(game, texture, shape, middle):
    imported = opened(game / "a.tscn", scene(cpu(texture=texture)))
    (frame,) = drawn(imported.effect, 0.1).texture.frames
    assert frame.shape[:2] == shape and frame[shape[0] // 2, shape[1] // 2, middle] == 255
    assert not imported.notes


@pytest.mark.parametrize(
    ("particles", "words"),
    [
        (cpu(material=Sub("ShaderMaterial")), "P: material: dropped: motefx cannot run a Shader"),
        (node("GPUParticles2D", process_material=Sub("ShaderMaterial")), "cannot run a Shader"),
        (node("GPUParticles2D", process_material=File("res://no.tres")), "no.tres' was not found"),
        (cpu(script=File("res://boom.gd")), "res://boom.gd is not run"),
        (cpu(texture=Sub("ViewportTexture")), "only Godot can draw this ViewportTexture"),
        (cpu(texture=File("res://gone.png")), "'gone.png' was not found, so a soft circle"),
        (cpu(texture=File("res://icon.svg")), "is an SVG"),
        (cpu(texture=Sub("AtlasTexture", atlas='SubResource("1")')), "refers to itself"),
        (cpu(color_ramp='SubResource("9")'), "is not a resource in a.tscn"),
        (cpu(lifetme=3), "lifetme: dropped: unknown key 'lifetme'. Did you mean 'lifetime'?"),
        (cpu(normal_map=File("res://flag.png")), "normal_map: dropped: motefx has no such"),
        (cpu(initial_velocity=3), "only initial_velocity_min and initial_velocity_max"),
        (node(File("res://a.tscn"), "Again"), "instances itself"),
        (node(File("res://gone.tscn"), "Gone"), "any particles in it are left out"),
    ],
)
def test_what_cannot_be_read_is_noted_and_the_rest_opens(game, particles, words):
    imported = opened(game / "a.tscn", scene(particles, cpu("Other")))
    assert words in said(imported.notes) and len(at(imported.effect, 0.3, -1)) == 3


def test_what_the_particles_do_not_use_is_not_read(game):
    odd = {"texture": File("res://gone.png"), "cells": "Array[Object(Odd)]([{\n1: [2]\n}])"}
    label = node("Label", "L", text='"[node]\n\\" ; ("', **{'"odd = key"': 1})
    assert not opened(game / "a.tscn", scene(node("Sprite2D", "S", **odd), label, cpu())).notes


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (scene(node("GPUParticles3D")), "has no 2D particles"),
        (b"RSRC\0\0\0\0", "binary Godot file"),
        (b"RSCC\2\0\0\0", "binary Godot file"),
        ("", "the file is empty"),
        (MATERIAL, "open the .tscn scene that uses it"),
        (scene(cpu(lifetime="nan")), r"P\.lifetime: nan is not allowed"),
        (scene(cpu(amount="many " * 2000)), r"P\.amount: .* is not allowed"),
        (scene(cpu(gravity="Vector2(0, inf)")), r"P\.gravity: .* is not allowed"),
        (scene(cpu(gravity="Vector2(0, 1")), "line 6 has brackets that do not match"),
        (scene(cpu()) + "<<<<<<< HEAD\n", r"line 7 is not a \[section\]"),
        (scene(cpu("P", "/".join("a" * 200))), "nested more than 100 deep"),
    ],
    ids=range(11),
)
def test_refusals_name_the_cause(game, content, reason):
    with pytest.raises(EffectError, match=reason):
        opened(game / "a.tscn", content)


def test_limits(game, monkeypatch):
    monkeypatch.setattr(tree, "MOST_NODES", 500)
    (game / "0.tscn").write_text(scene(cpu()))
    for level in range(1, 9):
        inner = File(f"res://{level - 1}.tscn")
        (game / f"{level}.tscn").write_text(scene(*(node(inner, name) for name in "abcdef")))
    with pytest.raises(EffectError, match="more than 500 nodes"):
        layers(game, node(File("res://8.tscn")))
    with pytest.raises(EffectError, match="more than 500 nodes"):
        layers(game, *(cpu("P", f"{branch}{'/a' * 60}") for branch in range(9)))
    monkeypatch.setattr(text, "MOST_PIECES", 100)
    with pytest.raises(EffectError, match="more than 100 lines"):
        layers(game, cpu(cells="[]" * 100))


def test_a_projects_folder_gives_only_the_scenes_with_particles(game):
    for name, content in {"a.tscn": scene(cpu()), "menu.tscn": scene(), "m.tres": MATERIAL}.items():
        (game / name).write_text(content)
    (game / "cut.tscn").write_text(scene(cpu())[:-3])
    assert {path.name for path in effects_in(game, game / "out", "motefx")} == {
        "a.tscn",
        "cut.tscn",
    }


_FRAMES = Sub("CanvasItemMaterial", particles_animation=True, particles_anim_h_frames=2)
_BUSY = scene(
    cpu(
        "A",
        explosiveness=0.5,
        preprocess=1,
        scale=(1, 2),
        texture=File("res://dot.png"),
        material=_FRAMES,
    ),
    gpu(
        {
            "emission_shape": 6,
            "emission_ring_axis": (0, 1, 1),
            "turbulence_enabled": True,
            "spread": 9,
        }
        | between("initial_velocity", 5)
        | between("damping", 1)
        | {"color_ramp": Sub("GradientTexture1D", gradient=gradient((1,) * 4, (0,) * 4))},
        speed_scale=2,
        lifetime=1,
        amount=3,
        trail_enabled=True,
    ),
)
_NUMBERS = [match.span() for match in re.finditer(r"(?<=[ (])\d[\d.]*", _BUSY)]
_ODD = (
    "0",
    "-1",
    "1e9",
    "-1e9",
    "1e-30",
    "1e99",
    "nan",
    '"x"',
    "null",
    "[]",
    "{}",
    "(",
    "true",
    "",
)


@settings(max_examples=12, derandomize=True, deadline=None, database=None)
@given(st.sampled_from(_NUMBERS), st.sampled_from(_ODD))
def test_an_odd_value_opens_or_is_refused(tmp_path_factory, place, odd):
    folder = tmp_path_factory.mktemp("odd")
    (folder / "dot.png").write_bytes(image_bytes())
    try:
        effect = opened(folder / "odd.tscn", _BUSY[: place[0]] + odd + _BUSY[place[1] :]).effect
    except EffectError as error:
        assert "odd.tscn" in str(error)
    else:
        assert len(effect.emitters) == 2
