import threading

import pytest
from sqlalchemy import event

from kiosk.journal.database import StorageError
from tests.support import eventually


@pytest.mark.parametrize("lands", [True, False])
def test_a_screen_is_made_ready_during_the_write_and_sent_only_if_that_lands(desk, lands):
    kiosk, sent = desk(), []
    fragments, engine = kiosk.app.config["FRAGMENTS"], kiosk.site.journal.database._engine

    def slow_disk(connection):
        if threading.current_thread() is threading.main_thread() and kiosk.site.stations["BJ-1"].coming:
            eventually(lambda: "The floor is called" in fragments["BJ-1", "dealer", "en"]["screen"][1])
            assert sent == []
            if not lands:
                raise StorageError("the disk is full")

    with kiosk.call("/tables/BJ-1/events") as stream:
        events = (each for each in stream.response if each.startswith(b"data"))
        next(events)
        (reader := threading.Thread(target=lambda: sent.append(next(events).decode()))).start()
        event.listen(engine, "commit", slow_disk)
        status = kiosk.call("/api/v1/tables/BJ-1/keys", "FLOOR").status_code
        reader.join()
    told = status, "The floor is called" in sent[0], "NOT RECORDING" in sent[0]
    assert told == ((200, True, False) if lands else (503, False, True))
