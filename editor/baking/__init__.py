"""Bakes effects into sprite sheets, sequences and animations, for engines that cannot play them."""

from .baked import Baked, combined_remarks
from .baker import bake, bake_all, draw_list_at, saved_settings
from .files import SUFFIXES, format_for, leftover_warnings, outputs, targets, write
from .frame import draw_frame, effect_to_draw
from .framing import Framing
from .progress import Progress

__all__ = [
    "SUFFIXES",
    "Baked",
    "Framing",
    "Progress",
    "bake",
    "bake_all",
    "combined_remarks",
    "draw_frame",
    "draw_list_at",
    "effect_to_draw",
    "format_for",
    "leftover_warnings",
    "outputs",
    "saved_settings",
    "targets",
    "write",
]
