"""Server-sent events: a page's fragment whenever it changes, and a beat every second in between."""

import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from typing import TypeVar

from flask import Response, abort, current_app, request

from kiosk.journal.database import StorageError
from web.access import asker, credential

T = TypeVar("T")

MOST_STREAMS = 100  # for each role, so that displays cannot shut a dealer out. Each holds a thread
_RECHECK = 5  # seconds within which a revoked token stops a stream


class Streams:
    """The count of those open. The server sets `make_room`, and is told each time that there are more than ever."""

    def __init__(self) -> None:
        self.make_room: Callable[[int], None] = lambda count: None
        self._turn, self._open, self._most = threading.Lock(), Counter[str](), 0

    def open(self, role: str) -> bool:
        with self._turn:
            if self._open[role] >= MOST_STREAMS:
                return False
            self._open[role] += 1
            if self._open.total() > self._most:
                self._most = self._open.total()
                self.make_room(self._most)
            return True

    def close(self, role: str) -> None:
        with self._turn:
            self._open[role] -= 1


def stream(wait: Callable[[T | None], T], render: Callable[[T], str]) -> Response:
    """`wait` returns something other than what it is given, or the same after a second."""
    streams: Streams = current_app.config["STREAMS"]
    if not streams.open(role := asker().role):
        abort(503, f"more than {MOST_STREAMS} screens of the {role} role are connected")
    identify, gone = credential(), request.environ.get("waitress.client_disconnected", lambda: False)
    stopping: threading.Event = current_app.config["STOPPING"]

    def events() -> Iterator[str]:
        yield "retry: 500\n\n"
        shown, html, checked = None, "", time.monotonic()
        while not (gone() or stopping.is_set()):
            try:
                latest = wait(shown)
                if time.monotonic() - checked > _RECHECK:
                    if identify() is None:
                        return
                    checked = time.monotonic()
            except StorageError:
                return  # the page covers itself, and tries again
            fresh = html if latest is shown else render(latest)
            if fresh == html:
                yield "event: beat\ndata:\n\n"
            else:
                yield "data: " + "\ndata: ".join(fresh.splitlines()) + "\n\n"
            shown, html = latest, fresh

    response = Response(events(), mimetype="text/event-stream", headers={"X-Accel-Buffering": "no"})
    response.call_on_close(lambda: streams.close(role))
    return response


def polling(look: Callable[[], T], every: float) -> Callable[[T | None], T]:
    """A `wait` for what cannot tell when it has changed."""
    stopping: threading.Event = current_app.config["STOPPING"]

    def wait(shown: T | None) -> T:
        if shown is None:
            return look()
        for _ in range(round(1 / every)):
            stopping.wait(every)
            if (latest := look()) != shown:
                return latest
        return shown

    return wait
