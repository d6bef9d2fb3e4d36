"""Bakes the effect again after each edit, so that the canvas can show its real frames."""
