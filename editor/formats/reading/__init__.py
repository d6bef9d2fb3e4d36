"""Importers. Each turns one tool's file into the data of a motefx effect."""
