"""Endpoints for matches. Each parses, calls one service or selector, and answers."""
