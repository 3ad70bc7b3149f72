"""The sections of scripts/benchmark, and what they share. Linux only: they use namespaces and /proc."""
