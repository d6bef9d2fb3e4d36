"""The running state of effects: pools of particles, stepped at a fixed rate."""
