"""Bots written by other people, each run in a child process."""
