"""Asks what to call a preset, and saves it in the user's library."""

from pathlib import Path

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFormLayout, QLineEdit, QWidget

from ...editor.library.entries import preset_path, save_preset
from ...engine import Effect, EffectError
from ..widgets.messages import ask, tell


class PresetDialog(QDialog):
    def __init__(self, effect: Effect, folder: Path, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Save as Preset")
        self._effect, self._folder = effect, folder
        self.name = QLineEdit(effect.name, maxLength=200, placeholderText="Blue torch")
        self.description = QLineEdit(effect.description, placeholderText="What it is for")
        self.tags = QLineEdit(", ".join(effect.tags), placeholderText="fire, loop")
        self.name.selectAll()
        self.description.setCursorPosition(0)
        standard = QDialogButtonBox.StandardButton
        buttons = QDialogButtonBox(standard.Save | standard.Cancel)
        buttons.accepted.connect(self._save)
        buttons.rejected.connect(self.reject)
        self._save_button = buttons.button(standard.Save)
        self.name.textChanged.connect(self._require_name)
        self._require_name()
        form = QFormLayout(self)
        form.addRow("Name", self.name)
        form.addRow("Description", self.description)
        form.addRow("Tags", self.tags)
        form.addRow(buttons)
        self.setMinimumWidth(420)

    def _require_name(self) -> None:
        self._save_button.setEnabled(bool(self.name.text().strip()))

    def _save(self) -> None:
        name = self.name.text().strip()
        path = preset_path(self._folder, name)
        headline = f"Your library already has “{path.name}”."
        if path.exists() and ask(self, headline, "", no="Replace") != "Replace":
            return
        tags = dict.fromkeys(tag.strip() for tag in self.tags.text().split(",") if tag.strip())
        try:
            described = self._effect.changed(
                name=name, description=self.description.text().strip(), tags=tuple(tags)
            )
            save_preset(described, self._folder)
        except (EffectError, OSError) as error:
            tell(self, "The preset was not saved.", str(error))
        else:
            self.accept()
