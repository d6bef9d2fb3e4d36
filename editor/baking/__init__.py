"""Bakes effects into sprite sheets, sequences and animations, for engines that cannot play them."""

from .baked import Baked
from .baker import bake, saved_settings
from .files import SUFFIXES, format_for, leftover_warning, write
from .progress import Cancelled, Progress

__all__ = [
    "SUFFIXES",
    "Baked",
    "Cancelled",
    "Progress",
    "bake",
    "format_for",
    "leftover_warning",
    "saved_settings",
    "write",
]
