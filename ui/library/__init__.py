"""The presets and the user's own effects, as thumbnails."""
