"""The work of editing, without widgets."""
