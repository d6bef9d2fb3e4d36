"""Importing from and exporting to other tools."""
