"""Short lessons in the real game. One course and one coach serve the full screen and the console."""
