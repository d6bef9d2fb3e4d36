"""Bakes effects into sprite sheets, sequences and animations, for engines that cannot play them."""

from .baked import Baked
from .baker import bake, framing_of, saved_settings
from .files import SUFFIXES, format_for, leftover_warning, write
from .frame import draw_frame, effect_to_draw
from .framing import Framing
from .progress import Cancelled, Progress

__all__ = [
    "SUFFIXES",
    "Baked",
    "Cancelled",
    "Framing",
    "Progress",
    "bake",
    "draw_frame",
    "effect_to_draw",
    "format_for",
    "framing_of",
    "leftover_warning",
    "saved_settings",
    "write",
]
