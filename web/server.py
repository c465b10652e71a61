"""Running the application on waitress."""

import gc
import logging
import signal
import socket
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from flask import Flask
from waitress.server import create_server

from kiosk.phrase import Refused
from kiosk.pit.sync.messages import LARGEST_REPORT
from web.app import LARGEST_REQUEST
from web.intake import Intake

# For requests; streams get theirs as they come. waitress uses its threads in turn, and the C library keeps up to 230 KB
# of freed memory for each, so idle ones would make the server grow for days.
THREADS = 16


@contextmanager
def bind(host: str, port: int) -> Iterator[socket.socket]:
    try:
        family = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0][0]
        listener = socket.create_server((host, port), family=family)
    except (OSError, UnicodeError) as error:
        why = str(getattr(error, "strerror", error)).partition(" (while")[0]
        raise Refused("cannot listen on {host}:{port}: {why}", host=host, port=port, why=why) from None
    with listener:
        # waitress never times a stream out, so a tablet that has left the network would hold its thread.
        if hasattr(socket, "TCP_USER_TIMEOUT"):
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, 30_000)
        yield listener


def address(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def run(app: Flask, listener: socket.socket) -> None:
    """Until Ctrl-C or SIGTERM."""
    logging.basicConfig(format="%(asctime)s %(message)s")
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)

    def stop(*_: object) -> None:
        app.config["STOPPING"].set()  # waitress waits for its threads, and a stream never ends by itself
        sys.exit(0)

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, stop)
    server = create_server(
        app,
        sockets=[listener],
        threads=THREADS,
        connection_limit=900,  # the usual limit of open files is 1,024
        channel_request_lookahead=1,  # without it waitress cannot tell that a screen has left
        max_request_body_size=LARGEST_REPORT + LARGEST_REQUEST,  # up to this Flask refuses, in JSON
        # What a stream has sent is kept up to this. The default of 16 MB spills to the disk, which may be full.
        outbuf_high_watermark=256 * 1024,
        asyncore_use_poll=True,
        ident="kiosk",
        # A TLS proxy on this machine says so, and the cookie is then marked Secure.
        trusted_proxy="127.0.0.1",
        trusted_proxy_headers={"x-forwarded-proto"},
    )
    threading.Thread(target=Intake(app.config["SITE"], server).run, daemon=True).start()
    app.config["STREAMS"].make_room = lambda streams: server.task_dispatcher.set_thread_count(THREADS + streams)
    gc.freeze()  # else a full collection walks every loaded module, and a card waits for it
    server.run()
