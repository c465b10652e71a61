"""A journal entry, and the hashes that chain entries and seal hidden cards."""

import hashlib
from functools import cached_property
from typing import Any

import msgspec

VERSION = 1


class Entry(msgspec.Struct, frozen=True, dict=True):
    table: str
    seq: int
    version: int
    time: str  # UTC, ISO 8601
    actor: str
    kind: str
    round: int
    body: str  # JSON, kept as text so that the hash never depends on how a library writes it
    previous: str
    hash: str = ""

    @cached_property
    def data(self) -> dict[str, Any]:
        return msgspec.json.decode(self.body, type=dict[str, Any])

    def digest(self) -> str:
        fields = msgspec.structs.astuple(self)[:-1]
        return hashlib.sha256("\n".join(map(str, fields)).encode()).hexdigest()

    def hashed(self) -> "Entry":
        return msgspec.structs.replace(self, hash=self.digest())


def seal(card: str, salt: str) -> str:
    return hashlib.sha256(f"{salt}\n{card}".encode()).hexdigest()
