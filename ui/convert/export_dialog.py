"""Exports for another runtime, showing the effect beside what that runtime will get."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QRect, QSettings
from PySide6.QtGui import QColor, QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QHBoxLayout,
    QLabel,
    QVBoxLayout,
    QWidget,
)

from ...editor.files.names import file_stem
from ...editor.files.writer import Writer
from ...editor.formats import TARGETS, TITLES, Export, export
from ...editor.formats.comparing import in_step
from ...editor.library.thumbnail_worker import ThumbnailWorker
from ...engine import Effect, EffectError
from .. import theme
from ..recent import working_folder
from ..widgets.messages import ask, tell
from ..workspace import Workspace
from .report import NoteList, in_inspector_words, plain_label, tally

_Result = TypeVar("_Result")
_SIDE = 320
_CHOICES = {
    "pixi": "PixiJS: @pixi/particle-emitter 5 (.json)",
    "yage": "yage: @yagejs/particles (.json)",
    "plist": "Cocos2d and Particle Designer (.plist)",
    "pex": "Starling (.pex)",
}
_Plan = tuple[Export, tuple[Effect, Effect]]


class PreviewPane(QWidget):
    """Shows a square picture under a caption."""

    def __init__(self, caption: str) -> None:
        super().__init__()
        self.setMinimumSize(220, 220)
        self.caption = caption
        self.image: QImage | None = None

    def show_image(self, image: QImage | None) -> None:
        self.image = image
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(theme.WELL))
            if self.image:
                side = min(self.width(), self.height())
                square = QRect(0, 0, side, side)
                square.moveCenter(self.rect().center())
                painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
                painter.drawImage(square, self.image)
            painter.setPen(QColor(theme.MUTED))
            painter.drawText(self.rect().adjusted(10, 8, 0, 0), self.caption)


class ExportDialog(QDialog):
    def __init__(self, workspace: Workspace, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setWindowTitle("Export for Another Tool")
        self._document = workspace.document
        self._effect = workspace.document.effect
        self._worker = ThumbnailWorker(theme.WELL, self)
        self._worker.frames.connect(self._show_frames)
        self.target = QComboBox()
        for name, text in _CHOICES.items():
            self.target.addItem(text, name)
        self.target.setCurrentIndex(max(self.target.findData(QSettings().value("convert/to")), 0))
        self.target.currentIndexChanged.connect(self._plan)
        self.original, self.reimported = PreviewPane("In motefx"), PreviewPane("")
        self.summary, self.notes = plain_label(), NoteList()
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.export_button = buttons.addButton("Export…", buttons.ButtonRole.AcceptRole)
        buttons.accepted.connect(self._choose_file)
        buttons.rejected.connect(self.reject)

        top, screens, layout = QHBoxLayout(), QHBoxLayout(), QVBoxLayout(self)
        top.addWidget(QLabel("Export for"))
        top.addWidget(self.target)
        top.addStretch()
        screens.addWidget(self.original)
        screens.addWidget(self.reimported)
        layout.addLayout(top)
        layout.addLayout(screens, 3)
        layout.addWidget(self.summary)
        layout.addWidget(self.notes, 2)
        layout.addWidget(buttons)
        self.resize(860, 660)
        self._plan()

    def done(self, result: int) -> None:
        self._worker.close()
        super().done(result)

    def _plan(self) -> None:
        """Exports in memory and imports the result again, to show what the target will get."""
        effect, target = self._effect, self.target.currentData()
        self.export_button.setEnabled(False)
        self.summary.setText("Converting…")
        self.reimported.caption = f"As {TITLES[target]} gets it"
        self.reimported.show_image(None)
        self.notes.clear()
        self._worker.stop()

        def plan() -> _Plan:
            exported = export(effect, target, "preview" + TARGETS[target].suffix)
            return exported, in_step(effect, exported.reimported())

        self._worker.run(
            partial(_result_or_reason, plan), lambda result: self._show_plan(target, result)
        )

    def _show_plan(self, target: str, plan: _Plan | str | None) -> None:
        if target != self.target.currentData():
            return
        if not isinstance(plan, tuple):
            self.summary.setText(f"This effect cannot be exported: {plan or 'see the log'}.")
            return
        exported, (original, reimported) = plan
        emitters, images = len(exported.emitters), len(exported.files) - len(exported.emitters)
        files = f"{_counted(emitters, 'emitter file')} and {_counted(images, 'image')}"
        self.summary.setText(f"{files}, with {tally(exported.notes) or 'nothing lost'}.")
        self.notes.show_notes(in_inspector_words(self._effect, note) for note in exported.notes)
        self.export_button.setEnabled(True)
        # The worker frames both pictures on the last of the two.
        self._worker.play([reimported, original], round(_SIDE * self.devicePixelRatioF()))

    def _show_frames(self, images: list[QImage]) -> None:
        for screen, image in zip((self.reimported, self.original), images, strict=False):
            screen.show_image(image)

    def _choose_file(self) -> None:
        target, own = self.target.currentData(), self._document.path
        suffix = TARGETS[target].suffix
        stem = file_stem(own.stem if own else self._effect.name, "effect")
        folder = str(QSettings().value("convert/folder", str(working_folder(own))))
        # The effect's own file is JSON too, and often lies in the same folder.
        name = f"{stem}-{target}{suffix}" if suffix == ".json" else stem + suffix
        chosen, _ = QFileDialog.getSaveFileName(
            self,
            "Export",
            str(Path(folder, name)),
            f"{TITLES[target]} (*{suffix})",
            options=QFileDialog.Option.DontConfirmOverwrite,
        )
        if chosen:
            path = Path(chosen if chosen.lower().endswith(suffix) else chosen + suffix)
            self._work(lambda: self._checked(export(self._effect, target, path)), self._confirm)

    def _writer(self) -> Writer:
        writer = Writer()
        writer.protect_effect(self._effect, self._document.path)
        return writer

    def _checked(self, exported: Export) -> Export:
        """Refuses files that can never be replaced, before the user is asked about any."""
        self._writer().check(exported.files)
        return exported

    def _confirm(self, exported: Export) -> None:
        if taken := [path for path in exported.files if path.exists()]:
            question = f"Replace {_counted(len(taken), 'file')}?"
            names = "\n".join(path.name for path in taken[:12])
            if ask(self, question, names, no="Replace") != "Replace":
                return
        writer = self._writer()
        writer.agree(taken)

        def write() -> Export:
            exported.write(writer)
            return exported

        self._work(write, self._finish)

    def _finish(self, exported: Export) -> None:
        QSettings().setValue("convert/to", exported.target)
        QSettings().setValue("convert/folder", str(next(iter(exported.files)).parent))
        self.accept()

    def _work(self, job: Callable[[], Export], then: Callable[[Export], None]) -> None:
        """Runs a job in the background with Export disabled, and shows the reason if it fails."""

        def deliver(result: Export | str | None) -> None:
            self.export_button.setEnabled(True)
            if isinstance(result, Export):
                then(result)
            else:
                tell(self, "The effect was not exported.", result or "")

        self.export_button.setEnabled(False)
        self._worker.run(partial(_result_or_reason, job), deliver)


def _result_or_reason(job: Callable[[], _Result]) -> _Result | str:
    try:
        return job()
    except (EffectError, OSError) as error:
        return str(error)


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"
