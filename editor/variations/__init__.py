"""Changes to a whole effect at once: resizing, retiming, shifting its hue, and random variants."""
