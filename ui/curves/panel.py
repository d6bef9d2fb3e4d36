"""The panel that lists the selected layer's curves and gradients, and edits one of them."""

from typing import Any

from PySide6.QtCore import QElapsedTimer, QSize, Qt
from PySide6.QtGui import QColor, QHideEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QHBoxLayout, QListWidget, QStackedWidget, QWidget

from ...editor.properties.axes import LIFE
from ...editor.properties.curve_entries import CurveEntry, curve_entries
from ...editor.properties.fields import Field, field_of
from ...editor.values.playhead import Playhead, over_cycle
from ...engine.errors import FieldPath
from ...engine.model.easing import EasingForm
from .. import theme
from ..widgets.buttons import Choice, plain_tip
from ..widgets.layouts import set_shown
from ..widgets.painting import drawn_icon
from ..widgets.pictures import draw_easing, draw_paint, draw_value
from ..widgets.text import caption
from ..workspace import Workspace
from .curve import CurveEditor
from .easing import EasingEditor
from .editor import ValueEditor
from .gradient import GradientEditor

_KINDS = {
    "value": (CurveEditor, draw_value),
    "paint": (GradientEditor, draw_paint),
    "shade": (GradientEditor, draw_paint),
    "easing": (EasingEditor, draw_easing),
}
_PICTURE = QSize(34, 18)
_PLAYHEAD_MS = 28
"""Moving the playhead repaints the plot, so it does that only every other frame while playing."""
_NARROW = 700
"""Under this width, the list becomes a drop-down one, and the editor's tools take two lines."""


class CurvePanel(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._document = workspace, workspace.document
        self._editors: dict[type, ValueEditor] = {}
        self._entries: list[CurveEntry] = []
        self._within_layer: FieldPath = ()
        self.path: FieldPath | None = None
        self.list = QListWidget()
        self.list.setIconSize(_PICTURE)
        self.list.setFixedWidth(self.fontMetrics().horizontalAdvance("Gravity strength") + 62)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setStyleSheet("QListWidget { background: transparent; } ::item { height: 22px; }")
        self.list.currentRowChanged.connect(self._pick)
        self.choice = Choice()
        self.choice.setParent(self)
        self.choice.hide()
        self.choice.setAccessibleName("The curve or gradient to edit")
        self.choice.chosen.connect(self._pick)
        self._is_narrow = False
        self._since_playhead = QElapsedTimer()
        self._since_playhead.start()
        self._stack = QStackedWidget()
        self._empty = caption("Add a layer to shape its curves and gradients.")
        self._empty.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._stack.addWidget(self._empty)
        line = QHBoxLayout(self)
        line.setContentsMargins(4, 4, 4, 4)
        line.setSizeConstraint(line.SizeConstraint.SetNoConstraint)
        line.addWidget(self.list)
        line.addWidget(self._stack, 1)
        self._document.changed.connect(self._follow)
        self._document.selection_changed.connect(self._follow)
        workspace.curve_requested.connect(self.open)
        workspace.playback.frame_changed.connect(self._follow_time)

    def minimumSizeHint(self) -> QSize:
        """The least size of the narrow layout. Otherwise a wide panel could not be narrowed."""
        return QSize(self.fontMetrics().horizontalAdvance("-0.000" * 4) + 210, 150)

    @property
    def editor(self) -> Any:
        """The curve, gradient or easing editor that is showing."""
        return self._stack.currentWidget()

    def open(self, path: FieldPath) -> None:
        """Shows the value at a path in a layer, or else the nearest that can be shown."""
        if path[:1] == ("emitters",) and len(path) > 1:
            self._within_layer = tuple(path[2:])
            self._document.make_current(int(path[1]))
            self._refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        self._workspace.playback.watch("")

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._is_narrow != (is_narrow := self.width() < _NARROW):
            self._is_narrow = is_narrow
            self.list.setHidden(is_narrow)
            for editor in self._editors.values():
                editor.set_narrow(is_narrow)
            self._follow()

    def _follow(self) -> None:
        if self.isVisible():
            self._refresh()

    def _pick(self, row: int) -> None:
        if row >= 0:
            self.open(self._entries[row].path)

    def _refresh(self) -> None:
        layer, root = self._document.layer, ("emitters", self._document.selected)
        entries = list(curve_entries(layer, root)) if layer else []
        # Looks first, as they are shaped most; the order must not change under a drag.
        entries.sort(key=lambda entry: (entry.path[2] != "look", entry.field.rare))
        self.list.blockSignals(True)
        self._show_entries(entries)
        self.path = path = self._resolve((*root, *self._within_layer)) if entries else None
        if path:
            above = (row for row, each in enumerate(entries) if path[: len(each.path)] == each.path)
            self.list.setCurrentRow(next(above, -1))
            field = field_of(self._document.effect, path)
            self._editor_for(field).show_at(path, field, self._document.get(path))
        else:
            self._stack.setCurrentWidget(self._empty)
        self.list.blockSignals(False)
        self._show_choice()
        self._workspace.playback.watch(layer.name if layer and self._is_over_life else "")
        self._show_playhead()

    def _show_choice(self) -> None:
        if self.path:
            if self.choice.parent() is not self.editor:
                self.editor.tools.insertWidget(0, self.choice, 1)
            options = [(entry.label, row) for row, entry in enumerate(self._entries)]
            self.choice.show_options(options, self.list.currentRow())
            set_shown(self.choice, self._is_narrow)

    @property
    def _is_over_life(self) -> bool:
        return self.path is not None and self.editor.axis.shown == LIFE

    def _follow_time(self) -> None:
        if not self._workspace.playback.is_playing or self._since_playhead.hasExpired(_PLAYHEAD_MS):
            self._since_playhead.restart()
            self._show_playhead()

    def _show_playhead(self) -> None:
        if not (self.path and self.isVisible()):
            return
        playback, playhead = self._workspace.playback, Playhead()
        if self._is_over_life:
            playhead = playback.frame.lives
        elif self.path[2:] == ("rate_curve",) or self.path[2::2] == ("tweens", "easing"):
            playhead = over_cycle(playback.staged, self.path, playback.time)
        self.editor.show_playhead(playhead)

    def _resolve(self, wanted: FieldPath) -> FieldPath:
        """The path to edit: `wanted`, or the nearest above or within it, or else the first."""
        for path in (wanted[:length] for length in range(len(wanted), 2, -1)):
            try:
                is_easing = field_of(self._document.effect, path).kind == "easing"
                if is_easing and isinstance(self._document.get(path), str | EasingForm):
                    return path
            except LookupError:
                continue
            within = [entry for entry in self._entries if entry.path[: len(path)] == path]
            if within and (path == wanted or within[0].path == path):
                return within[0].path
        first = next((entry for entry in self._entries if entry.varies), self._entries[0]).path
        self._within_layer = first[2:]
        return first

    def _editor_for(self, field: Field) -> ValueEditor:
        kind = _KINDS[field.kind][0]
        if kind not in self._editors:
            self._editors[kind] = kind(self._workspace)
            self._editors[kind].set_narrow(self._is_narrow)
            self._stack.addWidget(self._editors[kind])
        self._stack.setCurrentWidget(self._editors[kind])
        return self._editors[kind]

    def _show_entries(self, entries: list[CurveEntry]) -> None:
        old, self._entries = self._entries, entries
        while self.list.count() > len(entries):
            self.list.takeItem(len(entries))
        self.list.addItems([""] * (len(entries) - self.list.count()))
        for row, entry in enumerate(entries):
            if row >= len(old) or (entry.label, entry.value) != (old[row].label, old[row].value):
                item = self.list.item(row)
                item.setText(entry.label)
                item.setToolTip(plain_tip(entry.label))
                item.setForeground(QColor(theme.TEXT if entry.varies else theme.MUTED))
                item.setIcon(drawn_icon(_PICTURE, _KINDS[entry.field.kind][1], entry.value))
