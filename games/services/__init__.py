"""Every write, as one function for each thing that a player or a clock does."""
