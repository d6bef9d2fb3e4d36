"""A grid of thumbnails. Each is made when it first scrolls into view, and plays under the mouse."""

from functools import partial

from PySide6.QtCore import QEvent, QModelIndex, QPersistentModelIndex, QRect, QSize, Qt
from PySide6.QtGui import QColor, QHideEvent, QImage, QMouseEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import (
    QListWidget,
    QListWidgetItem,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from ...editor.library.entries import Entry
from ...editor.library.thumbnail_worker import ThumbnailWorker
from ...editor.library.thumbnails import crop_of
from .. import theme
from ..widgets.buttons import plain_tip
from .tile import paint_tile

_Index = QModelIndex | QPersistentModelIndex
_NARROWEST = 80
_PICTURE_SIDE = 112
_GAP = 3


class _Tile(QStyledItemDelegate):
    def __init__(self, gallery: "Gallery") -> None:
        super().__init__(gallery)
        self._gallery = gallery
        self._own = theme.icon("account", theme.MUTED)
        self._waiting = theme.icon("dots-horizontal", theme.BORDER)
        self._broken = theme.icon("alert-outline", theme.WARNING)

    def sizeHint(self, option: QStyleOptionViewItem, index: _Index) -> QSize:
        return self._gallery.gridSize()

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        entry, cell = self._gallery.entries[index.row()], option.rect
        square = QRect(cell.topLeft(), QSize(cell.width(), cell.width()))
        square.adjust(_GAP, _GAP, -_GAP, -_GAP)
        is_selected = bool(option.state & QStyle.StateFlag.State_Selected)
        outline = theme.ACCENT if is_selected else None
        picture = self._gallery.picture(entry)
        paint_tile(painter, square, picture, outline)
        if picture is None:
            sign = self._waiting if entry.effect else self._broken
            sign.paint(painter, square.adjusted(22, 22, -22, -22))
        if entry.is_own:
            self._own.paint(painter, QRect(square.left() + 4, square.top() + 4, 14, 14))
        label = cell.adjusted(1, cell.width() - 2, -1, 0)
        name = option.fontMetrics.elidedText(entry.name, Qt.TextElideMode.ElideRight, label.width())
        painter.setPen(QColor(theme.TEXT if is_selected else theme.MUTED))
        painter.drawText(label, Qt.AlignmentFlag.AlignHCenter | Qt.TextFlag.TextSingleLine, name)


class Gallery(QListWidget):
    def __init__(self, worker: ThumbnailWorker) -> None:
        super().__init__()
        self.setObjectName("gallery")
        self.entries: list[Entry] = []
        self.thumbnails: dict[int, QImage | None] = {}
        """By the entry's `id`. One that is still being made is `None`."""
        self._worker = worker
        self._hovered: Entry | None = None
        self._live: QImage | None = None
        self.setViewMode(self.ViewMode.IconMode)
        self.setMovement(self.Movement.Static)
        self.setResizeMode(self.ResizeMode.Adjust)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(self.ScrollMode.ScrollPerPixel)
        self.verticalScrollBar().setSingleStep(20)
        self.setMouseTracking(True)
        self.setItemDelegate(_Tile(self))
        font = self.font()
        font.setPointSizeF(font.pointSizeF() * 0.9)
        self.setFont(font)
        worker.frames.connect(self._show_frame)

    @property
    def selected(self) -> Entry | None:
        shown = [item for item in self.selectedItems() if not item.isHidden()]
        return self.entries[self.row(shown[0])] if shown else None

    def display(self, entries: list[Entry]) -> None:
        self._hover(None)
        selected = self.selected
        self.clear()
        self.entries, self.thumbnails = entries, {}
        for entry in entries:
            item = QListWidgetItem(entry.name, self)
            lines = (entry.name, entry.description[:400], ", ".join(entry.tags))
            item.setToolTip(plain_tip(*lines))
            if selected and entry.path == selected.path:
                self.setCurrentItem(item)

    def picture(self, entry: Entry) -> QImage | None:
        if entry.effect and id(entry) not in self.thumbnails:
            self.thumbnails[id(entry)] = None
            self._worker.thumbnail(entry.effect, self._side(), partial(self._keep, entry))
        return (
            self._live if entry is self._hovered and self._live else self.thumbnails.get(id(entry))
        )

    def resizeEvent(self, event: QResizeEvent) -> None:
        room = self.viewport().width() - 2
        width = room // max(room // _NARROWEST, 1)
        self.setGridSize(QSize(width, width + self.fontMetrics().height() + 2))
        super().resizeEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        row = self.indexAt(event.position().toPoint()).row()
        self._hover(self.entries[row] if row >= 0 else None)

    def leaveEvent(self, event: QEvent) -> None:
        self._hover(None)

    def hideEvent(self, event: QHideEvent) -> None:
        self._hover(None)

    def _side(self) -> int:
        return round(_PICTURE_SIDE * self.devicePixelRatioF())

    def _keep(self, entry: Entry, image: QImage | None) -> None:
        if any(entry is each for each in self.entries):
            self.thumbnails[id(entry)] = image
            self.viewport().update()

    def _hover(self, entry: Entry | None) -> None:
        if entry is self._hovered:
            return
        self._hovered, self._live = entry, None
        self._worker.stop()
        if entry and entry.effect:
            still = self.thumbnails.get(id(entry))
            self._worker.play([entry.effect], self._side(), crop_of(still) if still else None)
        self.viewport().update()

    def _show_frame(self, images: list[QImage]) -> None:
        self._live = images[0]
        self.viewport().update()
