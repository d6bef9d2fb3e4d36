"""The control for numbers, in all their forms: single, a range, a size, or over life."""

from typing import Any

from PySide6.QtWidgets import QSizePolicy, QWidget

from ...editor.properties.fields import Field
from ...editor.values import curves
from ...editor.values.snapping import snapped
from ...engine.errors import FieldPath
from ...engine.model.values import Curve, Ramp, ends
from ..widgets.buttons import HEIGHT, Thumbnail
from ..widgets.number import NumberField, format_number
from ..widgets.painting import text_width
from ..widgets.pictures import draw_value
from ..widgets.slider import SliderTrack, fine_step
from .row import Row

_FORMS = {
    "range": (curves.NUMBER, curves.RANGE),
    "value": (curves.NUMBER, curves.RANGE, curves.RAMP, curves.KEYS),
}
_SCRUB_PIXELS = 300
"""A scrub this long covers the slider's range."""


def step_of(field: Field) -> float:
    step = fine_step(field.scale.high - field.scale.low)
    return max(step, 1) if field.kind == "integer" else step


def number_field(field: Field) -> NumberField:
    scale, integer = field.scale, field.kind == "integer"
    widget = NumberField(unit=scale.unit, step=step_of(field), integer=integer, limits=scale.limits)
    widget.setFixedHeight(HEIGHT)
    widget.takes_range = field.kind in _FORMS
    return widget


def _extent(value: Ramp | Curve) -> str:
    """The caption of a curve's thumbnail: its first and last, or least and greatest, values."""
    if isinstance(value, Ramp) and not any(isinstance(e, tuple) for e in (value.start, value.end)):
        return " → ".join(format_number(ends(end)[0]) for end in (value.start, value.end))
    numbers = [end for key in curves.keys_of(value) for end in ends(key.value)]
    return f"{format_number(min(numbers))} to {format_number(max(numbers))}"


class NumberRow(Row):
    folds = True
    hidden_details = ("keys",)

    def set_up(self) -> None:
        scale = self.field.scale
        self.track = SliderTrack(scale.low, scale.high, step_of(self.field))
        self.track.favors_small = scale.low >= 0 and scale.high >= 100 and scale.unit != "°"
        self.number = self._number_field()
        self._low: NumberField | None = None
        self._thumbnail: Thumbnail | None = None
        self._sized_for: tuple[bool, bool] | None = None
        self.add(self.track, self.number)
        self.track.moved.connect(self._slide)
        self.number.committed.connect(self._set_last)
        self.label.began.connect(self._remember)
        self.label.scrubbed.connect(self._scrub)
        self.place.follow(self.track)
        self.place.follow(self.label)

    def _number_field(self) -> NumberField:
        widget = number_field(self.field)
        widget.range_committed.connect(self._set_range)
        widget.refused.connect(self.place.refuse)
        return widget

    @property
    def low(self) -> NumberField:
        """The first of two numbers."""
        if self._low is None:
            self._low = self._number_field()
            self._low.committed.connect(self._set_first)
            self.add(self._low, before=self.track)
        return self._low

    @property
    def thumbnail(self) -> Thumbnail:
        if self._thumbnail is None:
            self._thumbnail = Thumbnail(picture_share=0.5)
            self._thumbnail.clicked.connect(self._open_curve)
            self.add(self._thumbnail)
        return self._thumbnail

    def show_value(self, value: Any) -> None:
        if self.is_mixed and isinstance(value, tuple):
            value = value[1]  # one field, so that a typed number or range is all that is set
        varies, is_pair = isinstance(value, Ramp | Curve), isinstance(value, tuple)
        self.label.scrubs = not varies
        self.label.unit = self.field.scale.unit if is_pair else ""
        if varies:
            self.thumbnail.show_value(draw_value, value, _extent(value))
            self.show_only(self.thumbnail)
            return
        numbers = value if is_pair else (self.track.low if value is None else value,)
        fields = (self.low, self.number) if is_pair else (self.number,)
        slides = value is not None and not (is_pair and self.field.kind == "size")
        for widget, number in zip(fields, numbers, strict=True):
            widget.set_value(number)
        if value is None:  # only in a subclass that `shows_none`
            self.number.show_text("")
        if self._sized_for != (is_pair, slides):
            self._sized_for = is_pair, slides
            self._size(fields, slides)
        self.track.set_values(*numbers)
        self.show_only(*fields, *([self.track] if slides else []))

    def _size(self, fields: tuple[NumberField, ...], slides: bool) -> None:
        is_pair = len(fields) == 2
        width = text_width(self, "-0000" if is_pair else "-000 px/s²") + 12
        for widget in fields:
            widget.shows_unit = not is_pair
            widget.setMinimumWidth(width if slides else 0)
            widget.setMaximumWidth(width if slides else 1000)
            policy = QSizePolicy.Policy.Fixed if slides else QSizePolicy.Policy.Ignored
            widget.setSizePolicy(policy, QSizePolicy.Policy.Fixed)

    def forms(self) -> dict[str, Any]:
        value = self.value
        if self.field.kind == "size":
            is_pair = isinstance(value, tuple)
            single, pair = (value[0], value) if is_pair else (value, (value, value))
            return {"One size": single, "Width and height": pair}
        names = _FORMS.get(self.field.kind, (curves.NUMBER,))
        return {name: curves.as_form(value, name, self.field.scale.limits) for name in names}

    def switch_on(self) -> None:
        """Also selects the new number, so that typing replaces it."""
        super().switch_on()
        if self.number.isVisible():
            self.number.setFocus()
            self.number.selectAll()

    def choose_form(self, value: Any) -> None:
        super().choose_form(value)
        if isinstance(self.value, Ramp | Curve):
            self._open_curve()

    def editor_of(self, keys: FieldPath) -> QWidget:
        return self.number if keys == (1,) else self.editor

    def hints(self) -> list[str]:
        low, high = (format_number(limit) for limit in self.field.scale.limits)
        bounded = all(abs(limit) < 1e6 for limit in self.field.scale.limits)
        unit = self.field.scale.unit
        return [
            f"From {low} to {high} {unit}".strip() + "." if bounded else unit and f"In {unit}.",
            "Type 1..3 for a random range." if self.number.takes_range else "",
        ]

    def _open_curve(self) -> None:
        self.place.workspace.curve_requested.emit(self.place.path)

    def _slide(self, numbers: tuple[float, ...]) -> None:
        self.set(numbers if len(numbers) == 2 else numbers[0])

    def _set_range(self, low: float, high: float) -> None:
        self.set(curves.as_range(low, high))

    def _set_first(self, number: float) -> None:
        # One end pushes the other along, so that either can be typed first.
        last = self.value[1]
        self.set((number, last if self.field.kind == "size" else max(number, last)))

    def _set_last(self, number: float) -> None:
        if self.is_mixed or not isinstance(self.value, tuple):
            self.set(number)
        else:
            first = self.value[0]
            self.set((first if self.field.kind == "size" else min(first, number), number))

    def _remember(self) -> None:
        self._scrubbed_from = self.value

    def _scrub(self, pixels: float) -> None:
        start, scale = self._scrubbed_from, self.field.scale
        if start is None:
            return
        change = pixels / _SCRUB_PIXELS * (scale.high - scale.low)
        change = snapped(change, self.track.step / (1 if self.number.integer else 10))
        if self.field.kind == "size":
            sides = tuple(curves.clamp(side + change, scale.limits) for side in ends(start))
            self.set(sides if isinstance(start, tuple) else sides[0])
        else:
            self.set(curves.shifted(start, change, scale.limits))


class VaryingRow(NumberRow):
    has_forms = True
