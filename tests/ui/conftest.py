import pytest
from PySide6.QtCore import QSettings

from motefx.ui.theme import apply_theme


@pytest.fixture(scope="session")
def themed(qapp):
    qapp.setOrganizationName("motefx-tests")
    apply_theme(qapp)
    return qapp


@pytest.fixture(autouse=True)
def private_settings(themed, tmp_path):
    QSettings.setDefaultFormat(QSettings.Format.IniFormat)
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(tmp_path / "ini"))
