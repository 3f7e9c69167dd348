"""Matches: their rules, storage, bots and endpoints."""
