"""Controls that stand in for a game: they fire triggers and set parameters in the preview."""
