"""All that no front end owns: commands, wording, menus, and the logic of lessons, replay and statistics."""
