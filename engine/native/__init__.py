"""The binding to the player, the C library that steps effects and fills pixels."""
