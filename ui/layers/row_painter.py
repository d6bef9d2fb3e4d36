"""Draws one row of the layer list: an eye, a color or a fold arrow, a name and a note."""

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRect, QSize, Qt
from PySide6.QtGui import QColor, QFont, QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from ...editor.layers.arranging import any_enabled
from ...editor.layers.rows import LayerListRow
from .. import theme
from ..widgets.painting import LEFT, RIGHT, draw_chevron, faded, glyph
from ..workspace import Workspace
from .row_commands import is_solo

_Index = QModelIndex | QPersistentModelIndex
EYE_WIDTH = 28
NAME_LEFT = 46
INDENT = 16


def name_left(row: LayerListRow) -> int:
    return NAME_LEFT + (INDENT if row.group and not row.is_header else 0)


class RowPainter(QStyledItemDelegate):
    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        super().__init__(parent)
        self._workspace = workspace

    def sizeHint(self, option: QStyleOptionViewItem, index: _Index) -> QSize:
        return QSize(NAME_LEFT, option.fontMetrics.height() + 10)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        workspace, rect = self._workspace, option.rect
        row, effect = workspace.listing.rows[index.row()], workspace.document.effect
        is_shown, left = any_enabled(effect, row.layers), name_left(row)
        top = rect.center().y() - 7
        painter.save()
        self._draw_background(painter, option, row)
        eye = glyph("eye") if is_shown else glyph("eye-off-outline", theme.FAINT)
        eye.paint(painter, QRect(8, top, 16, 16))
        text = rect.adjusted(left, 0, -6, 0)
        if row.is_header:
            draw_chevron(painter, EYE_WIDTH, top + 8, not row.is_folded)
        else:
            color = workspace.layer_color(row.layers[0]) if is_shown else QColor(theme.FAINT)
            painter.fillRect(left - 12, top + 1, 4, 14, color)
            if index.data() in effect.sub_emitters():
                glyph("subdirectory-arrow-right").paint(painter, QRect(left, top, 14, 14))
                text.setLeft(left + 18)
        name_width = self._draw_name(painter, text, index.data(), row.is_header, is_shown)
        painter.restore()
        self._draw_note(painter, text.adjusted(name_width + 12, 0, 0, 0), row)

    def updateEditorGeometry(
        self, editor: QWidget, option: QStyleOptionViewItem, index: _Index
    ) -> None:
        rows = self._workspace.listing.rows
        left = name_left(rows[index.row()]) if index.row() < len(rows) else NAME_LEFT
        editor.setGeometry(option.rect.adjusted(left - 5, 1, -2, -1))

    def _draw_background(
        self, painter: QPainter, option: QStyleOptionViewItem, row: LayerListRow
    ) -> None:
        selection = self._workspace.document.whole_selection
        if row.is_header or option.state & QStyle.StateFlag.State_MouseOver:
            painter.fillRect(option.rect, QColor(theme.PANEL))
        if row.is_selected(selection):
            painter.fillRect(option.rect, QColor(theme.SELECTION))
        elif row.hides_selected(selection):
            painter.fillRect(option.rect, faded(theme.SELECTION, 110))
        if len(selection.layers) > 1 and not row.is_header and row.layers[0] == selection.current:
            painter.fillRect(0, option.rect.top(), 2, option.rect.height(), QColor(theme.ACCENT))

    def _draw_name(
        self, painter: QPainter, area: QRect, name: str, is_bold: bool, is_shown: bool
    ) -> int:
        """Draws the name, and returns its width."""
        if is_bold:
            font = painter.font()
            font.setWeight(QFont.Weight.DemiBold)
            painter.setFont(font)
        short = painter.fontMetrics().elidedText(name, Qt.TextElideMode.ElideRight, area.width())
        painter.setPen(QColor(theme.TEXT if is_shown else theme.MUTED))
        painter.drawText(area, LEFT | Qt.TextFlag.TextSingleLine, short)
        return painter.fontMetrics().horizontalAdvance(short)

    def _draw_note(self, painter: QPainter, area: QRect, row: LayerListRow) -> None:
        solo = is_solo(self._workspace, row.layers)
        note = "solo" if solo else self._note(row)
        short = painter.fontMetrics().elidedText(note, Qt.TextElideMode.ElideRight, area.width())
        painter.setPen(QColor(theme.WARNING if solo else theme.MUTED))
        painter.drawText(area, RIGHT | Qt.TextFlag.TextSingleLine, short)

    def _note(self, row: LayerListRow) -> str:
        if row.is_header:
            return f"{len(row.layers)} layer{'s' * (len(row.layers) > 1)}"
        layer = self._workspace.document.effect.emitters[row.layers[0]]
        if layer.starts_on:
            return f"on {layer.starts_on}"
        return f"in {layer.group}" if layer.group != row.group else ""
