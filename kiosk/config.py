"""The configuration file."""

import difflib
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import time
from decimal import Decimal
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo, available_timezones

from hardware.shoes import DRIVERS, driver_factory
from hardware.shoes.port import check_port
from kiosk.codes import load_codes
from kiosk.files import load_rules, read_toml
from kiosk.game.money import parse_amount
from kiosk.game.phrase import Malformed, Refused, quoted
from kiosk.game.rules import Rules
from kiosk.layout import read_layout
from kiosk.pit.calendar import Calendar
from kiosk.table.chips import COLOURS

LANGUAGES = ("en", "fr")
MOST_CHIPS = 16

T = TypeVar("T")


@dataclass(frozen=True)
class ShoeConfig:
    driver: str
    port: str
    baud: int | None = None
    codes: dict[str, str] | None = None


@dataclass(frozen=True)
class CameraConfig:
    source: str
    layout: Path  # which need not exist until the camera has been set up
    size: tuple[int, int] = (1920, 1080)  # asked of a USB camera
    pictures_mb: int = 2000


@dataclass(frozen=True)
class TableConfig:
    name: str
    rules: Rules
    shoe: ShoeConfig | None = None
    chips: dict[Decimal, str] = field(default_factory=dict)  # value and colour; the usual ones if empty
    camera: CameraConfig | None = None


@dataclass(frozen=True)
class PitConfig:
    url: str
    tokens: dict[str, str] = field(repr=False)  # by table
    authority: Path | None = None  # certificates to trust in place of the system's


@dataclass(frozen=True)
class Config:
    data: Path
    host: str = "127.0.0.1"
    port: int = 8021
    language: str | None = None  # the browser's if None
    tables: tuple[TableConfig, ...] = ()
    pit: PitConfig | None = None  # the server that the tables report to
    database: str | None = field(default=None, repr=False)  # PostgreSQL; SQLite in `data` if None
    calendar: Calendar = field(default_factory=Calendar)


def load_config(path: Path) -> Config:
    top = read_toml(path)
    with _at(path):
        top = _section(top, "data", "listen", "language", "table", "pit", "database", "timezone", "shifts")
        tables = []
        for number, table in enumerate(_get(top, "table", list, []), 1):
            with _at(f"table {number}"):
                tables.append(_table(table, path.parent))
                if any(tables[-1].name == other.name for other in tables[:-1]):
                    raise Malformed("another table is named {name}", name=tables[-1].name)
        with _at("listen"):
            host, port = parse_address(_get(top, "listen", str, "127.0.0.1:8021"))
        language = _choice(top, "language", LANGUAGES) if "language" in top else None
        with _at("pit"):
            pit = _pit(top["pit"], [table.name for table in tables], path.parent) if "pit" in top else None
        with _at("database"):
            database = _database(_get(top, "database", str), tables) if "database" in top else None
        data = path.parent / _get(top, "data", str, "var")
        return Config(data, host, port, language, tuple(tables), pit, database, _calendar(top))


def parse_address(text: str) -> tuple[str, int]:
    found = re.fullmatch(r"\[?([^\[\]\s]+?)\]?:([0-9]{1,5})", text.strip())
    if not found or int(found[2]) > 65535:
        raise Malformed("{text} is not a host and port such as 127.0.0.1:8021", text=quoted(text))
    return found[1], int(found[2])


def check_table_name(name: str) -> str:
    if not re.fullmatch(r"\w([\w .'#-]{0,38}\w)?", name):
        raise Malformed(
            "{name} cannot name a table: use up to 40 letters, digits, spaces and hyphens", name=quoted(name)
        )
    return name


def _table(settings: object, folder: Path) -> TableConfig:
    table = _section(settings, "name", "rules", "shoe", "camera", "chips")
    name = check_table_name(_get(table, "name", str))
    with _at("rules"):
        rules = load_rules(_get(table, "rules", str, "france"), folder)
        rules.check()
    with _at("shoe"):
        shoe = _shoe(table["shoe"], folder) if "shoe" in table else None
    with _at("camera"):
        camera = _camera(table["camera"], folder) if "camera" in table else None
    with _at("chips"):
        tray = _get(table, "chips", dict, {})
        if any(isinstance(colour, dict) for colour in tray.values()):
            raise Malformed('put a value with decimals in quotes, as in "2.50" = "pink"')
        chips = {parse_amount(value): _choice(tray, value, COLOURS) for value in tray}
        if 0 in chips or len(chips) > MOST_CHIPS:
            raise Malformed("give up to {limit} chips, each worth more than zero", limit=MOST_CHIPS)
    return TableConfig(name, rules, shoe, chips, camera)


def _shoe(settings: object, folder: Path) -> ShoeConfig:
    shoe = _section(settings, "driver", "port", "baud", "codes")
    port = _get(shoe, "port", str)
    if "://" not in port and not re.fullmatch(r"COM[0-9]+", port):
        port = str(folder / port)
    try:
        check_port(port)
    except (ValueError, OSError) as error:
        raise Malformed("port: {why}", why=error) from None
    baud = _get(shoe, "baud", int, 0)
    if baud < 0:
        raise Malformed("baud must be above zero")
    driver = _choice(shoe, "driver", tuple(DRIVERS))
    with _at("codes"):
        codes = load_codes(_get(shoe, "codes", str), folder) if "codes" in shoe else None
        try:
            driver_factory(driver, codes)
        except ValueError as error:
            raise Malformed("{why}", why=error) from None
    return ShoeConfig(driver, port, baud or None, codes)


def _camera(settings: object, folder: Path) -> CameraConfig:
    camera = _section(settings, "source", "layout", "size", "pictures_mb")
    source = str(camera["source"]) if type(camera.get("source")) is int else _get(camera, "source", str).strip()
    if not (source.isdecimal() or "://" in source):
        source = str(folder / source)
    size = re.fullmatch(r"([1-9][0-9]{2,3}) ?[xX×] ?([1-9][0-9]{2,3})", _get(camera, "size", str, "1920x1080"))
    if not size:
        raise Malformed('size must be written like "1920x1080"')
    budget = _get(camera, "pictures_mb", int, CameraConfig.pictures_mb)
    if budget < 0:
        raise Malformed("pictures_mb cannot be negative")
    layout = folder / _get(camera, "layout", str)
    if layout.exists():
        read_layout(layout)
    return CameraConfig(source, layout, (int(size[1]), int(size[2])), budget)


def _pit(settings: object, names: list[str], folder: Path) -> PitConfig:
    pit = _section(settings, "url", "token", "authority")
    url = _get(pit, "url", str).strip().rstrip("/")
    try:
        parts = urlsplit(url)
        good = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and url.isascii()
    except ValueError:
        good = False
    if not good or re.search(r"[\s@?#]", url):
        raise Malformed("url must be written like https://pit.example:8020")
    tokens = pit["token"] if isinstance(pit.get("token"), dict) else dict.fromkeys(names, _get(pit, "token", str))
    for name in names:
        if not (isinstance(tokens.get(name), str) and re.fullmatch(r"\s*[!-~]+\s*", tokens[name])):
            raise Malformed("token for {name} must be what `kiosk token --role table` printed at the pit", name=name)
    authority = folder / _get(pit, "authority", str) if "authority" in pit else None
    return PitConfig(url, {name: tokens[name].strip() for name in names}, authority)


def _database(url: str, tables: list[TableConfig]) -> str:
    scheme, _, rest = url.strip().partition("://")
    if scheme.lower() not in ("postgresql", "postgres", "postgresql+psycopg"):
        raise Malformed("must be written like postgresql://USER@HOST/NAME; leave it out for SQLite")
    if tables:
        raise Malformed("is for a pit server with no [[table]]: a table must go on dealing when the network is down")
    return f"postgresql://{rest}"


def _calendar(top: dict[str, Any]) -> Calendar:
    zone = None
    if "timezone" in top:
        name = _get(top, "timezone", str).strip()
        if not (known := next((each for each in available_timezones() if each.lower() == name.lower()), None)):
            raise Malformed("timezone cannot be {name}: write it like Europe/Paris", name=quoted(name))
        zone = ZoneInfo(known)
    shifts = []
    for name, start in _get(top, "shifts", dict, {}).items():
        if not (found := re.fullmatch(r"([01]?[0-9]|2[0-3])[:hH.](00|15|30|45)(:00)?", str(start).strip())):
            raise Malformed('shifts: {name} must start on a quarter of an hour, such as "06:00"', name=quoted(name))
        shifts.append((name, time(int(found[1]), int(found[2]))))
    if len({start for _, start in shifts}) < len(shifts):
        raise Malformed("shifts: two start at the same time")
    return Calendar(zone, tuple(shifts) or Calendar.shifts)


@contextmanager
def _at(place: object) -> Iterator[None]:
    try:
        yield
    except Refused as error:
        raise error.at(place) from None


def _section(settings: object, *keys: str) -> dict[str, Any]:
    if not isinstance(settings, dict):
        raise Malformed("must be a table with the keys {keys}", keys=", ".join(keys))
    for key in settings:
        if key.lower() not in keys:
            raise Malformed("{key} is not a setting here: {hint}", key=quoted(key), hint=_suggest(key, keys))
    return {key.lower(): value for key, value in settings.items()}


def _get(section: dict[str, Any], key: str, kind: type[T], default: T | None = None) -> T:
    value = section.get(key, default)
    if value is None:
        raise Malformed("{key} is missing", key=key)
    if type(value) is not kind:
        kinds = {str: "text in quotes", int: "a whole number", list: f"written [[{key}]]", dict: "a table"}
        raise Malformed("{key} must be {kind}", key=key, kind=kinds.get(kind, "true or false"))
    return value


def _choice(section: dict[str, Any], key: str, choices: tuple[str, ...]) -> str:
    value = _get(section, key, str).strip().lower()
    if value not in choices:
        raise Malformed("{key} cannot be {value}: {hint}", key=key, value=quoted(value), hint=_suggest(value, choices))
    return value


def _suggest(text: str, choices: tuple[str, ...]) -> str:
    near = difflib.get_close_matches(text.lower(), choices, 1)
    return f"did you mean {near[0]}?" if near else f"choose from {', '.join(choices)}"
