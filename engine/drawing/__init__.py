"""Turns running particles into the draw list that every renderer reads."""
