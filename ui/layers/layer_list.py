"""The rows of layers: an eye, a color and a name each, reordered by dragging."""

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QApplication,
    QListWidget,
    QListWidgetItem,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from ...engine import Effect, Emitter
from .. import theme
from ..widgets.buttons import plain_tip
from ..widgets.painting import LEFT, RIGHT, glyph

_Index = QModelIndex | QPersistentModelIndex
_SHOWN, _SPAWNED = Qt.ItemDataRole.UserRole, Qt.ItemDataRole.UserRole + 1
_NOTE = Qt.ItemDataRole.UserRole + 2
_EYE_WIDTH = 30
_NAME_LEFT = 44


def _tip(layer: Emitter) -> str:
    """The layer's group and what a game can do to it, or "" if there is nothing to say."""
    facts = {
        "Group:": layer.group,
        "Starts on": layer.starts_on,
        "Stops on": layer.stops_on,
        "Clears on": layer.clears_on,
        "Bound to": ", ".join(dict.fromkeys(binding.parameter for binding in layer.bindings)),
    }
    lines = [f"{label} {value}" for label, value in facts.items() if value]
    return plain_tip(*lines) if lines else ""


class _Row(QStyledItemDelegate):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self._eyes = glyph("eye-off-outline", theme.FAINT), glyph("eye")
        self._spawned = glyph("subdirectory-arrow-right")

    def sizeHint(self, option: QStyleOptionViewItem, index: _Index) -> QSize:
        return QSize(_NAME_LEFT, option.fontMetrics.height() + 10)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        rect, is_shown = option.rect, index.data(_SHOWN)
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(rect, QColor(theme.SELECTION))
        elif option.state & QStyle.StateFlag.State_MouseOver:
            painter.fillRect(rect, QColor(theme.PANEL))
        top = rect.center().y() - 7
        self._eyes[is_shown].paint(painter, QRect(8, top, 16, 16))
        color = theme.layer_color(index.row()) if is_shown else QColor(theme.FAINT)
        painter.fillRect(_EYE_WIDTH + 2, top + 1, 4, 14, color)
        text = rect.adjusted(_NAME_LEFT, 0, -6, 0)
        if index.data(_SPAWNED):
            self._spawned.paint(painter, QRect(text.left(), top, 14, 14))
            text.setLeft(text.left() + 18)
        name = option.fontMetrics.elidedText(
            index.data(), Qt.TextElideMode.ElideRight, text.width()
        )
        painter.setPen(QColor(theme.TEXT if is_shown else theme.MUTED))
        painter.drawText(text, LEFT | Qt.TextFlag.TextSingleLine, name)
        room = text.width() - option.fontMetrics.horizontalAdvance(name) - 12
        note = option.fontMetrics.elidedText(index.data(_NOTE), Qt.TextElideMode.ElideRight, room)
        painter.setPen(QColor(theme.MUTED))
        painter.drawText(text, RIGHT | Qt.TextFlag.TextSingleLine, note)

    def updateEditorGeometry(
        self, editor: QWidget, option: QStyleOptionViewItem, index: _Index
    ) -> None:
        editor.setGeometry(option.rect.adjusted(_NAME_LEFT - 5, 1, -2, -1))


class LayerList(QListWidget):
    """Shows layers and reports gestures. It changes nothing itself."""

    picked = Signal(int)
    toggled = Signal(int)
    renamed = Signal(int, str)
    moved = Signal(int, int)

    def __init__(self) -> None:
        super().__init__()
        self.setItemDelegate(_Row(self))
        self.setEditTriggers(self.EditTrigger.DoubleClicked)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_Hover)
        self._grab: QPoint | None = None
        self._gap: int | None = None
        self.currentRowChanged.connect(self.picked)
        self.itemChanged.connect(self._report_name)

    def display(self, effect: Effect, selected: int) -> None:
        self.blockSignals(True)
        while self.count() > len(effect.emitters):
            self.takeItem(self.count() - 1)
        while self.count() < len(effect.emitters):
            item = QListWidgetItem(self)
            item.setFlags(item.flags() | Qt.ItemFlag.ItemIsEditable)
        spawned = effect.sub_emitters()
        for row, layer in enumerate(effect.emitters):
            item = self.item(row)
            item.setText(layer.name)
            item.setData(_SHOWN, layer.enabled)
            item.setData(_SPAWNED, layer.name in spawned)
            item.setData(_NOTE, f"on {layer.starts_on}" if layer.starts_on else layer.group)
            item.setToolTip(_tip(layer))
        self.setCurrentRow(selected)
        self.blockSignals(False)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        row = self.indexAt(point).row()
        if row < 0:
            self.setFocus()
        elif event.button() != Qt.MouseButton.LeftButton:
            self.setCurrentRow(row)
        elif point.x() < _EYE_WIDTH:
            self.toggled.emit(row)
        else:
            super().mousePressEvent(event)
            self._grab = point

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if event.position().x() < _EYE_WIDTH:
            self.mousePressEvent(event)
        else:
            super().mouseDoubleClickEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        if self._grab is None:
            return
        if self._gap is None and abs(point.y() - self._grab.y()) < QApplication.startDragDistance():
            return
        middles = (self.visualItemRect(self.item(row)).center() for row in range(self.count()))
        self._gap = sum(middle.y() < point.y() for middle in middles)
        self.scrollToItem(self.item(min(self._gap, self.count() - 1)))
        self.scrollToItem(self.item(max(self._gap - 1, 0)))
        self.viewport().update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        gap, row = self._gap, self.currentRow()
        self._end_drag()
        if gap is not None:
            self.moved.emit(row, gap - (gap > row))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._end_drag()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        area = self.viewport().rect()
        with QPainter(self.viewport()) as painter:
            if not self.count():
                painter.setPen(QColor(theme.MUTED))
                painter.drawText(area, Qt.AlignmentFlag.AlignCenter, "No layers. Add one below.")
            elif self._gap is not None:
                first = self.visualItemRect(self.item(0))
                y = max(first.top() + self._gap * first.height() - 1, 0)
                painter.fillRect(0, y, area.width(), 2, QColor(theme.ACCENT))

    def _end_drag(self) -> None:
        self._grab = self._gap = None
        self.viewport().update()

    def _report_name(self, item: QListWidgetItem) -> None:
        self.renamed.emit(self.row(item), item.text().strip())
