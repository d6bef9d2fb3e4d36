"""The Export dialog. What it shows is the bake itself, and exporting writes those very frames."""

from collections.abc import Callable, Sequence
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

from ...editor.baking import SUFFIXES, format_for, leftover_warnings
from ...editor.files.names import file_stem
from ...editor.files.writer import Writer
from ...editor.parameters import with_defaults
from ...engine import Effect, EffectError
from ..widgets.saving import agrees_to_replace, with_suffix
from ..workspace import Workspace
from .job import Job, Result
from .player import Player
from .report import Report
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
        self._job: Job | None = None
        self._results: Sequence[Result] = ()
        self._output: Path | None = None
        """Where to export to, from when that is asked for until it is done."""
        self._writer = Writer()
        self._is_stopped = False
        self._settle = QTimer(self, singleShot=True, interval=_SETTLE_MS)
        self._settle.timeout.connect(self._start)

        self.settings = SettingsPanel(workspace.document.effect, workspace.playback.stage)
        self._saved = self.settings.value
        self.settings.changed.connect(self._bake_again)
        self.player, self.report = Player(), Report()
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
        return self._job is not None or self._settle.isActive()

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
        self._start()
        self._show_state()

    def stop(self) -> None:
        self._settle.stop()
        self._output, self._is_stopped = None, True
        if self._job:
            self._job.cancel()
        self.status.setText("Stopped")
        self._show_state()

    def done(self, result: int) -> None:
        self.setFocus()  # commits a value that is half typed
        self.stop()
        if self._job:
            self._job.wait()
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
        if self._job:
            self._job.cancel()
        self._results, self._is_stopped = (), False
        self.player.mark_stale()
        self._settle.start()
        self._show_state()

    def _start(self) -> None:
        self._settle.stop()
        if self._job is None:  # otherwise its end leads back here
            self._job = Job(self._effect(), self._results, self._output, self._writer, self)
            self._job.progressed.connect(self._show_progress)
            self._job.finished.connect(self._finish)
            self._job.start()

    def _finish(self) -> None:
        job, self._job = self._job, None
        assert job
        job.wait()
        job.deleteLater()
        is_current = job.effect.bake == self.settings.value
        if is_current and job.results:
            self._results, bakes = job.results, [result.baked for result in job.results]
            self.player.show_results(job.results)
            self.report.show_bakes(
                bakes, leftover_warnings(bakes, job.output) if job.output else []
            )
        if job.refusal and self._output:
            if agrees_to_replace(self, job.refusal):
                self._writer.agree(job.refusal.reasons)
                self._start()
            else:
                self.status.setText("Nothing was exported")
                self._output = None
        elif is_current and job.error:
            self.status.setText("Nothing was exported" if self._output else "")
            self.report.show_error(job.error)
            self._output = None
        elif job.written:
            self._output = None
            self._announce(job.written)
        elif self._output or not (self._is_stopped or self._results or self.is_busy):
            self._start()
        elif not job.is_cancelled:
            self.status.clear()
        self._show_state()

    def _announce(self, written: list[Path]) -> None:
        names = " and ".join(path.name for path in written)
        self.status.setText(f"Exported {names if len(written) < 3 else f'{len(written)} files'}")
        self.exported.emit(written)

    def _show_progress(self, stage: str, percent: int) -> None:
        if self._job and not self._job.is_cancelled:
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
        folder = QSettings().value(_FOLDER_KEY) or (document.effect.folder if document.path else "")
        suggestion = Path(str(folder or Path.home())) / f"{stem}{suffix}"
        chooser = QFileDialog(self, "Export", str(suggestion), f"{suffix[1:].upper()} (*{suffix})")
        chooser.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        chooser.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        chooser.fileSelected.connect(self._export_to_chosen)
        chooser.open()

    def _export_to_chosen(self, name: str) -> None:
        QSettings().setValue(_FOLDER_KEY, str(Path(name).parent))
        if output := with_suffix(self, name, SUFFIXES[self.settings.value.format]):
            self.export_to(output)
