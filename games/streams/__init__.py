"""Server-sent events. What a stream sends is always read from the database."""
