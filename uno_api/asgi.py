"""The ASGI application that `uno-api serve` runs."""

import gc
import os

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "uno_api.settings")
django.setup()

# These import models or DRF, which need Django to be set up.
from games.live.hub import hub  # noqa: E402
from games.matches.clocks.outages import BEAT, beat  # noqa: E402
from uno_api.server.bridge import answer_handshake, answer_request  # noqa: E402
from uno_api.server.heartbeat import beat_while_serving  # noqa: E402
from uno_api.server.open_answers import Message, Receive, Send  # noqa: E402

# What has been loaded by now lasts, and a collection that went through it would hold up every move.
gc.freeze()


async def application(scope: Message, receive: Receive, send: Send) -> None:
    if scope["type"] == "http":
        await answer_request(scope, receive, send)
    elif scope["type"] == "lifespan":
        hub.watch_for_stop()
        await beat_while_serving(beat, BEAT.total_seconds(), receive, send)
    else:
        await answer_handshake(scope, receive, send)
