"""Finds what is valid in an effect but probably not meant."""
