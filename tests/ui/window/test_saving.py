"""What Save and the exports do about the files that are in their way."""

import json
import os

import pytest
from disks import contents, hold_open, link, on_another_drive
from driving import answering, choose, click_button, shortcut
from effects import effect_of, rate
from pictures import picture, showing, sprite_colors

from motefx.editor.files.folders import recovery_folder
from motefx.engine import load
from motefx.ui.window.faults import offer_recovery

EFFECT = effect_of({"counters": rate(20), "speed": [10, 90]})
CHANGES = {
    "another effect": lambda old: old.replace(b"90", b"91"),
    "a typo": lambda old: old.replace(b"90", b"90,"),
    "a bad value": lambda old: old.replace(b'"rate"', b'"rats"'),
    "only the layout": lambda old: json.dumps(json.loads(old)).encode(),
    "not text": lambda old: b"\xff\0",
    "emptied": lambda old: b"",
}


@pytest.fixture
def file(tmp_path):
    EFFECT.save(tmp_path / "a.json")
    return tmp_path / "a.json"


@pytest.fixture
def edited(open_editor, file):
    window = open_editor(file)
    shortcut(window, "Ctrl+D")
    return window


def change(file, how="another effect"):
    """It keeps the file's times, as a copy from another machine may."""
    status = file.stat()
    file.write_bytes(theirs := CHANGES[how](file.read_bytes()))
    os.utime(file, ns=(status.st_atime_ns, status.st_mtime_ns))
    return theirs


def crash_and_recover(window, open_editor, meanwhile=lambda copy: None):
    window.recovery.flush()
    (copy,) = recovery_folder().glob("*.json")
    content = copy.read_bytes()
    with answering("Discard"):
        window.close()
    copy.write_bytes(content)
    meanwhile(copy)
    window = open_editor()
    with answering("Recover"):
        offer_recovery(window)
    return window


def asks_before_saving(window, file):
    theirs = file.read_bytes()
    with answering("Cancel") as said:
        shortcut(window, "Ctrl+S")
    assert "Another program has changed" in said[0] and file.read_bytes() == theirs
    with answering("Save"):
        shortcut(window, "Ctrl+S")
    return load(file) == window.document.effect and not window.document.is_modified


@pytest.mark.parametrize("how", CHANGES)
def test_save_asks_about_any_bytes_that_were_not_seen(edited, file, how):
    edited.files.watch.stop()  # as on a network drive
    change(file, how)
    assert asks_before_saving(edited, file)


def test_a_notice_that_the_file_is_broken_is_no_leave_to_replace_it(qtbot, open_editor, file):
    window = open_editor(file)
    change(file, "a typo")
    qtbot.waitUntil(lambda: "not reloaded" in window.notice.text())
    assert asks_before_saving(window, file)


@pytest.mark.parametrize("crashes", [1, 2])
def test_recovered_work_asks_about_a_file_that_changed_since(edited, open_editor, file, crashes):
    window = crash_and_recover(edited, open_editor, lambda _: change(file))
    if crashes == 2:
        window = crash_and_recover(window, open_editor)
    assert asks_before_saving(window, file)


def test_a_recovery_copy_from_an_earlier_release_asks_too(edited, open_editor, file):
    def without_fingerprint(copy):
        data = json.loads(copy.read_bytes())
        copy.write_text(json.dumps({key: data[key] for key in ("path", "effect")}))

    assert asks_before_saving(crash_and_recover(edited, open_editor, without_fingerprint), file)


def test_a_change_between_reading_the_file_and_showing_it_is_unseen(open_editor, file):
    window = open_editor()
    window.files.watch.stop()
    effect = load(file)
    change(file)
    window.document.open(effect, file)
    assert asks_before_saving(window, file)


def test_a_change_during_the_question_gets_a_question_of_its_own(edited, file):
    def agree_too_late(dialog):
        change(file, "a typo")
        click_button(dialog, "Save")

    edited.files.watch.stop()
    change(file, "only the layout")
    with answering(agree_too_late, "Cancel"):
        shortcut(edited, "Ctrl+S")
    assert b"90," in file.read_bytes()


def test_save_as_and_closing_ask_as_well_and_both_versions_can_be_kept(edited, file):
    edited.files.watch.stop()
    theirs, mine = change(file), edited.document.effect
    link(alias := file.with_name("alias.json"), file.name)
    with answering(alias, "Cancel"):
        shortcut(edited, "Ctrl+Shift+S")
    with answering("Save", "Save As…", file.with_name("mine.json")):
        shortcut(edited, "Ctrl+W")
    assert (file.read_bytes(), load(file.with_name("mine.json"))) == (theirs, mine)


@pytest.mark.parametrize("answer", ["Reload", "Keep Mine"])
def test_a_change_that_was_answered_is_not_asked_about_again(qtbot, edited, file, answer):
    with answering(answer) as said:
        change(file)
        if os.name == "nt":  # Windows keeps no other sign of a change, so only Save would find it
            file.touch()
        qtbot.waitUntil(lambda: bool(said))
    with answering():
        shortcut(edited, "Ctrl+S")
    assert load(file) == edited.document.effect


def test_a_read_only_file_is_kept_and_save_as_is_offered(edited, file):
    file.chmod(0o444)
    with answering("Save As…", file.with_name("b.json")) as said:
        shortcut(edited, "Ctrl+S")
    assert "“a.json” is read-only" in said[0]
    assert (load(file), load(file.with_name("b.json"))) == (EFFECT, edited.document.effect)


def test_a_save_waits_a_moment_for_a_program_that_reads_the_file(edited, file, monkeypatch):
    with monkeypatch.context() as patch, answering("OK") as said:
        waits = hold_open(patch, file)
        shortcut(edited, "Ctrl+S")
    assert "may have the file open" in said[0] and sum(waits) == pytest.approx(1)
    hold_open(monkeypatch, file, seconds=0.3)
    with answering():
        shortcut(edited, "Ctrl+S")
    assert load(file) == edited.document.effect


def test_saving_to_another_drive_than_the_images_says_so(open_editor, tmp_path, monkeypatch):
    window = open_editor(showing(picture(tmp_path / "c/dot.png").parent, "dot.png"))
    on_another_drive(monkeypatch, tmp_path / "c")
    with answering(tmp_path / "a.json"):
        shortcut(window, "Ctrl+S")
    assert "dot.png is an absolute path" in window.notice.text()
    assert sprite_colors(load(tmp_path / "a.json")) == [(255, 0, 0)]


@pytest.mark.parametrize("keys", ["Ctrl+Shift+S", "Ctrl+E"])
def test_a_name_that_the_suffix_completes_is_asked_about(open_editor, file, keys):
    with answering(file.with_suffix(""), "Cancel") as said:
        shortcut(open_editor(), keys)
    assert said == ["Replace “a.json”?"] and load(file) == EFFECT


@pytest.fixture
def pictured(open_editor, tmp_path):
    picture(tmp_path / "dot.png")
    showing(tmp_path, "dot.png").changed(bake={"frames": 2, "size": 8}).save(tmp_path / "a.json")
    return open_editor(tmp_path / "a.json")


@pytest.mark.parametrize(
    ("keys", "name"), [("Ctrl+Shift+S", "dot.png"), ("Ctrl+E", "dot.png"), ("Ctrl+E", "a.json")]
)
def test_neither_save_as_nor_export_replaces_what_it_reads(pictured, tmp_path, keys, name):
    before = contents(tmp_path)
    with answering(tmp_path / name, "OK") as said:
        shortcut(pictured, keys)
    assert "may not replace" in said[0] and contents(tmp_path) == before


def bake_to(qtbot, window, *answers):
    """Exports through the dialog, and gives the questions asked and what it then shows."""
    shown = []

    def export(dialog):
        def is_idle():
            return not dialog.is_busy and dialog.export_button.isEnabled()

        qtbot.waitUntil(is_idle, timeout=60_000)
        click_button(dialog, "Export…")
        qtbot.waitUntil(lambda: is_idle() and dialog.status.text() != "", timeout=60_000)
        shown.append(dialog.status.text())
        dialog.reject()

    with answering(export, *answers) as said:
        choose(window, "File", "Export Sprite")
    return said, shown[0]


def test_the_bake_dialog_refuses_an_image_and_asks_about_a_side_file(qtbot, pictured, tmp_path):
    (tmp_path / "b.atlas.json").write_text("theirs")
    before = contents(tmp_path)
    assert bake_to(qtbot, pictured, tmp_path / "dot.png") == ([], "Nothing was exported")
    (question,), status = bake_to(qtbot, pictured, tmp_path / "b.png", "Cancel")
    assert "b.atlas.json: motefx does not recognize this file" in question
    assert (status, contents(tmp_path)) == ("Nothing was exported", before)
    done = "Exported b.png and b.atlas.json"
    assert bake_to(qtbot, pictured, tmp_path / "b.png", "Replace")[1] == done
    assert bake_to(qtbot, pictured, tmp_path / "b.png") == ([], done)
