"""A row for each layer and group: its name, solo and mute, and its bar."""

import math
from functools import partial

from PySide6.QtCore import QLineF, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QContextMenuEvent, QFont, QMouseEvent, QPainter, QPen

from ...editor import timing
from ...editor.handles.grips import Grip, joint_grip, layer_grips
from ...editor.layers.arranging import any_enabled
from ...editor.layers.rows import LayerListRow
from .. import theme
from ..layers import row_commands
from ..widgets.dragging import Modifiers
from ..widgets.messages import one_line
from ..widgets.painting import LEFT, draw_chevron, faded, fill
from ..workspace import Workspace
from .lane import GRAB, Lane
from .name_field import NameField
from .scale import HEADER, ROW, Scale, fold_area, mute_area, name_area, row_area, solo_area
from .track_painter import MOST_CYCLES, TWEEN_TOP, TrackPainter

_INDENT = 14


class Tracks(Lane):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._listing = workspace.listing
        self._grips: dict[LayerListRow, list[Grip]] = {}
        self._clicked: int | None = None
        """A selected row that was pressed. It is selected alone if no drag follows."""
        self.document.selection_changed.connect(self.update)

    @property
    def rows(self) -> list[LayerListRow]:
        return self._listing.rows

    def set_scale(self, scale: Scale) -> None:
        self._grips.clear()
        self.setMinimumHeight(len(self.rows) * ROW)
        super().set_scale(scale)

    def grips(self, row_index: int) -> list[Grip]:
        row, effect = self.rows[row_index], self.playback.staged
        if row not in self._grips:
            if row.is_header:
                self._grips[row] = [grip] if (grip := joint_grip(effect, row.layers)) else []
            else:
                self._grips[row] = layer_grips(effect, row.layers[0])
        return self._grips[row]

    def grip_area(self, row_index: int, grip: Grip) -> QRectF:
        top, height = (TWEEN_TOP, ROW - TWEEN_TOP) if "tween" in grip.kind else (0, ROW)
        end = grip.end if grip.kind in ("bar", "tween") else grip.start
        area = self.scale.between(grip.start, end, row_index * ROW + top, height)
        return area.adjusted(-GRAB, 0, GRAB, 0)

    def _row_at(self, point: QPointF) -> int | None:
        row_index = int(point.y() // ROW)
        return row_index if 0 <= row_index < len(self.rows) else None

    def grip_at(self, point: QPointF) -> Grip | None:
        row_index = self._row_at(point)
        if row_index is None or point.x() < HEADER:
            return None
        grips = reversed(self.grips(row_index))
        return next(
            (grip for grip in grips if self.grip_area(row_index, grip).contains(point)), None
        )

    def grip_to_drag(self, point: QPointF) -> Grip | None:
        """The grip under the pointer or, on one of several selected bars, a grip for them all."""
        grip, layers = self.grip_at(point), self.document.selection
        if grip and grip.kind == "bar" and self._clicked is not None and len(layers) > 1:
            return joint_grip(self.playback.staged, layers)
        return grip

    def press(self, point: QPointF, modifiers: Modifiers) -> bool:
        row_index, self._clicked = self._row_at(point), None
        if row_index is not None and point.x() < HEADER:
            self._press_header(row_index, point, modifiers)
        elif row_index is not None and self.grip_at(point):
            if modifiers & Modifiers.ControlModifier:  # Shift snaps here
                self._listing.select(row_index, toggles=True)
                return False
            if self.rows[row_index].drags_selection(self.document.whole_selection):
                self._clicked = row_index
            else:
                self._listing.select(row_index)
        return point.x() >= HEADER and super().press(point, modifiers)

    def release(self, point: QPointF) -> None:
        if self._clicked is not None and not self.has_moved:
            self._listing.select(self._clicked)

    def _press_header(self, row_index: int, point: QPointF, modifiers: Modifiers) -> None:
        row = self.rows[row_index]
        if solo_area(row_index).contains(point):
            row_commands.toggle_solo(self.workspace, row.layers)
        elif mute_area(row_index).contains(point):
            row_commands.toggle_enabled(self.workspace, row.layers, row_commands.noun_of(row))
        elif row.is_header and fold_area(row_index).contains(point):
            self._listing.toggle_fold(row_index)
        else:
            row_commands.select(self.workspace, row_index, modifiers)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        row_index = self._row_at(event.position())
        is_on_name = row_index is not None and name_area(row_index).contains(event.position())
        if row_index is None or not is_on_name or event.modifiers():
            super().mouseDoubleClickEvent(event)
            return
        field, row = NameField(self), self.rows[row_index]
        field.setGeometry(row_area(row_index, fold_area(row_index).right(), HEADER).toRect())
        field.entered.connect(partial(row_commands.rename, self.workspace, row))
        field.start(row_commands.name_of(self.workspace, row))
        self.document.changed.connect(field.dismiss)  # the row may now be another's

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        row_index = self._row_at(QPointF(event.pos()))
        if row_index is not None and not self.is_pressed:
            row_commands.select_unless_selected(self.workspace, row_index)
            self.workspace.layer_menu_requested.emit(event.globalPos())

    def hint_at(self, point: QPointF) -> str:
        if (row_index := self._row_at(point)) is None:
            return ""
        noun = row_commands.noun_of(self.rows[row_index])
        if solo_area(row_index).contains(point):
            return f"Solo: draw only this {noun} in the preview"
        if mute_area(row_index).contains(point):
            return f"Mute: switch this {noun} off in the effect"
        return ""

    def draw_static(self, painter: QPainter, area: QRect) -> None:
        row_indexes = range(area.top() // ROW, min(area.bottom() // ROW + 1, len(self.rows)))
        painter.fillRect(area, QColor(theme.WELL))
        painter.fillRect(QRect(0, 0, HEADER, self.height()), QColor(theme.PANEL))
        for row_index in row_indexes:
            if self.rows[row_index].is_header:
                painter.fillRect(row_area(row_index, HEADER, self.width()), QColor(theme.PANEL))
        if looped := self.loop_area(0, self.height()):
            painter.fillRect(looped, faded(theme.ACCENT, 22))
        prewarmed = QBrush(QColor(theme.BORDER), Qt.BrushStyle.BDiagPattern)
        painter.fillRect(
            self.scale.between(0, self.scale.prewarm_offset, 0, self.height()), prewarmed
        )
        painter.setPen(QPen(QColor(theme.FAINT), 1, Qt.PenStyle.DashLine))
        for start in self._cycles()[1:] or [self.document.effect.duration]:
            x = round(self.scale.x(start)) + 0.5
            painter.drawLine(QLineF(x, 0, x, self.height()))
        for row_index in row_indexes:
            if area.left() < HEADER:
                self._draw_name(painter, row_index)
                self._draw_buttons(painter, row_index)
            self._draw_track(painter, row_index)

    def draw_over(self, painter: QPainter) -> None:
        modes, selection = QPainter.CompositionMode, self.document.whole_selection
        painter.setCompositionMode(modes.CompositionMode_Lighten)  # as if behind the bars and text
        for row_index, row in enumerate(self.rows):
            if (is_selected := row.is_selected(selection)) or row.hides_selected(selection):
                color = faded(theme.SELECTION, 110 if is_selected else 55)
                painter.fillRect(row_area(row_index, 0, self.width()), color)
        painter.setCompositionMode(modes.CompositionMode_SourceOver)
        super().draw_over(painter)

    def _cycles(self) -> list[float]:
        effect = self.document.effect
        count = math.ceil(self.scale.span / effect.duration - 1e-6) if effect.loop else 1
        return [cycle * effect.duration for cycle in range(min(count, MOST_CYCLES))]

    def _draw_name(self, painter: QPainter, row_index: int) -> None:
        row, area = self.rows[row_index], name_area(row_index)
        painter.save()
        if row.is_header:
            draw_chevron(painter, 4, row_index * ROW + ROW // 2, not row.is_folded)
            font = painter.font()
            font.setWeight(QFont.Weight.DemiBold)
            painter.setFont(font)
        else:
            area.adjust(_INDENT if row.group else 0, 0, 0, 0)
            dot = QRectF(area.left() - 14, row_index * ROW + 6, 8, 8)
            fill(painter, dot, self.workspace.layer_color(row.layers[0]), 4)
        name = one_line(row_commands.name_of(self.workspace, row))
        elide = Qt.TextElideMode.ElideRight
        is_on = any_enabled(self.document.effect, row.layers)
        painter.setPen(QColor(theme.TEXT if is_on else theme.FAINT))
        painter.drawText(
            area, LEFT, painter.fontMetrics().elidedText(name, elide, int(area.width()))
        )
        painter.restore()

    def _draw_buttons(self, painter: QPainter, row_index: int) -> None:
        layers = self.rows[row_index].layers
        for button, letter, is_on, color in (
            (
                solo_area(row_index),
                "S",
                row_commands.is_solo(self.workspace, layers),
                theme.WARNING,
            ),
            (mute_area(row_index), "M", not any_enabled(self.document.effect, layers), theme.ERROR),
        ):
            fill(painter, button, color if is_on else theme.CARD)
            painter.setPen(QColor(theme.WELL if is_on else theme.MUTED))
            painter.drawText(button, Qt.AlignmentFlag.AlignCenter, letter)

    def _draw_track(self, painter: QPainter, row_index: int) -> None:
        effect, row, color = self.playback.staged, self.rows[row_index], self.workspace.layer_color
        track = TrackPainter(painter, effect, self.scale)
        painter.setOpacity(1 if any(map(self._is_seen, row.layers)) else 0.3)
        if row.is_header:
            grips = [grip for index in row.layers for grip in layer_grips(effect, index)]
            for bar in self.grips(row_index):
                track.draw_group(row_index, bar, grips)
            painter.setOpacity(1)
        else:
            (index,) = row.layers
            track.draw_layer(row_index, effect.emitters[index], self.grips(row_index), color(index))
            painter.setOpacity(1)
            track.draw_triggers(row_index, effect.emitters[index])

    def _is_seen(self, index: int) -> bool:
        """Whether the layer plays, and no solo hides it."""
        effect, solo = self.playback.staged, self.playback.solo
        layer = effect.emitters[index]
        is_hidden = solo and layer.name not in solo
        return layer.enabled and bool(timing.periods(effect, layer)) and not is_hidden
