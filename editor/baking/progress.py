"""How long work reports, and how it is stopped."""

from collections.abc import Callable
from typing import TypeAlias

Progress: TypeAlias = Callable[[str, float], object]
"""Takes a stage's name and the fraction of it that is done. To stop the work, it raises."""


def no_progress(stage: str, fraction: float) -> None:
    pass
