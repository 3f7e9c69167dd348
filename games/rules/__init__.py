"""UNO itself: pure Python, with no Django, no clock and no I/O."""

# Recorded on each match. Raise it when the same moves on the same seed would end differently.
RULES_VERSION = 1
