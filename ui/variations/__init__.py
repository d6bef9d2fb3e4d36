"""Variants of the effect to choose from, and changes to all of it at once."""
