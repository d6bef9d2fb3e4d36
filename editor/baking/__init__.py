"""Bakes effects into sprite sheets, sequences and animations, for engines that cannot play them."""

from .baked import Baked
from .baker import bake, saved_settings
from .files import SUFFIXES, write
from .progress import Cancelled, Progress

__all__ = ["SUFFIXES", "Baked", "Cancelled", "Progress", "bake", "saved_settings", "write"]
