"""What other systems read of the floor: the feed, and a player's rating."""

from datetime import date
from typing import Any

import msgspec
from flask import Blueprint, Response, abort, jsonify, request

from kiosk.accounts.ratings import Rating, parse_player
from kiosk.clock import from_millis
from kiosk.game.report import optional_amount
from kiosk.people.roles import WATCHERS
from kiosk.pit.queries import feed
from kiosk.pit.queries.feed import FeedLine
from kiosk.pit.queries.players import ratings
from web.access import allow, asker, site
from web.pit import common
from web.pit.bets import bet_rows
from web.spreadsheet import spreadsheet

floor_api = Blueprint("floor_api", __name__, url_prefix="/api/v1")


@floor_api.get("/feed")
@allow(*WATCHERS)
def lines() -> Response:
    page = [feed.as_json(line, site().config.calendar) for line in _page()]
    return Response(msgspec.json.Encoder().encode_lines(page), mimetype="application/x-ndjson")


@floor_api.get("/feed.csv")
@allow(*WATCHERS)
def bets() -> Response:
    lines = _page()
    while lines and not any(line.bets for line in lines):  # a page with no row would look like the end
        lines = _page(lines[-1].cursor)
    return spreadsheet("bets", bet_rows(lines, site().config.calendar), common.csv_language("en"))


def _page(after: int | None = None) -> list[FeedLine]:
    if after is None:
        site().catch_up()
        after = 0 if request.args.get("after") == "0" else common.number("after") or 0
    with site().journal.database.reading() as connection:
        return feed.page(connection, after, common.number("limit", feed.PAGE) or feed.PAGE, asker().table)


@floor_api.get("/players/<number>")
@allow(*WATCHERS)
def player(number: str) -> Response:
    if asker().table:
        abort(403, "this token is for one table only")
    here, number = site(), parse_player(number)
    here.catch_up()
    since, until = common.moment("first"), common.moment("last")
    first, last = since.date() if since else date(1971, 1, 1), until.date() if until else date(3000, 1, 1)
    if first > last:
        abort(400, "first is after last")
    span = here.config.calendar.span(first, last)
    found = [_rating(each.rating) for each in ratings(here.journal.database, here.config.rating_edge, span, number)]
    if not found:
        abort(404, "no round has been rated for that number")
    return jsonify({"player": number, **found[0], "other_currencies": found[1:]})


def _rating(rating: Rating) -> dict[str, Any]:
    sums = {
        name: optional_amount(getattr(rating, name)) for name in ("staked", "side_staked", "net", "theoretical_win")
    }
    return {
        "currency": rating.currency,
        "first": from_millis(rating.first),
        "last": from_millis(rating.last),
        "seconds": rating.seconds,
        "hands": rating.hands,
        "unrecorded": rating.unrecorded,
        "average_bet": optional_amount(rating.average_bet),
    } | sums
