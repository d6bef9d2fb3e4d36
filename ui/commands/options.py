"""Arguments and options that several commands share."""

import re
from typing import Annotated

import typer

from ...engine import EffectError
from ...engine.errors import brief
from ...engine.model.bake import LARGEST_SIDE

EffectName = Annotated[
    str, typer.Argument(metavar="FILE", help="An effect file or a preset's name.")
]


def parse_size(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"\s*(\d{1,9})\s*(?:[x×]\s*(\d{1,9})\s*)?", text.lower())
    size = (int(match[1]), int(match[2] or match[1])) if match else (0, 0)
    if not all(1 <= side <= LARGEST_SIDE for side in size):
        allowed = f"WIDTHxHEIGHT, such as 512x512, with sides from 1 to {LARGEST_SIDE}"
        raise EffectError(f"--size: {brief(text)} is not allowed: it should be {allowed}")
    return size
