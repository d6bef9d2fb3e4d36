"""Particle data, and the views of it that counters and behaviors work with."""
