"""Export for a Game Engine, and the refreshing of packs on Save."""
