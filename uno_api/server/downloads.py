"""Sends answers of any length. Threads make one piece at a time, and never wait for the reader."""

import asyncio
import logging
import time
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field

from django.conf import settings
from django.db import close_old_connections
from django.http import HttpResponse
from rest_framework.request import Request

from uno_api.api.errors import refusal
from uno_api.language.sentences import say_counted
from uno_api.server.open_answers import OpenAnswer, keep_open

logger = logging.getLogger(__name__)

# One caller may have this many open on each server process.
MOST_OPEN = 10
_PIECE_CHARACTERS = 64 * 1024
_PIECE_SECONDS = 0.1
_threads = ThreadPoolExecutor(settings.DOWNLOAD_THREADS, thread_name_prefix="download")


@dataclass
class _Owner:
    """However many downloads a caller has open, they take one thread between them."""

    open: int = 0
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)


_owners: dict[object, _Owner] = {}


def download(
    request: Request,
    owner: object,
    parts: Iterator[str],
    content_type: str,
    headers: Mapping[str, str] | None = None,
) -> HttpResponse:
    """Answer with `parts`, which must hold no cursor, since it may move to another thread."""
    first, more = _piece(parts)
    if more:
        if settings.RATE_LIMITS and _owners.get(owner, _Owner()).open >= MOST_OPEN:
            detail = say_counted(
                "One caller may have {count} download open. Finish one.",
                "One caller may have {count} downloads open. Finish one.",
                MOST_OPEN,
            )
            raise refusal("rate_limited", "too_many_downloads", detail, retry_after=10)
        keep_open(request, Download(owner, parts))
    return HttpResponse(first, content_type, headers=headers)


def _piece(parts: Iterator[str]) -> tuple[bytes, bool]:
    """Return the next piece, and whether there may be more."""
    taken, size, give_way = [], 0, time.monotonic() + _PIECE_SECONDS
    for part in parts:
        taken.append(part)
        size += len(part)
        if size >= _PIECE_CHARACTERS or time.monotonic() > give_way:
            return "".join(taken).encode(), True
    return "".join(taken).encode(), False


def _later_piece(parts: Iterator[str]) -> tuple[bytes, bool]:
    try:
        return _piece(parts)
    finally:
        close_old_connections()


@dataclass
class Download:
    """Writes the parts that did not fit in the first piece."""

    owner: object
    parts: Iterator[str]

    async def __call__(self, answer: OpenAnswer) -> None:
        loop, more = asyncio.get_running_loop(), True
        owner = _owners.setdefault(self.owner, _Owner())
        owner.open += 1
        try:
            while more and not answer.is_cut:
                async with owner.lock:
                    piece, more = await loop.run_in_executor(_threads, _later_piece, self.parts)
                await answer.write(piece)
            await answer.end()
        except Exception:
            logger.exception("A download failed")
            # With no last chunk, the reader knows that the file is not whole.
            answer.cut()
        finally:
            owner.open -= 1
            if not owner.open:
                del _owners[self.owner]
        # uvicorn logs an unfinished answer as a fault, unless it has seen the connection close.
        await answer.wait_until_over()
