"""A field for one number, whatever the user's decimal mark."""

import math
import re

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from ...engine.errors import brief
from .. import theme
from .painting import text_width
from .text import TextField


def parse_number(text: str, unit: str = "") -> float:
    """Reads 1.5 and 1,5 alike. The unit may follow. Raises `ValueError` with the reason."""
    digits = text.strip().removesuffix(unit).strip().replace("−", "-")
    if re.fullmatch(r"[-+]?[1-9]\d{0,2},000", digits):
        whole = digits.partition(",")[0]
        raise ValueError(f"{brief(text)} could mean two things: write {whole} or {whole}000")
    try:
        number = float(digits.replace(",", "."))
    except ValueError:
        number = math.nan
    if not math.isfinite(number):
        raise ValueError(f"{brief(text)} is not allowed: it should be a number, such as 1.5")
    return number


def format_number(number: float) -> str:
    return f"{number:.0f}" if abs(number) >= 1e5 else f"{number + 0:.6g}"


class NumberField(TextField):
    """Up, Down and the wheel (with focus) add `step`: ten with Shift, a tenth with Alt.

    It shows only what `set_value` gives it, so the owner answers `committed` by calling that.
    """

    committed = Signal(float)
    range_committed = Signal(float, float)
    """Two numbers were typed, as in 1..3. Only if `takes_range` is set."""
    cleared = Signal()
    """The text was deleted. Only if `may_be_empty` is set."""
    refused = Signal(str)

    def __init__(
        self,
        parent: QWidget | None = None,
        *,
        unit: str = "",
        step: float = 1.0,
        integer: bool = False,
        limits: tuple[float, float] = (-math.inf, math.inf),
    ) -> None:
        super().__init__(parent)
        self.unit, self.step, self.integer, self.limits = unit, step, integer, limits
        self.takes_range, self.may_be_empty, self.shows_unit = False, False, True
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.set_value(0)

    def value(self) -> float:
        return self._value

    def set_value(self, value: float) -> None:
        self._value = value
        self.show_text(format_number(value))

    def accept_text(self, text: str) -> None:
        if self.may_be_empty and not text.strip():
            self.cleared.emit()
            return
        pieces = re.split(r"\.{2,}| to ", text, maxsplit=1) if self.takes_range else [text]
        try:
            numbers = sorted(self._checked(parse_number(piece, self.unit)) for piece in pieces)
        except ValueError as error:
            self.refused.emit(str(error))
        else:
            (self.committed if len(numbers) == 1 else self.range_committed).emit(*numbers)

    def leaves_to_window(self, event: QKeyEvent) -> bool:
        # No number starts with these, so Space still plays and pauses after typing one.
        return (
            event.text() == " "
            or (event.text().isalpha() and not event.modifiers())
            or super().leaves_to_window(event)
        )

    def _checked(self, number: float) -> float:
        low, high = self.limits
        if self.integer and not number.is_integer():
            allowed = "a whole number"
        elif not low <= number <= high:
            allowed = f"from {low:.10g} to {high:.10g} {self.unit}".strip()
        else:
            return number
        raise ValueError(f"{number:.10g} is not allowed: it should be {allowed}")

    def _nudge(self, direction: int, modifiers: Qt.KeyboardModifier) -> None:
        self.commit()
        step = self.step * (10 if modifiers & Qt.KeyboardModifier.ShiftModifier else 1)
        if modifiers & Qt.KeyboardModifier.AltModifier and not self.integer:
            step /= 10
        low, high = self.limits
        self.committed.emit(min(max(round(self._value + direction * step, 9), low), high))
        self.selectAll()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self._nudge(1 if event.key() == Qt.Key.Key_Up else -1, event.modifiers())
        else:
            super().keyPressEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.hasFocus() and event.angleDelta().y():
            self._nudge(1 if event.angleDelta().y() > 0 else -1, event.modifiers())
        else:
            event.ignore()

    def sizeHint(self) -> QSize:
        width = text_width(self, "-0000 px/s") + 12
        return QSize(width, super().sizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        has_unit = self.unit and self.shows_unit and self.text()
        if has_unit and text_width(self, f"{self.text()} {self.unit}") + 12 <= self.width():
            with QPainter(self) as painter:
                painter.setPen(QColor(theme.FAINT))
                right = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
                painter.drawText(self.rect().adjusted(0, 0, -5, 0), right, self.unit)
