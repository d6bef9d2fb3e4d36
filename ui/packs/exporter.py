"""Writes a window's packs in the background: when they are exported, and after each save."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from ...editor.document import Document
from ...editor.files.names import file_stem
from ...editor.files.writer import Writer
from ...editor.packs.header import SUFFIX
from ...editor.worker import Worker
from ...engine import Effect, EffectError
from ...engine.model.packing import Pack
from ...engine.model.paths import relative_to
from ..widgets.messages import Notice, reason_of, tell


class PackExporter(QObject):
    def __init__(self, window: QWidget, document: Document, notice: Notice) -> None:
        super().__init__(window)
        self._window, self._document, self._notice = window, document, notice
        self.worker = Worker("packs", self)
        self._openings = 0
        """Counts the effects that were opened, to tell whether an export's effect is still open."""
        self._untitled_name = ""
        """What its pack calls the effect, if that was exported before it had a file."""
        self._is_closing = False
        document.opened.connect(self._start_over)

    @property
    def file(self) -> Path:
        """The effect's file, which names it in a pack. An untitled one's is made from its name."""
        stem = file_stem(self._document.effect.name.casefold(), "effect")
        return self._document.path or Path(f"{stem}.json")

    def export(self, output: Path, whole_folder: bool) -> None:
        """Writes a pack or a page in the background. The effect then remembers a pack's path."""
        effect, file, opening = self._document.effect, self.file, self._openings

        def finish(problem: str) -> None:
            if problem:
                tell(self._window, f"“{output.name}” was not exported.", problem)
            elif output.suffix.lower() != SUFFIX or opening != self._openings or self._is_closing:
                self._notice.inform(f"Exported {output.name}.")
            else:
                self._untitled_name = "" if file.is_absolute() else file.stem
                self._remember(output, whole_folder)
                self._notice.inform(f"Exported {output.name}. Save will refresh it.")

        self._notice.inform(f"Exporting {output.name}…")
        job = partial(_export, effect, file, whole_folder, output)
        self.worker.submit(lambda _: _problem_with(job, output), finish)

    def refresh(self) -> None:
        """Rewrites, in the background, each pack that holds the effect. Call it after a save."""
        job = partial(_refresh_all, self._document.effect, self.file, self._untitled_name)
        self.worker.submit(lambda _: job(), self._report)

    def close(self) -> None:
        """Waits for the packs, since the last save may have been the one for closing."""
        self._is_closing = True
        self.worker.wait()
        self.worker.close()

    def _start_over(self) -> None:
        self._openings += 1
        self._untitled_name = ""

    def _remember(self, output: Path, whole_folder: bool) -> None:
        effect = self._document.effect
        file = relative_to(output, effect.folder) if effect.folder else output
        pack = Pack(file=file.as_posix(), whole_folder=whole_folder)
        self._document.apply("Export for a game engine", effect.changed(pack=pack))

    def _report(self, problems: dict[str, str]) -> None:
        failures = " ".join(
            f"Saved, but {name} was not refreshed: {problem}."
            for name, problem in problems.items()
            if problem
        )
        if failures and self._is_closing:
            tell(self._window, failures)
        elif failures:
            self._notice.warn(failures)
        elif problems and not self._notice.is_warning:
            self._notice.inform(f"Saved, and refreshed {' and '.join(problems)}.")


# These run on the worker, and import there what the launch does not need.


def _export(effect: Effect, file: Path, whole_folder: bool, output: Path) -> None:
    from ...editor.packs.exporting import gather, write_export

    writer = Writer(named=output)
    write_export(gather(effect, file, whole_folder, writer), output, writer)


def _refresh_all(effect: Effect, file: Path, former_name: str) -> dict[str, str]:
    """Each pack's name, and what went wrong with it, if anything."""
    from ...editor.packs.refreshing import packs_of, refresh

    problems: dict[str, str] = {}
    for pack, whole_folder in packs_of(effect, file).items():
        job, path = partial(refresh, effect, file, pack, whole_folder, former_name), Path(pack)
        problems[path.name] = _problem_with(job, path) or problems.get(path.name, "")
    return problems


def _problem_with(job: Callable[[], None], output: Path) -> str:
    """Runs a job, and returns why it failed, or "" if it did not."""
    try:
        job()
    except (EffectError, OSError) as error:
        return reason_of(error, output)
    return ""
