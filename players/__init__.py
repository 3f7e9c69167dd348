"""Accounts, tokens and notifications. This app knows nothing of matches."""
