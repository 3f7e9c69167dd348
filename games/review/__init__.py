"""Judging a player's decisions by playing the round out many times. As pure as the rules."""
