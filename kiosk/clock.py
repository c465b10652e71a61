"""Time is handed in, so that tests and simulations can set it."""

from collections.abc import Callable
from datetime import UTC, datetime, timedelta

Clock = Callable[[], datetime]


def utc_now() -> datetime:
    return datetime.now(UTC)


def timestamp(time: datetime) -> str:
    """UTC in one fixed width, so that times sort as text."""
    return time.astimezone(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


def millis(time: datetime | str) -> int:
    """Since 1970, as the pit's tables keep it."""
    return round((datetime.fromisoformat(time) if isinstance(time, str) else time).timestamp() * 1000)


def from_millis(time: int) -> str:
    return timestamp(datetime.fromtimestamp(0, UTC) + timedelta(milliseconds=time))
