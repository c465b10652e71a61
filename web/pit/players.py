"""Players' ratings, and surveillance's review of a player over finished shoes."""

from collections.abc import Iterator
from decimal import Decimal

from flask import Blueprint, Response

from kiosk.accounts.calendar import Span
from kiosk.accounts.ratings import Rating, parse_player
from kiosk.accounts.review import LEAST_ROUNDS
from kiosk.people.roles import WATCHERS
from kiosk.phrase import say
from kiosk.pit import notes
from kiosk.pit.queries import shoes
from kiosk.pit.queries.players import Rated, ratings
from web.access import allow, asker, site
from web.clock import WallClock
from web.language import Language
from web.pit import common
from web.pit.common import page
from web.spreadsheet import spreadsheet, titled

players = Blueprint("players", __name__)

MOST_LINES = 200  # on the page, by theoretical win. The CSV has all


@players.get("/players")
@allow(*WATCHERS)
def everyone() -> str:
    question, player = common.question(), _player()
    found = _ratings(question.span(site().config.calendar), player, by_table=bool(player))
    found.sort(key=lambda each: -each.rating.expected)
    shown = {
        "lines": found[:MOST_LINES],
        "more": len(found[MOST_LINES:]),
        "ever": _ratings(None, player) if player else [],
    }
    return page("players", question=question, player=player, edge=site().config.rating_edge, **shown)


@players.get("/players/ratings.csv")
@allow(*WATCHERS)
def as_csv() -> Response:
    question, _ = common.question(), Language(common.csv_language())
    clock, found = WallClock(site().config.calendar, _.code), _ratings(question.span(site().config.calendar), _player())
    rows = titled(_columns(_, clock, "", Rating("", 0, 0)), (_columns(_, clock, *line) for line in found))
    return spreadsheet(f"ratings-{question.first}-{question.last}", rows, _.code)


@players.get("/review")
@allow("surveillance")
def review() -> str:
    question, player, box, found = common.question(), _player(), common.number("box", 7), None
    subject = shoes.Subject(player, question.table, (box and f"{box}a") or None)
    if player or (question.table and box):
        span, of = question.span(site().config.calendar), " ".join(filter(None, subject))
        notes.note(site().journal.database, asker().name, "read", say("Reviewed the finished shoes of {who}", who=of))
        site().catch_up()
        found = shoes.review(site().journal, subject, span)
    asked = {"question": question, "player": player, "box": box, "tables": site().pit.tables()}
    return page(
        "shoes", found.currency if found and found.currency else "EUR", review=found, least=LEAST_ROUNDS, **asked
    )


def _player() -> str | None:
    return parse_player(asked) if (asked := common.text("player")) else None


def _ratings(span: Span | None, player: str | None, *, by_table: bool = False) -> list[Rated]:
    site().catch_up()
    return ratings(site().journal.database, site().config.rating_edge, span, player, by_table=by_table)


def _columns(_: Language, clock: WallClock, player: str, rating: Rating) -> Iterator[tuple[str, object]]:
    yield _("Player"), player
    yield _("Currency"), rating.currency
    yield _("First round"), clock.link(rating.first)
    yield _("Last round"), clock.link(rating.last)
    yield _("Minutes"), Decimal(rating.seconds) / 60
    yield _("Hands"), rating.hands
    yield _("Stakes not recorded"), rating.unrecorded
    yield _("Total staked"), rating.staked
    yield _("Average bet"), rating.average_bet
    yield _("Side bets staked"), rating.side_staked
    yield _("Player's net"), rating.net
    yield _("Theoretical win"), rating.theoretical_win
