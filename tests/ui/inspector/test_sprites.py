import base64
from pathlib import Path
from threading import Event

import pytest
from inspecting import SHIFT, at, click, drag, pick
from PIL import Image
from PySide6.QtCore import QPointF, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog

from motefx.editor.properties import sprites
from motefx.editor.properties.artwork import ready_sprites
from motefx.engine import limits, load
from motefx.engine.images import read_image
from motefx.ui.inspector.sprites import use_image

SPRITE = at("look", "sprite")
IMAGE = (*SPRITE, "image")


def picture(path, color="red", size=(64, 32)):
    path.parent.mkdir(exist_ok=True)
    Image.new("RGBA", size, color).save(path)
    return path


@pytest.fixture
def answer(monkeypatch):
    def answer(*files):
        names = [str(file) for file in files]
        monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (names[0], ""))
        monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_: (names, ""))

    return answer


def shown_color(b, path):
    image = b.field(path).grab().toImage()
    return image.pixelColor(14, image.height() // 2).name()


def test_a_shape_is_picked_from_pictures_in_place_of_an_image(bench, tmp_path):
    b = bench({"look": {"sprite": {"image": str(picture(tmp_path / "a.png")), "size": 9}}})
    click(b.field(SPRITE))
    pick("Star")
    assert (b.data(SPRITE), b.steps) == ({"shape": "star", "size": 9}, 1)


def test_a_dropped_image_is_absolute_while_untitled_and_relative_once_saved(bench, tmp_path):
    b, file = bench(), picture(tmp_path / "my art" / "é.png")
    use_image(b.workspace, file)
    assert b.data(SPRITE) == {"image": file.as_posix(), "size": 16}
    b.document.save(tmp_path / "effect.json")
    use_image(b.workspace, picture(tmp_path / "b.png"))
    assert b.data(IMAGE) == "b.png"
    b.document.undo()
    assert b.data(IMAGE) == "my art/é.png"


def test_what_is_not_an_image_is_refused(bench, tmp_path):
    b = bench()
    (tmp_path / "notes.png").write_text("hello")
    assert not use_image(b.workspace, tmp_path / "notes.png")
    assert b.steps == 0 and "notes.png" in b.refusals[0]


def test_several_images_become_frames_in_natural_order(bench, tmp_path, answer):
    b = bench()
    b.document.save(tmp_path / "effect.json")
    answer(*(picture(tmp_path / f"f{number}.png") for number in (10, 2)))
    click(b.row(SPRITE).browse_button)
    answer(picture(tmp_path / "last.png"))
    click(b.field((*SPRITE, "images")))
    assert b.data((*SPRITE, "images")) == ["f2.png", "f10.png", "last.png"]
    assert b.data((*SPRITE, "flipbook"))


def test_two_files_with_one_name_never_mix(bench, tmp_path):
    files = [picture(tmp_path / color / "a.png", color) for color in ("red", "blue")]
    b = bench(*({"look": {"sprite": {"image": str(file)}}} for file in files))
    colors = [shown_color(b, ("emitters", index, "look", "sprite")) for index in (0, 1)]
    assert colors == ["#ff0000", "#0000ff"]


def test_an_image_that_changes_on_disk_changes_its_thumbnail(bench, tmp_path):
    b = bench({"look": {"sprite": {"image": str(picture(tmp_path / "a.png"))}}})
    thumbnail = b.field(SPRITE)
    picture(tmp_path / "a.png", "blue", (90, 90))
    b.workspace.playback.images_changed.emit()
    assert thumbnail.grab().toImage().pixelColor(14, 15).name() == "#0000ff"


def test_an_embedded_image_outlives_its_file(bench, tmp_path):
    file = picture(tmp_path / "a.png")
    b = bench({"look": {"sprite": {"image": str(file)}}})
    click(b.row(IMAGE).embed_button)
    file.unlink()
    assert read_image(b.data(IMAGE)).pixels[0, 0].tolist() == [255, 0, 0, 255]
    assert not b.row(IMAGE).embed_button.isVisible()


@pytest.mark.parametrize("name", ["a.png", "a.bmp", "jpeg.png"])
def test_a_png_is_embedded_as_it_is_and_any_other_image_as_a_png(bench, tmp_path, name):
    file, kind = tmp_path / name, {"a.png": "PNG", "a.bmp": "BMP", "jpeg.png": "JPEG"}[name]
    Image.new("RGB", (8, 8), "white").save(file, kind, compress_level=0)
    b = bench({"look": {"sprite": {"image": str(file)}}})
    click(b.row(IMAGE).embed_button)
    content = base64.b64decode(b.data(IMAGE).removeprefix(f"data:image/png;name={name};base64,"))
    assert content[1:4] == b"PNG" and (content == file.read_bytes()) == (kind == "PNG")


@pytest.mark.parametrize("meanwhile", ["wait", "cancel", "reload"])
def test_the_window_lives_while_a_slow_image_is_embedded(bench, tmp_path, monkeypatch, meanwhile):
    b, gate = bench({"look": {"sprite": {"image": str(picture(tmp_path / "a.png"))}}}), Event()
    embed = sprites.embed
    monkeypatch.setattr(sprites, "embed", lambda *given: gate.wait(20) and embed(*given))

    def act():
        if meanwhile == "cancel":
            QTest.keyClick(QApplication.activeModalWidget(), Qt.Key.Key_Escape)
        elif meanwhile == "reload":
            b.document.set(("seed",), 5)
        gate.set()

    QTimer.singleShot(0, act)
    click(b.row(IMAGE).embed_button)
    assert gate.is_set() and QApplication.activeModalWidget() is None
    assert b.data(IMAGE).startswith("data:") == (meanwhile == "wait")
    assert (b.document.effect.seed == 5) == bool(b.refusals) == (meanwhile == "reload")


def test_relinking_one_missing_image_finds_its_neighbors(bench, tmp_path, answer):
    lost = [str(tmp_path / "gone" / name) for name in ("a.png", "a.png", "b.png", "c.png")]
    b = bench(*({"look": {"sprite": {"image": image}}} for image in lost))
    b.document.save(tmp_path / "effect.json")
    assert shown_color(b, IMAGE) in ("#ff00ff", "#300030")
    picture(tmp_path / "new" / "b.png")
    answer(picture(tmp_path / "new" / "renamed.png"))
    click(b.row(IMAGE).relink_button)
    images = [layer.look.sprite.image for layer in b.document.effect.emitters]
    assert images == ["new/renamed.png", "new/renamed.png", "new/b.png", "gone/c.png"]
    assert b.steps == 1 and not b.row(IMAGE).relink_button.isVisible()


def test_a_flipbooks_grid_is_set_over_its_picture(bench, tmp_path):
    b = bench({"look": {"sprite": {"image": str(picture(tmp_path / "sheet.png"))}}})
    book = (*SPRITE, "flipbook")
    click(b.field(book))
    grid = b.row(book).grid
    area = grid.sheet_area()
    drag(grid, area.center(), area.topLeft() + QPointF(area.width() / 4, area.height() / 2))
    click(grid, area.topLeft() + QPointF(area.width() * 0.6, area.height() * 0.8), SHIFT)
    found = b.document.get(book)
    assert (found.columns, found.rows, found.count, b.steps) == (4, 2, 7, 3)


def test_a_line_is_long_and_thin_and_the_next_shape_is_not(bench):
    b = bench()
    for shape, size in (("Line", [16, 2]), ("Ring", 16)):
        click(b.field(SPRITE))
        pick(shape)
        assert b.data((*SPRITE, "size")) == size


def test_an_image_that_would_make_the_file_unreadable_is_not_embedded(bench, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 2000)
    Image.effect_noise((64, 64), 80).save(tmp_path / "noise.png")
    b = bench({"look": {"sprite": {"image": str(tmp_path / "noise.png")}}})
    click(b.row(IMAGE).embed_button)
    assert b.steps == 0 and "too large to embed" in b.refusals[0]


def test_a_presets_picture_is_picked_with_its_flipbook_and_saved_inside(bench, tmp_path):
    b = bench({"look": {"sprite": {"shape": "star", "size": 40}}})
    click(b.field(SPRITE))
    pick("Flame")
    sprite = b.document.get(SPRITE)
    assert (sprite.size, sprite.flipbook.columns, sprite.flipbook.rows, b.steps) == (40, 8, 6, 1)
    b.document.save(tmp_path / "effect.json")
    assert b.data(IMAGE).startswith("data:image/png")


def test_after_saving_a_ready_picture_has_its_name_and_is_stored_once(bench, tmp_path):
    b, file = bench({}, {}), tmp_path / "a.json"
    name, sprite = next(iter(ready_sprites().items()))
    for layer in (0, 1):
        click(b.field(("emitters", layer, "look", "sprite")))
        pick(name)
    b.document.save(file)
    b.document.open(load(file), file)
    assert file.read_text().count("base64,") == 1
    assert b.field(at("look", "sprite")).caption == Path(sprite.image).name
