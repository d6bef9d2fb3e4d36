"""The editor for a value that follows a curve."""

from functools import partial
from typing import Any

from PySide6.QtCore import QPoint, Qt

from ...editor.values import curves, easings
from ...editor.values.playhead import Playhead
from ...engine.model.easing import Bezier, EasingForm
from ...engine.model.values import Curve, Ramp, ends
from ..inspector.numbers import step_of
from ..widgets.buttons import IconButton, Thumbnail, temporary_menu
from ..widgets.galleries import easing_gallery
from ..widgets.pictures import draw_easing
from ..workspace import Workspace
from .editor import ValueEditor
from .gallery import ValueGallery
from .keys import KeyCanvas
from .plot import Plot


class CurveEditor(ValueEditor):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.plot = Plot()
        self.canvas = canvas = KeyCanvas(self.plot)
        self.time = self.number_field(
            "Where the key is, from 0 to 1", self._set_time, step=0.01, limits=(0, 1)
        )
        self.low = self.number_field(
            "The key's value, or the least that chance gives", self._set_low
        )
        self.high = self.number_field("The most that chance gives", self._set_high)
        self.low.takes_range = True
        self.low.range_committed.connect(self._set_range)
        self.easing = Thumbnail()
        self.easing.setToolTip("The easing after the selected keys, or after all of them")
        self.easing.setMaximumWidth(170)
        self.easing.clicked.connect(self._offer_easings)
        self.snap_button = IconButton("magnet", "Snap to the grid (or hold Shift)")
        self.snap_button.setCheckable(True)
        self.snap_button.toggled.connect(self._set_snap)
        self.reverse_button = IconButton("flip-horizontal", "Flip left to right", self._reverse)
        self.invert_button = IconButton("flip-vertical", "Flip upside down", self._invert)
        self.gallery_button = IconButton("bookmark-outline", "Saved and ready curves")
        self.gallery_button.clicked.connect(self._offer_curves)
        self.add_settings("At", self.time, "Value", self.low, "to", self.high, self.easing, None)
        self.bar.setStretchFactor(self.easing, 10)
        self.add_tools(
            self.gallery_button, self.snap_button, self.reverse_button, self.invert_button
        )
        self.column.addWidget(self.plot, 1)
        self.axis.setContentsMargins(46, 0, 12, 0)
        self.column.addWidget(self.axis)
        canvas.extra_shortcuts = self.clipboard_shortcuts()
        canvas.edited.connect(self._set_keys)
        canvas.selection_changed.connect(self._show_selection)
        canvas.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        canvas.customContextMenuRequested.connect(self._offer_commands)
        self.place.follow(canvas)

    def refresh(self, is_other: bool) -> None:
        canvas, scale = self.canvas, self.field.scale
        canvas.limits, canvas.useful = scale.limits, (scale.low, scale.high)
        for widget in (self.low, self.high):
            widget.limits, widget.step = scale.limits, step_of(self.field)
        if is_other:
            canvas.selection = {0}
        canvas.show_value(self.value)
        if is_other:
            canvas.fit()

    def show_playhead(self, playhead: Playhead) -> None:
        self.canvas.show_playhead(playhead)

    def _offer_curves(self) -> None:
        current, ready = Curve(keys=self.canvas.keys), curves.ready_curves()
        gallery = ValueGallery(self.gallery_button, current, ready, self.place.workspace)
        gallery.picked.connect(self._use_curve)
        gallery.open()

    def _use_curve(self, curve: Curve) -> None:
        if self._set_keys(curve.keys):
            self.canvas.fit()

    def _segments(self) -> list[int]:
        """The keys whose easing the gallery sets. The last key stands for the one before it."""
        last = max(len(self.canvas.keys) - 2, 0)
        return sorted({min(index, last) for index in self.canvas.selection or range(last + 1)})

    def _show_selection(self) -> None:
        keys, chosen = self.canvas.keys, self.canvas.selection
        for widget in (self.time, self.low, self.high):
            widget.setEnabled(bool(chosen))
            widget.show_text("")
        if chosen:
            key = keys[min(chosen)]
            for widget, number in zip(
                (self.time, self.low, self.high), (key.t, *ends(key.value)), strict=True
            ):
                widget.set_value(number)
        easing = keys[self._segments()[0]].easing
        self.easing.show_value(draw_easing, easing, easings.label(easing))

    def _set_keys(self, keys: curves.Keys) -> bool:
        return self.place.set(curves.from_keys(keys, self.value))

    def _set_time(self, t: float) -> None:
        keys, chosen = self.canvas.keys, self.canvas.selection
        if chosen:
            keys, chosen = curves.moved(
                keys, chosen, t - keys[min(chosen)].t, 0, self.canvas.limits
            )
            self._set_keys(keys)
            self.canvas.select(chosen)

    def _set_range(self, low: float, high: float) -> None:
        value = curves.as_range(low, high)
        self._set_keys(curves.changed(self.canvas.keys, self.canvas.selection, value=value))

    def _set_low(self, number: float) -> None:
        is_single = self.low.value() == self.high.value()
        self._set_range(number, number if is_single else max(number, self.high.value()))

    def _set_high(self, number: float) -> None:
        self._set_range(min(number, self.low.value()), number)

    def _set_snap(self, snaps: bool) -> None:
        self.canvas.snaps = snaps

    def _reverse(self) -> None:
        self._set_keys(curves.flipped_in_time(self.canvas.keys))

    def _invert(self) -> None:
        self._set_keys(curves.flipped_in_value(self.canvas.keys))

    def _offer_easings(self) -> None:
        gallery = easing_gallery(self.easing, self.canvas.keys[self._segments()[0]].easing)
        gallery.picked.connect(self._set_easing)
        gallery.open()

    def _set_easing(self, easing: Any) -> None:
        done = self._set_keys(curves.changed(self.canvas.keys, self._segments(), easing=easing))
        if done and isinstance(easing, EasingForm) and not isinstance(easing, Bezier):
            self._open_easing()

    def _open_easing(self) -> None:
        within = ("keys", self._segments()[0]) if isinstance(self.value, Curve) else ()
        self.place.workspace.curve_requested.emit((*self.place.path, *within, "easing"))

    def _offer_commands(self, pixel: QPoint) -> None:
        menu, canvas = temporary_menu(self), self.canvas
        menu.addAction("Add a key here\tDouble-click", partial(canvas.add_at, pixel.toPointF()))
        menu.addAction("Delete selected keys\tDel", canvas.delete).setEnabled(
            bool(canvas.selection)
        )
        menu.addAction("Edit the easing", self._open_easing).setEnabled(
            isinstance(self.value, Ramp | Curve)
        )
        menu.addAction("Fit the view\tF", canvas.fit)
        menu.popup(canvas.mapToGlobal(pixel))
