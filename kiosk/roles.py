"""Roles, and who is acting."""

from dataclasses import dataclass

PERSON_ROLES = ("dealer", "pit", "technician", "trainee", "instructor")  # a floor supervisor is `pit`
TOKEN_ROLES = ("dealer", "pit", "technician", "display", "table")


@dataclass(frozen=True)
class Identity:
    name: str  # the actor in the journal
    role: str
    table: str | None = None  # the only one it may touch
    person: int | None = None
    token: int | None = None
