"""Doing for many threads at once what each would have done alone."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from typing import Generic, TypeVar

Asked = TypeVar("Asked")
Done = TypeVar("Done")


class Batches(Generic[Asked, Done]):
    """They start at least `apart` seconds apart, so one who comes alone does not wait."""

    def __init__(self, work: Callable[[dict[str, Asked]], dict[str, Done]], apart: float) -> None:
        self._work, self._apart = work, apart
        self._turn, self._started = threading.Lock(), float("-inf")
        self._waiting: dict[str, Asked] = {}
        self._done: Future[dict[str, Done]] = Future()

    def join(self, name: str, asked: Asked) -> Done | None:
        """None if it was not done, and must be tried alone. One that fails then fails nobody else."""
        with self._turn:
            if name in self._waiting:
                return None
            batch, done, leads = self._waiting, self._done, not self._waiting
            batch[name] = asked
        if leads:
            time.sleep(max(0, self._started + self._apart - time.monotonic()))
            with self._turn:
                self._waiting, self._done, self._started = {}, Future(), time.monotonic()
            results = {}
            with suppress(Exception):
                results = self._work(batch)
            done.set_result(results)
        return done.result().get(name)
