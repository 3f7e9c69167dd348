"""A server's heartbeat, which also tells its requests when the database is not worth trying."""

import logging
import threading
from collections.abc import Callable

from django.db import InterfaceError, OperationalError, close_old_connections

from uno_api.handover import Receive, Send

logger = logging.getLogger(__name__)

database_is_down = threading.Event()


async def beat_while_serving(
    beat: Callable[[], None], seconds: float, receive: Receive, send: Send
) -> None:
    """ASGI's lifespan protocol."""
    stop = threading.Event()
    await receive()
    threading.Thread(target=_loop, args=[beat, seconds, stop], name="beat", daemon=True).start()
    await send({"type": "lifespan.startup.complete"})
    await receive()
    stop.set()
    await send({"type": "lifespan.shutdown.complete"})


def _loop(beat: Callable[[], None], seconds: float, stop: threading.Event) -> None:
    failures = 0
    while not stop.is_set():
        try:
            beat()
            failures = 0
            database_is_down.clear()
        except (OperationalError, InterfaceError) as error:
            # One failure may be a single dead connection.
            failures += 1
            if failures == 2:
                logger.error("The database is unavailable: %s", error)
                database_is_down.set()
        except Exception:
            logger.exception("The heartbeat failed")
        finally:
            close_old_connections()
        stop.wait(0 if failures == 1 else seconds)
