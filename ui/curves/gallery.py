"""A gallery of the user's own curves or gradients and of ready ones. It also saves and removes."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractButton, QHBoxLayout, QLineEdit, QPushButton

from ...editor.values.saved import Saved, save_value, saved_values
from ...engine import EffectError
from ...engine.model.colors import Gradient
from ...engine.model.values import Curve
from ..widgets.messages import ask, reason_of
from ..widgets.painting import drawn_icon
from ..widgets.picker import Option, Picker
from ..widgets.pictures import draw_paint, draw_value
from ..workspace import Workspace


class ValueGallery(Picker):
    """A pop-up of saved and ready values.

    A click on `anchor` must open it, since that is how it reopens after a save or a removal.
    """

    def __init__(
        self,
        anchor: QAbstractButton,
        current: Curve | Gradient,
        ready: Mapping[str, Curve | Gradient],
        workspace: Workspace,
    ) -> None:
        is_curve = isinstance(current, Curve)
        size, draw = (QSize(110, 40), draw_value) if is_curve else (QSize(110, 26), draw_paint)
        own, problems = saved_values(type(current))
        entries = [*((saved.name, saved.value) for saved in own), *ready.items()]
        options = [
            Option(name, value, "", drawn_icon(size, draw, value), is_removable=index < len(own))
            for index, (name, value) in enumerate(entries)
        ]
        super().__init__(anchor, options, current, size, columns=3)
        self._button, self._workspace, self._current, self._own = anchor, workspace, current, own
        noun = "curve" if is_curve else "gradient"
        self.name = QLineEdit(placeholderText=f"Name the present {noun}", maxLength=60)
        self.save_button = QPushButton("Save")
        self.save_button.clicked.connect(self._save)
        line = QHBoxLayout()
        line.addWidget(self.name)
        line.addWidget(self.save_button)
        self.column.addLayout(line)
        self.removal_requested.connect(self._remove)
        self._unnamed = f"My {noun}"
        if problems:
            workspace.refused.emit(f"A saved {noun} is left out. {problems[0]}")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_enter = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if is_enter and self.focusWidget() in (self.name, self.save_button):
            self._save()
        else:
            super().keyPressEvent(event)

    def _save(self) -> None:
        try:
            save_value(self.name.text().strip() or self._unnamed, self._current)
        except EffectError as error:
            self._workspace.refused.emit(f"It was not saved. {error}")
        else:
            self.close()
            self._button.click()

    def _remove(self, index: int) -> None:
        self.close()
        remove = partial(_remove_if_sure, self._own[index], self._button, self._workspace)
        QTimer.singleShot(0, self._button, remove)


def _remove_if_sure(saved: Saved, button: QAbstractButton, workspace: Workspace) -> None:
    detail = "Effects that use it keep it. This cannot be undone."
    if ask(button, f"Remove “{saved.name}”?", detail, no="Remove") == "Remove":
        try:
            saved.file.unlink(missing_ok=True)
        except OSError as error:
            workspace.refused.emit(f"“{saved.name}” was not removed: {reason_of(error)}")
    button.click()
