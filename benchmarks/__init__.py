"""Measurements of real processes. Each module runs with `python -m`."""
