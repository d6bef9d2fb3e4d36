"""The numbers by which parameters and quality multiply one layer of one copy, in their order.

They are the player's `mfx_factor`. All are 1 unless something has set them.
"""

RATE, COUNT, CHILDREN, ZONE = range(4)
"""Streams, bursts, children from other layers, and a birthplace's offset from the layer."""
BIRTH_RANGES = slice(4, 11)
"""One for each of the `RANGES` that are drawn at birth."""
SCALE = 11
COLOR = slice(12, 16)
"""Red, green, blue and alpha."""
STRENGTHS = 16
"""The first of one for each running behavior."""
