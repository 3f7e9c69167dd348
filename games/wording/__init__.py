"""Cards, events, reasons and refusals in words, in the language that is active."""
