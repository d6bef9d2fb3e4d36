"""Controls for switches, text, choices, and the models and parts nested in a field."""

import json
from typing import Any

from pydantic_core import to_json

from ...editor.edits import get_at, set_at
from ...editor.properties.starters import retyped
from ...editor.values import easings
from ...engine import Effect
from ...engine.behaviors import AlongBeam
from ...engine.errors import FieldPath, brief
from ...engine.model.describe import summary, title
from ...engine.model.easing import EasingForm
from ..widgets.buttons import HEIGHT, Choice, IconButton, Thumbnail, Toggle
from ..widgets.galleries import easing_gallery
from ..widgets.pictures import draw_easing
from ..widgets.text import TextField
from .row import Row


class SwitchRow(Row):
    def set_up(self) -> None:
        self.toggle = Toggle()
        self.toggle.clicked.connect(self._flip)
        self.add(self.toggle)
        self.add_stretch()

    def show_value(self, value: Any) -> None:
        self.toggle.setChecked(bool(value))

    def _flip(self) -> None:
        self.set(self.is_mixed or not self.value)
        self.show_value(self.value)


class ModelRow(SwitchRow):
    """A model that may be off, such as a ribbon. One that cannot is a plain heading."""

    shows_none = folds = True

    def show_value(self, value: Any) -> None:
        self.toggle.setChecked(value is not None)
        self.show_only(*([self.toggle] if self.field.optional else []))

    def _flip(self) -> None:
        self.is_open = True
        if self.value is None or self.is_mixed:
            self.switch_on()
        else:
            self.choose_form(None)
        self.show_value(self.value)


class TextRow(Row):
    def set_up(self) -> None:
        self.text = TextField()
        self.text.setFixedHeight(HEIGHT)
        self.text.entered.connect(self.accept_text)
        self.add(self.text)

    def show_value(self, value: Any) -> None:
        self.text.show_text(value)

    def accept_text(self, text: str) -> None:
        self.set(text)


class WordsRow(TextRow):
    def show_value(self, value: Any) -> None:
        self.text.setPlaceholderText("comma, separated")
        self.text.show_text(", ".join(value))

    def accept_text(self, text: str) -> None:
        self.set(tuple(word.strip() for word in text.split(",") if word.strip()))


class DataRow(TextRow):
    """A plug-in's field of a type that has no control, written as it is in the file."""

    shows_none = True

    def show_value(self, value: Any) -> None:
        self.text.show_text(to_json(value, serialize_unknown=True).decode())

    def accept_text(self, text: str) -> None:
        try:
            value = json.loads(text)
        except (ValueError, RecursionError):
            self.place.refuse(f'{brief(text)} is not allowed: it should be JSON, as in [1, "a"]')
        else:
            self.set(value)


class ChoiceRow(Row):
    shows_none = True

    def set_up(self) -> None:
        self.choice = Choice()
        self.choice.chosen.connect(self.choose)
        self.add(self.choice)

    def options(self) -> list[tuple[str, Any]]:
        return [(title(str(choice)), choice) for choice in self.field.choices]

    def show_value(self, value: Any) -> None:
        none = [("None", None)] if self.field.optional else []
        self.choice.show_options(none + self.options(), value)

    def choose(self, value: Any) -> None:
        self.set(value)


class LayerRow(ChoiceRow):
    def options(self) -> list[tuple[str, Any]]:
        names = [layer.name for layer in self.place.effect.emitters]
        own = self.place.layer_name
        unset = "This layer" if self.field.owner is AlongBeam else "No layer"
        return [(unset, ""), *((name, name) for name in names if name != own)]

    def is_stale(self, value: Any) -> bool:
        return True  # the other layers may have changed


class PartRow(ChoiceRow):
    def options(self) -> list[tuple[str, Any]]:
        return [(title(name), name) for name in sorted(self.field.model.types)]

    def show_value(self, value: Any) -> None:
        super().show_value(value and value.type)

    def choose(self, value: Any) -> None:
        def with_type(effect: Effect, path: FieldPath) -> Effect:
            old = get_at(effect, path)
            if value == (old and old.type):
                return effect
            return set_at(effect, path, value and retyped(old, self.field.model.types[value]))

        self.place.edit_all(f"Change {self.place.noun}", with_type)

    def hints(self) -> list[str]:
        return [summary(type(self.value))] if self.value else []


class EasingRow(Row):
    folds = True

    def set_up(self) -> None:
        self.thumbnail = Thumbnail()
        self.thumbnail.clicked.connect(self._offer_easings)
        self.open_button = IconButton("pencil-outline", "Open in the Curve panel", self._open)
        self.add(self.thumbnail, self.open_button)

    def show_value(self, value: Any) -> None:
        self.thumbnail.show_value(draw_easing, value, easings.label(value))

    def _offer_easings(self) -> None:
        gallery = easing_gallery(self.thumbnail, self.value)
        gallery.picked.connect(self._choose)
        gallery.open()

    def _choose(self, easing: Any) -> None:
        if self.set(easing) and isinstance(easing, EasingForm):
            self.set_open(True)

    def _open(self) -> None:
        self.place.workspace.curve_requested.emit(self.place.path)
