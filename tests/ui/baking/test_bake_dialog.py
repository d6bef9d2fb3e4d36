import json
import threading

import numpy as np
import pytest
from baking import read_animation, spray, square
from driving import answering
from effects import effect_of
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QFileDialog

from motefx.editor import baking
from motefx.editor.preview.stage import Stage
from motefx.ui.baking.dialog import BakeDialog
from motefx.ui.cli import main
from motefx.ui.recent import set_recent_files
from motefx.ui.workspace import Workspace

SPRAY = effect_of(spray(look={"blend": "add", "color": "#ff8020"}))
SMALL = {"frames": 4, "fps": 8, "size": 64, "loop": True}


@pytest.fixture
def open_dialog(qtbot):
    opened = []

    def open_dialog(effect, **settings):
        workspace = Workspace(effect.changed(bake=settings or None))
        dialog = BakeDialog(workspace)
        opened.append((dialog, workspace))
        with qtbot.waitActive(dialog):
            dialog.show()
            dialog.activateWindow()
        return dialog, workspace.document

    yield open_dialog
    for dialog, _ in opened:
        dialog.reject()
        dialog.deleteLater()


@pytest.fixture
def settle(qtbot):
    return lambda dialog: qtbot.waitUntil(lambda: not dialog.is_busy, timeout=60_000)


@pytest.fixture
def held_write(monkeypatch):
    """Holds the worker just before it swaps its files in, until `release` is set."""
    reached, release, write = threading.Event(), threading.Event(), baking.write

    def held(baked, output, progress, writer):
        def report(stage, fraction):
            if fraction == 1:
                reached.set()
                release.wait(60)
            progress(stage, fraction)

        return write(baked, output, report, writer)

    monkeypatch.setattr(baking, "write", held)
    yield reached, release
    release.set()


def type_into(qtbot, dialog, name, text, enter=True):
    field = dialog.settings.field(name)
    field.setFocus()
    field.selectAll()
    qtbot.keyClicks(field, text)
    if enter:
        qtbot.keyClick(field, Qt.Key.Key_Return)


def center_color(dialog):
    view = dialog.player.view
    return view.grab().toImage().pixelColor(view.picture_area().center().toPoint()).getRgb()[:3]


@pytest.mark.parametrize("suffix", [".png", ".gif", ".webp"])
def test_the_dialog_and_the_command_write_the_same_bytes(
    qtbot, open_dialog, settle, tmp_path, suffix
):
    dialog, document = open_dialog(SPRAY, **SMALL)
    type_into(qtbot, dialog, "frames", "6")
    dialog.export_to(tmp_path / "dialog" / f"a{suffix}")
    settle(dialog)
    assert dialog.status.text().startswith(f"Exported a{suffix}")
    assert dialog.report.toPlainText().startswith("6 frames of 64x64")
    document.save(tmp_path / "a.json")
    with pytest.raises(SystemExit, match="0"):
        main(["bake", str(tmp_path / "a.json"), "-o", str(tmp_path / "command")])
    written, again = (
        {file.name: file.read_bytes() for file in (tmp_path / folder).iterdir()}
        for folder in ("dialog", "command")
    )
    assert written == again


def test_the_preview_shows_the_baked_pixels_on_the_chosen_backdrop(qtbot, open_dialog, settle):
    dialog, _ = open_dialog(effect_of(square(blend="add", color="#800000")), frames=1, size=16)
    settle(dialog)
    qtbot.keyClicks(dialog.player.backdrop, "W")
    assert center_color(dialog) == (255, 127, 127)
    qtbot.keyClicks(dialog.settings.field("alpha"), "P")
    settle(dialog)
    assert center_color(dialog) == (255, 255, 255)  # light added to white


def test_the_preview_of_lossy_webp_shows_the_loss(open_dialog, settle, tmp_path):
    dialog, _ = open_dialog(SPRAY, format="webp", quality=20, **SMALL)
    dialog.export_to(tmp_path / "a.webp")
    settle(dialog)
    result = dialog.player.view.result
    assert np.array_equal([frame for frame, _ in read_animation(tmp_path / "a.webp")], result.shown)
    assert not np.array_equal(result.shown, result.baked.frames)


def test_it_plays_until_scrubbed(qtbot, open_dialog, settle):
    dialog, _ = open_dialog(SPRAY, **SMALL | {"fps": 30})
    player = dialog.player
    qtbot.waitUntil(lambda: player.view.frame > 0, timeout=60_000)
    qtbot.keyClick(player.scrubber, Qt.Key.Key_End)
    qtbot.wait(50)
    assert player.view.frame == 3
    single = player.view.grab().toImage()
    qtbot.mouseClick(player.sheet_button, Qt.MouseButton.LeftButton)
    assert player.view.grab().toImage() != single


@pytest.mark.parametrize("name", ["frames", "columns", "zoom", "supersample"])
def test_an_automatic_number_is_clicked_typed_and_cleared(qtbot, open_dialog, name):
    dialog, _ = open_dialog(SPRAY, size=16)
    field = dialog.settings.field(name)
    assert (field.text(), field.placeholderText()) == ("", "Automatic")
    qtbot.mouseClick(field, Qt.MouseButton.LeftButton)
    assert getattr(dialog.settings.value, name) is None
    qtbot.keyClicks(dialog.focusWidget(), "2\r")
    assert getattr(dialog.settings.value, name) == 2
    qtbot.keyClicks(dialog.focusWidget(), "\b\r")
    assert (getattr(dialog.settings.value, name), field.text()) == (None, "")


def test_every_warning_shows_without_scrolling(open_dialog, settle):
    dialog, _ = open_dialog(effect_of(*[square(blend="screen")] * 7), frames=1, size=16)
    settle(dialog)
    report = dialog.report
    assert report.toPlainText().count("uses the screen blend") == 7
    last_line = report.cursorRect(QTextCursor(report.document().lastBlock()))
    assert report.viewport().rect().contains(last_line)


def test_settings_are_saved_as_one_undo_step(qtbot, open_dialog):
    dialog, document = open_dialog(SPRAY, **SMALL)
    original = document.effect
    type_into(qtbot, dialog, "fps", "12")
    type_into(qtbot, dialog, "padding", "2", enter=False)
    dialog.close()
    assert document.effect.bake == original.bake.changed(fps=12, padding=2)
    document.undo()
    assert document.effect == original


def test_only_looking_changes_nothing(qtbot, open_dialog):
    dialog, document = open_dialog(SPRAY)
    type_into(qtbot, dialog, "fps", "12")
    qtbot.keyClick(dialog.focusWidget(), Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    qtbot.keyClick(dialog, Qt.Key.Key_Escape)
    assert not dialog.isVisible()
    assert (document.effect.bake, document.is_modified) == (None, False)


def test_settings_that_do_not_apply_are_hidden(qtbot, open_dialog):
    dialog, _ = open_dialog(SPRAY, **SMALL)
    padding = dialog.settings.field("padding")
    qtbot.keyClicks(dialog.settings.field("format"), "W")
    assert not padding.isVisible()
    assert dialog.settings.field("quality").isVisible()


def test_warnings_stay_text_and_a_refusal_can_be_put_right(qtbot, open_dialog, settle, tmp_path):
    effect = effect_of(square(blend="screen") | {"name": "<b>x</b>"})
    dialog, _ = open_dialog(effect, size=64, frames=200, columns=200)
    dialog.export_to(tmp_path / "a.png")
    settle(dialog)
    assert "the limit is 8192x8192" in dialog.report.toPlainText()
    assert (dialog.status.text(), list(tmp_path.iterdir())) == ("Nothing was exported", [])
    type_into(qtbot, dialog, "columns", "10")
    settle(dialog)
    assert "'<b>x</b>' uses the screen blend" in dialog.report.toPlainText()


def test_stopping_an_export_leaves_no_file(qtbot, held_write, open_dialog, tmp_path):
    reached, release = held_write
    dialog, _ = open_dialog(SPRAY, format="sequence", **SMALL)
    dialog.export_to(tmp_path / "a.png")
    qtbot.waitUntil(lambda: reached.is_set() and dialog.status.text() == "Writing…", timeout=60_000)
    assert dialog.progress.isVisible()
    assert not dialog.export_button.isEnabled()
    qtbot.mouseClick(dialog.stop_button, Qt.MouseButton.LeftButton)
    release.set()
    assert dialog.export_button.isEnabled() and not dialog.progress.isVisible()
    dialog.close()  # which waits for the thread
    qtbot.wait(1)
    assert (dialog.status.text(), list(tmp_path.iterdir())) == ("Stopped", [])


def test_an_export_that_is_stopped_too_late_says_that_it_was_written(
    qtbot, open_dialog, monkeypatch, tmp_path
):
    done, release, write = threading.Event(), threading.Event(), baking.write

    def slow_to_return(*arguments):
        paths = write(*arguments)
        done.set()
        release.wait(60)
        return paths

    monkeypatch.setattr(baking, "write", slow_to_return)
    dialog, _ = open_dialog(SPRAY, format="gif", **SMALL)
    dialog.export_to(tmp_path / "a.gif")
    qtbot.waitUntil(done.is_set, timeout=60_000)
    qtbot.mouseClick(dialog.stop_button, Qt.MouseButton.LeftButton)
    release.set()
    qtbot.waitUntil(lambda: dialog.status.text() == "Exported a.gif")


def test_closing_stops_a_long_bake(qtbot, open_dialog):
    dialog, _ = open_dialog(SPRAY, frames=600, fps=1, size=300)
    qtbot.waitUntil(lambda: dialog.status.text() == "Drawing…", timeout=60_000)
    dialog.close()
    qtbot.waitUntil(lambda: not dialog.is_busy)
    assert dialog.player.view.result is None


def test_an_untitled_effect_is_exported_beside_the_last_one_saved(qtbot, open_dialog, tmp_path):
    set_recent_files([tmp_path / "spell.json"])
    dialog, _ = open_dialog(SPRAY, **SMALL)
    qtbot.mouseClick(dialog.export_button, Qt.MouseButton.LeftButton)
    chooser = dialog.findChild(QFileDialog)
    assert tmp_path.samefile(chooser.directory().path())
    qtbot.keyClick(chooser, Qt.Key.Key_Escape)


def test_the_export_button_suggests_a_safe_name(qtbot, open_dialog, settle, tmp_path):
    dialog, _ = open_dialog(SPRAY.changed(name="../Big fire"), **SMALL)
    qtbot.mouseClick(dialog.export_button, Qt.MouseButton.LeftButton)
    chooser = dialog.findChild(QFileDialog)
    assert chooser.selectedFiles()[0].endswith("/Big_fire.png")
    chooser.setDirectory(str(tmp_path))
    qtbot.keyClicks(chooser.focusWidget(), "sheet")
    qtbot.keyClick(chooser.focusWidget(), Qt.Key.Key_Return)
    settle(dialog)
    assert sorted(file.name for file in tmp_path.iterdir()) == ["sheet.atlas.json", "sheet.png"]


def test_the_editor_opens_it_and_can_undo_its_settings(qtbot, open_editor):
    window = open_editor(SPRAY)

    def change_and_close():
        dialog = window.findChild(BakeDialog)
        try:
            type_into(qtbot, dialog, "fps", "12")
        finally:
            dialog.close()

    QTimer.singleShot(0, window, change_and_close)
    qtbot.keyClick(window, Qt.Key.Key_B, Qt.KeyboardModifier.ControlModifier)
    assert window.document.effect.bake.fps == 12
    window.undo_action.trigger()
    assert window.document.effect == SPRAY


@pytest.mark.parametrize("was_playing", [True, False])
def test_the_preview_rests_while_the_dialog_is_open(qtbot, was_playing):
    workspace = Workspace(SPRAY)
    if not was_playing:
        workspace.playback.pause()
    dialog = BakeDialog(workspace)
    qtbot.addWidget(dialog)
    dialog.show()
    assert not workspace.playback.is_playing
    qtbot.mouseClick(dialog.close_button, Qt.MouseButton.LeftButton)
    assert workspace.playback.is_playing == was_playing


def test_an_effect_with_rehearsal_cues_opens_in_the_dialog(open_dialog, settle):
    effect = effect_of(spray(stops_on="hit"), rehearsal=[{"trigger": "hit"}])
    dialog, document = open_dialog(effect, **SMALL)
    settle(dialog)
    assert dialog.isVisible() and document.effect.rehearsal == effect.rehearsal


def click(qtbot, widget):
    qtbot.mouseClick(widget, Qt.MouseButton.LeftButton)


def on_show(dialog):
    return dialog.player.view.result.baked


def test_size_is_taken_as_typed(qtbot, open_dialog, settle):
    dialog, _ = open_dialog(SPRAY, frames=1)
    for typed, size in [("32x48", (32, 48)), ("16 X 8 px", (16, 8)), ("", None), ("9", (9, 9))]:
        type_into(qtbot, dialog, "size", typed or "\b")
        assert dialog.settings.value.size == size
    type_into(qtbot, dialog, "size", "32x")
    assert "'32x' is not allowed: it should be WIDTHxHEIGHT" in dialog.report.toPlainText()
    assert dialog.settings.field("size").text() == "9x9"
    settle(dialog)
    assert on_show(dialog).size == (9, 9)


def test_a_palette_file_is_chosen_and_an_outline_takes_its_color(
    qtbot, open_dialog, settle, tmp_path
):
    (tmp_path / "game.hex").write_text("102030\nf0e0d0")
    (tmp_path / "bad.hex").write_text("red")
    dialog, _ = open_dialog(effect_of(square()), frames=1)
    for name, palette in [("bad.hex", None), ("game.hex", (tmp_path / "game.hex").as_posix())]:
        click(qtbot, dialog.settings.field("palette"))
        (chooser,) = (each for each in dialog.findChildren(QFileDialog) if each.isVisible())
        chooser.setDirectory(str(tmp_path))
        qtbot.keyClicks(chooser.focusWidget(), name)
        qtbot.keyClick(chooser.focusWidget(), Qt.Key.Key_Return)
        assert dialog.settings.value.palette == palette
    click(qtbot, dialog.settings.field("outline"))
    type_into(qtbot, dialog, "outline_width", "2")
    settle(dialog)
    assert on_show(dialog).frames[0, 7, 1:4, :3].tolist() == [[16, 32, 48]] * 2 + [[240, 224, 208]]


def test_groups_seeds_and_clips_are_looked_at_in_turn_and_all_exported(
    qtbot, open_dialog, settle, tmp_path
):
    effect = effect_of(spray(group="back"), spray(group="front"))
    dialog, _ = open_dialog(effect, fps=3, size=16)
    for name in ("by_group", "clips", "aseprite", "godot"):
        click(qtbot, dialog.settings.field(name))
    type_into(qtbot, dialog, "seeds", "2")
    type_into(qtbot, dialog, "extrude", "1")
    settle(dialog)
    player = dialog.player
    qtbot.keyClick(player.groups, Qt.Key.Key_Down)
    qtbot.keyClick(player.clips, Qt.Key.Key_End)
    qtbot.keyClick(player.clips, Qt.Key.Key_Up)
    qtbot.keyClick(player.scrubber, Qt.Key.Key_End)
    assert on_show(dialog).group == "front"
    assert player.view.frame == on_show(dialog).clips[4].frames[-1]
    dialog.export_to(tmp_path / "a.png")
    settle(dialog)
    assert dialog.status.text() == "Exported 8 files"
    assert player.clips.currentText() == "Seed 2 loop"
    atlas = json.loads((tmp_path / "a_front.aseprite.json").read_bytes())
    assert atlas["meta"]["frameTags"][4]["name"] == "a_front_2_loop"
    assert atlas["frames"]["0"]["frame"] == {"x": 1, "y": 1, "w": 16, "h": 16}


@pytest.mark.parametrize("saved", [None, {"fps": 5}])
def test_the_stages_motion_is_taken_or_offered(qtbot, settle, saved):
    workspace = Workspace(effect_of(square(2) | {"space": "local", "lifetime": None}, bake=saved))
    workspace.playback.set_stage(Stage("line", reach=10, speed=100))
    qtbot.addWidget(dialog := BakeDialog(workspace))
    dialog.show()
    assert dialog.settings.stage_button.isVisible() == bool(saved)
    if saved:
        click(qtbot, dialog.settings.stage_button)
    type_into(qtbot, dialog, "fps", "20")
    settle(dialog)
    assert not dialog.settings.stage_button.isVisible()
    assert on_show(dialog).size == (24, 4)
    dialog.reject()


def test_every_setting_shows_at_once_on_a_small_screen(qtbot, open_dialog):
    everything = {"motion": "circle", "size": 8, "outline": "#000", "alpha_threshold": 0.5}
    dialog, _ = open_dialog(effect_of(square() | {"group": "a"}), frames=1, **everything)
    dialog.resize(1240, 640)
    qtbot.wait(1)
    assert dialog.size().toTuple() == (1240, 640)
    assert dialog.settings.verticalScrollBar().maximum() == 0


@pytest.mark.parametrize("answer", ["Replace", "Cancel"])
def test_someone_elses_atlas_is_replaced_only_if_agreed(open_dialog, settle, tmp_path, answer):
    (tmp_path / "a.atlas.json").write_text("theirs")
    dialog, _ = open_dialog(SPRAY, frames=1, size=8)
    dialog.hide()  # or `answering` would take this modal dialog for the question
    with answering(answer):
        dialog.export_to(tmp_path / "a.png")
        settle(dialog)
    assert ((tmp_path / "a.atlas.json").read_bytes() == b"theirs") == (answer == "Cancel")
    assert dialog.export_button.isEnabled()
