"""What a machine keeps between runs: profiles, their keys, and their games."""
