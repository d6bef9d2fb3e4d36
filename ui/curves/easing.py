"""The editor for one easing: its plot, beside its settings."""

from dataclasses import replace

from PySide6.QtWidgets import QHBoxLayout, QWidget

from ...editor.properties.fields import fields_of
from ...editor.values import curves, easings
from ...editor.values.playhead import Playhead
from ...engine.model.easing import Bezier, Polyline
from ...engine.model.values import Curve, Key, Ramp
from ..inspector.form import build_control
from ..inspector.plain import EasingRow
from ..widgets.buttons import IconButton
from ..widgets.layouts import ScrollColumn, column_of
from ..workspace import Workspace
from .editor import ValueEditor
from .keys import KeyCanvas
from .plot import Plot


class EasingEditor(ValueEditor):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.plot = Plot()
        self.canvas = canvas = KeyCanvas(self.plot)
        canvas.limits, canvas.has_ranges = easings.AMOUNT_LIMITS, False
        canvas.extra_shortcuts = self.clipboard_shortcuts()
        canvas.edited.connect(self._set_keys)
        self.place.follow(canvas)
        field = replace(fields_of(Ramp)["easing"], required=True)
        self.row = EasingRow(self.place, field, 3, build_control)
        self.row.is_open = True
        self.row.open_button.hide()
        page = QWidget()
        settings = column_of(page)
        settings.addWidget(self.row)
        settings.addStretch()
        self._scroll = scroll = ScrollColumn()
        scroll.setWidget(page)
        self.back_button = IconButton("arrow-left", "Back to the curve", self._go_back)
        self.reverse_button = IconButton(
            "flip-horizontal", "Swap its start and its stop", self._reverse
        )
        self.add_settings(self.back_button, "Easing", None)
        self.add_tools(self.reverse_button)
        line = QHBoxLayout()
        line.addWidget(self.plot, 1)
        line.addWidget(scroll)
        self.column.addLayout(line, 1)

    def refresh(self, is_other: bool) -> None:
        easing, canvas = self.value, self.canvas
        canvas.moves_keys = isinstance(easing, Polyline)
        canvas.bends = not canvas.moves_keys and isinstance(easing, str | Bezier)
        if isinstance(easing, Polyline):
            canvas.show_value(Curve(keys=tuple(Key(t=t, value=y) for t, y in easing.points)))
        else:
            canvas.show_value(Ramp(start=0, end=1, easing=easing))
        if is_other:
            canvas.fit()
        self.row.refresh(easing)

    def show_playhead(self, playhead: Playhead) -> None:
        self.canvas.show_playhead(playhead)

    def set_narrow(self, is_narrow: bool) -> None:
        super().set_narrow(is_narrow)
        self._scroll.setFixedWidth(240 if is_narrow else 280)

    def _set_keys(self, keys: curves.Keys) -> None:
        points = {"points": [(key.t, key.value) for key in keys]}
        self.place.set(points if self.canvas.moves_keys else keys[0].easing)

    def _reverse(self) -> None:
        self.place.set(easings.mirrored(self.value))

    def _go_back(self) -> None:
        self.place.workspace.curve_requested.emit(self.place.path[:-1])
