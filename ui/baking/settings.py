"""The form for the bake settings."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox

from ...editor.baking import saved_settings
from ...engine import Effect
from ...engine.model.bake import Bake
from ..inspector.form import ModelForm
from ..widgets.layouts import ScrollColumn
from ..workspace import Workspace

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
        if isinstance(formats := self.form.field_at(("bake", "format")), QComboBox):
            for index, label in enumerate(_FORMAT_LABELS):
                formats.setItemText(index, label)
        self.draft.document.changed.connect(self.changed)

    @property
    def value(self) -> Bake:
        return self.draft.document.get(("bake",))
