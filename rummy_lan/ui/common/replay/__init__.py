"""`rummy replay`: past games with all hands face up, printed, in the console or on the full screen."""
