"""The baked look on the canvas, with its film strip and settings. It is imported on first use."""
