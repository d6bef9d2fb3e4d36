"""The form for the bake settings."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox

from ...editor.baking import saved_settings
from ...engine import Effect
from ...engine.model.bake import Bake
from ..inspector.form import ModelForm
from ..inspector.row import Row
from ..widgets.layouts import ScrollColumn
from ..workspace import Workspace

_AUTOMATIC = ("columns", "frames", "size", "zoom", "supersample")
_FORMAT_LABELS = ("Sprite sheet", "PNG sequence", "GIF", "APNG", "WebP")


class SettingsPanel(ScrollColumn):
    """It edits a draft, so that merely looking at the settings leaves the effect unchanged."""

    changed = Signal()

    def __init__(self, effect: Effect) -> None:
        super().__init__()
        self.setFixedWidth(max(330, self.fontMetrics().averageCharWidth() * 50))
        self.draft = Workspace(
            effect.changed(emitters=(), rehearsal=(), bake=saved_settings(effect)), self
        )
        self.form = ModelForm(self.draft, ("bake",))
        self.setWidget(self.form)
        for name in _AUTOMATIC:
            row = self.form.control_at(("bake", name))
            if isinstance(row, Row) and row.unset_button:
                row.unset_button.setText("Automatic")
        if isinstance(formats := self.form.field_at(("bake", "format")), QComboBox):
            for index, label in enumerate(_FORMAT_LABELS):
                formats.setItemText(index, label)
        self.draft.document.changed.connect(self._hide_idle_rows)
        self.draft.document.changed.connect(self.changed)
        self._hide_idle_rows()

    @property
    def value(self) -> Bake:
        return self.draft.document.get(("bake",))

    def _hide_idle_rows(self) -> None:
        bake = self.value
        is_placed = bake.size and not bake.fit
        matters = {
            "columns": bake.format == "sheet",
            "padding": bake.format == "sheet",
            "quality": bake.format == "webp",
            "fit": bake.size,
            "zoom": is_placed or not bake.size,
            "center_x": is_placed,
            "center_y": is_placed,
            "supersample": not bake.pixel_art,
            "alpha": not bake.is_animation,
            "dither": bake.palette or bake.alpha_threshold is not None or bake.format == "gif",
        }
        for section in self.form.sections:
            section.body.left_out = [name for name, shown in matters.items() if not shown]
        self.form.refresh()
