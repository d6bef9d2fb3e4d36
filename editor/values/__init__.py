"""Edits of numbers, curves, easings and gradients, as plain functions."""
