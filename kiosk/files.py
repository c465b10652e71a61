"""Text files as people save them, and the rules files among them."""

import codecs
import io
from collections.abc import Iterator
from functools import cache
from importlib import resources
from pathlib import Path
from typing import Any

from kiosk.game.phrase import Malformed, Refused, quoted
from kiosk.game.rules import Rules, make_rules
from kiosk.game.script import MAX_LINE, parse_toml

PRESETS = ("france", "las-vegas", "classic")
MAX_SETTINGS = 1_000_000  # characters in a rules or configuration file
_MAX_EXTENDS = 10


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error("windows-1252", _as_windows_1252)


def decode_lines(source: io.BufferedReader) -> Iterator[str]:
    """Lines of UTF-8, UTF-16 or Windows-1252. One that is too long comes cut, but still too long to be accepted."""
    start = source.peek(2)[:2]
    if start in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE):
        encoding, errors = "utf-16", "replace"
    elif len(start) == 2 and 0 in start:  # UTF-16 with no mark: the first character is ASCII
        encoding, errors = "utf-16-le" if start[0] else "utf-16-be", "replace"
    else:
        encoding, errors = "utf-8-sig", "windows-1252"
    with io.TextIOWrapper(source, encoding, errors) as text:
        while line := text.readline(MAX_LINE + 1):
            yield line


def read_lines(path: Path) -> Iterator[str]:
    try:
        yield from decode_lines(path.open("rb"))
    except (OSError, ValueError) as error:
        raise Malformed("cannot be read: {why}", why=getattr(error, "strerror", None) or error).at(path) from None


def read_toml(path: Path) -> dict[str, Any]:
    text = io.StringIO()
    for line in read_lines(path):
        text.write(line)
        if text.tell() > MAX_SETTINGS:
            raise Malformed("is longer than {limit} characters", limit=MAX_SETTINGS).at(path)
    try:
        return parse_toml(text.getvalue())
    except Refused as error:
        raise error.at(path) from None


@cache
def preset(name: str) -> Rules:
    if name.lower() not in PRESETS:
        raise Malformed("{name} is not a preset: choose from {names}", name=quoted(name), names=", ".join(PRESETS))
    settings = parse_toml((resources.files("kiosk") / "presets" / f"{name.lower()}.toml").read_text("utf-8"))
    return make_rules(settings, preset(settings.pop("extends")) if "extends" in settings else None)


def load_rules(name: str, folder: Path, depth: int = 0) -> Rules:
    """A preset, or a rules file whose path is relative to `folder`."""
    if name.lower() in PRESETS:
        return preset(name)
    path = folder / name.replace("\\", "/")
    try:
        found = path.is_file()
    except OSError:  # such as a name too long for a file
        found = False
    if not found:
        raise Malformed("{name} is neither a preset ({names}) nor a file", name=quoted(name), names=", ".join(PRESETS))
    if depth > _MAX_EXTENDS:
        raise Malformed("rules files extend each other in a circle, or more than {limit} deep", limit=_MAX_EXTENDS)
    settings = {key.lower(): value for key, value in read_toml(path).items()}
    try:
        return load_rules(str(settings.pop("extends", "france")), path.parent, depth + 1).changed(settings)
    except Refused as error:
        raise (error if str(path) in error.place else error.at(path)) from None
