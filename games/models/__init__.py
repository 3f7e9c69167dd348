"""What is stored of a match."""

from games.models.availability import Block, Vacation
from games.models.queue import QueuedMove
from games.models.tables import Hand, Match, Move, Round, Seat

__all__ = ["Block", "Hand", "Match", "Move", "QueuedMove", "Round", "Seat", "Vacation"]
