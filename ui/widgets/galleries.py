"""Galleries of the engine's easings and shapes, and of ready sprites."""

from typing import Any, get_args

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QWidget

from ...editor.properties.artwork import ready_sprites
from ...editor.properties.sprites import image_name
from ...editor.values import easings
from ...engine.images import read_image
from ...engine.model.describe import summary, title
from ...engine.model.easing import EASINGS
from ...engine.model.sprite import ShapeName, Sprite
from .painting import drawn_icon
from .picker import Option, Picker
from .pictures import draw_easing, draw_picture, draw_shape


def easing_gallery(anchor: QWidget, current: Any) -> Picker:
    """Every named easing, and each form with settings, made from the current easing."""
    size = QSize(72, 38)
    named = [(easings.label(name), name, "") for name in EASINGS]
    forms = [
        (name, easings.as_form(current, form), summary(form))
        for name, form in easings.FORMS.items()
    ]
    # The forms fill up the first row, so that the named families line up in threes below it.
    entries = named[:4] + forms + named[4:]
    options = [Option(*entry, drawn_icon(size, draw_easing, entry[1])) for entry in entries]
    return Picker(anchor, options, current, size, columns=9)


def sprite_gallery(anchor: QWidget, current: Sprite) -> Picker:
    """The shapes, by name, and then the presets' pictures, as sprites."""
    size = QSize(56, 56)
    options = [
        Option(title(shape), shape, "", drawn_icon(size, draw_shape, shape))
        for shape in get_args(ShapeName)
    ]
    chosen: str | Sprite | None = current.shape
    for name, sprite in ready_sprites().items():
        if current.image and image_name(current.image) == image_name(sprite.image or ""):
            chosen = sprite
        sheet = read_image(sprite.image or ""), sprite.flipbook
        options.append(Option(name, sprite, "", drawn_icon(size, draw_picture, sheet)))
    return Picker(anchor, options, chosen, size, columns=7)
