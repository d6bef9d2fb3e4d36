"""Erosion, color maps, merging, strips and pivots in the inspector and the curve panel."""

import pytest
from baking import baked, spray
from effects import burst, effect_of
from inspecting import at, click, drag, enter, pick
from PIL import Image
from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QFileDialog

from motefx.editor import edits
from motefx.editor.advice.lint import lint
from motefx.editor.baking.files import write
from motefx.ui.inspector.sprites import use_image
from motefx.ui.widgets.buttons import TextButton

LOOK = at("look")
TONES = {"stops": [{"t": 0, "color": "#000000"}, {"t": 1, "color": "#ffffff"}]}


def is_offered(b, *keys):
    path = (*LOOK, *keys)
    return b.row(path).place.path == path


def test_the_stylized_looks_are_folded_away_but_named_first(bench):
    b = bench()
    lines = [each.text() for each in b.findChildren(TextButton) if each.isVisible()]
    assert any("more: Erode, Color map, Merge, Beam, " in line for line in lines)


def test_a_shape_shows_only_its_own_parameters(bench):
    b = bench({"look": {"sprite": {"shape": "star"}}})
    names = "points", "thickness", "taper"
    offered = []
    for shape in ("Star", "Ring", "Arc"):
        click(b.field((*LOOK, "sprite")))
        pick(shape)
        offered.append([name for name in names if is_offered(b, "sprite", name)])
    assert offered == [["points"], ["thickness"], ["thickness", "taper"]]


def test_what_does_not_apply_is_hidden_until_it_does(bench):
    b = bench({"look": {"ribbon": {}}})
    waiting = ("map_by",), ("ribbon", "tile"), ("ribbon", "stays_behind")
    assert not any(is_offered(b, *keys) for keys in waiting)
    click(b.field((*LOOK, "color_map")))
    click(b.field((*LOOK, "ribbon", "sprite")))
    b.document.set(at("space"), "local")
    assert all(is_offered(b, *keys) for keys in waiting)
    assert is_offered(b, "ribbon", "sprite", "smooth")
    assert not is_offered(b, "ribbon", "sprite", "size")


@pytest.mark.parametrize("name", ["erode", "color_map", "merge", "ribbon", "beam"])
def test_switching_a_look_on_is_one_step_and_needs_no_advice(bench, name):
    b = bench({"counters": burst(1), "speed": 50})
    click(b.field((*LOOK, name)))
    effect, value = b.document.effect, b.document.get((*LOOK, name))
    assert (b.steps, lint(effect), effect.target is not None) == (1, [], name == "beam")
    assert {
        "erode": lambda: value.noise,
        "color_map": lambda: len(value.stops) > 1 and all(stop.stepped for stop in value.stops),
        "merge": lambda: value.outline,
        "ribbon": lambda: value.run_out,
        "beam": lambda: value.jag,
    }[name]()


def test_a_second_beam_does_not_redirect_one_that_has_no_target():
    effect = effect_of({"look": {"beam": {}}})
    assert edits.add_layers(effect, effect.emitters).target is None


def test_along_beam_finds_the_beam_and_follows_its_layer(bench):
    b = bench({}, {}, {"look": {"beam": {}}})
    click(b.field(at("behaviors")))
    pick("Along beam")
    link = at("behaviors", 0, "layer")
    assert b.data(link) == "c"
    b.document.set(("emitters", 2, "name"), "bolt")
    assert b.field(link).currentText() == "bolt"
    b.workspace.edit("Remove", lambda effect: edits.remove_at(effect, ("emitters",), 2))
    assert (b.data(link), b.field(link).currentText()) == ("", "This layer")


def test_the_pivot_is_pointed_at_or_typed(bench):
    b, path = bench(), (*LOOK, "pivot")
    pad = b.row(path).pad
    area = pad.sprite_area()
    drag(pad, area.center(), QPointF(area.center().x() + 2, area.bottom() + 20))
    assert (b.data(path), b.steps) == ([0.5, 1], 1)
    enter(b.field((*path, 0)), "1")
    enter(b.field((*path, 1)), "-0,25")
    assert b.data(path) == [1, -0.25]


@pytest.mark.parametrize(
    ("keys", "axis"),
    [
        (("erode", "amount"), "Life"),
        (("sprite", "thickness"), "Life"),
        (("alpha",), "Speed"),
        (("color_map",), "Brightness"),
        (("merge", "bands"), "Density"),
        (("ribbon", "width"), "Length"),
        (("beam", "erode", "amount"), "Length"),
        (("beam", "color_map"), "Alpha"),
    ],
)
def test_a_curve_opens_with_its_axis_named(bench, keys, axis):
    look = {
        "sprite": {"shape": "ring", "thickness": {"start": 1, "end": 0}},
        "alpha": {"start": 0, "end": 1, "by": "speed"},
        "erode": {},
        "color_map": TONES,
        "merge": {"bands": TONES},
        "ribbon": {},
        "beam": {"erode": {}, "color_map": TONES, "map_by": "alpha"},
    }
    b = bench({"look": look}, curves=True)
    click(b.field((*LOOK, *keys)))
    assert (b.curves.path, b.curves.editor.axis.shown.name) == ((*LOOK, *keys), axis)
    labels = [b.curves.list.item(row).text() for row in range(b.curves.list.count())]
    assert len(set(labels)) == len(labels)


def sheet(folder, **settings):
    settings = {"frames": 7, "fps": 20, "columns": 3, "size": 16, "loop": True} | settings
    return write(baked(effect_of(spray()), "software", **settings), folder / "puff.png")


GRID = {"columns": 3, "rows": 3, "count": 7, "mode": "rate", "fps": 20}


@pytest.mark.parametrize("kept", ["both", "the image", "the atlas"])
def test_a_dropped_sheet_of_ours_sets_its_grid(bench, tmp_path, kept):
    image, atlas = sheet(tmp_path)
    if kept == "the image":
        atlas.unlink()
    if kept == "the atlas":
        Image.open(image).copy().save(image)
    b = bench({"counters": burst(1)})
    assert use_image(b.workspace, image)
    assert (b.data((*LOOK, "sprite", "flipbook")), b.steps) == (GRID, 1)
    assert lint(b.document.effect) == []


def test_a_sheet_chosen_in_place_of_an_image_sets_its_grid(bench, tmp_path, monkeypatch):
    image, _ = sheet(tmp_path, loop=False, frames=6)
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(image), ""))
    b = bench({"look": {"sprite": {"image": "gone.png"}}})
    click(b.field((*LOOK, "sprite", "image")))
    book = b.document.layer.look.sprite.flipbook
    assert (book.columns, book.rows, book.count, book.mode) == (3, 2, None, "life")


@pytest.mark.parametrize("atlas_text", [None, "[]", "{", '{"meta": 1, "frames": []}'])
def test_a_cropped_sheet_or_a_broken_atlas_gives_a_plain_image(bench, tmp_path, atlas_text):
    image, atlas = sheet(tmp_path)
    Image.open(image).crop((0, 0, 48, 48 if atlas_text else 32)).save(image)
    if atlas_text:
        atlas.write_text(atlas_text)
    b = bench()
    assert use_image(b.workspace, image)
    assert b.document.layer.look.sprite.flipbook is None


def test_a_padded_sheet_gets_its_grid_and_advice(bench, tmp_path):
    b = bench({"counters": burst(1)})
    use_image(b.workspace, sheet(tmp_path, padding=2)[0])
    assert b.data((*LOOK, "sprite", "flipbook")) == GRID
    assert ["no padding" in each.message for each in lint(b.document.effect)] == [True]


def test_an_image_dropped_on_a_disintegration_is_what_falls_apart(bench, tmp_path):
    Image.new("RGBA", (4, 4), "red").save(file := tmp_path / "hero.png")
    b = bench({"counters": [{"type": "pixels"}]})
    assert use_image(b.workspace, file)
    layer = b.document.layer
    assert (layer.counters[0].image, layer.look.sprite.image) == (file.as_posix(), None)
