"""Real files from other people's games and editors, if MOTEFX_CORPUS names a folder of them."""

import re

import pytest
from foreign import CORPUS, at, needs_corpus, said

from motefx.editor.formats import open_any
from motefx.editor.formats.converting import effects_in
from motefx.engine import World, load
from motefx.engine.render import Camera, open_renderer

pytestmark = needs_corpus
BLANK_AT_HOME = {"blank.p", "laser_beam.tscn", "bullet.tscn"}


def test_every_file_converts_validates_and_draws(tmp_path):
    paths, blank = list(effects_in(CORPUS, tmp_path, "motefx")), set()
    assert len(paths) == 137
    with open_renderer() as renderer:
        for path in paths:
            imported = open_any(path)
            assert imported.format_name == path.relative_to(CORPUS).parts[0]
            imported.effect.save(tmp_path / "effect.json")
            world = World()
            world.play(effect := load(tmp_path / "effect.json"))
            first = effect.emitters[0]  # a scene's nodes may be far from its origin
            camera = Camera.centered((400, 400), first.x, first.y)
            for _ in range(20):
                world.skip(0.1)
                batches = world.batches()
                assert not any(batch.texture.problems for batch in batches), path
                if batches and renderer.render(batches, (400, 400), camera).max() > 16:
                    break
            else:
                blank.add(path.name)
                assert re.search("nothing is|never be seen", said(imported.notes)), path
    assert blank == BLANK_AT_HOME


@pytest.mark.parametrize(
    ("name", "down"),
    [
        ("plist/zame-haxe-particles/fire.plist", -1),
        ("pex/nez-samples/Fire.pex", -1),
        ("pex/starling-extension/fire.pex", -1),
        ("pixi/pixi-particles-editor/config/flame.json", -1),
        ("libgdx/gdx-particle-editor/flame.p", -1),
        ("plist/particle2dx-importer/snow.plist", 1),
        ("pixi/pixi-particles-editor/config/rain.json", 1),
        ("libgdx/gdx-particle-editor/rain.p", 1),
        ("godot/haowg+GODOT-VFX-LIBRARY/addons/vfx_library/effects/torch_fire.tscn", -1),
        ("godot/pirachute+godot-weather-2D/src/weather.tscn", 1),
    ],
)
def test_fire_rises_and_rain_falls(name, down):
    assert at(open_any(CORPUS / name).effect, 0.6).velocity[:, 1].mean() * down > 20
