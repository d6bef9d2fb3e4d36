"""Exporters. Each turns one layer into one emitter of another runtime."""
