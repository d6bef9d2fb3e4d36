"""The column beside the canvas that edits the effect's bake settings."""

from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QPushButton, QWidget

from ...editor.baking import saved_settings
from ...engine.errors import FieldPath
from ...engine.model.bake import Bake
from ...engine.model.describe import describe
from .. import theme
from ..baking.form import BakeForm
from ..widgets.layouts import ScrollColumn, column_of, set_shown
from ..workspace import Workspace

_STARTING_SETTINGS: dict[str, dict[str, Any]] = {
    "Pixel Art": {"pixel_art": True, "alpha_threshold": 0.5, "fps": 12},
    "Smooth Sprite": {},
}
_SECTIONS = ("Frame", "Pixel art", "Transparency", "Time", "Animations")
"""In the order that lets a small screen show the most used. Files are left to the Export dialog."""


def _fields_outside(section: str) -> set[str]:
    """The names of the settings to leave out of a section's form."""
    names, current = {"by_group"}, None
    for name, spec in describe(Bake).items():
        current = spec.section or current
        if current != section:
            names.add(name)
    return names


class _ShortForm(BakeForm):
    folds_rare = True


class SettingsColumn(ScrollColumn):
    """The bake settings' forms, or for an effect that has none, buttons that add some.

    They are not added automatically, so that switching the baked look on does not edit the effect.
    """

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.setFixedWidth(max(310, self.fontMetrics().averageCharWidth() * 46))
        self._forms = [_ShortForm(workspace, _fields_outside(section)) for section in _SECTIONS]
        self.start_buttons = {text: QPushButton(text) for text in _STARTING_SETTINGS}
        self._offer, body = self._make_offer(), QWidget()
        column = column_of(body, 0)
        column.setContentsMargins(6, 0, 4, 0)
        for widget in (self._offer, *self._forms):
            column.addWidget(widget)
        column.addStretch(1)
        self.setWidget(body)
        workspace.document.changed.connect(self._refresh)
        workspace.reveal_requested.connect(self._reveal)
        self._refresh()

    def field(self, name: str) -> QWidget | None:
        """The widget that takes a setting's input, if that setting applies."""
        return next(filter(None, (form.field_at(("bake", name)) for form in self._forms)), None)

    def _make_offer(self) -> QWidget:
        text = "To give this sprite a cell, a frame rate and a palette, start from:"
        offer, label = QWidget(), QLabel(text, wordWrap=True)
        label.setStyleSheet(f"QLabel {{ color: {theme.MUTED}; }}")
        column = column_of(offer, 6)
        column.setContentsMargins(4, 8, 4, 0)
        column.addWidget(label)
        for name, button in self.start_buttons.items():
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # so that Space still plays and pauses
            button.clicked.connect(partial(self._start_from, name))
            column.addWidget(button)
        return offer

    def _start_from(self, name: str, _: bool = False) -> None:
        settings = saved_settings(self._workspace.document.effect).changed(
            **_STARTING_SETTINGS[name]
        )
        self._workspace.set(("bake",), settings, "Add bake settings")

    def _refresh(self) -> None:
        set_shown(self._offer, self._workspace.document.effect.bake is None)

    def _reveal(self, path: FieldPath) -> None:
        if self.isVisible() and path[:1] == ("bake",) and (field := self.field(str(path[-1]))):
            self.ensureWidgetVisible(field)
            field.setFocus()
