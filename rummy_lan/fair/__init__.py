"""The cryptography of a fair deal. Pure; it knows deck positions and card numbers, not Rummy."""
