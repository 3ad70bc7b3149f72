"""Past games on the full screen."""
