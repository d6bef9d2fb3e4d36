"""Importing and exporting through the real window."""

import json

import pytest
from driving import answering, choose, click_button, drop_files
from effects import effect_of, rate
from foreign import libgdx, pex, pixi, plist, scaled
from godot_scenes import File, cpu, scene
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from motefx.editor.formats import Note, open_any
from motefx.ui.convert.export_dialog import ExportDialog
from motefx.ui.convert.report import ImportNotes, NoteList
from motefx.ui.workspace import Workspace

FILES = {
    "a.plist": plist(binary=True),
    "a.pex": pex().encode(),
    "a.p": libgdx().encode(),
    "pixi.json": json.dumps(pixi()).encode(),
    "yage.json": b'{"lifetime": 1, "texture": "gone"}',
    "a.tscn": scene(cpu(texture=File("res://gone.png"))).encode(),
}
SPARKS = {"name": "<b>sparks", "counters": rate(300), "speed": 90, "angle": [0, 360]}
RED_TO_BLUE = {"stops": [{"t": 0, "color": "#ff0000"}, {"t": 1, "color": "#0000ff"}]}


def rows(notes):
    items = map(notes.topLevelItem, range(notes.topLevelItemCount()))
    return [tuple(item.text(column) for column in range(3)) for item in items]


def test_every_format_opens_from_the_menu_and_by_dropping(open_editor, tmp_path):
    window = open_editor()
    for index, (name, content) in enumerate([*FILES.items()] * 2):
        (path := tmp_path / name).write_bytes(content)
        window.document.undo_stack.setClean()
        if index < len(FILES):
            with answering(path):
                choose(window, "File", "Open…")
        else:
            drop_files(window, path)
        assert (window.document.effect, window.document.path) == (open_any(path).effect, None)
        (dialog,) = [each for each in window.findChildren(ImportNotes) if each.isVisible()]
        assert any("soft circle" in message for _, _, message in rows(dialog.notes))


def test_flipping_an_import_is_one_undo_step(open_editor, tmp_path):
    (path := tmp_path / "up.pex").write_text(pex(speed=50, angle=90))
    window = open_editor()
    drop_files(window, path)
    dialog = window.findChild(ImportNotes)
    click_button(dialog, "Flip Vertically")
    assert window.document.layer.angle == -90
    window.undo_action.trigger()
    assert window.document.layer.angle == 90
    window.workspace.set(("emitters", 0, "speed"), 7)
    assert not dialog.reread.isEnabled()


def test_a_libgdx_effects_units_can_be_switched(open_editor, tmp_path):
    (path := tmp_path / "dots.p").write_text(libgdx(X_Scale=scaled(2)))
    window = open_editor()
    drop_files(window, path)
    for size in (200, 2):
        click_button(window.findChild(ImportNotes), "Switch Units")
        assert window.document.layer.look.sprite.size == size


def ready(qtbot, dialog):
    qtbot.waitUntil(lambda: dialog.reimported.image is not None, timeout=20_000)


def reds(screen):
    """How many pixels along the middle row are much more red than blue."""
    image = screen.image
    colors = (image.pixelColor(x, image.height() // 2) for x in range(image.width()))
    return sum(color.red() > color.blue() + 80 for color in colors)


@pytest.fixture
def dialog(qtbot):
    workspace = Workspace(effect_of(SPARKS | {"look": {"color": RED_TO_BLUE}}, name="fx"))
    dialog = ExportDialog(workspace)
    dialog.show()
    ready(qtbot, dialog)
    yield dialog
    dialog.close()


def test_the_report_names_fields_as_the_inspector_does(qtbot):
    layer = SPARKS | {
        "x": 5,
        "aim": "outward",
        "zone": {"type": "disc", "radius": 9},
        "counters": [{"type": "burst", "count": 9, "even": True}],
        "behaviors": [{"type": "drag"}, {"type": "speed_limit"}],
        "look": {"scale_y": [1, 2], "sprite": {"shape": "pixel", "smooth": False}},
    }
    dialog = ExportDialog(Workspace(effect_of(layer, prewarm=1)))
    dialog.show()
    try:
        named = set()
        for _ in range(3):
            ready(qtbot, dialog)
            named |= {field for _, field, _ in rows(dialog.notes)}
            QTest.keyClick(dialog.target, Qt.Key.Key_Down)
    finally:
        dialog.close()
    assert named >= {"Prewarm", "Speed limit", "Layer X, Layer Y", "Counters > Even"}
    assert all(field[0].isupper() and not set(field) & set("_.[") for field in named)


def test_the_dialog_shows_what_each_target_gets(qtbot, dialog):
    assert dialog.summary.text() == "1 emitter file and 1 image, with nothing lost."
    qtbot.waitUntil(lambda: reds(dialog.original) > 5 < reds(dialog.reimported), timeout=20_000)
    QTest.keyClick(dialog.target, Qt.Key.Key_Down)
    ready(qtbot, dialog)
    assert [row[:2] for row in rows(dialog.notes)] == [
        ("Whole effect", "Look > Sprite"),
        ("<b>sparks", "Look > Color"),
    ]
    assert "<b>" not in dialog.notes.topLevelItem(1).toolTip(0)
    qtbot.waitUntil(lambda: reds(dialog.original) > 5, timeout=20_000)
    assert reds(dialog.reimported) == 0  # yage has one tint


def test_exporting_from_the_menu_writes_the_files_and_asks_before_replacing(
    qtbot, open_editor, tmp_path
):
    window = open_editor(effect_of(SPARKS))
    (tmp_path / "out.png").write_text("earlier")

    def export(dialog):
        ready(qtbot, dialog)
        click_button(dialog, "Export…")

    with answering(export, tmp_path / "out", "Replace") as said:
        choose(window, "File", "Export for Another")
    assert "out.png" in said[0]
    assert open_any(tmp_path / "out.json").notes == ()
    assert not window.document.is_modified


def test_a_refused_export_says_why_and_stays_open(qtbot, dialog, tmp_path):
    effect_of(SPARKS).save(tmp_path / "mine.json")
    with answering(tmp_path / "mine.json", "Replace", "OK") as said:
        click_button(dialog, "Export…")
        qtbot.waitUntil(lambda: len(said) == 2, timeout=20_000)
    assert "may not replace" in said[1]
    assert dialog.isVisible()
    assert open_any(tmp_path / "mine.json").format_name == "motefx"


def test_an_effect_with_no_layers_cannot_be_exported(qtbot):
    dialog = ExportDialog(Workspace(effect_of()))
    qtbot.waitUntil(lambda: "no layer to export" in dialog.summary.text(), timeout=20_000)
    assert not dialog.export_button.isEnabled()
    assert dialog.summary.textFormat() == Qt.TextFormat.PlainText
    dialog.reject()


def test_a_long_note_is_wrapped_and_not_cut_off(qtbot):
    qtbot.addWidget(notes := NoteList())
    notes.show_notes([Note("a", "b", "dropped", text) for text in ("short", "long " * 60)])
    notes.show()
    short, long = (notes.topLevelItem(row) for row in range(2))
    height = notes.visualItemRect(short).height()
    qtbot.waitUntil(lambda: notes.visualItemRect(long).height() > 2 * height)
