"""What the inspector knows of fields: their controls, starting values, search and clipboard."""
