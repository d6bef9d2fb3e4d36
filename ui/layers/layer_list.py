"""The layer list's widget, in which layers and groups are selected, folded, renamed and dragged."""

from PySide6.QtCore import (
    QEvent,
    QItemSelectionModel,
    QModelIndex,
    QPersistentModelIndex,
    QPointF,
    QRect,
    Qt,
    Signal,
)
from PySide6.QtGui import QColor, QKeyEvent, QKeySequence, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication, QListWidget, QListWidgetItem

from ...editor.layers.arranging import InsertionPoint, allowed_position
from ...editor.layers.rows import listed_under
from ...engine import Emitter
from .. import theme
from ..widgets.buttons import plain_tip
from ..widgets.dragging import DragInput, DropIndicator, DropTarget, Modifiers
from ..workspace import Workspace
from . import row_commands
from .row_painter import EYE_WIDTH, INDENT, NAME_LEFT, RowPainter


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


class LayerList(DragInput, QListWidget):
    dropped = Signal(object)
    """The selection has been dragged to this `InsertionPoint`."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._document, self._listing = workspace.document, workspace.listing
        self.setItemDelegate(RowPainter(workspace, self))
        self.setSelectionMode(self.SelectionMode.ExtendedSelection)
        self.setEditTriggers(self.EditTrigger.NoEditTriggers)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.drag_threshold = QApplication.startDragDistance()
        self._pressed_row = 0
        self._indicator = DropIndicator(self.viewport(), self._drop_target_at)
        self.ended.connect(self._indicator.hide)
        self.canceled.connect(self._indicator.hide)
        self.itemChanged.connect(self._rename)
        self._document.changed.connect(self.cancel)  # a reload may take the dragged rows away
        self._document.changed.connect(self._refresh)
        self._document.selection_changed.connect(self._refresh)
        self._listing.folding_changed.connect(self._refresh)
        workspace.playback.controls_changed.connect(self.viewport().update)  # for solo
        self._refresh()

    def start_renaming(self) -> None:
        self.setFocus()
        self.editItem(self.item(self._listing.current_row))

    def _refresh(self) -> None:
        rows, selection = self._listing.rows, self._document.whole_selection
        self.blockSignals(True)
        while self.count() > len(rows):
            self.takeItem(self.count() - 1)
        while self.count() < len(rows):
            item = QListWidgetItem(self)
            item.setFlags(item.flags() | Qt.ItemFlag.ItemIsEditable)
        for row_index, row in enumerate(rows):
            item, layer = self.item(row_index), self._document.effect.emitters[row.layers[0]]
            item.setText(row_commands.name_of(self._workspace, row))
            item.setToolTip("" if row.is_header else _tip(layer))
            item.setSelected(row.is_selected(selection))
        self._move_cursor(self._listing.current_row)
        self.blockSignals(False)
        self.viewport().update()

    def _move_cursor(self, row_index: int) -> None:
        self.setCurrentRow(row_index, QItemSelectionModel.SelectionFlag.NoUpdate)

    def _rename(self, item: QListWidgetItem) -> None:
        row_commands.rename(self._workspace, self._listing.rows[self.row(item)], item.text())
        self._refresh()

    def selectionCommand(
        self, index: QModelIndex | QPersistentModelIndex, event: QEvent | None = None
    ) -> QItemSelectionModel.SelectionFlag:
        """Stops Qt from changing the selection itself, since the document holds it."""
        return QItemSelectionModel.SelectionFlag.NoUpdate

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.setFocus()  # first, since it ends any renaming
        row_index = self.indexAt(event.position().toPoint()).row()
        if row_index < 0 or self.is_pressed:
            return
        if event.button() == Qt.MouseButton.LeftButton:
            super().mousePressEvent(event)
        else:
            row_commands.select_unless_selected(self._workspace, row_index)

    def press(self, point: QPointF, modifiers: Modifiers) -> bool:
        row_index = self.indexAt(point.toPoint()).row()
        row = self._listing.rows[row_index]
        if point.x() < EYE_WIDTH:
            row_commands.toggle_enabled(self._workspace, row.layers, row_commands.noun_of(row))
        elif row.is_header and point.x() < NAME_LEFT:
            self._listing.toggle_fold(row_index)
        elif row_commands.adds_to_selection(modifiers):
            self._select(row_index, modifiers)
        else:
            # Pressing a selected row keeps the others selected, so that all can be dragged by it.
            if not row.drags_selection(self._document.whole_selection):
                self._listing.select(row_index)
            self._pressed_row = row_index
            return True
        return False

    def drag(self, point: QPointF, modifiers: Modifiers) -> None:
        self._indicator.follow(self.viewport().mapToGlobal(point.toPoint()))

    def release(self, point: QPointF) -> None:
        if self.has_moved:
            self.dropped.emit(self._indicator.target.position)
        else:
            self._listing.select(self._pressed_row)

    def _select(self, row_index: int, modifiers: Modifiers) -> None:
        row_commands.select(self._workspace, row_index, modifiers)
        self._move_cursor(row_index)  # Shift with the arrow keys extends the selection from here

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)
        if self.is_pressed:
            self.cancel()
            self._listing.select(self._pressed_row)
            self.start_renaming()

    def _drop_target_at(self, y: int) -> DropTarget:
        first, document = self.visualItemRect(self.item(0)), self._document
        position = self._insertion_point_at((y - first.top()) / first.height())
        position = allowed_position(document.effect, document.whole_selection, position)
        return DropTarget(position, self._marker_for(position))

    def _insertion_point_at(self, rows_down: float) -> InsertionPoint:
        """Where a drop goes, `rows_down` rows from the top.

        On the middle of a group's header, it goes into the group. At the header's edges, or when
        groups are being dragged, it goes before or after it.
        """
        rows, listed = self._listing.rows, listed_under(self._document.effect)
        if rows_down >= len(rows):
            return InsertionPoint(len(listed))
        row_index, within = divmod(max(rows_down, 0), 1)
        row = rows[int(row_index)]
        first = row.layers[0]
        if not row.is_header:
            return InsertionPoint(first + (within >= 0.5), row.group)
        if within < (0.5 if self._document.whole_selection.groups else 0.3):
            return InsertionPoint(first)
        end = first + listed.count(row.group)
        if self._document.whole_selection.groups or (row.is_folded and within > 0.7):
            return InsertionPoint(end)
        return InsertionPoint(end if row.is_folded else first, row.group)

    def _marker_for(self, position: InsertionPoint) -> QRect:
        """A line between two rows, indented within a group, or the header of a folded group."""
        rows_above = sum(
            row.layers[0] < position.before or (row.is_header and row.group == position.group)
            for row in self._listing.rows
        )
        first = self.visualItemRect(self.item(0))
        if position.group in self._listing.folded:
            return first.translated(0, (rows_above - 1) * first.height())
        left = EYE_WIDTH + INDENT if position.group else 0
        y = first.top() + rows_above * first.height()
        return QRect(left, max(y - 1, 0), first.width() - left, 2)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        row_index = self.currentRow()
        if event.matches(QKeySequence.StandardKey.SelectAll):
            self._listing.select_all()
        elif event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            if row_index >= 0 and (group := self._listing.rows[row_index].group):
                self._listing.set_folded([group], event.key() == Qt.Key.Key_Left)
        else:
            super().keyPressEvent(event)
            if self.currentRow() != row_index:
                shift = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
                self._select(self.currentRow(), shift)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.count():
            with QPainter(self.viewport()) as painter:
                painter.setPen(QColor(theme.MUTED))
                area = self.viewport().rect()
                painter.drawText(area, Qt.AlignmentFlag.AlignCenter, "No layers. Add one below.")
