"""What workers do for accounts."""

from datetime import datetime

from django.utils import timezone

from games.accounts import deleting, settling, tournaments
from uno_api.celery import app, send_or_run
from uno_api.workers.sweeps import sweep


@app.task(name="games.settle_accounts")
def settle_accounts() -> None:
    settling.settle_accounts(now=timezone.now())


@app.task(name="games.forget_idle_guests")
def forget_idle_guests(after: int) -> None:
    if last := deleting.forget_idle_guests(after=after, now=timezone.now()):
        send_or_run(forget_idle_guests.name, last, queue="chores")


@sweep(every=10)
def sweep_accounts(now: datetime) -> None:
    """Queue the settling of accounts, which takes too long for the sweep's own thread."""
    if settling.unsettled(now=now).exists():
        send_or_run(settle_accounts.name, queue="chores")


@sweep(every=6 * 3600)
def sweep_guests(now: datetime) -> None:
    """Queue the search for idle guests, which takes too long for the sweep's own thread."""
    send_or_run(forget_idle_guests.name, 0, queue="chores")


@sweep(every=2)
def sweep_entrants(now: datetime) -> None:
    tournaments.follow_accounts(now=now)


@sweep(every=3600)
def sweep_missed_entrants(now: datetime) -> None:
    tournaments.follow_accounts(now=now, recent=False)
