"""Whole effects and their layers, built from the parts."""
