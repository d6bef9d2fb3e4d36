"""Plays the document's effect for the canvas: seeking, the stage, the view and its costs."""
