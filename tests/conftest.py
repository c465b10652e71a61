import itertools
import signal

import pytest
from hypothesis import HealthCheck, Phase, settings

pytest.register_assert_rewrite("tests.support")

from tests.pit.support import Floor  # noqa: E402
from tests.postgres import running_postgres  # noqa: E402
from tests.support import Pty, Rig, Server  # noqa: E402

# A shell's background job ignores Ctrl-C, and so would the commands that tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
    phases=[Phase.generate],
)
settings.load_profile("seeded")


@pytest.fixture
def rig(tmp_path):
    made, numbers = [], itertools.count()

    def make(*args, **kwargs):
        made.append(Rig(tmp_path / f"rig-{next(numbers)}", *args, **kwargs))
        return made[-1]

    yield make
    for each in made:
        each.journal.database.close()


@pytest.fixture
def serve(tmp_path):
    made = []

    def make(*args, **kwargs):
        made.append(Server(tmp_path / f"server-{len(made)}", *args, **kwargs))
        return made[-1].start()

    yield make
    for each in made:
        each.close()


@pytest.fixture
def cable(tmp_path):
    made = Pty(tmp_path / "tty")
    yield made
    made.unplug()


@pytest.fixture(scope="session")
def postgres():
    with running_postgres() as server:
        yield server


@pytest.fixture(params=["sqlite", "postgresql"])
def floor(request, tmp_path):
    made = Floor(tmp_path / "pit" if request.param == "sqlite" else request.getfixturevalue("postgres").create())
    yield made
    made.database.close()
