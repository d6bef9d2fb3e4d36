"""One editor window."""

from importlib import import_module
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QCloseEvent, QKeySequence
from PySide6.QtWidgets import QLabel, QMainWindow, QWidget

from ...engine import Effect
from ..canvas.preview import Preview
from ..workspace import Workspace
from .docks import Dock, Page


def _panel(module: str, name: str, workspace: Workspace) -> Any:
    try:
        return getattr(import_module(f"motefx.ui.{module}"), name)(workspace)
    except ModuleNotFoundError:
        return QWidget()


class MainWindow(QMainWindow):
    def __init__(self, effect: Effect | None = None) -> None:
        super().__init__()
        self.workspace = w = Workspace(effect, self)
        self.document = self.workspace.document
        self.playback = self.workspace.playback
        self.preview = Preview(self.workspace)
        self.setCentralWidget(self.preview)
        self.pages = {
            "Layers": Page("Layers", lambda: _panel("layers.panel", "LayerPanel", w)),
            "Inspector": Page("Inspector", lambda: _panel("inspector.panel", "Inspector", w)),
            "Timeline": Page("Timeline", lambda: _panel("timeline.panel", "TimelinePanel", w)),
            "Curve": Page("Curve", lambda: _panel("curves.panel", "CurvePanel", w)),
            "Stats": Page("Stats", lambda: _panel("stats.panel", "StatsPanel", w)),
        }
        area, p = Qt.DockWidgetArea, self.pages
        self.docks = [Dock(p["Layers"]), Dock(p["Inspector"])]
        self.docks.append(Dock(p["Timeline"], p["Curve"], p["Stats"]))
        self.setCorner(Qt.Corner.BottomLeftCorner, area.LeftDockWidgetArea)
        self.setCorner(Qt.Corner.BottomRightCorner, area.RightDockWidgetArea)
        self.addDockWidget(area.LeftDockWidgetArea, self.docks[0])
        self.addDockWidget(area.RightDockWidgetArea, self.docks[1])
        self.addDockWidget(area.BottomDockWidgetArea, self.docks[2])
        self.resize(1366, 768)
        self.resizeDocks(self.docks[:2], [260, 350], Qt.Orientation.Horizontal)
        self.resizeDocks(self.docks[2:], [230], Qt.Orientation.Vertical)
        edit = self.menuBar().addMenu("&Edit")
        self.undo_action = edit.addAction("Undo", QKeySequence("Ctrl+Z"), self.document.undo)
        self.redo_action = edit.addAction("Redo", QKeySequence("Ctrl+Shift+Z"), self.document.redo)
        self.menuBar().addMenu("&View").addActions(self.preview.view_actions)
        actions = getattr(self.timeline, "playback_actions", [])
        self.menuBar().addMenu("&Playback").addActions(actions)
        self.statusBar().addWidget(getattr(self.preview, "status", None) or QLabel())
        w.curve_requested.connect(self._show_curve)

    @property
    def inspector(self) -> Any:
        return self.pages["Inspector"].panel

    @property
    def timeline(self) -> Any:
        return self.pages["Timeline"].panel

    @property
    def curves(self) -> Any:
        return self.pages["Curve"].panel

    @property
    def stats(self) -> Any:
        return self.pages["Stats"].panel

    def show_panel(self, title: str) -> Any:
        page = self.pages[title]
        next(dock for dock in self.docks if page in dock.pages).reveal(page)
        return page.panel

    def _show_curve(self, path: object) -> None:
        missed = self.pages["Curve"].built is None
        self.show_panel("Curve")
        if missed:
            self.workspace.curve_requested.emit(path)

    def closeEvent(self, event: QCloseEvent) -> None:
        self.preview.shut_down()
