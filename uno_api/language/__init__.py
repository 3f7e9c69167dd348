"""Choosing a reader's language, and saying sentences in it."""
