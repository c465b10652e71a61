"""The table cards: win and hold, and each card as a sheet to sign."""

from collections.abc import Iterator

from flask import Blueprint, Response, abort

from kiosk.accounts.tray import TITLES
from kiosk.clock import millis
from kiosk.people.roles import WATCHERS
from kiosk.pit.queries import takings
from kiosk.pit.queries.takings import GROUPINGS, Grouping, Heading, Takings
from web.access import allow, site
from web.clock import WallClock
from web.language import Language
from web.pit import common
from web.pit.common import page
from web.spreadsheet import spreadsheet, titled

cards = Blueprint("cards", __name__, url_prefix="/cards")

MOST_LINES = 1_000  # on the page. The CSV has all


@cards.get("")
@allow(*WATCHERS)
def show() -> str:
    question, by = common.question(), _grouping()
    site().catch_up()
    with site().journal.database.reading() as connection:
        found = takings.closed_cards(connection, site().config.calendar, question)
        still_open = takings.still_open(connection, question.table)
    lines, totals = takings.grouped(found, by), takings.grouped(found, None)
    trend = takings.grouped(found, "shift" if question.hourly else "day")
    shown = {"lines": lines[:MOST_LINES], "more": len(lines[MOST_LINES:]), "totals": totals, "trend": trend}
    return page("cards", question=question, by=by, still_open=still_open, tables=site().pit.tables(), **shown)


@cards.get("/cards.csv")
@allow(*WATCHERS)
def as_csv() -> Response:
    question, by, _ = (
        common.question(),
        _grouping(),
        Language(common.csv_language()),
    )
    site().catch_up()
    with site().journal.database.reading() as connection:
        lines = takings.grouped(takings.closed_cards(connection, site().config.calendar, question), by)
    clock = WallClock(site().config.calendar, _.code)
    rows = titled(_columns(_, clock, Heading(), Takings("")), (_columns(_, clock, *line) for line in lines))
    return spreadsheet(f"cards-{question.first}-{question.last}", rows, _.code)


@cards.get("/<name>/<int:number>")
@allow(*WATCHERS)
def sheet(name: str, number: int) -> str:
    site().catch_up()
    with site().journal.database.reading() as connection:
        found = takings.filed_card(connection, name, number, common.number("opened")) if 0 < number < 2**53 else None
    card, sums = found or abort(404, "the table has no such card")
    shown = {"name": name, "card": card, "takings": sums, "titles": TITLES, "millis": millis}
    return page("card", card.currency, own=name in site().stations, **shown)


def _grouping() -> Grouping:
    return common.choice("by", GROUPINGS, GROUPINGS[0])


def _columns(_: Language, clock: WallClock, heading: Heading, sums: Takings) -> Iterator[tuple[str, object]]:
    yield _("Gaming day"), heading.day
    yield _("Shift"), None if heading.shift is None else clock.shift(heading.shift) or _("Several shifts")
    yield _("Table"), heading.table
    yield _("Table card"), heading.number or None
    yield _("Currency"), sums.currency
    yield _("Opener"), sums.amount("opener") if heading.number else None
    yield _("Fills"), sums.amount("fill")
    yield _("Credits"), sums.amount("credit")
    yield _("Drop"), sums.amount("drop")
    yield _("Closer"), sums.amount("closer") if heading.number else None
    yield _("Counted win"), sums.amount("win")
    yield _("Hold, %"), sums.hold
    yield _("Drops not counted"), sums.counts["undropped"]
    yield _("Stakes recorded, %"), sums.recorded_percent
    yield _("Unexplained"), sums.unexplained
