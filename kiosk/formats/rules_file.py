"""The presets, and the rules files that extend them."""

import logging
from functools import cache
from importlib import resources
from pathlib import Path

from kiosk.formats.files import file_named, read_toml
from kiosk.game.rules import Rules
from kiosk.game.script import parse_toml
from kiosk.phrase import Malformed, Refused, quoted

PRESETS = ("france", "las-vegas", "classic", "free-bet", "spanish-21")
_MOST_EXTENDS = 10

log = logging.getLogger(__name__)


@cache
def preset(name: str) -> Rules:
    if name.lower() not in PRESETS:
        raise Malformed("{name} is not a preset: choose from {names}", name=quoted(name), names=", ".join(PRESETS))
    settings = parse_toml((resources.files("kiosk.formats") / "presets" / f"{name.lower()}.toml").read_text("utf-8"))
    return (preset(settings.pop("extends")) if "extends" in settings else Rules()).changed(settings)


def load_rules(name: str, folder: Path, depth: int = 0) -> Rules:
    """A preset, or a rules file whose path is relative to `folder`."""
    if name.strip().lower() in PRESETS:
        return preset(name.strip())
    path = file_named(name, folder, "preset", PRESETS)
    if depth > _MOST_EXTENDS:
        raise Malformed("rules files extend each other in a circle, or more than {limit} deep", limit=_MOST_EXTENDS)
    settings = read_toml(path)
    if not settings:  # it may have been cut short. It loads all the same
        log.warning('%s sets no rule, so france is played. If that is meant, write extends = "france" in it', path)
    try:
        return load_rules(str(settings.pop("extends", "france")), path.parent, depth + 1).changed(settings)
    except Refused as error:
        raise (error if str(path) in error.place else error.at(path)) from None
