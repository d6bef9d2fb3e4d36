"""The callback through which a bake reports its progress, and is canceled."""

from collections.abc import Callable
from typing import TypeAlias

from ...engine import EffectError
from ...engine.render import RendererError

EXPECTED_ERRORS = (EffectError, RendererError)
"""Their messages are written for the user. Any other is a fault in a plug-in, or in motefx."""
Progress: TypeAlias = Callable[[str, float], object]
"""Takes a stage's name and the fraction of it that is done. To stop the work, it raises."""


def no_progress(stage: str, fraction: float) -> None:
    pass


def failure_message(error: Exception) -> str:
    """What to tell the user about an exception that ended a bake."""
    return str(error) if isinstance(error, EXPECTED_ERRORS) else f"baking failed: {error!r}"
