"""The console: line by line, so that it works in a pipe, on Windows and by ear."""
