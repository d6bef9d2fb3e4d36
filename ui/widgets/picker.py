"""Pop-ups to pick from: a searchable list with a line of help each, or a gallery of pictures."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from PySide6.QtCore import (
    QAbstractItemModel,
    QEvent,
    QModelIndex,
    QPersistentModelIndex,
    QRect,
    QRectF,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import QColor, QIcon, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QVBoxLayout,
    QWidget,
)

from ...editor.properties.search import match_rank
from .. import theme
from .buttons import below
from .painting import fill, glyph

_Index = QModelIndex | QPersistentModelIndex
_WRAP = Qt.TextFlag.TextWordWrap
_LIST_WIDTH = 330


class Option(NamedTuple):
    label: str
    value: Any
    help: str = ""
    picture: QIcon | None = None
    is_removable: bool = False
    """Whether its picture has a cross that asks for its removal."""


class Popup(QWidget):
    def __init__(self, anchor: QWidget) -> None:
        super().__init__(anchor, Qt.WindowType.Popup)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMouseReplay)
        self._anchor = anchor
        self.column = QVBoxLayout(self)
        self.column.setContentsMargins(8, 8, 8, 8)

    def open(self) -> None:
        """Under the anchor, or over it where the screen ends."""
        self.adjustSize()
        corner, screen = below(self._anchor), self._anchor.screen().availableGeometry()
        if corner.y() + self.height() > screen.bottom():
            corner.setY(max(corner.y() - self.height() - self._anchor.height() - 4, screen.top()))
        corner.setX(max(min(corner.x(), screen.right() - self.width()), screen.left()))
        self.move(corner)
        self.show()
        # The anchor would stay lit, as Qt sends it no leave event while a popup is open.
        self._anchor.setAttribute(Qt.WidgetAttribute.WA_UnderMouse, False)
        self._anchor.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setPen(QColor(theme.FAINT))
            painter.setBrush(QColor(theme.CARD))
            painter.drawRect(self.rect().adjusted(0, 0, -1, -1))


class Picker(Popup):
    """Type to narrow it, then click or press Enter. With a picture size it is a gallery."""

    picked = Signal(object)
    removal_requested = Signal(int)

    def __init__(
        self,
        anchor: QWidget,
        options: Sequence[Option],
        current: Any = None,
        picture: QSize | None = None,
        columns: int = 1,
    ) -> None:
        super().__init__(anchor)
        self._options = options
        self.search = QLineEdit(placeholderText="Search")
        self.list = QListWidget()
        self.list.setStyleSheet("QListWidget { background: transparent; }")
        self.list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.list.setMouseTracking(True)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        entry = _OptionDelegate(options, picture, self)
        entry.cross_clicked.connect(self.removal_requested)
        self.list.setItemDelegate(entry)
        self.list.addItems([option.label for option in options])
        sizes = [self.list.sizeHintForIndex(self.list.model().index(row, 0)) for row in self._rows]
        if picture:
            self.list.setFlow(QListWidget.Flow.LeftToRight)
            self.list.setWrapping(True)
        height = sum(size.height() for size in sizes[::columns]) + 2
        self.list.setFixedSize(
            sizes[0].width() * columns + 14, min(height, 520 if picture else 400)
        )
        values = [option.value for option in options]
        self.list.setCurrentRow(values.index(current) if current in values else 0)
        self.column.addWidget(self.search)
        self.column.addWidget(self.list)
        self.search.textChanged.connect(self._filter)
        self.list.itemClicked.connect(self._pick)
        self.search.setFocus()

    @property
    def _rows(self) -> range:
        return range(len(self._options))

    def _filter(self, text: str) -> None:
        query, ranks = text.strip().casefold(), {}
        for row, option in enumerate(self._options):
            found = query in f"{option.label} {option.help}".casefold()
            self.list.setRowHidden(row, not found)
            if found:
                ranks[row] = match_rank(query, option.label)
        self.list.setCurrentRow(min(ranks, key=ranks.__getitem__, default=-1))

    def _pick(self, item: QListWidgetItem) -> None:
        if self.isVisible():  # a click on a cross has closed it
            self.close()
            self.picked.emit(self._options[self.list.row(item)].value)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        shown = [row for row in self._rows if not self.list.isRowHidden(row)]
        if shown and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._pick(self.list.currentItem())
        elif shown and event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            step = 1 if event.key() == Qt.Key.Key_Down else -1
            place = shown.index(self.list.currentRow()) + step
            self.list.setCurrentRow(shown[place % len(shown)])
        else:
            super().keyPressEvent(event)


def cross_of(entry: QRect) -> QRect:
    return QRect(entry.right() - 21, entry.top() + 6, 16, 16)


class _OptionDelegate(QStyledItemDelegate):
    cross_clicked = Signal(int)

    def __init__(self, options: Sequence[Option], picture: QSize | None, parent: QWidget) -> None:
        super().__init__(parent)
        self._options, self._picture = options, picture
        self._metrics = parent.fontMetrics()
        labels = (option.label for option in options if not option.is_removable)
        self._widest = max(map(self._metrics.horizontalAdvance, labels), default=0)

    def editorEvent(
        self, event: QEvent, model: QAbstractItemModel, option: QStyleOptionViewItem, index: _Index
    ) -> bool:
        is_click = (
            isinstance(event, QMouseEvent)
            and event.type() == QEvent.Type.MouseButtonRelease
            and self._options[index.row()].is_removable
            and cross_of(option.rect).contains(event.position().toPoint())
        )
        if is_click:
            self.cross_clicked.emit(index.row())
        return is_click

    def sizeHint(self, option: QStyleOptionViewItem, index: _Index) -> QSize:
        line = self._metrics.height()
        if self._picture:
            width = max(self._picture.width(), self._widest) + 10
            return QSize(width, self._picture.height() + line + 10)
        text = self._options[index.row()].help
        wrapped = self._metrics.boundingRect(QRect(0, 0, _LIST_WIDTH - 16, 0), _WRAP, text)
        return QSize(_LIST_WIDTH, line + 11 + (wrapped.height() if text else 0))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        entry, area = self._options[index.row()], option.rect
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if option.state & QStyle.StateFlag.State_Selected:
            fill(painter, QRectF(area), theme.SELECTION, 4)
        elif option.state & QStyle.StateFlag.State_MouseOver:
            fill(painter, QRectF(area), theme.RAISED, 4)
        painter.setPen(QColor(theme.TEXT))
        if self._picture and entry.picture:
            entry.picture.paint(
                painter, QRect(area.x(), area.y() + 5, area.width(), self._picture.height())
            )
            under = Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignBottom
            label = self._metrics.elidedText(entry.label, Qt.TextElideMode.ElideRight, area.width())
            painter.drawText(area.adjusted(0, 0, 0, -3), under | Qt.TextFlag.TextSingleLine, label)
            if entry.is_removable:
                fill(painter, QRectF(cross_of(area)), theme.RAISED, 8)
                glyph("close", theme.TEXT).paint(painter, cross_of(area).adjusted(2, 2, -2, -2))
        else:
            text = QRect(area.x() + 8, area.y() + 5, _LIST_WIDTH - 16, area.height())
            painter.drawText(text, 0, entry.label)
            painter.setPen(QColor(theme.MUTED))
            painter.drawText(text.translated(0, self._metrics.height() + 1), _WRAP, entry.help)
