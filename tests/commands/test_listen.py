import json
import signal
import subprocess
from contextlib import contextmanager

from tests.support import KIOSK, run_kiosk


@contextmanager
def listening(cable):
    command = [KIOSK, "listen", "--driver", "bee-tek", "--port", cable.path, "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        try:
            yield map(json.loads, process.stdout)
        finally:
            process.send_signal(signal.SIGINT)


def test_cards_come_at_once_and_a_pulled_cable_is_survived(cable):
    with listening(cable) as readings:
        assert next(readings) == {"type": "online"}
        cable.draw("4S")
        assert next(readings) == {"type": "card", "card": "4S"}
        cable.write(b" [Game]<Game> ")
        assert next(readings)["type"] == "fault"
        cable.unplug()
        assert next(readings)["type"] == "offline"
        cable.plug()
        assert next(readings) == {"type": "online"}
        cable.draw("TH")
        assert next(readings)["card"] == "TH"


def test_a_second_reader_is_told_that_the_port_is_held(cable):
    with listening(cable) as first:
        assert next(first) == {"type": "online"}
        with listening(cable) as second:
            assert next(second) == {"type": "offline", "why": "the port is held by another program"}


def test_a_url_that_can_never_open_is_bad_input():
    done = run_kiosk("listen", "--driver", "bee-tek", "--port", "nonsense://here")
    assert done.returncode == 2
    assert done.stderr.startswith("nonsense://here: ")
