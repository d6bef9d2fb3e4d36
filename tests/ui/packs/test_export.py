"""File > Export for a Game Engine, and the refresh that follows each save."""

import json
import shutil
import threading

import pytest
from disks import contents, link
from driving import answering, choose, click_button, shortcut
from effects import effect_of, rate
from pictures import showing
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from motefx.editor.packs import exporting
from motefx.editor.packs.writing import pack_bytes
from motefx.engine import EffectError, load
from motefx.engine.effects.locating import located

EFFECT = effect_of({"counters": rate(20), "speed": [10, 90]})


@pytest.fixture
def file(tmp_path):
    for folder in ("fx", "game"):
        (tmp_path / folder).mkdir()
    EFFECT.save(tmp_path / "fx/a.json")
    return tmp_path / "fx/a.json"


@pytest.fixture
def pack(file):
    return file.parent.parent / "game/out.mfx"


def export(window, output, *more, lower=()):
    """`lower` names the boxes in which to take the second choice."""

    def fill_in(dialog):
        for box in lower:
            QTest.keyClick(getattr(dialog, box), Qt.Key.Key_Down)
        click_button(dialog, "Export…")

    with answering(fill_in, output, *more) as said:
        choose(window, "File", "Export for a Game Engine")
        window.packs.worker.wait()
    return said


def edit_and_save(window):
    """Gives what the notice then says."""
    window.notice.hide()
    shortcut(window, "Ctrl+D")
    shortcut(window, "Ctrl+S")
    assert not window.document.is_modified
    window.packs.worker.wait()
    return window.notice.text() if window.notice.isVisible() else ""


def save_as(window, file):
    with answering(file):
        shortcut(window, "Ctrl+Shift+S")
    window.packs.worker.wait()


def packed(*files):
    return pack_bytes({file.stem: load(file) for file in files})


def naming(file, pack):
    """The file as someone else might send it."""
    file.write_text(json.dumps(json.loads(file.read_text()) | {"pack": {"file": pack}}))
    return file


def test_the_effect_remembers_its_pack_and_each_save_refreshes_it(open_editor, file, pack):
    export(window := open_editor(file), pack.with_suffix(""))
    assert pack.read_bytes() == packed(file) and window.document.is_modified
    assert edit_and_save(window) == "Saved, and refreshed out.mfx."
    assert json.loads(file.read_text())["pack"] == {"file": "../game/out.mfx"}
    edit_and_save(open_editor(file))
    assert pack.read_bytes() == packed(file) and len(load(file).emitters) == 3


@pytest.mark.parametrize("how", ["undo", "button"])
def test_it_can_forget_its_pack(open_editor, file, pack, how):
    export(window := open_editor(file), pack)
    first = pack.read_bytes()
    if how == "undo":
        shortcut(window, "Ctrl+Z")
    else:
        with answering(
            lambda dialog: [click_button(dialog, b) for b in ("Stop Refreshing", "Cancel")]
        ):
            shortcut(window, "Ctrl+Shift+G")
    assert (edit_and_save(window), pack.read_bytes(), load(file).pack) == ("", first, None)


def test_saving_any_effect_of_a_folder_refreshes_the_folder_s_pack(open_editor, file, pack):
    shutil.copy(file, other := file.with_name("b.json"))
    shortcut(window := open_editor(file), "Ctrl+D")
    export(window, pack, lower=["scope"])
    assert pack.read_bytes() == pack_bytes({"a": window.document.effect, "b": EFFECT})
    edit_and_save(window)
    shutil.copy(other, new := file.with_name("c.json"))
    assert "refreshed out.mfx" in edit_and_save(open_editor(other))
    assert pack.read_bytes() == packed(file, other, new)


def test_a_preset_can_be_exported_before_it_is_saved(open_editor, file, pack):
    export(window := open_editor("sparks"), pack)
    save_as(window, mine := file.with_name("mine.json"))
    assert pack.read_bytes() == packed(mine) and load(mine).pack.file == "../game/out.mfx"


def test_a_moved_effect_keeps_its_pack_but_a_variant_does_not_replace_it(open_editor, file, pack):
    export(window := open_editor(file), pack)
    save_as(window, moved := pack.with_name("a.json"))
    assert "refreshed" in edit_and_save(window) and load(moved).pack.file == "out.mfx"
    save_as(window, file.with_name("variant.json"))
    assert "not refreshed: it would lose 'a'" in edit_and_save(window)
    assert pack.read_bytes() == packed(moved)


def test_a_bundle_has_no_pack_and_recovered_work_keeps_its_own(open_editor, file, pack):
    export(window := open_editor(file), pack)
    with answering(bundle := pack.with_name("bundle.json")):
        shortcut(window, "Ctrl+E")
    assert load(bundle).pack is None
    assert located(window.document.effect).pack.file == pack.as_posix()


def test_a_page_is_not_remembered(open_editor, file, pack):
    export(window := open_editor(file), pack.with_suffix(""), lower=["kind"])
    assert b"<title>out" in pack.with_suffix(".html").read_bytes()
    assert not window.document.is_modified


def test_a_failed_export_names_the_cause_and_is_not_remembered(open_editor, file, pack):
    showing(file.parent, "gone.png").save(file)
    (said,) = export(window := open_editor(file), pack, "OK")
    assert "was not exported" in said and "gone.png" in said
    assert not pack.exists() and not window.document.is_modified


IN_THE_WAY = {
    "is not a pack": lambda pack: pack.write_text("my notes"),
    "there is not a pack": lambda pack: link(pack, "../fx/nothing.txt"),
    "would lose 'a1' and 1 more": lambda pack: pack.write_bytes(
        pack_bytes({"a": EFFECT, "a1": EFFECT, "a2": EFFECT})
    ),
    "newer motefx": lambda pack: pack.write_bytes(pack_bytes({"a": EFFECT})[:8] + b"\x63" * 99),
    "is not there": lambda pack: pack.parent.rmdir(),
}


@pytest.mark.parametrize("reason", IN_THE_WAY)
def test_a_file_from_a_stranger_cannot_make_save_lose_anything(open_editor, file, pack, reason):
    IN_THE_WAY[reason](pack)
    window, before = open_editor(naming(file, "../game/out.mfx")), contents(pack.parent)
    said = edit_and_save(window)
    assert "Saved, but out.mfx was not refreshed" in said and reason in said
    assert contents(pack.parent) == before and list(contents(file.parent)) == ["a.json"]


def test_only_a_pack_can_be_named(file):
    with pytest.raises(EffectError, match=r"pack.file: .* the path of a .mfx file"):
        load(naming(file, "../.bashrc"))


@pytest.mark.parametrize("size", [None, 99], ids=["deleted", "damaged"])
def test_a_lost_pack_is_made_again(open_editor, file, pack, size):
    if size:
        pack.write_bytes(packed(file)[:size])
    edit_and_save(open_editor(naming(file, "..\\game\\out.mfx")))
    assert pack.read_bytes() == packed(file)


def test_the_save_does_not_wait_for_the_pack_but_closing_does(open_editor, file, pack, monkeypatch):
    may_pack = threading.Event()
    monkeypatch.setattr(
        exporting, "pack_bytes", lambda effects: may_pack.wait(20) and pack_bytes(effects)
    )
    window = open_editor(naming(file, "../game/out.mfx"))
    shortcut(window, "Ctrl+D")
    shortcut(window, "Ctrl+S")
    assert len(load(file).emitters) == 2 and not pack.exists()
    shortcut(window, "Ctrl+D")
    may_pack.set()
    with answering("Save"):
        shortcut(window, "Ctrl+W")
    assert len(load(file).emitters) == 3 and pack.read_bytes() == packed(file)


def test_a_refresh_that_fails_while_closing_is_still_told(open_editor, file):
    shortcut(window := open_editor(naming(file, "gone/out.mfx")), "Ctrl+D")
    with answering("Save", "OK") as said:
        shortcut(window, "Ctrl+W")
    assert "out.mfx was not refreshed" in said[1]
