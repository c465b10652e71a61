"""Kiosks' reports, taken from waitress in batches by one thread.

A thread, a pass through Flask and a transaction for each report cost several times what the report does. Any report
that is not plainly in order goes on to its route, which says what is wrong with it.
"""

import re
import time
from functools import partial
from queue import SimpleQueue
from typing import Any

from waitress.task import Task

from kiosk.site import Site

APART = 0.05  # seconds between batches. A report that comes alone does not wait
LARGEST = 64 * 1024  # bytes. A larger report is catching up, and would keep the others waiting
MOST_KEPT = 16  # connections: waitress asks every open one for news several times a request

_PASS = 0.01  # seconds between those askings, while reports wait
_PATH = re.compile("/api/v1/tables/([^/]+)/journal")


class Intake:
    """`server` is waitress's. It hands over a channel, which is a connection whose request has come whole."""

    def __init__(self, site: Site, server: Any) -> None:
        self._site, self._server, self._to_route = site, server, server.add_task
        self._waiting: SimpleQueue[tuple[str, Any]] = SimpleQueue()
        self._accept_one = server.handle_accept
        server.add_task, server.handle_accept = self._sort, self._accept_all

    def _accept_all(self) -> None:
        """waitress accepts one connection at each pass over all that are open, so a backlog would feed itself."""
        if len(self._server.active_channels) > MOST_KEPT and not self._waiting.empty():
            time.sleep(_PASS)
        while self._server.readable():  # which it is not at its limit of connections
            before = len(self._server.active_channels)
            self._accept_one()
            if len(self._server.active_channels) <= before:
                break

    def _sort(self, channel: Any) -> None:
        request = channel.requests[0]
        if request.error or request.command != "POST" or not (found := _PATH.fullmatch(request.path)):
            self._to_route(channel)
            return
        if len(self._server.active_channels) > MOST_KEPT:
            request.headers["CONNECTION"] = "close"
        table = found[1].encode("latin-1").decode(errors="replace")
        if table in self._site.stations or request.body_bytes_received > LARGEST:
            self._to_route(channel)
        else:
            self._waiting.put((table, channel))

    def run(self) -> None:
        while True:
            batch = [self._waiting.get()]
            batch += [self._waiting.get() for _ in range(self._waiting.qsize())]
            began, channels = time.monotonic(), dict(batch)
            try:
                answers = self._answers(channels)
            except Exception:  # each is then tried on its own, where any failure is told
                answers = {}
            for table, channel in batch:
                if table in answers and channel is channels[table]:
                    channel.task_class = partial(_Answering, answers[table])
                    channel.service()  # which only writes, and catches what that raises
                else:
                    self._to_route(channel)
            time.sleep(max(0, began + APART - time.monotonic()))

    def _answers(self, channels: dict[str, Any]) -> dict[str, bytes]:
        requests = {table: channel.requests[0] for table, channel in channels.items()}
        tokens = {table: each.headers.get("AUTHORIZATION", "").partition("Bearer ") for table, each in requests.items()}
        allowed = self._site.tokens.reporting({table: token for table, (odd, _, token) in tokens.items() if not odd})
        return self._site.pit.receive_together({table: _body(requests[table]) for table in allowed})


def _body(request: Any) -> bytes:
    stream = request.get_body_stream()
    body: bytes = stream.read()
    stream.seek(0)  # for the route
    return body


class _Answering(Task):
    complete = True

    def __init__(self, answer: bytes, channel: Any, request: Any) -> None:
        super().__init__(channel, request)
        self._answer = answer
        del channel.task_class  # its next request may be any other

    def execute(self) -> None:
        self.response_headers = [("Content-Type", "application/json"), ("Content-Length", str(len(self._answer)))]
        whole, self.wrote_header = self.build_response_header() + self._answer, True
        self.channel.write_soon(whole)
