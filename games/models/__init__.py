"""What is stored of a match."""

from games.models.availability import Block, Vacation
from games.models.queue import QueuedMove
from games.models.records import Rating, RatingChange, Rivalry, Statistics
from games.models.reviews import Review
from games.models.tables import Hand, Match, Move, Round, Seat

__all__ = [
    "Block",
    "Hand",
    "Match",
    "Move",
    "QueuedMove",
    "Rating",
    "RatingChange",
    "Review",
    "Rivalry",
    "Round",
    "Seat",
    "Statistics",
    "Vacation",
]
