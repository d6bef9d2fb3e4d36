"""The rows for an effect's markers and for its rehearsal's cues."""

from collections.abc import Callable
from functools import partial
from typing import Literal

from PySide6.QtCore import QLineF, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QContextMenuEvent,
    QMouseEvent,
    QPainter,
    QPen,
)
from PySide6.QtWidgets import QMenu

from ...editor import edits, timing
from ...editor.handles.grips import Grip, cue_grips, marker_grips
from ...editor.values.snapping import snapped
from ...engine.model.directing import STOP, Cue, Marker
from .. import theme
from ..widgets.buttons import temporary_menu
from ..widgets.dragging import Modifiers
from ..widgets.messages import one_line, plain_action_text
from ..widgets.painting import LEFT, faded, fill, text_width
from ..workspace import Workspace
from .lane import GRAB, Lane
from .name_field import NameField
from .scale import HEADER, ROW, Scale, row_area

CUE_COLOR = "#7fd6a4"
_LONGEST_FLAG = 120


class FlagLane(Lane):
    """A row of named flags. Each can be dragged, changed by a double-click, and deleted."""

    key: Literal["markers", "rehearsal"]
    title: str
    noun: str
    color: str

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.setFixedHeight(ROW)
        self._pointer: QPointF | None = None

    def grips(self) -> list[Grip]:
        raise NotImplementedError

    def name_of(self, index: int) -> str:
        raise NotImplementedError

    def offer_to_add(self, menu: QMenu, x: float) -> None:
        """Adds the commands that create a flag at this x to the menu."""
        raise NotImplementedError

    def offer_to_change(self, menu: QMenu, index: int) -> None:
        """Adds the commands that edit a flag to the menu."""
        raise NotImplementedError

    def change(self, index: int) -> None:
        """Starts editing a flag, after a double-click on it."""
        menu = temporary_menu(self)
        self.offer_to_change(menu, index)
        menu.popup(self.mapToGlobal(self.flag_area(index).bottomLeft().toPoint()))

    def flag_area(self, index: int) -> QRectF:
        return self._area(self.grips()[index].start, self.name_of(index))

    def _area(self, time: float, name: str) -> QRectF:
        width = min(text_width(self, one_line(name)) + 10, _LONGEST_FLAG)
        return QRectF(self.scale.x(time), 2, width, ROW - 4)

    def grip_at(self, point: QPointF) -> Grip | None:
        for index, grip in reversed(list(enumerate(self.grips()))):
            area = self._area(grip.start, self.name_of(index))
            if area.adjusted(-GRAB, -2, 0, 2).contains(point):
                return grip
        return None

    def hint_at(self, point: QPointF) -> str:
        return f"Double-click to add a {self.noun}"

    def press(self, point: QPointF, modifiers: Modifiers) -> bool:
        self._pointer = point
        return point.x() >= HEADER and super().press(point, modifiers)

    def shortcuts(self) -> dict[str, Callable[[], object]]:
        keys = super().shortcuts()
        if self._pointer and (grip := self.grip_at(self._pointer)):
            keys |= dict.fromkeys(("Del", "Backspace"), partial(self._delete, int(grip.path[1])))
        return keys

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._pointer = event.position()
        super().mouseMoveEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton:
            return
        if grip := self.grip_at(event.position()):
            self.change(int(grip.path[1]))
        elif event.position().x() >= HEADER:
            menu = temporary_menu(self)
            self.offer_to_add(menu, event.position().x())
            if menu.actions()[1:]:
                menu.popup(event.globalPosition().toPoint())
            else:
                menu.actions()[0].trigger()
                menu.deleteLater()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if self.is_pressed:
            return
        menu = temporary_menu(self)
        if grip := self.grip_at(QPointF(event.pos())):
            self.offer_to_change(menu, index := int(grip.path[1]))
            menu.addSeparator()
            menu.addAction(f"Delete {self.noun.title()}", partial(self._delete, index))
        else:
            self.offer_to_add(menu, event.pos().x())
        menu.popup(event.globalPos())

    def _time_of(self, x: float) -> float:
        return max(snapped(self.scale.time(x), self.scale.step(snap=False)), 0)

    def _add(self, item: Marker | Cue) -> bool:
        items = *getattr(self.document.effect, self.key), item
        return self.workspace.set((self.key,), items, f"Add {self.noun}")

    def _delete(self, index: int) -> None:
        self.workspace.edit(f"Delete {self.noun}", lambda e: edits.remove_at(e, (self.key,), index))

    def draw_static(self, painter: QPainter, area: QRect) -> None:
        painter.fillRect(area, QColor(theme.WELL))
        painter.fillRect(QRect(0, 0, HEADER, ROW), QColor(theme.PANEL))
        painter.setPen(QColor(theme.MUTED))
        painter.drawText(row_area(0, 22, HEADER), LEFT, self.title)
        painter.setPen(QColor(theme.CARD))
        painter.drawLine(QLineF(0, ROW - 0.5, self.width(), ROW - 0.5))
        for index, grip in enumerate(self.grips()):
            self.draw_flag(painter, grip.start, self.name_of(index), 60)

    def draw_flag(self, painter: QPainter, time: float, name: str, alpha: int) -> None:
        area = self._area(time, name)
        fill(painter, area, theme.WELL, 2)
        fill(painter, area, faded(self.color, alpha), 2)
        painter.setPen(QPen(QColor(self.color), 2))
        painter.drawLine(QLineF(area.topLeft(), area.bottomLeft()))
        room, right = int(area.width()) - 6, Qt.TextElideMode.ElideRight
        painter.setPen(QColor(theme.WELL if alpha > 150 else theme.TEXT if alpha else theme.MUTED))
        text = self.fontMetrics().elidedText(one_line(name), right, room)
        painter.drawText(area.adjusted(5, 0, 0, 0), LEFT, text)


class Markers(FlagLane):
    key, title, noun, color = "markers", "Markers", "marker", theme.WARNING

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._highlighted: set[str] = set()
        self.playback.frame_changed.connect(self._highlight)

    def set_scale(self, scale: Scale) -> None:
        self.setVisible(bool(self.document.effect.markers))
        super().set_scale(scale)

    def grips(self) -> list[Grip]:
        return marker_grips(self.document.effect)

    def name_of(self, index: int) -> str:
        return self.document.effect.markers[index].name

    def offer_to_add(self, menu: QMenu, x: float) -> None:
        menu.addAction("Add Marker Here", partial(self._add_marker, self._time_of(x)))

    def offer_to_change(self, menu: QMenu, index: int) -> None:
        menu.addAction("Rename", partial(self.change, index))

    def change(self, index: int) -> None:
        field, area = NameField(self), self.flag_area(index)
        left = int(min(area.left(), self.width() - _LONGEST_FLAG))
        field.setGeometry(left, 0, _LONGEST_FLAG, ROW)
        field.entered.connect(partial(self._rename, index))
        field.start(self.name_of(index))
        self.document.changed.connect(field.dismiss)  # the index may now be another marker's

    def _rename(self, index: int, name: str) -> None:
        self.workspace.set(("markers", index, "name"), name.strip(), "Rename marker")

    def _add_marker(self, time: float) -> None:
        effect = self.document.effect
        time = round(time % effect.duration, 6) if effect.loop else min(time, effect.duration)
        name = edits.free_name("marker", [marker.name for marker in effect.markers])
        if self._add(Marker(name=name, time=time)):
            self.change(len(effect.markers))

    def _highlight(self) -> None:
        """Highlights the markers that playback has just passed."""
        flashes = self.playback.frame.flashes
        lit = {flash.name for flash in flashes if flash.is_marker and flash.age < 0.5}
        if lit != self._highlighted:
            self._highlighted = lit
            self.update()

    def draw_over(self, painter: QPainter) -> None:
        for marker in self.document.effect.markers:
            if marker.name in self._highlighted:
                self.draw_flag(painter, marker.time, marker.name, 255)
        super().draw_over(painter)


class Cues(FlagLane):
    key, title, noun, color = "rehearsal", "Rehearsal", "cue", CUE_COLOR

    def set_scale(self, scale: Scale) -> None:
        self.setVisible(bool(self.document.effect.triggers or self.playback.staged.rehearsal))
        super().set_scale(scale)

    def grips(self) -> list[Grip]:
        return cue_grips(self.document.effect)

    def name_of(self, index: int) -> str:
        return self.document.effect.rehearsal[index].trigger

    def offer_to_add(self, menu: QMenu, x: float) -> None:
        time = round(max(self._time_of(x) - timing.prewarm_offset(self.document.effect), 0), 6)
        for name in (*self.document.effect.triggers, STOP):
            add = partial(self._add, Cue(trigger=name, time=time))
            menu.addAction(f"Add Cue Here: {plain_action_text(name)}", add)

    def offer_to_change(self, menu: QMenu, index: int) -> None:
        for name in (*self.document.effect.triggers, STOP):
            choose = partial(self._choose, index, name)
            action = menu.addAction(plain_action_text(name), choose)
            action.setCheckable(True)
            action.setChecked(name == self.name_of(index))

    def _choose(self, index: int, name: str, _: bool = False) -> None:
        self.workspace.set(("rehearsal", index, "trigger"), name, "Change cue")

    def draw_static(self, painter: QPainter, area: QRect) -> None:
        super().draw_static(painter, area)
        if not self.playback.staged.rehearsal:
            painter.setPen(QColor(theme.FAINT))
            text = "Double-click to fire a trigger at a set time"
            painter.drawText(row_area(0, self.scale.x(0), self.width()), LEFT, text)
        for press in self.playback.stage.presses:
            self.draw_flag(painter, press.time + self.scale.prewarm_offset, press.trigger, 0)
