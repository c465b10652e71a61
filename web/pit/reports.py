"""Reports, as a page and as CSV."""

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import get_args

from flask import Blueprint, Response

from kiosk.people.roles import WATCHERS
from kiosk.phrase import Illegal
from kiosk.pit.projections.figures import Figures
from kiosk.pit.queries import feed, takings
from kiosk.pit.queries.reports import By, Question, Statement, StatementLine, report, trends_by_table
from web.access import allow, site
from web.language import Language
from web.pit import common
from web.pit.bets import bet_rows
from web.pit.common import page
from web.pit.recall import link
from web.spreadsheet import spreadsheet, titled

reports = Blueprint("reports", __name__, url_prefix="/reports")

CHARTED = 12  # tables on a page


@reports.get("")
@allow(*WATCHERS)
def show() -> tuple[str, int]:
    question = _question()
    lists = {"tables": site().pit.tables(), "dealers": common.dealers()}
    try:
        return page("report", question=question, report=_answer(question), refusal=None, link=link, **lists), 200
    except Illegal as error:  # the form stays, so that the days can be put right
        empty = Statement([], [], [], [], 0)
        return page("report", question=question, report=empty, refusal=error.reason, link=link, **lists), error.status


@reports.get("/report.csv")
@allow(*WATCHERS)
def as_csv() -> Response:
    question, code = _question(), common.csv_language()
    _, answer = Language(code), _answer(question)
    lines = (_columns(_, question, line, answer.boxes) for line in answer.lines)
    rows = list(titled(_columns(_, question, StatementLine.blank(), []), lines))
    if answer.unread:
        rows += [[_("{count} entries cannot be read, and are left out until the pit is upgraded", count=answer.unread)]]
    return spreadsheet(f"{question.by}-{question.first}-{question.last}", rows, code)


@reports.get("/bets.csv")
@allow(*WATCHERS)
def bets() -> Response:
    question, calendar = common.question(), site().config.calendar
    lines = feed.standing(site().journal.database, question.span(calendar), question.table)
    return spreadsheet(f"bets-{question.first}-{question.last}", bet_rows(lines, calendar), common.csv_language())


@reports.get("/charts")
@allow(*WATCHERS)
def charts() -> str:
    question, calendar, tables = common.question(), site().config.calendar, site().pit.tables()
    start = CHARTED * ((common.number("page", 10**6) or 1) - 1)
    names = [question.table] if question.table else tables[start : start + CHARTED]
    with site().journal.database.reading() as connection:
        trends = trends_by_table(connection, calendar, question, names)
        cards = takings.closed_cards(connection, calendar, question, names) if names else []
    by: takings.Grouping = "shift" if question.hourly else "day"
    holds = {name: takings.grouped((each for each in cards if each[0].table == name), by) for name in names}
    pages = 1 if question.table else math.ceil(len(tables) / CHARTED)
    paging = {"number": start // CHARTED + 1, "pages": pages}
    return page("charts", question=question, tables=tables, trends=trends, holds=holds, **paging)


def _question() -> Question:
    return replace(common.question(), by=common.choice("by", get_args(By), "shift"), dealer=common.dealer())


def _answer(question: Question) -> Statement:
    with site().journal.database.reading() as connection:
        return report(connection, site().config.calendar, question)


def _columns(
    _: Language, question: Question, line: StatementLine, boxes: list[StatementLine]
) -> Iterator[tuple[str, object]]:
    figures, counts = line.figures, line.figures.counts
    yield _("First day"), line.day or question.first
    yield _("Last day"), line.day or question.last
    if question.by in ("shift", "hour"):
        yield _("Shift") if question.by == "shift" else _("Hour"), line.name
    yield _("Table"), line.search.table
    yield _("Dealer"), line.name if question.by == "dealer" else line.search.dealer
    yield _("Currency"), figures.currency
    yield _("Rounds"), counts["rounds"]
    yield _("Hands"), counts["hands"]
    yield _("Rounds an hour"), figures.pace
    yield _("Stakes recorded"), counts["bets"]
    yield _("Stakes not recorded"), counts["unrecorded"]
    yield _("Average bet"), figures.average_bet
    yield _("House win"), figures.win
    yield _("Payouts checked"), counts["checked"]
    yield _("Overpaid"), counts["overpaid"]
    yield _("Amount overpaid"), figures.amount("over")
    yield _("Underpaid"), counts["underpaid"]
    yield _("Amount underpaid"), figures.amount("under")
    yield _("Corrected"), counts["corrected"]
    yield _("Void"), counts["void"]
    yield _("Not followed"), counts["not_followed"]
    yield _("Device downtime, seconds"), counts["downtime"]
    yield _("Pace for the boxes, %"), figures.pace_for_boxes
    yield _("Total staked"), figures.amount("staked")
    yield _("Side bets staked"), figures.amount("side_staked")
    yield _("Side bets, house win"), figures.amount("side_win")
    yield _("Floor calls"), counts["calls"]
    yield _("Irregularities"), counts["irregularities"]
    yield _("Late stakes"), counts["late"]
    yield _("Late stakes, worth"), figures.amount("late_worth")
    yield _("Changed stakes"), counts["changed"]
    yield _("Changed stakes, worth"), figures.amount("changed_worth")
    if question.by == "dealer":
        own = {
            each.search.box: each.figures
            for each in boxes
            if (each.name, each.figures.currency) == (line.name, figures.currency)
        }
        for box in range(1, 8):
            there = own.get(box) or Figures("")
            yield _("Box {box}, late", box=box), there.counts["late"]
            yield _("Box {box}, changed", box=box), there.counts["changed"]
            yield _("Box {box}, worth of changes", box=box), there.amount("changed_worth")
