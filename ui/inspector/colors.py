"""The control for colors, in all their forms."""

from typing import Any

from ...editor.values import gradients
from ...engine.model.colors import Gradient
from ..widgets.buttons import HEIGHT, Thumbnail
from ..widgets.color import HexField
from ..widgets.pictures import draw_paint
from .row import Row


class ColorRow(Row):
    folds = True
    hidden_details = ("stops",)

    def set_up(self) -> None:
        self.swatch, self.hex = Thumbnail(), HexField()
        self.hex.setFixedSize(self.fontMetrics().horizontalAdvance("#dddddddd") + 12, HEIGHT)
        self.add(self.swatch, self.hex)
        self.swatch.clicked.connect(self._open)
        self.hex.committed.connect(self.set)
        self.hex.refused.connect(self.place.refuse)

    @property
    def editor(self) -> Any:
        return self.hex if isinstance(self.value, str) else super().editor

    def show_value(self, value: Any) -> None:
        self.swatch.show_value(draw_paint, value)
        if isinstance(value, str):
            self.hex.show_text(value)
            self.show_only(self.swatch, self.hex)
        else:
            self.show_only(self.swatch)

    def _open(self) -> None:
        if isinstance(self.value, Gradient):
            self.place.workspace.curve_requested.emit(self.place.path)
        elif isinstance(self.value, str):
            from ..colors.popup import ColorPopup  # here, since the launch has no need of it

            popup = ColorPopup(self.swatch, self.value, self.place.workspace)
            self.place.follow(popup)
            popup.picked.connect(self.set)
            popup.open()
        else:
            self.set_open(not self.is_open)


class PaintRow(ColorRow):
    has_forms = True

    def forms(self) -> dict[str, Any]:
        forms = list(gradients.FORMS.items())
        allowed = forms[:2] if self.field.kind == "shade" else forms
        return {label: gradients.as_form(self.value, form) for label, form in allowed}

    def choose_form(self, value: Any) -> None:
        super().choose_form(value)
        if isinstance(self.value, Gradient):
            self._open()
        elif self.has_details():
            self.set_open(True)
