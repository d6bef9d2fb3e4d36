"""Resize, Retime and Shift Hue: one number, which the preview follows as it changes."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QHBoxLayout, QLabel, QVBoxLayout, QWidget

from ...editor.variations.transforms import resize, retime, shift_hue
from ...engine import Effect, Slider
from ..widgets.number import NumberField
from ..widgets.slider import Track
from ..workspace import Workspace


class _Transform(NamedTuple):
    help: str
    slider: Slider
    neutral: float
    apply: Callable[[Effect, float], Effect]


_PERCENT = Slider(10, 300, "%", (1, 10_000))
_TRANSFORMS = {
    "Resize": _Transform(
        "Scales every distance, speed and sprite. The timing stays the same.",
        _PERCENT,
        100,
        lambda effect, percent: resize(effect, percent / 100),
    ),
    "Retime": _Transform(
        "The same particles on the same paths. At 200% they take twice as long.",
        _PERCENT,
        100,
        lambda effect, percent: retime(effect, percent / 100),
    ),
    "Shift Hue": _Transform(
        "Turns every color around the color wheel. Images keep their own colors.",
        Slider(-180, 180, "°", (-360, 360)),
        0,
        shift_hue,
    ),
}


class TransformDialog(QDialog):
    def __init__(self, workspace: Workspace, name: str, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(name)
        self._workspace, self._transform = workspace, _TRANSFORMS[name]
        self._original = workspace.document.effect
        slider = self._transform.slider
        self.track = Track(slider.low, slider.high, 1)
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
        layout.addWidget(buttons)
        self.setMinimumWidth(380)

        self.track.moved.connect(self._slide)
        self.field.committed.connect(self._preview)
        self.field.refused.connect(self._hint.setText)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        workspace.document.begin_gesture(name.capitalize())
        self._preview(self._transform.neutral)
        self.field.setFocus()
        self.field.selectAll()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if window := self.parentWidget():  # low down, where it does not hide the preview
            room = window.size() - self.size()
            self.move(window.mapToGlobal(QPoint(room.width() // 2, max(room.height() - 70, 0))))

    def done(self, result: int) -> None:
        document = self._workspace.document
        if result:
            self.field.commit()
            document.end_gesture()
        else:
            self.field.revert()
            document.cancel_gesture()
        super().done(result)

    def _slide(self, values: tuple[float]) -> None:
        self._preview(values[0])

    def _preview(self, amount: float) -> None:
        transform, original = self._transform, self._original
        is_neutral = amount == transform.neutral
        if self._workspace.edit(
            "", lambda _: original if is_neutral else transform.apply(original, amount)
        ):
            self._hint.setText(transform.help)
            self.track.set_values(amount)
            self.field.set_value(amount)
