"""Bots against bots on the rules package, with no database."""
