"""A control's link to the field that it edits."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from PySide6.QtWidgets import QApplication

from ...editor import edits
from ...editor.properties import snippets
from ...editor.properties.mixed import differ
from ...engine import Effect, EffectError
from ...engine.errors import FieldPath, explained
from ...engine.model.base import Model
from ...engine.model.describe import title
from ..widgets.dragging import Draggable
from ..workspace import Workspace

if TYPE_CHECKING:
    from ..colors.popup import ColorPopup


class Place:
    """A path into the document, with the edits that a control makes there.

    It is relative to the place above it. So when another layer is selected, changing the keys of
    the top one points all the controls at that layer.
    """

    def __init__(self, workspace: Workspace, keys: FieldPath, above: "Place | None" = None) -> None:
        self.workspace, self.keys, self._above = workspace, keys, above

    def child(self, key: str | int) -> "Place":
        return Place(self.workspace, (key,), self)

    @property
    def path(self) -> FieldPath:
        return (*self._above.path, *self.keys) if self._above else self.keys

    @property
    def effect(self) -> Effect:
        return self.workspace.document.effect

    @property
    def owner(self) -> Any:
        """The model that has this field."""
        return edits.get_at(self.effect, self.path[:-1])

    @property
    def layer_name(self) -> str | None:
        return _layer_name(self.effect, self.path)

    @property
    def shared_paths(self) -> list[FieldPath]:
        """This place, and the same one in the other selected layers that have it."""
        return self.workspace.document.shared_paths(self.path)

    @property
    def is_mixed(self) -> bool:
        """Whether the selected layers differ here."""
        paths = self.shared_paths
        return len(paths) > 1 and differ([edits.get_at(self.effect, path) for path in paths])

    @property
    def noun(self) -> str:
        """The field's name, for undo labels."""
        return title(next(key for key in reversed(self.path) if isinstance(key, str))).lower()

    def set(self, value: Any, verb: str = "Change") -> bool:
        return self.workspace.set(self.path, value, f"{verb} {self.noun}")

    def edit(self, label: str, change: Callable[..., Effect], *arguments: Any) -> bool:
        """Applies a function of (effect, path, *arguments), such as one of `edits`, here."""
        return self.workspace.edit(label, lambda effect: change(effect, self.path, *arguments))

    def edit_all(self, label: str, change: Callable[..., Effect], *arguments: Any) -> bool:
        """Like `edit`, but in each selected layer that has this place."""
        return self.workspace.edit(label, self.everywhere(change, *arguments))

    def everywhere(
        self, change: Callable[..., Effect], *arguments: Any
    ) -> Callable[[Effect], Effect]:
        """An edit that makes the change here, and at the same field of each selected layer."""
        paths = self.shared_paths

        def changed(effect: Effect) -> Effect:
            for path in paths:
                effect = change(effect, path, *arguments)
            return effect

        return changed

    def refuse(self, reason: str) -> None:
        self.workspace.refuse(EffectError(reason, self.path))

    def begin_gesture(self) -> None:
        self.workspace.document.begin_gesture(f"Change {self.noun}")

    def follow(self, source: "Draggable | ColorPopup") -> None:
        """Makes each drag of a widget, or all the edits of a pop-up, one undo step."""
        if isinstance(source, Draggable):
            source.began.connect(self.begin_gesture)
        else:
            self.begin_gesture()
        source.ended.connect(self.workspace.document.end_gesture)
        source.canceled.connect(self.workspace.document.cancel_gesture)

    def copy(self, kind: str, value: Any) -> None:
        QApplication.clipboard().setText(snippets.write(kind, value, self.effect))

    def paste(self, kind: str, model: type[Model] | None = None, index: int | None = None) -> None:
        """Replaces the value here, or with an index inserts into the list here."""

        def pasted(effect: Effect, path: FieldPath) -> Effect:
            with explained(path):
                value = snippets.read(kind, QApplication.clipboard().text())
                if model and value is not None:
                    layer = _layer_name(effect, path)
                    value = snippets.adapted_to(model.model_validate(value), effect, layer)
            if index is None:
                return edits.set_at(effect, path, value)
            return edits.insert_at(effect, path, index, value)

        self.edit_all(f"Paste {self.noun if index is None else kind}", pasted)


def _layer_name(effect: Effect, path: FieldPath) -> str | None:
    return effect.emitters[int(path[1])].name if path[:1] == ("emitters",) else None


def can_paste(kind: str) -> bool:
    try:
        snippets.read(kind, QApplication.clipboard().text())
    except EffectError:
        return False
    return True
