"""When each layer emits, and the controls that play the effect."""
