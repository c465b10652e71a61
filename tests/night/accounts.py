"""The floor's side of a night: players' numbers, table cards and corrections of old rounds, and then the books."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, date
from decimal import Decimal
from functools import partial

from kiosk.accounts.calendar import Calendar
from kiosk.accounts.tray import Slip
from kiosk.journal.entries import read
from kiosk.journal.record import Record
from kiosk.journal.ruling import Ruling
from kiosk.phrase import Illegal
from kiosk.pit.projections.alerts import Alert
from kiosk.pit.queries import feed, takings
from kiosk.pit.queries.players import ratings
from kiosk.pit.queries.reports import Question, report
from kiosk.pit.sync import orders
from kiosk.table.actions import slips
from tests.night.judge import OLD

FLOAT = Decimal(100_000)
NIGHT = Question(date(2029, 12, 31), date(2030, 1, 9))


class Accounts:
    def __init__(self, kiosk, database, dice):
        self._kiosk, self._database, self._dice = kiosk, database, dice
        self._tray, self._open, self._rulings = FLOAT, False, {}
        self._fed = []  # what a program has read of the feed

    def after(self, dealt, between_rounds):
        self._tray -= sum(Decimal(net) for net in dealt.report["net"].values() if net)
        luck, table = self._dice.random(), self._kiosk.table
        if luck < 0.1:
            self._read_feed()
        elif luck < 0.15 and between_rounds:
            self._kiosk.press(f"PLAYER {dealt.round.hands[0].box} {self._kiosk.name[3:]}")
        elif luck < 0.25 and between_rounds:
            self._count(table)
        elif luck < 0.28 and table and table.state.number > OLD + 2:
            self._correct(self._dice.randrange(1, table.state.number - OLD - 1))

    def _count(self, table):
        counts = [Slip(kind, {self._tray: 1}) for kind in ("closer", "opener")]
        written = [Slip("drop"), *counts] if self._open else counts[1:]
        if table.obey("Supervisor", partial(slips.write, slips=written)).status == 200:
            self._open = True
            self._kiosk.judge.acknowledged(table.state)

    def _correct(self, number):
        """The floor finds that the first bettor had staked the maximum."""
        record = read(self._kiosk.journal.record(self._kiosk.name, number))
        if number not in self._rulings and record.outcome in ("sure", "presumed"):
            who, stake = record.parsed()[0].who, record.opening.rules.max_bet + 5
            ruling = Ruling(number, record.time, record.revision, [f"bet {who} {stake}", *record.moves[1:]], "video")
            with suppress(Illegal), self._database.writing(self._kiosk.name) as connection:
                ruling.applied(record, "Supervisor")  # as the pit's page does first
                orders.give(connection, self._kiosk.name, orders.for_ruling("Supervisor", ruling))
                self._rulings[number] = who, stake

    def _read_feed(self):
        with self._database.reading() as connection:
            page = feed.page(connection, self._fed[-1].cursor if self._fed else 0, 7, self._kiosk.name)
        self._fed += page
        return page

    def finish(self):
        """Once the pit has everything, its feed, reports, table cards and ratings must be the journal's."""
        kiosk, judge, calendar = self._kiosk, self._kiosk.judge, Calendar(UTC)
        while self._read_feed():
            pass
        written = [(entry, read(entry)) for entry in kiosk.journal.read(kiosk.name) if entry.kind in ("round", "alert")]
        revisions = [body for _, body in written if isinstance(body, Record)]
        if [line.told for line in self._fed if isinstance(line.told, Record)] != revisions:
            judge.fail("the feed does not have each revision once")
        alerts = Counter(str(line.told.text) for line in self._fed if isinstance(line.told, Alert))
        if Counter(str(body.text) for entry, body in written if entry.kind == "alert") - alerts:
            judge.fail("the feed lacks an alert")
        records = {record.number: record for record in revisions}
        if any(records[number].stakes()[who, "main"] != stake for number, (who, stake) in self._rulings.items()):
            judge.fail("a correction of an old round was not made")
        question = replace(NIGHT, table=kiosk.name)
        with self._database.reading() as connection:
            totals = report(connection, calendar, question).totals
            cards = takings.grouped(takings.closed_cards(connection, calendar, question), "card")
        reported = (
            sum(line.figures.amount("win") for line in totals),
            sum(line.figures.counts["rounds"] for line in totals),
        )
        if reported != (_won(records.values()), len(records)):
            judge.fail("the reports are not the journal's")
        if _won(records.values()) != -sum(net for record in records.values() for net in _fed_nets(record)):
            judge.fail("the feed's bets do not add up to the journal's nets")
        self._check_cards(cards, records)
        rated = [
            bet
            for record in records.values()
            if record.outcome != "void"
            for bet in record.bets()
            if bet.who in record.players
        ]
        found = ratings(self._database, None, None, kiosk.name[3:])
        if sum(each.rating.hands for each in found) != sum(bet.bet == "main" for bet in rated):
            judge.fail("the ratings are not the journal's")
        counts = {"pit: lines of the feed": len(self._fed), "pit: old rounds corrected": len(self._rulings)}
        judge.tally.update(counts | {"pit: table cards": len(cards), "pit: rated bets": len(rated)})

    def _check_cards(self, filed, records):
        own = {
            card.number: card
            for card in slips.recent_cards(self._kiosk.journal, self._kiosk.name).values()
            if card.closers
        }
        if {heading.number: sums.amount("win") for heading, sums in filed} != {n: card.win for n, card in own.items()}:
            self._kiosk.judge.fail("the table cards are not the journal's")
        for heading, sums in filed:
            card = own[heading.number]
            due = _won(records[number] for number in range(card.slips[0].round, card.closers[0].round))
            if sums.unexplained is not None and sums.amount("due") != due:
                self._kiosk.judge.fail("a table card's rounds are not the journal's")


def _won(records):
    return -sum(Decimal(net) for record in records if record.results for net in record.results["net"].values() if net)


def _fed_nets(record):
    """Of the bettors whose whole net is known, as the reports count them."""
    return [bet.net for bet in record.bets() if record.results and record.results["net"][bet.who]]
