"""Godot 3 and 4 scenes, whose 2D particle nodes become layers."""
