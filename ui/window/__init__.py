"""The main window: docks, menus and files."""
