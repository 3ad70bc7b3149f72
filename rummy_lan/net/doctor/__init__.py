"""`rummy doctor`: why a table cannot be seen or reached."""
