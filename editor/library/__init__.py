"""The effects to start from, and the small pictures that show them."""
