"""The art and the gallery are what their scripts make."""

import importlib
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from motefx import presets
from motefx.engine import load
from motefx.engine.model.traversal import walk
from motefx.engine.render import open_renderer

ROOT = Path(__file__).parents[2]
ART = presets.path("fire").parent / "art"


@pytest.fixture
def script(monkeypatch):
    monkeypatch.syspath_prepend(ROOT)
    return lambda name: importlib.import_module(f"scripts.{name}")


def test_the_art_is_current(script):
    images = script("preset_art.sheets").images()
    assert set(images) == {file.stem for file in ART.iterdir()}
    for name, image in images.items():
        with Image.open(ART / f"{name}.png") as saved:
            difference = abs(np.asarray(saved, int) - np.asarray(image, int))
        # Sines differ in their last digit between platforms, which can tip a sample over an edge.
        assert (difference > 1).mean() < 0.001, name


def test_all_the_art_is_used_and_nothing_else():
    effects = [load(presets.path(name)) for name in presets.names()]
    named = {value for effect in effects for _, spec, value in walk(effect) if spec.kind == "image"}
    assert named - {None} == {f"art/{file.name}" for file in ART.iterdir()}


def test_the_presets_use_every_counter_zone_and_behavior(script):
    families = script("gallery").examples().values()
    assert [kind for kinds in families for kind, names in kinds.items() if not names] == []
    assert [len(kinds) >= 4 for kinds in families] == [True] * 3


def test_the_page_is_current_and_pictures_every_preset(script):
    page = (ROOT / "docs" / "presets.md").read_text(encoding="utf-8")
    assert page == script("gallery").page(), "run python scripts/gallery.py"
    stills = sorted((ROOT / "docs" / "images" / "presets").iterdir())
    assert [still.stem for still in stills] == presets.names()
    assert all(f"images/presets/{still.name}" in page for still in stills)


def test_the_gallery_films_a_moving_picture(script):
    gallery = script("gallery")
    with open_renderer() as renderer:
        still, frames = gallery.film(load(presets.path("pixel_trail")), renderer)
    left, top, right, bottom = still.getchannel("R").point(lambda red: red > 128).getbbox()
    assert min(right - left, bottom - top) > gallery.STILL / 2
    assert len({frame.tobytes() for frame in frames}) > gallery.FRAMES / 2


def test_the_gallery_fires_the_rehearsal(script):
    lists = script("gallery").draw_lists(load(presets.path("spell")))
    drawn = [{batch.emitter for batch in batches} for batches in lists]
    firsts = [[name in each for each in drawn].index(True) for name in ("orb", "head", "burst")]
    assert firsts == sorted(set(firsts))


def test_pictures_stay_small():
    folders = ROOT / "docs", ART
    kinds = {".png", ".webp", ".gif", ".jpg", ".apng"}
    files = [file for folder in folders for file in folder.rglob("*") if file.suffix in kinds]
    assert sum(file.stat().st_size for file in files) < 6_000_000
