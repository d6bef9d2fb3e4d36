"""What the panels of one window share, and how they reach each other."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QColor

from ..editor.document import Document, Select
from ..editor.layers.listing import Listing
from ..editor.preview.playback import Playback
from ..editor.properties.fields import in_words
from ..editor.references import side_effects
from ..engine import Effect, EffectError
from ..engine.errors import FieldPath
from . import theme


class Workspace(QObject):
    refused = Signal(str)
    """An edit was refused, for this reason. The window shows it, as plain text."""
    noted = Signal(str)
    """An edit did more than was asked, as this says. The window shows it too."""
    reveal_requested = Signal(object)
    """The inspector should scroll to the field at this path."""
    curve_requested = Signal(object)
    """The curve, gradient or easing at this path should open in the curve panel."""
    layer_menu_requested = Signal(object)
    """The menu of commands for the selected layers should open at this point of the screen."""

    def __init__(self, effect: Effect | None = None, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.document = Document(effect, self)
        self.listing = Listing(self.document, self)  # first, so that its rows are never stale
        self.playback = Playback(self.document, self)

    def layer_color(self, index: int) -> QColor:
        """The color that stands for a layer in the list, the timeline and the plots."""
        return theme.layer_color(self.document.layer_colors[index])

    def set(self, path: FieldPath, value: Any, label: str = "") -> bool:
        """Changes a field, in all selected layers that share it. Says whether that was allowed."""
        return self._attempt(lambda: self.document.set(path, value, label))

    def edit(self, label: str, change: Callable[[Effect], Effect], select: Select = None) -> bool:
        """Applies any change, such as one from `edits`, and says whether that was allowed."""
        document = self.document
        return self._attempt(lambda: document.apply(label, change(document.effect), select))

    def edit_slowly(self, label: str, caption: str, change: Callable[[Effect], Effect]) -> bool:
        """For a change that may take seconds, as reading an image may. It can be canceled."""
        from .widgets.waiting import wait_for  # here, since the launch has no need of it

        before = self.document.effect
        try:
            after = wait_for(caption, lambda: change(before))
        except EffectError as error:
            self.refuse(error)
            return False
        if after is not None and self.document.effect is not before:  # as a reload does
            self.refused.emit(f"{label} was not done, since the effect changed meanwhile.")
            return False
        return after is not None and self.edit(label, lambda _: after)

    def refuse(self, error: EffectError) -> None:
        self.refused.emit(in_words(self.document.effect, error))

    def _attempt(self, action: Callable[[], None]) -> bool:
        before = self.document.effect
        try:
            action()
        except EffectError as error:
            self.refuse(error)
            return False
        if note := side_effects(before, self.document.effect):
            self.noted.emit(note)
        return True
