"""Encrypted ZeroMQ connections between a host and its guests."""
