"""The guest's state machine, and what it shows a front end."""
