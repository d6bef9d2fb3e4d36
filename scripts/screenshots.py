"""Takes the pictures of the editor in the manual from the real window, with no display."""

import os
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from PIL import Image, ImageQt
from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QWidget

from motefx import presets
from motefx.engine import load
from motefx.ui.application import start_application
from motefx.ui.window.main_window import MainWindow

FOLDER = Path(__file__).parents[1] / "docs" / "images"


def wait(seconds: float = 0.3, until: Callable[[], object] = lambda: True) -> None:
    while True:
        loop = QEventLoop()
        QTimer.singleShot(round(seconds * 1000), loop.quit)
        loop.exec()
        if until():
            return


def picture_of(widget: QWidget) -> Image.Image:
    wait()
    return ImageQt.fromqpixmap(widget.grab()).convert("RGB")


def save(name: str, *pictures: Image.Image) -> None:
    """Side by side, if there are several."""
    sheet = Image.new("RGB", (sum(p.width + 4 for p in pictures) - 4, pictures[0].height))
    left = 0
    for picture in pictures:
        sheet.paste(picture, (left, 0))
        left += picture.width + 4
    sheet.save(FOLDER / name, optimize=True, quality=90)


def show(window: MainWindow, preset: str, time: float) -> None:
    window.document.open(load(presets.path(preset)))
    window.playback.seek(time)
    window.preview.canvas.finish_drawing()


def select(window: MainWindow, name: str) -> int:
    window.document.select([layer.name for layer in window.document.effect.emitters].index(name))
    return window.document.selected


def take(window: MainWindow) -> None:
    _, library, _, bottom, curve = window.docks
    gallery = window.library.gallery
    wait(until=lambda: gallery.thumbnails and all(gallery.thumbnails.values()))

    show(window, "fire", 1.2)
    flames = select(window, "outer flames")
    window.workspace.curve_requested.emit(("emitters", flames, "look", "scale"))
    window.inspector.control_at(("emitters", flames, "look", "color"))
    window.preview.handles_action.setChecked(False)
    window.playback.play()
    wait(3)
    save("editor.png", picture_of(window))
    window.playback.pause()
    window.preview.handles_action.setChecked(True)
    save("editor-curve.webp", picture_of(curve))
    window.workspace.curve_requested.emit(("emitters", flames, "look", "color"))
    save("editor-gradient.webp", picture_of(curve))
    window.reset_layout()

    presets_picture = picture_of(library)
    variations = window.show_panel("Variations")
    wait(1, until=lambda: variations.grid.images)
    save("editor-library.webp", presets_picture, picture_of(library))
    window.show_panel("Library")

    show(window, "sparks", 0.3)
    select(window, "sparks")
    window.preview.canvas.zoom_by(0.72)
    save("editor-handles.webp", picture_of(window.preview))

    show(window, "fire", 0.5)
    cell = {"size": (32, 48), "zoom": 0.1, "center_y": -90, "frames": 12, "fps": 12, "loop": True}
    window.workspace.set(("bake",), cell | {"pixel_art": True, "alpha_threshold": 0.5})
    window.preview.baked_action.setChecked(True)
    select(window, "glow")
    window.preview.canvas.finish_drawing()
    save("editor-baked.png", picture_of(window.preview))
    window.preview.baked_action.setChecked(False)

    window.show_panel("Timeline")
    show(window, "explosion", 0.3)
    save("editor-timeline.webp", picture_of(bottom))

    window.show_panel("Stats")
    window.workspace.set(("emitters", select(window, "smoke"), "max_particles"), 2)
    wait(1, until=lambda: window.stats.is_current)
    save("editor-stats.webp", picture_of(bottom))
    window.document.undo()


def take_first_effect(window: MainWindow) -> None:
    """The page's steps are those that its test follows."""
    sys.path.append(str(FOLDER.parents[1] / "tests" / "support"))
    from artist import Artist
    from first_effect import build

    window.document.undo_stack.setClean()
    window.reset_layout()
    window.activateWindow()
    window.preview.handles_action.setChecked(False)
    wait()
    for name in build(Artist(window)):
        window.playback.pause()
        save(f"first-{name}.webp", picture_of(window))
    window.document.undo_stack.setClean()


def main() -> None:
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    FOLDER.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as home:
        os.environ["MOTEFX_HOME"] = home
        start_application()
        window = MainWindow()
        window.playback.pause()
        window.launch().showNormal()  # on a screen as small as this one, it opens maximized
        window.resize(1440, 900)
        wait()
        window.reset_layout()
        take(window)
        take_first_effect(window)
        window.close()


if __name__ == "__main__":
    main()
