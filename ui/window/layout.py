"""Where a window's docks go, how large they are, and how both are remembered."""

from PySide6.QtCore import QByteArray, QEvent, QMargins, QObject, QSettings, QSize, Qt, QTimer
from PySide6.QtWidgets import QMainWindow

from .docks import Dock

_VERSION = 1
_ROOMY_WIDTH = 1700
_SMALLEST_FIRST_SIZE = QSize(1366, 768)
_TITLE_BAR = QMargins(0, 40, 0, 0)
"""Room for what the system adds to a window, whose size is not known before it shows."""
_LEFT, _RIGHT = Qt.DockWidgetArea.LeftDockWidgetArea, Qt.DockWidgetArea.RightDockWidgetArea
_BOTTOM = Qt.DockWidgetArea.BottomDockWidgetArea
_WIDTHS, _HEIGHTS = Qt.Orientation.Horizontal, Qt.Orientation.Vertical


class DockLayout(QObject):
    """Arranges five docks, given in this order: layers, library, inspector, timeline and curve."""

    def __init__(self, window: QMainWindow, docks: list[Dock]) -> None:
        super().__init__(window)
        self._window, self._docks = window, docks
        self.opens_maximized = False
        """Whether this is a first window, on a screen that it would fill anyway."""
        self._chosen: dict[Dock, QSize] = {}
        """The sizes to go back to, when a window that squeezed the docks grows again."""
        window.setDockOptions(window.DockOption.AnimatedDocks | window.DockOption.AllowNestedDocks)
        window.setCorner(Qt.Corner.BottomRightCorner, _RIGHT)
        window.installEventFilter(self)
        for dock in docks:
            dock.dockLocationChanged.connect(self._note_sizes_soon)
        docks[-1].visibilityChanged.connect(self._make_room_for_curve)

    def reset(self) -> None:
        window = self._window
        layers, library, inspector, timeline, curve = self._docks
        for dock, place in zip(self._docks, (_LEFT, _LEFT, _RIGHT, _BOTTOM, _BOTTOM), strict=True):
            if dock.isFloating():
                dock.setFloating(False)
            window.addDockWidget(place, dock)
            dock.tabs.setCurrentIndex(0)
            dock.setHidden(dock is curve)
        window.setCorner(Qt.Corner.BottomLeftCorner, _LEFT)
        widths = [340, 400] if window.width() >= _ROOMY_WIDTH else [260, 350]
        window.resizeDocks([layers, inspector], widths, _WIDTHS)
        heights = [window.height() * share // 100 for share in (41, 51, 29)]
        window.resizeDocks([layers, library, timeline], heights, _HEIGHTS)
        self._note_sizes_soon()

    def save(self) -> None:
        settings = QSettings()
        settings.setValue("window/geometry", self._window.saveGeometry())
        settings.setValue("window/docks", self._window.saveState(_VERSION))

    def restore(self) -> None:
        window = self._window
        geometry, docks = (QSettings().value(f"window/{key}") for key in ("geometry", "docks"))
        if not (isinstance(geometry, QByteArray) and window.restoreGeometry(geometry)):
            room = window.screen().availableSize().shrunkBy(_TITLE_BAR)
            window.resize((room * 0.9).expandedTo(_SMALLEST_FIRST_SIZE).boundedTo(room))
            self.opens_maximized = (
                window.width() == room.width() or window.height() == room.height()
            )
        self.reset()
        if isinstance(docks, QByteArray):
            window.restoreState(docks, _VERSION)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.MouseButtonRelease, QEvent.Type.Show):
            self._note_sizes_soon()  # a release on the window itself ends a separator's drag
        elif event.type() == QEvent.Type.Resize:
            self._apply_sizes(self._chosen)
        return False

    def _note_sizes_soon(self) -> None:
        """Records the docks' sizes as the user's choice, once Qt has laid them out."""
        self._chosen = {}
        QTimer.singleShot(0, self, self._note_sizes)

    def _note_sizes(self) -> None:
        self._chosen = {dock: dock.size() for dock in self._docks if dock.isVisible()}

    def _apply_sizes(self, sizes: dict[Dock, QSize]) -> None:
        for dock, size in sizes.items():
            if dock.isVisible() and not dock.isFloating():
                is_at_side = self._window.dockWidgetArea(dock) in (_LEFT, _RIGHT)
                length, way = (size.width(), _WIDTHS) if is_at_side else (size.height(), _HEIGHTS)
                self._window.resizeDocks([dock], [length], way)

    def _make_room_for_curve(self) -> None:
        """In a narrow window, extends the bottom docks under the library while a curve is open."""
        window = self._window
        layers, library, inspector, timeline, curve = self._docks
        is_below = not (curve.isHidden() or curve.isFloating())
        is_below = is_below and window.dockWidgetArea(curve) == _BOTTOM
        owner = _BOTTOM if is_below and window.width() < _ROOMY_WIDTH else _LEFT
        if not window.isVisible() or owner == window.corner(Qt.Corner.BottomLeftCorner):
            return
        window.setCorner(Qt.Corner.BottomLeftCorner, owner)
        gained = timeline.height() if owner == _LEFT else -timeline.height()
        ratio = 1 + gained / (layers.height() + library.height())
        heights = [round(dock.height() * ratio) for dock in (layers, library)]
        window.resizeDocks([layers, library], heights, _HEIGHTS)
        half = (window.width() - inspector.width()) // 2
        window.resizeDocks([timeline, curve], [half, half], _WIDTHS)
        self._apply_sizes(self._chosen)
