"""What the effect costs, and advice about it."""
