"""Moves per second beside the peer, and the parts that load a server."""
