"""Sockets, discovery and invites. Carries bytes and strings, and knows nothing of the game."""
