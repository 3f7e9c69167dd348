"""Training for the `strong` level. It is no part of the server."""
