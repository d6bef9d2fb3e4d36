"""One editor window: the preview, the panels around it, and the document that they share."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QEvent, QMimeData, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow

from ...editor.files.recovery import RecoveryCopy
from ...engine import Effect
from ...engine.images import IMAGE_SUFFIXES
from ..canvas.preview import Preview
from ..layers.panel import LayerPanel
from ..packs.exporter import PackExporter
from ..stats.badge import AdviceBadge
from ..timeline.panel import TimelinePanel
from ..widgets.messages import Notice
from ..workspace import Workspace
from .docks import Dock, Page
from .files import FileCommands
from .layout import DockLayout
from .menus import Menus

if TYPE_CHECKING:
    from ..curves.panel import CurvePanel
    from ..inspector.panel import Inspector
    from ..library.panel import LibraryPanel
    from ..stats.panel import StatsPanel
    from ..variations.panel import VariationsPanel

_PANELS = "Layers", "Library", "Variations", "Inspector", "Timeline", "Curve", "Stats"
"""In the order of their shortcuts."""
_LONGEST_WAIT_FOR_PANELS_MS = 300
"""The inspector is built after the first frame, or after this long if that frame is slow."""
_windows: list[MainWindow] = []


def open_windows() -> list[MainWindow]:
    return list(_windows)


class MainWindow(QMainWindow):
    def __init__(self, effect: Effect | None = None) -> None:
        super().__init__()
        self.workspace = workspace = Workspace(effect, self)
        self.document, self.playback = workspace.document, workspace.playback
        self.preview = Preview(workspace)
        self.setCentralWidget(self.preview)
        self.notice = Notice(self.preview)
        self.files = FileCommands(self, self.document, self.notice)
        self.packs = PackExporter(self, self.document, self.notice)
        self.recovery = RecoveryCopy(self.document, self)
        self.layers = LayerPanel(workspace)
        self.timeline = TimelinePanel(workspace)
        self._add_docks()
        self.menus = Menus(self)
        self.undo_action = self.menus.undo
        self.statusBar().addWidget(self.preview.status, 1)
        self.statusBar().setSizeGripEnabled(False)
        self.advice_badge = AdviceBadge(workspace)
        self.advice_badge.clicked.connect(self._show_advice)
        self.statusBar().addPermanentWidget(self.advice_badge)
        self.setAcceptDrops(True)

        workspace.refused.connect(self.notice.warn)
        workspace.noted.connect(self.notice.inform)
        workspace.curve_requested.connect(self._show_curve)
        workspace.reveal_requested.connect(self._show_inspector)
        self.recovery.failed.connect(self.notice.warn)
        self.files.saved.connect(self.packs.refresh)
        self.files.opened.connect(self._play_opened)
        self.document.changed.connect(self._show_title)
        self.document.file_changed.connect(self._show_title)
        self._show_title()
        self._layout.restore()
        for title in ("Layers", "Timeline"):  # last, since Qt restyles a panel on each reparenting
            self.pages[title].build()
        self.preview.canvas.setFocus()
        _windows.append(self)

    @property
    def inspector(self) -> Inspector:
        return self.pages["Inspector"].panel

    @property
    def library(self) -> LibraryPanel:
        return self.pages["Library"].panel

    @property
    def curves(self) -> CurvePanel:
        return self.pages["Curve"].panel

    @property
    def stats(self) -> StatsPanel:
        return self.pages["Stats"].panel

    @property
    def variations(self) -> VariationsPanel:
        return self.pages["Variations"].panel

    def show_panel(self, title: str) -> Any:
        page = self.pages[title]
        next(dock for dock in self.docks if page in dock.pages).reveal(page)
        return page.panel

    def launch(self) -> MainWindow:
        """Shows the window. The inspector and the library are built after the first frame."""
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for title in ("Inspector", "Library"):
            self.pages[title].builds_when_shown = False
        self.showMaximized() if self._layout.opens_maximized else self.show()
        later = QTimer(self, singleShot=True)
        later.timeout.connect(self._finish_launch)
        later.start(_LONGEST_WAIT_FOR_PANELS_MS)
        self.preview.canvas.drawn.connect(
            lambda: later.isActive() and later.start(1), Qt.ConnectionType.SingleShotConnection
        )
        return self

    def _finish_launch(self) -> None:
        if self in _windows:
            self.pages["Inspector"].build()
            QTimer.singleShot(50, self, self._start_library)  # input and frames come between

    def _start_library(self) -> None:
        if self in _windows:
            self.library.start()

    def open_from_system(self, path: Path) -> None:
        """Opens a file from Finder: here if this window holds no work, or else in a new one."""
        is_taken = self.document.path or self.document.is_modified or self.files.is_reading
        window = self.open_another() if is_taken else self
        if not window.files.open(path) and window is not self:
            window.close()

    def open_another(self) -> MainWindow:
        window = MainWindow()
        window.move(self.pos().x() + 32, self.pos().y() + 32)
        return window.launch()

    def reset_layout(self) -> None:
        self._layout.reset()

    def closeEvent(self, event: QCloseEvent) -> None:
        if self not in _windows:
            return
        if not self.files.confirm_discard():
            event.ignore()
            return
        _windows.remove(self)
        self.packs.close()
        self._layout.save()
        self.files.watch.stop()
        self.recovery.close()
        for title in ("Library", "Variations"):
            if panel := self.pages[title].built:
                panel.shut_down()
        self.preview.shut_down()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow():
            self.files.watch.check_soon()
        super().changeEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if _dropped_files(event.mimeData()):
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        paths = _dropped_files(event.mimeData())
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        # Later, since a question asked during the drop would freeze the program that it came from.
        QTimer.singleShot(0, self, lambda: self._open_dropped(paths))

    def _open_dropped(self, paths: list[Path]) -> None:
        """Opens dropped effect files or, if only images were dropped, uses them in the layer."""
        images = [path for path in paths if path.suffix.lower() in IMAGE_SUFFIXES]
        for index, path in enumerate(path for path in paths if path not in images):
            (self.open_another() if index else self).files.open(path)
        if len(images) == len(paths) > 0:
            from ..inspector.sprites import use_image

            use_image(self.workspace, images)

    def _add_docks(self) -> None:
        groups: list[list[Page[Any]]] = [
            [Page("Layers", lambda: self.layers)],
            [
                Page("Library", self._build_library),
                Page("Variations", self._build_variations),
            ],
            [Page("Inspector", self._build_inspector)],
            [Page("Timeline", lambda: self.timeline), Page("Stats", self._build_stats)],
            [Page("Curve", self._build_curves)],
        ]
        pages = {page.title: page for group in groups for page in group}
        self.pages = {title: pages[title] for title in _PANELS}
        self.docks = [Dock(self, *group) for group in groups]
        self._layout = DockLayout(self, self.docks)

    # Each panel is imported when it is built, so that the launch does not wait for it.

    def _build_inspector(self) -> Inspector:
        from ..inspector.panel import Inspector

        return Inspector(self.workspace, self.pages["Inspector"])

    def _build_library(self) -> LibraryPanel:
        from ..library.panel import LibraryPanel

        library = LibraryPanel(self.workspace)
        library.open_requested.connect(self.files.open_copy)
        return library

    def _build_curves(self) -> CurvePanel:
        from ..curves.panel import CurvePanel

        return CurvePanel(self.workspace)

    def _build_stats(self) -> StatsPanel:
        from ..stats.panel import StatsPanel

        return StatsPanel(self.workspace)

    def _build_variations(self) -> VariationsPanel:
        from ..variations.panel import VariationsPanel

        return VariationsPanel(self.workspace)

    def _play_opened(self) -> None:
        """Starts playing, since most effects show nothing when paused at their start."""
        if not self.playback.is_playing:
            self.playback.play()

    def _show_title(self) -> None:
        name = self.files.name.replace("[*]", "[*][*]")  # Qt puts the modified mark at a lone one
        self.setWindowTitle(f"{name}[*] — motefx")
        self.setWindowModified(self.document.is_modified)

    def _show_curve(self, path: object) -> None:
        was_listening = self.pages["Curve"].built is not None
        self.show_panel("Curve")
        if not was_listening:
            self.workspace.curve_requested.emit(path)

    def _show_inspector(self) -> None:
        self.show_panel("Inspector")

    def _show_advice(self) -> None:
        self.show_panel("Stats")


def _dropped_files(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]
