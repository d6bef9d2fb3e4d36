"""Finds, bundles, watches and recovers the user's files."""
