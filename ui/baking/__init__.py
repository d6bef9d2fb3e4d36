"""The Export dialog for sprite sheets and animations."""
