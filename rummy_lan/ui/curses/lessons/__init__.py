"""The lessons on the full screen."""
