"""A server that is told to stop at an awkward moment answers no 500, and exits cleanly."""

import socket
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import httpx
import pytest
from django.conf import settings

from tests.journeys.scenes import ME, OPEN
from tests.support.processes import PATIENCE, serve_tuned
from tests.support.sockets import Talker

SIGN_UP = "POST /api/v1/players HTTP/1.1\r\nHost: uno\r\n"
HANDSHAKE = (
    "GET /api/v1/socket HTTP/1.1\r\nHost: uno\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
    "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
)
CLOSE_FRAME = b"\x88\x80\0\0\0\0"


def wait_until_read(server):
    """The server reads in order, so it has read what was sent once it answers a later request."""
    httpx.get(f"{server.url}/healthz", trust_env=False, timeout=PATIENCE).raise_for_status()


@pytest.fixture
def send():
    def send_on_a_new_connection(server, request):
        address = ("127.0.0.1", server.client.http.base_url.port)
        line = stack.enter_context(socket.create_connection(address, PATIENCE))
        line.sendall(request.encode())
        wait_until_read(server)
        return line

    with ExitStack() as stack:
        yield send_on_a_new_connection


def test_a_handshake_under_way_is_dropped_and_a_first_stream_is_ended(embedded_site, send):
    server = embedded_site.serve()
    signed = f"Authorization: Bearer {server.client.guest().token}\r\n"

    with ThreadPoolExecutor() as threads:
        with closing(sqlite3.connect(embedded_site.folder / "data/uno.sqlite3")) as database:
            # The sign-ups wait for this lock on all the threads, and the rest wait behind them.
            database.execute("BEGIN IMMEDIATE")
            sign_ups = [send(server, f"{SIGN_UP}\r\n") for _ in range(settings.REQUEST_THREADS)]
            stream = send(server, f"GET /api/v1/stream HTTP/1.1\r\nHost: uno\r\n{signed}\r\n")
            handshake = send(server, HANDSHAKE)
            status = threads.submit(server.terminate)
            assert handshake.recv(4096) == b""

        assert {line.recv(12) for line in sign_ups} == {b"HTTP/1.1 201"}
        assert stream.recv(12) == b"HTTP/1.1 200"
        assert status.result() == 0
    # uvicorn logs an error when it runs out of patience with an open answer.
    assert "ERROR" not in server.log


def test_a_request_that_takes_too_long_is_cut(embedded_site, send):
    impatient = "from uno_api.server import listening; listening.STOP_SECONDS = 1"
    server = serve_tuned(embedded_site, impatient)
    upload = send(server, f"{SIGN_UP}Content-Length: 2\r\n\r\n{{")

    assert server.terminate() == 0
    assert upload.recv(4096) == b""
    assert "Traceback" not in server.log


def test_a_socket_that_was_closed_with_frames_unread_holds_nothing_up(embedded_site):
    server = serve_tuned(embedded_site, "open_answers.STALL_SECONDS = 3600")
    ann, line = server.client.guest(), socket.socket()
    line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    line.connect(("127.0.0.1", ann.http.base_url.port))

    with Talker(ann, sock=line, max_queue=1, close_timeout=0) as talker:
        talker.ok("follow")
        for _ in range(100):
            ann.create(seats=[ME, OPEN])
        line.sendall(CLOSE_FRAME)
        wait_until_read(server)

        assert server.terminate() == 0
    assert "ERROR" not in server.log
