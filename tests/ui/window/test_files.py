import errno
import os
import threading
from unittest.mock import Mock

import pytest
from benches import shown_copy
from driving import activate, answering, choose, click_button, drop_files, shortcut, type_text
from effects import effect_of, played, rate
from pictures import picture, showing, sprite_colors
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication, QDialog

from motefx import presets
from motefx.editor import formats
from motefx.editor.files import file_watch
from motefx.engine import load
from motefx.ui.recent import recent_files
from motefx.ui.window.main_window import open_windows

EFFECT = effect_of({"counters": rate(20), "speed": [10, 90]})
PIXI = (
    '{"lifetime": {"min": 1, "max": 2}, "frequency": 0.1, "pos": {"x": 0, "y": 0}, "behaviors": []}'
)


@pytest.fixture
def file(tmp_path):
    path = (
        tmp_path / "mes effets" / "é & <b>.json".replace("<b>", "b" if os.name == "nt" else "<b>")
    )
    path.parent.mkdir()
    EFFECT.save(path)
    return path


@pytest.fixture
def edited(open_editor, file):
    window = open_editor(file)
    shortcut(window, "Ctrl+D")
    return window


def title(window):
    return window.windowHandle().title()


def test_the_title_marks_unsaved_work_until_it_is_saved_or_undone(edited, file):
    assert title(edited) == f"{file.name}* — motefx"
    shortcut(edited, "Ctrl+Z")
    assert title(edited) == f"{file.name} — motefx"
    for keys in ("Ctrl+D", "Ctrl+S"):
        shortcut(edited, keys)
    assert title(edited) == f"{file.name} — motefx"
    saved = played(load(file), 0.5).particles("a 2").position
    assert saved.tolist() == shown_copy(edited.playback).particles("a 2").position.tolist()


def test_a_preset_opens_untitled_and_saving_asks_for_a_name(open_editor, tmp_path):
    window = open_editor()
    with answering(presets.path("sparks")):
        shortcut(window, "Ctrl+O")
    assert (window.document.path, window.document.is_modified) == (None, False)
    with answering(tmp_path / "mine"):
        shortcut(window, "Ctrl+S")
    assert load(tmp_path / "mine.json") == load(presets.path("sparks"))
    assert recent_files() == [tmp_path / "mine.json"]


def test_a_half_typed_value_is_saved(open_editor, file):
    window = open_editor(file)
    field = window.inspector.field_at(("emitters", 0, "max_particles"))
    field.setFocus()
    type_text(field.focusWidget() or field, "77")
    with answering(file.with_name("other.json")):
        shortcut(window, "Ctrl+Shift+S")
    assert load(file.with_name("other.json")).emitters[0].max_particles == 77


def test_a_half_typed_value_that_is_saved_is_in_the_reopened_file(open_editor, file):
    window = open_editor(file)
    activate(window)
    field = window.inspector.field_at(("emitters", 0, "max_particles"))
    field.setFocus()
    type_text(field.focusWidget() or field, "77")
    with answering("Save"):
        assert window.files.open(file)
    assert window.document.effect.emitters[0].max_particles == 77


def test_discarding_edits_does_not_read_the_next_file_twice(edited, file, monkeypatch):
    reader = Mock(wraps=formats.open_any)
    monkeypatch.setattr(formats, "open_any", reader)
    with answering("Discard"):
        assert edited.files.open(file)
    assert edited.document.effect == EFFECT and reader.call_count == 1


@pytest.mark.parametrize("keys", ["Ctrl+N", "Ctrl+W"])
@pytest.mark.parametrize("answer", ["Save", "Discard", "Cancel"])
def test_unsaved_work_is_never_dropped_unasked(edited, file, keys, answer):
    work = edited.document.effect
    with answering(answer) as said:
        shortcut(edited, keys)
    assert file.name in said[0]
    assert load(file) == (work if answer == "Save" else EFFECT)
    assert (edited.isVisible() and edited.document.effect == work) == (answer == "Cancel")


def test_backing_out_of_the_save_dialog_keeps_the_window(open_editor):
    window = open_editor()
    shortcut(window, "Ctrl+D")
    with answering("Save", lambda dialog: dialog.reject()):
        shortcut(window, "Ctrl+W")
    assert window.isVisible()


def test_a_full_disk_leaves_the_old_file_whole_and_the_window_open(edited, file, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    before = file.read_bytes()
    monkeypatch.setattr(os, "fsync", full)
    with answering("Save", "OK") as said:
        shortcut(edited, "Ctrl+W")
    assert "No space left on device" in said[1]
    assert (file.read_bytes(), list(file.parent.iterdir())) == (before, [file])
    assert edited.isVisible()
    assert edited.document.is_modified


def test_a_bad_file_is_explained_and_changes_nothing(edited, file):
    bad, work = file.with_name("bad.json"), edited.document.effect
    bad.write_text(file.read_text().replace('"lifetime": 1', '"lifetime": -1'))
    with answering(bad, "OK") as said:
        shortcut(edited, "Ctrl+O")
    assert "emitters[0].lifetime: -1 is not allowed: it should be from" in said[0]
    assert (edited.document.effect, edited.document.path) == (work, file)


def test_reopening_the_same_file_after_saving_shows_what_was_saved(edited, file):
    work = edited.document.effect
    with answering(file, "Save"):
        shortcut(edited, "Ctrl+O")
    assert edited.document.effect == work


def test_recent_files_are_shared_with_later_windows(open_editor, file):
    drop_files(open_editor(), file)
    window = open_editor()
    choose(window, "File", "Open Recent", file.name[0])
    assert window.document.path == file


def test_an_import_is_untitled_and_its_file_cannot_be_saved_over(qtbot, open_editor, tmp_path):
    foreign = tmp_path / "pixi.json"
    foreign.write_text(PIXI)
    window = open_editor()
    drop_files(window, foreign)
    assert (window.document.path, window.document.is_modified) == (None, True)
    (notes,) = window.findChildren(QDialog)
    qtbot.keyClick(notes, Qt.Key.Key_Escape)
    with answering(foreign, "OK") as said:
        shortcut(window, "Ctrl+S")
    assert "another tool's effect" in said[0]
    assert foreign.read_text() == PIXI


def test_several_dropped_files_get_a_window_each(open_editor, file):
    other = file.with_name("other.json")
    EFFECT.save(other)
    drop_files(open_editor(), file, other)
    assert [window.document.path for window in open_windows()] == [file, other]


def test_a_dropped_image_becomes_the_sprite(open_editor, tmp_path):
    window = open_editor()
    drop_files(window, picture(tmp_path / "dot.PNG", "blue"))
    assert sprite_colors(window.document.effect) == [(0, 0, 255)]


def test_export_json_copies_images_and_leaves_the_document_alone(open_editor, tmp_path):
    picture(tmp_path / "art/dot.png")
    window = open_editor(showing(tmp_path, "art/dot.png"))
    with answering(tmp_path / "out.json"):
        shortcut(window, "Ctrl+E")
    assert load(tmp_path / "out.json").emitters[0].look.sprite.image == "dot.png"
    assert "1 image beside it" in window.notice.text()
    assert window.document.path is None
    (tmp_path / "art/dot.png").unlink()
    with answering(tmp_path / "out.json", "OK") as said:
        shortcut(window, "Ctrl+E")
    assert "no such file" in said[0]


def test_a_file_changed_outside_reloads_each_time_and_can_be_undone(qtbot, open_editor, file):
    window = open_editor(file)
    for seed in (1, 2):
        EFFECT.changed(seed=seed).save(file)
        qtbot.waitUntil(lambda seed=seed: window.document.effect.seed == seed)
        assert not window.document.is_modified
    shortcut(window, "Ctrl+Z")
    assert (window.document.effect.seed, window.document.is_modified) == (1, True)


@pytest.mark.parametrize("answer", ["Reload", "Keep Mine"])
def test_with_local_edits_it_asks(qtbot, edited, file, answer):
    work, theirs = edited.document.effect, EFFECT.changed(seed=5)
    with answering(answer) as said:
        theirs.save(file)
        qtbot.waitUntil(lambda: bool(said))
    assert edited.document.effect == (theirs if answer == "Reload" else work)
    shortcut(edited, "Ctrl+Z")
    assert edited.document.is_modified


def test_saving_over_a_change_that_was_not_noticed_yet_asks(edited, file):
    edited.files.watch.stop()  # as on a network drive
    EFFECT.changed(seed=5).save(file)
    with answering("Cancel"):
        shortcut(edited, "Ctrl+S")
    assert load(file).seed == 5


@pytest.mark.parametrize("harm", [lambda f: f.unlink(), lambda f: f.write_text("{")])
def test_when_the_file_is_lost_the_document_counts_as_unsaved(qtbot, open_editor, file, harm):
    window = open_editor(file)
    harm(file)
    qtbot.waitUntil(lambda: window.document.is_modified)
    assert file.name in window.notice.text()
    with answering(*["Save"] * file.exists()):
        shortcut(window, "Ctrl+S")
    assert load(file) == EFFECT


@pytest.mark.parametrize("is_preset", [False, True])
def test_an_effect_that_is_opened_while_paused_plays(open_editor, file, is_preset):
    window = open_editor()
    drop_files(window, presets.path("sparks") if is_preset else file)
    assert window.playback.is_playing


def test_saving_again_does_not_parse_the_file_but_still_sees_any_change(edited, file, monkeypatch):
    shortcut(edited, "Ctrl+S")
    shortcut(edited, "Ctrl+D")
    with monkeypatch.context() as patch:
        patch.delattr(file_watch, "load")
        shortcut(edited, "Ctrl+S")
    assert len(load(file).emitters) == 3
    edited.files.watch.stop()
    status = file.stat()
    file.write_bytes(theirs := file.read_bytes().replace(b"90", b"91"))
    os.utime(file, ns=(status.st_atime_ns, status.st_mtime_ns))
    with answering("Cancel") as said:
        shortcut(edited, "Ctrl+S")
    assert "Another program" in said[0] and file.read_bytes() == theirs


@pytest.mark.parametrize("cancels", [False, True])
def test_a_slow_file_opens_behind_a_dialog(open_editor, file, monkeypatch, cancels):
    window, may_read, open_any = open_editor(), threading.Event(), formats.open_any
    before = window.document.effect

    def open_slowly(path):
        assert may_read.wait(30), "the window was frozen"
        return open_any(path)

    def answer():
        if dialog := QApplication.activeModalWidget():
            if cancels:
                click_button(dialog, "Cancel")
            may_read.set()

    monkeypatch.setattr(formats, "open_any", open_slowly)
    timer = QTimer(interval=10, timeout=answer)
    timer.start()
    assert window.files.open(file) is not cancels
    timer.stop()
    assert window.document.effect == (before if cancels else load(file))
