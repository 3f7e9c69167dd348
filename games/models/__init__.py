"""What is stored of a match."""

from games.models.tables import Hand, Match, Move, Round, Seat

__all__ = ["Hand", "Match", "Move", "Round", "Seat"]
