"""What a player can type, and what it does: one set of commands for every front end."""
