"""What a game controls: the world and its playing copies, on either engine."""
