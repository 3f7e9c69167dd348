"""Accounts and tokens. This app knows nothing of matches."""
