"""New, Open, Save and Export, with the questions that keep work from being lost."""

from functools import partial
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QSettings, Signal
from PySide6.QtWidgets import QApplication, QFileDialog, QWidget

from ...editor import edits
from ...editor.document import Document, UnseenChange
from ...editor.files.bundle import export_bundle
from ...editor.files.file_watch import FileWatch
from ...editor.files.sources import is_preset
from ...editor.files.writer import ReadOnly, Writer
from ...editor.library.entries import preset_path
from ...engine import Effect, EffectError, load
from ...engine.model.paths import absolute_images
from ..recent import remember_file, working_folder
from ..widgets.messages import Notice, ask, reason_of, tell
from ..widgets.saving import with_suffix
from ..widgets.waiting import wait_for

if TYPE_CHECKING:
    from ...editor.formats import Imported

_NATIVE = "motefx effects (*.json)"
_SAVE_AS = "Save As…"


def commit_typing() -> None:
    """Commits a half-typed value. A menu or a shortcut would leave it out, as the focus stays."""
    if field := QApplication.focusWidget():
        field.clearFocus()
        field.setFocus()


class FileCommands(QObject):
    opened = Signal()
    """The user has opened a file or a preset."""
    saved = Signal()

    def __init__(self, window: QWidget, document: Document, notice: Notice) -> None:
        super().__init__(window)
        self._window, self._document, self._notice = window, document, notice
        self.is_reading = False
        """Whether a file is on its way to replace the document."""
        self.watch = FileWatch(document, self)
        self.watch.changed.connect(self._offer_reload)
        self.watch.broken.connect(self._warn_of_lost_file)

    @property
    def name(self) -> str:
        document = self._document
        return document.path.name if document.path else document.effect.name or "Untitled"

    def confirm_discard(self) -> bool:
        """Offers to save unsaved changes, and returns whether the document may now be replaced."""
        commit_typing()
        self._document.end_gesture()
        if not self._document.is_modified:
            return True
        question = f"Save the changes to “{self.name}”?"
        answer = ask(self._window, question, "Otherwise they will be lost.", "Save", "Discard")
        return answer == "Discard" or (answer == "Save" and self.save())

    def new(self) -> None:
        if self.confirm_discard():
            self._document.open(edits.new_effect())

    def choose_and_open(self) -> None:
        from ...editor.formats import OPEN_PATTERNS

        kinds = f"Particle effects ({' '.join(OPEN_PATTERNS)});;All files (*)"
        name, _ = QFileDialog.getOpenFileName(
            self._window, "Open", str(working_folder(self._document.path)), kinds
        )
        if name:
            self.open(Path(name))

    def open(self, path: Path) -> bool:
        """Opens a file, and returns whether it did.

        A preset, or another tool's file, opens untitled, so that saving cannot overwrite it.
        """
        if is_preset(path):
            return self.open_copy(load(path))
        document = self._document
        try:
            imported = self._read(path)
            last_save = document.path, document.seen
            if not (imported and self.confirm_discard()):
                return False
            if last_save != (document.path, document.seen):  # just saved, perhaps to this file
                imported = self._read(path)
        except (EffectError, OSError) as error:
            tell(self._window, f"“{path.name}” cannot be opened.", reason_of(error))
            return False
        if imported:
            self.adopt(imported, path)
        return imported is not None

    def _read(self, path: Path) -> "Imported | None":
        """Reads a file of any format in the background. If the user cancels, this is `None`."""
        from ...editor.formats import open_any

        self.is_reading = True
        try:
            return wait_for("Opening the file…", partial(open_any, path))
        finally:
            self.is_reading = False

    def adopt(self, imported: "Imported", path: Path) -> None:
        """Shows an effect that has been read from `path`, with any notes on its conversion."""
        is_native = imported.format_name == "motefx"
        self._document.open(imported.effect, path if is_native else None, modified=not is_native)
        self.opened.emit()
        remember_file(path)
        if imported.notes:
            from ..convert.report import show_import_notes

            show_import_notes(self._window, imported)

    def open_copy(self, effect: Effect) -> bool:
        if allowed := self.confirm_discard():
            self._document.open(effect)
            self.opened.emit()
        return allowed

    def save(self) -> bool:
        commit_typing()
        path = self._document.path
        return self._save_to(path) if path else self.save_as()

    def save_as(self) -> bool:
        commit_typing()
        path = self._choose_target("Save As", self._document.path or self._suggestion())
        return path is not None and self._save_to(path)

    def export_json(self) -> None:
        commit_typing()
        suggestion = self._suggestion()
        folder = str(QSettings().value("files/export_folder", str(suggestion.parent)))
        path = self._choose_target("Export JSON", Path(folder, suggestion.name))
        if path is None:
            return
        try:
            writer = Writer(named=path)
            writer.protect_effect(self._document.effect, self._document.path)
            images = export_bundle(self._document.effect, path, writer)
        except (EffectError, OSError) as error:
            tell(self._window, f"“{path.name}” was not exported.", reason_of(error))
            return
        QSettings().setValue("files/export_folder", str(path.parent))
        beside = f", with {len(images)} image{'s' * (len(images) > 1)} beside it" if images else ""
        self._notice.inform(f"Exported {path.name}{beside}.")

    def _save_to(self, path: Path) -> bool:
        try:
            self._document.save(path)
        except UnseenChange as change:
            return self._save_over_change(path, change.found)
        except ReadOnly:
            return self._offer_save_as(f"“{path.name}” is read-only, and was not saved.")
        except (EffectError, OSError) as error:
            return self._offer_save_as(f"“{path.name}” was not saved: {reason_of(error, path)}.")
        remember_file(path)
        for _, warning in islice(absolute_images(self._document.effect), 1):
            self._notice.warn(f"Saved, but {warning}.")
        self.saved.emit()
        return True

    def _offer_save_as(self, headline: str) -> bool:
        detail = "The file is as it was, and your work is still here."
        answer = ask(self._window, headline, detail, _SAVE_AS, cancel="OK")
        return answer == _SAVE_AS and self.save_as()

    def _save_over_change(self, path: Path, found: str) -> bool:
        """Asks before saving over a file that another program has changed."""
        headline = f"Another program has changed “{path.name}”."
        with self.watch.paused():
            answer = ask(self._window, headline, "Saving replaces its changes.", _SAVE_AS, "Save")
            if answer != "Save":
                return answer == _SAVE_AS and self.save_as()
        self._document.seen = found
        return self._save_to(path)  # which asks again if the file changed during the question

    def _choose_target(self, title: str, suggestion: Path) -> Path | None:
        from ...editor.formats import is_foreign

        dialog = QFileDialog(self._window, title, str(suggestion.parent), _NATIVE)
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        if suggestion.exists() and is_foreign(suggestion):
            suggestion = suggestion.with_suffix(".motefx.json")
        dialog.selectFile(suggestion.name)
        chosen = dialog.selectedFiles()[0] if dialog.exec() else None
        dialog.deleteLater()
        path = with_suffix(self._window, chosen, ".json") if chosen else None
        if path and path.exists() and is_foreign(path):
            advice = "It would no longer open there. Choose another name."
            tell(self._window, f"“{path.name}” is another tool's effect.", advice)
            return None
        return path

    def _suggestion(self) -> Path:
        document = self._document
        return document.path or preset_path(working_folder(), document.effect.name or "effect")

    def _offer_reload(self, effect: Effect, found: str) -> None:
        document = self._document
        headline = f"Another program has changed “{self.name}”."
        detail = "You have unsaved changes here. If you reload, Undo brings them back."
        with self.watch.paused():
            keeps = (
                document.is_modified
                and effect != document.effect
                and ask(self._window, headline, detail, "Reload", cancel="Keep Mine") != "Reload"
            )
        document.seen = found
        if keeps:
            document.undo_stack.resetClean()
        else:
            document.apply("Reload", effect)
            document.undo_stack.setClean()
            self._notice.inform(f"Reloaded {self.name}, which another program changed.")

    def _warn_of_lost_file(self, reason: str) -> None:
        """Marks the document as unsaved, since its file is now missing or unreadable."""
        self._document.undo_stack.resetClean()
        self._notice.warn(f"The file has changed on disk, and was not reloaded. {reason}")
