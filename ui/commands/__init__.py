"""The subcommands of `motefx`."""
