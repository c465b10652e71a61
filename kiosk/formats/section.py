"""Typed values from a section of a TOML file, with refusals that name the key."""

import difflib
from collections.abc import Collection
from pathlib import Path
from typing import TypeVar

from kiosk.formats.files import lowered, path_from
from kiosk.phrase import Malformed, at, quoted

T = TypeVar("T")


class Section:
    """Only `choice` and `path` repeat a value in a refusal, so a secret is read with the others."""

    def __init__(self, settings: object, folder: Path, *keys: str) -> None:
        if not isinstance(settings, dict):
            raise Malformed("must be a table with the keys {keys}", keys=", ".join(keys))
        self.values, self.folder = lowered(settings), folder
        for key in self.values:
            if key not in keys:
                raise Malformed("{key} is not a setting here: {hint}", key=quoted(key), hint=_suggest(key, keys))

    def __contains__(self, key: str) -> bool:
        return key in self.values

    def section(self, key: str, *keys: str) -> "Section":
        return Section(self.values[key], self.folder, *keys)

    def one_or_several(self, key: str) -> list[tuple[int, object]]:
        """Numbered from 1."""
        listed = self.values.get(key, [])
        return list(enumerate(listed if isinstance(listed, list) else [listed], 1))

    def get(self, key: str, kind: type[T], default: T | None = None) -> T:
        """With no default, the key is required."""
        value = self.values.get(key, default)
        if value is None:
            raise Malformed("{key} is missing", key=key)
        if type(value) is not kind:
            kinds = {
                str: "text in quotes",
                int: "a whole number",
                list: f"written [[{key}]]",
                dict: "a table",
                bool: "true or false",
            }
            raise Malformed("{key} must be {kind}", key=key, kind=kinds[kind])
        return value

    def text(self, key: str, default: str | None = None) -> str:
        if text := self.get(key, str, default).strip():
            return text
        raise Malformed("{key} is empty", key=key)

    def number(self, key: str, least: int, most: int, default: int | None = None) -> int:
        if least <= (number := self.get(key, int, default)) <= most:
            return number
        raise Malformed("{key} must be from {least} to {most}", key=key, least=least, most=most)

    def choice(self, key: str, choices: Collection[str]) -> str:
        if (text := self.text(key).lower()) in choices:
            return text
        raise Malformed("{key} cannot be {value}: {hint}", key=key, value=quoted(text), hint=_suggest(text, choices))

    def path(self, key: str, default: str | None = None) -> Path:
        name = self.text(key, default)
        with at(key):
            return path_from(self.folder, name)


def _suggest(text: str, choices: Collection[str]) -> str:
    near = difflib.get_close_matches(text, choices, 1)
    return f"did you mean {near[0]}?" if near else f"choose from {', '.join(choices)}"
