"""Packs: effects compiled for the player, with their pictures, in one file for other engines."""
