"""Endpoints for accounts, tokens and notifications."""
