"""The column beside the canvas, for an effect that has triggers or parameters."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QPushButton, QSizePolicy, QWidget

from ...engine import EffectError
from ...engine.model.directing import STOP
from .. import theme
from ..widgets.buttons import TextButton, plain_tip
from ..widgets.layouts import ScrollColumn, column_of
from ..widgets.messages import plain_action_text
from ..workspace import Workspace
from .parameters import ColorParameterControl, NumberParameterControl, ParameterControl


class DirectingPanel(ScrollColumn):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._playback = workspace, workspace.playback
        self.setFixedWidth(self.fontMetrics().horizontalAdvance("0" * 22) + 16)
        self.buttons: dict[str, QPushButton] = {}
        self.rows: dict[str, ParameterControl] = {}
        self._built_for: object = None
        self._shown: object = None
        workspace.document.changed.connect(self._refresh)
        self._playback.controls_changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        effect, playback = self._workspace.document.effect, self._playback
        kinds = [(each.name, each.is_color, each.min, each.max) for each in effect.parameters]
        if self._built_for != (effect.triggers, kinds):
            self._built_for, self._shown = (effect.triggers, kinds), None
            self._build()
        self.keep_button.setVisible(bool(playback.last_presses))
        self.keep_button.setText("Keep as Cues" if playback.last_presses[1:] else "Keep as Cue")
        if self._shown != (effect.parameters, playback.stage.values):  # or typing would be lost
            self._shown = effect.parameters, playback.stage.values
            for row in self.rows.values():
                row.refresh()

    def _build(self) -> None:
        effect, body = self._workspace.document.effect, QWidget()
        column = column_of(body, 4)
        column.setContentsMargins(8, 6, 8, 6)
        self.rows = {}
        for index, parameter in enumerate(effect.parameters):
            control = ColorParameterControl if parameter.is_color else NumberParameterControl
            self.rows[parameter.name] = control(self._workspace, index)
        self.buttons = {name: self._button(name) for name in (*effect.triggers, STOP)}
        self.keep_button = TextButton("Keep as Cue", "flag-plus-outline")
        self.keep_button.setToolTip("Add what you pressed to the timeline, to fire by itself")
        self.keep_button.clicked.connect(self._keep)
        # The button that comes and goes is last, so that nothing moves under the pointer.
        widgets = [_heading("Parameters"), *self.rows.values()] if self.rows else []
        for widget in (*widgets, _heading("Triggers"), *self.buttons.values(), self.keep_button):
            column.addWidget(widget)
        column.addStretch()
        if old := self.takeWidget():
            old.deleteLater()  # one of its own controls may be making this change
        self.setWidget(body)

    def _button(self, trigger: str) -> QPushButton:
        is_stop = trigger == STOP
        button = QPushButton("Stop" if is_stop else plain_action_text(trigger))
        button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        button.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # so that Space still plays and pauses
        action = "End the effect" if is_stop else f"Fire the trigger {trigger}"
        button.setToolTip(plain_tip(f"{action}, as a game would"))
        button.clicked.connect(partial(self._press, trigger))
        return button

    def _press(self, trigger: str, _: bool = False) -> None:
        self._playback.press(trigger)

    def _keep(self) -> None:
        try:
            self._playback.keep_presses()
        except EffectError as error:
            self._workspace.refuse(error)


def _heading(text: str) -> QLabel:
    label = QLabel(text, indent=0)
    label.setStyleSheet(f"QLabel {{ color: {theme.MUTED}; padding-top: 4px; }}")
    return label
