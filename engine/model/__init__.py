"""The effect file as frozen, validated data."""
