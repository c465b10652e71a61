import pytest

from hardware.camera.reader import Reader


@pytest.fixture(scope="session")
def reader():
    return Reader()
