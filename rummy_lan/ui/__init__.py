"""The front ends. They share one wording and one set of commands, and have no rule of their own."""
