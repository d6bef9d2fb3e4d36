"""An effect's list of layers: selecting, grouping, reordering, adding and pasting them."""
