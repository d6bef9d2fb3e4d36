"""The Resize, Retime and Shift Hue dialogs. Each has one number, which is previewed live."""

from collections.abc import Callable, Collection
from typing import NamedTuple

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QHBoxLayout,
    QLabel,
    QRadioButton,
    QVBoxLayout,
    QWidget,
)

from ...editor.variations import transforms
from ...engine import Effect, Slider
from ..widgets.number import NumberField
from ..widgets.slider import SliderTrack
from ..workspace import Workspace


class _Transform(NamedTuple):
    help: str
    slider: Slider
    neutral: float
    divisor: float
    """The number in the field is divided by this for the functions, as 150% becomes 1.5."""
    of_effect: Callable[[Effect, float], Effect]
    of_layers: Callable[[Effect, float, Collection[int]], Effect]


_PERCENT = Slider(10, 300, "%", (1, 10_000))
_TRANSFORMS = {
    "Resize": _Transform(
        "Scales every distance, speed and sprite. The timing stays the same.",
        _PERCENT,
        100,
        100,
        transforms.resize,
        transforms.resize_layers,
    ),
    "Retime": _Transform(
        "The same particles on the same paths. At 200% they take twice as long.",
        _PERCENT,
        100,
        100,
        transforms.retime,
        transforms.retime_layers,
    ),
    "Shift Hue": _Transform(
        "Turns every color around the color wheel. Images keep their own colors.",
        Slider(-180, 180, "°", (-360, 360)),
        0,
        1,
        transforms.shift_hue,
        transforms.shift_layers_hue,
    ),
}


class TransformDialog(QDialog):
    def __init__(self, workspace: Workspace, name: str, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(name)
        self._workspace, self._transform = workspace, _TRANSFORMS[name]
        self._original = workspace.document.effect
        self._was_refused = False
        slider = self._transform.slider
        self.track = SliderTrack(slider.low, slider.high, 1)
        self.field = NumberField(unit=slider.unit, limits=slider.limits)
        self.field.setMaximumWidth(80)
        self._hint = QLabel(wordWrap=True, textFormat=Qt.TextFormat.PlainText)
        standard = QDialogButtonBox.StandardButton
        buttons = QDialogButtonBox(standard.Ok | standard.Cancel)
        row = QHBoxLayout()
        row.addWidget(self.track)
        row.addWidget(self.field)
        layout = QVBoxLayout(self)
        layout.addWidget(self._hint)
        layout.addLayout(row)
        layout.addLayout(self._make_scope())
        layout.addWidget(buttons)
        self.setMinimumWidth(380)

        self.track.moved.connect(self._slide)
        self.field.committed.connect(self._preview)
        self.field.refused.connect(self._refuse)
        self.field.returnPressed.connect(self.accept)
        self.selection_button.toggled.connect(self._change_scope)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        workspace.document.begin_gesture(name.capitalize())
        self._preview(self._transform.neutral)
        self.field.setFocus()
        self.field.selectAll()

    def _make_scope(self) -> QHBoxLayout:
        """Builds the choice between the whole effect and the selected layers.

        One layer is always selected, so the selection is the default only if it is a group or
        several.
        """
        selection = self._workspace.document.whole_selection
        self._layers, count = selection.layers, len(selection.layers)
        self.effect_button = QRadioButton("Whole effect")
        label = f"{count} selected layers" if count > 1 else "Selected layer"
        self.selection_button = QRadioButton(label)
        self.selection_button.setEnabled(count > 0)
        is_chosen = (count > 1 or selection.groups) and count < len(self._original.emitters)
        (self.selection_button if is_chosen else self.effect_button).setChecked(True)
        row = QHBoxLayout()
        row.addWidget(self.effect_button)
        row.addWidget(self.selection_button)
        row.addStretch()
        return row

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if window := self.parentWidget():  # low down, where it does not hide the preview
            room = window.size() - self.size()
            self.move(window.mapToGlobal(QPoint(room.width() // 2, max(room.height() - 70, 0))))

    def accept(self) -> None:
        """Closes the dialog, unless the last value was refused: then it first shows the reason."""
        self.field.commit()
        if not self._was_refused:
            super().accept()
        self._was_refused = False

    def _refuse(self, reason: str) -> None:
        self._was_refused = True
        self._hint.setText(reason)

    def done(self, result: int) -> None:
        document = self._workspace.document
        if result:
            document.end_gesture()
        else:
            self.field.revert()
            document.cancel_gesture()
        super().done(result)

    def _slide(self, values: tuple[float]) -> None:
        self._preview(values[0])

    def _change_scope(self) -> None:
        self._preview(self.field.value())

    def _transformed(self, amount: float) -> Effect:
        transform, original = self._transform, self._original
        if amount == transform.neutral:
            return original
        if self.selection_button.isChecked():
            return transform.of_layers(original, amount / transform.divisor, self._layers)
        return transform.of_effect(original, amount / transform.divisor)

    def _preview(self, amount: float) -> None:
        self._was_refused = not self._workspace.edit("", lambda _: self._transformed(amount))
        if not self._was_refused:
            self._hint.setText(self._transform.help)
            self.track.set_values(amount)
            self.field.set_value(amount)
