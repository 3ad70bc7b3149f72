"""Advertising tables and finding them, by mDNS and by address."""
