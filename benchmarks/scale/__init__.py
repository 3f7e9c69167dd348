"""What many waiting matches cost, and many deadlines at once."""
