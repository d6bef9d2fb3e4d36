"""Controls for images and sprites, and what happens to an image dropped on the window."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QFileDialog, QPushButton, QWidget

from ...editor.properties import sprites
from ...editor.properties.snippets import image_reference
from ...engine import Effect
from ...engine.counters import Pixels
from ...engine.errors import FieldPath
from ...engine.images import Picture, read_image
from ...engine.model.describe import title
from ...engine.model.files import StrPath
from ...engine.model.sprite import Sprite
from .. import theme
from ..recent import working_folder
from ..widgets.buttons import HEIGHT, IconButton, Thumbnail
from ..widgets.galleries import sprite_gallery
from ..widgets.layouts import set_shown
from ..widgets.painting import glyph
from ..widgets.pictures import IMAGE_FILES, draw_picture, draw_shape
from ..workspace import Workspace
from .flipbook import FlipbookGrid
from .lists import ListRow
from .place import Place
from .plain import ModelRow
from .row import Row

_FILTER = f"{IMAGE_FILES};;All files (*)"


def _edit(place: Place, label: str, change: Callable[..., Effect], *arguments: Any) -> bool:
    """Makes an edit that reads images. It runs in the background, behind a dialog if it is slow."""

    def changed(effect: Effect, path: FieldPath) -> Effect:
        return sprites.ready_to_draw(change(effect, path, *arguments), path)

    # Embedding and relinking concern the image that is there, which other layers may not have.
    is_choice = change in (sprites.set_image, sprites.use_images)
    edit = place.everywhere(changed) if is_choice else partial(changed, path=place.path)
    caption = "Embedding the image…" if change is sprites.embed else "Reading the image…"
    return place.workspace.edit_slowly(label, caption, edit)


def use_image(workspace: Workspace, path: StrPath | Sequence[StrPath]) -> bool:
    """Makes an image the selected layer's sprite, or several images its frames.

    In a layer with a `pixels` counter, one image becomes the picture that falls apart instead.
    """
    layer = workspace.document.selected
    if layer < 0:
        workspace.refused.emit("Add a layer first: an image becomes the selected layer's sprite.")
        return False
    files = list(path) if isinstance(path, Sequence) and not isinstance(path, str) else [path]
    counters = workspace.document.effect.emitters[layer].counters
    grids = [index for index, counter in enumerate(counters) if isinstance(counter, Pixels)]
    if grids and len(files) == 1:
        place = Place(workspace, ("emitters", layer, "counters", grids[0], "image"))
        done = _edit(place, "Use image", sprites.set_image, files[0])
    else:
        place = Place(workspace, ("emitters", layer, "look", "sprite"))
        done = _edit(place, "Use image", sprites.use_images, files)
    if done:
        workspace.reveal_requested.emit(place.path)
    return done


def _ask_for_images(parent: QWidget, place: Place, several: bool) -> list[str]:
    folder = str(place.effect.folder or working_folder())
    if several:
        return QFileDialog.getOpenFileNames(parent, "Choose images", folder, _FILTER)[0]
    file = QFileDialog.getOpenFileName(parent, "Choose an image", folder, _FILTER)[0]
    return [file] if file else []


def _draw_glyph(painter: QPainter, area: QRectF, name: str) -> None:
    glyph(name).paint(painter, area.toRect())


def _picture_of(place: Place, image: str | None) -> Picture | None:
    return read_image(place.effect.locate(image)) if image else None


class ImageRow(Row):
    def set_up(self) -> None:
        self._picture: Picture | None = None
        self.thumbnail = Thumbnail()
        self.thumbnail.clicked.connect(self._choose)
        self.embed_button = IconButton("paperclip", "Embed it in the effect file", self._embed)
        self.relink_button = QPushButton("Relink…")
        self.relink_button.setFixedHeight(HEIGHT)
        self.relink_button.setStyleSheet(f"color: {theme.WARNING}; padding: 0 6px;")
        self.relink_button.clicked.connect(self._relink)
        self.add(self.thumbnail, self.embed_button, self.relink_button)

    def is_stale(self, value: Any) -> bool:
        old, self._picture = self._picture, _picture_of(self.place, value)
        return self._picture is not old or super().is_stale(value)

    def show_value(self, value: Any) -> None:
        if self._picture is None:
            self.thumbnail.show_value(_draw_glyph, "image-plus-outline", "Choose…")
            self.show_only(self.thumbnail)
            return
        self.thumbnail.show_value(draw_picture, (self._picture, None), sprites.image_name(value))
        if self._picture.problem:
            self.show_only(self.thumbnail, self.relink_button)
        else:
            embeds = [] if value.startswith("data:") else [self.embed_button]
            self.show_only(self.thumbnail, *embeds)

    def switch_on(self) -> None:
        self._choose()

    def forms(self) -> dict[str, Any]:
        return {"An image": self.value}

    def hints(self) -> list[str]:
        if self._picture is None:
            return []
        height, width, _ = self._picture.pixels.shape
        is_embedded = self.value.startswith("data:")
        name = f"{sprites.image_name(self.value)}, in the effect" if is_embedded else self.value
        return [self._picture.problem or f"{name}, {width}×{height} px"]

    def _choose(self) -> None:
        for file in _ask_for_images(self, self.place, several=False):
            _edit(self.place, "Choose image", sprites.set_image, file)

    def _relink(self) -> None:
        for file in _ask_for_images(self, self.place, several=False):
            _edit(self.place, "Relink image", sprites.relink, file)

    def _embed(self) -> None:
        _edit(self.place, "Embed image", sprites.embed)


class ImagesRow(ListRow):
    def new_items(self) -> list[Any]:
        files = sprites.in_natural_order(_ask_for_images(self, self.place, several=True))
        return [image_reference(self.place.effect, file) for file in files]


class SpriteRow(Row):
    """A sprite's thumbnail, which opens the gallery, and a button to choose image files."""

    hidden_details = ("shape",)
    folds_rare = False

    def set_up(self) -> None:
        self.thumbnail = Thumbnail()
        self.thumbnail.setFixedHeight(30)
        self.thumbnail.clicked.connect(self._offer_gallery)
        tip = "Use an image, or several as frames. You can also drop one on the window."
        self.browse_button = IconButton("folder-image", tip, self._browse)
        self.add(self.thumbnail, self.browse_button)
        self._picture: Picture | None = None

    def is_stale(self, value: Any) -> bool:
        image = value and (value.image or next(iter(value.images), None))
        old, self._picture = self._picture, _picture_of(self.place, image)
        return self._picture is not old or super().is_stale(value)

    def show_value(self, value: Any) -> None:
        if self._picture:
            count = len(value.images)
            caption = sprites.image_name(value.image) if value.image else f"{count} images"
            sheet = self._picture, value.flipbook if value.image else None
            self.thumbnail.show_value(draw_picture, sheet, caption)
        else:
            shape = value.shape or "soft_circle"
            self.thumbnail.show_value(draw_shape, shape, title(shape))

    def forms(self) -> dict[str, Any]:
        return {"A picture": self.value}

    def _offer_gallery(self) -> None:
        gallery = sprite_gallery(self.thumbnail, self.value)
        gallery.picked.connect(self._use)
        gallery.open()

    def _use(self, choice: str | Sprite) -> None:
        change = sprites.use_shape if isinstance(choice, str) else sprites.use_ready_sprite
        self.place.edit_all("Change sprite", change, choice)

    def _browse(self) -> None:
        if files := _ask_for_images(self, self.place, several=True):
            _edit(self.place, "Use image", sprites.use_images, files)


class FlipbookRow(ModelRow):
    """A flipbook's fields, and under them its grid drawn over the sprite's image."""

    grid: FlipbookGrid | None = None

    def refresh_details(self, query: str) -> None:
        super().refresh_details(query)
        sprite = self.place.workspace.document.get(self.place.path[:-1])
        image = sprite.image if isinstance(sprite, Sprite) and self.value and self.is_open else None
        sheet = _picture_of(self.place, image)
        if sheet and not self.grid:
            self.grid = FlipbookGrid(self.place)
            self.inner.addWidget(self.grid)
        if self.grid:
            if sheet:
                self.grid.show_sheet(sheet, self.value)
            set_shown(self.grid, bool(sheet and not sheet.problem))
