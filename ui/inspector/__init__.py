"""The property panel, generated from the models."""
