"""The Export dialog. It bakes as the settings change, and exports the frames that it shows."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QSettings, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import (
    QDialog,
    QFileDialog,
    QHBoxLayout,
    QLabel,
    QProgressBar,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from ...editor.baking import SUFFIXES, Baked, format_for, leftover_warnings
from ...editor.files.names import file_stem
from ...editor.files.writer import NotOurs, Writer
from ...editor.parameters import with_defaults
from ...engine import Effect, EffectError
from ..recent import working_folder
from ..widgets.saving import agrees_to_replace, with_suffix
from ..workspace import Workspace
from .frame_player import FramePlayer
from .jobs import BakeJobs, BakeResult
from .report import BakeReport
from .settings import SettingsPanel

_SETTLE_MS = 150
"""The wait after an edit before baking again, so that a drag does not start a bake per pixel."""
_SIZE, _WINDOW_FRAME = QSize(1240, 640), QSize(16, 48)
_FOLDER_KEY = "bake/folder"


class BakeDialog(QDialog):
    exported = Signal(list)
    """The paths of the files that were written."""

    def __init__(self, workspace: Workspace, parent: QWidget | None = None) -> None:
        super().__init__(parent, modal=True)
        self.setWindowTitle("Export Sprite Sheet or Animation")
        self._workspace = workspace
        self._was_playing = workspace.playback.is_playing
        workspace.playback.pause()  # behind the dialog, it would only slow the bake
        self._bakes: list[Baked] = []
        """Those of the current settings. It is empty until they are ready."""
        self._output: Path | None = None
        """Where to export to, from when that is asked for until it is done."""
        self._writer = Writer()
        self._jobs = BakeJobs(self)
        self._jobs.progressed.connect(self._show_progress)
        self._jobs.baked.connect(self._show_results)
        self._jobs.written.connect(self._show_written)
        self._jobs.refused.connect(self._ask_to_replace)
        self._jobs.failed.connect(self._show_failure)
        self._jobs.ended.connect(self._show_state)
        self._settle = QTimer(self, singleShot=True, interval=_SETTLE_MS)
        self._settle.timeout.connect(self._bake)

        self.settings = SettingsPanel(workspace.document.effect, workspace.playback.stage)
        self._saved = self.settings.value
        self.settings.changed.connect(self._bake_again)
        self.player, self.report = FramePlayer(), BakeReport()
        self.settings.draft.refused.connect(self.report.show_error)
        self.status = QLabel(textFormat=Qt.TextFormat.PlainText)
        self.status.setMinimumWidth(1)
        self.progress = QProgressBar(textVisible=False)
        self.progress.setFixedSize(160, 6)
        self.stop_button = self._button("Stop", self.stop)
        self.export_button = self._button("Export…", self._choose_output)
        self.close_button = self._button("Close", self.reject)
        self.export_button.setDefault(True)
        draft = self.settings.draft.document
        QShortcut(QKeySequence.StandardKey.Undo, self).activated.connect(draft.undo)
        QShortcut(QKeySequence.StandardKey.Redo, self).activated.connect(draft.redo)
        self._lay_out()
        self.resize(_SIZE.boundedTo(self.screen().availableSize() - _WINDOW_FRAME))
        self._bake_again()

    @property
    def is_busy(self) -> bool:
        return self._jobs.is_busy or self._settle.isActive()

    def export_to(self, output: Path) -> None:
        """Writes the preview's frames, as soon as they are ready."""
        try:
            format_ = format_for(output, self.settings.value.format)
        except EffectError as error:
            self.report.show_error(str(error))
            return
        self.settings.draft.set(("bake", "format"), format_)
        self._save_settings()
        self._output, self._writer = output, Writer(named=output)
        self._writer.protect_effect(self._effect(), self._workspace.document.path)
        if self._bakes:
            self._write()
        elif not self._jobs.is_busy:
            self._bake()
        self._show_state()

    def stop(self) -> None:
        self._settle.stop()
        self._jobs.cancel()
        self._output = None
        self.status.setText("Stopped")
        self._show_state()

    def done(self, result: int) -> None:
        self.setFocus()  # commits a value that is half typed
        self.stop()
        self._jobs.close()
        if self.settings.value != self._saved:
            self._save_settings()
        if self._was_playing:
            self._workspace.playback.play()
        super().done(result)

    def _button(self, text: str, slot: Callable[[], None]) -> QPushButton:
        button = QPushButton(text, autoDefault=False)
        button.clicked.connect(slot)
        return button

    def _lay_out(self) -> None:
        top, bottom = QHBoxLayout(), QHBoxLayout()
        top.addWidget(self.player, 1)
        top.addWidget(self.settings)
        bottom.addWidget(self.status, 1)
        for widget in (self.progress, self.stop_button, self.close_button, self.export_button):
            bottom.addWidget(widget)
        whole = QVBoxLayout(self)
        whole.addLayout(top, 1)
        whole.addWidget(self.report)
        whole.addLayout(bottom)

    def _effect(self) -> Effect:
        effect = self._workspace.document.effect.changed(bake=self.settings.value)
        return with_defaults(effect, self._workspace.playback.stage.values)

    def _save_settings(self) -> None:
        self._saved = self.settings.value
        self._workspace.set(("bake",), self._saved, "Change export settings")

    def _bake_again(self) -> None:
        self._jobs.cancel()
        self._bakes = []
        self.player.mark_stale()
        self._settle.start()
        self._show_state()

    def _bake(self) -> None:
        self._settle.stop()
        self._jobs.bake(self._effect())

    def _write(self) -> None:
        """Starts writing the bakes, if an export has been asked for."""
        if self._output:
            self.report.show_bakes(self._bakes, leftover_warnings(self._bakes, self._output))
            self._jobs.write(self._bakes, self._output, self._writer)

    def _show_results(self, results: list[BakeResult]) -> None:
        self._bakes = [result.baked for result in results]
        self.player.show_results(results)
        self.report.show_bakes(self._bakes)
        self.status.clear()
        self._write()

    def _show_written(self, paths: list[Path]) -> None:
        self._output = None
        names = " and ".join(path.name for path in paths)
        self.status.setText(f"Exported {names if len(paths) < 3 else f'{len(paths)} files'}")
        self.exported.emit(paths)

    def _ask_to_replace(self, refusal: NotOurs) -> None:
        if agrees_to_replace(self, refusal):
            self._writer.agree(refusal.reasons)
            self._write()
        else:
            self.status.setText("Nothing was exported")
            self._output = None

    def _show_failure(self, reason: str) -> None:
        self.status.setText("Nothing was exported" if self._output else "")
        self.report.show_error(reason)
        self._output = None

    def _show_progress(self, stage: str, percent: int) -> None:
        if self._jobs.is_busy:  # a canceled job's last report may come late
            self.status.setText(f"{stage}…")
            self.progress.setValue(percent)

    def _show_state(self) -> None:
        self.progress.setVisible(self.is_busy)
        self.stop_button.setVisible(self.is_busy)
        self.settings.setEnabled(self._output is None)
        self.export_button.setEnabled(self._output is None)

    def _choose_output(self) -> None:
        self.setFocus()
        document, suffix = self._workspace.document, SUFFIXES[self.settings.value.format]
        stem = document.path.stem if document.path else file_stem(document.effect.name, "effect")
        folder = QSettings().value(_FOLDER_KEY) or working_folder(document.path)
        suggestion = Path(str(folder)) / f"{stem}{suffix}"
        chooser = QFileDialog(self, "Export", str(suggestion), f"{suffix[1:].upper()} (*{suffix})")
        chooser.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        chooser.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        chooser.fileSelected.connect(self._export_to_chosen)
        chooser.open()

    def _export_to_chosen(self, name: str) -> None:
        QSettings().setValue(_FOLDER_KEY, str(Path(name).parent))
        if output := with_suffix(self, name, SUFFIXES[self.settings.value.format]):
            self.export_to(output)
