import sys
from collections import Counter
from pathlib import Path

import pytest
from driving import LEFT, answering, choose, shortcut
from effects import effect_of, rate
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QToolButton

from motefx.ui.window.app_icon import app_icon
from motefx.ui.window.main_window import MainWindow, open_windows


def test_the_layout_is_remembered_and_can_be_reset(qtbot, open_editor):
    first = open_editor()
    layers, _, inspector, *_ = first.docks
    qtbot.mouseClick(layers.titleBarWidget().findChildren(QToolButton)[-1], LEFT)
    first.addDockWidget(Qt.DockWidgetArea.LeftDockWidgetArea, inspector)
    first.close()

    shortcut(open_editor(), "Ctrl+Shift+N")
    window = open_windows()[-1]
    layers, _, inspector, *_ = window.docks
    assert not layers.isVisible()
    assert window.dockWidgetArea(inspector) == Qt.DockWidgetArea.LeftDockWidgetArea
    choose(window, "View", "Reset Layout")
    assert layers.isVisible()
    assert window.dockWidgetArea(inspector) == Qt.DockWidgetArea.RightDockWidgetArea


def test_every_panel_has_a_shortcut_and_fits_a_small_screen(open_editor):
    window = open_editor("fountain", time=0)
    for number, page in enumerate(window.pages.values(), 1):
        shortcut(window, f"Alt+{number}")
        QApplication.processEvents()
        assert page.built.isVisible()
    assert window.minimumSizeHint().width() <= 1280
    assert window.minimumSizeHint().height() <= 680


def test_no_two_commands_share_a_key(open_editor):
    window = open_editor()
    for title in window.pages:
        window.show_panel(title)
    everywhere = Qt.ShortcutContext.WindowShortcut
    actions = [a for a in window.findChildren(QAction) if a.shortcutContext() == everywhere]
    keys = Counter(key.toString() for action in actions for key in action.shortcuts())
    assert "Space" in keys
    assert [key for key, uses in keys.items() if uses > 1] == []


def test_a_curve_asked_for_before_its_panel_exists_reaches_it(open_editor):
    window, path = open_editor(), ("emitters", 0, "look", "scale")
    assert window.pages["Curve"].built is None
    window.workspace.curve_requested.emit(path)
    assert window.curves.isVisible()
    assert window.curves.path == path


def test_the_warning_badge_opens_the_advice(qtbot, open_editor):
    window = open_editor(effect_of({"counters": rate(500), "max_particles": 5}))
    qtbot.waitUntil(lambda: "1 warning" in window.advice_badge.text())
    qtbot.mouseClick(window.advice_badge, LEFT)
    assert window.pages["Stats"].built.isVisible()


@pytest.mark.parametrize(
    ("keys", "name"),
    [("Ctrl+B", "BakeDialog"), ("Ctrl+Shift+E", "ExportDialog"), ("F1", "ShortcutsDialog")],
)
def test_dialogs_open_from_their_shortcuts(open_editor, keys, name):
    def look(dialog):
        assert type(dialog).__name__ == name
        dialog.reject()

    window = open_editor()
    with answering(look):
        shortcut(window, keys)


def test_quitting_stops_at_a_window_whose_work_is_kept(open_editor):
    window = open_editor()
    shortcut(window, "Ctrl+D")
    with answering("Cancel"):
        shortcut(window, "Ctrl+Q")
    assert open_windows() == [window]


def test_the_icon_is_bright_on_a_dark_tile():
    image = app_icon().pixmap(64).toImage()
    assert image.pixelColor(24, 41).lightness() > 200 > 60 > image.pixelColor(8, 16).lightness()


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS shows keys as symbols")
def test_the_manual_lists_every_shortcut(open_editor):
    manual = (Path(__file__).parents[3] / "docs" / "editor.md").read_text(encoding="utf-8")
    rows = ["| {} | {} | `{}` |".format(*row) for row in open_editor().menus.shortcuts()]
    assert "| File | Save | `Ctrl+S` |" in rows
    assert [row for row in rows if row not in manual] == []


def test_tab_leads_from_the_canvas_round_every_panel_and_from_the_search_to_its_find(open_editor):
    window = open_editor()
    window.preview.canvas.setFocus()
    visited = []
    while (focus := QApplication.focusWidget()) not in visited:
        visited.append(focus)
        QTest.keyClick(focus, Qt.Key.Key_Tab)
    for panel in (window.layers, window.library, window.inspector):
        assert any(map(panel.isAncestorOf, visited))
    shortcut(window, "Ctrl+F")
    for character in "stretch\t0.04\r":
        QTest.keyClick(QApplication.focusWidget(), character)
    assert window.document.layer.look.stretch == 0.04


@pytest.mark.parametrize("is_preview_shown", [True, False])
def test_a_launched_window_fills_its_panels_with_or_without_a_frame(
    open_editor, qtbot, is_preview_shown
):
    window = MainWindow()
    window.preview.setVisible(is_preview_shown)
    window.launch()
    pages = window.pages["Inspector"], window.pages["Library"]
    qtbot.waitUntil(lambda: all(page.built and page.built.isVisible() for page in pages))
    qtbot.waitUntil(lambda: window.library.gallery.count() > 0)
