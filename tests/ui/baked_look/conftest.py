import pytest
from benches import opener


@pytest.fixture
def open_bench(qtbot):
    return opener(qtbot)
