"""Roles, and who is acting."""

from dataclasses import dataclass

from kiosk.formats.config import Config, check_table_name
from kiosk.phrase import Illegal, quoted

PERSON_ROLES = ("dealer", "pit", "surveillance", "technician", "trainee", "instructor")  # a floor supervisor is `pit`
TOKEN_ROLES = ("dealer", "pit", "surveillance", "technician", "display", "table")
WATCHERS = ("pit", "surveillance")  # who read the floor. Only the first changes anything
LAST_NUMBER = 99_999  # of a person: what is longer is a badge


@dataclass(frozen=True)
class Identity:
    name: str  # the actor in the journal
    role: str
    table: str | None = None  # the only one it may touch
    person: int | None = None
    token: int | None = None

    @property
    def deals(self) -> bool:
        """Whether rounds are filed under this name. A token is nobody, and a supervisor only stands by."""
        return bool(self.person) and self.role == "dealer"


def useful_roles(config: Config) -> tuple[str, ...]:
    """Tokens belong to the server that made them, and a pit server has neither a display nor a device."""
    return tuple(role for role in TOKEN_ROLES if config.tables or role not in ("display", "technician"))


def token_table(config: Config, role: str, table: str | None) -> str | None:
    """The table that a new token is to be good for, if it can be. A pit server cannot know all its tables yet."""
    names = [each.name for each in config.tables]
    if table is None and role == "table":
        raise Illegal("a table's token needs the table's name")
    if table is not None and role != "table" and names and table not in names:
        raise Illegal("there is no table {name}: choose from {names}", name=quoted(table), names=", ".join(names))
    return None if table is None else check_table_name(table)
