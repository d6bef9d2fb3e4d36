"""The editor for a gradient."""

from typing import Any

from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout

from ...editor.values import curves, gradients
from ...editor.values.playhead import Playhead
from ...engine.model.colors import Gradient, Stop, rgba
from ..colors.popup import ColorPopup
from ..widgets.buttons import HEIGHT, IconButton, Thumbnail
from ..widgets.color import ColorPicker, HexField
from ..widgets.pictures import draw_paint
from ..workspace import Workspace
from .editor import ValueEditor
from .gallery import ValueGallery
from .stops import StopBar


class GradientEditor(ValueEditor):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.stops, self.picker, self.hex = StopBar(), ColorPicker(), HexField()
        share: dict[str, Any] = {"step": 0.01, "limits": (0, 1)}
        self.time = self.number_field(
            "Where the stop is, from 0 to 1", self.stops.move_selected, **share
        )
        self.alpha = self.number_field("The stop's opacity, from 0 to 1", self._set_alpha, **share)
        self.hex.setFixedSize(self.fontMetrics().horizontalAdvance("#dddddddd") + 12, HEIGHT)
        self.step_button = IconButton("stairs", "Hold this color until the next stop")
        self.step_button.setCheckable(True)
        self.step_button.clicked.connect(self._set_stepped)
        self.delete_button = IconButton("delete-outline", "Remove this stop", self.stops.delete)
        self.ramps_button = IconButton("bookmark-outline", "Saved and ready gradients")
        self.ramps_button.clicked.connect(self._offer_ramps)
        self.swatch = Thumbnail()
        self.swatch.setFixedWidth(36)
        self.swatch.setToolTip("The stop's color: swatches, a palette, numbers and an eyedropper")
        self.swatch.clicked.connect(self._offer_colors)
        self.reverse_button = IconButton("flip-horizontal", "Flip left to right", self._reverse)
        self.spread_button = IconButton(
            "distribute-horizontal-center", "Space evenly", self._spread
        )
        self.add_settings("At", self.time, self.swatch, self.hex, "Alpha", self.alpha)
        self.add_settings(self.step_button, self.delete_button, None)
        self.add_tools(self.ramps_button, self.reverse_button, self.spread_button)
        self.picker.setMaximumWidth(220)
        line = QHBoxLayout()
        line.setSpacing(8)
        self.axis.setContentsMargins(9, 0, 9, 0)
        bar = QVBoxLayout()
        bar.setSpacing(0)
        bar.addWidget(self.stops, 1)
        bar.addWidget(self.axis)
        line.addLayout(bar, 2)
        line.addWidget(self.picker, 1)
        self.column.addLayout(line, 1)
        self.stops.extra_shortcuts = self.clipboard_shortcuts()
        self.stops.edited.connect(self._set_stops)
        self.stops.selection_changed.connect(self._show_stop)
        self.picker.picked.connect(self._set_color)
        self.hex.committed.connect(self._set_color)
        self.hex.refused.connect(self.place.refuse)
        self.place.follow(self.stops)
        self.place.follow(self.picker)

    @property
    def _stop(self) -> Stop:
        return self.stops.stops[self.stops.selected]

    def refresh(self, is_other: bool) -> None:
        if is_other:
            self.stops.selected = 0
        self.stops.show_stops(gradients.stops_of(self.value))

    def show_playhead(self, playhead: Playhead) -> None:
        self.stops.show_playhead(playhead)

    def set_narrow(self, is_narrow: bool) -> None:
        super().set_narrow(is_narrow)
        self.picker.setHidden(is_narrow)

    def _offer_colors(self) -> None:
        popup = ColorPopup(self.swatch, self._stop.color, self.place.workspace)
        self.place.follow(popup)
        popup.picked.connect(self._set_color)
        popup.open()

    def _show_stop(self) -> None:
        stop = self._stop
        self.time.set_value(stop.t)
        self.alpha.set_value(round(rgba(stop.color)[3], 2))
        self.hex.show_text(stop.color)
        self.swatch.show_value(draw_paint, stop.color)
        self.picker.set_color(stop.color)
        self.step_button.setChecked(stop.stepped)

    def _set_stops(self, stops: gradients.Stops) -> None:
        self.place.set(gradients.with_stops(stops, self.value))

    def _change_stop(self, **changes: Any) -> None:
        self._set_stops(curves.changed(self.stops.stops, {self.stops.selected}, **changes))

    def _set_color(self, color: str) -> None:
        self._change_stop(color=color)

    def _set_alpha(self, alpha: float) -> None:
        self._change_stop(color=gradients.with_alpha(self._stop.color, alpha))

    def _set_stepped(self, stepped: bool) -> None:
        self._change_stop(stepped=stepped)

    def _reverse(self) -> None:
        self._set_stops(gradients.flipped(self.stops.stops))

    def _spread(self) -> None:
        self._set_stops(gradients.spread(self.stops.stops))

    def _offer_ramps(self) -> None:
        current, ready = Gradient(stops=self.stops.stops), gradients.ready_ramps()
        gallery = ValueGallery(self.ramps_button, current, ready, self.place.workspace)
        gallery.picked.connect(self._use_ramp)
        gallery.open()

    def _use_ramp(self, ramp: Gradient) -> None:
        self._set_stops(ramp.stops)
