"""The configuration file."""

import os
import re
import unicodedata
from dataclasses import dataclass, field
from datetime import time
from decimal import Decimal
from pathlib import Path
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo, available_timezones

from hardware.shoes import DRIVERS, driver_factory
from hardware.shoes.port import BAUDS, check_port
from kiosk.accounts.calendar import Calendar
from kiosk.accounts.chips import COLOURS
from kiosk.formats.codes import load_codes
from kiosk.formats.files import read_toml
from kiosk.formats.layout import check_unshared, read_layout, read_spots
from kiosk.formats.rules_file import PRESETS, load_rules
from kiosk.formats.section import Section
from kiosk.game.money import parse_amount
from kiosk.game.rules import Rules
from kiosk.journal.entries import CAMERA, CHIPS, SHOE
from kiosk.phrase import Malformed, at, quoted

LANGUAGES = ("en", "fr")
MOST_CHIPS = 16
MOST_CHIP_CAMERAS = 7
MOST_RECORDERS = 64

# USER:PASSWORD@HOST:PORT/NAME?OPTIONS. A driver would take a stray part of the password for the host, and print it.
_DATABASE = re.compile(r"([^@/?]*@)?(\[[0-9A-Fa-f:]+\]|[^:@/?\s]*)(:[0-9]{1,5})?(/[^@?]*)?(\?[^@]*)?")


@dataclass(frozen=True)
class ShoeConfig:
    driver: str
    port: str
    baud: int | None = None
    codes: dict[str, str] | None = None
    name: str = SHOE


@dataclass(frozen=True)
class CameraConfig:
    source: str = field(repr=False)  # a stream's URL may hold a password
    layout: Path  # which need not exist until the camera has been set up
    size: tuple[int, int] = (1920, 1080)  # asked of a USB camera
    pictures_mb: int = 2000
    name: str = CAMERA


@dataclass(frozen=True, kw_only=True)
class ChipCameraConfig(CameraConfig):
    chip_set: Path  # the table's. Like the layout, it need not exist yet


@dataclass(frozen=True)
class Policy:
    """What the floor must approve at a table, beyond what it always must."""

    guard_stakes: bool = False  # a change of stake once cards are out, and a posted void
    approve_over: Decimal | None = None  # a win above this


@dataclass(frozen=True)
class TableConfig:
    name: str
    rules: Rules
    devices: tuple[ShoeConfig | CameraConfig, ...] = ()
    chips: dict[Decimal, str] = field(default_factory=dict)  # value and colour; the usual ones if empty
    policy: Policy = Policy()
    # What the dealer's menu offers:
    table_card: bool = False
    ratings: bool = False


@dataclass(frozen=True)
class RecorderConfig:
    port: str
    baud: int = 9600
    tables: tuple[str, ...] = ()  # all if none is named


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
    rule_sheets: dict[str, Rules] = field(default_factory=dict)  # the house's own, which the pit offers by name
    rating_edge: Decimal | None = None  # the main bet's, in percent; that of basic strategy if None
    recorders: tuple[RecorderConfig, ...] = ()


def load_config(path: Path) -> Config:
    settings = read_toml(path)
    with at(path):
        top = Section(
            settings,
            path.parent,
            "data",
            "listen",
            "language",
            "table",
            "pit",
            "database",
            "timezone",
            "shifts",
            "rule_sheets",
            "rating_edge",
            "recorder",
        )
        tables = _tables(top)
        listen = top.text("listen", "127.0.0.1:8021")
        with at("listen"):
            host, port = parse_address(listen)
        return Config(
            data=top.path("data", "var"),
            host=host,
            port=port,
            language=top.choice("language", LANGUAGES) if "language" in top else None,
            tables=tables,
            pit=_pit(top, [table.name for table in tables]) if "pit" in top else None,
            database=_database(top.text("database"), tables) if "database" in top else None,
            calendar=Calendar(_zone(top.text("timezone")) if "timezone" in top else None, _shifts(top)),
            rule_sheets=_rule_sheets(top.get("rule_sheets", dict, {}), top.folder),
            rating_edge=_percent(top.values["rating_edge"]) if "rating_edge" in top else None,
            recorders=_recorders(top),
        )


def parse_address(text: str) -> tuple[str, int]:
    found = re.fullmatch(r"\[?([^\[\]\s]+?)\]?:([0-9]{1,5})", text.strip())
    if not found or int(found[2]) > 65535:
        raise Malformed("{text} is not a host and port such as 127.0.0.1:8021", text=quoted(text))
    return found[1], int(found[2])


def check_table_name(name: str) -> str:
    name = unicodedata.normalize("NFC", name)  # a Mac may write an accent apart from its letter
    if not re.fullmatch(r"\w([\w .'#-]{0,38}\w)?", name):
        raise Malformed(
            "{name} cannot name a table: use up to 40 letters, digits, spaces and hyphens", name=quoted(name)
        )
    return name


def _tables(top: Section) -> tuple[TableConfig, ...]:
    tables: dict[str, TableConfig] = {}
    for number, settings in enumerate(top.get("table", list, []), 1):
        with at(f"table {number}"):
            devices = "shoe", "camera", "chip_camera", "chip_set"
            options = "chips", "guard_stakes", "approve_over", "table_card", "ratings"
            table = _table(Section(settings, top.folder, "name", "rules", *devices, *options))
            if tables.setdefault(table.name, table) is not table:
                raise Malformed("another table is named {name}", name=table.name)
    return tuple(tables.values())


def _table(table: Section) -> TableConfig:
    name, rules_name = check_table_name(table.text("name")), table.text("rules", "france")
    with at("rules"):
        rules = load_rules(rules_name, table.folder)
        rules.check()
    devices = tuple(read(table) for role, read in ((SHOE, _shoe), (CAMERA, _camera)) if role in table)
    devices += _chip_cameras(table)
    chips, offered = table.get("chips", dict, {}), (table.get(key, bool, False) for key in ("table_card", "ratings"))
    return TableConfig(name, rules, devices, _chips(chips, table.folder), _policy(table), *offered)


def _policy(table: Section) -> Policy:
    with at("approve_over"):
        over = parse_amount(str(table.values["approve_over"])) if "approve_over" in table else None
    return Policy(table.get("guard_stakes", bool, False), over)


@at("chips")
def _chips(settings: dict[str, object], folder: Path) -> dict[Decimal, str]:
    if any(isinstance(colour, dict) for colour in settings.values()):
        raise Malformed('put a value with decimals in quotes, as in "2.50" = "pink"')
    tray = Section(settings, folder, *map(str.lower, settings))
    chips = {parse_amount(value): tray.choice(value, COLOURS) for value in tray.values}
    if 0 in chips or len(chips) > MOST_CHIPS or len(chips) < len(settings):
        raise Malformed("give up to {limit} values, each once and above zero", limit=MOST_CHIPS)
    return chips


@at("shoe")
def _shoe(table: Section) -> ShoeConfig:
    shoe = table.section("shoe", "driver", "port", "baud", "codes")
    port, driver, codes = _port(shoe), shoe.choice("driver", DRIVERS), None
    with at("codes"):
        if "codes" in shoe:
            codes = load_codes(shoe.text("codes"), shoe.folder)
        try:
            driver_factory(driver, codes)
        except ValueError as error:
            raise Malformed("{why}", why=error) from None
    return ShoeConfig(driver, port, shoe.number("baud", *BAUDS) if "baud" in shoe else None, codes)


def _port(device: Section) -> str:
    port = device.text("port")
    if not re.search(r"://|^COM[0-9]+$", port, re.IGNORECASE):
        port = str(device.path("port"))
    try:
        check_port(port)
    except ValueError as error:
        raise Malformed("port: {why}", why=error) from None
    return port


def _recorders(top: Section) -> tuple[RecorderConfig, ...]:
    recorders = []
    for number, settings in top.one_or_several("recorder"):
        with at(f"recorder {number}"):
            if number > MOST_RECORDERS:
                raise Malformed("a server has at most {limit} recorders", limit=MOST_RECORDERS)
            recorder = Section(settings, top.folder, "port", "baud", "tables")
            if not all(isinstance(name, str) for _, name in recorder.one_or_several("tables")):
                raise Malformed('tables must be written like ["BJ-1", "BJ-2"]')
            tables = tuple(check_table_name(str(name)) for _, name in recorder.one_or_several("tables"))
            recorders.append(
                RecorderConfig(_port(recorder), recorder.number("baud", *BAUDS, RecorderConfig.baud), tables)
            )
    return tuple(recorders)


@at("rating_edge")
def _percent(value: object) -> Decimal:
    if not (found := re.fullmatch(r"([0-9]{1,2}([.,][0-9]{1,6})?) ?%?", str(value).strip())):
        raise Malformed("must be a percentage under 100, such as 0.75")
    return Decimal(found[1].replace(",", "."))


@at("camera")
def _camera(table: Section) -> CameraConfig:
    camera = table.section("camera", "source", "layout", "size", "pictures_mb")
    source, layout, size = _view(camera)
    if os.path.exists(layout):  # noqa: PTH110  (Path raises if it may not look)
        read_layout(layout)
    return CameraConfig(source, layout, size, camera.number("pictures_mb", 0, 100_000_000, CameraConfig.pictures_mb))


def _chip_cameras(table: Section) -> tuple[ChipCameraConfig, ...]:
    cameras, spots = list[ChipCameraConfig](), set[str]()
    for number, settings in table.one_or_several("chip_camera"):
        with at(f"chip_camera {number}"):
            if number > MOST_CHIP_CAMERAS:
                raise Malformed("a table has at most {limit} chip cameras", limit=MOST_CHIP_CAMERAS)
            source, layout, size = _view(Section(settings, table.folder, "source", "layout", "size"))
            if any(other.layout == layout for other in cameras):
                raise Malformed("each chip camera needs a layout file of its own")
            own = read_spots(layout) if os.path.exists(layout) else {}  # noqa: PTH110
            check_unshared(own, spots)
            spots |= set(own)
        chip_set = table.path("chip_set", "chips.toml")
        cameras.append(ChipCameraConfig(source, layout, size, name=f"{CHIPS} {number}", chip_set=chip_set))
    return tuple(cameras)


def _view(camera: Section) -> tuple[str, Path, tuple[int, int]]:
    """A camera's source, its layout and its size."""
    source = str(camera.number("source", 0, 99)) if type(camera.values.get("source")) is int else camera.text("source")
    if not re.search(r"://|^[0-9]{1,2}$", source):
        source = str(camera.path("source"))
    size = re.fullmatch(r"([1-9][0-9]{2,3}) ?[xX×] ?([1-9][0-9]{2,3})", camera.text("size", "1920x1080"))
    if not size:
        raise Malformed('size must be written like "1920x1080"')
    return source, camera.path("layout"), (int(size[1]), int(size[2]))


@at("pit")
def _pit(top: Section, names: list[str]) -> PitConfig:
    pit = top.section("pit", "url", "token", "authority")
    url = pit.text("url").rstrip("/")
    try:
        parts = urlsplit(url)
        good = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and url.isascii()
    except ValueError:
        good = False
    if not good or re.search(r"[\s@?#]", url):
        raise Malformed("url must be written like https://pit.example:8020")
    given = pit.values.get("token")
    if not isinstance(given, dict):
        given = dict.fromkeys(names, pit.text("token"))
    tokens = {unicodedata.normalize("NFC", name): token for name, token in given.items()}
    for name in names:
        if not (isinstance(tokens.get(name), str) and re.fullmatch(r"\s*[!-~]+\s*", tokens[name])):
            raise Malformed("token for {name} must be what `kiosk token --role table` printed at the pit", name=name)
    authority = pit.path("authority") if "authority" in pit else None
    return PitConfig(url, {name: tokens[name].strip() for name in names}, authority)


@at("rule_sheets")
def _rule_sheets(files: dict[str, object], folder: Path) -> dict[str, Rules]:
    sheets = {}
    for name, file in files.items():
        with at(quoted(name)):
            if name.lower() in PRESETS or not (name and len(name) <= 60 and name.isprintable()):
                raise Malformed("a sheet's name is 1 to 60 printable characters, and not a preset's")
            if not isinstance(file, str):
                raise Malformed('must name a rules file, as in "High limit" = "high-limit.toml"')
            sheets[name] = load_rules(file, folder)
            sheets[name].check()
    return sheets


@at("database")
def _database(url: str, tables: tuple[TableConfig, ...]) -> str:
    scheme, separator, rest = url.partition("://")
    if not separator or scheme.lower() not in ("postgresql", "postgres", "postgresql+psycopg"):
        raise Malformed("must be written like postgresql://USER@HOST/NAME; leave it out for SQLite")
    if not _DATABASE.fullmatch(rest):
        raise Malformed(
            "must be written like {form}; in the password, write @ as %40, / as %2F and ? as %3F",
            form="postgresql://USER:PASSWORD@HOST:5432/NAME",
        )
    if tables:
        raise Malformed("is for a pit server with no [[table]]: a table must go on dealing when the network is down")
    return f"postgresql://{rest}"


def _zone(name: str) -> ZoneInfo:
    if known := next((each for each in available_timezones() if each.lower() == name.lower()), None):
        return ZoneInfo(known)
    raise Malformed("timezone cannot be {name}: write it like Europe/Paris", name=quoted(name))


def _shifts(top: Section) -> tuple[tuple[str, time], ...]:
    shifts = []
    for name, start in top.get("shifts", dict, {}).items():
        found = re.fullmatch(r"([01]?[0-9]|2[0-3])(?: ?[hH]| ?[:hH.] ?(00|15|30|45)(?::00)?)", str(start).strip())
        if not found:
            raise Malformed('shifts: {name} must start on a quarter of an hour, such as "06:00"', name=quoted(name))
        shifts.append((name, time(int(found[1]), int(found[2] or 0))))
    if len({start for _, start in shifts}) < len(shifts):
        raise Malformed("shifts: two start at the same time")
    return tuple(shifts) or Calendar.shifts
