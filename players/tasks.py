"""What workers do for accounts."""

from datetime import datetime

from players.idempotency import forget_old_keys
from uno_api.sweeps import sweep


@sweep(every=10)
def sweep_keys(now: datetime) -> None:
    forget_old_keys(now=now)
