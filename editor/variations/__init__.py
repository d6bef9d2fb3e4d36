"""Changes to a whole effect at once, chosen or by chance."""
