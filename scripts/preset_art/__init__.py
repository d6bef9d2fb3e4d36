"""Draws the images in presets/art from formulas: `python -m scripts.preset_art`."""
