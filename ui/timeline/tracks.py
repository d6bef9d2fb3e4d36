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

    def grips(self, place: int) -> list[Grip]:
        row, effect = self.rows[place], self.playback.staged
        if row not in self._grips:
            if row.is_header:
                self._grips[row] = [grip] if (grip := joint_grip(effect, row.layers)) else []
            else:
                self._grips[row] = layer_grips(effect, row.layers[0])
        return self._grips[row]

    def grip_area(self, place: int, grip: Grip) -> QRectF:
        top, height = (TWEEN_TOP, ROW - TWEEN_TOP) if "tween" in grip.kind else (0, ROW)
        end = grip.end if grip.kind in ("bar", "tween") else grip.start
        area = self.scale.between(grip.start, end, place * ROW + top, height)
        return area.adjusted(-GRAB, 0, GRAB, 0)

    def _row_at(self, point: QPointF) -> int | None:
        place = int(point.y() // ROW)
        return place if 0 <= place < len(self.rows) else None

    def grip_at(self, point: QPointF) -> Grip | None:
        place = self._row_at(point)
        if place is None or point.x() < HEADER:
            return None
        grips = reversed(self.grips(place))
        return next((grip for grip in grips if self.grip_area(place, grip).contains(point)), None)

    def grip_to_drag(self, point: QPointF) -> Grip | None:
        """One selected layer's bar moves them all."""
        grip, layers = self.grip_at(point), self.document.selection
        if grip and grip.kind == "bar" and self._clicked is not None and len(layers) > 1:
            return joint_grip(self.playback.staged, layers)
        return grip

    def press(self, point: QPointF, modifiers: Modifiers) -> bool:
        place, self._clicked = self._row_at(point), None
        if place is not None and point.x() < HEADER:
            self._press_header(place, point, modifiers)
        elif place is not None and self.grip_at(point):
            if modifiers & Modifiers.ControlModifier:  # Shift snaps here
                self._listing.select(place, toggles=True)
                return False
            if self.rows[place].drags(self.document.whole_selection):
                self._clicked = place
            else:
                self._listing.select(place)
        return point.x() >= HEADER and super().press(point, modifiers)

    def release(self, point: QPointF) -> None:
        if self._clicked is not None and not self.has_moved:
            self._listing.select(self._clicked)

    def _press_header(self, place: int, point: QPointF, modifiers: Modifiers) -> None:
        row = self.rows[place]
        if solo_area(place).contains(point):
            row_commands.toggle_solo(self.workspace, row.layers)
        elif mute_area(place).contains(point):
            row_commands.switch(self.workspace, row.layers, row_commands.noun_of(row))
        elif row.is_header and fold_area(place).contains(point):
            self._listing.toggle_fold(place)
        else:
            row_commands.select(self.workspace, place, modifiers)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        place = self._row_at(event.position())
        is_on_name = place is not None and name_area(place).contains(event.position())
        if place is None or not is_on_name or event.modifiers():
            super().mouseDoubleClickEvent(event)
            return
        field, row = NameField(self), self.rows[place]
        field.setGeometry(row_area(place, fold_area(place).right(), HEADER).toRect())
        field.entered.connect(partial(row_commands.rename, self.workspace, row))
        field.start(row_commands.name_of(self.workspace, row))
        self.document.changed.connect(field.dismiss)  # the row may now be another's

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        place = self._row_at(QPointF(event.pos()))
        if place is not None and not self.is_pressed:
            row_commands.select_unless_selected(self.workspace, place)
            self.workspace.layer_menu_requested.emit(event.globalPos())

    def hint_at(self, point: QPointF) -> str:
        if (place := self._row_at(point)) is None:
            return ""
        noun = row_commands.noun_of(self.rows[place])
        if solo_area(place).contains(point):
            return f"Solo: draw only this {noun} in the preview"
        if mute_area(place).contains(point):
            return f"Mute: switch this {noun} off in the effect"
        return ""

    def draw_static(self, painter: QPainter, area: QRect) -> None:
        places = range(area.top() // ROW, min(area.bottom() // ROW + 1, len(self.rows)))
        painter.fillRect(area, QColor(theme.WELL))
        painter.fillRect(QRect(0, 0, HEADER, self.height()), QColor(theme.PANEL))
        for place in places:
            if self.rows[place].is_header:
                painter.fillRect(row_area(place, HEADER, self.width()), QColor(theme.PANEL))
        if looped := self.loop_area(0, self.height()):
            painter.fillRect(looped, faded(theme.ACCENT, 22))
        prewarmed = QBrush(QColor(theme.BORDER), Qt.BrushStyle.BDiagPattern)
        painter.fillRect(self.scale.between(0, self.scale.lead, 0, self.height()), prewarmed)
        painter.setPen(QPen(QColor(theme.FAINT), 1, Qt.PenStyle.DashLine))
        for start in self._cycles()[1:] or [self.document.effect.duration]:
            x = round(self.scale.x(start)) + 0.5
            painter.drawLine(QLineF(x, 0, x, self.height()))
        for place in places:
            if area.left() < HEADER:
                self._draw_name(painter, place)
                self._draw_buttons(painter, place)
            self._draw_track(painter, place)

    def draw_over(self, painter: QPainter) -> None:
        modes, selection = QPainter.CompositionMode, self.document.whole_selection
        painter.setCompositionMode(modes.CompositionMode_Lighten)  # as if behind the bars and text
        for place, row in enumerate(self.rows):
            if (is_selected := row.is_selected(selection)) or row.hides_selected(selection):
                color = faded(theme.SELECTION, 110 if is_selected else 55)
                painter.fillRect(row_area(place, 0, self.width()), color)
        painter.setCompositionMode(modes.CompositionMode_SourceOver)
        super().draw_over(painter)

    def _cycles(self) -> list[float]:
        effect = self.document.effect
        count = math.ceil(self.scale.span / effect.duration - 1e-6) if effect.loop else 1
        return [cycle * effect.duration for cycle in range(min(count, MOST_CYCLES))]

    def _draw_name(self, painter: QPainter, place: int) -> None:
        row, area = self.rows[place], name_area(place)
        painter.save()
        if row.is_header:
            draw_chevron(painter, 4, place * ROW + ROW // 2, not row.is_folded)
            font = painter.font()
            font.setWeight(QFont.Weight.DemiBold)
            painter.setFont(font)
        else:
            area.adjust(_INDENT if row.group else 0, 0, 0, 0)
            dot = QRectF(area.left() - 14, place * ROW + 6, 8, 8)
            fill(painter, dot, self.workspace.layer_color(row.layers[0]), 4)
        name = " ".join(row_commands.name_of(self.workspace, row).split())
        elide = Qt.TextElideMode.ElideRight
        is_on = any_enabled(self.document.effect, row.layers)
        painter.setPen(QColor(theme.TEXT if is_on else theme.FAINT))
        painter.drawText(
            area, LEFT, painter.fontMetrics().elidedText(name, elide, int(area.width()))
        )
        painter.restore()

    def _draw_buttons(self, painter: QPainter, place: int) -> None:
        layers = self.rows[place].layers
        for button, letter, is_on, color in (
            (solo_area(place), "S", row_commands.is_solo(self.workspace, layers), theme.WARNING),
            (mute_area(place), "M", not any_enabled(self.document.effect, layers), theme.ERROR),
        ):
            fill(painter, button, color if is_on else theme.CARD)
            painter.setPen(QColor(theme.WELL if is_on else theme.MUTED))
            painter.drawText(button, Qt.AlignmentFlag.AlignCenter, letter)

    def _draw_track(self, painter: QPainter, place: int) -> None:
        effect, row, color = self.playback.staged, self.rows[place], self.workspace.layer_color
        track = TrackPainter(painter, effect, self.scale)
        painter.setOpacity(1 if any(map(self._is_seen, row.layers)) else 0.3)
        if row.is_header:
            grips = [grip for index in row.layers for grip in layer_grips(effect, index)]
            for bar in self.grips(place):
                track.draw_group(place, bar, grips)
            painter.setOpacity(1)
        else:
            (index,) = row.layers
            track.draw_layer(place, effect.emitters[index], self.grips(place), color(index))
            painter.setOpacity(1)
            track.draw_triggers(place, effect.emitters[index])

    def _is_seen(self, index: int) -> bool:
        """Whether the layer plays, and no solo hides it."""
        effect, solo = self.playback.staged, self.playback.solo
        layer = effect.emitters[index]
        is_hidden = solo and layer.name not in solo
        return layer.enabled and bool(timing.periods(effect, layer)) and not is_hidden
