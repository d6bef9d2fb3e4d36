import threading

import pytest
from driving import LEFT, answering, choose, click_button, type_text
from effects import effect_of, rate
from pictures import picture, showing, sprite_colors
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QTextDocumentFragment

from motefx import presets
from motefx.editor.files.folders import library_folder, thumbnail_folder
from motefx.editor.library.thumbnail_player import ThumbnailPlayer
from motefx.engine import load

SPRAY = {"counters": rate(60), "x": 3000, "speed": [0, 30], "angle": [0, 360]}
GREEN = effect_of(
    SPRAY | {"look": {"color": "#00ff00"}}, name="Zorb", tags=["Alien"], description="<b>goo</b>"
)


@pytest.fixture
def open_library(qtbot, open_editor):
    library_folder().mkdir()
    GREEN.save(library_folder() / "zorb.json")

    def open_library(source=None, search="zorb"):
        window = open_editor(source)
        type_text(window.library.search, search)
        window.library.start()
        qtbot.waitUntil(lambda: bool(window.library.gallery.entries))
        return window

    return open_library


def listed(window):
    gallery = window.library.gallery
    return [entry.name for row, entry in enumerate(gallery.entries) if not gallery.isRowHidden(row)]


def place(window, name):
    gallery = window.library.gallery
    return gallery.visualItemRect(gallery.findItems(name, Qt.MatchFlag.MatchExactly)[0]).center()


def thumbnail(qtbot, window):
    gallery = window.library.gallery
    qtbot.waitUntil(lambda: bool(gallery.thumbnails.get(id(gallery.entries[0]))), timeout=20_000)
    return gallery.thumbnails[id(gallery.entries[0])]


def test_search_and_tags_narrow_the_presets_and_the_users_own(qtbot, open_library):
    window = open_library(search="GOO alien")
    assert listed(window) == ["Zorb"]
    tip = QTextDocumentFragment.fromHtml(window.library.gallery.item(0).toolTip())
    assert "<b>goo</b>" in tip.toPlainText()
    window.library.search.selectAll()
    qtbot.keyClick(window.library.search, Qt.Key.Key_Delete)
    assert len(listed(window)) == len(presets.names()) + 1
    qtbot.keyClick(window.library.filter, Qt.Key.Key_Down)
    assert (window.library.filter.currentText(), listed(window)) == ("Mine", ["Zorb"])
    for _ in range(window.library.filter.findText("fire") - 1):
        qtbot.keyClick(window.library.filter, Qt.Key.Key_Down)
    assert "Fire" in listed(window)
    assert "Rain" not in listed(window)


def test_thumbnails_are_framed_off_the_ui_thread_and_cached(qtbot, open_library, monkeypatch):
    threads, find_crop = [], ThumbnailPlayer.find_crop

    def spy(miniature, checkpoint):
        threads.append(threading.current_thread())
        return find_crop(miniature, checkpoint)

    monkeypatch.setattr(ThumbnailPlayer, "find_crop", spy)
    image = thumbnail(qtbot, open_library())
    assert image.pixelColor(image.rect().center()).green() > 200
    assert image.pixelColor(0, 0).green() < 40
    assert thumbnail(qtbot, open_library()).pixel(56, 56) == image.pixel(56, 56)
    assert len(threads) == len(list(thumbnail_folder().iterdir())) == 1
    assert threads[0] is not threading.main_thread()


def test_a_thumbnail_plays_under_the_mouse(qtbot, open_library):
    window = open_library()
    gallery, still = window.library.gallery, thumbnail(qtbot, window)
    qtbot.mouseMove(gallery.viewport(), place(window, "Zorb"))
    qtbot.waitUntil(lambda: gallery.picture(gallery.entries[0]) is not still)
    first = gallery.viewport().grab().toImage()
    qtbot.waitUntil(lambda: gallery.viewport().grab().toImage() != first)
    qtbot.mouseMove(gallery.viewport(), QPoint(200, 200))
    qtbot.waitUntil(lambda: gallery.picture(gallery.entries[0]) is still)


def test_a_double_click_opens_an_untitled_copy(qtbot, open_library):
    window = open_library()
    for click in (qtbot.mouseClick, qtbot.mouseDClick):
        click(window.library.gallery.viewport(), LEFT, pos=place(window, "Zorb"))
    assert (window.document.effect, window.document.path) == (GREEN, None)


def test_adding_a_preset_as_layers_is_one_step(qtbot, open_library):
    window, fire = open_library(search="fire"), load(presets.path("fire"))
    before = window.document.effect
    qtbot.mouseClick(window.library.gallery.viewport(), LEFT, pos=place(window, "Fire"))
    qtbot.mouseClick(window.library.add_button, LEFT)
    assert len(window.document.effect.emitters) == len(fire.emitters) + 1
    assert sprite_colors(window.document.effect) == sprite_colors(fire)
    rows = window.layers.list
    assert [rows.item(row).text() for row in range(1, rows.count())] == ["Fire"], "one folded group"
    assert window.document.whole_selection.groups == {"Fire"}
    window.undo_action.trigger()
    assert window.document.effect == before


def test_save_as_preset_takes_its_images_and_asks_before_replacing(qtbot, open_library, tmp_path):
    image = picture(tmp_path / "dot.png")
    window = open_library(showing(tmp_path, "dot.png"))

    def fill_in(dialog):
        type_text(dialog.name, "../Zorb")
        type_text(dialog.tags, "red, hot,")
        click_button(dialog, "Save")

    with answering(fill_in, "Replace"):
        choose(window, "File", "Save as Preset")
    image.unlink()
    qtbot.waitUntil(lambda: listed(window) == ["../Zorb"])
    saved = load(library_folder() / "zorb.json")
    assert (saved.tags, sprite_colors(saved)) == (("red", "hot"), [(255, 0, 0)])


def test_a_broken_file_that_appears_in_the_folder_says_why(qtbot, open_library):
    window = open_library()
    (library_folder() / "._zorb.json").write_bytes(b"\0\5\26\7")  # as macOS leaves on shared drives
    (library_folder() / "zorb.atlas.json").write_text('{"frames": {}, "meta": {}}')
    (library_folder() / "zorb_two.json").write_text("{oops")
    qtbot.waitUntil(lambda: listed(window) == ["Zorb", "Zorb two"])
    qtbot.mouseClick(window.library.gallery.viewport(), LEFT, pos=place(window, "Zorb two"))
    qtbot.mouseClick(window.library.open_button, LEFT)
    assert "line 1, column 2" in window.notice.text()


def test_the_library_can_be_another_folder(qtbot, open_library, tmp_path):
    GREEN.changed(name="Zorb of the team").save(tmp_path / "shared.json")
    window = open_library()
    with answering(tmp_path):
        window.library.more_button.menu().actions()[-1].trigger()
    qtbot.waitUntil(lambda: listed(window) == ["Zorb of the team"])
