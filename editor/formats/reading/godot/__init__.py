"""Imports Godot 3 and 4 scenes. Each 2D particle node becomes a layer.

`text`, `resources` and `tree` read the files into a tree of nodes. `scene` turns that into an
effect: it wraps each particle node in a `Settings`, from which the other modules each make one part
of a layer. `animations` reads when nodes are switched on and off, which `switching` converts.
"""
