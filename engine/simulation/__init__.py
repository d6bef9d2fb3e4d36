"""The Python engine. It defines what an effect does, and runs plug-ins."""
