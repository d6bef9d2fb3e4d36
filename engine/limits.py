"""What an effect may hold. Each limit is well above real use; past it, input is refused."""

FILE_BYTES = 32 * 2**20
NESTING = 32
VALUES = 200_000
"""Numbers, texts, lists and objects in one file."""
LAYERS = 128
PARTS = 64
"""Counters, behaviors, tweens or bindings in a layer; zones in a union; parameters or markers."""
KEYS = 256
"""Keys in a curve, stops in a gradient, colors in a palette, points in a polygon."""
UNION_POINTS = 1024
"""The points of all the polygons in one union."""
MIXED_EASINGS = 16
"""Easings in one mix or crossfade, counting those in inner ones."""
FRAMES = 256
LAYER_PARTICLES = 2_000_000
EFFECT_PARTICLES = 4_000_000
RIBBON_PARTICLES = 50_000
BEAMS = 20_000
"""The beams in a layer, counting branches."""
BEAM_SEGMENTS = 128
BRANCHES = 16
IMAGE_SIDE = 8192
IMAGE_PIXELS = 4096 * 4096
PREWARM_SECONDS = 60
PREWARM_PARTICLE_SECONDS = 10_000_000
"""The prewarm times the sum of every layer's `max_particles`."""
SKIP_SECONDS = 600
SECONDS = 3600
PIXELS = 1_000_000
"""Any distance, speed or acceleration."""
DEGREES = 1_000_000
EVENTS = 1000
"""The events that one update gives the game. Any more are only counted."""
TILES = 4096 * 4096
