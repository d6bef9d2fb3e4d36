"""Where an effect is exported for a game engine. A game ignores this."""

from typing import Annotated

from pydantic import AfterValidator, Field

from ..errors import brief
from .base import Model
from .fields import RARE, parse_text


def _check_file(given: str) -> str:
    text = parse_text(given)
    if any(character < " " for character in text):
        raise ValueError(f"{brief(text)} is not allowed: write a backslash as \\\\, or use /")
    if not text.lower().endswith(".mfx"):
        raise ValueError(f"{brief(text)} is not allowed: it should be the path of a .mfx file")
    return text.replace("\\", "/")


class Pack(Model):
    """The pack that the editor refreshes when the effect is saved."""

    file: Annotated[str, Field(max_length=4096), AfterValidator(_check_file)]
    """A `.mfx` file, relative to the effect file."""
    whole_folder: Annotated[bool, RARE] = False
    """The pack holds every effect in this one's folder, and saving any of them refreshes it."""
