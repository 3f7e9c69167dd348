"""Endpoints for accounts and tokens."""
