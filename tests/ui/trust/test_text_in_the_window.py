"""Names that look like markup are shown as they are, wherever the window shows them."""

import os
import sys

import pytest
from driving import answering
from effects import effect_of, rate
from foreign import libgdx
from PySide6.QtCore import QEvent, QModelIndex, QPointF
from PySide6.QtGui import QAction, QEnterEvent, Qt, QTextDocument
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QGraphicsTextItem,
    QGraphicsView,
    QLabel,
    QMenu,
    QPlainTextEdit,
    QTextEdit,
    QWidget,
)

from motefx.editor.files.folders import library_folder
from motefx.ui.baking.dialog import BakeDialog
from motefx.ui.convert.export_dialog import ExportDialog
from motefx.ui.library.preset_dialog import PresetDialog

NAME = "<b>zq&amp;<img src=x>"
FILE = NAME if os.name != "nt" else "zq&amp;"
MARK = "zq"


def rendered(html):
    document = QTextDocument()
    document.setHtml(html)
    return document.toPlainText()


def guessed(text):
    """As Qt shows a text whose format it is left to guess."""
    return rendered(text) if Qt.mightBeRichText(text) else text


def with_mnemonic(text):
    return "&".join(part.replace("&", "") for part in text.split("&&"))


def cells(model, parent=QModelIndex()):  # noqa: B008
    for row in range(model.rowCount(parent)):
        for column in range(4):
            if (index := model.index(row, column, parent)).isValid():
                yield index
        if model.index(row, 0, parent).parent() == parent and model.inherits("QTreeModel"):
            yield from cells(model, model.index(row, 0, parent))


def texts_of(widget):
    QApplication.sendEvent(widget, QEnterEvent(QPointF(), QPointF(), QPointF()))
    QApplication.sendEvent(widget, QEvent(QEvent.Type.Leave))
    yield guessed(widget.toolTip())
    if isinstance(widget, QLabel):
        formats = {Qt.TextFormat.PlainText: str, Qt.TextFormat.RichText: rendered}
        yield formats.get(widget.textFormat(), guessed)(widget.text())
    elif isinstance(widget, QAbstractButton):
        yield with_mnemonic(widget.text())
    elif isinstance(widget, QTextEdit | QPlainTextEdit):
        yield widget.toPlainText()
    elif isinstance(widget, QMenu):
        widget.aboutToShow.emit()
        yield from map(with_mnemonic, map(QAction.text, widget.actions()))
    elif isinstance(widget, QGraphicsView):
        yield from (i.toPlainText() for i in widget.items() if isinstance(i, QGraphicsTextItem))
    elif isinstance(widget, QAbstractItemView):
        for index in cells(widget.model()):
            yield str(index.data())
            yield guessed(index.data(Qt.ItemDataRole.ToolTipRole) or "")


def mentions(holder):
    """How often the name shows. Each time, it must be whole."""
    texts = [text for widget in holder.findChildren(QWidget) for text in texts_of(widget)]
    for text in texts:
        rest = text.casefold().replace(NAME, "").replace(FILE, "")
        assert MARK not in rest, text
    return sum(MARK in text for text in texts)


@pytest.fixture
def effect():
    look = {"blend": "screen", "sprite": {"image": f"{FILE}.png"}}
    crowded = {"name": NAME, "counters": rate(90), "max_particles": 5, "look": look, "delay": 0.1}
    parent = {"counters": rate(5), "behaviors": [{"type": "sub_emitter", "emitter": NAME}]}
    bake = {"frames": 4, "size": 8}
    return effect_of(crowded, parent, name=NAME, description=NAME, tags=[NAME], bake=bake)


def test_every_panel_menu_and_tooltip(open_editor, effect, tmp_path, qtbot):
    library_folder().mkdir(parents=True, exist_ok=True)
    effect.save(library_folder() / f"{FILE}.json")
    (library_folder() / f"{FILE} broken.json").write_text("{")
    effect.save(path := tmp_path / f"{FILE}.json")
    window = open_editor()
    assert window.files.open(path) and FILE in window.windowTitle()
    window.document.apply(f"Add {NAME}", effect.changed(seed=2))
    window.library.start()
    qtbot.waitUntil(lambda: MARK in window.advice_badge.toolTip(), timeout=60_000)
    qtbot.waitUntil(lambda: bool(window.library.gallery.entries), timeout=60_000)
    window.library.shut_down()
    assert not window.workspace.set(("emitters", 1, "name"), NAME)
    for title in window.pages:
        window.show_panel(title)
    for layer in (0, 1):
        window.inspector.control_at(("emitters", layer, "look", "sprite", "image"))
        assert mentions(window) >= 12
    assert NAME in window.notice.text() and NAME in with_mnemonic(window.undo_action.text())


def test_every_dialog(open_editor, effect, tmp_path, qtbot):
    window = open_editor(effect)
    baking = BakeDialog(window.workspace, window)
    baking.export_to(tmp_path / f"{FILE}.png")
    qtbot.waitUntil(lambda: not baking.is_busy, timeout=60_000)
    exporting = ExportDialog(window.workspace, window)
    qtbot.waitUntil(exporting.export_button.isEnabled, timeout=60_000)
    for dialog, least in (baking, 2), (exporting, 2), (PresetDialog(effect, tmp_path, window), 0):
        assert mentions(dialog) >= least
        dialog.reject()

    window.document.set(("seed",), 2)
    (tmp_path / f"{FILE}.json").write_text("{")
    with answering("OK", "Cancel") as said:  # which also checks that each is plain
        assert not window.files.open(tmp_path / f"{FILE}.json")
        assert not window.close()
    assert FILE in said[0] and NAME in said[1]

    window.document.undo()
    window.document.undo_stack.setClean()
    (tmp_path / "a.p").write_text(libgdx(NAME, images=[NAME]))
    with answering():
        assert window.files.open(tmp_path / "a.p")
    assert mentions(window) >= 3


@pytest.mark.skipif(sys.platform != "linux", reason="no such file name exists here")
def test_a_file_name_that_is_not_unicode_opens_and_saves(open_editor, tmp_path):
    effect_of({}).save(path := tmp_path / "caf\udce9.json")
    window = open_editor()
    assert window.files.open(path) and "caf" in window.windowTitle()
    window.document.set(("seed",), 2)
    assert window.recovery.flush() and window.files.save()
    assert list(tmp_path.iterdir()) == [path] and b'"seed": 2' in path.read_bytes()


def test_an_image_on_another_computer_is_not_looked_for(open_editor, tmp_path, probed, qtbot):
    image = "//host.invalid/art/a.png"
    layer = {"counters": rate(9), "look": {"sprite": {"image": image}}}
    effect_of(layer | {"zone": {"type": "mask", "image": image}}).save(tmp_path / "a.json")
    window = open_editor(tmp_path / "a.json")
    window.show_panel("Variations").shuffle.click()
    qtbot.waitUntil(lambda: "network share" in window.advice_badge.toolTip(), timeout=60_000)
    window.document.set(("seed",), 2)
    window.grab()
    assert window.recovery.flush() and window.files.save()
    assert image in (tmp_path / "a.json").read_text() and not probed
