"""The recently used effect files, and the folder that file dialogs start in."""

from pathlib import Path

from PySide6.QtCore import QSettings, QStandardPaths

_RECENT_KEPT = 10


def recent_files() -> list[Path]:
    stored = QSettings().value("files/recent", [], list)
    return [Path(str(name)) for name in stored] if isinstance(stored, list) else []


def set_recent_files(paths: list[Path]) -> None:
    QSettings().setValue("files/recent", [str(path) for path in paths[:_RECENT_KEPT]])


def remember_file(path: Path) -> None:
    path = path.absolute()
    set_recent_files([path, *(other for other in recent_files() if other != path)])


def working_folder(file: Path | None = None) -> Path:
    """The folder of this file or, without one, of the last effect that was opened or saved."""
    if known := file or next(iter(recent_files()), None):
        return known.parent
    place = QStandardPaths.StandardLocation.DocumentsLocation
    return Path(QStandardPaths.writableLocation(place))
