"""Imported scenes look as they do in Godot."""

import re
import shutil
from copy import copy

import pytest
from foreign import CORPUS, needs_corpus
from godot_host import SCRIPTS
from godot_pairs import draw_pairs, measures
from godot_rules import RULES, write_images
from godot_scenes import scene
from PIL import Image

from motefx.editor.formats.reading.godot.scene import PREWARMED

BLANK_IN_GODOT = {"laser_beam.laser_beam", "player.bullet"}
"""Saved with a scale or an alpha of 0. Godot keeps a scale of 0.001, so a pixel may show."""
MISORDERED = "explosion.explosion"
"""Its smoke is darker in Godot, whose Lifetime draw order does not allow for explosiveness."""


def make_project(folder):
    folder.mkdir(parents=True)
    for name in ("project.godot", "recorder.gd", "scenes.gd"):
        shutil.copy(SCRIPTS / name, folder)
    write_images(folder)
    return folder


def written(project, scenes):
    for title, text in scenes.items():
        (project / f"{title}.tscn").write_text(text, "utf-8")
    return {title: project / f"{title}.tscn" for title in scenes}


def real_scenes():
    """The corpus's Godot 4 scenes that use no shader or viewport texture."""
    texts = {path: path.read_text("utf-8") for path in sorted(CORPUS.glob("godot/**/*.tscn"))}
    return [
        p for p, text in texts.items() if not re.search("format=2|Shader|ViewportTexture", text)
    ]


def title_of(path):
    return f"{path.parent.name}.{path.stem}"


def copied(project, path):
    """Makes a scene's project a folder of this one, with no scripts and no missing pictures."""
    root = next(folder for folder in path.parents if (folder / "project.godot").exists())
    own = project / title_of(path)
    for file in (f for f in root.rglob("*") if f.suffix in (".tscn", ".tres", ".png", ".webp")):
        (target := own / file.relative_to(root)).parent.mkdir(parents=True, exist_ok=True)
        if file.suffix in (".png", ".webp"):
            shutil.copyfile(file, target)
            continue
        text = re.sub(r' uid="[^"]*"|(?m:^script = .*)', "", file.read_text("utf-8"))
        target.write_text(text.replace("res://", f"res://{own.name}/"), "utf-8")
    for name in re.findall(r'"res://([^"]*\.(?:png|webp|tscn))"', path.read_text("utf-8")):
        if not (missing := own / name).exists():
            missing.parent.mkdir(parents=True, exist_ok=True)
            if missing.suffix == ".tscn":
                missing.write_text(scene(), "utf-8")
            else:
                Image.new("RGBA", (16, 16), "white").save(missing)
    return own / path.relative_to(root)


@pytest.fixture(scope="module")
def rules(needs_godot, tmp_path_factory):
    """CPU nodes draw faster with OpenGL. Only Vulkan has sub-emitters and trails."""
    project, pairs = make_project(tmp_path_factory.mktemp("rules") / "game"), {}
    for kind, renderer in (("cpu", "opengl"), ("gpu", "vulkan")):
        scenes = {title: text for title, text in RULES.items() if title.startswith(kind)}
        pairs |= draw_pairs(project, written(project, scenes), renderer)
    return pairs


@pytest.fixture(scope="module")
def corpus(needs_godot, tmp_path_factory):
    project = make_project(tmp_path_factory.mktemp("corpus") / "game")
    return draw_pairs(project, {title_of(p): copied(project, p) for p in real_scenes()}, "vulkan")


def assert_alike(pair, folder):
    if differences := pair.differences():
        pair.side_by_side().save(folder / "pair.png")
    assert not differences, f"see {folder / 'pair.png'}"


@pytest.mark.parametrize("title", RULES)
def test_a_rule(rules, title, tmp_path):
    assert rules[title].coverage_in_godot > 5
    assert_alike(rules[title], tmp_path)


@pytest.mark.parametrize("title", ["gpu_turbulence", "gpu_turbulence_speed_scale"])
def test_turbulence_lets_particles_travel_and_scatter_as_far(rules, title):
    """Measures along x alone, since the long line that they start from hides errors there."""
    pair = rules[title]
    last, start = pair.frames[-1], -pair.camera.x * pair.camera.zoom - 0.5
    there, here = (
        (each["centroid"][:, 0].mean() - start, each["spread"][:, 0].mean())
        for each in map(measures, (pair.theirs[last], pair.ours(last)))
    )
    assert here == pytest.approx(there, rel=0.15)


def test_the_comparison_tells_rules_apart(rules):
    for one, other in (("world_transform", "local_transform"), ("hue", "initial_ramp")):
        mixed = copy(rules[f"cpu_{one}"])
        mixed.effect = rules[f"cpu_{other}"].effect
        assert mixed.differences()


def test_the_compatibility_renderer_leaves_a_gpu_nodes_color_as_it_is(needs_godot, tmp_path):
    project = make_project(tmp_path / "game")
    with (project / "project.godot").open("a", encoding="utf-8") as settings:
        settings.write('renderer/rendering_method="gl_compatibility"\n')
    pairs = draw_pairs(project, written(project, {"add": RULES["gpu_add"]}), "opengl")
    assert_alike(pairs["add"], tmp_path)


@needs_corpus
@pytest.mark.parametrize("title", [title_of(path) for path in real_scenes()])
def test_a_real_scene(corpus, title, tmp_path, request):
    coverage = corpus[title].coverage_in_godot
    assert coverage < 1 if title in BLANK_IN_GODOT else coverage > 0
    if title == MISORDERED:
        request.applymarker(pytest.mark.xfail(reason="another puff is on top", strict=True))
    pair = copy(corpus[title])
    if any(note.message == PREWARMED for note in pair.notes):
        # Godot starts without those children and bounces, and has caught up by the last moment.
        assert not pair.differences(0.3)
        pair.frames = pair.frames[-1:]
    assert_alike(pair, tmp_path)


@needs_corpus
def test_the_misordered_scene_differs_only_in_its_smokes_draw_order(needs_godot, tmp_path):
    project = make_project(tmp_path / "game")
    file = copied(project, next(path for path in real_scenes() if title_of(path) == MISORDERED))
    by_index = re.sub(r'node name="Smoke.*', r"\g<0>\ndraw_order = 0", file.read_text("utf-8"))
    file.write_text(by_index, "utf-8")
    assert_alike(draw_pairs(project, {"by_index": file}, "vulkan")["by_index"], tmp_path)
